'use strict';

/**
 * Splits `<device>/<register>`. A register's name may hold slashes; a device's id cannot.
 * @param {unknown} topic
 * @returns {{ device: string, register: string } | undefined} Undefined if there is no slash.
 */
function splitTopic(topic) {
  const slash = typeof topic === 'string' ? topic.indexOf('/') : -1;
  if (slash < 0) return undefined;
  return { device: String(topic).slice(0, slash), register: String(topic).slice(slash + 1) };
}

module.exports = { splitTopic };
