import type { CodexSurfaceOptions } from './core/surface.js';
import { LocalSession } from './local-session.js';
import { CodexSurfaceBase } from './surface-base.js';

/** Makes a surface. It starts nothing until an action needs the server, and throws on a bad option. */
export function createCodexSurface(options?: CodexSurfaceOptions): CodexSurface {
  return new CodexSurface(options);
}

/** One connection to a Codex server, with its conversations. Once connected, it keeps the process alive until closed. */
export class CodexSurface extends CodexSurfaceBase {
  readonly #session: LocalSession;

  /** The same as `createCodexSurface`. */
  constructor(options?: CodexSurfaceOptions) {
    const session = new LocalSession(options ?? {});
    super(session);
    this.#session = session;
  }

  /** @internal The session of a local surface, or `undefined` for anything else. */
  static sessionOf(surface: unknown): LocalSession | undefined {
    return surface instanceof CodexSurface ? surface.#session : undefined;
  }
}
