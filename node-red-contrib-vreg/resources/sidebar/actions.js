// The buttons that change something. Without vreg.write, the style sheet hides them.

import { element } from '../elements.js';
import { singleClick } from '../question.js';
import { post, sentence } from '../runtime.js';

/**
 * It takes a double click for one, and no click until its task has ended.
 * @param {string} label
 * @param {() => unknown} task
 */
export function actionButton(label, task) {
  const button = element('button', 'red-ui-button red-ui-button-small vreg-write', label);
  let isBusy = false;
  const press = async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await task();
    } catch (error) {
      RED.notify(element('p', '', sentence(error)), 'error');
    }
    isBusy = false;
  };
  return button.attr('type', 'button').on('click', singleClick(press));
}

/**
 * @param {string} path
 * @param {object} body
 * @throws If it is refused.
 */
export async function change(path, body) {
  const { result, reason } = await post(path, body);
  if (result === 'refused') throw new Error(reason);
}
