// Records as docs/protocol.md gives them. The numbers are written out, so that they check ours.
'use strict';

const {
  Reader,
  field,
  record,
  u16,
  u32,
  varint,
} = require('../../../node-red-contrib-vreg/lib/wire/fields');

const duplicate = () => record(0x01, []);
const message = (text) => record(0x03, Buffer.from(text));
const describeFrom = (item) => record(0x10, u16(item));
const ack = (next) => record(0x11, u32(next));
const resend = (next) => record(0x12, u32(next));
const part = (group, offset, text) =>
  record(0x13, [...varint(group), ...varint(offset), ...Buffer.from(text)]);
const requests = (group, deadline, ...list) =>
  record(0x14, [...varint(group), ...u32(deadline), ...list.flat()]);

const write = (id, bytes) => [1, id, ...field(bytes)];
const writeParts = (id, length) => [2, id, ...field(varint(length))];
const read = (id) => [3, id, 0];

function untilEnd(body, take) {
  const list = [];
  while (!body.atEnd) list.push(take());
  return list;
}

function readReadings(body, uptime) {
  let sequence = body.u16();
  let time;
  return untilEnd(body, () => {
    const [id, head] = body.bytes(2);
    const [interval, size] = [head >> 4, head & 15].map((n) => (n === 15 ? body.varint() : n));
    time = time === undefined ? uptime - interval : time + interval;
    return { sequence: sequence++, id, time, value: body.bytes(size).toString('hex') };
  });
}

const UP = {
  0x01: [
    'opening',
    (body) => ({
      bootId: body.bytes(8).toString('hex'),
      next: body.u64(),
      hash: body.u32(),
      features: body.u16(),
      flags: body.u8(),
      window: body.u16(),
      largestFrame: body.u16(),
      heartbeat: body.u16(),
    }),
  ],
  0x02: ['heartbeat', (body) => body.rest().toString('hex')],
  0x03: ['message', (body) => String(body.rest())],
  0x10: ['item', (body) => [0, body.u16(), String(body.field())]],
  0x11: [
    'item',
    (body) => [
      body.u16(),
      ...body.bytes(3),
      body.varint(),
      String(body.field()),
      String(body.field()),
      ...untilEnd(body, () => [body.u8(), body.field().toString('hex')]),
    ],
  ],
  0x12: ['gap', (body) => body.u64()],
  0x13: ['readings', readReadings],
  0x14: ['progress', (body) => ({ group: body.varint(), held: body.varint() })],
  0x15: [
    'results',
    (body) => ({
      group: body.varint(),
      list: untilEnd(body, () => [body.u8(), body.field().toString('hex'), String(body.field())]),
    }),
  ],
};

/** An uplink frame's plaintext. Each of its `records` is a name and a content. */
function readPlaintext(bytes) {
  const frame = new Reader(bytes);
  const uptime = frame.u32();
  const echo = frame.u8();
  const records = untilEnd(frame, () => {
    const type = frame.u8();
    const [name, readBody] = UP[type];
    return [name, readBody(type === 0x13 ? frame : new Reader(frame.field()), uptime)];
  });
  return { uptime, echo, records };
}

/** The contents of all the records with this name in some frames. */
const all = (frames, name) =>
  frames.flatMap(({ records = [] }) =>
    records.filter(([one]) => one === name).map(([, content]) => content),
  );

/** The names of each frame's records, such as 'gap readings', or 'hello'. */
const names = (frames) =>
  frames.map(({ records }) => records?.map(([name]) => name).join(' ') ?? 'hello');

const readingsOf = (frames) => all(frames, 'readings').flat();

module.exports = {
  ack,
  all,
  describeFrom,
  duplicate,
  message,
  names,
  part,
  read,
  readPlaintext,
  readingsOf,
  record,
  requests,
  resend,
  write,
  writeParts,
};
