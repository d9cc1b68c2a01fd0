// What the demo takes from the environment. Each error is one sentence for the user.
'use strict';

const { randomBytes } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { parseKey } = require('../../node-red-contrib-vreg/lib');

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} name
 * @param {number} otherwise
 */
function portFrom(env, name, otherwise) {
  const text = env[name]?.trim() || String(otherwise);
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 65535) return Number(text);
  throw new Error(`${name} must be a port number from 1 to 65535, not "${text}".`);
}

/**
 * A secret that the demo makes is kept, so that a real board's key works the next time too.
 * @param {string | undefined} given
 * @param {string} file
 */
function secretFrom(given, file) {
  if (!given && !fs.existsSync(file)) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `${randomBytes(32).toString('base64')}\n`, { mode: 0o600 });
  }
  try {
    return parseKey(given || fs.readFileSync(file, 'utf8'));
  } catch (error) {
    const why = /** @type {Error} */ (error).message.replace(/\.$/, '');
    const source = given ? 'VREG_SECRET' : file;
    throw new Error(`${source} must hold 32 bytes in base64 (${why}).`, { cause: error });
  }
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder Where the demo keeps its files.
 */
function readSettings(env, folder) {
  const port = portFrom(env, 'PORT', 1880);
  const mqttPort = portFrom(env, 'MQTT_PORT', 1883);
  if (port === mqttPort) throw new Error(`PORT and MQTT_PORT must differ, but both are ${port}.`);
  if (!['', '0', '1'].includes(env.MQTT_OPEN ?? '')) throw new Error('MQTT_OPEN must be 0 or 1.');
  const secretFile = path.join(folder, 'secret');
  return {
    port,
    mqttPort,
    mqttHost: env.MQTT_OPEN === '1' ? '0.0.0.0' : '127.0.0.1',
    secret: secretFrom(env.VREG_SECRET, secretFile),
    secretFile: env.VREG_SECRET ? undefined : secretFile,
  };
}

module.exports = { readSettings };
