// Keeps the editor's validation mark on each cast node true, so that Deploy asks before a faulty
// table goes out. A validator must answer at once, so it gives what the runtime last said.

import { fetchFindings } from './cast-preview.js';
import { castNodes, lenderOf } from './cast-source.js';
import { debounce } from './elements.js';

/** Any of them may change a table, or a node's source. */
const EDITS = ['nodes:add', 'nodes:change', 'nodes:remove', 'flows:change'];
const FLEET_CHANGES = 'vreg/fleet';

/** @type {Map<string, { rules: string, faults: string[], isStale?: boolean }>} By node. */
const verdicts = new Map();

/** @param {EditorNode} node */
function verdictOn({ id, rules }) {
  const verdict = verdicts.get(id);
  return verdict?.rules === JSON.stringify(rules) ? verdict : undefined;
}

/** @param {EditorNode} node */
export const knownFaults = (node) => verdictOn(node)?.faults ?? [];

/** @param {EditorNode} node */
function mark(node) {
  const before = String(node.validationErrors);
  RED.editor.validateNode(node);
  if (String(node.validationErrors) === before) return;
  node.dirty = true;
  RED.view.redraw();
}

/** @param {EditorNode} node */
async function askRuntime(node) {
  const old = verdictOn(node);
  if ((old && !old.isStale) || lenderOf(node) || !node.rules?.length) return;
  const verdict = { rules: JSON.stringify(node.rules), faults: old?.faults ?? [], isStale: false };
  verdicts.set(node.id, verdict);
  try {
    verdict.faults = (await fetchFindings(node.rules)).flatMap(({ problem, warning }, index) =>
      problem || warning ? `Rule ${index + 1}: ${problem ?? warning}` : [],
    );
    mark(node);
  } catch {
    // Node-RED is away, or the login may not ask. The deployed node's status still tells.
    verdict.isStale = true;
  }
}

export function markAll() {
  for (const node of castNodes()) {
    mark(node);
    askRuntime(node);
  }
}

const markSoon = debounce(markAll);

function onFleetChange() {
  for (const verdict of verdicts.values()) verdict.isStale = true;
  markSoon();
}

export function startMarking() {
  for (const event of EDITS) RED.events.on(event, markSoon);
  RED.comms.subscribe(FLEET_CHANGES, onFleetChange);
}

export function stopMarking() {
  for (const event of EDITS) RED.events.off(event, markSoon);
  RED.comms.unsubscribe(FLEET_CHANGES, onFleetChange);
}
