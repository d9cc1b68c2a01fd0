// A refresh changes only what differs, so that the focus, a selection and a click outlast it.

/**
 * @param {JQuery} target
 * @param {string} text With none, it is hidden.
 */
export function say(target, text) {
  if (target.text() !== text) target.text(text);
  return target.prop('hidden', text === '');
}

/**
 * Makes these the children of `parent`. Those that stay, and keep their order, are not moved.
 * @param {JQuery} parent
 * @param {JQuery[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children.map((child) => child[0]));
  parent
    .children()
    .filter((_, child) => !wanted.has(child))
    .remove();
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  let next = parent[0].firstElementChild;
  for (const child of wanted) {
    if (child === next) next = child.nextElementSibling;
    else parent[0].insertBefore(child, next);
  }
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
}

/**
 * @template Part
 * @param {Map<string, Part>} old
 * @param {string[]} keys
 * @param {(key: string) => Part} make
 * @returns {Map<string, Part>} A part for each key: the old one, if there is one.
 */
export const reuse = (old, keys, make) =>
  new Map(keys.map((key) => [key, old.get(key) ?? make(key)]));
