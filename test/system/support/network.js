// The network between a browser and Node-RED, which a test can take away.
'use strict';

const net = require('node:net');

/** As with a phone out of range, connections stay open while it is down, and their bytes wait. */
class Network {
  #sockets = new Set();
  #isDown = false;

  async open(rig, url) {
    const server = net.createServer((near) => {
      const far = net.connect(Number(new URL(url).port), '127.0.0.1');
      this.#carry(near, far);
      this.#carry(far, near);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    rig.onClose(() => {
      server.close();
      for (const socket of this.#sockets) socket.destroy();
    });
    this.url = `http://127.0.0.1:${server.address().port}`;
    return this;
  }

  goDown() {
    this.#isDown = true;
    for (const socket of this.#sockets) socket.pause();
  }

  comeBack() {
    this.#isDown = false;
    for (const socket of this.#sockets) socket.resume();
  }

  #carry(from, to) {
    this.#sockets.add(from);
    from.on('data', (bytes) => to.write(bytes));
    from.on('error', () => {}); // It closes too.
    from.on('close', () => {
      this.#sockets.delete(from);
      to.end();
    });
    if (this.#isDown) from.pause();
  }
}

module.exports = { Network };
