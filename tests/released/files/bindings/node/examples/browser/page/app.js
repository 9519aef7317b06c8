// Draws the replica's snapshot, at most once a frame, and wires up the controls.

import { follow, invoke, replica } from './connection.js';
import { approvalView, messageView, partView, requestView } from './views.js';

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const prompt = /** @type {HTMLTextAreaElement} */ (byId('prompt'));
const composer = /** @type {HTMLFormElement} */ (byId('composer'));

/** What an event leaves alone keeps its identity, so an object that was drawn once is never drawn again. */
const drawn = /** @type {WeakMap<object, HTMLElement>} */ (new WeakMap());
/** Cards are kept by id, so that a half-typed answer outlives a change to the list. */
let cards = /** @type {Map<string, HTMLElement>} */ (new Map());
let failure = '';
let frame = 0;

/** @template {object} T @param {T} value @param {(value: T) => HTMLElement} view */
function drawOnce(value, view) {
  const node = drawn.get(value) ?? view(value);
  drawn.set(value, node);
  return node;
}

/** Like `replaceChildren`, but a node that stays keeps its selection and focus. @param {HTMLElement} parent @param {Element[]} nodes */
function setChildren(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {import('codex-surface/core').SurfaceMessage} message */
function drawMessage(message) {
  const parts = message.parts.map((part) => drawOnce(part, partView));
  return messageView(message, parts);
}

function draw() {
  frame = 0;
  const snapshot = replica?.getSnapshot();
  byId('error').textContent = failure || (snapshot?.error ?? '');
  if (!snapshot) return;
  const { messages, approvals, clientRequests, queuedPrompts, historyState } = snapshot;
  const rows = messages.map((message) => drawOnce(message, drawMessage));
  setChildren(byId('messages'), rows);
  cards = new Map(
    [...approvals, ...clientRequests].map((asked) => [
      asked.id,
      cards.get(asked.id) ?? ('payload' in asked ? requestView(asked, act) : approvalView(asked, act)),
    ]),
  );
  setChildren(byId('requests'), [...cards.values()]);
  byId('queue').textContent = queuedPrompts.map(({ text }) => `Queued: ${text}`).join('\n');
  byId('model').textContent = snapshot.selectedModelId;
  byId('stop').hidden = !snapshot.busy;
  byId('older').hidden = !historyState.hasOlder;
  byId('older').toggleAttribute('disabled', historyState.loadingOlder);
}

function redraw() {
  if (!frame) frame = requestAnimationFrame(draw);
}

/** @param {unknown} error */
function showFailure(error) {
  failure = error instanceof Error ? error.message : '';
  redraw();
}

/** Resolves with whether the operation succeeded. @param {Parameters<typeof invoke>[0]} name @param {unknown[]} args */
async function act(name, ...args) {
  const error = await invoke(name, args).catch((error) => error);
  showFailure(error);
  return !error;
}

composer.onsubmit = async (event) => {
  event.preventDefault();
  const text = prompt.value;
  prompt.value = '';
  if (!(await act('sendMessage', text))) prompt.value = text + prompt.value;
};
prompt.onkeydown = (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
};
byId('stop').onclick = () => act('interrupt');
byId('older').onclick = () => act('loadOlderConversationHistory');
// Pasting an address that differs only in its token does not load the page again.
window.onhashchange = () => location.reload();

follow({
  onChange: redraw,
  onError: showFailure,
  onState(state) {
    byId('connection').textContent = state;
    byId('connection').dataset.state = state;
  },
});
