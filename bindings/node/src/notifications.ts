import type * as Model from './core/surface.js';
import { checkFunction } from './json.js';
import type { Link } from './link.js';
import { guard, type Listener, type Report } from './listeners.js';

/** The listeners of `onNotification`. Each has a cursor of its own, in which the core filters and bounds what waits. */
export class Notifications {
  readonly #link: Link;
  readonly #report: Report;
  readonly #cursors = new Set<number>();

  constructor(link: Link, report: Report) {
    this.#link = link;
    this.#report = report;
  }

  listen(
    conversationId: string | undefined,
    listener: Listener<Model.CodexSurfaceServerNotification>,
    options: Model.CodexSurfaceNotificationOptions | undefined,
  ): () => void {
    checkFunction('listener', listener);
    const cursor = this.#link.open({ kind: 'notifications', conversationId, options, listener: true });
    const stop = (): void => {
      if (this.#cursors.delete(cursor)) this.#link.unfollow(cursor);
    };
    this.#cursors.add(cursor);
    this.#link.follow(cursor, ({ kind, json }) => {
      if (kind !== 'batch') return stop();
      for (const notification of JSON.parse(json).notifications) {
        if (this.#cursors.has(cursor)) guard(listener, notification, this.#report);
      }
    });
    return stop;
  }

  /** Resolves once each listener has had everything that the server said before this call. */
  async caughtUp(): Promise<void> {
    await Promise.all([...this.#cursors].map((cursor) => this.#link.call('caught_up', undefined, { cursor })));
  }
}
