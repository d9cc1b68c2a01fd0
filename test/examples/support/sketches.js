// Sketches that a test supplies as text, and the C++ blocks of the manual.
'use strict';

const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { promisify } = require('node:util');
const { BUILD } = require('../../system/support/rig');

const ROOT = path.resolve(__dirname, '../../..');
const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

/** Runs the compiler as the Arduino IDE would, for the host board. A warning is an error. */
function compile(...args) {
  const includes = ['src', 'extras/host/board', 'extras/host/network'].map((dir) => `-I${dir}`);
  const flags = ['-std=gnu++11', '-fno-rtti', '-fno-exceptions', '-Wall', '-Wextra', '-Werror'];
  const all = [...flags, ...includes, '-include', 'Arduino.h', ...args];
  return promisify(execFile)(process.env.CXX ?? 'g++', all, { cwd: ROOT });
}

/** Builds a sketch into the program that `rig.board(name)` runs. */
async function buildSketch(name, code, secrets) {
  const folder = path.join(BUILD, 'sketches', name);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'sketch.cpp'), code);
  fs.writeFileSync(path.join(folder, 'arduino_secrets.h'), secrets ?? '#include <secrets.h>\n');
  const libraries = [path.join(BUILD, 'host/libboard.a'), '-lmosquitto'];
  await compile(
    path.join(folder, 'sketch.cpp'),
    ...libraries,
    '-o',
    path.join(BUILD, 'host', name),
  );
  return name;
}

function replaced(text, from, to) {
  const result = text.replace(from, () => to);
  assert.notEqual(result, text, `There is no ${from} to replace`);
  return result;
}

/** Each ```cpp block of a page, with the NAME of a `<!-- context: NAME -->` just before it. */
function blocksOf(page) {
  const text = read(page);
  const pattern = /(?:<!-- context: ([\w-]+) -->\s+)?```(?:cpp|c\+\+)\n([^]*?)```/g;
  return Array.from(text.matchAll(pattern), ({ 1: context, 2: code, index }) => ({
    context,
    code,
    line: text.slice(0, text.indexOf(code, index)).split('\n').length,
  }));
}

module.exports = { ROOT, blocksOf, buildSketch, compile, read, replaced };
