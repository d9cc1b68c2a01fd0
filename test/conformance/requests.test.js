'use strict';

const assert = require('node:assert/strict');
const { Id, REASON } = require('./support/devices');
const {
  all,
  duplicate,
  part,
  read,
  readingsOf,
  record,
  requests,
  write,
  writeParts,
} = require('./support/records');
const { conformance } = require('./support/scripted-hub');

const LATER = 1e9;
const LEVEL = '0000c03f';
const hex = (text) => Buffer.from(text).toString('hex');
const outcomes = (frames) => all(frames, 'results')[0].list.map(([outcome]) => outcome);

/** Request, outcome, value, and whether a reading follows. */
const OUTCOMES = {
  'a write': [write(Id.RELAY, [1]), 0, '01', true],
  'a write of the value that it has': [write(Id.RELAY, [0]), 0, '00', true],
  'a write that its code changes': [write(Id.VALVE, [200]), 0, '64', true],
  'a short signed number': [write(Id.COUNT, [0xfe]), 0, 'feff', true],
  'a short unsigned number': [write(Id.TOTAL, [0xff, 0xff, 0xff]), 0, 'ffffff0000000000', true],
  'raw bytes': [write(Id.BLOB, [0, 0xff, 0]), 0, '00ff00', true],
  'a read': [read(Id.LEVEL), 0, LEVEL, true],
  'action 0': [[0, Id.LEVEL, 0], 3, LEVEL, false],
  'action 4 for no register': [[4, Id.NONE, 0], 3, '', false],
  'no register': [write(Id.NONE, [1]), 4, '', false],
  'too much for a read-only register': [write(Id.LEVEL, [1, 2, 3, 4, 5]), 5, LEVEL, true],
  'a number that is too long': [write(Id.VALVE, [13, 0]), 6, '00', true],
  'too many bytes': [write(Id.BLOB, [1, 2, 3, 4, 5]), 6, '', true],
  'a boolean of 2': [write(Id.RELAY, [2]), 6, '00', true],
  'parts that never came': [writeParts(Id.NOTE, 3), 6, '', true],
  'parts with no length': [[2, Id.NOTE, 0], 6, '', true],
};

conformance('requests', (rule) => {
  for (const [name, [request, outcome, value, reports]] of Object.entries(OUTCOMES)) {
    rule(`give outcome ${outcome} and ${reports ? 'a' : 'no'} reading for ${name}`, async (hub) => {
      await hub.connect();
      const { results, readings } = await hub.ask(request);
      assert.deepEqual(results, [[outcome, value, '']]);
      assert.deepEqual(readings, reports ? [[request[1], value]] : []);
    });
  }

  rule('are checked for outcomes 3, 4 and 2 before 5 and 6, with no reading', async (hub) => {
    await hub.connect();
    const list = [[9, Id.NONE, 0], read(Id.NONE), write(Id.LEVEL, [1]), write(Id.RELAY, [2])];
    const frames = [...(await hub.send(requests(1, hub.now, ...list))), ...(await hub.wait(500))];
    assert.deepEqual([outcomes(frames), readingsOf(frames)], [[3, 4, 2, 2], []]);
  });

  rule('expire at their deadline, compared as a signed difference', async (hub) => {
    await hub.connect();
    let group = 0;
    for (const [ahead, outcome] of [
      [1, 0],
      [0, 2],
      [-1, 2],
      [2 ** 31, 0],
      [2 ** 31 + 1, 2],
    ]) {
      const frames = await hub.send(requests(++group, hub.now + ahead, read(Id.RELAY)));
      assert.deepEqual(outcomes(frames), [outcome], String(ahead));
    }
  });

  rule('expire behind a slow one of their own group', async (hub) => {
    await hub.connect();
    const frames = await hub.send(
      requests(1, hub.now + 300, write(Id.VALVE, [99]), write(Id.RELAY, [1])),
    );
    assert.deepEqual(outcomes(frames), [0, 2]);
  });

  rule('are refused with a reason of up to 48 bytes, in whole characters', async (hub) => {
    await hub.connect();
    const { results, readings } = await hub.ask(write(Id.VALVE, [13]));
    assert.deepEqual([results, readings], [[[1, '00', REASON.slice(0, 16)]], [[Id.VALVE, '00']]]);
  });

  rule('get a shorter reason if the Results would not fit a frame', async (hub) => {
    const { largestFrame } = await hub.connect();
    await hub.ask(write(Id.NOTE, Buffer.alloc(200, 'x')));
    const { results, frames } = await hub.ask(write(Id.NOTE, Buffer.from('!')));
    assert.deepEqual(results, [[1, hex('x'.repeat(200)), REASON.slice(0, 5)]]);
    assert.ok(frames.every(({ data }) => data.length <= largestFrame));
  });

  rule('are carried out in order, up to the fourth', async (hub) => {
    await hub.connect();
    const { results } = await hub.ask(...[1, 2, 3, 4, 5].map((value) => write(Id.VALVE, [value])));
    assert.deepEqual(
      results.map(([, value]) => value),
      ['01', '02', '03', '04'],
    );
    assert.deepEqual((await hub.ask(read(Id.VALVE))).results, [[0, '04', '']]);
  });

  rule('of the same group get the same results again, and of a lower one nothing', async (hub) => {
    await hub.connect();
    const first = all(await hub.send(requests(5, LATER, write(Id.VALVE, [1]))), 'results');
    await hub.wait(50);
    const again = [
      ...(await hub.send(requests(5, LATER, write(Id.VALVE, [2])))),
      ...(await hub.wait(50)),
    ];
    assert.deepEqual([all(again, 'results'), readingsOf(again)], [first, []]);
    assert.deepEqual(await hub.send(requests(4, LATER, write(Id.VALVE, [3]))), []);
  });

  rule('are numbered afresh in a new session', async (hub) => {
    await hub.connect();
    await hub.send(requests(5, LATER, read(Id.VALVE)), part(6, 0, 'abc'));
    await hub.send(duplicate());
    await hub.connect();
    assert.deepEqual((await hub.ask(write(Id.VALVE, [2]))).results, [[0, '02', '']]);
  });

  rule('in a cut record are all skipped, and their group stays unused', async (hub) => {
    await hub.connect();
    const body = requests(1, LATER, write(Id.VALVE, [1]), write(Id.COUNT, [1, 0])).slice(2);
    assert.deepEqual(await hub.send(record(0x14, body.slice(0, -1))), []);
    assert.deepEqual((await hub.ask(read(Id.VALVE))).results, [[0, '00', '']]);
  });
});

