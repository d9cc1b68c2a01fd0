// A sketch that runs on the host board of extras/host/.
'use strict';

const { Program } = require('./program');

class Board extends Program {
  /** Whether each output pin is high. @type {Record<string, boolean>} */
  pins = {};

  /**
   * @param {string} program What `make host-<sketch>` built.
   * @param {NodeJS.ProcessEnv} env Its SECRET_ values and its BOARD_ wiring.
   * @param {Record<string, number>} [volts] What its input pins start at.
   */
  constructor(program, env, volts = {}) {
    const inputs = Object.entries(volts).map(([pin, value]) => [`BOARD_${pin}`, String(value)]);
    super(program, [], { ...env, ...Object.fromEntries(inputs) });
    this.on('line', (line) => {
      const [, pin, level] = /^\[board\] (\w+) (HIGH|LOW)$/.exec(line) ?? [];
      if (pin) this.pins[pin] = level === 'HIGH';
    });
  }

  /** The path of the far end of a port that was wired to "pty". */
  async terminal(port = 'SERIAL1') {
    return (await this.line(new RegExp(`^\\[board\\] BOARD_${port} (.+)`)))[1];
  }

  /** @param {Record<string, number>} volts By pin. */
  setVolts(volts) {
    for (const [pin, value] of Object.entries(volts)) this.child.stdin.write(`${pin}=${value}\n`);
  }

  /** Starts the sketch afresh. The wires and the inputs stay as they are. */
  reboot() {
    this.child.stdin.write('reboot\n');
  }
}

module.exports = { Board };
