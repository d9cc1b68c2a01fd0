// The settings of the Node-RED that node-red.js starts. It runs in that process.
'use strict';

// A closed pipe means that whatever started Node-RED has gone, even by kill -9.
process.stdin.on('end', () => process.exit()).resume();

module.exports = {
  uiHost: '127.0.0.1',
  flowFile: 'flows.json',
  flowFilePretty: true,
  credentialSecret: false,
  mqttReconnectTime: 1000,
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false } },
  editorTheme: { tours: false, palette: { catalogues: [] }, projects: { enabled: false } },
};
