// A flow that logs all that its hub gives out, and the check that a counter's readings are whole.
'use strict';

const assert = require('node:assert/strict');
const { until } = require('./until');

const LOG = 'node.log("OUT " + JSON.stringify({ payload: msg.payload, vreg: msg.vreg }));';

function countingFlow(mqttPort) {
  const nodes = [
    { id: 'up', type: 'mqtt in', topic: 'vreg/+/up', datatype: 'buffer', wires: [['decode']] },
    { id: 'decode', type: 'vreg-decode', hub: 'hub', wires: [['log'], ['log']] },
    { id: 'write', type: 'inject', props: [], wires: [['encode']] },
    { id: 'encode', type: 'vreg-encode', hub: 'hub', wires: [['down'], ['log']] },
    { id: 'down', type: 'mqtt out', wires: [] },
    { id: 'log', type: 'function', func: LOG, outputs: 0, wires: [] },
  ].map((node) => ({
    ...node,
    ...(node.type.startsWith('mqtt') && { broker: 'broker', qos: '0' }),
    z: 'tab',
    x: 0,
    y: 0,
  }));
  return [
    { id: 'tab', type: 'tab', label: 'Counting' },
    { id: 'hub', type: 'vreg-hub', blocked: [] },
    { id: 'broker', type: 'mqtt-broker', broker: '127.0.0.1', port: String(mqttPort) },
    ...nodes,
  ];
}

/** What the flow has seen, over any number of runs of Node-RED. */
class CountingHub {
  readings = [];
  events = [];
  results = [];
  #rig;

  constructor(rig) {
    this.#rig = rig;
    this.flow = countingFlow(rig.mqttPort);
  }

  async start() {
    this.nodeRed = await this.#rig.nodeRed({ flow: this.flow, hubId: 'hub' }, (line) => {
      const json = /\] OUT (.*)/.exec(line)?.[1];
      if (!json) return;
      const { payload, vreg } = JSON.parse(json);
      if (!vreg) this.events.push(payload);
      else (vreg.result ? this.results : this.readings).push({ ...vreg, value: payload });
    });
    await this.nodeRed.line(/Connected to broker/);
    return this;
  }

  /** Changes one node's settings, as the editor would, and deploys. */
  deploy(type, id, changes) {
    const node = this.flow.find((candidate) => candidate.id === id);
    Object.assign(node, changes);
    return this.nodeRed.deploy(this.flow, type).finally(() => delete node.credentials);
  }

  /** Gives the write's result. */
  async write(topic, value) {
    const index = this.results.length;
    const props = Object.entries({ topic, payload: value }).map(([p, v]) => ({ p, v, vt: 'str' }));
    await fetch(`${this.nodeRed.url}/inject/write`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ __user_inject_props__: props }),
    });
    return until(() => this.results[index]);
  }

  counts(device) {
    return this.readings.filter((r) => r.device === device && r.name === 'count');
  }

  eventsOf(device, name) {
    return this.events.filter((event) => event.device === device && event.event === name);
  }

  rejections(cause) {
    return this.events.filter((event) => event.cause === cause);
  }

  /** Waits until each device has delivered readings that it took after this call. */
  async caughtUp(...devices) {
    const since = Date.now();
    const fresh = (device) => this.counts(device).filter((r) => r.timestamp > since);
    await until(() => devices.every((device) => fresh(device).length >= 3));
  }

  /** Every count came, in order. With `repeats`, one may come again under the same id. */
  assertNoneLost(device, { repeats = false } = {}) {
    const seen = new Map();
    for (const { id, value } of this.counts(device)) {
      if (seen.has(id)) assert.ok(repeats && seen.get(id) === value, `${id} came twice`);
      seen.set(id, value);
    }
    const values = [...seen.values()];
    assert.ok(values[0] <= 1, `the first count was ${values[0]}`);
    assert.deepEqual(
      values,
      values.map((_, index) => values[0] + index),
    );
    assert.deepEqual(this.eventsOf(device, 'dropped'), []);
  }
}

/** Mosquitto, a hub, a counter behind a gateway ("wired") and one that speaks MQTT ("direct"). */
async function startFleet(rig) {
  const broker = await rig.mosquitto();
  const hub = await new CountingHub(rig).start();
  const wired = await rig.device('UartCounter', 'wired');
  const direct = await rig.device('MqttCounter', 'direct');
  await hub.caughtUp(...FLEET);
  return { broker, hub, wired, direct };
}

const FLEET = ['wired', 'direct'];

module.exports = { CountingHub, startFleet, FLEET };
