import { textOf } from './elements.js';
import { HubKeys } from './hub-keys.js';
import { checkDeviceId } from './names.js';
import { addSidebar, removeSidebar } from './sidebar.js';

const ALL_SUITES = [1, 2];

/** Ids may be pasted as lines, as a list with commas, or as a spreadsheet's cells. */
const blockedIds = () => [...new Set(textOf($('#vreg-blocked')).match(/[^\s,;"']+/g))];

const chosenSuites = () =>
  $('.vreg-suite:checked')
    .toArray()
    .map((box) => Number($(box).val()));

/** @param {string[]} ids */
function checkBlocked(ids) {
  const wrong = ids.find((id) => checkDeviceId(id) !== true);
  return wrong === undefined || `Blocked id number ${ids.indexOf(wrong) + 1} is not a device id`;
}

/** @param {number[]} suites */
const checkSuites = (suites) => suites.length > 0 || 'Accept at least one cipher suite';

function showAccessProblems() {
  const [blocked, suites] = [checkBlocked(blockedIds()), checkSuites(chosenSuites())];
  $('#vreg-blocked').toggleClass('input-error', blocked !== true);
  $('#vreg-access-problem').text([blocked, suites].filter((check) => check !== true).join('. '));
}

/** @type {Definition} */
window.vregHub = {
  category: 'config',
  defaults: {
    name: { value: '' },
    blocked: {
      value: [],
      /** @type {Validator} */
      validate: (ids, _options) => checkBlocked(ids ?? []),
    },
    suites: {
      value: ALL_SUITES,
      /** @type {Validator} */
      validate: (suites, _options) => checkSuites(suites ?? ALL_SUITES),
    },
  },
  credentials: { secret: { type: 'password' }, keys: { type: 'password' } },
  label() {
    return this.name || 'VReg hub';
  },
  onpaletteadd: addSidebar,
  onpaletteremove: removeSidebar,
  oneditprepare() {
    const tabs = RED.tabs.create({
      id: 'vreg-hub-tabs',
      /** @param {{ id: string }} tab */
      onchange: (tab) => $('.vreg-tab').hide().filter(`#${tab.id}`).show(),
    });
    tabs.addTab({ id: 'vreg-tab-fleet', label: 'Fleet' });
    tabs.addTab({ id: 'vreg-tab-keys', label: 'Other keys' });
    tabs.addTab({ id: 'vreg-tab-access', label: 'Access' });
    setTimeout(() => tabs.resize());

    new HubKeys(this.id);
    $('#vreg-blocked').val((this.blocked ?? []).join('\n'));
    $('.vreg-suite').val((this.suites ?? ALL_SUITES).map(String));
    $('#vreg-tab-access').on('input change', showAccessProblems);
    showAccessProblems();
  },
  oneditsave() {
    this.blocked = blockedIds();
    this.suites = chosenSuites();
  },
};
