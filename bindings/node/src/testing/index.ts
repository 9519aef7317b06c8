/** The test kit: the real `codex` on a model that is scripted, recorded or replayed. It works with any test runner. */

import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { encode } from '../json.js';
import { labExecutable } from './executable.cjs';

/** One thing that the model does. */
export type LabAction =
  /** Answers, which ends the turn. Any value but a string is written as JSON. */
  | { say: unknown }
  /** Sums up its reasoning. It goes in a list with another action. */
  | { think: string }
  /** Runs a command. With `escalate` it asks to leave the sandbox, which needs approval. */
  | { shell: string; escalate?: boolean }
  /** Applies a patch in Codex's format, such as `*** Add File: a.txt\n+one`. */
  | { patch: string }
  /** Calls a tool, written `name` or `namespace.name`. */
  | { tool: string; arguments?: unknown }
  /** Fails with an HTTP status such as 429, or with an error code of the API such as `context_length_exceeded`. */
  | { fail: number | string };

/** What the model does in answer to one request: one action, or several in one response. */
export type Step = LabAction | readonly LabAction[];

/** One request to the model, as a script that is a function gets it. */
export interface ModelRequest {
  /** The text of the last prompt. */
  prompt: string;
  /** What each command, patch and tool has given back since that prompt, oldest first. */
  toolResults: string[];
  /** The whole request, as the Responses API takes it. */
  body: Record<string, unknown>;
}

/** What a lab's model does. With nothing set, it answers `OK.` to every request. */
export interface LabOptions {
  /** Scripts the model, with a step for each request or with a function that gives it. */
  model?: readonly Step[] | ((request: ModelRequest) => Step | Promise<Step>) | undefined;
  /** Writes the run to this file when the lab closes. With no script, the model is the one that your Codex uses. */
  record?: string | URL | undefined;
  /** Replays this file. */
  recording?: string | URL | undefined;
}

/** A running model, and the directories of a codex that uses it. */
export interface Lab extends AsyncDisposable {
  /** Give these to `createCodexSurface`, after any options of your own. */
  readonly options: {
    cwd: string;
    codexHome: string;
    transport: { type: 'stdio'; cwd: string; env: Record<string, string> };
  };
  /** The working directory of conversations, which is empty at first. */
  readonly workspace: string;
  /** The bodies that the model has been sent, oldest first. It also works after `close`. */
  requests(): Record<string, unknown>[];
  /**
   * Writes the recording and removes the directories. It rejects with a `LabError` if the script ran out or threw, or
   * if the app departed from the recording. Close the surface first. Calling it again does nothing.
   */
  close(): Promise<void>;
}

/** Why a lab did not start, or what went wrong while it ran. */
export class LabError extends Error {
  override readonly name = 'LabError';
}

/** A line from the lab's executable; docs/bindings.md describes them. */
type Message =
  | (Pick<Lab, 'options' | 'workspace'> & { log: string })
  | { id: number; request: ModelRequest }
  | { ended: true; error: string | null };

/** Starts a lab. One that is never closed does not keep the process alive, and cleans up when the process ends. */
export async function startLab(options: LabOptions = {}): Promise<Lab> {
  const { model } = options;
  let child: ChildProcessByStdio<Writable, Readable, null>;
  try {
    const start = encode({ ...options, model: typeof model === 'function' ? true : model });
    child = spawn(labExecutable(), { stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true });
    // A lab that has died says so by its exit.
    child.stdin.on('error', () => {}).write(`${start}\n`);
  } catch (cause) {
    throw new LabError(`the lab could not start: ${cause}`, { cause });
  }
  const send = (message: object) => child.stdin.write(`${encode(message)}\n`);
  const keepAlive = (how: 'ref' | 'unref') => {
    for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle[how]();
  };

  let failure: string | null = 'the lab ended unexpectedly';
  let thrown: { cause: unknown } | undefined;
  const answer = async (id: number, request: ModelRequest) => {
    try {
      if (typeof model === 'function') send({ id, step: await model(request) });
    } catch (cause) {
      thrown ??= { cause };
      send({ id, error: String(cause) });
    }
  };
  const ended = new Promise<LabError | undefined>((resolve) => {
    child.on('error', (cause) => resolve(new LabError(`the lab could not start: ${cause}`, { cause })));
    child.on('close', () => resolve(failure === null ? undefined : new LabError(failure, thrown)));
  });
  const { log, ...place } = await new Promise<Extract<Message, { log: string }>>((resolve, reject) => {
    void ended.then(reject);
    createInterface({ input: child.stdout }).on('line', (line) => {
      const message: Message = JSON.parse(line);
      if ('log' in message) resolve(message);
      else if ('ended' in message) failure = message.error;
      else void answer(message.id, message.request);
    });
  });
  keepAlive('unref');

  let logAtClose: string | undefined;
  const close = async () => {
    if (logAtClose !== undefined) return void (await ended);
    logAtClose = '';
    try {
      logAtClose = readFileSync(log, 'utf8');
    } finally {
      keepAlive('ref');
      send({ close: true });
    }
    const error = await ended;
    if (error) throw error;
  };
  const requests = () => {
    // What follows the last line break is still being written.
    const lines = (logAtClose ?? readFileSync(log, 'utf8')).split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line));
  };
  return { ...place, requests, close, [Symbol.asyncDispose]: close };
}
