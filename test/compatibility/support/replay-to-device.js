// Plays the recorded hub of exchange-v1.json to a C++ device with the recorded device's sketch. What
// the device says must mean to a hub of version 1 what the recorded one said, and come no later.
'use strict';

const assert = require('node:assert/strict');
const { meaningToHub } = require('./meaning');
const { Command, decrypt, framesIn, greet, readHello } = require('./recording');

const STEP_MS = 100;
const SEEDS = 50;

/** The temperatures that the sketch assigned, by time. The first 20 overflowed its outbox. */
const MEASURED = new Map([
  [10_900, Array.from({ length: 20 }, (_, index) => index + 1)],
  [12_400, [20.5]],
  [12_700, [21]],
]);
/** The frame of this time never reached the hub. */
const LOST_AT = 12_500;
/** The device makes this reading of its own accord, for a register that was never assigned. */
const OWN_READING = 8;

/** A Hello comes after a random wait, so this tries seeds until one comes as early as recorded. */
async function boot(version, { suite, hello, helloTime }) {
  for (let seed = 0; seed < SEEDS; seed++) {
    const board = version.startBoard('recorded', suite, hello.key.toString('base64'), seed);
    const frames = [];
    for (let time = 0; time < helloTime; time += STEP_MS) {
      frames.push(...framesIn(await board.step(STEP_MS)));
    }
    if (frames.length > 0) return { board, frame: frames[0] };
    board.stop();
  }
  assert.fail(`no Hello within ${helloTime} ms in ${SEEDS} boots`);
}

/**
 * Leaves out what depends on how often a sketch calls update(): how many frames repeat a Gap before
 * it is confirmed, and when the device makes its own reading.
 */
function comparable(records) {
  const isRepeat = ({ gap }, index) => records.findIndex((one) => one.gap === gap) < index;
  return records
    .filter((one, index) => one.gap === undefined || !isRepeat(one, index))
    .map((one) => (one.reading === OWN_READING ? { ...one, time: 'any' } : one));
}

async function converse(board, session, welcome, steps, alter) {
  const recorded = [];
  const heard = [];
  let down = [];
  let echo = 0;
  for (let time = steps[0].time; time <= steps.at(-1).time; time += STEP_MS) {
    const frames = framesIn(await board.step(STEP_MS, time === steps[0].time ? [welcome] : down));
    for (const frame of time === LOST_AT ? [] : frames) {
      const meaning = meaningToHub(session.open(Command.UP, frame).plaintext);
      assert.equal(meaning.echo, echo, `the echo at ${time} ms`);
      heard.push(...meaning.records);
    }
    for (const value of MEASURED.get(time) ?? []) await board.tell('measure', value);

    const { up, out = [] } = steps.find((step) => step.time === time) ?? {};
    if (up) recorded.push(...comparable(meaningToHub(up.plaintext).records));
    const said = comparable(heard).slice(0, recorded.length);
    assert.deepEqual({ time, said }, { time, said: recorded });

    const answers = out.flatMap((item) => item.down ?? []);
    down = answers.map(({ counter, plaintext }) =>
      session.seal(Command.DOWN, { counter, plaintext: alter(plaintext) }),
    );
    echo += answers.length;
  }
  assert.deepEqual(comparable(heard), recorded);
}

/**
 * Rejects at the first step that differs. Gives what the sketch's write handler noted.
 * @param alter gives the plaintext to send in place of each recorded one
 */
async function replayToDevice(version, recorded, alter = (plaintext) => plaintext) {
  const recording = decrypt(recorded);
  const { board, frame } = await boot(version, recording);
  try {
    assert.equal(frame.command, Command.HELLO);
    const hello = readHello(frame.data, recording.secret);
    assert.deepEqual(hello.head.subarray(4), recording.hello.head.subarray(4));
    const { welcome, session } = greet(hello, recording);
    await board.step(recording.steps[0].time - recording.helloTime - STEP_MS);
    await converse(board, session, welcome, recording.steps, alter);
    return board.notes;
  } finally {
    board.stop();
  }
}

module.exports = { replayToDevice };
