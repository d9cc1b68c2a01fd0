'use strict';
// A statement that keeps a promise has a line `// @guard <name>` above it. The mark moves with the
// code, so a deliberate break depends on no file's name and on none of the statement's words.

const fs = require('node:fs');
const path = require('node:path');

const FOLDERS = ['src', 'node-red-contrib-vreg/lib', 'node-red-contrib-vreg/nodes'];
const MARK = /^ *\/\/ @guard (\S+)$/;

/** @typedef {{ file: string, line: number }} Place of the mark, with lines counted from 0 */

/**
 * @param {string} root
 * @returns {Map<string, Place>} by name
 */
function findGuards(root) {
  /** @type {Map<string, Place>} */
  const guards = new Map();
  const files = FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
      .map((name) => path.join(folder, name)),
  );
  for (const file of files.filter((name) => /\.(js|cpp|h)$/.test(name))) {
    for (const [line, text] of fs
      .readFileSync(path.join(root, file), 'utf8')
      .split('\n')
      .entries()) {
      const name = MARK.exec(text)?.[1];
      if (name && guards.has(name)) throw new Error(`Two statements are marked ${name}.`);
      if (name) guards.set(name, { file, line });
    }
  }
  return guards;
}

/**
 * Deletes the statement under a mark. The formatters indent all its later lines, or close it with one.
 * @param {string} root
 * @param {Place} place
 */
function removeGuard(root, { file, line }) {
  const lines = fs.readFileSync(path.join(root, file), 'utf8').split('\n');
  const indent = lines[line].search(/\S/);
  const belongs = new RegExp(`^ {${indent}}[ )}\\]]`);
  let end = line + 2;
  while (belongs.test(lines[end])) end++;
  lines.splice(line, end - line);
  fs.writeFileSync(path.join(root, file), lines.join('\n'));
}

module.exports = { findGuards, removeGuard };
