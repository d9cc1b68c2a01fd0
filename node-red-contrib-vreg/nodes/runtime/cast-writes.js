// Runs a cast table backwards over Node-RED messages.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { convert } = require('./cast-convert');
const { attachNote, noteOf, snapshotOf } = require('./cast-note');
const { watchDeploys } = require('./deploys');
const { EchoFilter, isUnchangedRefusal } = require('./echo');
const { Failures, failure } = require('./failure');
const { hosts } = require('./hub-host');
const { TOO_DEEP, isTooDeep } = require('./nesting');
const { devicesMatching, isPattern, noMatchFor } = require('./patterns');
const { splitTopic } = require('./topic');
const { takePlace, takeWait } = require('./waited');
const { downstreamOf } = require('./wiring');

/**
 * @import { Table } from '../../lib/cast/table'
 * @import { Finder } from '../../lib/hub/services/requests/request'
 * @import { EncodeNode, Message, Node, Red } from './types'
 * @typedef {{ device: string, register: string }} Target
 */

/**
 * @param {Message} msg
 * @returns {Target | undefined}
 */
function targetOf({ topic, vreg }) {
  const target = splitTopic(topic);
  if (target) return target;
  if (typeof topic === 'string' && topic !== '') return { device: '', register: topic };
  const device = typeof vreg?.device === 'string' ? vreg.device : '';
  return typeof vreg?.name === 'string' ? { device, register: vreg.name } : undefined;
}

/** @param {Target} target */
const topicOf = ({ device, register }) => (device ? `${device}/${register}` : register);

/**
 * Whether a rule might know the register by its number while the write uses its name, or the
 * other way round. Such a write cannot be converted before the device has described itself.
 * @param {Table} table
 * @param {Target} target
 */
function needsDescription({ rules }, { device, register: name }) {
  const byNumber = /^\d+$/.test(name);
  return rules.some(
    (rule) =>
      rule.coversDevice(device) &&
      (rule.name === undefined || rule.name === rule.register) &&
      (rule.number !== undefined) !== byNumber,
  );
}

/**
 * The hubs that a write can reach.
 * @param {EncodeNode[]} encoders Without any, every hub counts.
 */
const hostsFor = (encoders) =>
  encoders.length > 0 ? [...new Set(encoders.map(({ host }) => host))] : [...hosts.values()];

/**
 * @param {EncodeNode[]} encoders
 * @param {string} device
 * @returns {Finder}
 */
function finderFor(encoders, device) {
  const reachable = hostsFor(encoders);
  return (nameOrId) => {
    const found = reachable.flatMap((host) => host?.hub?.describeRegister(device, nameOrId) ?? []);
    const [first] = found;
    if (found.every(({ name, type }) => name === first.name && type === first.type)) return first;
    throw new Error(`Two hubs know ${device}, with different registers: wire this node to one`);
  };
}

/** The writes direction of a cast node. */
class WriteCaster {
  #echoes = new EchoFilter();
  /** @type {EncodeNode[] | undefined} */
  #encoders;
  #RED;
  #node;
  #status;
  #currentTable;
  #failures;

