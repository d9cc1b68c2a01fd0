// `make demo`, run as a user runs it.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { Program } = require('../../extras/demo/program');
const { readSettings } = require('../../extras/demo/settings');
const { scenario, freePort, BUILD } = require('./support/rig');
const { until } = require('./support/until');

async function makeDemo(rig, env) {
  const port = await freePort();
  const demo = new Program('make', ['demo', `BUILD=${process.env.VREG_BUILD ?? 'build'}`], {
    MAKEFLAGS: '',
    PORT: String(port),
    MQTT_PORT: String(rig.mqttPort),
    MQTT_OPEN: '',
    VREG_SECRET: rig.secret.toString('base64'),
    ...env,
  });
  // A terminal sends Ctrl-C to the whole process group.
  demo.signalGroup = (signal) => demo.running && process.kill(-demo.child.pid, signal);
  const userDir = path.join(BUILD, 'demo', `node-red-${port}`);
  rig.onClose(() => {
    demo.signalGroup('SIGKILL');
    fs.rmSync(userDir, { recursive: true, force: true });
  });
  return Object.assign(rig.own('demo', demo), { port, userDir });
}

const readProc = (file) => fs.readFileSync(`/proc/${file}`, 'utf8');

function descendantsOf(pid) {
  const children = readProc(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

function isAlive(pid) {
  try {
    return !/\) Z /.test(readProc(`${pid}/stat`));
  } catch {
    return false;
  }
}

/** The addresses that listen on a port, as the kernel lists them. */
function listenersOn(port) {
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  const tables = ['net/tcp', 'net/tcp6'].filter((file) => fs.existsSync(`/proc/${file}`));
  const rows = tables.map(readProc).join('');
  return [...rows.matchAll(new RegExp(`: (\\w+):${hex} \\w+:0000 0A`, 'g'))].map((row) => row[1]);
}

describe('make demo', () => {
  scenario('serves on loopback, takes another device, and stops on Ctrl-C', async (rig) => {
    const demo = await makeDemo(rig);
    const [, url] = await demo.line(/Dashboard +(\S+)/);
    assert.equal(url, `http://127.0.0.1:${demo.port}/dashboard`);
    assert.equal((await fetch(url)).status, 200);
    for (const port of [demo.port, rig.mqttPort]) assert.deepEqual(listenersOn(port), ['0100007F']);

    const uplink = await rig.listener('vreg/demo/up');
    const guest = await rig.device('UartCounter', 'guest', { site: 'elsewhere' });
    await until(() => guest.lines.includes('Online.') && uplink.heard.length >= 2);

    const secret = rig.secret.toString('base64');
    assert.ok(!demo.lines.join('\n').includes(secret));
    assert.throws(() => execFileSync('grep', ['-rqF', '-e', secret, demo.userDir]), { status: 1 });

    const processes = descendantsOf(demo.child.pid);
    assert.ok(processes.length >= 4);
    demo.signalGroup('SIGINT');
    await demo.ended;
    assert.deepEqual(processes.filter(isAlive), []);
  });

  scenario('leaves nothing behind even when it is killed', async (rig) => {
    const demo = await makeDemo(rig);
    await demo.line(/Dashboard/);
    const processes = descendantsOf(demo.child.pid);
    demo.signalGroup('SIGKILL');
    await until(() => !processes.some(isAlive));
  });

  scenario('answers a taken port or a bad setting with one sentence', async (rig) => {
    const taken = await freePort();
    const squatter = net.createServer();
    await new Promise((resolve) => squatter.listen(taken, '127.0.0.1', resolve));
    rig.onClose(() => void squatter.close());
    const cases = [
      [{ PORT: taken }, `^Port ${taken} is taken: .* PORT=`],
      [{ MQTT_PORT: taken }, `^Port ${taken} is taken: .* MQTT_PORT=`],
      [{ PORT: 'http' }, '^PORT must be a port number'],
      [{ VREG_SECRET: 'c2hvcnQ=' }, '^VREG_SECRET must hold 32 bytes'],
      [{ CXX: 'no-such-compiler' }, '^The demo needs a C\\+\\+ compiler'],
    ];
    for (const [env, sentence] of cases) {
      const demo = await makeDemo(rig, env);
      assert.notEqual(await demo.ended, 0);
      const said = demo.lines.filter((line) => !/^make(\[\d+\])?: /.test(line));
      assert.match(said.join('\n'), new RegExp(`${sentence}.*$`));
    }
  });

  scenario('keeps the secret that it makes, and opens the broker only when asked', (rig) => {
    const first = readSettings({}, rig.folder);
    assert.deepEqual([first.port, first.mqttPort, first.mqttHost], [1880, 1883, '127.0.0.1']);
    assert.equal(fs.statSync(first.secretFile).mode & 0o777, 0o600);
    const second = readSettings({ MQTT_OPEN: '1' }, rig.folder);
    assert.deepEqual([second.secret, second.mqttHost], [first.secret, '0.0.0.0']);
    assert.notDeepEqual(readSettings({}, path.join(rig.folder, 'other')).secret, first.secret);
  });
});
