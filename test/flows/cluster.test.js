// The arrangement in docs/scaling.md: two Node-RED instances on three NATS servers.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const mqtt = require('mqtt');
const { exampleFlow } = require('../../extras/demo/node-red');
const { Program } = require('../../extras/demo/program');
const { Fleet } = require('../../extras/load/fleet');
const { freePort, scenario } = require('../system/support/rig');
const { until } = require('../system/support/until');
const { launch, tapped } = require('./support/launch');

const DEVICES_AT_A_SERVER = 10;
const registers = [{ name: 'count', type: 'int32' }];

async function takesClients(port) {
  const options = { reconnectPeriod: 0, connectTimeout: 5000 };
  const client = await mqtt
    .connectAsync(`mqtt://127.0.0.1:${port}`, options, false)
    .catch(() => {});
  await client?.endAsync();
  return client !== undefined;
}

async function startCluster(rig) {
  const three = () => Promise.all([freePort(), freePort(), freePort()]);
  const [ports, routes] = [await three(), await three()];
  const servers = ports.map((port, index) => {
    const name = `nats-${index}`;
    const file = path.join(rig.folder, `${name}.conf`);
    const settings = `
      server_name: ${name}
      listen: "127.0.0.1:-1"
      jetstream { store_dir: "${path.join(rig.folder, name)}" }
      mqtt { listen: "127.0.0.1:${port}", stream_replicas: 3 }
      cluster {
        name: vreg
        listen: "127.0.0.1:${routes[index]}"
        routes: [${routes.map((route) => `"nats://127.0.0.1:${route}"`)}]
      }`;
    fs.writeFileSync(file, settings);
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    return rig.own(name, new Program('nats-server', ['-c', file], env));
  });
  // A server that is ready does not always log the cluster's leader, so ask it.
  for (const port of ports) await until(() => takesClients(port));
  return { servers, ports };
}

/** The gateway example, with one mqtt in node for each prefix that the instance serves. */
function serving(prefixes, port) {
  const { flow, hubId } = exampleFlow('mqtt-gateway', port);
  const up = flow.find(({ type }) => type === 'mqtt in');
  const inputs = prefixes.map((prefix) => ({ ...up, id: prefix, topic: `${prefix}/+/up` }));
  return { flow: [...flow.filter((node) => node !== up), ...inputs], hubId };
}

describe('two instances on a NATS cluster', () => {
  scenario('lose no reading when one instance and one server are killed', async (rig) => {
    const { servers, ports } = await startCluster(rig);
    const [east, west] = await Promise.all([
      launch(rig, serving(['east'], ports[0])),
      launch(rig, serving(['west'], ports[1])),
    ]);
    await Promise.all([east, west].map((instance) => instance.line(/Connected to broker/)));

    // Each instance has gateways on every server, and each gateway can fall back on the others.
    const fleets = ['east', 'west'].flatMap((prefix) =>
      ports.map((_, first) => {
        const inTurn = [...ports.slice(first), ...ports.slice(0, first)];
        const fleet = new Fleet({ ports: inTurn, prefix, secret: rig.secret });
        rig.onClose(() => fleet.close());
        for (let i = 0; i < DEVICES_AT_A_SERVER; i++) {
          fleet.add({ id: `${prefix}-${first}-${i}`, registers });
        }
        return fleet;
      }),
    );
    const devices = fleets.flatMap((fleet) => fleet.devices);
    const settled = () => fleets.every((fleet) => fleet.settled);
    await until(settled);
    assert.deepEqual(
      fleets.map(({ client }) => client.stream.remotePort),
      [...ports, ...ports],
    );

    let count = 0;
    const timer = setInterval(() => {
      count++;
      for (const device of devices) device.set('count', count);
    }, 250);
    rig.onClose(() => clearInterval(timer));
    const reached = (instance, value) =>
      new Set(
        instance
          .heard('readings')
          .filter(({ payload }) => payload === value)
          .map(({ vreg }) => vreg.device),
      );
    await until(() => reached(east, 4).size + reached(west, 4).size === devices.length);
    assert.ok([...reached(east, 4)].every((id) => id.startsWith('east-')));
    assert.ok([...reached(west, 4)].every((id) => id.startsWith('west-')));

    await Promise.all([west.stop('SIGKILL'), servers[1].stop('SIGKILL')]);
    const orphaned = count + 4;
    await until(() => count > orphaned);
    await east.deploy(tapped(serving(['east', 'west'], ports[0]).flow), 'nodes');
    await until(() => reached(east, orphaned).size === devices.length);
    clearInterval(timer);
    await until(() => settled() && reached(east, count).size === devices.length);

    // A reading whose Ack died with its hub comes twice, with the same id.
    const heard = [...west.heard('readings'), ...east.heard('readings')];
    const unique = [...new Map(heard.map((msg) => [msg.vreg.id, msg])).values()];
    const everyCount = Array.from({ length: count + 1 }, (_, value) => value);
    for (const { id } of devices) {
      const values = unique.filter(({ vreg }) => vreg.device === id).map(({ payload }) => payload);
      assert.deepEqual(values, everyCount, id);
    }
  });
});
