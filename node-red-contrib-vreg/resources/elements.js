// Builds the page. Text always goes in as text, since names and values come from devices.

/**
 * @param {string} tag
 * @param {string} [className]
 * @param {string} [text]
 */
export const element = (tag, className = '', text = '') =>
  $(document.createElement(tag)).addClass(className).text(text);

/** @param {string} name One of Font Awesome 4's. */
export const icon = (name) => element('i', `fa fa-${name}`);

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export const smallButton = (label, onClick) =>
  element('button', 'red-ui-button red-ui-button-small', label)
    .attr('type', 'button')
    .on('click', () => onClick());

/**
 * Runs `task` once the calls have paused.
 * @param {() => void} task
 */
export function debounce(task) {
  /** @type {number | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(task, 200);
  };
}

/** @param {JQuery} input */
export const textOf = (input) => String(input.val() ?? '').trim();

/**
 * The items of an editable list. One that was removed stays in the list while it fades out.
 * @param {JQuery} list
 * @returns {JQuery[]}
 */
export const itemsOf = (list) =>
  list
    .editableList('items')
    .toArray()
    .filter(
      (/** @type {JQuery} */ item) => !item.parent().is('.red-ui-editableList-item-deleting'),
    );
