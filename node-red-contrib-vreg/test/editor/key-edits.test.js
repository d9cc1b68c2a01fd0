'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { NodeRed } = require('../../../extras/demo/node-red');
const { deriveDeviceKey, generateKey, parseKey } = require('../../lib');
const { scenario } = require('../../../test/system/support/rig');
const { until, PATIENCE_MS } = require('../../../test/system/support/until');
const { Editor } = require('./support/editor');

const keyOf = (secret, id) => deriveDeviceKey(parseKey(secret), id).toString('base64');
const storedKeys = (keys) => JSON.stringify({ version: 1, ...keys });

/** Someone at an editor of the `mqtt-gateway` example. */
class User extends Editor {
  constructor(rig) {
    super(rig);
    this.rig = rig;
    this.userDir = path.join(rig.folder, 'node-red');
  }

  static async arrive(rig, { keys, ...options } = {}) {
    const user = new User(rig);
    const credentials = { secret: user.secret, keys: keys && storedKeys(keys) };
    await user.start('mqtt-gateway', { credentials, ...options });
    await user.open();
    return user;
  }

  async colleague() {
    // An editor's first deploy fills in the example, which the other would take for a conflict.
    await this.page.locator('#gw-decode').waitFor();
    await this.page.evaluate('RED.nodes.dirty(true)');
    await this.deployAnswering();
    const other = new User(this.rig);
    other.nodeRed = this.nodeRed;
    other.page = await this.page.context().browser().newPage();
    other.page.on('pageerror', (error) => this.faults.push(error.message));
    other.page.setDefaultTimeout(PATIENCE_MS);
    await other.page.setViewportSize(this.page.viewportSize());
    await other.page.goto(this.nodeRed.url);
    return other;
  }

  get secretField() {
    return this.page.getByLabel('Fleet secret', { exact: true });
  }

  #read(file) {
    return JSON.parse(fs.readFileSync(path.join(this.userDir, file)));
  }

  /** The hub's credentials on disk, as the first release reads them. */
  saved(hub = 'gw-hub') {
    const { secret, keys, ...rest } = this.#read('flows_cred.json')[hub];
    assert.deepEqual(rest, {});
    const { version = 1, earlierSecrets = [], deviceKeys = {} } = JSON.parse(keys ?? '{}');
    assert.equal(version, 1);
    return { secret, earlier: earlierSecrets, own: deviceKeys };
  }

  async restart() {
    await this.nodeRed.stop('SIGKILL');
    const { port } = new URL(this.nodeRed.url);
    const [flow, credentials] = [this.#read('flows.json'), this.#read('flows_cred.json')];
    const nodeRed = new NodeRed({ userDir: this.userDir, port, flow, credentials });
    this.nodeRed = this.rig.own('Node-RED', nodeRed);
    await nodeRed.line(/Connected to broker/);
  }

  async openHub(tab) {
    this.dialog = await this.editHub('gw-decode');
    if (tab) await this.openTab(this.dialog, tab);
    return this.dialog;
  }

  button(name) {
    return this.dialog.getByRole('button', { name, exact: true });
  }

  async answer(name) {
    const question = this.page.locator('.red-ui-notification', {
      has: this.page.getByRole('button', { name, exact: true }),
    });
    await question.getByRole('button', { name, exact: true }).click();
    await question.waitFor({ state: 'detached' });
  }

  async rotate(answer = 'Keep the old one') {
    await this.button('Replace…').click();
    await this.answer(answer);
    return this.secretField.inputValue();
  }

  async typeOwnKey(id, key) {
    await this.dialog.getByLabel('Id of the device').fill(id);
    await this.dialog.getByLabel('Its key').fill(key);
  }

  async addOwnKey(id, key) {
    await this.typeOwnKey(id, key);
    await this.dialog.getByLabel('Its key').press('Enter');
    await this.dialog.locator('#vreg-own-list').getByText(id).waitFor();
  }

  async provision(id) {
    await this.dialog.getByLabel('Device id', { exact: true }).fill(id);
    await this.page.keyboard.press('Enter');
    const line = this.dialog.locator('#vreg-device-line code', { hasText: `// ${id}` });
    return /"(.*)"/.exec(await line.textContent())[1];
  }

  /** Clicks Deploy, answers any question, and waits until the deploy is on disk. */
  async deployAnswering(...answers) {
    await this.page.locator('#red-ui-header-button-deploy').click();
    for (const answer of answers) await this.answer(answer);
    await this.page.waitForFunction('!RED.nodes.dirty()');
    await this.page.locator('#red-ui-header-shade').waitFor({ state: 'hidden' });
  }

  undo() {
    return this.page.evaluate(`RED.actions.invoke('core:undo')`);
  }

  markedInvalid() {
    return this.page.waitForFunction(`RED.nodes.node('gw-hub').valid === false`);
  }
}

