// One register of an open device: its value, its plot and its kept value.

import { element, icon } from '../elements.js';
import { actionButton, change } from './actions.js';
import { say } from './in-place.js';
import { Plot } from './plot.js';
import { Setter } from './setter.js';
import { ago, dateOf } from './words.js';

/** @import { Kept, Owner, RegisterState } from './listing' */

export class RegisterRow {
  #number = element('span', 'vreg-register-id vreg-note');
  #plot = new Plot();
  #value = element('span', 'vreg-value');
  #age = element('small', 'vreg-note');
  #edit = actionButton('', () => this.#openSetter()).append(icon('pencil'));
  #keptText = element('span');
  #kept = element('div', 'vreg-line vreg-kept');
  /** @type {Setter | undefined} Made when it is first wanted. */
  #setter;
  /** @type {{ register?: RegisterState, kept?: Kept }} */
  #state = {};
  #target;
  #owner;

  root = element('div', 'vreg-register');

  /**
   * @param {{ hub: string, device: string, register: string }} target
   * @param {Owner} owner
   */
  constructor(target, owner) {
    this.#target = target;
    this.#owner = owner;
    const { register: name } = target;
    const release = actionButton('Release', () => change('release', target).then(owner.refresh));
    this.#edit.attr('aria-label', `Set ${name}`);
    this.#kept.append(icon('thumb-tack'), this.#keptText, release);
    const line = element('div', 'vreg-reading').append(
      this.#number,
      element('span', 'vreg-name', name),
      this.#plot.root,
      element('span', 'vreg-last').append(this.#value, this.#age),
      element('span', 'vreg-edit vreg-write').append(this.#edit),
    );
    this.root.append(line, this.#kept);
  }

  get isInUse() {
    return this.#setter?.isInUse ?? false;
  }

  /**
   * @param {{ register?: RegisterState, kept?: Kept }} state A value may be kept for a register
   *   that has not been described.
   * @param {boolean} online
   * @param {number} now
   */
  update(state, online, now) {
    const { register, kept } = (this.#state = state);
    const { id = '', type, writable, unit, value, timestamp, recent = [] } = register ?? {};
    this.#number.text(id);
    this.root.attr('title', register ? `${type}${writable ? ', writable' : ''}` : null);
    this.#plot.update(recent);
    say(this.#value, value === undefined ? '–' : `${value} ${unit}`.trim());
    this.#value.attr('title', timestamp ? `Measured ${dateOf(timestamp)}` : 'No reading yet');
    say(this.#age, timestamp && !online ? ago(now - timestamp) : '');
    this.#edit.prop({ hidden: !writable, disabled: !online });
    this.#edit.attr('title', online ? 'Set it' : 'The device is offline');
    this.#kept.prop('hidden', !kept);
    say(this.#keptText, kept ? `kept at ${kept.value}${kept.pending ? ', pending' : ''}` : '');
    if (register) this.#setter?.update(register, kept);
  }

  #openSetter() {
    const { register, kept } = this.#state;
    if (!register) return;
    if (!this.#setter) {
      this.#setter = new Setter(this.#target, this.#owner.refresh);
      this.root.append(this.#setter.root);
    }
    this.#setter.update(register, kept);
    this.#setter.open(this.#edit);
  }
}
