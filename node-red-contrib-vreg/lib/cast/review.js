// Finds what is wrong with a table as a whole: rules that clash, match nothing or do not suit.
'use strict';

const { quote } = require('./error');
const { fits } = require('./glob');
const { fold, meansRegister, resembles } = require('./near');

/**
 * @import { Register, Rule } from './rule'
 * @import { Table } from './table'
 *
 * @typedef {object} Finding
 * @property {string} text
 * @property {string} [field] The setting to look at.
 * @property {boolean} [mayPass] It may only be that a device has not connected yet.
 */

/** A name to suggest is sought among the registers of this many different sketches. */
const MOST_SEARCHED = 200;

/**
 * Whether every device of one rule's pattern is also the other's.
 * @param {Rule} a
 * @param {Rule} b
 */
function shareDevices({ devices: a }, { devices: b }) {
  return !a || !b || a.some((x) => b.some((y) => fits(x, y) || fits(y, x)));
}

/**
 * Whether two rules give readings of one name, whatever the devices turn out to have.
 * @param {Rule} a
 * @param {Rule} b
 */
function shareName(a, b) {
  const [ours, theirs] = [a, b].map(({ name, number, register }) => name ?? number ?? register);
  if (ours === theirs) return true;
  return (ours === '' && b.name === undefined) || (theirs === '' && a.name === undefined);
}

/** @param {string} [name] */
const suggestion = (name) => (name === undefined ? '' : `: did you mean ${quote(name)}?`);

class Review {
  /** @type {Map<Rule, Finding>} The first for each rule. */
  findings = new Map();
  /** @type {Set<Rule>} */
  #matched = new Set();
  #groups;
  #fleet;

  /** @param {Table} table */
  constructor(table) {
    this.#fleet = table.fleet;
    for (const rule of table.rules.filter(({ isEmpty }) => isEmpty)) {
      this.#note(rule, { text: 'it is empty: fill it in or remove it', field: 'register' });
    }
    const rules = table.rules.filter(({ isEmpty }) => !isEmpty);
    this.#compare(rules);
    this.#groups = table.groups();
    for (const { rules, registers, members } of this.#groups) {
      const filled = rules.filter(({ isEmpty }) => !isEmpty);
      this.#tryOn(filled, registers, members[0].id);
    }
    if (this.#groups.length > 0) for (const rule of rules) this.#checkNames(rule);
  }

  /**
   * @param {Rule} rule
   * @param {Finding} finding
   */
  #note(rule, finding) {
    if (!this.findings.has(rule)) this.findings.set(rule, finding);
  }

  /**
   * @param {Rule} a
   * @param {Rule} b
   * @param {string} name
   */
  #clash(a, b, name) {
    for (const [rule, other] of [
      [a, b],
      [b, a],
    ]) {
      const text = `it clashes with rule ${other.index + 1}: both give ${name}`;
      this.#note(rule, { text, field: rule.name ? 'name' : 'register' });
    }
  }

  /** @param {Rule[]} rules */
  #compare(rules) {
    for (const [index, rule] of rules.entries()) {
      const rival = rules.slice(0, index).find((r) => shareName(r, rule) && shareDevices(r, rule));
      const name = rule.name ?? (rule.register || rival?.register);
      if (rival) this.#clash(rival, rule, name ? quote(name) : 'every register');
    }
  }

  /**
   * @param {Rule[]} rules Those of one device.
   * @param {Register[]} registers
   * @param {string} device
   */
  #tryOn(rules, registers, device) {
    /** @type {Map<string, Rule>} */
    const givers = new Map();
    const uncast = [];
    for (const register of registers) {
      const covering = rules.filter((rule) => rule.coversRegister(register.name, register.id));
      if (covering.length === 0) uncast.push(register.name);
      for (const rule of covering) {
        this.#matched.add(rule);
        const name = rule.name ?? register.name;
        const rival = givers.get(name);
        givers.set(name, rule);
        if (rival === rule) {
          this.#note(rule, { text: 'it gives several registers one name', field: 'register' });
        } else if (rival) {
          this.#clash(rival, rule, `${quote(name)} for ${device}`);
        }
        const fault = rule.whyUnsuited(register);
        if (fault) this.#note(rule, { text: `${fault} (${device})` });
      }
    }
    for (const name of uncast) {
      const rule = givers.get(name);
      const text = rule && `it clashes with the register ${quote(name)} of ${device}`;
      if (rule && text) this.#note(rule, { text, field: 'name' });
    }
  }

  /** @param {Rule} rule */
  #checkNames(rule) {
    if (this.#fleet.hasOutsiderFor(rule)) return;
    const hasDevices = this.#groups.some(({ rules }) => rules.includes(rule));
    for (const pattern of rule.devices ?? []) {
      const { meant, similar } = this.#fleet.lookUp(pattern);
      // One device of a list may be switched off.
      if (hasDevices && !meant) continue;
      const text = `no device matches ${quote(pattern)}${suggestion(similar)}`;
      this.#note(rule, { text, field: 'device', mayPass: !meant });
    }
    if (hasDevices && !this.#matched.has(rule) && rule.register !== '') this.#missRegister(rule);
  }

  /** @param {Rule} rule */
  #missRegister(rule) {
    const registers = this.#groups
      .filter(({ rules }) => rules.includes(rule))
      .slice(0, MOST_SEARCHED)
      .flatMap((group) => group.registers);
    const [means, typed] = [meansRegister(rule.register), fold(rule.register)];
    const meant = registers.find((register) => means(register, register.folded));
    const similar = meant ?? registers.find(({ folded }) => resembles(typed, folded));
    let text = `no register matches ${quote(rule.register)}${suggestion(similar?.name)}`;
    if (/[*?,;|]/.test(rule.register)) {
      text += `${similar ? '' : '.'} A rule takes one register, or all if that is blank`;
    }
    this.#note(rule, { text, field: 'register', mayPass: !meant });
  }
}

/**
 * At most one finding for each rule. A rule's own `problem` is not among them.
 * @param {Table} table
 */
const review = (table) => new Review(table).findings;

module.exports = { review };
