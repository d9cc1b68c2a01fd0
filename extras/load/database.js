// A node that stands for a database. It passes on the ids of its readings in batches, late enough
// that the journal has had to write them.
'use strict';

const BATCH_MS = 500;

/** @param {import('node-red').NodeAPI} RED */
module.exports = function (RED) {
  /**
   * @this {import('node-red').Node}
   * @param {import('node-red').NodeDef} settings
   */
  function Database(settings) {
    RED.nodes.createNode(this, settings);
    /** @type {string[]} */
    let gathered = [];
    /** @type {string[]} */
    let storing = [];
    const timer = setInterval(() => {
      const batch = { payload: { stored: storing.length }, vreg: { id: storing } };
      if (storing.length > 0) this.send(batch);
      [storing, gathered] = [gathered, []];
    }, BATCH_MS);
    this.on('close', () => clearInterval(timer));
    this.on('input', (msg, _send, done) => {
      gathered.push(/** @type {any} */ (msg).vreg.id);
      done();
    });
  }

  RED.nodes.registerType('database', Database);
};
