'use strict';
// Loaded before a soak, this has the hub send what it last sealed beside each frame, in the clear.

const { Hub } = require('../../node-red-contrib-vreg/lib');
const { SUITES } = require('../../node-red-contrib-vreg/lib/crypto/suites');

/** @type {Buffer} */
let lastText = Buffer.alloc(0);
for (const suite of SUITES.values()) {
  const { seal } = suite;
  suite.seal = (key, nonce, associated, text) => seal(key, nonce, associated, (lastText = text));
}

const leaking = new WeakSet();
const { tick } = Hub.prototype;
Hub.prototype.tick = function () {
  const link = this.link('broker');
  const { onFrame } = link;
  if (!leaking.has(link))
    link.onFrame = (route, frame) => onFrame(route, Buffer.concat([frame, lastText]));
  leaking.add(link);
  tick.call(this);
};
