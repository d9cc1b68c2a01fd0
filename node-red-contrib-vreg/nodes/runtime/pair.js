// The decode node and the encode node that serve one of a hub's links.
'use strict';

/**
 * @typedef {object} Member What a node gives the pair. Each kind supplies its own half.
 * @property {import('./status').StatusLine} status
 * @property {(reading: import('../../lib/hub/link').Reading) => void} [onReading]
 * @property {(event: import('../../lib/hub/link').Event) => void} [onEvent]
 * @property {(route: string, bytes: Buffer) => void} [onFrame]
 * @property {(msg: import('./types').Message, error?: Error) => void} [onResult]
 */

class Pair {
  /** @type {Record<'decode' | 'encode', Member[]>} */
  members = { decode: [], encode: [] };
  /**
   * During a batch, the id of the message last decoded. What the pair sends meanwhile shares it,
   * which saves making ids.
   * @type {string | undefined}
   */
  frameId = undefined;
  #host;
  #name;

  /**
   * @param {import('./hub-host').HubHost} host
   * @param {import('../../lib').Hub} hub
   * @param {string} name
   */
  constructor(host, hub, name) {
    this.#host = host;
    this.#name = name;
    this.link = hub.link(name);
    this.link.holdsAcks = true;
    const { decode, encode } = this.members;
    this.link.onReading = (reading) => decode[0]?.onReading?.(reading);
    this.link.onFrame = (route, bytes) => encode[0]?.onFrame?.(route, bytes);
    this.link.onEvent = (event) => {
      host.count(event);
      host.deploys.whenRunning(() => decode[0]?.onEvent?.(event));
    };
  }

  /** Why the pair cannot work, if it cannot. */
  get problem() {
    const { decode, encode } = this.members;
    if (this.#host.problem) return this.#host.problem;
    if (decode.length === 1 && encode.length === 1) return undefined;
    const where = this.#name ? `link "${this.#name}"` : 'this hub';
    const [kind, count] =
      decode.length === 1 ? ['encode', encode.length] : ['decode', decode.length];
    if (count === 0) return `no vreg ${kind} node on ${where}`;
    return `${count} vreg ${kind} nodes on ${where}: give each pair its own Link`;
  }

  /**
   * @param {'decode' | 'encode'} kind
   * @param {import('./types').Node} node
   * @param {Member} member
   */
  join(kind, node, member) {
    const members = this.members[kind];
    members.push(member);
    node.on('close', () => {
      members.splice(members.indexOf(member), 1);
      // A reading from those bytes would be acknowledged, with no node to hand it on.
      if (this.members.decode.length === 0) this.link.dropUnfinished();
    });
  }

  endBatch() {
    this.link.sendAcks();
    this.frameId = undefined;
  }

  refreshStatus() {
    for (const { status } of [...this.members.decode, ...this.members.encode]) status.refresh();
  }
}

module.exports = { Pair };
