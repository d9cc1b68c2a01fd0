// Cuts the power in each erase and program that some firmware does.
'use strict';

const assert = require('node:assert/strict');

/** @import { Chip, Conditions } from './chip' */

/**
 * Plays a scene once to count its flash operations. Then, from the same flash each time, plays it
 * with each operation torn and with each just finished. (An operation that is left untouched is the
 * same as the one before it, finished.)
 * @template Played
 * @param {Chip} chip
 * @param {(cut: Conditions) => Promise<Played>} play passes `cut` to powerOn(), and runs the chip
 * @param {(played: Played) => Promise<void>} recover powers it on again, and checks it
 * @param {{ from?: number, to?: number }} [range] of operations, if other tests cover the rest
 * @returns {Promise<import('./chip').Operation[]>} the operations that were cut
 */
async function cutEverywhere(chip, play, recover, { from = 0, to = Infinity } = {}) {
  const flash = await chip.dump();
  await play({});
  const operations = chip.operations.slice(from, to);
  assert.notEqual(operations.length, 0, 'The scene has no flash operation to cut.');

  for (const [index, { kind, address }] of operations.entries()) {
    const cutAt = from + index;
    for (const damage of /** @type {const} */ (['torn', 'finished'])) {
      await chip.load(flash);
      const played = await play({ cutAt, damage });
      assert(!chip.powered, `The scene did not reach operation ${cutAt} again.`);
      await recover(played).catch((error) => {
        const cut = `operation ${cutAt}, a ${damage} ${kind} at 0x${address.toString(16)}`;
        throw new Error(`After a cut in ${cut}: ${error.message}`, { cause: error });
      });
    }
  }
  return operations;
}

module.exports = { cutEverywhere };
