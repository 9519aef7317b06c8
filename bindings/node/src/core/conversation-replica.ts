import { type CodexSurfaceError, fromCore } from './error.js';
import type { CodexSurfaceChange } from './generated/changes.js';
import { GrowingText } from './growing-text.js';
import { type Applied, Reducer, stringify } from './reducing.js';
import { type Bases, shareParts, shorten } from './short-form.js';
import type { CodexConversationEvent, CodexConversationSnapshot, CodexMessageDeltaEvent } from './surface.js';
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
   * Applies the next event, whole or compact, or ignores one that the snapshot includes. After a missed event it
   * throws `sequence_gap` and stays as it was.
   */
  apply(event: CodexConversationEvent): CodexConversationSnapshot;
  /** Applies every event or, on an error, none. */
  applyAll(events: readonly CodexConversationEvent[]): CodexConversationSnapshot;
  /** What the last `apply` or `applyAll` changed, in order. After `replace` it is empty. */
  getChanges(): readonly CodexSurfaceChange[];
  /** Starts again from a snapshot of the same conversation. */
  replace(snapshot: CodexConversationSnapshot): CodexConversationSnapshot;
}

/** Starts a replica from a conversation's snapshot. It needs no surface and no server. */
export function createCodexConversationReplica(snapshot: CodexConversationSnapshot): CodexConversationReplica {
  const reducer = fromCore(() => new Reducer(stringify(snapshot)));
  let view = viewOf(reducer, snapshot);
  let bases: Bases = {};
  let growing: GrowingText | undefined;
  /** A failure that may have left the reducer and the view apart. It stands until `replace`. */
  let fault: unknown;
  // The last changes are made whole only if the host asks for them, against the snapshot before them.
  let changes: readonly CodexSurfaceChange[] = [];
  let before = view.snapshot;

  const getSnapshot = (): CodexConversationSnapshot => view.snapshot as CodexConversationSnapshot;

  function reduce(events: unknown): Applied {
    try {
      return fromCore(() => JSON.parse(reducer.applyAll(stringify(events))));
    } catch (error) {
      if ((error as CodexSurfaceError).code === 'internal') fault = error;
      throw error;
    }
  }

  function show(applied: CodexSurfaceChange[], seq: number, streamId?: string): CodexConversationSnapshot {
    changes = applied;
    before = view.snapshot;
    if (seq !== before.seq) view.apply(applied, seq, streamId);
    return getSnapshot();
  }

  function applyAll(events: readonly CodexConversationEvent[]): CodexConversationSnapshot {
    if (fault) throw fault;
    const owed = growing?.merged();
    growing = undefined;
    if (owed) reduce([owed]);
    const [shortened, nextBases] = shorten(events, view.snapshot.seq, bases);
    const applied = reduce(shortened);
    bases = nextBases;
    if (events.length === 1) shareParts(events[0], applied.changes);
    if (applied.appends) growing = new GrowingText(events.at(-1) as CodexMessageDeltaEvent, applied.appends);
    return show(applied.changes, applied.seq, applied.streamId);
  }

  return {
    conversationId: reducer.conversationId(),
    getSnapshot,
    apply(event) {
      const change = growing?.take(event);
      return change ? show([change], event.seq) : applyAll([event]);
    },
    applyAll,
    getChanges() {
      changes = View.resolve(before, changes);
      return changes;
    },
    replace(next) {
      fromCore(() => reducer.replace(stringify(next)));
      view = viewOf(reducer, next);
      bases = {};
      growing = undefined;
      fault = undefined;
      return show([], view.snapshot.seq);
    },
  };
}

/** The reducer fills in what a recording lacks and drops repeated messages; otherwise the host's own objects stay. */
function viewOf(reducer: Reducer, given: CodexConversationSnapshot): View {
  const read = fromCore(() => JSON.parse(reducer.snapshot())) as CodexConversationSnapshot;
  return new View(read.messages.length === given.messages?.length ? { ...read, messages: given.messages } : read);
}
