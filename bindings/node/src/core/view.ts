import type { CodexSurfaceChange } from './generated/changes.js';
import type { CodexSurfaceSnapshot, SurfaceMessage, SurfaceMessagePart } from './generated/types.js';

type Lists = Pick<CodexSurfaceSnapshot, 'messages' | 'turns' | 'turnIds' | 'conversations'>;

/**
 * Turns the reducer's changes into a series of snapshots. None is ever mutated, and each shares with the one before
 * it whatever did not change.
 */
export class View {
  snapshot: CodexSurfaceSnapshot;
  // Changes name places in these lists. Snapshots get copies, so a host that sorts one cannot misdirect a change.
  readonly #lists: Lists;
  // Each snapshot is a copy of this one object. V8 is several times slower at copying a copy.
  readonly #fields: CodexSurfaceSnapshot;

  constructor(snapshot: CodexSurfaceSnapshot) {
    const { messages, turns, turnIds, conversations } = snapshot;
    this.snapshot = snapshot;
    this.#fields = { ...snapshot };
    this.#lists = {
      messages: [...messages],
      turns: [...turns],
      turnIds: [...turnIds],
      conversations: [...conversations],
    };
  }

  apply(changes: readonly CodexSurfaceChange[], seq: number, streamId?: string): void {
    const next = this.#fields;
    next.seq = seq;
    if (streamId !== undefined) next.streamId = streamId;
    const lists = this.#lists;
    let messages = false;
    let turns = false;
    let conversations = false;
    for (const change of changes) {
      switch (change.type) {
        case 'fieldSet':
          Object.assign(next, { [change.field]: change.value });
          break;
        case 'turnsSpliced':
          lists.turns = spliced(lists.turns, change.index, change.removed, change.turns);
          turns = true;
          break;
        case 'conversationsSpliced':
          lists.conversations = spliced(lists.conversations, change.index, change.removed, change.conversations);
          conversations = true;
          break;
        default:
          this.#changeMessages(change);
          messages = true;
      }
    }
    if (messages) next.messages = lists.messages.slice();
    if (conversations) next.conversations = lists.conversations.slice();
    if (turns) {
      next.turns = lists.turns.slice();
      const ids = lists.turns.map((turn) => turn.id);
      if (ids.length !== lists.turnIds.length || ids.some((id, index) => id !== lists.turnIds[index])) {
        lists.turnIds = ids;
        next.turnIds = ids.slice();
      }
    }
    this.snapshot = { ...next };
  }

  #changeMessages(change: Exclude<CodexSurfaceChange, { type: 'fieldSet' | `${string}Spliced` }>): void {
    const { messages } = this.#lists;
    const message = messages[change.index];
    switch (change.type) {
      case 'textAppended':
        messages[change.index] = withPart(
          message,
          change.partIndex,
          grown(message.parts[change.partIndex], change.text),
        );
        break;
      case 'partSet':
        messages[change.index] = withPart(message, change.partIndex, change.part);
        break;
      case 'messageReplaced':
        messages[change.index] = change.message;
        break;
      case 'messagesInserted':
        this.#lists.messages = spliced(messages, change.index, 0, change.messages);
        break;
      case 'messagesRemoved':
        messages.splice(change.index, change.count);
        break;
      default:
        change satisfies never;
    }
  }
}

/** Splices in place, unless there are too many items to pass as arguments. */
function spliced<T>(list: T[], index: number, removed: number, items: readonly T[]): T[] {
  if (items.length > 1000) return list.slice(0, index).concat(items, list.slice(index + removed));
  list.splice(index, removed, ...items);
  return list;
}

function withPart(message: SurfaceMessage, index: number, part: SurfaceMessagePart): SurfaceMessage {
  const parts = message.parts.slice();
  parts[index] = part;
  return { ...message, parts };
}

function grown(part: SurfaceMessagePart, text: string): SurfaceMessagePart {
  if (part.type === 'tool') return { ...part, body: (part.body ?? '') + text };
  return part.type === 'text' ? { ...part, text: part.text + text } : part;
}
