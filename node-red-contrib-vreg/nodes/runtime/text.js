// Text from users and devices, made safe for where it is shown.
'use strict';

/**
 * A line break or an escape code would forge a line of the log, so each is spelled out.
 * @param {string} text
 */
function oneLine(text) {
  return text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * @param {unknown} setting As saved in a flow, where any JSON can stand.
 * @returns {string} Trimmed; what is not text or a number is shown as JSON.
 */
function settingText(setting) {
  const value = setting ?? '';
  return (typeof value === 'object' ? JSON.stringify(value) : String(value)).trim();
}

module.exports = { oneLine, settingText };