conformance('parts', (rule) => {
  const held = async (hub, ...fields) => all(await hub.send(part(...fields)), 'progress');

  rule('are appended only at the offset that is held, and then written', async (hub) => {
    await hub.connect();
    for (const [offset, text, total] of [
      [0, 'ab', 2],
      [0, 'xy', 2],
      [3, 'z', 2],
      [2, 'cd', 4],
    ]) {
      assert.deepEqual(await held(hub, 1, offset, text), [{ group: 1, held: total }]);
    }
    assert.deepEqual((await hub.ask(writeParts(Id.NOTE, 4))).results, [[0, hex('abcd'), '']]);
  });

  rule('are not written if their length differs, or their group', async (hub) => {
    await hub.connect();
    await hub.send(part(1, 0, 'ab'));
    assert.deepEqual(outcomes(await hub.send(requests(1, LATER, writeParts(Id.NOTE, 3)))), [6]);
    await hub.send(part(2, 0, 'ab'));
    assert.deepEqual(outcomes(await hub.send(requests(3, LATER, writeParts(Id.NOTE, 2)))), [6]);
  });

  rule('are not appended without room', async (hub) => {
    await hub.connect();
    await hub.send(part(1, 0, 'x'.repeat(200)));
    assert.deepEqual(await held(hub, 1, 200, 'x'.repeat(200)), [{ group: 1, held: 200 }]);
  });

  rule('of a higher group start afresh, and of a lower one get no answer', async (hub) => {
    await hub.connect();
    await hub.send(part(1, 0, 'ab'));
    assert.deepEqual(await held(hub, 2, 0, 'c'), [{ group: 2, held: 1 }]);
    assert.deepEqual(await hub.send(part(1, 2, 'd')), []);
    assert.deepEqual(await held(hub, 2, 1, 'e'), [{ group: 2, held: 2 }]);
  });

  rule('share one group number with Requests', async (hub) => {
    await hub.connect();
    const results = all(await hub.send(requests(2, LATER, read(Id.NONE))), 'results');
    assert.deepEqual(await hub.send(part(1, 0, 'a')), []);
    assert.deepEqual(all(await hub.send(part(2, 0, 'a')), 'results'), results);
    await hub.send(part(4, 0, 'a'));
    assert.deepEqual(await hub.send(requests(3, LATER, read(Id.NONE))), []);
  });
});
