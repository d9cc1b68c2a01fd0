'use strict';

const assert = require('node:assert/strict');
const fc = require('fast-check');
const { crc16, encodeFrame, scanFrames } = require('../../lib/wire/frame');
const { PROPERTY } = require('./property');
const { Rig, readings } = require('./rig');

function scan(bytes) {
  const found = [];
  const onFrame = (command, data) => found.push(encodeFrame(command, data));
  scanFrames(bytes, { onFrame, onFault: () => {} });
  return found;
}

describe('frames', () => {
  it('uses CRC-16/IBM-3740', () => {
    assert.equal(crc16(Buffer.from('123456789')), 0x29b1);
  });

  it('carries 0 to 1024 bytes, and refuses more at the sender', () => {
    for (const size of [0, 1023, 1024]) {
      const frame = encodeFrame(0x80, Buffer.alloc(size));
      assert.deepEqual(scan(frame), [frame]);
    }
    assert.throws(() => encodeFrame(0x80, Buffer.alloc(1025)), /cannot hold 1025 bytes/);
  });

  it('does not lose a header to a frame that is short of its last byte, F5', () => {
    const frames = Array.from({ length: 1024 }, (_, size) => encodeFrame(0x80, Buffer.alloc(size)));
    const cut = frames.find((frame) => frame.at(-1) === 0xf5);
    assert.deepEqual(scan(Buffer.concat([cut.subarray(0, -1), frames[1]])).at(-1), frames[1]);
  });

  it('finds every frame among any garbage', () => {
    const byte = fc.oneof(fc.constantFrom(0xf5, 0x56, 0xf6, 0x52, 0, 1), fc.nat(255));
    const piece = fc.tuple(fc.array(byte, { maxLength: 30 }), fc.array(byte, { maxLength: 30 }));
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const frames = pieces.map(([, data]) => encodeFrame(0x80, Buffer.from(data)));
        const bytes = Buffer.from(pieces.flatMap(([junk], i) => [...junk, ...frames[i]]));
        assert.deepEqual(scan(bytes), frames);
      }),
      PROPERTY,
    );
  });

  for (const way of ['in one message', 'byte by byte']) {
    it(`delivers the good frame after one that is cut at any offset, ${way}`, () => {
      const rig = new Rig();
      const device = rig.puppet().connect();
      const long = encodeFrame(0x80, Buffer.alloc(90));
      for (let cut = 0; cut < long.length; cut++) {
        const good = device.seal(readings(cut, [5, [cut]]));
        const bytes = Buffer.concat([Buffer.from('boot °C\r\n'), long.subarray(0, cut), good]);
        if (way === 'in one message') rig.link.receiveMessage(bytes, 'gateway');
        else for (const byte of bytes) rig.link.receiveStream(Buffer.of(byte), 'port');
        rig.advance(300);
        assert.equal(rig.readings.at(-1)?.value, cut);
      }
    });
  }

  it('names each fault', () => {
    const rig = new Rig();
    const frame = encodeFrame(0x80, Buffer.of(1));
    const altered = (at) => Buffer.from(frame.map((byte, i) => (i === at ? byte ^ 0x10 : byte)));
    const messages = [frame, altered(4), altered(6), altered(5), frame.subarray(0, 7)];
    for (const bytes of [...messages, Buffer.from('hello'), Buffer.alloc(65537)]) {
      rig.link.receiveMessage(bytes, 'gateway');
    }
    const causes = ['bad-length', 'bad-trailer', 'bad-crc', 'cut-frame', 'no-frame', 'too-large'];
    assert.deepEqual(rig.takeEvents(), causes);
  });
});
