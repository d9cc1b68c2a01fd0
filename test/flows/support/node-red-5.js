// Loaded before the tests, this makes their launcher start the Node-RED of test/flows/packages.
'use strict';

const Module = require('node:module');
const path = require('node:path');

const resolve = Module._resolveFilename;
const newer = path.resolve(process.env.VREG_BUILD ?? 'build', 'flows/node_modules/node-red/red.js');

Module._resolveFilename = (request, ...rest) =>
  request === 'node-red/red.js' ? newer : resolve.call(Module, request, ...rest);
process.env.NODE_RED_MAJOR = '5';
