'use strict';

const { VregError } = require('../../../errors');
const { encodeValue } = require('../../../values');
const { largestBody, record } = require('../../../wire/fields');
const { Down, Feature, Up } = require('../../../wire/numbers');
const { checkSize } = require('../requests/request');

/** An application's own bytes, each way. A message is never sent again. */
class Messages {
  feature = Feature.MESSAGES;
  /** @type {import('../../session/service').RecordFormat<Buffer[]>} */
  records = {
    first: Up.MESSAGE,
    last: Up.MESSAGE,
    empty: () => [],
    read: (_type, body, messages) => void messages.push(body.rest()),
  };
  #outlet;

  /** @param {Pick<import('..').ServiceParts, 'dispatcher' | 'outlet'>} parts */
  constructor({ dispatcher, outlet }) {
    this.#outlet = outlet;
    dispatcher.offer(['message'], this);
  }

  /**
   * @param {import('../../session/service').Arrival} arrival
   * @param {Buffer[] | undefined} messages
   */
  receive({ peer }, messages) {
    if (!messages) return;
    for (const data of messages) {
      const text = `message: ${peer.id}`;
      const event = { event: 'message', device: peer.id, data: Buffer.from(data), text };
      this.#outlet.event(peer.record.link, event);
    }
  }

  /** @type {import('../requests/request').Carrier['prepare']} */
  prepare(request, { connection }) {
    if (!connection) return false;
    if (!connection.services.includes(this)) {
      throw new VregError('no-messages', 'the device takes no messages');
    }
    const { value } = request.ask;
    request.bytes = encodeValue(typeof value === 'object' ? 'bytes' : 'string', value);
    checkSize(request.bytes, largestBody(connection.requestRoom), 'the device takes');
    return true;
  }

  /** @type {import('../requests/request').Carrier['begin']} */
  begin(request, _peer, connection) {
    return {
      connection,
      requests: [request],
      over: false,
      add: () => false,
      take(room) {
        const content = record(Down.MESSAGE, request.bytes);
        if (content.length > room) return undefined;
        request.decide('sent');
        this.over = true;
        return content;
      },
    };
  }
}

module.exports = { Messages };
