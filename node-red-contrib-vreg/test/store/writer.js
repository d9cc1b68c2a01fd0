'use strict';
// Writes numbered keys to the store in the first argument for ever, and prints each that is safe.
// With a second argument it fills that disk on the way, and then makes room again.

const { randomBytes } = require('node:crypto');
const fs = require('node:fs');
const { once } = require('node:events');
const { LevelStore } = require('../../lib/store/level-store');

const [folder, filler] = process.argv.slice(2);

async function write(store, number) {
  const value = randomBytes(1500).toString('hex');
  store.put(`n/${number}`, () => value);
  const stored = await new Promise((resolve) => store.commit(resolve));
  if (stored) fs.writeSync(1, `n/${number}\n`);
  return stored;
}

async function main() {
  const store = new LevelStore(folder);
  let number = 0;
  await store.open(() => number++);
  if (!filler) for (;;) await write(store, number++);

  fs.writeFileSync(filler, Buffer.alloc(900_000));
  while (await write(store, number++));
  console.error(store.problem);
  fs.rmSync(filler);
  const alive = setInterval(() => {}, 1000);
  await once(store, 'problem');
  clearInterval(alive);
  for (let more = 0; more < 20; more++) await write(store, number++);
  await store.close();
}

main();
