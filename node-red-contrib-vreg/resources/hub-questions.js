// What the hub's dialog asks before it takes a key away.

import { element } from './elements.js';

/** @import { Key } from './hub-edits.js' */

/** @type {(() => void) | undefined} */
let cancel;

/** Answers an open question with Cancel. */
export const dropQuestion = () => cancel?.();

/**
 * A click handler that takes a double click for one.
 * @param {() => void} action
 * @returns {(event: { detail?: number }) => void}
 */
export const singleClick = (action) => (event) => {
  if ((event.detail ?? 0) < 2) action();
};

/**
 * @param {string} title
 * @param {string[]} paragraphs
 * @param {string[]} answers The last is the usual one.
 * @returns {Promise<string | undefined>} none for Cancel
 */
function ask(title, paragraphs, answers) {
  return new Promise((resolve) => {
    const end = (/** @type {string | undefined} */ answer = undefined) => {
      if (cancel !== end) return;
      cancel = undefined;
      question.close();
      resolve(answer);
    };
    cancel = end;
    const message = element('div')
      .append(element('p').append(element('b', '', title)))
      .append(paragraphs.filter(Boolean).map((text) => element('p', '', text)));
    const buttons = [undefined, ...answers].map((answer) => ({
      text: answer ?? 'Cancel',
      class: answer === answers.at(-1) ? 'primary' : '',
      click: singleClick(() => end(answer)),
    }));
    const question = RED.notify(message, { type: 'warning', modal: true, fixed: true, buttons });
  });
}

/** @param {number} count */
export const countDevices = (count) => (count === 1 ? '1 device' : `${count} devices`);

/** @param {Key} secret */
function usersOf({ devices }) {
  if (devices === undefined) return '';
  return (
    `${countDevices(devices)} last connected with this secret. ` +
    'Devices that have been off since the hub started are not counted.'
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
