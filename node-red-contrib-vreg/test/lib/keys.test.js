'use strict';

const assert = require('node:assert/strict');
const { hkdfSync } = require('node:crypto');
const { inspect } = require('node:util');
const { Keyring, checkDeviceId, deriveDeviceKey, generateKey, parseKey } = require('../../lib');

const KEY = Buffer.alloc(32, Buffer.from('fbff3e07', 'hex'));
const BASE64 = KEY.toString('base64');

describe('keys', () => {
  it('reads a key however it was pasted', () => {
    for (const text of [
      BASE64,
      `  ${BASE64}\r\n`,
      `"${BASE64}"`,
      `“${BASE64}”`,
      `\ufeff${BASE64.slice(0, 20)}\n${BASE64.slice(20)}`,
      BASE64.replace('=', ''),
      KEY.toString('base64url'),
      KEY.toString('hex'),
      KEY.toString('hex').toUpperCase().replace(/../g, '$& '),
      `0x${KEY.toString('hex')}`,
      `{ ${KEY.toString('hex').replace(/../g, '0x$&, ')}}`,
      KEY.toString('hex').replace(/..(?!$)/g, '$&:'),
      `VREG_SECRET=${BASE64}\n`,
      `export VREG_SECRET="0x${KEY.toString('hex')}" # the fleet`,
      `# Site 1\r\nPORT=1880\r\nVREG_SECRET = '${BASE64}'\r\nOTHER=${generateKey()}\r\n`,
      `# The fleet's secret\n${BASE64}`,
    ]) {
      assert.deepEqual(parseKey(text), KEY, text);
    }
  });

  it('takes 0x at the start of base64 as part of the key', () => {
    const text = `0x${'a'.repeat(40)}A=`;
    assert.deepEqual(parseKey(text), Buffer.from(text, 'base64'));
  });

  it('says what is wrong with a key, without showing it', () => {
    for (const [text, message] of [
      ['', 'the key is empty'],
      [undefined, 'the key is empty'],
      [KEY.subarray(1).toString('base64'), 'the key is 31 bytes long and must be 32'],
      [KEY.subarray(1).toString('hex'), 'the key is 31 bytes long and must be 32'],
      [Buffer.alloc(33, KEY).toString('base64'), 'the key is 33 bytes long and must be 32'],
      ['PASTE_THE_DEVICE_KEY_HERE', 'the key is still the placeholder'],
      ['${VREG_SECRET}', 'the environment variable ${VREG_SECRET} is not set'],
      [`${BASE64.slice(1)}!`, 'the key is neither base64 nor hex'],
      [`0x${KEY.toString('hex', 1)}`, 'the key is 31 bytes long and must be 32'],
      [`VREG_SECRET=${KEY.toString('base64', 1)}`, 'the key is 31 bytes long and must be 32'],
      ['VREG_SECRET=', 'the key is empty'],
      [`SECRET=${BASE64}`, 'there is other text around the key: give the key alone'],
      [`#define SECRET_DEVICE_KEY "${BASE64}"`, /other text around/],
      [`${BASE64}\n${generateKey()}`, 'there are 2 keys: give only one'],
      [`VREG_SECRET=${BASE64}\nVREG_SECRET=${generateKey()}`, /2 keys/],
      [{ toString: 0 }, 'the key is not text'],
    ]) {
      assert.throws(() => parseKey(text), { code: 'bad-key', message });
    }
  });

  it("derives a device's key as OpenSSL's HKDF does", () => {
    const expected = Buffer.from(hkdfSync('sha256', KEY, '', 'vreg device key bts-01', 32));
    assert.deepEqual(deriveDeviceKey(KEY, 'bts-01'), expected);
  });

  it('keeps keys out of the memory that small Buffers share', () => {
    const secret = parseKey(generateKey());
    const key = deriveDeviceKey(secret, 'a');
    assert.deepEqual([secret.buffer.byteLength, key.buffer.byteLength], [32, 32]);
  });

  it('checks device ids', () => {
    for (const id of ['a', 'A-z_0.9', 'x'.repeat(50), '__proto__']) checkDeviceId(id);
    for (const id of ['', 'x'.repeat(51), 'a/b', 'a b', 'é', 'a\n', 5]) {
      assert.throws(() => checkDeviceId(id), { code: 'bad-device-id' });
    }
  });
});

describe('Keyring', () => {
  const earlier = generateKey();
  const own = generateKey();
  const keyring = new Keyring({
    secret: BASE64,
    earlierSecrets: [earlier],
    deviceKeys: new Map([['special', own]]),
    blocked: ['stolen'],
  });

  it('tries the secrets in turn, unless the device has its own key or is blocked', () => {
    const derived = [KEY, parseKey(earlier)].map((secret) => deriveDeviceKey(secret, 'a'));
    assert.deepEqual(keyring.keysFor('a'), derived);
    assert.deepEqual(keyring.keysFor('special'), [parseKey(own)]);
    assert.deepEqual(keyring.keysFor('stolen'), []);
    assert.deepEqual(new Keyring({}).keysFor('a'), []);
  });

  it('says which key is wrong', () => {
    assert.throws(() => new Keyring({ secret: BASE64, earlierSecrets: [earlier, ''] }), {
      message: 'earlier secret 2: the key is empty',
    });
  });

  it('shows nothing to a log or a debug node', () => {
    assert.equal(inspect(keyring, { showHidden: true }), 'Keyring {}');
    assert.equal(JSON.stringify(keyring), '{}');
  });
});
