// The form in which a user sets one register, and its result.

import { element, smallButton } from '../elements.js';
import { NO_ANSWER, post, sentence } from '../runtime.js';
import { actionButton } from './actions.js';
import { say } from './in-place.js';

/**
 * @import { Kept, RegisterState } from './listing'
 * @typedef {{ result: string, reason?: string, value?: string }} Result
 */

/** A success is soon out of date. A failure stays until the form is closed. */
const SUCCESS_SHOWN_MS = 10_000;

/** @type {Record<string, string>} */
const VERDICTS = {
  refused: 'Refused',
  expired: 'Not applied',
  unknown: 'It may or may not be applied',
  superseded: 'Not sent',
  unsent: 'Not sent',
};

/** @param {RegisterState} register */
function placeholderOf({ type, size, unit }) {
  if (type === 'string') return `text, up to ${size} bytes`;
  if (type === 'bytes') return `hex, up to ${size} bytes`;
  return unit ? `${type}, in ${unit}` : type;
}

export class Setter {
  #input = element('input').attr({ type: 'text', spellcheck: 'false', autocomplete: 'off' });
  #set = actionButton('Set', () => this.#send(String(this.#input.val()))).addClass('primary');
  #truths = ['true', 'false'].map((truth) => actionButton(truth, () => this.#send(truth)));
  #close = smallButton('Close', () => this.close());
  #warning = element('div');
  #form = element('div', 'vreg-setter vreg-write').prop('hidden', true);
  #result = element('div').attr('role', 'status').prop('hidden', true);
  #isSending = false;
  #unit = '';
  /** @type {number | undefined} */
  #timer;
  /** @type {JQuery | undefined} */
  #opener;
  #target;
  #onEnd;

  root = element('div').append(this.#form, this.#result);

  /**
   * @param {{ hub: string, device: string, register: string }} target
   * @param {() => void} onEnd Called after each result.
   */
  constructor(target, onEnd) {
    this.#target = target;
    this.#onEnd = onEnd;
    this.#input.attr('aria-label', `New value of ${target.register}`).on('keydown', (event) => {
      const { repeat, isComposing } = /** @type {KeyboardEvent} */ (event.originalEvent);
      if (event.key === 'Enter' && !repeat && !isComposing) this.#set.trigger('click');
    });
    const line = element('div', 'vreg-line').append(
      this.#input,
      this.#set,
      this.#truths,
      this.#close,
    );
    this.#form.append(this.#warning, line).on('keydown', (event) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      this.close();
    });
  }

  /** Whether the user is typing, or waits for a result. */
  get isInUse() {
    return !this.#form.prop('hidden') || this.#isSending;
  }

  /** @param {JQuery} opener Gets the focus back. */
  open(opener) {
    this.#opener = opener;
    this.#form.prop('hidden', false);
    // Never a button that writes, which a second Enter would press.
    (this.#input.prop('hidden') ? this.#close : this.#input).trigger('focus');
  }

  close() {
    if (this.#form[0].contains(document.activeElement)) this.#opener?.trigger('focus');
    this.#form.prop('hidden', true);
    this.#input.val('');
    if (!this.#isSending) this.#tell('', '');
  }

  /**
   * @param {RegisterState} register
   * @param {Kept} [kept]
   */
  update(register, kept) {
    const isBool = register.type === 'bool';
    this.#unit = register.unit;
    this.#input.attr('placeholder', placeholderOf(register));
    this.#input.add(this.#set).prop('hidden', isBool);
    for (const button of this.#truths) button.prop('hidden', !isBool);
    const warning = kept
      ? `Setting it releases the kept value, ${kept.value}.`
      : "In the device's own units. It releases any kept value.";
    say(this.#warning, warning).attr('class', kept ? 'vreg-caution' : 'vreg-note');
  }

  /** @param {string} value */
  async #send(value) {
    if (this.#isSending) return;
    this.#setSending(true);
    this.#tell('vreg-note', 'Waiting for the device…');
    /** @type {Result} */
    const outcome = await post('set', { ...this.#target, value }).catch(({ message }) => ({
      result: message === NO_ANSWER ? 'unknown' : 'unsent',
      reason: message,
    }));
    this.#setSending(false);
    this.#show(outcome);
    this.#onEnd();
  }

  /** @param {Result} outcome */
  #show({ result, reason, value }) {
    const isApplied = result === 'applied';
    const verdict = VERDICTS[result] ?? sentence(result);
    const text = isApplied
      ? `Applied: ${value} ${this.#unit}`.trim()
      : [verdict, reason].filter(Boolean).join(': ');
    if (isApplied) this.close();
    this.#tell(isApplied ? 'vreg-success' : 'vreg-error', text);
    if (isApplied) this.#timer = setTimeout(() => this.#tell('', ''), SUCCESS_SHOWN_MS);
    if (this.#result.is(':visible')) return;
    const { device, register } = this.#target;
    RED.notify(element('p', '', `${device}/${register}. ${text}`), isApplied ? 'success' : 'error');
  }

  /** @param {boolean} isSending */
  #setSending(isSending) {
    this.#isSending = isSending;
    this.#input.prop('readOnly', isSending);
    for (const button of [this.#set, ...this.#truths]) button.toggleClass('disabled', isSending);
  }

  /**
   * @param {string} look
   * @param {string} text
   */
  #tell(look, text) {
    clearTimeout(this.#timer);
    say(this.#result, text).attr('class', `vreg-result ${look}`);
  }
}
