// What the hub's dialog asks before it takes a key away.

import { ask } from './question.js';

/** @import { Key } from './hub-edits.js' */

/** @param {number} count */
export const countDevices = (count) => (count === 1 ? '1 device' : `${count} devices`);

/** @param {Key} secret */
function usersOf({ devices }) {
  if (devices === undefined) return '';
  return (
    `${countDevices(devices)} last connected with this secret. ` +
    'That includes offline ones, as far as the hub remembers them.'
  );
}

/**
 * @param {Key} secret
 * @returns {Promise<{ discard: boolean } | undefined>}
 */
export async function askToReplaceSecret(secret) {
  const discard = 'Discard the old one';
  const choice =
    'Your devices have keys that come from the present one. Keep it as an earlier secret, and ' +
    'they go on working while you give them new keys. Discard it, and they are locked out when ' +
    'you deploy.';
  const answer = await ask(
    'Replace the fleet secret?',
    [choice, usersOf(secret)],
    [discard, 'Keep the old one'],
  );
  return answer ? { discard: answer === discard } : undefined;
}

/** @param {Key} secret */
export const askToRemoveSecret = (secret) =>
  ask(
    'Remove this earlier secret?',
    ['Devices with keys from it are locked out when you deploy.', usersOf(secret)],
    ['Remove it'],
  );

/** @param {Key} key */
export const askToRemoveKey = ({ id }) =>
  ask(
    `Remove the key of ${id}?`,
    ['When you deploy, it is locked out until it has its key from the fleet secret.'],
    ['Remove it'],
  );

/** @param {Key} key */
export const askToReplaceKey = ({ id }) =>
  ask(
    `${id} already has a key of its own. Replace it?`,
    ['When you deploy, it is locked out until it has the new key.'],
    ['Replace it'],
  );
