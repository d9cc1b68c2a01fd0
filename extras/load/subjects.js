// The flows that are measured, each in a Node-RED of its own, with what feeds it.
'use strict';

const { randomBytes } = require('node:crypto');
const path = require('node:path');
const { Fleet, connect } = require('./fleet');
const { handBuiltFrame, handBuiltNodes } = require('./hand-built');
const { Instance } = require('./instance');

/** @import { Flow } from '../demo/node-red' */
/** @typedef {{ folder: string, port: number }} Place the run's folder and its broker's port */

/**
 * @typedef {object} Subject
 * @property {Instance} instance
 * @property {(readings: number) => void} sendFrame from the next device in turn
 * @property {() => boolean} settled whether nothing is left to send or to confirm
 */

/** Those of the base station. */
const SENSORS = ['temperature', 'current1', 'current2', 'voltage1', 'voltage2'];
const RELAYS = ['relay1', 'relay2'];
const REGISTERS = [
  ...SENSORS.map((name) => ({ name, type: 'float', unit: 'V' })),
  ...RELAYS.map((name) => ({ name, type: 'int32', writable: true })),
];

const LABELS = ['off', 'on'].map((label, value) => ({ value, label }));
const RULES = [
  ...SENSORS.map((register) => ({ register, scale: 0.5, decimals: 1 })),
  ...RELAYS.map((register) => ({ register, labels: LABELS })),
];

/** Node-RED tells the others from these by their having a position. */
const CONFIG_NODES = ['broker', 'hub'];

const VREG_NODES = [
  { id: 'hub', type: 'vreg-hub' },
  { id: 'first', type: 'vreg-decode', hub: 'hub', wires: [['cast'], ['probe']] },
  { id: 'cast', type: 'vreg-cast', version: 1, rules: RULES, wires: [['probe']] },
  { id: 'encode', type: 'vreg-encode', hub: 'hub', wires: [['down'], []] },
  { id: 'down', type: 'mqtt out', broker: 'broker', qos: '0', retain: 'false' },
];

/**
 * @typedef {object} Variant
 * @property {boolean} [readOnly] Node-RED's setting, with which the hub has no store
 * @property {boolean} [lists] a vreg-devices node lists the fleet at each start
 * @property {boolean} [journals] readings are journalled until a database has them
 */

/**
 * @param {Variant} variant
 * @returns {Flow}
 */
function vregNodes({ lists, journals }) {
  /** @type {Flow} */
  const nodes = [...VREG_NODES];
  if (lists) {
    const settings = { hub: 'hub', output: 'list', onStart: true };
    nodes.push({ id: 'list', type: 'vreg-devices', ...settings, wires: [['probe']] });
  }
  if (!journals) return nodes;
  /** @type {Record<string, object>} */
  const changes = { first: { confirm: true }, cast: { wires: [['database']] } };
  return [
    ...nodes.map((node) => ({ ...node, ...changes[node.id] })),
    { id: 'database', type: 'database', wires: [['confirm']] },
    { id: 'confirm', type: 'vreg-confirm', wires: [['probe']] },
  ];
}

/**
 * A value that differs from the last. A sensor's has every digit, as one from an ADC does.
 * @param {number} register
 * @param {number} last
 */
function nextValue(register, last) {
  return register < SENSORS.length ? (last + (37 * 330) / 4095) % 330 : 1 - last;
}

/**
 * @param {Place} place
 * @param {string} prefix
 * @param {Flow} nodes from `first` to `probe`
 * @param {Buffer} secret
 * @param {boolean} [readOnly]
 */
function startInstance({ folder, port }, prefix, nodes, secret, readOnly) {
  const wires = [[nodes.length > 0 ? 'first' : 'probe']];
  const topic = `${prefix}/+/up`;
  const flow = [
    { id: 'broker', type: 'mqtt-broker', broker: '127.0.0.1', port, cleansession: true },
    { id: 'up', type: 'mqtt in', broker: 'broker', topic, qos: '0', datatype: 'buffer', wires },
    ...nodes,
    { id: 'probe', type: 'probe' },
  ].map((node) => ({ ...node, z: 'tab', ...(!CONFIG_NODES.includes(node.id) && { x: 0, y: 0 }) }));
  return new Instance(
    path.join(folder, prefix),
    [{ id: 'tab', type: 'tab' }, ...flow],
    secret,
    readOnly,
  ).start();
}

/**
 * @param {Place} place
 * @param {'pass-through' | 'hand-built'} kind
 * @param {number} size
 * @returns {Promise<Subject>}
 */
async function plainSubject(place, kind, size) {
  const key = randomBytes(32);
  const nodes = kind === 'hand-built' ? handBuiltNodes(key) : [];
  const client = connect([place.port]);
  let values = REGISTERS.map(() => 0);
  let frames = 0;
  return {
    instance: await startInstance(place, kind, nodes, key),
    sendFrame(readings) {
      const device = frames++ % size;
      values = values.map((last, register) => nextValue(register, last));
      const frame = handBuiltFrame(key, device, frames, values.slice(0, readings));
      client.publish(`${kind}/bts-${device}/up`, frame);
    },
    settled: () => client.connected,
  };
}

/**
 * @param {Place} place
 * @param {string} prefix
 * @param {Variant} [variant]
 */
async function vregSubject(place, prefix, variant = {}) {
  const secret = randomBytes(32);
  const instance = await startInstance(place, prefix, vregNodes(variant), secret, variant.readOnly);
  const fleet = new Fleet({ ports: [place.port], secret, prefix });
  // Or the first Hellos would be lost, and the hub would have an easier time.
  await new Promise((resolve) => fleet.client.once('connect', resolve));
  let frames = 0;
  return {
    instance,
    fleet,
    /**
     * @param {number} size
     * @param {{ heartbeat?: number, suite?: number }} [settings]
     */
    populate(size, settings) {
      const common = { firmware: '1.0.0', registers: REGISTERS, ...settings };
      fleet.powerUp(Array.from({ length: size }, (_, i) => ({ id: `bts-${i}`, ...common })));
    },
    /** @param {number} readings */
    sendFrame(readings) {
      const device = fleet.devices[frames++ % fleet.devices.length];
      for (const [register, { name }] of REGISTERS.slice(0, readings).entries()) {
        device.set(name, nextValue(register, Number(device.get(name))));
      }
      device.tick();
    },
    settled: () => fleet.settled,
  };
}

module.exports = { plainSubject, vregSubject };
