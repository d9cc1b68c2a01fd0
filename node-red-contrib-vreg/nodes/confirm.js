// vreg-confirm: takes readings out of the journal, once the flow has stored them.
'use strict';

const { causeOf } = require('../lib/cast/error');
const { Failures, failure } = require('./runtime/failure');
const { hosts } = require('./runtime/hub-host');
const { TOO_DEEP, isTooDeep } = require('./runtime/nesting');
const { StatusLine } = require('./runtime/status');

/** @import { Message, Node, Red, Settings } from './runtime/types' */

const NO_ID = "msg.vreg.id is not a reading's id, or a list of them: keep it on the way here";

/** @param {Red} RED */
module.exports = function (RED) {
  /**
   * @this {Node}
   * @param {Settings} settings
   */
  function VregConfirm(settings) {
    RED.nodes.createNode(this, settings);
    let count = 0;
    const status = new StatusLine(this, () =>
      count > 0 ? { fill: 'green', shape: 'dot', text: `${count} confirmed` } : {},
    );
    const failures = new Failures(this);
    status.refresh();

    this.on('input', (/** @type {Message} */ msg, send, done) => {
      const { id, snapshot, result } = msg.vreg ?? {};
      // Snapshots and results often share a wire with readings, and are in no journal.
      const ids = [id ?? (snapshot || result ? [] : undefined)].flat();
      if (ids.some((one) => typeof one !== 'string')) {
        status.notice('red', NO_ID);
        return failures.report(failure(NO_ID, 'input'), msg, done);
      }
      for (const { hub } of hosts.values()) {
        for (const one of ids) if (hub?.journal.confirm(one)) count++;
      }
      status.refresh();
      try {
        send(msg);
        done();
      } catch (error) {
        failures.report(failure(isTooDeep(msg) ? TOO_DEEP : causeOf(error), 'input'), msg);
      }
    });
  }

  RED.nodes.registerType('vreg-confirm', VregConfirm);
};
