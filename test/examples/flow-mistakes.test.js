// The usual mistakes on a USB cable. Node-RED holds the port, so only it can name them.
'use strict';

const { scenario } = require('../system/support/rig');
const { overUsb } = require('./support/flows');
const { buildSketch, read, replaced } = require('./support/sketches');

const FIRST = read('examples/FirstRegister/FirstRegister.ino');

async function expectStatus(rig, text, sketch, change) {
  const { flow } = await overUsb(rig, sketch, 'board-01', 'usb-serial', { change });
  await flow.shows(text);
}

describe('the usual mistakes on a USB cable', () => {
  scenario('names a wrong baud rate', (rig) =>
    expectStatus(rig, 'only garbled bytes arrive: check the baud rate', 'FirstRegister', (flow) =>
      flow.map((node) => (node.serialbaud ? { ...node, serialbaud: '57600' } : node)),
    ),
  );

  scenario('names a missing encode node', (rig) =>
    expectStatus(rig, 'no vreg encode node on this hub', 'FirstRegister', (flow) =>
      flow.filter(({ type }) => type !== 'vreg-encode'),
    ),
  );

  scenario('names a missing begin(), though the sketch prints nothing', async (rig) => {
    const code = replaced(replaced(FIRST, 'node.begin();', ''), /Serial\.println.*/, '');
    const text = 'the device sends only text (Not started: call begin() in setup().)';
    await expectStatus(rig, text, await buildSketch('mistake-silent', code));
  });

  scenario('names a key that was never pasted', async (rig) => {
    const secrets = read('examples/FirstRegister/arduino_secrets.h');
    const text =
      'the device sends only text (The key is still the placeholder in arduino_secrets.h.)';
    await expectStatus(rig, text, await buildSketch('mistake-placeholder', FIRST, secrets));
  });
});
