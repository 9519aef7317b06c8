import { reuseEqual } from '../core/reuse.js';
import type { CodexSurfaceChange, CodexSurfaceSnapshot } from '../core/surface.js';
import { View } from '../core/view.js';
import { composed } from '../snapshots.js';
import type { Position, Welcome } from './frames.js';

/**
 * A remote surface's state, made from the changes that the serving side's reducer reports. A `scope` is a
 * conversation's id, or `undefined` for the surface's own fields.
 */
export class States {
  #position: Position = { streamId: '', seq: 0 };
  #layout: Pick<Welcome, 'blank' | 'shared'> | undefined;
  readonly #views = new Map<string | undefined, View>();
  /** Changes are applied when the state is read, so that a run of deltas copies the transcript's list once. */
  readonly #unapplied = new Map<string | undefined, CodexSurfaceChange[]>();
  readonly #latest = new Map<string | undefined, CodexSurfaceSnapshot>();

  get position(): Position {
    return this.#position;
  }

  describe(welcome: Welcome): void {
    this.#layout = welcome;
  }

  moveTo(seq: number, streamId = this.#position.streamId): void {
    if (seq === this.#position.seq && streamId === this.#position.streamId) return;
    this.#position = { streamId, seq };
    this.#latest.clear();
  }

  replace(scope: string | undefined, fields: CodexSurfaceSnapshot): void {
    this.#views.set(scope, new View(reuseEqual(this.own(scope), fields)));
    this.#latest.clear();
  }

  change(scope: string | undefined, changes: readonly CodexSurfaceChange[] | undefined): void {
    if (!changes) return;
    const unapplied = this.#unapplied.get(scope) ?? [];
    for (const change of changes) unapplied.push(change);
    this.#unapplied.set(scope, unapplied);
    this.#latest.clear();
  }

  /** Applies every change that waits. */
  settle(): void {
    for (const scope of this.#unapplied.keys()) this.own(scope);
  }

  release(conversationId: string): void {
    for (const map of [this.#views, this.#unapplied, this.#latest]) map.delete(conversationId);
    this.#latest.delete(undefined);
  }

  /** The fields of that scope alone. */
  own(scope: string | undefined): CodexSurfaceSnapshot {
    const view = this.#views.get(scope);
    const changes = this.#unapplied.get(scope);
    this.#unapplied.delete(scope);
    if (changes) view?.apply(changes, this.#position.seq);
    return view?.snapshot ?? (this.#layout as Welcome).blank;
  }

  /** The snapshot of a conversation or of the surface. It is the same object until the state moves. */
  get(scope: string | undefined): CodexSurfaceSnapshot {
    const latest =
      this.#latest.get(scope) ??
      composed(scope, (id) => this.own(id), (this.#layout as Welcome).shared, this.#position.seq);
    this.#latest.set(scope, latest);
    return latest;
  }
}
