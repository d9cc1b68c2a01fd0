'use strict';

const assert = require('node:assert/strict');
const { Window } = require('../../lib/hub/session/window');

describe("a device's window", () => {
  it('counts each frame in flight by its own size and time, after others were freed', () => {
    const window = new Window(200, 0);
    window.add({ counter: 0, size: 39, sentAt: 0, answered: false });
    assert.equal(window.release(1, 1, 0), 0);

    window.add({ counter: 1, size: 45, sentAt: 1000, answered: true });
    window.add({ counter: 2, size: 60, sentAt: 1050, answered: false });
    assert.equal(window.room(1050), 200 - 45 - 60);
    assert.equal(window.room(1120), 200 - 60);
    assert.equal(window.release(1, 3, 1120), undefined);
    assert.equal(window.release(2, 3, 1200), 1000);
    assert.equal(window.waitMs, 1.5 * 200 + 100);
  });
});
