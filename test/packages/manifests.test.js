// The files that describe the packages, as they are in the work tree.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { KEYWORDS, keywords } = require('./support/keywords');
const { ROOT, readJson, readProperties, run } = require('./support/repository');

describe('the manifests', () => {
  const arduino = readProperties(ROOT);
  const platformio = readJson(ROOT, 'library.json');

  it('have one version', () => {
    const lock = readJson(ROOT, 'package-lock.json');
    const others = {
      'library.json': platformio,
      'package.json': readJson(ROOT, 'package.json'),
      'node-red-contrib-vreg/package.json': readJson(ROOT, 'node-red-contrib-vreg/package.json'),
      'package-lock.json': lock,
      "package-lock.json's node-red-contrib-vreg": lock.packages['node-red-contrib-vreg'],
    };
    assert.match(arduino.version, /^\d+\.\d+\.\d+$/);
    for (const [file, { version }] of Object.entries(others)) {
      assert.equal(version, arduino.version, `${file} differs from library.properties`);
    }
  });

  it('have the version that the macros give a sketch', () => {
    const names = 'VREG_VERSION VREG_VERSION_MAJOR VREG_VERSION_MINOR VREG_VERSION_PATCH';
    const flags = '-E -P -x c++ -Isrc -Iextras/host/board -Iextras/host/network -'.split(' ');
    for (const header of platformio.headers) {
      const output = run('clang++', flags, { input: `#include <${header}>\n${names}` });
      const expected = `"${arduino.version}" ${arduino.version.replaceAll('.', ' ')}`;
      assert.equal(output.trim().split('\n').at(-1), expected, header);
    }
  });

  it('give the library one name, and list every public header', () => {
    const headers = fs.readdirSync(path.join(ROOT, 'src')).filter((file) => file.endsWith('.h'));
    assert.equal(platformio.name, arduino.name);
    assert.deepEqual(platformio.headers.toSorted(), headers.sort());
  });

  it('make nobody install PubSubClient', () => {
    assert.equal(arduino.depends, undefined);
    assert.equal(platformio.dependencies, undefined);
  });
});

describe('keywords.txt', () => {
  let derived;
  before(() => (derived = keywords()));

  it('has the public names of the headers and no others', () => {
    assert.equal(fs.readFileSync(KEYWORDS, 'utf8'), derived, 'Run `make keywords`.');
  });

  it('has no name that the compatibility sketches leave out', () => {
    const folder = path.join(ROOT, 'test/compatibility');
    const sketches = fs.readdirSync(folder).filter((file) => file.endsWith('.cpp'));
    const code = sketches.map((file) => fs.readFileSync(path.join(folder, file), 'utf8')).join();
    const used = new Set(code.match(/\w+/g));
    const missing = derived.match(/^\w+/gm).filter((name) => !used.has(name));
    assert.deepEqual(missing, []);
  });

  it('has inherited names, status codes and macros, and no internals', () => {
    const names = derived.split('\n').map((line) => line.split('\t')[0]);
    for (const name of ['Gateway', 'publish', 'brokerCounters', 'KeyRejected', 'VREG_ON_WRITE']) {
      assert.ok(names.includes(name), name);
    }
    for (const name of [
      'Endpoint',
      'openSession',
      'noteReading',
      'keepConnected',
      'VREG_DETAIL_EXPAND',
    ]) {
      assert.ok(!names.includes(name), name);
    }
  });
});
