/** Writing what the host passes in as JSON for the core, which does the checking. */

import { nodeUrl } from './builtins.js';
import { toBase64 } from './bytes.js';
import { CodexSurfaceError, invalid } from './core/error.js';
import { isLibrarySchema, toJsonSchema } from './schemas.js';

export type Args = Record<string, unknown>;

export function isObject(value: unknown): value is Args {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !opaqueKind(value);
}

/** The name of a class whose instances would pass for an empty object. */
function opaqueKind(value: unknown): string | undefined {
  return [Map, Set, Promise, AbortSignal].find((type) => value instanceof type)?.name;
}

/** Like `JSON.stringify`, but refuses what that would drop or blank, such as a misspelt callback. */
export function encode(value: object): string {
  try {
    return JSON.stringify(value, strictly);
  } catch (error) {
    throw error instanceof CodexSurfaceError ? error : invalid(`an argument is not JSON data: ${error}`);
  }
}

function strictly(this: Args, key: string, value: unknown): unknown {
  const given = this[key];
  if (given instanceof URL && given.protocol === 'file:' && nodeUrl) return nodeUrl.fileURLToPath(given);
  if (isLibrarySchema(given)) return toJsonSchema(key, given);
  if (key === 'inputs' && Array.isArray(value)) return value.map(withBase64);
  if (key === 'audio') return withBase64(value);
  // Text cut in the middle of an emoji has no UTF-8 form.
  if (typeof value === 'string') return value.toWellFormed();
  const kind = opaqueKind(value) ?? ['function', 'symbol', 'bigint'].find((kind) => typeof value === kind);
  if (kind) throw invalid(`\`${key}\` is a ${kind}; there is no such option, or it takes JSON data`);
  if (typeof value === 'number' && !Number.isFinite(value)) throw invalid(`\`${key}\` is ${value}`);
  return value;
}

/** A prompt's input or a piece of audio, with its bytes in the form that JSON gives them. */
function withBase64(input: unknown): unknown {
  if (!isObject(input) || !ArrayBuffer.isView(input.data)) return input;
  return { ...input, data: toBase64(input.data) };
}

/** Joins a conversation's options and host options into the core's one record. A non-object is left for it to refuse. */
export function merge(options: unknown, hostOptions: unknown): unknown {
  if (isObject(options) && isObject(hostOptions)) return { ...options, ...hostOptions };
  return isObject(options) ? (hostOptions ?? options) : (options ?? hostOptions);
}

/** Takes the keys that stay in JavaScript out of an options object. A non-object is left for the core to refuse. */
export function split<T extends object, Key extends keyof T & string>(
  options: T | undefined,
  ...keys: Key[]
): [Partial<Pick<T, Key>>, unknown] {
  if (!isObject(options)) return [{}, options];
  const rest: Args = { ...options };
  for (const key of keys) {
    if (/^on[A-Z]/.test(key) && options[key] != null) checkFunction(key, options[key]);
    rest[key] = undefined;
  }
  return [options, rest];
}

export function checkFunction(name: string, value: unknown): void {
  if (typeof value !== 'function') throw invalid(`\`${name}\` must be a function`);
}

export function objects<T>(name: string, list: readonly T[] | undefined): readonly T[] {
  if (list != null && !(Array.isArray(list) && list.every((item): boolean => isObject(item))))
    throw invalid(`\`${name}\` must be an array of objects`);
  return list ?? [];
}

/** An instance of a class may have members of its own; in a literal, another key is a misspelling. */
export function isLiteral(object: object): boolean {
  return Object.getPrototypeOf(object) === Object.prototype;
}
