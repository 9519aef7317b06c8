// The benchmark cases that grow in one respect: `shape SHAPE SIZE MODE`.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createCodexConversationReplica, subscribeCodexConversationReplicaBridge } from 'codex-surface';

const words = (bytes) => 'word '.repeat(bytes / 5);
const oneTurn =
  (prompt) =>
  ({ play }) =>
    play(prompt);

/** Each builds its input, and gives the work to measure. */
const SHAPES = {
  long: (size) => oneTurn(`long:${size}`),
  slow: (size) => oneTurn(`long:${size}:20`),
  screenshots: (size) => oneTurn(`screenshots:${size}`),
  plan: (size) => oneTurn(`plan:${size}`),
  prompt: (size) => oneTurn(words(size)),
  runs:
    (size) =>
    async ({ play }) => {
      for (let turn = 0; turn < size; turn++) await play('hi');
    },
  queue(size) {
    const prompt = words(50_000);
    return async ({ surface, conversation, play }) => {
      await conversation.sendMessage('wait');
      for (let turn = 1; turn < size; turn++) await conversation.sendMessage(prompt);
      await surface.request('kit/go', {});
      await play(prompt, size + 1);
    };
  },
  history:
    (size) =>
    async ({ conversation, play }) => {
      const history = await conversation.readHistory();
      await play('hi', 1, size);
      assert.ok(history.messages.length >= 2 * size);
    },
};

/** Counts ended turns, and reads of each event what an app would. */
function listener(tally) {
  return ({ type, payload }) => {
    tally.read += payload.delta?.length ?? 0;
    if (type === 'message.updated')
      tally.read += payload.message.parts.length + (payload.message.parts.at(-1)?.type.length ?? 0);
    else if (type === 'conversation.queueChanged') tally.read += payload.queuedPrompts.length;
    else if (type === 'conversation.resynchronized') tally.reportResynchronized();
    else if (type === 'turn.completed') tally.report(tally.ended + 1);
  };
}

/** Each attaches a consumer. One that keeps state gives a function that reads it. */
const MODES = {
  run() {},
  stream() {},
  listener(conversation, tally) {
    conversation.onEvent(listener(tally));
  },
  replica(conversation, tally) {
    const replica = createCodexConversationReplica(conversation.getSnapshot());
    const listen = listener(tally);
    conversation.onEvent((event) => {
      replica.apply(event);
      listen(event);
    });
    return replica.getSnapshot;
  },
  view(conversation, tally) {
    let shown;
    conversation.onStateChange((snapshot) => {
      shown = snapshot;
      tally.read += snapshot.messages.at(-1)?.parts.length ?? 0;
      if (snapshot.turns.at(-1)?.status === 'completed') tally.report(snapshot.turns.length);
    });
    return () => shown;
  },
  bridge(conversation, tally, surface) {
    let replica;
    const listen = listener(tally);
    const send = (notification) => {
      const json = JSON.stringify(notification);
      tally.bridgeBytes = (tally.bridgeBytes ?? 0) + Buffer.byteLength(json);
      const { snapshot, event } = JSON.parse(json);
      if (snapshot) replica = createCodexConversationReplica(snapshot);
      else replica.apply(event);
      if (event) listen(event);
    };
    subscribeCodexConversationReplicaBridge(surface, conversation.id, send, { compact: true });
    return () => replica.getSnapshot();
  },
};

/** What a consumer has seen. */
class Tally {
  read = 0;
  ended = 0;
  resynchronized = false;
  bridgeBytes;
  #wake = () => {};

  report(ended) {
    this.ended = ended;
    this.#wake();
  }

  reportResynchronized() {
    this.resynchronized = true;
    this.#wake();
  }

  /** A resynchronization ends the wait too, since the turn's end may be among the skipped events. */
  async reach(ended) {
    while (this.ended < ended && !this.resynchronized) await new Promise((resolve) => (this.#wake = resolve));
  }
}

function statusKib(field) {
  return Number(readFileSync('/proc/self/status', 'utf8').match(`${field}:\\s*(\\d+)`)[1]);
}

export async function shape(surface, name, size, mode) {
  await surface.connect();
  const conversation = name === 'history' ? surface.conversation(`worked-${size}`) : await surface.startConversation();
  const work = SHAPES[name](size);
  const tally = new Tally();
  const state = MODES[mode](conversation, tally, surface);
  let played = 0;
  /** Plays the turn with that number. A view also counts the turns that were stored. */
  const play = async (prompt, turn = ++played, stored = 0) => {
    if (mode === 'run') return assert.equal((await conversation.run(prompt)).text, 'OK.');
    if (mode === 'stream') {
      const listen = listener(tally);
      for await (const event of conversation.stream(prompt)) listen(event);
      return assert.equal(tally.ended, turn);
    }
    await conversation.sendMessage(prompt);
    await tally.reach(mode === 'view' ? stored + turn : turn);
  };
  const written = async () => (await surface.request('kit/written', {})).bytes;

  const [writtenBefore, rssBefore, start] = [await written(), statusKib('VmRSS'), process.cpuUsage()];
  await work({ surface, conversation, play });
  const { user, system } = process.cpuUsage(start);
  const grownKib = statusKib('VmHWM') - rssBefore;
  const serverBytes = (await written()) - writtenBefore;

  assert.ok(!tally.resynchronized, 'the listener was resynchronized');
  const kept = state?.();
  if (kept) assert.deepEqual(kept.messages, conversation.getSnapshot().messages);
  if (kept) assert.equal(kept.messages.at(-1).parts.at(-1).text, 'OK.');
  return { cpuUs: user + system, grownKib, serverBytes, bridgeBytes: tally.bridgeBytes };
}
