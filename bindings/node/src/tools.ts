/** The host's tools: declaring one with a type, and describing them to the core. */

import { invalid } from './core/error.js';
import type { CodexSurfaceDynamicTool, CodexSurfaceTypedTool } from './core/surface.js';
import { checkFunction, isLiteral, isObject, objects } from './json.js';
import { check, declaredSchema } from './schemas.js';

/** Marks a tool that checks its own arguments. It survives a spread, and is the same in both builds of the package. */
const TYPED = Symbol.for('codex-surface.typedTool');

/**
 * Makes a tool whose `input` schema gives what the model is told, the check of its arguments, and their type.
 * Arguments that do not fit go back to the model with the cause, and `execute` is not called.
 */
export function defineTool<Input>(tool: CodexSurfaceTypedTool<Input>): CodexSurfaceDynamicTool {
  if (!isObject(tool as unknown)) throw invalid('defineTool takes { name, description, input, execute }');
  const { input, inputSchema, execute, ...definition } = tool;
  checkFunction('execute', execute);
  return {
    ...definition,
    ...{ [TYPED]: true },
    inputSchema: declaredSchema('input', input, inputSchema),
    async execute(call) {
      const checked = await check(input, call.arguments);
      if (typeof checked !== 'string') return execute.call(tool, checked.value, call);
      return { success: false, content: [{ type: 'text', text: `invalid arguments: ${checked}` }] };
    },
  };
}

export function checkedTools(name: string, given: readonly CodexSurfaceDynamicTool[] | undefined) {
  const tools = [...objects(name, given)];
  for (const tool of tools) checkFunction('execute', tool.execute);
  return tools;
}

export function describeTools(tools: readonly CodexSurfaceDynamicTool[]) {
  return { tools: tools.map(definitionOf), typedTools: tools.filter((tool) => TYPED in tool).map(({ name }) => name) };
}

function definitionOf(tool: CodexSurfaceDynamicTool): object {
  const { name, description, inputSchema, deferLoading, timeoutMs } = tool;
  return isLiteral(tool)
    ? { ...tool, execute: undefined }
    : { name, description, inputSchema, deferLoading, timeoutMs };
}
