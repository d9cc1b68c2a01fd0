import { appearance } from './appearance.js';
import { knownFaults, markAll, startMarking, stopMarking } from './cast-marks.js';
import { fetchPreviews, showPreview } from './cast-preview.js';
import { buildRow, readRow } from './cast-row.js';
import { NO_RULES, lenderOf, offerLenders, whyNotLender } from './cast-source.js';
import { debounce, element, itemsOf, textOf } from './elements.js';
import { post, sentence } from './runtime.js';

const PREVIEW_MS = 2000;

/** The dialog's table, which shows either the node's own rules or those that it borrows. */
class RuleList {
  list = $('#vreg-cast-rules');
  direction = $('#node-input-direction');
  source = $('#vreg-cast-source');
  #borrowing = false;
  #filling = false;
  #latestPreview = 0;
  #node;
  #ownRules;
  #timer;

  /** @param {EditorNode} node */
  constructor(node) {
    this.#node = node;
    /** @type {Row[]} */
    this.#ownRules = node.rules ?? [];
    const previewSoon = debounce(() => this.#preview());
    this.#timer = setInterval(previewSoon, PREVIEW_MS);
    this.list.on('input change', previewSoon).editableList({
      addButton: 'rule',
      removable: true,
      sortable: true,
      scrollOnAdd: false,
      buttons: [{ label: 'fill from devices', icon: 'fa fa-magic', click: () => this.#fill() }],
      /** @type {(container: JQuery, index: number, row: Row) => void} */
      addItem: (container, _index, row) => {
        buildRow(container, row);
        if (Object.keys(row).length === 0) container[0].scrollIntoView({ block: 'nearest' });
        previewSoon();
      },
      removeItem: previewSoon,
      sortItems: previewSoon,
    });
    const lenders = offerLenders(this.source, node);
    this.#load();
    // The editor also sends this event when it opens the dialog.
    this.direction.on('change', () => {
      const isUnset = !textOf(this.source) && this.ownRules.length === 0;
      if (isUnset && lenders.length === 1) this.source.val(lenders[0]);
    });
    this.direction.add(this.source).on('change', () => {
      if (this.#borrowing || this.lender) this.#load(this.ownRules);
      this.source.parent().toggle(this.direction.val() === 'writes');
      this.#checkSource();
      previewSoon();
    });
  }

  /** The id of the cast node whose rules this one runs backwards, or nothing. */
  get lender() {
    return this.direction.val() === 'writes' ? textOf(this.source) : '';
  }

  /** @returns {Row[]} */
  get ownRules() {
    return this.#borrowing ? this.#ownRules : this.#rows().map(readRow);
  }

  close() {
    clearInterval(this.#timer);
  }

  #rows() {
    return itemsOf(this.list);
  }

  #checkSource() {
    const { lender } = this;
    const isBare = this.direction.val() === 'writes' && this.ownRules.length === 0;
    const fault = (lender ? whyNotLender(this.#node, lender) : isBare && NO_RULES) || '';
    this.source.toggleClass('input-error', fault !== '');
    const line = $('#vreg-cast-fault');
    if (line.text() === fault) return;
    line.text(fault);
    RED.tray.resize();
  }

  /** @param {Row[]} [ownRules] */
  #load(ownRules = this.#ownRules) {
    this.#ownRules = ownRules;
    this.#borrowing = this.lender !== '';
    const rules = this.#borrowing ? (RED.nodes.node(this.lender)?.rules ?? []) : ownRules;
    this.list.editableList('empty');
    this.list.editableList('addItems', structuredClone(rules));
    this.list.closest('fieldset').prop('disabled', this.#borrowing);
  }

  async #preview() {
    if (this.list.is(':visible')) this.#checkSource();
    const rows = this.list.is(':visible') ? this.#rows() : [];
    const request = ++this.#latestPreview;
    if (rows.length === 0) return;
    try {
      const previews = await fetchPreviews(rows.map(readRow));
      if (request !== this.#latestPreview) return;
      rows.forEach((row, index) => showPreview(row, previews[index], textOf(this.direction)));
    } catch (error) {
      this.list.find('.vreg-preview').text(`No preview: ${sentence(error)}`);
    }
  }

  async #fill() {
    // A double click would add every row twice.
    if (this.#filling) return;
    this.#filling = true;
    try {
      /** @type {{ rows: Row[], known: number, skipped: string[] }} */
      const { rows, known, skipped } = await post('missing-rules', { rules: this.ownRules });
      this.list.editableList('addItems', rows);
      this.#rows().at(-1)?.[0].scrollIntoView({ block: 'nearest' });
      if (skipped.length > 0) {
        const text = `Too many devices to list have no rule for: ${skipped.join(', ')}`;
        RED.notify(element('p', '', text), 'warning');
      } else if (rows.length === 0) {
        RED.notify(known ? 'Every register has a rule.' : 'No device has described its registers.');
      }
    } catch (error) {
      RED.notify(element('p', '', sentence(error)), 'error');
    }
    this.#filling = false;
  }
}

/** @type {RuleList | undefined} */
let table;

/** @type {Definition} */
window.vregCast = {
  ...appearance,
  icon: 'vreg-cast.svg',
  paletteLabel: 'vreg cast',
  inputs: 1,
  outputs: 1,
  defaults: {
    name: { value: '' },
    version: {
      value: 1,
      /** @type {Validator} */
      validate: (version, _options) =>
        (version ?? 1) === 1 || 'These rules need a newer node-red-contrib-vreg',
    },
    direction: { value: 'readings' },
    // As a list of a node type, the id follows its node when both are copied or imported.
    rulesFrom: {
      value: [],
      type: 'vreg-cast[]',
      /** @type {(this: EditorNode, ids: string[], options: object) => true | string} */
      validate(_ids, _options) {
        const lender = lenderOf(this);
        return (lender && whyNotLender(this, lender)) || true;
      },
    },
    rules: {
      value: [],
      /** @type {(this: EditorNode, rules: Row[], options: object) => true | string | string[]} */
      validate(rules, _options) {
        if (lenderOf(this)) return true;
        if (!rules?.length) return this.direction !== 'writes' || NO_RULES;
        const faults = knownFaults(this);
        return faults.length === 0 || faults;
      },
    },
  },
  onpaletteadd: startMarking,
  onpaletteremove: stopMarking,
  label() {
    return this.name || (this.direction === 'writes' ? 'vreg cast: writes' : 'vreg cast');
  },
  oneditprepare() {
    table = new RuleList(this);
  },
  oneditsave() {
    if (!table) return;
    const { lender, ownRules } = table;
    table.close();
    this.rules = ownRules;
    this.rulesFrom = lender ? [lender] : [];
    // The editor stores the other settings after this returns.
    setTimeout(markAll);
  },
  oneditcancel: () => table?.close(),
  oneditdelete: () => table?.close(),
  /** @param {{ height: number }} size */
  oneditresize({ height }) {
    const above = $('#dialog-form > div:visible').toArray();
    const taken = above.reduce((sum, row) => sum + ($(row).outerHeight(true) ?? 0), 0);
    table?.list.editableList('height', height - taken);
  },
};
