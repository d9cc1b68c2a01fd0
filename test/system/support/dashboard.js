// An example flow in real Node-RED, with its dashboard in a tab that is never reloaded.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { exampleFlow } = require('../../../extras/demo/node-red');
const { TestDevice } = require('../../../node-red-contrib-vreg/test/nodes/support/device');
const { openDashboard } = require('./browser');
const { Network } = require('./network');
const { BUILD } = require('./rig');
const { until } = require('./until');

const DESKTOP = { width: 1200, height: 720 };
const PHONE = { width: 360, height: 740 };
const DATED = /Values from .*\d:\d\d:\d\d/;
const FAILED = /did not switch|may not have switched/;

class Dashboard {
  #faults = [];
  #logs = [];
  #rig;

  async open(rig, name) {
    this.#rig = rig;
    const example = exampleFlow(name, rig.mqttPort);
    this.flow = example.flow;
    await rig.mosquitto();
    [this.nodeRed, this.page] = await Promise.all([
      rig.nodeRed(example),
      openDashboard(rig, 'about:blank'),
    ]);
    this.#logs.push(this.nodeRed.lines);
    await this.nodeRed.line(/Connected to broker/);
    this.network = await new Network().open(rig, this.nodeRed.url);
    this.page.on('pageerror', (error) => this.#faults.push(error.message));
    await this.page.setViewportSize(DESKTOP);
    // This makes the dashboard list its charts in `uiCharts`.
    await this.page.addInitScript('window.Cypress = true');
    await this.page.goto(`${this.network.url}/dashboard`);
    return this;
  }

  /** A simulated device behind a gateway of its own name. The hub misses it after 21 s. */
  async device(id, registers) {
    const client = await this.#rig.listener(`vreg/${id}/down`);
    const publish = (frame) => client.publish(`vreg/${id}/up`, frame);
    const device = new TestDevice(id, this.#rig.secret.toString('base64'), registers, publish);
    device.reboot({ heartbeat: 1 });
    client.on('message', (_topic, bytes) => device.receive(bytes));
    this.#rig.onClose(() => device.stop());
    return device;
  }

  /** A full deploy, after which the page has drawn itself anew. */
  async deploy() {
    const panel = await this.page.locator('[class*="-panel"]').first().elementHandle();
    await this.nodeRed.deploy(this.flow);
    await until(() => panel.evaluate((element) => !element.isConnected));
  }

  async restart(signal, whileDown = () => {}) {
    const notices = () =>
      this.page
        .getByText(/no connection to Node-RED/i)
        .waitFor()
        .then(whileDown);
    this.nodeRed = await this.#rig.restart(this.nodeRed, signal, notices);
    this.#logs.push(this.nodeRed.lines);
  }

  /** Waits until a switch can be used, and shows this state. */
  shows(toggle, isOn) {
    const wanted = `[aria-checked="${isOn}"]:enabled:not(.v-btn--loading)`;
    return toggle.and(this.page.locator(wanted)).waitFor();
  }

  /** Clicks just after the network has gone, and brings that back once the page has given up. */
  async clickWithNoNetwork(toggle) {
    const wasOn = await toggle.isChecked();
    await this.shows(toggle, wasOn);
    this.network.goDown();
    await toggle.dispatchEvent('click');
    await this.page.getByText(/no connection to Node-RED/i).waitFor();
    assert.ok(await toggle.isDisabled());
    await this.page.getByText('no answer from Node-RED').waitFor();
    this.network.comeBack();
    await this.shows(toggle, wasOn);
  }

  /** Sends a click as someone else's page would. This one waits for each answer. */
  clickAsAnother(widgetId, topic, payload) {
    const socket = `document.querySelector('#app').__vue_app__._context.provides.$socket`;
    const click = JSON.stringify({ topic, payload, now: Date.now() });
    return this.page.evaluate(`void ${socket}.emit('widget-send', '${widgetId}', ${click})`);
  }

  isGrey(part) {
    return part.evaluate((element) => {
      const { filter } = element.ownerDocument.defaultView.getComputedStyle(element);
      return filter === 'grayscale(1)';
    });
  }

  /** Waits for the chart to break a site's line, and checks that it joins no distant readings. */
  async hasGap(chartId, site) {
    const lineOf = `window.uiCharts?.['${chartId}']?.chart?.getOption().series.find((one) => one.name === '${site}')?.data ?? []`;
    const line = await until(async () => {
      const points = await this.page.evaluate(lineOf);
      return points.slice(1).some(([, value]) => value === null) && points;
    });
    for (const [index, [time, value]] of line.slice(1).entries()) {
      const [earlier] = line[index];
      assert.ok(value === null || time - earlier <= 3000, `it joins ${time - earlier} ms`);
    }
  }

  /** Leaves pictures in the build folder for a person to look at. */
  async pictures(name, onPhone = () => {}) {
    const folder = path.join(BUILD, 'screenshots');
    fs.mkdirSync(folder, { recursive: true });
    await this.page.screenshot({ path: path.join(folder, `${name}.png`), fullPage: true });
    await this.page.setViewportSize(PHONE);
    await until(() => this.page.evaluate('document.documentElement.scrollWidth <= innerWidth'));
    await onPhone(PHONE);
    await this.page.screenshot({ path: path.join(folder, `${name}-phone.png`), fullPage: true });
    await this.page.setViewportSize(DESKTOP);
  }

  /** Errors of the page's scripts, and of any node but VReg's, which log a write that failed. */
  get faults() {
    const isFault = (line) => /\[(error|warn)\] \[(?!vreg-)/.test(line);
    return [...this.#faults, ...this.#logs.flat().filter(isFault)];
  }
}

module.exports = { Dashboard, DATED, FAILED };
