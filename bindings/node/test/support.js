import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { root } from '../scripts/layout.js';

export const kit = process.env.CODEX_SURFACE_KIT;
if (!kit) throw new Error('Run `cargo xtask test node`, or set the variables that `cargo xtask env` prints.');

/** Spares each process the second that a developer's login shell can take to print its PATH. */
export const noProfile = { SHELL: '/bin/false', NVM_DIR: '/nonexistent' };

const cleanUps = new WeakMap();

/** Like `t.after`, but last in, first out. */
function defer(t, cleanUp) {
  if (!cleanUps.has(t)) {
    cleanUps.set(t, []);
    t.after(async () => {
      for (const step of cleanUps.get(t).reverse()) await step();
    });
  }
  cleanUps.get(t).push(cleanUp);
}

/** The real codex's set-up, with a scripted model on loopback. */
export async function startLab(t, ...args) {
  const child = spawn(kit, ['lab', ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  defer(t, () => child.stdin.end() && exited);
  const [line] = await once(createInterface(child.stdout), 'line');
  const { codex, workspace, url, ...info } = JSON.parse(line);
  const env = { ...info.env, ...noProfile };
  const ask = async (method, path) => (await fetch(new URL(path, url), { method })).text();
  return {
    workspace,
    options: { cwd: workspace, transport: { command: codex, env, cwd: workspace } },
    /** For a child process that makes a surface with no options. */
    process: { cwd: workspace, env: { PATH: process.env.PATH, ...env, CODEX_BIN: codex } },
    release: (key) => ask('POST', `/release/${key}`),
    kill: () => ask('POST', '/kill'),
    requests: () => ask('GET', '/requests'),
    pids: async () => JSON.parse(await ask('GET', '/pids')),
  };
}

export async function openSurface(t, options) {
  const { createCodexSurface } = await import('codex-surface');
  const surface = createCodexSurface(options);
  defer(t, () => surface.close());
  return surface;
}

/** A surface on the real codex. */
export async function real(t, { transport, ...options } = {}) {
  const lab = await startLab(t);
  const merged = { ...lab.options, ...options, transport: { ...lab.options.transport, ...transport } };
  return { lab, surface: await openSurface(t, merged) };
}

/** A surface on the kit's fake server, for floods, long histories and crashes. */
export function fake(t, { transport, ...options } = {}) {
  return openSurface(t, { ...options, transport: { command: kit, env: noProfile, ...transport } });
}

export function record(source) {
  const events = [];
  source.onEvent((event) => events.push(event));
  return events;
}

export function nextEvent(source, type, matches = () => true) {
  return new Promise((resolve) => {
    const stop = source.onEvent((event) => {
      if (event.type !== type || !matches(event)) return;
      stop();
      resolve(event);
    });
  });
}

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const ofType = (events, type) => events.filter((event) => event.type === type);
export const deltasOf = (events) => ofType(events, 'message.delta').map((event) => event.payload.delta);
export const textOf = (message) => message.parts.map((part) => part.text ?? '').join('');
export const fixture = (name) => JSON.parse(readFileSync(join(root, 'tests/fixtures', name), 'utf8'));

/** What a replica promises to keep equal: all but the position and the surface's own fields. */
export function ownFields(snapshot) {
  const { seq, status, authentication, conversations, rateLimits, ...rest } = snapshot;
  const { models, modelCatalogStatus, plugins, pluginCatalogStatus, ...own } = rest;
  return own;
}

/** An empty folder outside the checkout, with a space and an accent in its name. */
export function folder(t) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'codex surface é-')));
  defer(t, () => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Runs a program to its end and gives its stdout. It rejects unless the program exits by itself with 0. */
export async function run(command, args, options) {
  try {
    return (await promisify(execFile)(command, args, { timeout: 120_000, ...options })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\nsignal: ${error.signal}\n${error.stdout}`);
  }
}

export const node = (args, options) => run(process.execPath, args, options);

/** No event tells when another process's child ends, so this polls; the runner's time-out bounds it. */
export async function noServerLeft(lab) {
  while ((await lab.pids()).length > 0) await setTimeout(20);
}
