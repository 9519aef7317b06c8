import type { CodexSurfaceChange, CodexSurfaceFieldSet, CodexSurfaceTurnsSpliced } from './generated/changes.js';
import { optionalSnapshotFields } from './generated/snapshot.js';
import type { CodexSurfaceSnapshot, SurfaceMessage, SurfaceMessagePart } from './generated/types.js';
import { restored, spliced } from './lists.js';

type Lists = Pick<CodexSurfaceSnapshot, 'messages' | 'turns' | 'turnIds' | 'conversations'> & Record<string, unknown[]>;
type Fields = CodexSurfaceSnapshot & Record<string, unknown>;

/**
 * Turns the reducer's changes into a series of snapshots. None is ever mutated, and each shares with the one before
 * it whatever did not change.
 */
export class View {
  snapshot: CodexSurfaceSnapshot;
  // Changes name places in these lists. Snapshots get copies, so a host that sorts one cannot misdirect a change.
  readonly #lists: Lists;
  /** The lists that have changed since `snapshot`. */
  #changed: string[] = [];
  /** The last message made since `snapshot`. Nobody has seen it, so further changes need not copy its parts. */
  #draft: SurfaceMessage | undefined;
  // Each snapshot is a copy of this one object. V8 is several times slower at copying a copy.
  #fields: Fields;

  constructor(snapshot: CodexSurfaceSnapshot) {
    const lists = Object.entries(snapshot).filter(([, value]) => Array.isArray(value));
    this.snapshot = snapshot;
    this.#fields = { ...snapshot };
    this.#lists = Object.fromEntries(lists.map(([key, list]) => [key, list.slice()])) as Lists;
  }

  /** The changes that follow `snapshot`, each with its whole value in place of references to earlier ones. */
  static resolve(
    snapshot: CodexSurfaceSnapshot,
    changes: readonly CodexSurfaceChange[],
  ): readonly CodexSurfaceChange[] {
    if (!changes.some((change) => 'kept' in change || 'keepsBody' in change)) return changes;
    const view = new View(snapshot);
    return changes.map((change) => {
      view.#change(change);
      return view.#whole(change);
    });
  }

  apply(changes: readonly CodexSurfaceChange[], seq: number, streamId?: string): void {
    for (const change of changes) this.#change(change);
    const next = this.#fields;
    next.seq = seq;
    if (streamId !== undefined) next.streamId = streamId;
    for (const key of this.#changed) next[key] = this.#lists[key].slice();
    this.#changed = [];
    this.#draft = undefined;
    this.snapshot = { ...next };
  }

  #change(change: CodexSurfaceChange): void {
    switch (change.type) {
      case 'textAppended': {
        const { parts } = this.#edit(change.index);
        parts[change.partIndex] = grown(parts[change.partIndex], change.text);
        break;
      }
      case 'partSet': {
        const { parts } = this.#edit(change.index);
        parts[change.partIndex] = change.keepsBody ? withBodyOf(parts[change.partIndex], change.part) : change.part;
        break;
      }
      case 'messageReplaced':
        if (change.kept) {
          const parts = restored(this.#edit(change.index).parts, change.message.parts, change.kept);
          this.#draft = { ...change.message, parts };
          this.#lists.messages[change.index] = this.#draft;
        } else {
          this.#splice('messages', change.index, 1, [change.message]);
        }
        break;
      case 'messagesInserted':
        this.#splice('messages', change.index, 0, change.messages);
        break;
      case 'messagesRemoved':
        this.#splice('messages', change.index, change.count, []);
        break;
      case 'turnsSpliced':
        this.#spliceTurns(change);
        break;
      case 'conversationsSpliced':
        this.#splice('conversations', change.index, change.removed, change.conversations);
        break;
      case 'fieldSet':
        this.#setField(change);
        break;
      default:
        change satisfies never;
    }
  }

  /** The whole form of the change that was just made. */
  #whole(change: CodexSurfaceChange): CodexSurfaceChange {
    const { messages } = this.#lists;
    if (change.type === 'fieldSet' && change.kept) {
      return { type: change.type, field: change.field, value: this.#lists[change.field].slice() };
    }
    if (change.type === 'messageReplaced' && change.kept) {
      this.#draft = undefined;
      return { type: change.type, index: change.index, message: messages[change.index] };
    }
    if (change.type === 'partSet' && change.keepsBody) {
      const { type, index, partIndex } = change;
      return { type, index, partIndex, part: messages[index].parts[partIndex] };
    }
    return change;
  }

  /** The message at `index`, as a copy whose list of parts may be changed. */
  #edit(index: number): SurfaceMessage {
    const message = this.#lists.messages[index];
    if (message === this.#draft) return message;
    this.#draft = { ...message, parts: message.parts.slice() };
    this.#lists.messages[index] = this.#draft;
    this.#note('messages');
    return this.#draft;
  }

  #setField({ field, value: given, kept, key }: CodexSurfaceFieldSet): void {
    const value = key === undefined ? given : withEntry(this.#fields[field] as object | undefined, key, given);
    if (Array.isArray(value)) {
      this.#lists[field] = kept ? restored(this.#lists[field], value, kept) : value.slice();
      this.#note(field);
    } else if (value === null && optionalSnapshotFields.includes(field)) {
      const { [field]: _gone, ...rest } = this.#fields;
      this.#fields = rest as Fields;
    } else {
      this.#fields[field] = value;
    }
  }

  #spliceTurns({ index, removed, turns }: CodexSurfaceTurnsSpliced): void {
    const ids = turns.map((turn) => turn.id);
    const { turnIds } = this.#lists;
    this.#splice('turns', index, removed, turns);
    if (ids.length !== removed || ids.some((id, offset) => id !== turnIds[index + offset])) {
      this.#splice('turnIds', index, removed, ids);
    }
  }

  #splice(key: string, index: number, removed: number, items: readonly unknown[]): void {
    this.#lists[key] = spliced(this.#lists[key], index, removed, items);
    this.#note(key);
  }

  #note(key: string): void {
    if (!this.#changed.includes(key)) this.#changed.push(key);
  }
}

/** A map with one entry set or, by null, removed. An empty map is null. */
function withEntry(map: object | undefined, key: string, value: unknown): object | null {
  const next: Record<string, unknown> = { ...map, [key]: value };
  if (value !== null) return next;
  delete next[key];
  return Object.keys(next).length > 0 ? next : null;
}

function grown(part: SurfaceMessagePart, text: string): SurfaceMessagePart {
  if (part.type === 'tool') return { ...part, body: (part.body ?? '') + text };
  return part.type === 'text' ? { ...part, text: part.text + text } : part;
}

function withBodyOf(old: SurfaceMessagePart, part: SurfaceMessagePart): SurfaceMessagePart {
  return old.type === 'tool' && part.type === 'tool' && old.body !== undefined ? { ...part, body: old.body } : part;
}