describe("a hub's keys with two editors open", () => {
  scenario('survive a rotation in one and a new key in the other', async (rig) => {
    const ann = await User.arrive(rig);
    const bob = await ann.colleague();
    const [first, guest, late] = [ann.secret, generateKey(), generateKey()];

    // Bob's editor has seen that there are no other keys.
    await bob.openHub('Other keys');
    await ann.openHub();
    const second = await ann.rotate();
    await ann.saveHub();
    await ann.deployAnswering();
    await bob.addOwnKey('guest', guest);
    await bob.saveHub();
    await bob.deployAnswering();
    assert.deepEqual(ann.saved(), { secret: second, earlier: [first], own: { guest } });

    // Both make their change before either deploys, and Node-RED restarts in between.
    await ann.openHub();
    const third = await ann.rotate();
    await ann.saveHub();
    await bob.openHub();
    const fourth = await bob.rotate();
    await bob.openTab(bob.dialog, 'Other keys');
    await bob.addOwnKey('late', late);
    await bob.saveHub();
    await bob.deployAnswering();
    await ann.restart();
    await ann.deployAnswering();
    const all = { secret: third, earlier: [fourth, second, first], own: { guest, late } };
    assert.deepEqual(ann.saved(), all);

    await ann.restart();
    for (const [index, secret] of [first, second, third, fourth].entries()) {
      await (await ann.device(`bts-${index}`, { secret })).acknowledged();
    }
    assert.deepEqual(ann.faults, []);
  });

  scenario('survive "Merge" and "Ignore & deploy", and a clash is named', async (rig) => {
    const old = generateKey();
    const ann = await User.arrive(rig, { keys: { earlierSecrets: [old] } });
    const bob = await ann.colleague();
    const [annKey, bobKey, pump] = [generateKey(), generateKey(), generateKey()];
    const renameFlow = (user, name) =>
      user.page.evaluate(`RED.nodes.node('gw-decode').name = '${name}'`);

    await bob.openHub('Other keys');
    await bob.addOwnKey('pump', pump);
    await bob.saveHub();
    await ann.openHub();
    const second = await ann.rotate();
    await ann.saveHub();
    await renameFlow(ann, 'one');
    await ann.deployAnswering();
    await bob.page.locator('#red-ui-header-button-deploy').click();
    await bob.page.locator('#red-ui-deploy-dialog-confirm-deploy-merge:not(.disabled)').click();
    // After a merge, the editor no longer knows which credentials the hub has.
    await bob.openHub('Other keys');
    await bob.dialog.getByText('Secret 2').waitFor();
    await bob.saveHub();
    await bob.deployAnswering();
    assert.deepEqual(ann.saved(), { secret: second, earlier: [ann.secret, old], own: { pump } });

    await bob.openHub('Other keys');
    await bob.addOwnKey('guest', bobKey);
    await bob.dialog.locator('li', { hasText: 'Secret 2' }).getByText('remove').click();
    await bob.answer('Remove it');
    await bob.saveHub();
    await ann.openHub('Other keys');
    await ann.addOwnKey('guest', annKey);
    await ann.dialog.locator('li', { hasText: 'Secret 2' }).getByText('make current').click();
    await ann.saveHub();
    await renameFlow(ann, 'two');
    await ann.deployAnswering();
    await bob.deployAnswering('Ignore & deploy');
    await bob.page.getByText('VReg hub: key not added: guest has another key of its own').waitFor();
    await bob.page.getByText('VReg hub: earlier secret not removed: it has become').waitFor();
    await bob.picture('hub-clash');
    const own = { pump, guest: annKey };
    assert.deepEqual(ann.saved(), { secret: old, earlier: [second, ann.secret], own });

    await ann.nodeRed.line(/guest has another key/);
    const shown = ann.nodeRed.lines.join() + fs.readFileSync(path.join(ann.userDir, 'flows.json'));
    for (const key of [old, second, annKey, bobKey, pump]) assert.ok(!shown.includes(key));
    assert.deepEqual(ann.faults, []);
  });

  scenario("are not replaced by a simulator's secret", async (rig) => {
    const ann = await User.arrive(rig, { credentials: {} });
    const bob = await ann.colleague();
    await bob.page.locator('#gw-decode').waitFor();
    await bob.page.evaluate(`RED.view.importNodes([
      { id: 'sim', type: 'vreg-simulator', hub: 'gw-hub', device: 'sim-01', x: 200, y: 400 },
    ], { applyNodeDefaults: true, touchImport: true })`);
    await bob.page.getByText('Generated a fleet secret').waitFor();
    await ann.openHub();
    await ann.button('Generate').dblclick();
    await ann.dialog.getByText('Copy it to a safe place').waitFor();
    const secret = await ann.secretField.inputValue();
    await ann.saveHub();
    await ann.deployAnswering();
    await bob.deployAnswering();
    assert.deepEqual(ann.saved(), { secret, earlier: [], own: {} });
  });
});

