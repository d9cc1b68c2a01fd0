'use strict';
// A gateway that sends more than the hub can work through. The hub's time is modelled for this.

const { Backlog } = require('../../node-red-contrib-vreg/lib/hub/backlog');
const { encodeFrame } = require('../../node-red-contrib-vreg/lib/wire/frame');
const { Command } = require('../../node-red-contrib-vreg/lib/wire/numbers');

const ROUTE = 'flooder';
const MESSAGE_BYTES = 64_000;
const SLICE_MS = 5;
/** What a step through a message costs, and each frame that is rejected in it. */
const COST_MS = 0.1;

/**
 * @param {import('./dice').Dice} dice
 * @returns {Buffer} unknown sessions, or false headers that each cost a CRC
 */
function floodMessage(dice) {
  if (dice.chance(0.5)) return Buffer.alloc(MESSAGE_BYTES, 'f55680f803f65200', 'hex');
  const frames = Array.from({ length: 1900 }, () => encodeFrame(Command.DATA_UP, dice.bytes(24)));
  return Buffer.concat(frames);
}

/**
 * From now on messages wait for the hub, as they do in a decode node.
 * @param {import('./world').World} world
 * @param {number} ms how long the flood lasts
 */
function flood(world, ms) {
  const { agenda, dice, tally } = world;
  let workedMs = 0;
  const backlog = new Backlog({ now: () => workedMs });
  const rejected = () => Object.values(world.hub?.counters ?? {}).reduce((sum, n) => sum + n, 0);
  world.toHub = (message, route) => {
    const steps = world.link?.stepThroughMessage(message, route);
    const step = () => {
      const before = rejected();
      const more = steps?.next().done === false;
      workedMs += COST_MS * (1 + rejected() - before);
      return more;
    };
    if (!backlog.addMessage(route, step, message.length)) tally(`turned away from ${route}`);
  };
  agenda.repeat(
    Infinity,
    () => SLICE_MS,
    () => {
      workedMs = Math.max(workedMs, agenda.now - SLICE_MS);
      backlog.run((now) => now < agenda.now);
    },
  );
  const messages = Array.from({ length: 8 }, () => floodMessage(dice));
  agenda.repeat(
    agenda.now + ms,
    () => 50,
    () => world.toHub(dice.pick(messages), ROUTE),
  );
}

module.exports = { flood };
