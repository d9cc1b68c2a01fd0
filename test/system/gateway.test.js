// The Esp32Gateway sketch between Mosquitto and a UART whose far end is the test.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const tty = require('node:tty');
const { scenario, freePort } = require('./support/rig');
const { until } = require('./support/until');

/** A frame of the user's, whose data has every byte value in it. */
function frameOf(size) {
  const checked = [0x80, size & 255, size >> 8, ...Array.from({ length: size }, (_, i) => i & 255)];
  let crc = 0xffff;
  for (const byte of checked) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return Buffer.from([0xf5, 0x56, ...checked, 0xf6, 0x52, crc & 255, crc >> 8]);
}

const connections = (gateway) => gateway.lines.filter((line) => /^Connected/.test(line)).length;

/** A connected gateway, with `send` and `received` for the node's end of its UART. */
async function startGateway(rig, env) {
  const gateway = rig.gateway('site', 'pty', env);
  const fd = fs.openSync(await gateway.terminal(), fs.constants.O_RDWR | fs.constants.O_NOCTTY);
  const uart = new tty.ReadStream(fd);
  rig.onClose(() => uart.destroy());
  gateway.received = Buffer.alloc(0);
  uart.on('data', (bytes) => (gateway.received = Buffer.concat([gateway.received, bytes])));
  uart.on('error', () => {}); // Some tests kill the gateway.
  gateway.send = (bytes) => fs.writeSync(fd, bytes);
  await until(() => connections(gateway));
  return gateway;
}

async function expectDownlink(hub, gateway, message, expected = message) {
  gateway.received = Buffer.alloc(0);
  await hub.publishAsync('vreg/site/down', message);
  await until(() => gateway.received.length >= expected.length);
  assert.deepEqual(gateway.received, expected);
}

/** A server of the test's own for a gateway to connect to. Gives the gateway's setting. */
async function serve(rig, onSocket) {
  const port = await freePort();
  const server = net.createServer((socket) => onSocket(socket.on('error', () => {})));
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  rig.onClose(() => void server.close());
  return { SECRET_MQTT_PORT: String(port) };
}

describe('the gateway', () => {
  scenario('forwards frames whole both ways, at any size and with NUL bytes', async (rig) => {
    await rig.mosquitto();
    const hub = await rig.listener('vreg/site/up');
    const gateway = await startGateway(rig);
    for (const [index, frame] of [0, 1, 300, 1023, 1024].map(frameOf).entries()) {
      await expectDownlink(hub, gateway, frame);
      gateway.send(Buffer.concat([Buffer.from('a debug print\r\n'), frame]));
      assert.deepEqual((await until(() => hub.heard[index])).payload, frame);
    }

    const frames = Buffer.concat([1024, 3, 1024].map(frameOf));
    const overlong = Buffer.concat([Buffer.alloc(50_000, 'x'), frameOf(1025), frames]);
    await expectDownlink(hub, gateway, overlong, frames);

    const late = await rig.listener('vreg/site/up');
    await late.subscribeAsync('vreg/site/status');
    const { topic } = await until(() => late.heard[0]);
    assert.equal(topic, 'vreg/site/status', 'no frame is retained');
  });

  scenario('subscribes again after the broker restarts, and leaves a will', async (rig) => {
    const broker = await rig.mosquitto();
    const gateway = await startGateway(rig);
    await broker.stop('SIGKILL');
    await gateway.line(/^Cannot reach the broker/);
    await rig.mosquitto();
    await until(() => connections(gateway) === 2);
    const hub = await rig.listener('vreg/site/status');
    await expectDownlink(hub, gateway, frameOf(5));
    await gateway.stop('SIGKILL');
    await until(() => hub.heard.length === 2);
    assert.deepEqual(
      hub.heard.map(({ payload }) => String(payload)),
      ['online', 'offline'],
    );
    const late = await rig.listener('vreg/site/status');
    assert.equal(String((await until(() => late.heard[0])).payload), 'offline');
  });

  scenario('does not knock a twin with the same sketch off the broker', async (rig) => {
    await rig.mosquitto();
    const twins = await Promise.all([startGateway(rig), startGateway(rig)]);
    const hub = await rig.listener('vreg/site/up');
    for (let round = 1; round <= 10; round++) {
      await hub.publishAsync('vreg/site/down', frameOf(991));
      await until(() => twins.every(({ received }) => received.length === 1000 * round));
    }
    assert.deepEqual(twins.map(connections), [1, 1]);
  });

  scenario('logs in, and says when the password is wrong', async (rig) => {
    const file = path.join(rig.folder, 'passwords');
    execFileSync('mosquitto_passwd', ['-b', '-c', file, 'site', 'right']);
    await rig.mosquitto([`password_file ${file}`]);
    const login = (password) => ({ SECRET_MQTT_USER: 'site', SECRET_MQTT_PASSWORD: password });
    const refused = rig.gateway('site', 'pty', login('wrong'));
    await until(() => refused.lines.some((line) => /refused the login/.test(line)));
    await startGateway(rig, login('right'));
  });

  scenario('says what is wrong with its name, a mute broker or a refused topic', async (rig) => {
    const { Aedes } = await import('aedes');
    const strict = await Aedes.createBroker({ authorizeSubscribe: (_, __, done) => done(null) });
    rig.onClose(() => strict.close());
    const cases = [
      [rig.gateway('site/#', 'pty'), /name must be/],
      [rig.gateway('site', 'pty', await serve(rig, (s) => s.resume())), /does not answer/],
      [rig.gateway('site', 'pty', await serve(rig, strict.handle)), /refused the subscription/],
    ];
    for (const [gateway, sentence] of cases) await until(() => sentence.test(gateway.lines));
  });

  scenario('starts afresh after half a packet', async (rig) => {
    await rig.mosquitto();
    let cutNext = false;
    const cuttingProxy = await serve(rig, (socket) => {
      const broker = net.connect(rig.mqttPort, '127.0.0.1').on('error', () => {});
      socket.on('close', () => broker.destroy()).pipe(broker);
      broker.on('data', (bytes) => {
        socket.write(cutNext ? bytes.subarray(0, 30) : bytes);
        cutNext = false;
      });
    });
    const gateway = await startGateway(rig, cuttingProxy);
    const hub = await rig.listener('vreg/site/up');
    cutNext = true;
    await hub.publishAsync('vreg/site/down', frameOf(300));
    await until(() => connections(gateway) === 2);
    await expectDownlink(hub, gateway, frameOf(7));
  });
});
