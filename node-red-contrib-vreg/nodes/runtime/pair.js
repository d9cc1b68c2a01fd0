// The decode node and the encode node that serve one of a hub's links.
'use strict';

/**
 * @typedef {object} Member What a node gives the pair. Each kind supplies its own half.
 * @property {import('./types').Node} node
 * @property {import('./status').StatusLine} status
 * @property {(reading: import('../../lib/hub/outlet').Reading) => void} [onReading]
 * @property {(event: import('../../lib/hub/outlet').Event) => void} [onEvent]
 * @property {(route: string, bytes: Buffer) => void} [onFrame]
 * @property {() => boolean} [isWired] Whether its frames lead anywhere.
 */

class Pair {
  /** @type {Record<'decode' | 'encode', Member[]>} */
  members = { decode: [], encode: [] };
  /**
   * During a batch, the id of the message last decoded. The frames that answer it share it, which
   * saves making ids.
   * @type {string | undefined}
   */
  frameId = undefined;
  /** @type {string[]} The encode nodes that it had when a deploy last ended. */
  lastEncoders = [];
  #lastDecoder = '';
  #cutOff = false;
  #host;

  /**
   * @param {import('./hub-host').HubHost} host
   * @param {import('../../lib').Hub} hub
   * @param {string} name
   */
  constructor(host, hub, name) {
    this.#host = host;
    this.name = name;
    this.link = hub.link(name);
    this.link.holdsAcks = true;
    const { decode, encode } = this.members;
    this.link.onReading = (reading) => decode[0]?.onReading?.(reading);
    this.link.onFrame = (route, bytes) => encode[0]?.onFrame?.(route, bytes);
    this.link.onEvent = (event) => {
      host.count(event);
      host.deploys.held.whenBack(this.#lastDecoder, () => decode[0]?.onEvent?.(event));
    };
  }

  /** Why the pair cannot work, if it cannot. */
  get problem() {
    const { decode, encode } = this.members;
    if (this.#host.problem) return this.#host.problem;
    if (this.#cutOff) return this.#host.deploys.failure;
    if (decode.length === 1 && encode.length === 1) return undefined;
    const where = this.name ? `link "${this.name}"` : 'this hub';
    const [kind, count] =
      decode.length === 1 ? ['encode', encode.length] : ['decode', decode.length];
    if (count === 0) return `no vreg ${kind} node on ${where}`;
    return `${count} vreg ${kind} nodes on ${where}: give each pair its own Link`;
  }

  get encoders() {
    return this.members.encode.map(({ node }) => node.id);
  }

  /**
   * @param {'decode' | 'encode'} kind
   * @param {Member} member
   */
  join(kind, member) {
    const members = this.members[kind];
    members.push(member);
    if (kind === 'decode') this.#lastDecoder = member.node.id;
    member.node.on('close', () => {
      members.splice(members.indexOf(member), 1);
      // A reading from those bytes would be acknowledged, with no node to hand it on.
      if (this.members.decode.length === 0) this.link.dropUnfinished();
    });
  }

  /** Takes stock of its nodes and their wires, once a deploy has ended. */
  settle() {
    const { decode, encode } = this.members;
    const { deploys } = this.#host;
    if (!deploys.failure) this.lastEncoders = this.encoders;
    const lacksNode = decode.length === 0 || encode.length === 0;
    this.#cutOff = !!deploys.failure && (lacksNode || deploys.isCutOff(this.#lastDecoder));
    this.link.hasWayOut = !this.problem && !!encode[0].isWired?.();
    if (this.problem) this.link.dropUnfinished();
    for (const { status } of [...decode, ...encode]) status.clearNotice();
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
