'use strict';
// All that comes out of a hub. Its parts hand news to an Outlet, and never learn where it goes.

/**
 * @typedef {object} Reading
 * @property {string} device
 * @property {number} register
 * @property {string} name
 * @property {string} type
 * @property {string} unit
 * @property {number} timestamp milliseconds since 1970
 * @property {Buffer} raw
 * @property {string} id the same for a repeat
 * @property {import('../values').Value} value
 */

/** @typedef {{ event: string, device?: string, text: string, [detail: string]: unknown }} Event */

/**
 * @typedef {object} Path the way that a frame came, and so the way back
 * @property {string} link the name of a broker or a serial port
 * @property {string} route a gateway on it
 */

/**
 * @typedef {object} Outlet
 * @property {(link: string, reading: Reading) => void} reading
 * @property {(link: string, event: Event) => void} event
 * @property {(path: Path, bytes: Buffer) => void} frame
 */

/**
 * One text for each gateway of a hub.
 * @param {Path} path
 */
const gatewayOf = ({ link, route }) => JSON.stringify([link, route]);

module.exports = { gatewayOf };
