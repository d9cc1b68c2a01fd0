// Loaded into Node-RED before its settings are, to turn adminAuth on.
'use strict';

const settings = require('../../../../extras/demo/node-red-settings');

const PERMISSIONS = { admin: '*', viewer: 'read', outsider: 'flows.read' };

const find = async (username) =>
  Object.hasOwn(PERMISSIONS, username) ? { username, permissions: PERMISSIONS[username] } : null;

settings.adminAuth = {
  type: 'credentials',
  users: find,
  authenticate: async (name, password) => (password === process.env.PASSWORD ? find(name) : null),
};
