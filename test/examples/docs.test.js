// Compiles every ```cpp block of the manual. A block is a whole sketch, unless the comment
// `<!-- context: NAME -->` stands before it: contexts/NAME.h then includes it, as BLOCK.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { BUILD } = require('../system/support/rig');
const { ROOT, blocksOf, buildSketch, compile } = require('./support/sketches');

const pages = ['.', 'docs', 'node-red-contrib-vreg'].flatMap((folder) =>
  fs
    .readdirSync(path.join(ROOT, folder))
    .filter((file) => file.endsWith('.md'))
    .map((file) => path.join(folder, file)),
);

async function check(page, { context, code, line }) {
  const name = `manual-${page.replace(/\W/g, '-')}-${line}`;
  const located = `#line ${line} "${page}"\n${code}`;
  if (!context) return buildSketch(name, `#include <secrets.h>\n${located}`);

  const block = path.join(BUILD, 'sketches', `${name}.h`);
  fs.mkdirSync(path.dirname(block), { recursive: true });
  fs.writeFileSync(block, located);
  const flags = ['-fsyntax-only', '-Wno-unused', '-include', 'secrets.h', `-DBLOCK="${block}"`];
  return compile(...flags, '-x', 'c++', path.join(__dirname, 'contexts', `${context}.h`));
}

describe('the C++ in the manual', () => {
  for (const page of pages) {
    for (const block of blocksOf(page)) it(`${page}:${block.line}`, () => check(page, block));
  }

  it('fails on a mistake, and says where it is', () => {
    const block = { context: 'statements', code: '\nnode.start();\n', line: 7 };
    return assert.rejects(check('page.md', block), /page\.md:8:/);
  });
});
