// Asks before something that cannot be undone.

import { element } from './elements.js';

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
export function ask(title, paragraphs, answers) {
  dropQuestion();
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
