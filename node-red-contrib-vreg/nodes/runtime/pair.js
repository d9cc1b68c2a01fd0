// The decode node and the encode node that serve one of a hub's links.
'use strict';

/**
 * @typedef {object} Member What a node gives the pair. Each kind supplies its own half.
 * @property {import('./status').StatusLine} status
 * @property {(reading: import('../../lib/hub/link').Reading) => void} [onReading]
 * @property {(event: import('../../lib/hub/link').Event) => void} [onEvent]
 * @property {(frame: Frame) => void} [onFrame]
 * @property {(msg: import('./types').Message, error?: Error) => void} [onResult]
 */

/** @typedef {{ route: string, bytes: Buffer, frameId: string | undefined }} Frame for a device */

class Pair {
  /** @type {Record<'decode' | 'encode', Member[]>} */
  members = { decode: [], encode: [] };
  /** @type {string | undefined} The id of the message being decoded. All that it causes shares it. */
  frameId = undefined;
  /** @type {Frame[]} */
  #outgoing = [];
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
    const { decode } = this.members;
    this.link.onReading = (reading) => decode[0]?.onReading?.(reading);
    this.link.onFrame = (route, bytes) => {
      this.#outgoing.push({ route, bytes, frameId: this.frameId });
      if (this.frameId === undefined) this.flush();
    };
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
    node.on('close', () => members.splice(members.indexOf(member), 1));
  }

  /**
   * A write to the broker's socket is dear, so the answers to a batch of messages wait for this.
   * Any other frame leaves at once, and takes them along: a device ignores frames out of order.
   */
  flush() {
    let frame;
    while ((frame = this.#outgoing.shift())) this.members.encode[0]?.onFrame?.(frame);
  }

  refreshStatus() {
    for (const { status } of [...this.members.decode, ...this.members.encode]) status.refresh();
  }
}

module.exports = { Pair };
