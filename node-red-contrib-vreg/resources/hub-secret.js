// The fleet secret's field. What is typed or generated in it is a draft, which can be typed over
// until something depends on it. After that, only "Replace…" changes the secret.

import { textOf } from './elements.js';

/** @import { Edit } from './hub-edits.js' */

/** Fills the field of a secret that is stored, as in Node-RED's own dialogs. */
const STORED = '__PWRD__';

export class SecretField {
  input = $('#vreg-secret');
  #button = $('#vreg-generate');
  #tip = $('#vreg-secret-tip');
  /** The tag of the secret that the draft discards. @type {string | undefined} */
  #discards;
  #touched = false;

  constructor() {
    this.input.on('input', () => (this.#touched = true));
  }

  /** @returns {Edit[]} none if the field is locked or blank */
  get draft() {
    const key = this.input.prop('readonly') ? '' : textOf(this.input);
    return key ? [{ action: 'set-secret', key, tag: this.#discards }] : [];
  }

  /** @param {Omit<Edit, 'action'>} draft */
  open({ key = '', tag }) {
    this.#discards = tag;
    this.#touched = true;
    this.input.prop({ readonly: false, type: 'text' }).val(key);
  }

  /** @returns {Edit[]} the draft, which the next `show()` locks */
  take() {
    const { draft } = this;
    this.input.prop('readonly', true);
    this.#discards = undefined;
    this.#touched = false;
    return draft;
  }

  /**
   * @param {boolean} isSet Whether the hub would have a secret after a deploy.
   * @param {Edit[]} edits
   */
  show(isSet, edits) {
    this.#button.text(isSet ? 'Replace…' : 'Generate');
    this.input.attr('placeholder', isSet ? 'Blank keeps the present secret' : '');
    if (!this.#touched) {
      const fresh = edits.filter(({ action }) => action.endsWith('-secret')).pop();
      const key = fresh?.action === 'set-secret' ? fresh.key : undefined;
      this.input.prop({ readonly: isSet, type: key ? 'text' : 'password' });
      this.input.val(key ?? (isSet ? STORED : ''));
    }
    const text = textOf(this.input);
    this.#tip.toggle(this.input.prop('type') === 'text' && /^[\w+/]{43}=$/.test(text));
  }
}
