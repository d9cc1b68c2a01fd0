// The equipment room around BtsNode: it warms up, and the air conditioners cool it.
'use strict';

/** Each sensor's pin, and what it would be measuring at 3.3 V, as BtsNode.ino has them. */
const SENSORS = {
  temperature: { pin: 'PA4', fullScale: 330 },
  current1: { pin: 'PA5', fullScale: 20 },
  current2: { pin: 'PA6', fullScale: 20 },
  voltage1: { pin: 'PA7', fullScale: 300 },
  voltage2: { pin: 'PB0', fullScale: 300 },
};
const RELAY_PINS = ['PB12', 'PB13'];

// Far quicker than a real room, so that the thermostat can be watched.
const TIME_CONSTANT_S = 150;
const UNCOOLED_C = 38;
const COOLING_PER_UNIT_C = 24;
const COLDEST_C = 17;

/** @typedef {keyof typeof SENSORS} Sensor */

/**
 * What the sensors put on the pins.
 * @param {Partial<Record<Sensor, number>>} values
 */
function voltsFor(values) {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const { pin, fullScale } = SENSORS[/** @type {Sensor} */ (name)];
      return [pin, (value * 3.3) / fullScale];
    }),
  );
}

/** @param {number} most */
const noise = (most) => (Math.random() * 2 - 1) * most;

class Room {
  #temperature = 26;

  /**
   * Lets time pass, and gives the voltage at each sensor's pin.
   * @param {number} seconds
   * @param {Record<string, boolean>} pins The board's outputs.
   */
  step(seconds, pins) {
    const [first, second] = RELAY_PINS.map((pin) => (pins[pin] ? 1 : 0));
    const settlesAt = UNCOOLED_C - COOLING_PER_UNIT_C * (first + second);
    this.#temperature += ((settlesAt - this.#temperature) * seconds) / TIME_CONSTANT_S;
    this.#temperature = Math.max(COLDEST_C, this.#temperature);
    return voltsFor({
      temperature: this.#temperature + noise(0.04),
      current1: first * (6.8 + noise(0.2)),
      current2: second * (7.3 + noise(0.2)),
      voltage1: 229 - 4 * first + noise(1.5),
      voltage2: 227 - 4 * second + noise(1.5),
    });
  }
}

module.exports = { Room, RELAY_PINS, voltsFor };
