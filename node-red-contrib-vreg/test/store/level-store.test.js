// The real LevelDB, on a real disk that fills, and in a process that is killed.
'use strict';

const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { LevelStore } = require('../../lib/store/level-store');

const WRITER = require.resolve('./writer.js');

describe('the store', () => {
  let root;
  let folder;
  beforeEach(() => {
    root = fs.mkdtempSync(path.join(os.tmpdir(), 'vreg-store-'));
    folder = path.join(root, 'store');
  });
  afterEach(() => fs.rmSync(root, { recursive: true }));

  async function open() {
    const store = new LevelStore(folder);
    const entries = new Map();
    await store.open((key, value) => entries.set(key, value));
    return { store, entries };
  }
  const commit = (store) => new Promise((resolve) => store.commit(resolve));

  async function make(entries) {
    const { store } = await open();
    for (const [key, value] of Object.entries(entries)) store.put(key, () => value);
    await store.close();
  }

  async function assertHolds(output) {
    const promised = output.split('\n').slice(0, -1);
    const { store, entries } = await open();
    await store.close();
    assert.ok(promised.length > 0);
    assert.deepEqual(
      promised.filter((key) => !entries.has(key)),
      [],
    );
  }

  it('gives back the latest value of each key, and not one that was deleted', async () => {
    await make({ a: 1, b: 2 });
    await make({ a: { n: 3 }, b: undefined });
    const { store, entries } = await open();
    await store.close();
    assert.deepEqual(Object.fromEntries(entries), { a: { n: 3 }, version: 1 });
  });

  it('has all that it promised after each kill -9', async () => {
    for (let round = 0; round < 10; round++) {
      const writer = spawn(process.execPath, [WRITER, folder]);
      let output = '';
      writer.stdout.on('data', (text) => (output += text));
      await once(writer.stdout, 'data');
      await sleep(7 * round);
      writer.kill('SIGKILL');
      await once(writer, 'close');
      await assertHolds(output);
    }
  });

  it('says that the disk is full, goes on once it is not, and loses nothing', async () => {
    const disk = path.join(root, 'disk');
    fs.mkdirSync(disk);
    const script =
      'mount -t tmpfs -o size=1m none "$0" && "$1" "$2" "$0/store" "$0/filler" && cp -r "$0/store" "$3"';
    const args = ['-rm', 'sh', '-c', script, disk, process.execPath, WRITER, folder];
    const { status, stdout, stderr } = spawnSync('unshare', args, { encoding: 'utf8' });
    assert.match(`${status} ${stderr}`, /^0 cannot write to .*No space left on device/);
    await assertHolds(stdout);
  });

  const dataFiles = () =>
    fs
      .readdirSync(folder)
      .filter((name) => /\.(log|ldb)$/.test(name))
      .map((name) => fs.readFileSync(path.join(folder, name), 'latin1'));

  for (const [fault, cause, harm] of [
    ['has lost its index', /does not exist/, () => fs.rmSync(path.join(folder, 'CURRENT'))],
    ['is damaged', /Corruption/, () => fs.writeFileSync(path.join(folder, 'CURRENT'), 'x')],
    ['is from a later release', /version, 2, needs a newer/, () => make({ version: 2 })],
  ]) {
    it(`says so, and keeps its data, if it ${fault}`, async () => {
      await make({ precious: 1 });
      await harm();
      const { store } = await open();
      store.put('precious', () => undefined);
      assert.equal(await commit(store), false);
      assert.match(store.problem, cause);
      await store.close();
      assert.ok(dataFiles().some((bytes) => bytes.includes('precious')));
    });
  }

  it('is used by one hub at a time', async () => {
    const [first, second] = [await open(), await open()];
    assert.match(second.store.problem, /^cannot open .*lock/);
    assert.equal(await commit(first.store), true);
    await first.store.close();
  });
});
