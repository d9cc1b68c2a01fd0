'use strict';

const { Flow } = require('./flow');

/** @typedef {import('./world').Device} Device */
/** @typedef {import('./oracle/writes').Order} Order */

const NUMBERS = ['setpoint', 'clamped', 'guarded'];

/** A flow that also uses `set`, `keep` and `release`, on the registers that it writes. */
class KeepingFlow extends Flow {
  /** @type {Map<Device, string>} a register that gets no request, so that its kept value grows old */
  #spared = new Map();
  #world;

  /** @param {import('./world').World} world */
  constructor(world) {
    super(world);
    this.#world = world;
  }

  /**
   * @param {Device} device
   * @param {Order} order
   */
  ask(device, order) {
    const { link, oracle } = this.#world;
    const { action, register, value, timeout } = order;
    if (!link || register === this.#spared.get(device)) return undefined;
    if (action !== 'keep' && action !== 'release') return super.ask(device, order);
    const done = oracle.kept.asked(device, order);
    link.request({ action, device: device.id, register, value, timeout }, done);
    return undefined;
  }

  /**
   * @param {Device} device
   * @param {number} [timeout]
   */
  askAnything(device, timeout) {
    const { dice } = this.#world;
    const roll = dice.below(20);
    if (roll < 5) this.#keep(device, timeout);
    else if (roll < 8) this.#drag(device, timeout);
    else if (roll < 9) this.ask(device, { action: 'release', register: dice.pick(NUMBERS) });
    else super.askAnything(device, timeout);
  }

  /**
   * @param {Device} device
   * @param {number} [timeout]
   */
  #keep(device, timeout) {
    const order = this.plainNumber(this.#world.dice.pick(NUMBERS));
    this.ask(device, { ...order, action: 'keep', timeout });
    if (this.#world.dice.chance(0.1)) this.#spared.set(device, order.register);
  }

  /**
   * A slider's values. While there are faults they may also be spread over a few seconds.
   * @param {Device} device
   * @param {number} [timeout]
   */
  #drag(device, timeout) {
    const { agenda, dice } = this.#world;
    const register = dice.pick([...NUMBERS, 'banner']);
    const keeps = register === 'banner' ? 0 : dice.pick([0, 0, 0.5, 1]);
    const pause = device.calmSince === Infinity ? dice.pick([0, 3, 100]) : 0;
    for (let step = 0, steps = dice.pick([1, 3, 20]); step < steps; step++) {
      const order = register === 'banner' ? this.text() : this.plainNumber(register);
      const action = dice.chance(keeps) ? 'keep' : 'set';
      const ask = () => this.ask(device, { ...order, action, timeout });
      if (pause === 0) ask();
      else agenda.after(step * pause, ask);
    }
  }
}

module.exports = { KeepingFlow };
