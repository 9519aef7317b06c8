/** Schemas of a validation library such as zod, known by the Standard Schema interface, where JSON Schema is due. */

import { invalid } from './core/error.js';

type Side = 'input' | 'output';

interface StandardSchema {
  '~standard': { vendor: string; jsonSchema?: Record<Side, (options: { target: string }) => unknown> };
}

/** A tool gets its arguments before any parsing, and the caller of `run` uses the answer as if it had been parsed. */
const SIDES = new Map<string, Side>([
  ['inputSchema', 'input'],
  ['outputSchema', 'output'],
]);

export function isLibrarySchema(value: unknown): value is StandardSchema {
  if (Object(value) !== value || !('~standard' in (value as object))) return false;
  // The JSON Schema that zod writes is plain data, with the interface as a hidden property.
  return Object.getPrototypeOf(value) !== Object.prototype || Object.keys(value as object).includes('~standard');
}

/** The JSON Schema of the library's schema that was given under `key`. */
export function toJsonSchema(key: string, schema: StandardSchema): unknown {
  const { vendor, jsonSchema } = schema['~standard'];
  const side = SIDES.get(key);
  if (!side) {
    throw invalid(`\`${key}\` is a ${vendor} schema, which can stand only for a whole inputSchema or outputSchema`);
  }
  if (!jsonSchema) throw invalid(`\`${key}\` is a ${vendor} schema that cannot write JSON Schema; convert it first`);
  try {
    return jsonSchema[side]({ target: 'draft-07' });
  } catch (error) {
    throw invalid(`\`${key}\` is a ${vendor} schema with no JSON Schema form: ${error}`);
  }
}
