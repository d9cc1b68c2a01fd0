'use strict';
// Public test vectors, which live beside the project and not in it.

const fs = require('node:fs');
const path = require('node:path');

const FOLDER = path.join(__dirname, '../../../../shared/vectors');

/** The file's text. Without the folder it skips the test and says so, but fails with CI=true. */
function readVectors(test, name) {
  if (!fs.existsSync(FOLDER) && process.env.CI !== 'true') {
    console.log(`      skipped ${name}: there is no ../shared/vectors`);
    test.skip();
  }
  return fs.readFileSync(path.join(FOLDER, name), 'utf8');
}

/** Cases of `Name = hex` lines, with a blank line between them. */
function parseCases(text) {
  return text
    .trim()
    .split(/\r?\n\r?\n/)
    .map((block) => {
      const fields = [...block.matchAll(/^(\w+) = *(\w*)/gm)];
      return Object.fromEntries(fields.map(([, name, hex]) => [name, Buffer.from(hex, 'hex')]));
    });
}

module.exports = { parseCases, readVectors };
