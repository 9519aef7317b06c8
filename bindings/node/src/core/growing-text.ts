import type { CodexSurfaceTextAppended } from './generated/changes.js';
import type { CodexConversationEvent, CodexMessageDeltaEvent } from './generated/events.js';

/** A text part's message, and its place there. */
export type Place = Pick<CodexSurfaceTextAppended, 'index' | 'partIndex'>;

/** Half of a character, which the reducer would refuse. */
const LONE_SURROGATE = /\p{Cs}/u;

/**
 * The text part to which, as the reducer has said, further deltas like the last one are only joined. A replica takes
 * those without calling the reducer, and later hands it one delta that stands for them all.
 */
export class GrowingText {
  readonly #place: Place;
  /** A copy of the last delta that the reducer applied. */
  readonly #applied: CodexMessageDeltaEvent;
  #seq: number;
  #text = '';

  constructor(applied: CodexMessageDeltaEvent, place: Place) {
    this.#place = place;
    this.#applied = { ...applied, payload: { ...applied.payload } };
    this.#seq = applied.seq;
  }

  /** What the event changes, if it is the next delta of this text. Any other is for the reducer to judge. */
  take(event: CodexConversationEvent): CodexSurfaceTextAppended | undefined {
    if (event?.type !== 'message.delta' || !this.#isNext(event)) return undefined;
    const text = event.payload.delta;
    this.#seq = event.seq;
    this.#text += text;
    return { type: 'textAppended', index: this.#place.index, partIndex: this.#place.partIndex, text };
  }

  /** All that was taken as one delta, if anything was. */
  merged(): CodexMessageDeltaEvent | undefined {
    const applied = this.#applied;
    if (this.#seq === applied.seq) return undefined;
    return { ...applied, seq: this.#seq, prevSeq: applied.seq, payload: { ...applied.payload, delta: this.#text } };
  }

  #isNext({ seq, prevSeq, origin, conversationId, turnId, payload }: CodexMessageDeltaEvent): boolean {
    const applied = this.#applied;
    return (
      prevSeq === this.#seq &&
      Number.isSafeInteger(seq) &&
      seq > prevSeq &&
      origin === applied.origin &&
      conversationId === applied.conversationId &&
      turnId === applied.turnId &&
      payload?.messageId === applied.payload.messageId &&
      payload.itemId === applied.payload.itemId &&
      payload.phase === applied.payload.phase &&
      typeof payload.delta === 'string' &&
      !LONE_SURROGATE.test(payload.delta)
    );
  }
}
