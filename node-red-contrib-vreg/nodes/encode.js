// vreg-encode: writes and reads in; frames and results out.
'use strict';

const { quote } = require('../lib/cast/error');
const { TIMEOUTS } = require('../lib/hub/limits');
const { parseNumber } = require('../lib/values');
const { convertAgain } = require('./runtime/cast-convert');
const { noteOf } = require('./runtime/cast-note');
const { watchDeploys } = require('./runtime/deploys');
const { EchoFilter } = require('./runtime/echo');
const { Failures } = require('./runtime/failure');
const { findPair } = require('./runtime/find-pair');
const { TOO_DEEP, isTooDeep, outlineOf } = require('./runtime/nesting');
const { errorOf, resultMessage } = require('./runtime/results');
const { StatusLine, broken } = require('./runtime/status');
const { settingText } = require('./runtime/text');
const { splitTopic } = require('./runtime/topic');
const { takeWait } = require('./runtime/waited');

/**
 * @import { EncodeNode, Message, Red, Settings } from './runtime/types'
 * @typedef {{ device: string, register: string }} Target
 */

const ACTIONS = ['write', 'read', 'message'];
const BAD_TIMEOUT = 'Time-out must be 0.25 to 3600 seconds';
const UNWIRED = 'wire the first output to mqtt out or serial out';

/**
 * The node's settings come first. The topic supplies what they leave out.
 * @param {Target} fixed
 * @param {unknown} topic
 * @returns {Target}
 */
function targetOf({ device, register }, topic) {
  const word = typeof topic === 'string' || typeof topic === 'number' ? String(topic) : '';
  const fromTopic = splitTopic(topic) ?? { device: word, register: device ? word : '' };
  return { device: device || fromTopic.device, register: register || fromTopic.register };
}

/**
 * @param {string} setting Seconds, or blank for automatic.
 * @returns {number | undefined} Milliseconds; NaN if the setting is wrong.
 */
function timeoutOf(setting) {
  if (setting === '') return undefined;
  try {
    const ms = Math.ceil(parseNumber(setting) * 1000);
    return ms >= TIMEOUTS.shortest && ms <= TIMEOUTS.longest ? ms : NaN;
  } catch {
    return NaN;
  }
}

/**
 * @param {string} action
 * @param {Target} target
 */
function faultOf(action, { device, register }) {
  if (!ACTIONS.includes(action)) return `${quote(action)} is not write, read or message`;
  if (!device) return 'no device: set Device, or msg.topic to <device>/<register>';
  if (!register && action !== 'message') {
    return 'no register: set Register, or msg.topic to <device>/<register>';
  }
  return undefined;
}

/** @param {Red} RED */
module.exports = function (RED) {
  const deploys = watchDeploys(RED);

  /**
   * @this {EncodeNode}
   * @param {Settings} settings
   */
  function VregEncode(settings) {
    RED.nodes.createNode(this, settings);
    deploys.enrol(this, { takesWrites: true });
    const { host, pair, problem, statusOr } = findPair(RED, settings);
    const fixed = {
      device: settingText(settings.device),
      register: settingText(settings.register),
    };
    const timeout = timeoutOf(settingText(settings.timeout));
    const badSetting = Number.isNaN(timeout) ? BAD_TIMEOUT : undefined;
    const isWired = () =>
      (this.wires?.[0] ?? []).some((id) => (RED.nodes.getNode(id)?.type ?? 'debug') !== 'debug');
    const status = new StatusLine(this, () =>
      statusOr(() => {
        const fault = isWired() ? badSetting : UNWIRED;
        return fault ? broken(fault) : { fill: 'green', shape: 'ring', text: 'ready' };
      }),
    );
    const failures = new Failures(this);
    const echoes = new EchoFilter();

    pair?.join('encode', {
      node: this,
      status,
      isWired,
      onFrame: (route, payload) => {
        // A fresh message, since mqtt out would obey an inbound retain or qos.
        const _msgid = pair.frameId;
        if (route.endsWith('/down')) this.send({ _msgid, topic: route, payload });
        else this.send({ _msgid, ...(route && { port: route }), payload });
      },
    });
    if (!pair) status.refresh();

    this.host = host;
    /** @type {EncodeNode['give']} */
    this.give = (result, request, done) => {
      const error = errorOf(result);
      const news = error?.message ?? `${result.topic}: ${result.vreg.result}`;
      status.notice(error ? 'red' : 'green', news);
      this.send([null, result]);
      if (!request) return;
      if (error) failures.report(error, request, done);
      else done?.();
    };

    /**
     * A deploy may have replaced or removed this node while the device was answering.
     * @param {Message} result
     * @param {Message} request
     * @param {(error?: Error) => void} done
     */
    const finish = (result, request, done) =>
      deploys.held.whenBack(this.id, () => {
        const heir = RED.nodes.getNode(this.id) ?? pair?.members.encode[0]?.node ?? this;
        /** @type {EncodeNode} */ (heir).give(result, request, heir === this ? done : undefined);
      });

    /**
     * @param {Message} request
     * @param {Target} target
     * @param {string | undefined} reason
     */
    const refusal = (request, { device, register: asked }, reason) => {
      const known = host?.hub?.describeRegister(device, asked);
      const register = known?.id ?? (asked || undefined);
      const outcome = { name: register, ...known, device, register, result: 'refused', reason };
      return resultMessage(isTooDeep(request) ? outlineOf(request) : request, outcome);
    };
    /** @type {EncodeNode['refuse']} */
    this.refuse = (msg, reason) => this.give(refusal(msg, targetOf(fixed, msg.topic), reason));

    this.on('input', (/** @type {Message} */ msg, _send, done) => {
      const action = (settings.action === 'msg' ? msg.action : settings.action) || 'write';
      const target = targetOf(fixed, msg.topic);
      if (action === 'message') target.register = '';
      const { device, register } = target;
      const waited = takeWait(msg);
      if (isTooDeep(msg)) return finish(refusal(msg, target, TOO_DEEP), msg, done);
      const number = host?.hub?.describeRegister(device, register)?.id;
      if (action === 'write' && echoes.isEcho(msg, device, register, number)) return done();

      const reason = problem() ?? badSetting ?? faultOf(action, target);
      if (reason || !pair) return finish(refusal(msg, target, reason), msg, done);

      const note = noteOf(msg);
      /** @type {import('../lib/hub/services/requests/request').Ask} */
      const ask = { action, device, register: register || undefined, value: msg.payload, timeout };
      ask.waited = waited;
      let requested = msg.payload;
      if (note && action === 'write') {
        ask.convert = (find) => {
          // A value that cannot be converted has only the user's units.
          requested = note.asked.value;
          const write = convertAgain(note, device, find, fixed.register);
          requested = write.value;
          return write;
        };
      }
      pair.link.request(ask, (outcome) =>
        finish(resultMessage(msg, outcome, requested), msg, done),
      );
    });
  }

  RED.nodes.registerType('vreg-encode', VregEncode);
};
