import { Reducer } from '#reducer';
import { fromCore, invalid } from './error.js';
import type { CodexSurfaceChange } from './generated/changes.js';
import type { CodexConversationEvent, CodexConversationSnapshot } from './surface.js';
import { View } from './view.js';

/**
 * A copy of one conversation that stays exact from events alone. Its snapshots are never mutated, and the messages
 * that an event leaves alone keep their identity.
 */
export interface CodexConversationReplica {
  /** The conversation that it copies. */
  readonly conversationId: string;
  /** The state after the last event. Of the surface's own fields, only this conversation's summary moves. */
  getSnapshot(): CodexConversationSnapshot;
  /**
   * Applies the next event, or ignores one that the snapshot includes. After a missed event it throws `sequence_gap`
   * and stays as it was.
   */
  apply(event: CodexConversationEvent): CodexConversationSnapshot;
  /** Applies every event or, on an error, none. */
  applyAll(events: readonly CodexConversationEvent[]): CodexConversationSnapshot;
  /** What the last `apply` or `applyAll` changed, in order. After `replace` it is empty. */
  getChanges(): readonly CodexSurfaceChange[];
  /** Starts again from a snapshot of the same conversation. */
  replace(snapshot: CodexConversationSnapshot): CodexConversationSnapshot;
}

interface Applied {
  seq: number;
  streamId?: string;
  changes: CodexSurfaceChange[];
}

/** Starts a replica from a conversation's snapshot. It needs no surface and no server. */
export function createCodexConversationReplica(snapshot: CodexConversationSnapshot): CodexConversationReplica {
  const reducer = fromCore(() => new Reducer(stringify(snapshot)));
  let view = viewOf(reducer, snapshot);
  let lastChanges: CodexSurfaceChange[] = [];
  const getSnapshot = (): CodexConversationSnapshot => view.snapshot as CodexConversationSnapshot;
  const applyAll = (events: readonly CodexConversationEvent[]): CodexConversationSnapshot => {
    const { seq, streamId, changes } = JSON.parse(fromCore(() => reducer.applyAll(stringify(events)))) as Applied;
    lastChanges = changes;
    if (seq !== view.snapshot.seq) view.apply(changes, seq, streamId);
    return getSnapshot();
  };
  return {
    conversationId: reducer.conversationId(),
    getSnapshot,
    apply: (event) => applyAll([event]),
    applyAll,
    getChanges: () => lastChanges,
    replace(next) {
      fromCore(() => reducer.replace(stringify(next)));
      view = viewOf(reducer, next);
      lastChanges = [];
      return getSnapshot();
    },
  };
}

/** The reducer fills in what a recording lacks and drops repeated messages; otherwise the host's own objects stay. */
function viewOf(reducer: Reducer, given: CodexConversationSnapshot): View {
  const read = JSON.parse(reducer.snapshot()) as CodexConversationSnapshot;
  return new View(read.messages.length === given.messages?.length ? { ...read, messages: given.messages } : read);
}

function stringify(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch (error) {
    throw invalid(`a replica takes JSON data: ${error}`);
  }
}