  /**
   * @param {Red} RED
   * @param {Node} node
   * @param {import('./status').StatusLine} status
   * @param {() => Table} currentTable Throws if there is none.
   */
  constructor(RED, node, status, currentTable) {
    this.#RED = RED;
    this.#node = node;
    this.#status = status;
    this.#currentTable = currentTable;
    this.#failures = new Failures(node);
    const deploys = watchDeploys(RED);
    deploys.enrol(node, { takesWrites: true });
    const rewired = () => (this.#encoders = undefined);
    deploys.on('resume', rewired);
    node.on('close', () => deploys.off('resume', rewired));
  }

  /** The encode nodes that its writes can reach. */
  get encoders() {
    const isEncoder = (/** @type {Node} */ node) => node.type === 'vreg-encode';
    return (this.#encoders ??= /** @type {EncodeNode[]} */ (
      downstreamOf(this.#RED, this.#node, isEncoder).filter(isEncoder)
    ));
  }

  /**
   * @param {Message} msg
   * @param {(error?: Error) => void} done
   */
  take(msg, done) {
    const reachable = hostsFor(this.encoders);
    const loading = reachable.find((host) => host?.hub && !host.storage.isReady);
    if (loading) return loading.storage.whenReady(() => this.take(msg, done));

    const target = targetOf(msg);
    const hubs = reachable.map((host) => host?.hub);
    const devices = target && isPattern(target.device) ? devicesMatching(hubs, target.device) : [];
    if (!target || devices.length === 0) return this.#takeOne(msg, target, done);
    // Each device may have a rule of its own. What comes back from any of them is an echo.
    const from = msg.vreg?.device;
    if (devices.includes(from) && this.#isEcho(msg, { ...target, device: from })) return done();
    const write = { ...msg };
    delete write.vreg;
    for (const device of devices) {
      const one = { ...target, device };
      this.#takeOne({ ...write, topic: topicOf(one) }, one);
    }
    done();
  }

  /**
   * @param {Message} msg
   * @param {Target | undefined} target
   * @param {(error?: Error) => void} [done]
   */
  #takeOne(msg, target, done) {
    const isEcho = target && this.#isEcho(msg, target);
    try {
      const write = this.#cast(msg, target);
      // An echo that no rule has changed is still one to the encode node.
      if (!isEcho || write.vreg) this.#node.send(write);
    } catch (error) {
      // A refusal may answer no echo and no refusal: it would come back, and go round for ever.
      if (isEcho) return done?.();
      takeWait(msg);
      const cause = causeOf(error);
      this.#status.notice('red', cause);
      if (target ? !isUnchangedRefusal(msg) : !msg.vreg?.result) this.#refuse(msg, target, cause);
      return this.#failures.report(failure(cause, 'cast'), msg, done);
    }
    done?.();
  }

  /**
   * @param {Message} msg
   * @param {Target} target
   */
  #isEcho(msg, { device, register }) {
    return this.#echoes.isEcho(msg, device || msg.vreg?.device, register);
  }

  /**
   * @param {Message} msg
   * @param {Target | undefined} target
   * @returns {Message} The write to send on.
   */
  #cast(msg, target) {
    const table = this.#currentTable();
    if (isTooDeep(msg)) throw new Error(TOO_DEEP);
    const earlier = noteOf(msg);
    if (earlier?.passes.some((pass) => pass.table === table)) return msg;
    // Passing these on would let a write to a fixed target skip its rule, and 21.5 °C become 2.15.
    if (!target) throw new Error('A write needs msg.topic, as <device>/<name>, to find its rule');
    const { device, register: name } = target;
    if (isPattern(device)) throw new Error(noMatchFor(device));
    if (device === '' && table.rules.some((rule) => rule.devices || rule.number !== undefined)) {
      throw new Error(`The rules depend on the device, so msg.topic must be <device>/${name}`);
    }

    const asked = { register: name, value: snapshotOf(msg.payload) };
    const find = finderFor(this.encoders, device);
    const converted = convert(table, device, asked, find);
    if (!converted && !find(name) && needsDescription(table, target)) {
      throw new Error(
        `No rule can be found for ${device}/${name} until the device has described it`,
      );
    }
    const write = { ...msg };
    // A deploy may hold it further on, and a newer write before this node.
    takePlace(write);
    if (converted) {
      write.topic = topicOf({ device, register: converted.register });
      write.payload = converted.value;
      // It described a reading, and would make vreg encode take this write for that reading's echo.
      delete write.vreg;
    }
    const passes = [...(earlier?.passes ?? []), { table, device, converted }];
    return attachNote(write, { asked: earlier?.asked ?? asked, passes });
  }

  /**
   * Has an encode node give the write its result. The write itself goes on no wire, where another
   * node could take its unconverted value for a good one.
   * @param {Message} msg
   * @param {Target | undefined} target
   * @param {string} reason
   */
  #refuse(msg, target, reason) {
    const { encoders } = this;
    const knows = (/** @type {EncodeNode} */ { host }) => host?.hub?.describe(target?.device ?? '');
    const topic = target && topicOf({ ...target, register: this.#ownNameOf(target) });
    (encoders.find(knows) ?? encoders[0])?.refuse({ ...msg, topic }, reason);
  }

  /** @param {Target} target */
  #ownNameOf({ device, register: name }) {
    try {
      const { rules } = this.#currentTable();
      const rule = rules.find((one) => one.name === name && one.coversDevice(device));
      return String(rule?.number ?? rule?.register ?? '') || name;
    } catch {
      return name;
    }
  }
}

/** @param {ConstructorParameters<typeof WriteCaster>} parts */
function serveWrites(...parts) {
  const caster = new WriteCaster(...parts);
  parts[1].on('input', (msg, _send, done) => caster.take(msg, done));
}

module.exports = { serveWrites };
