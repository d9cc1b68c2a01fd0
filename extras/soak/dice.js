'use strict';

const { createCipheriv, createHash } = require('node:crypto');

/** Seeded randomness: a stream cipher's output. */
class Dice {
  #stream;
  #pool = Buffer.alloc(0);
  #used = 0;

  /** @param {string} seed */
  constructor(seed) {
    const key = createHash('sha256').update(seed).digest();
    this.#stream = createCipheriv('chacha20', key, Buffer.alloc(16));
  }

  /** @param {number} size */
  bytes(size) {
    return this.#stream.update(Buffer.alloc(size));
  }

  /**
   * @param {number} low
   * @param {number} high never reached
   */
  between(low, high) {
    if (this.#used === this.#pool.length) [this.#pool, this.#used] = [this.bytes(4096), 0];
    this.#used += 4;
    return low + (this.#pool.readUInt32LE(this.#used - 4) / 2 ** 32) * (high - low);
  }

  /**
   * Each tenfold range is as likely as the next.
   * @param {number} low
   * @param {number} high
   */
  spread(low, high) {
    return low * (high / low) ** this.between(0, 1);
  }

  /** @param {number} limit */
  below(limit) {
    return Math.floor(this.between(0, limit));
  }

  /** @param {number} probability */
  chance(probability) {
    return probability > 0 && this.between(0, 1) < probability;
  }

  /**
   * @template T
   * @param {readonly T[]} choices
   */
  pick(choices) {
    return choices[this.below(choices.length)];
  }
}

module.exports = { Dice };
