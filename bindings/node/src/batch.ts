import type { CodexMessageDeltaEvent, CodexSurfaceEvent } from './core/surface.js';

type Head = Pick<CodexMessageDeltaEvent, 'conversationId' | 'turnId'> &
  Omit<CodexMessageDeltaEvent['payload'], 'delta'>;

/** Deltas travel in columns, because parsing the same ids again for each would cost more than all the rest. */
interface Batch {
  /** Four for each event: its place in `heads` (-1 for the next of `events`) and in `times`, `seq` and `prevSeq`. */
  rows?: number[];
  events?: CodexSurfaceEvent[];
  heads?: Head[];
  times?: string[];
  texts?: string[];
}

export function decodeBatch(json: string): CodexSurfaceEvent[] {
  const { rows = [], events = [], heads = [], times = [], texts = [] } = JSON.parse(json) as Batch;
  const decoded: CodexSurfaceEvent[] = [];
  for (let row = 0, event = 0, text = 0; row < rows.length; row += 4) {
    if (rows[row] < 0) {
      decoded.push(events[event++]);
      continue;
    }
    const { conversationId, turnId, messageId, itemId, phase } = heads[rows[row]];
    const delta = texts[text++];
    decoded.push({
      seq: rows[row + 2],
      occurredAt: times[rows[row + 1]],
      origin: 'notification',
      type: 'message.delta',
      conversationId,
      turnId,
      prevSeq: rows[row + 3],
      payload: phase === undefined ? { messageId, itemId, delta } : { messageId, itemId, delta, phase },
    });
  }
  return decoded;
}
