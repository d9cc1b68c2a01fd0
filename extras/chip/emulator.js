// The process that emulates one chip: Renode, with the models in models/.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { createInterface } = require('node:readline');

const BUILD = path.resolve(__dirname, '../..', process.env.VREG_BUILD ?? 'build', 'chip');

class Emulator {
  // Renode keeps its settings and unpacks its processor here.
  #home = mkdtempSync(path.join(tmpdir(), 'vreg-chip-'));
  #process;
  #ended;
  #answers;

  /** @param {string} part */
  constructor(part) {
    const libraries = path.join(BUILD, 'renode/libexec/renode-cli');
    const options = [
      '--runtimeconfig',
      'Renode.runtimeconfig.json',
      '--depsfile',
      'Renode.deps.json',
    ];
    this.#process = spawn(
      path.join(BUILD, 'renode/lib/dotnet/dotnet'),
      ['exec', ...options, 'Chip.dll', part],
      {
        cwd: libraries,
        env: {
          HOME: this.#home,
          TMPDIR: this.#home,
          XDG_CONFIG_HOME: this.#home,
          DOTNET_EnableDiagnostics: '0', // Or it would open a socket for debuggers.
          DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
          DOTNET_TieredPGO: '0', // It costs more than it gains in so short a run.
        },
        stdio: ['pipe', 'pipe', 'inherit'],
      },
    );
    this.#process.stdin.on('error', () => {}); // call() reports that the process has ended.
    this.#ended = once(this.#process, 'close');
    this.#answers = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();
  }

  /**
   * Calls a method of models/Bench.cs. Bytes travel as base64.
   * @param {string} method
   * @param {unknown[]} values
   * @returns {Promise<{ result: any, news: Record<string, any>, warnings: string[] }>}
   */
  async call(method, ...values) {
    const encoded = values.map((value) =>
      Buffer.isBuffer(value) ? value.toString('base64') : value,
    );
    this.#process.stdin.write(`${JSON.stringify([method, ...encoded])}\n`);
    const { value, done } = await this.#answers.next();
    if (done) throw new Error(`The emulator ended in ${method}. Its own message is above.`);
    return JSON.parse(value);
  }

  async close() {
    this.#process.kill();
    await this.#ended;
    rmSync(this.#home, { recursive: true });
  }
}

module.exports = { BUILD, Emulator };
