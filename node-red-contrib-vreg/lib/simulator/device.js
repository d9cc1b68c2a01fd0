'use strict';
// A device in JavaScript, written from docs/protocol.md. It has no I/O and no timers: bytes go into
// receive(), frames come out of `send`, and time passes in tick().

const { createHash, randomBytes } = require('node:crypto');
const { Malformed, Reader, record, u16 } = require('../wire/fields');
const { DATA_HEAD_SIZE, Down, Feature, TAG_SIZE, Up } = require('../wire/numbers');
const { VregError } = require('../errors');
const { Channel } = require('./channel');
const { Dialer } = require('./dialer');
const { Outbox, u64 } = require('./outbox');
const { describe } = require('./register');
const { Requests } = require('./requests');
const { checkSettings } = require('./settings');

const RETRY_MS = 1000;
/** What an uplink frame's data holds beside records: head, uptime, echo and tag. */
const UP_OVERHEAD = DATA_HEAD_SIZE + 5 + TAG_SIZE;

/** One boot of a device. For a reboot, make another. */
class SimulatedDevice {
  #settings;
  #bootedAt;
  #bootId = randomBytes(8);
  #descriptionHash;
  #channel;
  #outbox;
  #requests;
  #everAnswered = false;
  /** @type {'opening' | 'describing' | 'reporting'} */
  #phase = 'opening';
  #askedAt = 0;
  #retryAt = Infinity;

  /** @param {import('./settings').DeviceSettings} settings */
  constructor(settings) {
    this.#settings = checkSettings(settings);
    const { id, key, suite, random, now, send, firmware, registers, outbox } = this.#settings;
    this.id = id;
    this.#bootedAt = now();
    const description = Buffer.from(describe(firmware, registers).flat());
    this.#descriptionHash = createHash('sha256').update(description).digest().subarray(0, 4);
    this.#outbox = new Outbox(outbox);
    this.#requests = this.#newRequests();
    this.#channel = new Channel(new Dialer(id, key, suite, random), {
      send,
      onSession: () => this.#onSession(),
      onRecords: (records) => this.#onRecords(records),
    });
    this.#readMissing();
  }

  get status() {
    return this.#channel.status;
  }

  /** How many readings the hub has yet to confirm. */
  get unconfirmed() {
    return this.#outbox.size;
  }

  /** How many readings the full outbox has dropped. */
  get dropped() {
    return this.#outbox.dropped;
  }

  /** @param {string} name */
  get(name) {
    return this.#register(name).value;
  }

  /**
   * A change makes a reading. Those made between two ticks share a frame.
   * @param {string} name
   * @param {import('../values').Value} value
   */
  set(name, value) {
    const register = this.#register(name);
    if (register.set(value)) this.#outbox.add(register, this.#uptime());
  }

  /**
   * @param {Uint8Array} message
   * @returns {boolean} false if there is no session to send it in
   */
  sendMessage(message) {
    if (this.status !== 'online') return false;
    this.#ask(record(Up.MESSAGE, message));
    return true;
  }

  /** @param {Buffer} bytes any part of the stream from the hub */
  receive(bytes) {
    this.#channel.receive(bytes, this.#uptime());
  }

  /** Sends whatever is due. Call it several times a second. */
  tick() {
    const now = this.#uptime();
    this.#channel.tick(now);
    this.#outbox.trim(now);
    if (!this.#channel.hasSession) return;

    const overdue = now >= this.#retryAt;
    if (overdue) {
      this.#retryAt = Infinity;
      this.#outbox.rewind();
    }
    if (this.#phase === 'reporting' && this.#outbox.hasUnsent) {
      while (this.#outbox.hasUnsent) this.#ask(this.#outbox.take(this.#room, now), now);
    } else if (overdue || now - this.#askedAt >= this.#settings.heartbeat * 1000) {
      this.#ask(this.#phase === 'opening' ? this.#opening() : record(Up.HEARTBEAT, []));
    }
  }

  get #room() {
    return this.#settings.largestFrame - UP_OVERHEAD;
  }

  #uptime() {
    return Math.floor(this.#settings.now() - this.#bootedAt);
  }

  /** @param {string} name */
  #register(name) {
    const register = this.#settings.registers.find((one) => one.name === name);
    if (!register) throw new VregError('no-such-register', `${this.id} has no register "${name}"`);
    return register;
  }

  #newRequests() {
    return new Requests(this.#settings.registers, (one) => this.#outbox.add(one, this.#uptime()));
  }

  #readMissing() {
    for (const register of this.#settings.registers) {
      if (register.held === 0) this.#outbox.add(register, this.#uptime());
    }
  }

  /** @param {number[]} records that the hub must answer */
  #ask(records, now = this.#uptime()) {
    this.#askedAt = now;
    this.#retryAt = Math.min(this.#retryAt, now + RETRY_MS);
    this.#channel.expectAnswer(now);
    this.#channel.send(records, now);
  }

  #opening() {
    const { registers, onMessage, window, largestFrame, heartbeat } = this.#settings;
    return record(Up.OPENING, [
      ...this.#bootId,
      ...u64(this.#outbox.confirmed),
      ...this.#descriptionHash,
      ...u16((registers.length ? Feature.REGISTERS : 0) | (onMessage ? Feature.MESSAGES : 0)),
      Number(!this.#everAnswered),
      ...[window, largestFrame, heartbeat].flatMap(u16),
    ]);
  }

  #onSession() {
    this.#phase = 'opening';
    this.#retryAt = Infinity;
    this.#requests = this.#newRequests();
    this.#outbox.rewind();
    this.#ask(this.#opening());
  }

  /** @param {Buffer} content */
  #onRecords(content) {
    if (content[0] === Down.DUPLICATE) return this.#channel.endSession('duplicate');
    this.#everAnswered = true;
    if (this.#phase === 'opening') this.#phase = 'describing';
    if (this.#settings.registers.length === 0) this.#retryAt = Infinity;
    try {
      const records = new Reader(content);
      while (!records.atEnd) this.#onRecord(records.u8(), new Reader(records.field()));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
    }
  }

  /**
   * @param {number} type
   * @param {Reader} body
   */
  #onRecord(type, body) {
    const now = this.#uptime();
    switch (type) {
      case Down.DESCRIBE:
        return this.#onDescribe(body.u16());
      case Down.ACK:
        return this.#onAck(body.u32(), now);
      case Down.RESEND:
        this.#onAck(body.u32(), now);
        return this.#outbox.resendOnce();
      case Down.PART:
        return this.#channel.send(this.#requests.onPart(body), now);
      case Down.REQUESTS:
        return this.#channel.send(this.#requests.onRequests(body, now), now);
      case Down.MESSAGE:
        this.#channel.send([], now);
        return this.#settings.onMessage?.(Buffer.from(body.rest()));
    }
  }

  /** @param {number} first the first item that the hub needs */
  #onDescribe(first) {
    this.#phase = 'describing';
    this.#readMissing();
    /** @type {number[]} */
    const records = [];
    for (const item of describe(this.#settings.firmware, this.#settings.registers).slice(first)) {
      if (records.length > 0 && records.length + item.length > this.#room) break;
      records.push(...item);
    }
    this.#retryAt = Infinity;
    this.#ask(records);
  }

  /**
   * @param {number} next
   * @param {number} now
   */
  #onAck(next, now) {
    this.#phase = 'reporting';
    const progress = this.#outbox.confirm(next);
    if (!this.#outbox.awaitsAck) this.#retryAt = Infinity;
    else if (progress) this.#retryAt = now + RETRY_MS;
  }
}

module.exports = { SimulatedDevice };
