/** Schemas of a validation library such as zod, known by the Standard Schema interface, where JSON Schema is due. */

import { invalid } from './core/error.js';
import type { CodexSurfaceSchema, CodexSurfaceSchemaIssue } from './core/hooks.js';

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
  const { vendor } = schema['~standard'];
  const side = SIDES.get(key);
  if (!side) {
    throw invalid(`\`${key}\` is a ${vendor} schema, which can stand only for a whole inputSchema or outputSchema`);
  }
  return written(key, schema, side);
}

/** The JSON Schema of the values that `schema` checks, unless the host has written that itself as `given`. */
export function declaredSchema(key: string, schema: unknown, given: unknown): unknown {
  if (typeof (schema as Partial<CodexSurfaceSchema> | undefined)?.['~standard']?.validate !== 'function')
    throw invalid(`\`${key}\` must be a Standard Schema, such as z.object({ ... })`);
  const source = given ?? schema;
  return source === schema || isLibrarySchema(source) ? written(key, source as StandardSchema, 'input') : source;
}

/** The value as its schema parses it, or the ways in which it does not fit, as text. */
export async function check<T>(schema: CodexSurfaceSchema<T>, value: unknown): Promise<{ value: T } | string> {
  const result = await schema['~standard'].validate(value);
  return result.issues ? Array.from(result.issues, describeIssue).join('; ') : result;
}

function describeIssue({ message, path = [] }: CodexSurfaceSchemaIssue): string {
  const keys = Array.from(path, (step) => String(typeof step === 'object' ? step.key : step));
  return keys.length > 0 ? `${keys.join('.')}: ${message}` : message;
}

function written(key: string, schema: StandardSchema, side: Side): unknown {
  const { vendor, jsonSchema } = schema['~standard'];
  if (!jsonSchema) {
    const advice = vendor === 'valibot' ? 'wrap it in toStandardJsonSchema' : 'convert it first';
    throw invalid(`\`${key}\` is a ${vendor} schema that cannot write JSON Schema; ${advice}`);
  }
  try {
    return jsonSchema[side]({ target: 'draft-07' });
  } catch (error) {
    throw invalid(`\`${key}\` is a ${vendor} schema with no JSON Schema form: ${error}`);
  }
}
