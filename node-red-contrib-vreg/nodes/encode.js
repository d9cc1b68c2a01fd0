// vreg-encode: writes and reads in; frames and results out.
'use strict';

const { parseNumber } = require('../lib/values');
const { EchoFilter } = require('./runtime/echo');
const { failure } = require('./runtime/failure');
const { findPair } = require('./runtime/hub-host');
const { StatusLine } = require('./runtime/status');
const { splitTopic } = require('./runtime/topic');

/** @import { Message, Node, Red, Settings } from './runtime/types' */

const ACTIONS = ['write', 'read', 'message'];
const SUCCESSES = ['applied', 'read', 'sent'];
const LONGEST_TIMEOUT_S = 3600;

/** @param {unknown} setting */
const text = (setting) => String(setting ?? '').trim();

/**
 * The node's settings come first. The topic supplies what they leave out.
 * @param {Settings} settings
 * @param {unknown} topic
 */
function targetOf(settings, topic) {
  const device = text(settings.device);
  const word = typeof topic === 'string' || typeof topic === 'number' ? String(topic) : '';
  const fromTopic = splitTopic(topic) ?? { device: word, register: device ? word : '' };
  return {
    device: device || fromTopic.device,
    register: text(settings.register) || fromTopic.register,
  };
}

/**
 * @param {unknown} setting Seconds, or blank for automatic.
 * @returns {number | undefined} Milliseconds; NaN if the setting is wrong.
 */
function timeoutOf(setting) {
  if (text(setting) === '') return undefined;
  try {
    const seconds = parseNumber(setting);
    return seconds > 0 && seconds <= LONGEST_TIMEOUT_S ? Math.ceil(seconds * 1000) : NaN;
  } catch {
    return NaN;
  }
}

/** @param {Red} RED */
module.exports = function (RED) {
  /**
   * @param {Message} request
   * @param {Message} outcome
   * @returns {Message}
   */
  function resultMessage(request, outcome) {
    const { device, register, name, type, unit, result, reason, value } = outcome;
    const raw = outcome.raw?.toString('hex');
    const label = name ?? register;
    return {
      ...request,
      // EchoFilter tells one result from another by its id.
      _msgid: RED.util.generateId(),
      topic: label === undefined ? device : `${device}/${label}`,
      payload: value,
      vreg: { device, register, name, type, unit, raw, result, reason, requested: request.payload },
    };
  }

  /**
   * @this {Node}
   * @param {Settings} settings
   */
  function VregEncode(settings) {
    RED.nodes.createNode(this, settings);
    const { host, pair, problem, statusOr } = findPair(RED, settings);
    const status = new StatusLine(this, () =>
      statusOr(() => ({ fill: 'green', shape: 'ring', text: 'ready' })),
    );
    const timeout = timeoutOf(settings.timeout);
    const echoes = new EchoFilter();
    let closed = false;
    this.on('close', () => (closed = true));

    /** @type {import('./runtime/pair').Member} */
    const member = {
      status,
      onFrame: (route, payload) => {
        // A fresh message, since mqtt out would obey an inbound retain or qos.
        const _msgid = pair?.frameId;
        if (route.endsWith('/down')) this.send({ _msgid, topic: route, payload });
        else this.send({ _msgid, ...(route && { port: route }), payload });
      },
      onResult: (msg, error) => {
        status.notice(
          error ? 'red' : 'green',
          error?.message ?? `${msg.topic}: ${msg.vreg.result}`,
        );
        this.send([null, msg]);
      },
    };
    pair?.join('encode', this, member);
    if (!pair) status.refresh();

    /**
     * @param {Message} request
     * @param {Message} outcome
     * @param {(error?: Error) => void} done
     */
    const finish = (request, outcome, done) => {
      const msg = resultMessage(request, outcome);
      const { result, reason } = outcome;
      const verdict = result === 'unknown' ? 'unknown outcome' : result;
      const summary = [msg.topic, verdict].filter(Boolean).join(' ');
      const error = SUCCESSES.includes(result)
        ? undefined
        : failure(reason ? `${summary}: ${reason}` : summary, result);
      // A deploy may have replaced this node while the device was answering.
      const heir = closed ? RED.nodes.getNode(this.id) : undefined;
      (closed ? pair?.members.encode[0] : member)?.onResult?.(msg, error);
      if (heir && error) heir.error(error, request);
      else done(error);
    };

    /**
     * @param {string} action
     * @param {{ device: string, register: string }} target
     */
    const faultOf = (action, { device, register }) => {
      if (!ACTIONS.includes(action)) return `"${action}" is not write, read or message`;
      if (Number.isNaN(timeout)) return `Time-out must be up to ${LONGEST_TIMEOUT_S} seconds`;
      if (!device) return 'no device: set Device, or msg.topic to <device>/<register>';
      if (!register && action !== 'message') {
        return 'no register: set Register, or msg.topic to <device>/<register>';
      }
      return undefined;
    };

    this.on('input', (/** @type {Message} */ msg, _send, done) => {
      const action = (settings.action === 'msg' ? msg.action : settings.action) || 'write';
      const target = targetOf(settings, msg.topic);
      const { device } = target;
      const known =
        action === 'message' ? undefined : host?.hub?.describeRegister(device, target.register);
      if (action === 'write' && echoes.isEcho(msg, device, target.register, known?.id)) {
        return done();
      }

      const reason = problem() ?? faultOf(action, target);
      if (reason || !host || !pair) {
        const register = known?.id ?? (target.register || undefined);
        return finish(msg, { ...known, device, register, result: 'refused', reason }, done);
      }
      const register = action === 'message' ? undefined : target.register;
      pair.link.request({ action, device, register, value: msg.payload, timeout }, (outcome) =>
        host.deploys.whenRunning(() => finish(msg, outcome, done)),
      );
    });
  }

  RED.nodes.registerType('vreg-encode', VregEncode);
};
