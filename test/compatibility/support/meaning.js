// What a plaintext means to a receiver of protocol version 1, as docs/protocol.md says. It skips
// records and trailing fields that version 1 lacks. Teach it no others: it stands for the released.
'use strict';

const { Reader } = require('../../../node-red-contrib-vreg/lib/wire/fields');

const READINGS = 0x13;

const hex = (bytes) => bytes.toString('hex');

function* untilEnd(reader, take) {
  while (!reader.atEnd) yield take();
}

function readRequests(body) {
  const head = { group: body.varint(), deadline: body.u32() };
  const list = [];
  while (!body.atEnd && list.length < 4) {
    list.push({ action: body.u8(), register: body.u8(), argument: hex(body.field()) });
  }
  return { requests: list, ...head };
}

/** The boot id and the description's hash are left out, since a device may choose any. */
function readOpening(body) {
  body.bytes(8);
  const next = body.u64();
  body.bytes(4);
  const [features, flags] = [body.u16() & 0b11, body.u8() & 0b1];
  const [window, largestFrame, heartbeat] = [body.u16(), body.u16(), body.u16()];
  return { opening: { next, features, flags, window, largestFrame, heartbeat } };
}

function readRegister(body) {
  const [item, register, flags, kind] = [body.u16(), body.u8(), body.u8() & 0b1, body.u8()];
  const [size, name, unit] = [body.varint(), String(body.field()), String(body.field())];
  return { item, register, flags, kind, size, name, unit };
}

function readResults(body) {
  const group = body.varint();
  const take = () => [body.u8(), hex(body.field()), String(body.field())];
  return { results: [...untilEnd(body, take)], group };
}

/** Each reading by itself, since it does not matter which of them share a frame. */
function readReadings(frame, uptime) {
  let number = frame.u16();
  let time;
  const take = () => {
    const [register, head] = frame.bytes(2);
    const [interval, size] = [head >> 4, head & 15].map((n) => (n < 15 ? n : frame.varint()));
    time = (time === undefined ? uptime - interval : time + interval) >>> 0;
    return { reading: number++, register, time, value: hex(frame.bytes(size)) };
  };
  return [...untilEnd(frame, take)];
}

const DOWN = {
  0x01: () => ({ duplicate: true }),
  0x03: (body) => ({ message: hex(body.rest()) }),
  0x10: (body) => ({ describe: body.u16() }),
  0x11: (body) => ({ ack: body.u32() }),
  0x12: (body) => ({ resend: body.u32() }),
  0x13: (body) => ({ group: body.varint(), offset: body.varint(), part: hex(body.rest()) }),
  0x14: readRequests,
};

const UP = {
  0x01: readOpening,
  0x02: () => ({ heartbeat: true }),
  0x03: DOWN[0x03],
  0x10: (body) => ({ registers: body.u16(), firmware: String(body.field()) }),
  0x11: readRegister,
  0x12: (body) => ({ gap: body.u64() }),
  0x14: (body) => ({ group: body.varint(), progress: body.varint() }),
  0x15: readResults,
};

function readRecord(readers, type, frame) {
  const body = new Reader(frame.field());
  return readers[type]?.(body) ?? [];
}

/** The records that a device takes from a hub's frame. Throws if one is cut short. */
function meaningToDevice(plaintext) {
  const frame = new Reader(plaintext);
  return [...untilEnd(frame, () => readRecord(DOWN, frame.u8(), frame))].flat();
}

/** The uptime, the echo and the records that a hub takes from a device's frame. */
function meaningToHub(plaintext) {
  const frame = new Reader(plaintext);
  const [uptime, echo] = [frame.u32(), frame.u8()];
  const take = (type) =>
    type === READINGS ? readReadings(frame, uptime) : readRecord(UP, type, frame);
  return { uptime, echo, records: [...untilEnd(frame, () => take(frame.u8()))].flat() };
}

module.exports = { meaningToDevice, meaningToHub };
