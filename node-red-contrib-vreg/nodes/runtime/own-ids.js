// Message ids that show where a message began. Node-RED keeps `_msgid` through copies and through
// most nodes, so a deploy can tell a device's news from other flows' messages, whatever their shape.
'use strict';

const { randomBytes } = require('node:crypto');

const PREFIX = randomBytes(4).toString('hex');
let count = 2 ** 28;

const newOwnId = () => PREFIX + (count++).toString(16);

/** @param {unknown} id */
const isOwnId = (id) => typeof id === 'string' && id.startsWith(PREFIX);

module.exports = { isOwnId, newOwnId };
