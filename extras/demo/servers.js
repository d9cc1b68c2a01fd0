// The demo's broker, and the check that a port is free.
'use strict';

const net = require('node:net');

/**
 * @param {net.Server} server
 * @param {string} host
 * @param {number} port
 * @param {string} setting The variable that chose the port.
 * @returns {Promise<void>}
 */
function listen(server, host, port, setting) {
  return new Promise((resolve, reject) => {
    server.once('error', (/** @type {NodeJS.ErrnoException} */ error) => {
      const why = error.code === 'EADDRINUSE' ? 'is taken' : `cannot be used (${error.code})`;
      reject(new Error(`Port ${port} ${why}: choose another with "make demo ${setting}=...".`));
    });
    server.listen(port, host, resolve);
  });
}

/**
 * @param {number} port
 * @param {string} setting
 */
async function checkFree(port, setting) {
  const server = net.createServer((socket) => socket.destroy());
  await listen(server, '127.0.0.1', port, setting);
  await new Promise((resolve) => server.close(resolve));
}

/**
 * It runs until this process ends.
 * @param {string} host
 * @param {number} port
 */
async function startBroker(host, port) {
  const { Aedes } = await import('aedes');
  const broker = await Aedes.createBroker();
  await listen(net.createServer({ noDelay: true }, broker.handle), host, port, 'MQTT_PORT');
}

module.exports = { checkFree, startBroker };
