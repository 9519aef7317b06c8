/** Finding `codex` as a surface does. It may block while a shell prints its `PATH` or a `codex` its version. */

import { delimiter } from 'node:path';
import { CodexSurfaceError, fromCore } from './core/error.js';
import type { CodexSurfaceStdioTransport } from './core/surface.js';
import { encode, isObject, split } from './json.js';
import { callStatic } from './native.cjs';
import { packageBinary } from './platform.cjs';

type Environment = Record<string, string | undefined>;

/** The `codex` that a surface with this transport would run, or null if there is none. */
export function discoverCodexExecutable(transport?: CodexSurfaceStdioTransport): string | null {
  try {
    return ask('find_codex', transport);
  } catch (error) {
    if (error instanceof CodexSurfaceError && error.code === 'codex_not_found') return null;
    throw error;
  }
}

/** The directories searched for `codex`, in order. */
export function codexRuntimePathEntries(transport?: CodexSurfaceStdioTransport): string[] {
  return ask('codex_path_entries', transport);
}

/** The host's environment, with `env` laid over it and those directories as its `PATH`. */
export function withCodexRuntimePath(env?: Environment): Environment {
  return runtimeEnvironment({ env });
}

/** The command and environment with which to spawn `codex` yourself. Throws `codex_not_found` if there is none. */
export function resolveCodexRuntime(transport?: CodexSurfaceStdioTransport): { command: string; env: Environment } {
  return { command: ask('find_codex', transport), env: runtimeEnvironment(transport) };
}

/** @internal Tells the core where `@openai/codex` is. What is not a child process's options is left as it is. */
export function withPackageBinary(given: unknown): unknown {
  const transport = given ?? {};
  if (!isObject(transport) || (transport.type ?? 'stdio') !== 'stdio') return transport;
  const discovery = transport.executableDiscovery ?? {};
  if (!isObject(discovery)) return transport;
  return {
    ...transport,
    executableDiscovery: { ...discovery, packageBinary: discovery.packageBinary ?? packageBinary() },
  };
}

function runtimeEnvironment(transport: CodexSurfaceStdioTransport | undefined): Environment {
  const env = { ...process.env, ...transport?.env };
  // Windows spells it `Path`.
  const name = (process.platform === 'win32' && Object.keys(env).find((key) => key.toUpperCase() === 'PATH')) || 'PATH';
  return { ...env, [name]: codexRuntimePathEntries(transport).join(delimiter) };
}

function ask<T>(name: string, options: CodexSurfaceStdioTransport | undefined): T {
  const [, transport] = split(options, 'type', 'onStderr', 'onExit');
  return JSON.parse(fromCore(() => callStatic(name, encode({ transport: withPackageBinary(transport) }))));
}
