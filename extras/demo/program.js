// A child process whose output comes as lines.
'use strict';

const { spawn } = require('node:child_process');
const { EventEmitter } = require('node:events');
const { createInterface } = require('node:readline');

const KEPT_LINES = 2000;
const STOP_PATIENCE_MS = 5000;

/** Emits 'line' for each line of its standard output and error. */
class Program extends EventEmitter {
  /** The latest lines. @type {string[]} */
  lines = [];
  running = true;

  /**
   * @param {string} command
   * @param {string[]} args
   * @param {NodeJS.ProcessEnv} [env] Added to this process's environment.
   */
  constructor(command, args, env) {
    super();
    // In a process group of its own, it leaves Ctrl-C to us, and we stop it in good order.
    this.child = spawn(command, args, { env: { ...process.env, ...env }, detached: true });
    this.child.on('error', (error) => this.#take(error.message));
    this.child.stdin.on('error', () => {}); // It has ended, and `ended` says so.
    for (const input of [this.child.stdout, this.child.stderr]) {
      createInterface({ input }).on('line', (line) => this.#take(line));
    }
    /** Gives the exit code, or the signal's name. @type {Promise<number | string | null>} */
    this.ended = new Promise((resolve) => {
      this.child.on('close', (code, signal) => {
        this.running = false;
        resolve(code ?? signal);
      });
    });
  }

  /**
   * Waits for a line, which may have come already. Fails if the program ends first.
   * @param {RegExp} pattern
   * @returns {Promise<RegExpExecArray>}
   */
  line(pattern) {
    return new Promise((resolve, reject) => {
      const look = (/** @type {string} */ line) => {
        const match = pattern.exec(line);
        if (!match) return;
        this.off('line', look);
        resolve(match);
      };
      this.on('line', look);
      this.lines.forEach(look);
      this.ended.then(() => {
        reject(new Error(`${this.child.spawnfile} ended:\n${this.lines.slice(-20).join('\n')}`));
      });
    });
  }

  /** @param {NodeJS.Signals} [signal] */
  async stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    const timer = setTimeout(() => this.child.kill('SIGKILL'), STOP_PATIENCE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  /** @param {string} line */
  #take(line) {
    if (this.lines.push(line) > KEPT_LINES) this.lines.shift();
    this.emit('line', line);
  }
}

module.exports = { Program };
