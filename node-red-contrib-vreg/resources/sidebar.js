// The Devices sidebar. It asks for one page at a time, and only while it is on the screen.

import { debounce, element, icon, smallButton, textOf } from './elements.js';
import { get, sentence } from './runtime.js';
import { DeviceRow, countsOf } from './sidebar-device.js';

const TAB = 'vreg-devices';
const REFRESH_MS = 2000;

/**
 * @typedef {object} Listing
 * @property {number} now
 * @property {{ name: string, problem: string, online: number, known: number,
 *   counters: Record<string, number> }[]} hubs
 * @property {number} found
 * @property {number} page
 * @property {number} pages
 * @property {Device[]} devices
 */

class Sidebar {
  #search = element('input').attr({ type: 'text', placeholder: 'Find a device' });
  #show = element('select').attr('aria-label', 'Show');
  #summary = element('div', 'vreg-summary');
  #list = element('div', 'vreg-devices');
  #position = element('span');
  #previous = smallButton('', () => this.#turnTo(this.#page - 1));
  #next = smallButton('', () => this.#turnTo(this.#page + 1));
  /** @type {Map<string, DeviceRow>} */
  #rows = new Map();
  #page = 0;
  #latest = 0;
  #waiting = false;

  content = element('div', 'vreg-sidebar');

  constructor() {
    for (const value of ['', 'online', 'offline']) {
      this.#show.append(element('option', '', value || 'all').val(value));
    }
    this.#previous.attr('aria-label', 'Previous page').append(icon('chevron-left'));
    this.#next.attr('aria-label', 'Next page').append(icon('chevron-right'));
    this.content.append(
      element('div', 'vreg-line vreg-bar').append(this.#search, this.#show),
      this.#summary,
      this.#list,
      element('div', 'vreg-line vreg-bar').append(this.#previous, this.#position, this.#next),
    );
    this.#search.add(this.#show).on(
      'input',
      debounce(() => this.#turnTo(0)),
    );
    const observer = new IntersectionObserver(() => this.poll());
    observer.observe(this.content[0]);
  }

  poll() {
    if (!this.#waiting && !document.hidden && this.content.is(':visible')) this.#refresh();
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.#list.scrollTop(0);
    this.#refresh();
  }

  async #refresh() {
    const request = ++this.#latest;
    this.#waiting = true;
    try {
      const query = { search: textOf(this.#search), show: textOf(this.#show), page: this.#page };
      const listing = await get('devices', query);
      if (request === this.#latest) this.#draw(listing);
    } catch (error) {
      this.#summary.empty().append(element('div', 'vreg-error', sentence(error)));
      this.#drawRows([], 0);
    }
    this.#waiting = false;
  }

  /** @param {Listing} listing */
  #draw({ now, hubs, found, page, pages, devices }) {
    this.#summary.empty();
    if (hubs.length === 0) this.#summary.text('Deploy a vreg decode node to see its devices here.');
    for (const { name, problem, online, known, counters } of hubs) {
      const count = `${online.toLocaleString()} of ${known.toLocaleString()} online`;
      const rejected = countsOf(counters).join(', ');
      this.#summary.append(element('div', '', name ? `${name}: ${count}` : count));
      if (problem) this.#summary.append(element('div', 'vreg-error', sentence(problem)));
      if (rejected) this.#summary.append(element('div', 'vreg-note', `Rejected: ${rejected}`));
    }
    this.#page = page;
    this.#position.text(`${found.toLocaleString()} found, page ${page + 1} of ${pages}`);
    this.#previous.prop('disabled', page === 0);
    this.#next.prop('disabled', page === pages - 1);
    this.#drawRows(devices, now);
  }

  /**
   * @param {Device[]} devices
   * @param {number} now
   */
  #drawRows(devices, now) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const device of devices) {
      const key = `${device.hubId}/${device.id}`;
      const row = old.get(key) ?? new DeviceRow();
      row.update(device, now);
      this.#rows.set(key, row);
    }
    if ([...old.keys()].join() === [...this.#rows.keys()].join()) return;
    this.#list[0].replaceChildren(...[...this.#rows.values()].map((row) => row.root[0]));
  }
}

/** @type {number | undefined} */
let timer;

export function addSidebar() {
  const sidebar = new Sidebar();
  timer = setInterval(() => sidebar.poll(), REFRESH_MS);
  RED.sidebar.addTab({
    id: TAB,
    label: 'devices',
    name: 'VReg devices',
    iconClass: 'fa fa-microchip',
    content: sidebar.content,
    pinned: true,
    enableOnEdit: true,
  });
}

export function removeSidebar() {
  clearInterval(timer);
  RED.sidebar.removeTab(TAB);
}
