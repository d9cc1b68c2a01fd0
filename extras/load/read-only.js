// Loaded before Node-RED, it sets `readOnly`, with which a hub has no store.
'use strict';

Object.assign(require('../demo/node-red-settings'), { readOnly: true });
