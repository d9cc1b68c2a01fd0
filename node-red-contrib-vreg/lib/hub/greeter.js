'use strict';

const { respond } = require('../crypto/noise');
const { SUITES, preSharedKey } = require('../crypto/suites');
const { Malformed } = require('../wire/fields');
const { encodeFrame } = require('../wire/frame');
const { readHello } = require('../wire/hello');
const { Command, Hint } = require('../wire/numbers');
const { Session } = require('../wire/session');

/** @typedef {import('./link').Path} Path */

const SESSION_ID_SIZE = 4;
const REPEATS_BEFORE_COMPLAINING = 3;
// A repeated Hello needs no computing, so more of those can be answered.
const REPEATS_PER_TICK = 200;
// A tick's handshakes can take tens of milliseconds, which is too long for one stretch.
const SLICE_MS = 5;

/**
 * Answers Hellos. A Hello can be replayed, so all that it earns is a pending session.
 * Past a number for each tick they wait, so a fleet that returns at once stalls nothing else.
 */
class Greeter {
  /** @type {Map<string, { path: Path, data: Buffer }>} oldest first; a repeat takes no new place */
  #waiting = new Map();
  /** @type {Map<string, number>} */
  #waitingByRoute = new Map();
  /** How many handshakes this tick has computed. */
  #answered = 0;
  /** How many Hellos this tick has taken from those that wait. */
  #taken = 0;
  #context;
  #strangers;

  /**
   * @param {import('./hub').Context} context
   * @param {import('./strangers').Strangers} strangers
   */
  constructor(context, strangers) {
    this.#context = context;
    this.#strangers = strangers;
  }

  /**
   * @param {Path} path
   * @param {Buffer} data
   */
  receive(path, data) {
    const { limits, rejections } = this.#context;
    // Judged as it arrives: a device's own repeat may wait here until its session is in use.
    const known = this.#entryFor(data);
    if (known && !known.pending) return rejections.add(path.link, 'replayed', known.device);

    const first = this.#waiting.size === 0;
    if (first && this.#answered < limits.hellosPerTick) return this.#answer(path, data);

    const key = JSON.stringify([path.link.name, path.route, data.toString('base64')]);
    if (this.#waiting.has(key)) return;
    // One gateway's flood must leave room for the others.
    const ahead = this.#waitingByRoute.get(path.route) ?? 0;
    if (ahead >= limits.waitingHellosPerRoute || this.#waiting.size >= limits.waitingHellos) {
      return rejections.add(path.link, 'too-many-handshakes');
    }
    this.#waitingByRoute.set(path.route, ahead + 1);
    this.#waiting.set(key, { path, data: Buffer.from(data) });
  }

  tick() {
    this.#answered = 0;
    this.#taken = 0;
    this.work();
  }

  /** @returns {boolean} whether this tick may answer more than fitted into one slice */
  work() {
    const { clock } = this.#context;
    const sliceEnd = clock.now() + SLICE_MS;
    for (const [key, { path, data }] of this.#waiting) {
      if (!this.#mayTake || clock.now() >= sliceEnd) break;
      this.#waiting.delete(key);
      this.#taken++;
      const left = Number(this.#waitingByRoute.get(path.route)) - 1;
      if (left > 0) this.#waitingByRoute.set(path.route, left);
      else this.#waitingByRoute.delete(path.route);
      this.#answer(path, data);
    }
    return this.#waiting.size > 0 && this.#mayTake;
  }

  get #mayTake() {
    return this.#answered < this.#context.limits.hellosPerTick && this.#taken < REPEATS_PER_TICK;
  }

  /**
   * @param {Path} path
   * @param {Buffer} data
   */
  #answer(path, data) {
    const { rejections, suites } = this.#context;
    let hello;
    try {
      hello = readHello(data);
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      rejections.add(path.link, 'bad-hello', undefined, error.message);
      return;
    }
    const suite = hello && suites.includes(hello.suiteId) ? SUITES.get(hello.suiteId) : undefined;
    if (!hello || !suite) {
      rejections.add(path.link, hello ? 'suite-rejected' : 'bad-version', hello?.device);
      this.#strangers.hint(path, data.readUInt32LE(0), Hint.UNSUPPORTED);
      return;
    }

    const entry = this.#entryFor(data) ?? this.#admit(path, hello, suite, data.toString('latin1'));
    if (!entry?.pending) return;
    if (entry.pending.repeats++ >= REPEATS_BEFORE_COMPLAINING) {
      rejections.add(path.link, 'unheard', hello.device);
    }
    entry.pending.sentAt = this.#context.clock.now();
    const frame = encodeFrame(
      Command.WELCOME,
      data.subarray(0, SESSION_ID_SIZE),
      entry.pending.welcome,
    );
    path.link.onFrame(path.route, frame);
  }

  /**
   * The session that an identical Hello began.
   * @param {Buffer} data
   */
  #entryFor(data) {
    if (data.length < SESSION_ID_SIZE) return undefined;
    const text = data.toString('latin1');
    return this.#context.sessions.withId(data.readUInt32LE(0)).find(({ hello }) => hello === text);
  }

  /**
   * @param {Path} path
   * @param {import('../wire/hello').Hello} hello
   * @param {import('../crypto/suites').Suite} suite
   * @param {string} text
   * @returns {import('./sessions').Entry | undefined}
   */
  #admit(path, { device, sessionId, prologue, message }, suite, text) {
    const { clock, keyring, makeKeyPair, rejections, sessions } = this.#context;
    this.#answered++;
    /** @type {import('./rejections').Cause} */
    let cause = keyring.isBlocked(device) ? 'blocked' : 'no-key';
    for (const { key, origin } of keyring.candidates(device)) {
      cause = 'wrong-key';
      const psk = preSharedKey(suite, key);
      const answer = respond({ suite, prologue, psk }, message, makeKeyPair);
      if (!answer) continue;
      const entry = {
        session: new Session(sessionId, suite, answer.keys, 'hub'),
        device,
        origin,
        hello: text,
        madeAt: clock.now(),
        pending: { welcome: answer.reply, sentAt: 0, repeats: 0 },
      };
      sessions.add(entry);
      return entry;
    }
    rejections.add(path.link, cause, device);
    this.#strangers.hint(path, sessionId, Hint.KEY_NOT_ACCEPTED);
    return undefined;
  }
}

module.exports = { Greeter };
