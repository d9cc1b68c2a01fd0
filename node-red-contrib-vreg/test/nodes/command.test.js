'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { hkdfSync, randomBytes } = require('node:crypto');

const secret = randomBytes(32);
const text = secret.toString('base64');
const keyOf = (id) =>
  Buffer.from(hkdfSync('sha256', secret, '', `vreg device key ${id}`, 32)).toString('base64');

function vreg(args, { env = { VREG_SECRET: text }, input } = {}) {
  const command = [require.resolve('../../bin/vreg'), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { env, input });
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

describe('the vreg command', () => {
  it('makes a new secret each time', () => {
    const [first, second] = [vreg(['new-secret']).stdout, vreg(['new-secret']).stdout];
    assert.match(first, /^[\w+/]{43}=\n$/);
    assert.notEqual(first, second);
  });

  it('gives the line for a sketch, or a list', () => {
    const line = `#define SECRET_DEVICE_KEY "${keyOf('bts-01')}"  // bts-01\n`;
    assert.equal(vreg(['device-key', 'bts-01']).stdout, line);
    assert.equal(vreg(['device-key', 'a', 'b']).stdout, `a,${keyOf('a')}\nb,${keyOf('b')}\n`);
  });

  it('reads a secret as editors and shells save it', () => {
    const marked = `\ufeff${text}\r\n`;
    const hex = secret.toString('hex');
    const variable = `VREG_SECRET=${text}\n`;
    for (const input of [marked, Buffer.from(marked, 'utf16le'), hex, `0x${hex}`, variable]) {
      const args = ['device-key', '--secret-file', '-', '--format', 'key', 'a'];
      assert.equal(vreg(args, { env: {}, input }).stdout, `${keyOf('a')}\n`);
    }
  });

  it('names the cause of a failure, and prints no key', () => {
    for (const [args, env, cause] of [
      [['device-key', 'a'], {}, /set VREG_SECRET/],
      [['device-key', 'a'], { VREG_SECRET: text.slice(4) }, /29 bytes/],
      [['device-key', 'a', 'b/c'], undefined, /id number 2: a device id is/],
      [['device-key', '--format', 'xml', 'a'], undefined, /header, csv or key/],
      [['device-key'], undefined, /Usage/],
    ]) {
      const { status, stdout, stderr } = vreg(args, { env });
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, cause);
      assert.ok(!stderr.includes(text.slice(4)));
    }
  });
});
