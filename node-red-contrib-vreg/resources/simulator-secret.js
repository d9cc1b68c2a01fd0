// An imported flow holds no credentials, and there is no default key. So that a flow with a
// simulator works at its first deploy, its hub gets a random fleet secret here.

import { formatEdits, generateKey, keysIn, tryEdits } from './hub-edits.js';

/** @param {EditorNode | undefined} hub */
const hasKeysInEditor = (hub) =>
  ['secret', 'keys', 'edits', 'has_secret', 'has_keys'].some((name) => hub?.credentials?.[name]);

/** @param {EditorNode} simulator */
async function keyHubOf(simulator) {
  const hub = RED.nodes.node(simulator.hub);
  // Flows that have only been loaded must stay as they were deployed.
  const imported = simulator.changed || RED.nodes.dirty();
  if (!imported || hub?.type !== 'vreg-hub' || hasKeysInEditor(hub)) return;
  // Only the runtime knows of a deployed secret.
  if (keysIn(await tryEdits(hub, [])).length > 0 || hasKeysInEditor(hub)) return;

  // An offer gives way to any key that another editor deploys first.
  const edits = formatEdits([{ action: 'offer-secret', key: generateKey() }]);
  // `_` is the editor's record of what is deployed.
  hub.credentials = { _: {}, has_edits: true, edits };
  hub.changed = true;
  RED.nodes.dirty(true);
  RED.notify("Generated a fleet secret for the simulator's hub. Deploy to start.", 'success');
}

/** @param {EditorNode} node */
function onAdd(node) {
  // The import ends first. If the runtime cannot be asked, the hub's status asks for a secret.
  if (node.type === 'vreg-simulator') setTimeout(() => keyHubOf(node).catch(() => {}));
}

export const keyNewHubs = () => RED.events.on('nodes:add', onAdd);
export const stopKeyingHubs = () => RED.events.off('nodes:add', onAdd);
