/**
 * An event that holds a whole message, queue or plan crosses from the core as what changed. It remembers that short
 * form, so that a replica's reducer need not be sent the whole value either.
 */

import type { CodexSurfaceChange } from './generated/changes.js';
import type { CodexMessageUpdatedEvent, CodexSurfaceEvent } from './generated/events.js';

interface ShortForm {
  /** The `seq` of the earlier event of the same type that `payload` refers to, if it refers to one. */
  base: number | undefined;
  payload: object;
}

// It is registered, because the event and the replica may come from different builds of the package.
const SHORT_FORM = Symbol.for('codex-surface.shortForm');

/** After these the replica may not have the last values that it was given. */
const RESETS = /^conversation\.(resynchronized|summaryRemoved|historyReplaced|historyPrepended)$/;

type Marked = CodexSurfaceEvent & { [SHORT_FORM]?: ShortForm };

/** The property is not enumerable, so neither the event's JSON nor a copy of it has one. */
export function withShortForm<Event extends CodexSurfaceEvent>(event: Event, form: ShortForm): Event {
  return Object.defineProperty(event, SHORT_FORM, { value: form });
}

/** For each type of event, the `seq` of the last one with a short form that a replica applied. */
export type Bases = Readonly<Record<string, number>>;

/**
 * Puts each event in its short form if the replica, which is at `position`, will have applied the one it refers to.
 * It also gives the bases that hold once all are applied. What is malformed is left for the reducer to refuse.
 */
export function shorten(events: readonly Marked[], position: number, before: Bases): [events: unknown, after: Bases] {
  if (!Array.isArray(events)) return [events, before];
  let bases = before;
  let last = position;
  const shortened = events.map((event: Marked | undefined) => {
    // The reducer has no use for samples, and those of a cloned event have lost their JSON form.
    if (event?.type === 'realtime.audioDelta') {
      return { ...event, payload: { audio: { ...event.payload?.audio, data: '' } } };
    }
    if (!event || !(event.seq > last) || !Object.hasOwn(event, 'conversationId')) return event;
    last = event.seq;
    if (RESETS.test(event.type)) bases = {};
    const form = event[SHORT_FORM];
    if (!form) return event;
    const fits = form.base !== undefined && form.base === bases[event.type];
    bases = { ...bases, [event.type]: event.seq };
    return fits ? { ...event, payload: form.payload } : event;
  });
  return [shortened, bases];
}

/** Gives the change that a short `message.updated` made the event's own parts, so that a tool's output is held once. */
export function shareParts(event: Marked, [change]: readonly CodexSurfaceChange[]): void {
  const short = event[SHORT_FORM]?.payload as Partial<CodexMessageUpdatedEvent['payload']> | undefined;
  if (short?.message && change?.type === 'messageReplaced' && change.kept) {
    if (JSON.stringify(change.kept) === JSON.stringify(short.kept)) change.message.parts = short.message.parts;
  }
}
