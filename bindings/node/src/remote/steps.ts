/** Whole events from what the serving side sends; `core/src/port/remote/steps.rs` says what it leaves out. */

import { withBytes } from '../bytes.js';
import { restored } from '../core/lists.js';
import type * as Model from '../core/surface.js';
import type { Row, Step } from './frames.js';
import type { States } from './states.js';
import type { Watch } from './watches.js';

type Tree = Record<string | number, unknown>;

/** Applies a step of `watch`, or of the surface alone, and completes its event. */
export function takeStep(states: States, step: Step, watch: Watch | undefined): void {
  const { event, changes, fills = [] } = step;
  const scope = watch?.conversationId;
  if (event) withBytes(event);
  if (watch) {
    const [first] = changes ?? [];
    if (event?.type === 'message.delta' && changes?.length === 1 && first.type === 'textAppended') {
      watch.lastDelta = [{ ...event, payload: { ...event.payload } }, first];
    }
    const isPartialDiff = event?.type === 'conversation.diffUpdated' && event.payload.kept;
    states.change(scope, isPartialDiff ? restoreDiff(event, states.own(scope)) : changes);
  }
  for (const [target, source] of fills) {
    const value = at(source[0] === 'changes' ? { changes } : { snapshot: states.get(scope) }, source);
    const parent = at(event?.payload, target.slice(0, -1)) as Tree;
    // A listener that sorts a list must not change a snapshot.
    parent[target[target.length - 1]] = Array.isArray(value) ? value.slice() : value;
  }
}

/** Applies a row, and gives its event. */
export function takeRow(states: States, row: Row, watch: Watch): Model.CodexMessageDeltaEvent {
  const [, seq, prevSeq, delta, occurredAt] = row;
  const [last, change] = watch.lastDelta as NonNullable<Watch['lastDelta']>;
  if (occurredAt !== null) last.occurredAt = occurredAt;
  states.change(watch.conversationId, [{ ...change, text: delta }]);
  return { ...last, seq, prevSeq, payload: { ...last.payload, delta } };
}

/** The event for a listener that missed what came after `since`, which the serving side no longer has. */
export function resynchronized(
  conversationId: string | undefined,
  since: number,
  snapshot: Model.CodexSurfaceSnapshot,
): Model.CodexSurfaceEvent {
  const envelope = { seq: snapshot.seq, occurredAt: new Date().toISOString(), origin: 'lifecycle' } as const;
  const payload = { missedFrom: Math.min(since + 1, snapshot.seq), missedTo: snapshot.seq, snapshot };
  if (conversationId === undefined) return { ...envelope, type: 'surface.resynchronized', payload };
  return { ...envelope, type: 'conversation.resynchronized', conversationId, payload } as Model.CodexSurfaceEvent;
}

function restoreDiff(
  event: Extract<Model.CodexSurfaceEvent, { type: 'conversation.diffUpdated' }>,
  earlier: Model.CodexSurfaceSnapshot,
): Model.CodexSurfaceChange[] {
  const { kept = [], diff: partial, ...rest } = event.payload;
  const lines = (text: string | undefined): string[] => text?.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const text = restored(lines(earlier.turnGitDiff?.diff), lines(partial?.diff), kept).join('');
  const diff = partial && { ...partial, diff: text };
  event.payload = { ...rest, diff };
  return [{ type: 'fieldSet', field: 'turnGitDiff', value: diff }];
}

function at(root: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce((value, key) => (value as Tree)[key], root);
}
