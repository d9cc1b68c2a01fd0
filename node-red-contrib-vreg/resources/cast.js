import { appearance } from './appearance.js';
import { fetchPreviews, knownProblem, showPreview } from './cast-preview.js';
import { buildRow, readRow } from './cast-row.js';
import { debounce, element, textOf } from './elements.js';
import { get, sentence } from './runtime.js';

const PREVIEW_MS = 2000;

/** The dialog's table, which shows either the node's own rules or those that it borrows. */
class RuleList {
  list = $('#vreg-cast-rules');
  direction = $('#node-input-direction');
  source = $('#vreg-cast-source');
  #borrowing = false;
  #latestPreview = 0;
  #ownRules;
  #timer;

  /** @param {EditorNode} node */
  constructor(node) {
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
    });
    this.#offerSources(node);
    this.#load();
    this.direction.add(this.source).on('change', () => {
      if (this.#borrowing || this.lender) this.#load(this.ownRules);
      this.source.parent().toggle(this.direction.val() === 'writes');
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

  /** @returns {JQuery[]} */
  #rows() {
    return this.list.editableList('items').toArray();
  }

  /** @param {EditorNode} node */
  #offerSources(node) {
    /** @type {EditorNode[]} */
    const casts = RED.nodes.filterNodes({ type: 'vreg-cast' });
    const lenders = casts.filter(
      ({ id, z, rulesFrom }) =>
        id !== node.id && !rulesFrom?.length && (z === node.z || RED.nodes.workspace(z)),
    );
    for (const { id, name, z, rules } of lenders) {
      const label = `${name || `vreg cast (${rules?.length} rules)`}`;
      const tab = z === node.z ? '' : `, on ${RED.nodes.workspace(z).label}`;
      this.source.append(element('option', '', label + tab).val(id));
    }
    const [chosen = ''] = node.rulesFrom ?? [];
    if (chosen && !lenders.some(({ id }) => id === chosen)) {
      this.source.append(element('option', '', 'a node that is gone').val(chosen));
    }
    this.source.val(chosen);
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
    try {
      /** @type {Register[]} */
      const registers = await get('registers', {});
      const covered = new Set(this.ownRules.map((rule) => rule.register));
      const added = registers.filter(({ name }) => !covered.has(name));
      this.list.editableList(
        'addItems',
        added.map(({ name }) => ({ register: name })),
      );
      this.#rows().at(-1)?.[0].scrollIntoView({ block: 'nearest' });
      if (registers.length === 0) RED.notify('No device has described its registers yet.');
      else if (added.length === 0) RED.notify('Every register already has a rule.');
    } catch (error) {
      RED.notify(element('p', '', sentence(error)), 'error');
    }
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
    version: { value: 1 },
    direction: { value: 'readings' },
    // As a list of a node type, the id follows its node when both are copied or imported.
    rulesFrom: {
      value: [],
      type: 'vreg-cast[]',
      /** @type {Validator} */
      validate: (ids, _options) =>
        !ids?.length || Boolean(RED.nodes.node(ids[0])) || 'The node that had the rules is gone',
    },
    rules: {
      value: [],
      /** @type {(rules: Row[], options: object) => true | string} */
      validate(rules, _options) {
        const index = rules?.findIndex(knownProblem) ?? -1;
        return index < 0 || `Rule ${index + 1}: ${knownProblem(rules[index])}`;
      },
    },
  },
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
    // Done may be pressed before the preview has seen the last edit.
    fetchPreviews(ownRules)
      .catch(() => [])
      .then(() => {
        RED.editor.validateNode(this);
        this.dirty = true;
        RED.view.redraw();
      });
  },
  oneditcancel: () => table?.close(),
  oneditdelete: () => table?.close(),
  /** @param {{ height: number }} size */
  oneditresize({ height }) {
    const above = $('#dialog-form > .form-row:visible').toArray();
    const taken = above.reduce((sum, row) => sum + ($(row).outerHeight(true) ?? 0), 0);
    table?.list.editableList('height', height - taken);
  },
};
