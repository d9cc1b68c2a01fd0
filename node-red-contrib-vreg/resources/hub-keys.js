// The keys in the hub's dialog. Stored ones never reach the editor, so the runtime does the work.

import { debounce, element, smallButton, textOf } from './elements.js';
import { post, sentence } from './runtime.js';

/** What the editor puts in the field of a credential that is stored. */
const STORED = '__PWRD__';

/** @typedef {{ id?: string, fingerprint?: string, problem?: string }} KeySummary */

function generateSecret() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))));
}

/** @returns {Promise<'keep' | 'discard' | undefined>} */
function askBeforeReplacing() {
  return new Promise((resolve) => {
    /** @type {(text: string, answer?: 'keep' | 'discard', style?: string) => object} */
    const button = (text, answer, style) => ({
      text,
      class: style,
      click() {
        question.close();
        resolve(answer);
      },
    });
    const question = RED.notify($('#vreg-replace-warning').html(), {
      type: 'warning',
      modal: true,
      fixed: true,
      buttons: [
        button('Cancel'),
        button('Discard the old one', 'discard'),
        button('Keep the old one', 'keep', 'primary'),
      ],
    });
  });
}

export class HubKeys {
  #secret = $('#node-config-input-secret');
  #keys = $('#node-config-input-keys');
  #hub;
  #secretIsWrong = false;

  /** @param {string} hub The node's id. */
  constructor(hub) {
    this.#hub = hub;
    const isSet = textOf(this.#secret) !== '';
    this.#secret.prop('readonly', isSet).on(
      'input',
      debounce(() => this.#secretChanged()),
    );
    $('#vreg-generate').text(isSet ? 'Replace…' : 'Generate');

    this.#onClick('#vreg-generate', () => this.#replaceSecret());
    this.#onClick('#vreg-add-device', () => this.#showKeyOf(textOf($('#vreg-device-id'))));
    this.#onClick('#vreg-add-earlier', async () => {
      await this.#edit({ change: 'add-earlier', key: textOf($('#vreg-earlier-secret')) });
      $('#vreg-earlier-secret').val('');
    });
    this.#onClick('#vreg-add-own', async () => {
      const [id, key] = [$('#vreg-own-id'), $('#vreg-own-key')];
      await this.#edit({ change: 'set-device-key', id: textOf(id), key: textOf(key) });
      id.add(key).val('');
    });
    $('#vreg-device-id').on('input', () => $('#vreg-device-line').hide());
    $('#vreg-copy').on('click', () => {
      RED.clipboard.copyText($('#vreg-device-line code').text(), $('#vreg-copy'), 'copied');
    });
    this.#attempt(this.#secret, () => this.#edit({}));
  }

  /**
   * @param {string} selector
   * @param {() => Promise<unknown>} action
   */
  #onClick(selector, action) {
    $(selector).on('click', () => this.#attempt($(selector), action));
  }

  /**
   * Shows a failure in the section of the control that caused it.
   * @param {JQuery} control
   * @param {() => Promise<unknown>} action
   */
  #attempt(control, action) {
    const message = control.closest('section').children('.vreg-error').text('');
    action().catch((error) => message.text(sentence(error)));
  }

  /**
   * @param {string} path
   * @param {object} request
   */
  #ask(path, request) {
    const pending = (/** @type {JQuery} */ field) =>
      field.val() === STORED ? undefined : field.val();
    const credentials = { secret: pending(this.#secret), keys: pending(this.#keys) };
    return post(path, { hub: this.#hub, ...credentials, ...request });
  }

  /** @param {object} change */
  async #edit(change) {
    const { secret, earlierSecrets, deviceKeys, keys } = await this.#ask('keys', change);
    if (keys !== undefined) {
      this.#keys.val(keys);
      $('#vreg-device-line').hide();
    }
    this.#secretIsWrong = Boolean(secret?.problem);
    $('#vreg-secret-problem').text(secret?.problem ? sentence(secret.problem) : '');
    this.#list($('#vreg-earlier-list'), earlierSecrets, 'remove-earlier');
    this.#list($('#vreg-own-list'), deviceKeys, 'remove-device-key');
  }

  /**
   * @param {JQuery} list
   * @param {KeySummary[]} keys
   * @param {string} change What removes one.
   */
  #list(list, keys, change) {
    list.empty();
    for (const [index, { id, fingerprint, problem }] of keys.entries()) {
      const remove = () => this.#attempt(list, () => this.#edit({ change, id, index }));
      element('li')
        .append(element('span', '', id ?? `Secret ${index + 1}`))
        .append(element('small', problem && 'vreg-error', problem ?? `fingerprint ${fingerprint}`))
        .append(smallButton('remove', remove))
        .appendTo(list);
    }
  }

  #secretChanged() {
    $('#vreg-device-line').hide();
    this.#attempt(this.#secret, () => this.#edit({}));
  }

  async #replaceSecret() {
    if (textOf(this.#secret) !== '' && !this.#secretIsWrong) {
      const answer = await askBeforeReplacing();
      if (!answer) return;
      if (answer === 'keep') await this.#edit({ change: 'keep-secret' });
    }
    this.#secret.prop({ readonly: false, type: 'text' }).val(generateSecret());
    $('#vreg-generate').text('Replace…');
    $('#vreg-secret-tip').show();
    this.#secretChanged();
  }

  /** @param {string} id */
  async #showKeyOf(id) {
    const result = $('#vreg-device-line').hide();
    const { line } = await this.#ask('device-key', { id });
    result.show().find('code').text(line);
  }
}
