/** Checks the arguments that another process sends over a bridge. Every refusal is a `TypeError`. */

import type { CodexSurfaceAttachment, CodexSurfaceAttachmentKind, CodexSurfaceImageDetail } from './generated/types.js';

/** The rule of each key, in order. A key that ends in `?` may be absent or null. */
export type Fields = { readonly [key: string]: Rule };

export type Rule =
  | 'text'
  | 'string'
  | 'boolean'
  | 'count'
  | 'json'
  | 'attachment'
  | { list: Rule }
  | { map: Rule }
  | { oneOf: readonly string[] }
  | { fields: Fields }
  | { tag: string; variants: Readonly<Record<string, Fields>> };

/** How a bridge's caller names a file. Only the host can turn it into a path. */
export interface CodexBridgeAttachment {
  /** Whether the model should see it as an image. */
  type: CodexSurfaceAttachmentKind;
  /** Whatever the host knows the file by. */
  reference: string;
  /** How closely the model looks at an image. */
  detail?: CodexSurfaceImageDetail | undefined;
}

const ATTACHMENT: Fields = {
  type: { oneOf: ['file', 'image'] },
  reference: 'text',
  'detail?': { oneOf: ['auto', 'low', 'high', 'original'] },
};
const MAY_BE_BLANK = /\.(searchTerm|answers\[\d+\]|content\[\d+\]\.text)$/;
const RASTER_DATA_URL = /^data:image\/(png|jpeg|gif|webp|avif|bmp);base64,/;
const MAX_LABEL_LENGTH = 1024;
const MAX_PREVIEW_LENGTH = 16 * 1024 * 1024;
const MAX_DEPTH = 100;

export function arity(fields: Fields): readonly [number, number] {
  const keys = Object.keys(fields);
  return [keys.filter((key) => !key.endsWith('?')).length, keys.length];
}

/** Returns a checked copy of the arguments, so nothing that the caller does later can change them. */
export function checkArguments(label: string, fields: Fields, values: unknown): unknown[] {
  const [least, most] = arity(fields);
  if (!Array.isArray(values) || values.length < least || values.length > most) {
    throw new TypeError(`${label} takes an array of ${least === most ? most : `${least} to ${most}`} arguments`);
  }
  return Object.entries(fields).map(
    ([key, rule], index) => checkField(`${label}: `, key, rule, values[index]) ?? undefined,
  );
}

/** Checks what the host made of a reference, since its name and preview go back to the caller's page. */
export function checkResolved(label: string, asked: CodexBridgeAttachment, resolved: CodexSurfaceAttachment): void {
  const at = `${label}: the resolved attachment`;
  if (resolved?.type !== asked.type) throw new TypeError(`${at} must have the type ${asked.type}`);
  for (const key of ['name', 'mimeType'] as const) {
    if ((resolved[key]?.length ?? 0) > MAX_LABEL_LENGTH) throw new TypeError(`${at}'s ${key} is over 1,024 characters`);
  }
  const { previewUrl } = resolved;
  if (previewUrl !== undefined && (previewUrl.length > MAX_PREVIEW_LENGTH || !RASTER_DATA_URL.test(previewUrl))) {
    throw new TypeError(`${at}'s previewUrl must be a raster image's data URL of at most 16 MiB`);
  }
}

function checkField(prefix: string, key: string, rule: Rule, value: unknown): unknown {
  if (key.endsWith('?') && (value === undefined || value === null)) return value;
  return check(prefix + key.replace('?', ''), rule, value);
}

function check(at: string, rule: Rule, value: unknown): unknown {
  const expect = (fits: boolean, what: string): unknown => {
    if (!fits) throw new TypeError(`${at} must be ${what}`);
    return value;
  };
  switch (rule) {
    case 'text':
      return expect(typeof value === 'string' && (value.trim() !== '' || MAY_BE_BLANK.test(at)), 'a non-blank string');
    case 'string':
      return expect(typeof value === 'string', 'a string');
    case 'boolean':
      return expect(typeof value === 'boolean', 'a boolean');
    case 'count':
      return expect(Number.isSafeInteger(value) && (value as number) > 0, 'a positive integer');
    case 'json':
      expect(isJson(value, 0), `JSON data, nested at most ${MAX_DEPTH} deep`);
      return JSON.parse(JSON.stringify(value));
    case 'attachment':
      return check(at, { fields: ATTACHMENT }, value);
  }
  if ('oneOf' in rule) return expect(rule.oneOf.includes(value as string), `one of ${rule.oneOf.join(', ')}`);
  if ('list' in rule) {
    const items = expect(Array.isArray(value), 'an array') as unknown[];
    return Array.from(items, (item, index) => check(`${at}[${index}]`, rule.list, item));
  }
  const object = expect(isPlain(value), 'a plain object') as Record<string, unknown>;
  if ('map' in rule) {
    return Object.fromEntries(
      Object.entries(object).map(([key, item]) => [key, check(`${at}.${key}`, rule.map, item)]),
    );
  }
  if ('fields' in rule) return checkFields(at, rule.fields, object);
  const tag = check(`${at}.${rule.tag}`, { oneOf: Object.keys(rule.variants) }, object[rule.tag]) as string;
  return checkFields(at, { [rule.tag]: 'text', ...rule.variants[tag] }, object);
}

function checkFields(at: string, fields: Fields, object: Record<string, unknown>): Record<string, unknown> {
  const names = Object.keys(fields).map((key) => key.replace('?', ''));
  const unknown = Object.keys(object).find((key) => !names.includes(key));
  if (unknown !== undefined) throw new TypeError(`${at} has the unknown key ${JSON.stringify(unknown)}`);
  const entries = Object.entries(fields).map(([key, rule], index) => [
    names[index],
    checkField(`${at}.`, key, rule, object[names[index]]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  // Another realm, such as a preload script, has an `Object.prototype` of its own.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function isJson(value: unknown, depth: number): boolean {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return true;
  if (typeof value === 'number') return Number.isFinite(value);
  const children = Array.isArray(value) ? Array.from(value) : isPlain(value) && Object.values(value);
  return children !== false && depth < MAX_DEPTH && children.every((child) => isJson(child, depth + 1));
}