describe("a hub's keys", () => {
  scenario('go one at a time and only when asked, and none that is typed is lost', async (rig) => {
    const [a, b, c, d, typed, earlier] = Array.from({ length: 6 }, generateKey);
    const user = await User.arrive(rig, { keys: { deviceKeys: { a, b, c } } });
    const { page } = user;
    await page.setViewportSize({ width: 1024, height: 768 });
    const dialog = await user.openHub('Other keys');

    await dialog.locator('#vreg-own-list button').first().dblclick();
    await page.getByText('Remove the key of a?').waitFor();
    await page.getByRole('button', { name: 'Remove it' }).dblclick();
    await until(async () => (await dialog.locator('#vreg-own-list li').count()) === 2);
    await page.locator('.red-ui-notification').waitFor({ state: 'detached' });

    await user.typeOwnKey('b', '');
    await dialog.locator('#vreg-add-own').dblclick();
    await page.getByText('b already has a key of its own').waitFor();
    await user.answer('Cancel');
    await dialog.getByLabel('Id of the device').fill('c');
    await page.keyboard.press('Enter');
    await page.keyboard.insertText(d);
    await page.keyboard.press('Enter');
    await user.answer('Replace it');
    await dialog.getByLabel('Earlier secret').fill('${VREG_EARLIER}');
    await page.keyboard.press('Enter');
    await dialog.getByText('VREG_EARLIER is not set').waitFor();
    await user.picture('hub-keys-narrow');
    await dialog.locator('#vreg-earlier-list').getByText('remove').click();
    await user.answer('Remove it');

    // Add is pressed, but no answer ever comes.
    await page.route('**/vreg/keys', () => {});
    await dialog.getByLabel('Earlier secret').fill(earlier);
    await user.typeOwnKey('typed', typed);
    await page.keyboard.press('Enter');
    await user.saveHub();
    await user.deployAnswering();
    const kept = { secret: user.secret, earlier: [earlier], own: { b, c: d, typed } };
    assert.deepEqual(user.saved(), kept);

    await page.unrouteAll();
    await page.route('**/vreg/keys', (route) => route.abort());
    await user.openHub();
    await user.button('Replace…').click();
    await user.dialog.locator('section').getByText('Node-RED did not answer').waitFor();
    await user.saveHub();
    await page.unrouteAll();

    await user.openHub('Other keys');
    await user.typeOwnKey('b', a);
    await user.saveHub();
    await user.markedInvalid();
    await user.openHub('Other keys');
    await user.dialog.getByText('Key not added: b has another key of its own').waitFor();
    assert.equal(await user.dialog.getByLabel('Its key').inputValue(), a);
    await user.picture('hub-refused');
    await user.saveHub();
    await user.deployAnswering('Confirm deploy');
    assert.deepEqual(user.saved(), kept);
    assert.deepEqual(user.faults, []);
  });

  scenario('can go back after a rotation, and say who uses a secret', async (rig) => {
    const user = await User.arrive(rig, {
      credentials: { secret: '${FLEET}' },
      env: { FLEET: rig.secret.toString('base64') },
    });
    const { page } = user;
    await (await user.device('bts-01')).acknowledged();
    await (await user.device('bts-02')).acknowledged();

    await user.openHub();
    await user.rotate('Discard the old one');
    await user.provision('bts-03');
    await page.locator('#node-config-dialog-cancel').click();
    await page.getByText('the line that you got may not work').waitFor();
    await user.answer('Close');
    await user.done();
    await user.openHub();
    await user.rotate('Discard the old one');
    await user.saveHub();
    while (await page.evaluate('RED.history.depth()')) await user.undo();

    await user.openHub();
    const second = await user.rotate();
    assert.equal(await user.provision('bts-03'), keyOf(second, 'bts-03'));
    assert.equal(await user.secretField.isEditable(), false);
    const third = await user.rotate();
    await user.saveHub();
    await user.deployAnswering();
    assert.deepEqual(user.saved(), { secret: third, earlier: [second, '${FLEET}'], own: {} });

    while (await page.evaluate('RED.history.depth()')) await user.undo();
    await page.getByText('Undo does not change keys that are deployed').waitFor();
    await user.answer('Close');
    const row = (await user.openHub('Other keys')).locator('li', {
      hasText: '${FLEET}, 2 devices',
    });
    await row.getByText('remove').click();
    await page.getByText('2 devices last connected with this secret').waitFor();
    await user.picture('hub-remove');
    await user.answer('Cancel');
    await row.getByText('make current').click();
    await user.saveHub();
    await user.deployAnswering();
    assert.deepEqual(user.saved(), { secret: '${FLEET}', earlier: [third, second], own: {} });
    assert.deepEqual(user.faults, []);
  });

  scenario('stay as they are when the secret is cleared or is a password', async (rig) => {
    const user = await User.arrive(rig);
    const unchanged = { secret: user.secret, earlier: [], own: {} };
    await user.openHub();
    await user.rotate('Discard the old one');
    await user.secretField.fill('');
    await user.dialog.getByPlaceholder('Name').fill('North');
    await user.saveHub();
    await user.deployAnswering();
    assert.deepEqual(user.saved(), unchanged);

    await user.openHub();
    await user.rotate('Discard the old one');
    await user.secretField.fill('my password');
    await user.saveHub();
    await user.markedInvalid();
    await user.openHub();
    await user.dialog.getByText('the key is 7 bytes long').waitFor();
    assert.equal(await user.secretField.inputValue(), 'my password');
    await user.picture('hub-password');
    await user.saveHub();
    await user.deployAnswering('Confirm deploy');
    await user.page.getByText('North: fleet secret not changed').waitFor();
    assert.deepEqual(user.saved(), unchanged);
    await (await user.device('bts-01')).acknowledged();
    assert.deepEqual(user.faults, []);
  });

  scenario('last while their hub is disabled, and are not deleted in silence', async (rig) => {
    const user = await User.arrive(rig);
    const { page } = user;
    await user.openHub();
    const second = await user.rotate();
    await user.dialog.locator('.red-ui-toggleButton').click();
    await user.saveHub();
    await user.deployAnswering();
    assert.equal((await user.exported('gw-hub')).d, true);
    await user.openHub();
    const third = await user.rotate();
    await user.saveHub();
    await user.deployAnswering();
    const all = { secret: third, earlier: [second, user.secret], own: {} };
    assert.deepEqual(user.saved(), all);

    await user.openHub();
    await user.button('Delete').click();
    await page.getByText('Deploying will erase the keys of VReg hub').waitFor();
    await user.answer('Close');
    await user.done('#node-dialog-cancel');
    await user.undo();
    await user.deployAnswering();
    assert.deepEqual(user.saved(), all);
    assert.deepEqual(user.faults, []);
  });

  scenario('of a new hub survive restarts before and after its first deploy', async (rig) => {
    const user = await User.arrive(rig);
    const { page } = user;
    await user.edit('gw-decode');
    await page.locator('#node-input-btn-hub-add').click();
    user.dialog = page.locator('.red-ui-tray', { has: page.locator('#vreg-generate') });
    await user.button('Generate').click();
    await user.dialog.getByText('Copy it to a safe place').waitFor();
    const secret = await user.secretField.inputValue();
    await user.saveHub();
    const { hub } = await user.exported('gw-decode');
    await page.evaluate(`RED.nodes.eachNode((node) => { if (node.hub) node.hub = '${hub}'; })`);
    await user.restart();
    await user.deployAnswering();
    await user.restart();
    await (await user.device('bts-01', { secret })).acknowledged();

    await page.reload();
    await user.openHub('Other keys');
    await user.addOwnKey('guest', user.secret);
    await user.saveHub();
    await user.deployAnswering();
    assert.deepEqual(user.saved(hub), { secret, earlier: [], own: { guest: user.secret } });
    assert.deepEqual(user.saved(), { secret: user.secret, earlier: [], own: {} });
  });
});

