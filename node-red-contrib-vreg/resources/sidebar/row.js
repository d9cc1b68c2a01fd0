// What the rows of devices and gateways have in common: a line that opens.

import { element } from '../elements.js';
import { arrange, reuse, say } from './in-place.js';

/** @import { Look } from './states.js' */

/** A row is kept from one refresh to the next, so that it stays open and keeps the focus. */
export class Row {
  #icon = element('i').attr('role', 'img');
  #name = element('span', 'vreg-id');
  #note = element('span', 'vreg-state');
  #advice = element('div', 'vreg-advice');
  #list = element('dl');
  /** @type {Map<string, JQuery[]>} */
  #facts = new Map();

  marks = element('span', 'vreg-marks');
  content = element('div');
  buttons = element('div', 'vreg-line vreg-buttons');
  /** Names the hub, above the first of its rows. */
  heading = element('div', 'vreg-hub-heading');
  root = element('details', 'vreg-device').append(
    element('summary').append(this.#icon, this.#name, this.marks, this.#note),
    element('div', 'vreg-details').append(this.#advice, this.content, this.#list, this.buttons),
  );

  /** @returns {boolean} */
  get isOpen() {
    return this.root.prop('open');
  }

  /** Whether to take it away would lose what the user has begun. */
  get isInUse() {
    return false;
  }

  /**
   * @param {string} name
   * @param {Look} look
   * @param {string} age
   */
  showLine(name, { icon, tone, label }, age) {
    const state = label || 'online';
    this.root.attr('data-tone', tone);
    this.#icon.attr({ class: `fa fa-fw fa-${icon}`, title: state, 'aria-label': state });
    say(this.#name, name).attr('title', name);
    say(this.#note, [label, age].filter(Boolean).join(', '));
  }

  /**
   * @param {string} advice
   * @param {Record<string, string | undefined>} facts Those that are blank are left out.
   */
  showFacts(advice, facts) {
    say(this.#advice, advice);
    const terms = Object.keys(facts).filter((term) => facts[term]);
    this.#facts = reuse(this.#facts, terms, (term) => [element('dt', '', term), element('dd')]);
    for (const [term, [, fact]] of this.#facts) say(fact, facts[term] ?? '');
    arrange(this.#list, [...this.#facts.values()].flat());
  }
}
