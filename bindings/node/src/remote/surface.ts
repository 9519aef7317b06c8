import { CodexSurfaceBase } from '../surface-base.js';
import type { CodexChannelSource, CodexChannelState, CodexConnectOptions, Connection } from './connection.js';
import { RemoteSession } from './session.js';

/**
 * Connects to a surface that `serveCodexSurface` serves, and resolves once its state has arrived. It rejects if this
 * first attempt fails. Given a function, it reconnects after every later loss until it is closed.
 */
export function connectCodexSurface(
  channel: CodexChannelSource,
  options?: CodexConnectOptions,
): Promise<CodexRemoteSurface> {
  return new Promise((resolve, reject) => {
    const session = new RemoteSession(channel, options ?? {});
    const stop = session.connection.onStateChange(({ status, error }) => {
      stop();
      if (status === 'open') resolve(new CodexRemoteSurface(session));
      else reject(error);
    });
    session.connection.open();
  });
}

/**
 * A surface in another process. It has the state of a conversation only while that is watched, which is while its handle
 * has a listener, a subscription, a `run` or a `stream`. `close` ends the channel and leaves the surface to its host.
 */
export class CodexRemoteSurface extends CodexSurfaceBase {
  readonly #connection: Connection;

  /** @internal */
  constructor(session: RemoteSession) {
    super(session);
    this.#connection = session.connection;
  }

  /** Whether the serving side is in reach. It is the same object until that changes. */
  getChannelState(): CodexChannelState {
    return this.#connection.state;
  }

  /** Calls `listener` with each later state of the channel. Returns a function that unsubscribes. */
  onChannelStateChange(listener: (state: CodexChannelState) => void): () => void {
    return this.#connection.onStateChange(listener);
  }
}
