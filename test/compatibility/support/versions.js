// Today's code and each release in releases.txt, as `make compatibility` has built them.
'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { createInterface } = require('node:readline');

const BUILT = path.resolve(process.env.VREG_BUILD ?? 'build', 'compatibility');

/** One run of board.cpp. */
class Board {
  /** What its sketch has noted so far. */
  notes = [];
  #child;
  #lines;

  constructor(program, args) {
    this.#child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
  }

  /** Gives a command, and returns the bytes that the board then sent on its serial port. */
  async tell(...words) {
    this.#child.stdin.write(`${words.join(' ')}\n`);
    const { value, done } = await this.#lines.next();
    assert.ok(!done, `the board ended at "${words.join(' ')}"`);
    const [sent, ...notes] = value.split('\t');
    this.notes.push(...notes);
    return Buffer.from(sent, 'hex');
  }

  step(ms, frames = []) {
    return this.tell('step', ms, Buffer.concat(frames).toString('hex'));
  }

  stop() {
    this.#child.stdin.end();
  }
}

function version(name, folder, root) {
  const program = path.join(BUILT, folder, 'board');
  return {
    name,
    isBuilt: fs.existsSync(program),
    startBoard: (...args) => new Board(program, args),
    loadHub: () => require(path.join(root, 'node-red-contrib-vreg/lib')),
  };
}

const TODAY = version('today', 'today', path.join(__dirname, '../../..'));

/** Declares the tests of each release. Where git lacks it they are skipped, but never in CI. */
function describeReleases(subject, declare) {
  const commits = fs.readFileSync(path.join(__dirname, '../releases.txt'), 'utf8').match(/\S+/g);
  for (const commit of commits) {
    const release = version(commit.slice(0, 7), commit, path.join(BUILT, commit));
    describe(`${subject} ${release.name}`, () => {
      before(function () {
        if (release.isBuilt) return;
        const cause = `${subject} ${release.name} needs that commit. Use a full git clone`;
        assert.notEqual(process.env.CI, 'true', cause);
        console.log(`\nSkipped: ${cause}.`);
        this.skip();
      });
      declare(release);
    });
  }
}

module.exports = { TODAY, describeReleases };
