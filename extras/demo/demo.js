// `make demo`: the base station with no hardware. Its argument is the build folder.
'use strict';

const os = require('node:os');
const path = require('node:path');
const { deriveDeviceKey } = require('../../node-red-contrib-vreg/lib');
const { Board } = require('./board');
const { NodeRed, exampleFlow } = require('./node-red');
const { Room } = require('./room');
const { checkFree, startBroker } = require('./servers');
const { readSettings } = require('./settings');

/** @typedef {ReturnType<typeof readSettings>} Settings */

const DEVICE_ID = 'bts-01';
const ROOM_STEP_MS = 250;

const build = process.argv[2] ?? 'build';
/** @type {import('./program').Program[]} */
const programs = [];
let stopping = false;

/** @param {string} [complaint] */
async function stop(complaint) {
  if (stopping) return;
  stopping = true;
  if (complaint) console.error(complaint);
  await Promise.all(programs.map((program) => program.stop()));
  process.exit(complaint ? 1 : 0);
}

/**
 * Shows some of a program's lines, and ends the demo if the program ends.
 * @template {import('./program').Program} P
 * @param {string} name
 * @param {P} program
 * @param {RegExp} shown
 */
function supervise(name, program, shown) {
  programs.push(program);
  program.on('line', (line) => shown.test(line) && !stopping && console.log(`${name}: ${line}`));
  program.ended.then((how) => {
    stop([...program.lines.slice(-10), `${name} ended (${how}), so the demo stops.`].join('\n'));
  });
  return program;
}

/** @param {Settings} settings */
function startNodeRed({ port, mqttPort, secret }) {
  const { flow, hubId } = exampleFlow('base-station', mqttPort);
  const nodeRed = new NodeRed({
    userDir: path.join(build, 'demo', `node-red-${port}`),
    port,
    flow,
    credentials: { [hubId]: { secret: '${VREG_SECRET}' } },
    env: { VREG_SECRET: secret.toString('base64') },
  });
  return supervise('Node-RED', nodeRed, /\[error\]|\[warn\] \[/);
}

/** @param {Settings} settings */
async function startBoards({ mqttPort, secret }) {
  const room = new Room();
  const identity = {
    SECRET_DEVICE_ID: DEVICE_ID,
    SECRET_DEVICE_KEY: deriveDeviceKey(secret, DEVICE_ID).toString('base64'),
  };
  const node = new Board(
    path.join(build, 'host', 'BtsNode'),
    { ...identity, BOARD_SERIAL1: 'pty' },
    room.step(0, {}),
  );
  supervise('BtsNode', node, /^(?!\[board\] BOARD_)/);
  setInterval(() => node.setVolts(room.step(ROOM_STEP_MS / 1000, node.pins)), ROOM_STEP_MS);

  const gateway = new Board(path.join(build, 'host', 'Esp32Gateway'), {
    BOARD_SERIAL1: await node.terminal(),
    SECRET_GATEWAY_NAME: 'demo',
    SECRET_MQTT_HOST: '127.0.0.1',
    SECRET_MQTT_PORT: String(mqttPort),
  });
  supervise('Esp32Gateway', gateway, /./);
  return node;
}

/** @param {Settings} settings */
function describeBroker({ mqttHost, mqttPort }) {
  if (mqttHost === '127.0.0.1') {
    return `mqtt://${mqttHost}:${mqttPort} (MQTT_OPEN=1 opens it to the local network)`;
  }
  const urls = Object.values(os.networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family }) => family === 'IPv4')
    .map(({ address }) => `mqtt://${address}:${mqttPort}`);
  return `${urls.join(', ')} (open to the local network, with no login)`;
}

/** @param {Settings} settings */
function keyCommand({ secretFile }) {
  const command = 'node node-red-contrib-vreg/bin/vreg.js device-key';
  return secretFile
    ? `${command} --secret-file ${secretFile} ID`
    : `${command} ID, with VREG_SECRET set`;
}

async function main() {
  const settings = readSettings(process.env, path.join(build, 'demo'));
  await checkFree(settings.port, 'PORT');
  await startBroker(settings.mqttHost, settings.mqttPort);
  const nodeRed = startNodeRed(settings);
  await nodeRed.started;
  await nodeRed.line(/Connected to broker/);
  const node = await startBoards(settings);
  await node.line(/^Online/);
  console.log(`
  Dashboard  ${nodeRed.url}/dashboard
  Editor     ${nodeRed.url}/
  Broker     ${describeBroker(settings)}

  For another device's key, open the hub in the editor and use "Add device", or run
  ${keyCommand(settings)}

  Ctrl-C stops everything.
`);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop());
main().catch((error) => stop(error.message));
