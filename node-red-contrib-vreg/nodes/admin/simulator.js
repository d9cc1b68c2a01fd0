// Lets the simulator's dialog check its registers with the code that will run them.
'use strict';

const { causeOf } = require('../../lib/cast/error');
const { readSignals } = require('../../lib/simulator/signals');

/** @param {import('../runtime/types').Red} RED */
function addSimulatorCheck(RED) {
  const permission = RED.auth.needsPermission('vreg.read');
  RED.httpAdmin.post('/vreg/simulator-check', permission, (request, response) => {
    try {
      readSignals(request.body?.registers);
      response.json({ problem: '' });
    } catch (error) {
      response.json({ problem: causeOf(error) });
    }
  });
}

module.exports = { addSimulatorCheck };
