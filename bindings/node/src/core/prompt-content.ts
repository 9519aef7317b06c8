/** A prompt's `content` as an editor works on it. Offsets count the UTF-16 units of its visible text. */

import type { CodexPromptMention, CodexPromptPart } from './generated/types.js';

const KINDS: readonly unknown[] = ['skill', 'plugin', 'file', 'custom'];

/** A checked copy, with no unknown key, no empty text and no two texts in a row. A bad part is a `TypeError`. */
export function normalizePromptContent(value: unknown): CodexPromptPart[] {
  if (!Array.isArray(value)) throw new TypeError('content must be an array');
  const parts: CodexPromptPart[] = [];
  for (const part of Array.from(value, checkedPart)) {
    const last = parts.at(-1);
    if (part.type === 'text' && last?.type === 'text') last.text += part.text;
    else if (visibleText(part) !== '') parts.push(part);
  }
  return parts;
}

/** What the user sees: the texts and the labels, with nothing between them. */
export function promptContentText(parts: readonly CodexPromptPart[]): string {
  return parts.map(visibleText).join('');
}

/** What the model reads. Given a `prompt`, that is the prompt with the visible text at its start spelt out. */
export function promptContentDispatchText(parts: readonly CodexPromptPart[], prompt?: string): string {
  const spelt = parts.map((part) => (part.type === 'text' ? part.text : speltOut(part))).join('');
  if (prompt === undefined) return spelt;
  const visible = promptContentText(parts);
  return prompt.startsWith(visible) && !prompt.startsWith(spelt) ? spelt + prompt.slice(visible.length) : prompt;
}

/** The normalized parts, with no white space at either end. */
export function trimPromptContent(content: readonly CodexPromptPart[]): CodexPromptPart[] {
  const parts = normalizePromptContent(content);
  const [first, last] = [parts.at(0), parts.at(-1)];
  if (first?.type === 'text') first.text = first.text.trimStart();
  if (last?.type === 'text') last.text = last.text.trimEnd();
  return normalizePromptContent(parts);
}

/** The parts from `start` up to `end`. A mention that is cut through becomes plain text. */
export function slicePromptContent(
  parts: readonly CodexPromptPart[],
  start: number,
  end: number = Number.POSITIVE_INFINITY,
): CodexPromptPart[] {
  let offset = 0;
  const sliced = normalizePromptContent(parts).map((part) => {
    const whole = visibleText(part);
    const text = whole.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += whole.length;
    return text === whole ? part : { type: 'text', text };
  });
  return normalizePromptContent(sliced);
}

/** The parts with `replacement` in place of a range. An `end` below `start` inserts at `start`. */
export function replacePromptContentRange(
  parts: readonly CodexPromptPart[],
  start: number,
  end: number,
  replacement: readonly CodexPromptPart[],
): CodexPromptPart[] {
  const [before, after] = [slicePromptContent(parts, 0, start), slicePromptContent(parts, Math.max(start, end))];
  return normalizePromptContent([...before, ...replacement, ...after]);
}

function checkedPart(given: unknown, index: number): CodexPromptPart {
  const { type, text, kind, id, label, value, groupId } = (given ?? {}) as Record<string, unknown>;
  if (type === 'text' && typeof text === 'string') return { type, text };
  const isNamed = [id, label, value].every((field) => typeof field === 'string' && field !== '');
  if (type !== 'mention' || !KINDS.includes(kind) || !isNamed || typeof (groupId ?? '') !== 'string') {
    throw new TypeError(`content[${index}] must be a text, or a mention with a kind, an id, a label and a value`);
  }
  return { type, kind, id, label, value, ...(groupId == null ? {} : { groupId }) } as CodexPromptPart;
}

function visibleText(part: CodexPromptPart): string {
  return part.type === 'text' ? part.text : part.label;
}

/** A page has no core to ask. `tests/fixtures/prompt-content.json` keeps this equal to what the core sends. */
function speltOut({ kind, id, value }: CodexPromptMention): string {
  if (kind === 'skill') return link(`$${value}`, id);
  if (kind === 'plugin') return link(`@${value}`, `plugin://${id}`);
  return `@${kind === 'file' ? id : value}`;
}

function link(name: string, target: string): string {
  const percent = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return `[${name.replace(/[\\[\]]/g, '\\$&')}](${encodeURI(target.toWellFormed()).replace(/[()#?]/g, percent)})`;
}
