// Turns parts of a snapshot into elements. Every string becomes a text node, so nothing the model says is markup.

/** @import * as Codex from 'codex-surface/core' */
/** @typedef {(name: Codex.CodexConversationBridgeOperation, ...args: unknown[]) => unknown} Act */

/** @type {Record<string, string | undefined>} */
const TOOL_LABELS = { command: 'Run', fileChange: 'Edit', webSearch: 'Search' };

/** @param {Codex.SurfaceMessage} message @param {HTMLElement[]} parts */
export function messageView({ role, status }, parts) {
  return element('article', `${role} ${status}`, ...parts);
}

/** @param {Codex.SurfaceMessagePart} part */
export function partView(part) {
  switch (part.type) {
    case 'text':
      return element('p', 'text', part.text);
    case 'tool': {
      const title = [element('b', '', TOOL_LABELS[part.kind ?? ''] ?? 'Tool'), element('code', '', part.title)];
      const heading = element('div', 'heading', ...title, element('span', 'state', part.status));
      return element('div', `tool ${part.status}`, heading, part.body && element('pre', '', part.body.trimEnd()));
    }
    case 'reasoning':
      return element('p', 'aside', part.summary.replaceAll('**', ''));
    case 'status':
      return element('p', 'aside', part.text);
    case 'attachment':
      return element('p', 'aside', part.attachment.name);
    case 'media':
      return element('p', 'aside', part.media.alt ?? 'An image');
    default:
      return element('p', 'aside', 'Codex asked a question.');
  }
}

/** @param {Codex.CodexSurfaceApproval} approval @param {Act} act */
export function approvalView({ id, title, description, command, cwd, requestedPermissions, canDeny }, act) {
  const asked = [command, ...(requestedPermissions ?? []).map((permission) => Object.values(permission).join(' '))];
  return card(
    command ? 'Run this command?' : title,
    [description && element('p', '', description), ...asked.map((text) => text && element('pre', '', text))],
    cwd && element('span', 'where', `in ${cwd}`),
    canDeny !== false && button('Deny', '', () => act('resolveApproval', id, 'deny')),
    button('Approve', 'primary', () => act('resolveApproval', id, 'approve')),
  );
}

/** @param {Codex.CodexSurfaceClientRequest} request @param {Act} act */
export function requestView(request, act) {
  /** @param {Codex.CodexSurfaceClientRequestAnswer} payload */
  const respond = (payload) => act('respondToClientRequest', { id: request.id, payload });
  if (request.kind === 'confirm_tool') {
    const { summary, argumentsPreview } = request.payload.confirmation;
    return card(
      summary,
      [element('pre', '', argumentsPreview)],
      button('Deny', '', () => respond({ decision: 'deny' })),
      button('Approve', 'primary', () => respond({ decision: 'allow' })),
    );
  }
  const fields = request.payload.request.questions.map(({ id, question, options, isSecret }) => {
    const placeholder = options?.map(({ label }) => label).join(', ') ?? '';
    const input = Object.assign(element('input', ''), { type: isSecret ? 'password' : 'text', placeholder });
    return { id, input, label: element('label', '', question, input) };
  });
  const answers = () => Object.fromEntries(fields.map(({ id, input }) => [id, { answers: [input.value] }]));
  return card(
    'Codex has a question',
    fields.map(({ label }) => label),
    button('Skip', '', () => respond({ cancelled: true })),
    button('Answer', 'primary', () => respond({ answers: answers() })),
  );
}

/** @typedef {Node | string | false | undefined} Child */

/** @param {string} title @param {Child[]} body @param {Child[]} actions */
function card(title, body, ...actions) {
  return element('section', 'card', element('h2', '', title), ...body, element('div', 'actions', ...actions));
}

/** @param {string} label @param {string} className @param {() => unknown} onclick */
function button(label, className, onclick) {
  return Object.assign(element('button', className, label), { onclick });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Child[]} children
 */
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  for (const child of children) if (child) node.append(child);
  return node;
}
