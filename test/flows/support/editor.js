// The editor in Chromium, for flows that need no broker.
'use strict';

const { Editor } = require('../../../node-red-contrib-vreg/test/editor/support/editor');
const { openDashboard } = require('../../system/support/browser');
const { launch } = require('./launch');

async function openEditor(rig, example, packages) {
  const editor = new Editor(rig);
  editor.nodeRed = await launch(rig, example, packages);
  editor.page = await openDashboard(rig, editor.nodeRed.url);
  editor.page.on('pageerror', (error) => editor.faults.push(error.message));
  await editor.page.setViewportSize({ width: 1600, height: 900 });
  await editor.page.locator('[data-palette-type="vreg-simulator"]').waitFor({ state: 'attached' });
  await editor.page.locator('#red-ui-loading-progress').waitFor({ state: 'hidden' });
  return editor;
}

const statusOf = (page, id, text) =>
  page.locator(`[id="${id}"] .red-ui-flow-node-status-label`, { hasText: text }).waitFor();
const press = (page, id) => page.locator(`[id="${id}"] .red-ui-flow-node-button-button`).click();
const deploy = (page) => page.locator('#red-ui-header-button-deploy').click();

module.exports = { deploy, openEditor, press, statusOf };
