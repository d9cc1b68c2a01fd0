// vreg-simulator: a device with no hardware.
'use strict';

const { Keyring, TICK_MS, checkDeviceId } = require('../lib');
const { causeOf } = require('../lib/cast/error');
const { SimulatedDevice } = require('../lib/simulator/device');
const { readSignals } = require('../lib/simulator/signals');
const { parseNumber } = require('../lib/values');
const { StatusLine, broken } = require('./runtime/status');
const { environmentOf, readCredentials } = require('./runtime/stored-keys');

/** @import { HubNode, Node, Red, Settings } from './runtime/types' */

const FIRMWARE = 'vreg-simulator';

/** @type {Record<import('../lib/simulator/channel').Status, import('node-red').NodeStatus>} */
const STATUSES = {
  connecting: { fill: 'yellow', shape: 'ring', text: 'waiting for the hub' },
  online: { fill: 'green', shape: 'dot', text: 'online' },
  'wrong-key': broken('the hub does not accept its key'),
  unsupported: broken('the hub does not accept its cipher suite'),
  duplicate: broken('another device has its id'),
};

/** @param {unknown} setting */
function intervalOf(setting) {
  try {
    const seconds = parseNumber(setting);
    if (seconds >= 0.1 && seconds <= 3600) return seconds * 1000;
  } catch {
    // The error below names the setting.
  }
  throw new Error('Interval must be 0.1 to 3600 seconds');
}

/** @param {Red} RED */
module.exports = function (RED) {
  /**
   * The key that the hub would give a board with this id, so the node stores none of its own.
   * @param {string} hubId
   * @param {string} id
   */
  function keyFrom(hubId, id) {
    const hubNode = /** @type {HubNode | null} */ (RED.nodes.getNode(hubId));
    if (!hubNode) throw new Error('no hub: choose one');
    const { hub, problem } = hubNode.host;
    if (problem) throw new Error(problem);
    checkDeviceId(id);
    // Taking a board's id would push that board off the hub.
    const namesake = hub?.describe(id);
    if (namesake?.online && namesake.firmware && namesake.firmware !== FIRMWARE) {
      throw new Error(`${id} is a real device: choose another id`);
    }
    const keys = readCredentials(hubNode.credentials, environmentOf(RED, hubNode));
    const [key] = new Keyring(keys).keysFor(id);
    if (!key) throw new Error(`the hub has no key for ${id}`);
    return key;
  }

  /**
   * @param {Node} node
   * @param {Settings} settings
   */
  function start(node, settings) {
    const id = String(settings.device ?? '').trim();
    const interval = intervalOf(settings.interval ?? 1);
    const signals = readSignals(settings.registers ?? [], settings.version);
    const device = new SimulatedDevice({
      id,
      key: keyFrom(settings.hub, id),
      suite: Number(settings.suite ?? 1),
      firmware: FIRMWARE,
      registers: signals,
      now: () => performance.now(),
      send: (payload) => node.send({ topic: `vreg/${id}/up`, payload }),
    });

    const status = new StatusLine(node, () => STATUSES[device.status]);
    let step = 0;
    const timers = [
      setInterval(() => {
        step++;
        for (const { name, at } of signals) if (at) device.set(name, at(step));
      }, interval),
      setInterval(() => {
        device.tick();
        status.refresh();
      }, TICK_MS),
    ];
    node.on('close', () => timers.forEach(clearInterval));
    node.on('input', ({ payload }, _send, done) => {
      if (!Buffer.isBuffer(payload)) {
        return done(new Error("msg.payload is not a Buffer: wire vreg encode's first output here"));
      }
      device.receive(payload);
      done();
    });
  }

  /**
   * @this {Node}
   * @param {Settings} settings
   */
  function VregSimulator(settings) {
    RED.nodes.createNode(this, settings);
    try {
      start(this, settings);
    } catch (error) {
      this.status(broken(causeOf(error)));
      this.error(causeOf(error));
    }
  }

  RED.nodes.registerType('vreg-simulator', VregSimulator);
};
