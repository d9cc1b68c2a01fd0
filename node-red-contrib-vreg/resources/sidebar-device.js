// One device in the sidebar.

import { element, icon } from './elements.js';

/** @param {number} milliseconds */
function ago(milliseconds) {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  if (seconds < 120) return `${seconds} s ago`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min ago`;
  if (seconds < 172800) return `${Math.round(seconds / 3600)} h ago`;
  return `${Math.round(seconds / 86400)} days ago`;
}

/**
 * The counters that are not zero, as "wrong key: 3".
 * @param {Record<string, number>} counters
 */
export function countsOf(counters) {
  return Object.entries(counters)
    .filter(([, count]) => count > 0)
    .map(([cause, count]) => {
      const words = cause.replaceAll('-', ' ');
      return `${words}: ${count.toLocaleString()}`;
    });
}

/** @param {Device} device */
function details({ registers, firmware, hub, link, route, counters, earlierSecret }) {
  const table = element('table');
  for (const { id, name, type, unit, writable, value } of registers) {
    element('tr')
      .attr('title', `register ${id}: ${type}${writable ? ', writable' : ''}`)
      .append(element('td', 'vreg-note', String(id)))
      .append(element('td', '', name).append(writable ? icon('pencil') : []))
      .append(element('td', 'vreg-value', value === undefined ? '–' : `${value} ${unit}`))
      .appendTo(table);
  }
  const facts = [
    ['Firmware', firmware || 'not given'],
    ['Key', earlierSecret ? 'from an earlier fleet secret' : ''],
    ['Hub', hub],
    ['Link', link],
    ['Via', route?.replace(/\/down$/, '')],
    ['Errors', countsOf(counters).join(', ') || 'none'],
  ];
  const list = element('dl');
  for (const [term, fact] of facts) {
    if (fact) list.append(element('dt', '', term), element('dd', '', fact));
  }
  return [table, list];
}

/** A row is kept from one refresh to the next, so that it stays open and keeps the focus. */
export class DeviceRow {
  #state = element('span');
  #id = element('span', 'vreg-id');
  #warning = icon('exclamation-triangle');
  #seen = element('span', 'vreg-note');
  #body = element('div', 'vreg-details');
  #shown = '';
  /** @type {Device | undefined} */
  #device;

  /** Names the hub, above the first of its devices. */
  heading = element('div', 'vreg-hub-heading');
  root = element('details', 'vreg-device')
    .append(element('summary').append(this.#state, this.#id, this.#warning, this.#seen), this.#body)
    .on('toggle', () => this.#showDetails());

  /**
   * @param {Device} device
   * @param {number} now By the runtime's clock.
   */
  update(device, now) {
    const state = device.online ? 'online' : 'offline';
    const errors = countsOf(device.counters).join(', ');
    this.#device = device;
    this.#state.attr({ class: `vreg-dot vreg-${state}`, title: state });
    this.#id.text(device.id);
    this.#warning.toggle(errors !== '').attr('title', errors);
    const seen = device.lastSeen ? ago(now - device.lastSeen) : 'never seen';
    this.#seen.text(device.online ? seen : `offline, ${seen}`);
    this.#showDetails();
  }

  #showDetails() {
    if (!this.#device || !this.root.prop('open')) return;
    const content = JSON.stringify({ ...this.#device, lastSeen: 0 });
    if (content !== this.#shown) this.#body.empty().append(details(this.#device));
    this.#shown = content;
  }
}