describe("the hub's dialog", () => {
  scenario('tells hubs apart, and names a blocked or mistyped id', async (rig) => {
    const user = await User.arrive(rig, {
      change(flow) {
        flow.find(({ id }) => id === 'gw-hub').blocked = 'stolen';
        flow.push({ id: 'copy', type: 'vreg-hub', blocked: [{}, null], suites: 7 });
      },
    });
    await user.page.setViewportSize({ width: 1024, height: 768 });
    await user.edit('gw-decode');
    const choices = await user.page.locator('#node-input-hub option').allTextContents();
    assert.deepEqual(choices.slice(0, 2), ['VReg hub (copy)', 'VReg hub (gw-hub)']);
    await user.done('#node-dialog-cancel');

    const dialog = await user.openHub();
    await user.provision('stolen');
    await dialog.getByText('The id stolen is blocked').waitFor();
    await user.picture('hub-blocked-narrow');
    await user.openTab(dialog, 'Access');
    await dialog.getByLabel('Blocked devices').fill('stolen board');
    await dialog.getByText('"stolen board" blocks nothing').waitFor();
    await user.saveHub();
    await user.markedInvalid();
    assert.deepEqual((await user.exported('gw-hub')).blocked, ['stolen board']);
    assert.deepEqual(user.faults, []);
  });
});
