import { restored, spliced } from './core/lists.js';
import { withShortForm } from './core/short-form.js';
import type * as Model from './core/surface.js';

export type HeldEvent =
  Model.CodexMessageUpdatedEvent | Model.CodexConversationQueueChangedEvent | Model.CodexPlanDeltaEvent;

/** What the deltas of one text share. */
export type Head = Pick<Model.CodexMessageDeltaEvent, 'conversationId' | 'turnId'> &
  Omit<Model.CodexMessageDeltaEvent['payload'], 'delta'>;

/** A place in a batch's `events`, what to do with that event, and for a message the index of its part. */
export type ToolStep = [place: number, step: 'keep' | 'append' | 'use' | 'note' | 'share', index: number];

/** By conversation, a value and the `seq` of the event that brought it. */
type Values<T> = Map<string, { seq: number; value: T }>;

/** Each conversation's last parts, queue and plan as one cursor delivered them. Its later events refer to these. */
export class HeldValues {
  readonly #parts: Values<Model.SurfaceMessagePart[]> = new Map();
  readonly #queues: Values<Model.CodexSurfaceQueuedPrompt[]> = new Map();
  readonly #plans: Values<string> = new Map();
  /** The last tool output and the last finished tool part, of any conversation. */
  #body = '';
  #tool: Model.SurfaceMessagePart | undefined;
  #heads: Head[] = [];

  /** The heads that a batch's rows refer to: the first `kept` of the last batch's, and then those given. */
  addHeads(kept: number, given: readonly Head[]): readonly Head[] {
    this.#heads = spliced(this.#heads, kept, this.#heads.length - kept, given);
    return this.#heads;
  }

  /** Puts back what was taken out of `events`. Each `keep` and `append` has a text in `output`. */
  putBack(events: readonly Model.CodexSurfaceEvent[], steps: readonly ToolStep[], output: readonly string[]): void {
    let taken = 0;
    for (const step of steps) {
      const event = events[step[0]];
      const kind = step[1];
      if (kind === 'keep') this.#body = output[taken++];
      else if (kind === 'append') this.#body += output[taken++];
      if (event.type === 'tool.updated') event.payload.update.bodyDelta = output[taken - 1];
      else if (event.type === 'tool.completed') {
        if (kind !== 'note') event.payload.toolPart.body = this.#body;
        this.#tool = event.payload.toolPart;
      } else if (event.type === 'message.updated') this.#putInMessage(event.payload.message.parts, step);
    }
  }

  #putInMessage(parts: Model.SurfaceMessagePart[], [, kind, index]: ToolStep): void {
    const part = parts[index];
    if (kind === 'share' && this.#tool) {
      parts[index] = this.#tool;
      this.#tool = undefined;
    } else if (part.type === 'tool') part.body = this.#body;
  }

  /** Gives the whole form of an event, and holds its value for the next. */
  restore(event: HeldEvent): HeldEvent {
    switch (event.type) {
      case 'message.updated': {
        const { message, kept } = event.payload;
        const [parts, base] = restoreList(this.#parts, event, message.parts, kept);
        return whole(event, { message: { ...message, parts } }, base);
      }
      case 'conversation.queueChanged': {
        const { queuedPrompts: given, kept } = event.payload;
        const [queuedPrompts, base] = restoreList(this.#queues, event, given, kept);
        if (queuedPrompts.length === 0) this.#queues.delete(event.conversationId);
        return whole(event, { queuedPrompts }, base);
      }
      case 'plan.delta': {
        const { itemId, delta, appended } = event.payload;
        const earlier = appended ? this.#plans.get(event.conversationId) : undefined;
        // V8 joins strings by reference, so this copies nothing.
        const markdown = earlier ? earlier.value + delta : event.payload.markdown;
        this.#plans.set(event.conversationId, { seq: event.seq, value: markdown });
        return whole(event, { itemId, delta, markdown }, earlier?.seq);
      }
    }
  }

  /** Drops what only a running turn refers to. */
  release(conversationId: string): void {
    this.#parts.delete(conversationId);
    this.#plans.delete(conversationId);
  }
}

function whole<Event extends HeldEvent>(short: Event, payload: Event['payload'], base: number | undefined): Event {
  return withShortForm({ ...short, payload }, { base, payload: short.payload });
}

/** Gives the whole list, and the `seq` of the event whose list it keeps runs of. */
function restoreList<T>(
  values: Values<T[]>,
  event: HeldEvent,
  given: readonly T[],
  kept: Model.CodexSurfaceKeptRun[] | undefined,
): [list: T[], base: number | undefined] {
  const earlier = kept && values.get(event.conversationId);
  const value = restored(earlier?.value ?? [], given, kept ?? []);
  values.set(event.conversationId, { seq: event.seq, value });
  // Listeners get a copy, so one that sorts it cannot spoil the next event.
  return [value.slice(), earlier?.seq];
}
