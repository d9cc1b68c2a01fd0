// The flow that one would write without VReg's nodes, and frames for it: a function node for the CRC
// and decryption, a switch, and a function node that casts. It is written to be fast: its table and
// keys are made once. It has no handshake, replay check, timestamps or acknowledgements.
'use strict';

const { chachaPoly } = require('../../node-red-contrib-vreg/lib/crypto/chacha-poly-suite');
const { u32 } = require('../../node-red-contrib-vreg/lib/wire/fields');
const { encodeFrame } = require('../../node-red-contrib-vreg/lib/wire/frame');

/** @param {Buffer} key */
const setUp = (key) => `
const table = new Uint16Array(256).map((_, byte) => {
  let crc = byte << 8;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0);
  return crc;
});
context.set('constants', { table, key: Buffer.from('${key.toString('hex')}', 'hex') });`;

const DECRYPT = `
const { table, key } = context.get('constants');
const frame = msg.payload;
const end = 5 + frame.readUInt16LE(3);
let crc = 0xffff;
for (let i = 2; i < end; i++) crc = ((crc << 8) & 0xffff) ^ table[(crc >> 8) ^ frame[i]];
if (crc !== frame.readUInt16LE(end + 2)) throw new Error('bad CRC');

const nonce = frame.subarray(9, 21);
const decipher = crypto.createDecipheriv('chacha20-poly1305', key, nonce, { authTagLength: 16 });
decipher.setAAD(frame.subarray(5, 9));
decipher.setAuthTag(frame.subarray(end - 16, end));
const text = decipher.update(frame.subarray(21, end - 16));
decipher.final();

const device = frame.readUInt32LE(5);
const readings = [];
for (let at = 0; at < text.length; at += 5) {
  readings.push({ device, register: text[at], payload: text.subarray(at + 1, at + 5) });
}
return [readings];`;

const CAST_SENSOR = `
msg.topic = 'bts-' + msg.device + '/sensor' + msg.register;
msg.payload = Math.round(msg.payload.readFloatLE(0) * 0.5 * 10) / 10;
return msg;`;

const CAST_RELAY = `
msg.topic = 'bts-' + msg.device + '/relay' + msg.register;
msg.payload = msg.payload.readInt32LE(0) ? 'on' : 'off';
return msg;`;

/**
 * @param {Buffer} key
 * @returns {import('../demo/node-red').Flow}
 */
function handBuiltNodes(key) {
  const libs = [{ var: 'crypto', module: 'crypto' }];
  const rules = [
    { t: 'lt', v: '5', vt: 'num' },
    { t: 'gte', v: '5', vt: 'num' },
  ];
  return [
    {
      id: 'first',
      type: 'function',
      initialize: setUp(key),
      func: DECRYPT,
      libs,
      wires: [['sort']],
    },
    {
      id: 'sort',
      type: 'switch',
      property: 'register',
      rules,
      checkall: 'false',
      wires: [['sensor'], ['relay']],
    },
    { id: 'sensor', type: 'function', func: CAST_SENSOR, wires: [['probe']] },
    { id: 'relay', type: 'function', func: CAST_RELAY, wires: [['probe']] },
  ];
}

/**
 * Its data is device (4), nonce (12), then register (1) and value (4) for each reading, and a tag.
 * @param {Buffer} key
 * @param {number} device
 * @param {number} counter
 * @param {number[]} values by register
 */
function handBuiltFrame(key, device, counter, values) {
  const text = Buffer.alloc(5 * values.length);
  for (const [register, value] of values.entries()) {
    text[5 * register] = register;
    if (register < 5) text.writeFloatLE(value, 5 * register + 1);
    else text.writeInt32LE(value, 5 * register + 1);
  }
  const head = Buffer.from(u32(device));
  const nonce = Buffer.from([0, counter, 0].flatMap(u32));
  return encodeFrame(0x80, head, nonce, chachaPoly.seal(key, counter, head, text));
}

module.exports = { handBuiltFrame, handBuiltNodes };
