// The usual mistakes behind a gateway. Each must be named somewhere that the user looks.
'use strict';

const { scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { keyOf, runFlow } = require('./support/flows');
const { blocksOf, buildSketch, read, replaced } = require('./support/sketches');

const NO_ANSWER = 'No answer from the hub: check wiring, baud rate and flow.';
const [{ code: TUTORIAL }] = blocksOf('docs/tutorial.md');

const prints = (board, text) => until(() => board.lines.some((line) => line.startsWith(text)));

/** The tutorial's sketch under an id of its own, with one edit, behind a gateway. */
async function mistaken(rig, id, from, to) {
  const code = replaced(replaced(TUTORIAL, '"board-01"', 'SECRET_DEVICE_ID'), from, to);
  return rig.device(await buildSketch(`mistake-${id}`, code), id);
}

const MISTAKES = {
  async wrongKey(rig, flow) {
    const settings = { SECRET_DEVICE_KEY: keyOf(rig, 'another-board') };
    const node = await rig.device('BtsNode', 'bts-01', { settings });
    await prints(node, 'The hub refuses the key: wrong for this id');
    await flow.shows('wrong key: bts-01');
  },

  async wrongBaudRate(rig) {
    const node = await mistaken(
      rig,
      'baud',
      'gatewayPort.begin(115200)',
      'gatewayPort.begin(9600)',
    );
    await prints(node, NO_ANSWER);
    await prints(
      node.gateway,
      'Bytes come from the node, but no frames: check that both use the same baud rate',
    );
  },

  // With TX to TX and RX to RX, neither board hears the other.
  async swappedWires(rig) {
    const node = rig.board('BtsNode', {
      SECRET_DEVICE_KEY: keyOf(rig, 'bts-01'),
      BOARD_SERIAL1: 'pty',
    });
    const gateway = rig.gateway('swapped', 'pty');
    await prints(node, NO_ANSWER);
    await prints(
      gateway,
      "Nothing has come from the node: check that its TX goes to the gateway's RX",
    );
  },

  async noBegin(rig) {
    const node = await mistaken(rig, 'begin', 'node.begin();', '');
    await prints(node, 'Not started: call begin() in setup().');
    await prints(node.gateway, 'Bytes come from the node, but no frames');
  },

  async noGatewayBegin(rig) {
    const code = replaced(read('examples/Esp32Gateway/Esp32Gateway.ino'), /gateway\.begin\(.*/, '');
    const secrets = read('examples/Esp32Gateway/arduino_secrets.h');
    const gateway = rig.board(await buildSketch('mistake-gateway', code, secrets));
    await prints(gateway, 'Not started: call begin() in setup().');
  },

  async oneIdTwice(rig) {
    const node = await mistaken(rig, 'twice', 'voltage(node, 0,', 'voltage(node, 1,');
    await prints(node, 'Two registers share an id or a name. See register 1.');
  },
};

describe('the usual mistakes behind a gateway', () => {
  // Some take 20 s to be sure of, so all are made at once.
  scenario(`names ${Object.keys(MISTAKES).join(', ')}`, async (rig) => {
    await rig.mosquitto();
    const flow = await runFlow(rig, 'mqtt-gateway');
    const outcomes = await Promise.allSettled(
      Object.values(MISTAKES).map((make) => make(rig, flow)),
    );
    for (const { reason } of outcomes) if (reason) throw reason;
  });
});
