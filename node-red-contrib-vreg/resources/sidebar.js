// The Devices sidebar. It asks for one page at a time, and only while it is on the screen.

import { debounce, element, icon, smallButton, textOf } from './elements.js';
import { get, sentence } from './runtime.js';
import { DeviceRow, countsOf } from './sidebar-device.js';

const TAB = 'vreg-devices';
const REFRESH_MS = 2000;

/**
 * @typedef {object} Listing
 * @property {number} now
 * @property {{ id: string, name: string, problem: string, online: number, known: number,
 *   counters: Record<string, number> }[]} hubs
 * @property {number} found
 * @property {number} page
 * @property {number} pages
 * @property {Device[]} devices
 */

/**
 * What to call each hub, by its id. Hubs that have one name, or none, are told apart by that id.
 * @param {Listing['hubs']} hubs
 */
function labelsOf(hubs) {
  const names = hubs.map(({ name }) => String(name).trim() || (hubs.length > 1 ? 'VReg hub' : ''));
  return new Map(
    names.map((name, index) => {
      const { id } = hubs[index];
      const isShared = names.indexOf(name) !== names.lastIndexOf(name);
      return [id, isShared ? `${name} (${id})` : name];
    }),
  );
}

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
    const labels = labelsOf(hubs);
    for (const { id, problem, online, known, counters } of hubs) {
      const name = labels.get(id);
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
    const labelled = devices.map((device) => ({ ...device, hub: labels.get(device.hubId) ?? '' }));
    this.#drawRows(labelled, now, hubs.length > 1);
  }

  /**
   * @param {Device[]} devices
   * @param {number} now
   * @param {boolean} [byHub] Whether each hub's devices get a heading.
   */
  #drawRows(devices, now, byHub) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const [index, device] of devices.entries()) {
      const key = `${device.hubId}/${device.id}`;
      const row = old.get(key) ?? new DeviceRow();
      row.update(device, now);
      row.heading.text(byHub && device.hubId !== devices[index - 1]?.hubId ? device.hub : '');
      this.#rows.set(key, row);
    }
    if ([...old.keys()].join() === [...this.#rows.keys()].join()) return;
    this.#list[0].replaceChildren(
      ...[...this.#rows.values()].flatMap((row) => [row.heading[0], row.root[0]]),
    );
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
