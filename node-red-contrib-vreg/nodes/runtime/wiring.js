'use strict';

/** @import { Node, Red } from './types' */

/**
 * The running nodes that a node's messages can reach, nearest first. At run time, links and
 * subflows are wires too.
 * @param {Red} RED
 * @param {Node} start
 * @param {(node: Node) => boolean} [isEnd] Whether to look no further than this one.
 */
function downstreamOf(RED, start, isEnd = () => false) {
  const found = new Map([[start.id, start]]);
  for (const node of found.values()) {
    if (node !== start && isEnd(node)) continue;
    for (const id of node.wires?.flat() ?? []) {
      const next = !found.has(id) && /** @type {Node | null} */ (RED.nodes.getNode(id));
      if (next) found.set(id, next);
    }
  }
  return [...found.values()].slice(1);
}

module.exports = { downstreamOf };
