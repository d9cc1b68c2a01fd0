// GET /vreg/devices, which scripts may read. It keeps the form that it had in the first release.
'use strict';

const { idsOf } = require('./census');
const { display, hostsOf } = require('./fleet');

const PAGE_SIZE = 50;

/** @param {Record<string, unknown>} query */
async function listDevices({ hub: hubId, search = '', show, page: wanted }) {
  const part = String(search).trim().toLowerCase();
  const hosts = hostsOf(hubId);
  const lists = hosts.map(async (host) =>
    (host.hub ? await idsOf(host.hub) : [])
      .filter((id) => id.toLowerCase().includes(part) && host.hub?.views.summary(id))
      .filter((id) => !show || host.online.has(id) === (show === 'online'))
      .map((id) => ({ host, id })),
  );
  const found = (await Promise.all(lists)).flat();
  const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const page = Math.min(Math.max(0, Math.trunc(Number(wanted)) || 0), pages - 1);
  const devices = found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(({ host, id }) => {
    const device = host.hub?.describe(id);
    const registers = device?.registers.map(({ id, name, unit, type, writable, value }) => {
      return { id, name, unit, type, writable, value: display(value) };
    });
    return { ...device, hub: host.name, hubId: host.id, registers };
  });
  const hubs = hosts.map(({ name, problem, online, hub }) => {
    const known = [...(hub?.devices() ?? [])].length;
    return { name, problem, online: online.size, known, counters: hub?.counters ?? {} };
  });
  return { now: Date.now(), hubs, found: found.length, page, pages, devices };
}

module.exports = { listDevices };
