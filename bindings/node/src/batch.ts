import { withBytes } from './bytes.js';
import type { CodexSurfaceEvent } from './core/surface.js';
import type { Head, HeldEvent, HeldValues, ToolStep } from './held.js';

/** Deltas travel in columns, because parsing the same ids again for each would cost more than all the rest. */
interface Columns {
  /**
   * Four for each event: its place in `heads` and in `times`, `seq` and `prevSeq`. A negative head stands for the next
   * of `events`. Below -1 that has only its type and payload, and the head counts down through `turns`.
   */
  rows: readonly number[];
  events: readonly CodexSurfaceEvent[];
  heads: readonly Head[];
  turns: readonly [conversationId: string, turnId: string][];
  times: readonly string[];
  texts: readonly string[];
  /** The places in `events` of those that refer to a held value, ascending. */
  held: readonly number[];
  /** The conversations whose held parts and plan no later event refers to. */
  release: readonly string[];
  /** The compact form of those `events` that have one, with their places, ascending. */
  compact: readonly [place: number, event: CodexSurfaceEvent][];
  /** The conversations that had events, where some are left out. */
  conversations: readonly string[];
}

/** `output` has the texts of `tools`. */
type Given = Partial<Columns & { tools: readonly ToolStep[]; output: readonly string[]; keptHeads: number }>;

const NONE: readonly never[] = [];

/** A batch of events from the core. Each is built when it is read, so whole values exist one at a time. */
export class Batch {
  readonly #columns: Columns;
  readonly #values: HeldValues;
  #row = 0;
  #event = 0;
  #text = 0;
  #held = 0;
  #compact = 0;

  /** `values` belongs to the cursor, whose batches must each be read to the end. The mirror gives `output` apart. */
  constructor(json: string, values: HeldValues, output: readonly string[] = NONE) {
    const given = JSON.parse(json) as Given;
    const { rows = NONE, events = NONE, times = NONE, texts = NONE } = given;
    const { turns = NONE, held = NONE, release = NONE, compact = NONE, conversations = NONE } = given;
    const heads = values.addHeads(given.keptHeads ?? 0, given.heads ?? NONE);
    if (given.tools) values.putBack(events, given.tools, given.output ?? output);
    this.#columns = { rows, events, heads, turns, times, texts, held, release, compact, conversations };
    this.#values = values;
  }

  /** The next event, or `undefined` after the last. */
  next(): CodexSurfaceEvent | undefined {
    const { rows, heads, times, texts } = this.#columns;
    const row = this.#row;
    if (row >= rows.length) return undefined;
    this.#row += 4;
    let event: CodexSurfaceEvent;
    if (rows[row] < 0) {
      event = this.#nextObject(row);
    } else {
      const { conversationId, turnId, messageId, itemId, phase } = heads[rows[row]];
      const delta = texts[this.#text++];
      event = {
        seq: rows[row + 2],
        occurredAt: times[rows[row + 1]],
        origin: 'notification',
        type: 'message.delta',
        conversationId,
        turnId,
        prevSeq: rows[row + 3],
        payload: phase === undefined ? { messageId, itemId, delta } : { messageId, itemId, delta, phase },
      };
    }
    if (this.#row === rows.length) for (const id of this.#columns.release) this.#values.release(id);
    return event;
  }

  /** The compact form of the event that was read last. */
  compactForm(event: CodexSurfaceEvent): CodexSurfaceEvent {
    const form = this.#compact > 0 ? this.#columns.compact[this.#compact - 1][1] : undefined;
    return form?.seq === event.seq ? form : event;
  }

  /** The conversations that its events belong to. */
  conversationIds(): Set<string> {
    const { rows, heads, events, turns, conversations } = this.#columns;
    const ids = new Set([...conversations, ...turns.map((turn) => turn[0])]);
    for (const event of events) if ('conversationId' in event) ids.add(event.conversationId);
    for (let row = 0; row < rows.length; row += 4) if (rows[row] >= 0) ids.add(heads[rows[row]].conversationId);
    return ids;
  }

  #nextObject(row: number): CodexSurfaceEvent {
    const { rows, events, turns, times, held, compact } = this.#columns;
    const place = this.#event++;
    let event = events[place];
    if (rows[row] < -1) {
      const turn = turns[-2 - rows[row]];
      event = {
        seq: rows[row + 2],
        occurredAt: times[rows[row + 1]],
        origin: 'notification',
        type: event.type,
        conversationId: turn[0],
        turnId: turn[1],
        prevSeq: rows[row + 3],
        payload: event.payload,
      } as CodexSurfaceEvent;
    }
    if (compact.at(this.#compact)?.[0] === place) this.#compact++;
    if (held.at(this.#held) !== place) return withBytes(event);
    this.#held++;
    return this.#values.restore(event as HeldEvent);
  }
}
