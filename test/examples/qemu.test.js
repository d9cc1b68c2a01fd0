// BtsNode on an emulated Cortex-M3, joined to Esp32Gateway, Mosquitto and Node-RED.
'use strict';

const assert = require('node:assert/strict');
const { randomBytes } = require('node:crypto');
const path = require('node:path');
const { Program } = require('../../extras/demo/program');
const { BUILD, scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { keyOf, runFlow } = require('./support/flows');
const { ROOT } = require('./support/sketches');

const SUITES = { ChaChaPoly: 1, Ascon: 2 };
const HELLO_SUITE_AT = 10;
// Each sensor's pin as the image numbers them, its converter's counts, and what that means.
const SENSORS = {
  temperature: [4, 273, 22],
  current1: [5, 819, 4],
  current2: [6, 1638, 8],
  voltage1: [7, 3003, 220],
  voltage2: [16, 3276, 240],
};

function supplies(id, key) {
  const bytes = Buffer.alloc(192);
  bytes.write(id, 0);
  bytes.write(key, 64);
  for (const [pin, counts] of Object.values(SENSORS)) bytes.writeUInt16LE(counts, 128 + 2 * pin);
  return Buffer.concat([bytes, randomBytes(256)]);
}

async function check(rig, flow, suite) {
  const id = `qemu-${suite}`;
  const uplink = await rig.listener(`vreg/${id}/up`);
  const gateway = rig.gateway(id, 'pty');
  const image = path.join(BUILD, `arm/m3/BtsNode-${suite}.elf`);
  const uart = ['-chardev', `serial,id=uart,path=${await gateway.terminal()}`];
  const args = ['m3', image, ...uart, '-serial', 'chardev:uart'];
  const qemu = rig.own(id, new Program(path.join(ROOT, 'extras/emulator/run.sh'), args));
  qemu.child.stdin.write(supplies(id, keyOf(rig, id)));
  const pinChanges = () => qemu.lines.filter((line) => line.startsWith('[board]'));

  await until(() => qemu.lines.includes('Online.') && flow.latest(`${id}/relay2`) === 0);
  assert.equal(uplink.heard[0].payload[HELLO_SUITE_AT], SUITES[suite]);
  for (const [name, [, , value]] of Object.entries(SENSORS)) {
    assert.equal(await until(() => flow.latest(`${id}/${name}`)), value);
  }

  assert.deepEqual(await flow.inject(`${id}/relay2`, 1), { result: 'applied', value: 1 });
  assert.equal((await flow.inject(`${id}/relay1`, 2)).reason, 'a relay takes 0 or 1');
  assert.deepEqual(await flow.inject(`${id}/relay2`, 0), { result: 'applied', value: 0 });
  await until(() => pinChanges().length >= 2);
  assert.deepEqual(pinChanges(), ['[board] PB13 HIGH', '[board] PB13 LOW']);
}

describe('BtsNode on an emulated Cortex-M3', () => {
  scenario('shakes hands, reports and switches a relay, with each suite', async (rig) => {
    await rig.mosquitto();
    const flow = await runFlow(rig, 'mqtt-gateway');
    for (const suite of Object.keys(SUITES)) await check(rig, flow, suite);
  });
});
