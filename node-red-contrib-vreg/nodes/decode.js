// vreg-decode: bytes in; readings and events out.
'use strict';

const { Table } = require('../lib/cast/table');
const { failure } = require('./runtime/failure');
const { findPair } = require('./runtime/hub-host');
const { Pacer } = require('./runtime/pacer');
const { StatusLine } = require('./runtime/status');

/** @import { Message, Node, Red, Settings } from './runtime/types' */

/** Rejections that a noisy line or a restart causes. They mend themselves, so are not logged. */
const PASSING = [
  ...['bad-length', 'bad-trailer', 'bad-crc', 'cut-frame'],
  ...['replayed', 'unknown-session', 'too-many-handshakes'],
];

const DROP_LOG_MS = 5000;

const BUFFER_ADVICE = {
  MQTT: 'set Output to "a Buffer" in the mqtt in node',
  serial: 'set the serial port to split "after a timeout of" 1 ms and deliver "binary buffers"',
};

/**
 * @param {Message} msg
 * @returns {'MQTT' | 'serial'}
 */
function transportOf({ topic, qos, port }) {
  const isMqtt = typeof topic === 'string' && (qos !== undefined || topic.endsWith('/up'));
  return isMqtt && port === undefined ? 'MQTT' : 'serial';
}

/** @param {unknown} topic */
const isGatewayChatter = (topic) => typeof topic === 'string' && /\/(status|down)$/.test(topic);

/**
 * Built up from `{}`. After one burst, V8 would put every object from a filled literal straight
 * into its old generation, which makes the collection of readings twice as dear.
 * @param {import('../lib/hub/link').Reading} reading
 * @param {string | undefined} frameId
 */
function readingMessage(reading, frameId) {
  /** @type {Message} */
  const msg = {};
  msg._msgid = frameId;
  msg.topic = `${reading.device}/${reading.name}`;
  msg.payload = reading.value;
  msg.vreg = {};
  msg.vreg.device = reading.device;
  msg.vreg.register = reading.register;
  msg.vreg.name = reading.name;
  msg.vreg.type = reading.type;
  msg.vreg.unit = reading.unit;
  msg.vreg.timestamp = reading.timestamp;
  // Hex, since a dashboard chart stops working once its messages hold over ten Buffers.
  msg.vreg.raw = reading.raw.toString('hex');
  msg.vreg.id = reading.id;
  return msg;
}

/** @param {Red} RED */
module.exports = function (RED) {
  /**
   * @this {Node}
   * @param {Settings} settings
   */
  function VregDecode(settings) {
    RED.nodes.createNode(this, settings);
    const { host, pair, problem, statusOr } = findPair(RED, settings);
    const status = new StatusLine(this, () =>
      statusOr(() => {
        const count = host?.online.size;
        if (!count) return { fill: 'grey', shape: 'ring', text: 'no device online' };
        return { fill: 'green', shape: 'dot', text: `${count} online` };
      }),
    );
    // The Device and Register settings choose readings just as a cast rule's do.
    const filter = new Table([{ device: settings.device, register: settings.register }]);
    const filters = Boolean(settings.device || settings.register);
    /** @type {string | undefined} The first that was used. Replies can leave by only one. */
    let ownTransport;
    // The hub limits the rate of rejections, but must tell the flow of every gap.
    let dropLoggedAt = -Infinity;
    const mayLogDrop = () => {
      if (performance.now() - dropLoggedAt < DROP_LOG_MS) return false;
      dropLoggedAt = performance.now();
      return true;
    };

    pair?.join('decode', this, {
      status,
      onReading: (reading) => {
        const { device, name, register } = reading;
        if (filters && filter.forReading(device, name, register).length === 0) return;
        this.send(readingMessage(reading, pair.frameId));
      },
      onEvent: (event) => {
        if (event.event === 'rejected' || event.event === 'dropped') {
          const passing = PASSING.includes(String(event.cause));
          status.notice(passing ? 'yellow' : 'red', event.text);
          if (!passing && (event.event !== 'dropped' || mayLogDrop())) this.warn(event.text);
        }
        if (event.device && !filter.rules[0].coversDevice(event.device)) return;
        this.send([null, { ...(event.device && { topic: event.device }), payload: event }]);
      },
    });
    if (!pair) status.refresh();

    /**
     * @param {Message} msg
     * @returns {string | undefined} What is wrong with the message.
     */
    const take = (msg) => {
      const { topic, payload } = msg;
      const transport = transportOf(msg);
      const isUplink = transport === 'MQTT' && topic.endsWith('/up');
      if (!isUplink && isGatewayChatter(topic)) return undefined;
      if (!isUplink && transport === 'MQTT') {
        return `topic "${topic}" is not <prefix>/<gateway>/up: subscribe to vreg/+/up`;
      }
      if (!Buffer.isBuffer(payload)) {
        return `msg.payload is not a Buffer (${typeof payload}): ${BUFFER_ADVICE[transport]}`;
      }
      if ((ownTransport ??= transport) !== transport) {
        return `this node takes ${ownTransport}: give ${transport} a pair with its own Link`;
      }
      if (!pair) return undefined;
      pair.frameId = msg._msgid;
      if (isUplink) pair.link.receiveMessage(payload, `${topic.slice(0, -2)}down`);
      else pair.link.receiveStream(payload, `${msg.port ?? ''}`);
      return undefined;
    };

    /** @type {(msg: Message, done: (error?: Error) => void) => void} */
    const handle = (msg, done) => {
      // Frames that are left here are not acknowledged, so devices send their readings again.
      if (host?.deploys.paused || problem()) return done();
      const fault = take(msg);
      if (!fault) return done();
      status.notice('red', fault);
      done(failure(fault, 'input'));
    };

    const pacer = new Pacer({
      afterBatch: () => pair?.endBatch(),
      // With no message: copying one for a catch node may be what threw.
      onError: (error) => this.error(error),
    });
    this.on('close', () => pacer.drain());
    this.on('input', (msg, _send, done) => {
      if (pacer.add(() => handle(msg, done))) return;
      status.notice('yellow', 'overloaded: devices will send again');
      done();
    });
  }

  RED.nodes.registerType('vreg-decode', VregDecode);
};
