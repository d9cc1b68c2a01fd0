'use strict';
// Shows that the simulation can fail: breaks a copy of the product in one place at a time, and
// expects the right promise to be reported broken.
// Arguments: the build folder, and the commands that compile a library file and link the addon.

const { execSync, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const ROOT = path.resolve(__dirname, '../..');
const LIB = 'node-red-contrib-vreg/lib';

const MUTANTS = [
  {
    name: "the node's replay check",
    file: 'src/vreg/channel/Session.cpp',
    from: 'counter < nextReceived_ || ',
    to: '',
    expected: /promise 3 .* board-\d accepted a replayed/,
  },
  {
    name: "the hub's replay check",
    file: `${LIB}/wire/session.js`,
    from: 'if (!this.isFresh(data)) return undefined;',
    to: '',
    expected: /promise 3 .* the hub accepted a replayed/,
  },
  {
    name: 'the repeat filter for readings',
    file: `${LIB}/hub/services/registers/reading-order.js`,
    from: 'if (sequence++ !== this.next) continue;',
    to: 'if (sequence > this.next) continue; this.next = sequence++;',
    expected: /promise 1 .* came twice/,
  },
  {
    name: 'the repeat filter for writes',
    file: 'src/vreg/registers/RequestHandler.cpp',
    from: 'return !done_;',
    to: 'return true;',
    expected: /promise 2 .* applied twice/,
  },
  {
    name: 'the deadline',
    file: 'src/vreg/registers/RequestHandler.cpp',
    from: 'static_cast<int32_t>(millis() - deadline) >= 0',
    to: 'deadline != 0 && false',
    expected: /promise 2 .* after its deadline/,
  },
  {
    name: "the deadline's allowance for a slow clock",
    file: `${LIB}/hub/session/device-clock.js`,
    from: '(time - this.#anchor.time) * (1 - DRIFT)',
    to: '(time - this.#anchor.time)',
    expected: /promise 2 .* after its deadline/,
    scenarios: true,
  },
  {
    name: "a reading's age",
    file: `${LIB}/hub/services/registers/registers.js`,
    from: 'uptime - age',
    to: 'uptime - age * 0.9',
    expected: /promise 1 .* is dated/,
  },
  {
    name: 'the nonce',
    file: 'src/vreg/channel/Session.cpp',
    from: 'nextSent_++',
    to: 'nextSent_++ & 0xFF',
    expected: /promise 3 .* used a key with nonce 0 again/,
  },
  {
    name: 'the report of a gap',
    file: `${LIB}/hub/services/registers/reading-order.js`,
    from: 'return lost;',
    to: 'return Math.max(0, lost - 1);',
    expected: /promise 1 /,
  },
  {
    name: "the hub's check of a tag",
    file: `${LIB}/crypto/chacha-poly-suite.js`,
    from: 'decipher.final();',
    to: '',
    expected: /promise 3 .* the hub accepted/,
  },
  {
    name: 'secrecy',
    file: `${LIB}/wire/session.js`,
    from: 'return encodeFrame(this.#sends, associated.subarray(1), sealed);',
    to: 'return Buffer.concat([encodeFrame(this.#sends, associated.subarray(1), sealed), content]);',
    expected: /promise 3 .* can read a value/,
  },
  {
    name: 'the distrust of Hints',
    file: 'src/vreg/channel/Channel.cpp',
    from: 'hinted_ = true;',
    to: 'endSession(Status::NoAnswer);',
    expected: /promise 3 .* false frames disturbed/,
  },
  {
    name: 'the back-off',
    file: 'src/vreg/channel/Dialer.cpp',
    from: 'kRetryMs << attempts_',
    to: 'kRetryMs << attempts_; if (attempts_ > 2) return 65000',
    expected: /promise 4 .* not back in a minute/,
  },
  {
    name: 'the window',
    file: `${LIB}/hub/session/window.js`,
    from: 'room -= frame.size',
    to: 'room -= 0',
    expected: /flow control .* in flight/,
    scenarios: true,
  },
];

const [build, compile, link] = process.argv.slice(2);

/**
 * @param {typeof MUTANTS[number]} mutant
 * @param {string} copy
 * @returns {string} the addon to use
 */
function makeCopy({ name, file, from, to }, copy) {
  fs.rmSync(copy, { recursive: true, force: true });
  for (const folder of [file.startsWith('src') ? 'src' : [], LIB, 'extras/soak'].flat()) {
    fs.cpSync(path.join(ROOT, folder), path.join(copy, folder), { recursive: true });
  }
  const target = path.join(copy, file);
  const pieces = fs.readFileSync(target, 'utf8').split(from);
  if (pieces.length !== 2) {
    throw new Error(`Cannot break ${name}: ${file} must hold "${from}" exactly once.`);
  }
  fs.writeFileSync(target, pieces.join(to));
  if (!file.endsWith('.cpp')) return path.join(build, 'hardware.node');

  // The linker takes the broken object, and so has no need of the sound one in the archive.
  const addon = path.join(copy, 'hardware.node');
  execSync(`${compile} -c ${target} -o ${target}.o`, { stdio: 'inherit' });
  execSync(`${link} ${target}.o ${build}/libvreg.a -o ${addon}`, { stdio: 'inherit' });
  return addon;
}

for (const mutant of MUTANTS) {
  const copy = path.join(build, 'mutant');
  const addon = makeCopy(mutant, copy);
  const options = ['--addon', addon, '--rounds', '30', mutant.scenarios ? [] : '--no-scenarios'];
  const script = path.join(copy, 'extras/soak/soak.js');
  const run = spawnSync(process.execPath, [script, ...options.flat()], { encoding: 'utf8' });
  const verdict = String(`${run.stdout}${run.stderr}`.trim().split('\n').pop());
  const caught = run.status === 1 && mutant.expected.test(verdict);
  console.log(`${caught ? 'caught' : 'NOT CAUGHT'}: ${mutant.name}\n  ${verdict}`);
  if (!caught) process.exitCode = 1;
}
