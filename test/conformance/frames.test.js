'use strict';

const assert = require('node:assert/strict');
const { encodeFrame } = require('../../node-red-contrib-vreg/lib/wire/frame');
const { Id } = require('./support/devices');
const {
  ack,
  all,
  duplicate,
  message,
  names,
  read,
  record,
  requests,
} = require('./support/records');
const { conformance } = require('./support/scripted-hub');

/** A record that the device answers each time that it takes it. */
const PROBE = requests(1, 1e9, read(Id.NONE));
const answers = (frames) => all(frames, 'results').length;

conformance('frames', (rule) => {
  rule('ignores text between frames, and commands that it does not know', async (hub) => {
    await hub.connect();
    const others = [0x00, 0x03, 0x6f, 0x70, 0x80].map((command) =>
      encodeFrame(command, hub.session.id),
    );
    const bytes = Buffer.concat([Buffer.from('debug\r\n'), ...others, hub.seal(PROBE)]);
    assert.deepEqual(names(await hub.step(0, bytes)), ['results']);
  });

  rule('drops a frame with a bad length, trailer or CRC, and takes the next', async (hub) => {
    await hub.connect();
    for (const place of [4, -4, -1]) {
      const bad = hub.seal(PROBE);
      bad[(place + bad.length) % bad.length] ^= 0x10;
      assert.equal(answers(await hub.step(0, Buffer.concat([bad, hub.seal(PROBE)]))), 1);
    }
  });

  rule('finds a frame inside a cut one after 250 ms of silence', async (hub) => {
    await hub.connect();
    await hub.step(0, Buffer.concat([Buffer.from('f55604c800', 'hex'), hub.seal(PROBE)]));
    assert.equal(answers(await hub.step(249)), 0);
    assert.equal(answers(await hub.step(1)), 1);
  });

  rule("takes a frame's last byte as the first of the next header", async (hub) => {
    await hub.connect();
    let first;
    for (let n = 0; first?.at(-1) !== 0xf5; n++) first = encodeFrame(0x80, Buffer.of(n, n >> 8));
    assert.equal(
      answers(await hub.step(0, Buffer.concat([first, hub.seal(PROBE).subarray(1)]))),
      1,
    );
  });

  rule('takes frames up to the largest that it announced', async (hub) => {
    const { largestFrame } = await hub.connect();
    const padded = (length) =>
      hub.send(PROBE, record(0x7e, Array(length - 27 - PROBE.length).fill(0)));
    assert.equal(answers(await padded(largestFrame)), 1);
    assert.equal(answers(await padded(largestFrame + 1)), 0);
  });

  rule('takes only an authentic frame whose counter is above the last', async (hub) => {
    await hub.connect();
    const forged = hub.seal(PROBE, 50, { ...hub.session, keys: { down: Buffer.alloc(32) } });
    assert.equal(answers(await hub.step(0, forged)), 0);
    for (const [counter, taken] of [
      [9, 1],
      [9, 0],
      [8, 0],
      [2 ** 32 - 1, 0],
      [10, 1],
    ]) {
      assert.equal(answers(await hub.step(0, hub.seal(PROBE, counter))), taken, String(counter));
    }
  });

  rule('gives its uptime, and echoes the low byte of the next counter', async (hub) => {
    const [opening] = await hub.step(0, hub.welcome(await hub.nextHello()));
    assert.deepEqual([opening.uptime, opening.echo], [hub.now, 0]);
    for (const [counter, echo] of [
      [0, 1],
      [7, 8],
      [255, 0],
      [300, 45],
    ]) {
      const [frame] = await hub.step(10, hub.seal(PROBE, counter));
      assert.deepEqual([frame.uptime, frame.echo], [hub.now, echo]);
    }
  });

  rule('skips a record that is unknown or cut short, and takes the others', async (hub) => {
    await hub.connect();
    assert.equal(answers(await hub.send(record(0x7e, [1, 2, 3]), PROBE)), 1);
    assert.equal(answers(await hub.send(record(0x11, [1]), PROBE)), 1);
    assert.equal(answers(await hub.send(PROBE, [0x11, 4, 0])), 1);
  });

  rule("ignores bytes after a record's last field", async (hub) => {
    await hub.connect();
    await hub.count(1);
    await hub.send(record(0x11, [...ack(hub.next).slice(2), 0xff]));
    assert.deepEqual(await hub.wait(2000), []);
  });

  rule("heeds Duplicate only as a frame's first record, and then shakes hands", async (hub) => {
    await hub.connect();
    assert.equal(answers(await hub.send(PROBE, duplicate())), 1);
    assert.equal(answers(await hub.send(duplicate(), PROBE)), 0);
    assert.equal(answers(await hub.send(PROBE)), 0);
    assert.deepEqual(new Set(names(await hub.wait(5000))), new Set(['hello']));
  });
});

conformance('messages', (rule) => {
  const settings = { kind: 'messages' };

  rule('announces them, and takes a frame with no records as its answer', settings, async (hub) => {
    assert.equal((await hub.open()).features, 2);
    await hub.send();
    assert.deepEqual(await hub.wait(9000), []);
  });

  rule('echoes the counter of a message at once', settings, async (hub) => {
    await hub.open();
    const frames = await hub.send(message('hello'));
    assert.deepEqual(
      frames.map(({ echo, records }) => [echo, records]),
      [[1, []]],
    );
    assert.deepEqual(await hub.wait(2000), []);
  });

  rule('never repeats a message, but asks for an answer with Heartbeats', settings, async (hub) => {
    await hub.open();
    assert.deepEqual(all(await hub.send(message('?')), 'message'), ['?']);
    assert.deepEqual(names(await hub.wait(2000)), ['heartbeat', 'heartbeat']);
  });

  rule('skips the records of registers when it has none', settings, async (hub) => {
    await hub.open();
    assert.deepEqual(await hub.send(record(0x10, [0, 0]), PROBE), []);
  });
});
