// Small hosts that process.test.js runs: `host.js NAME PROMPT`. The main thread loads the package only if it uses it.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { parentPort, Worker } from 'node:worker_threads';

const [name, prompt] = process.argv.slice(2);
const open = async (options) => (await import('codex-surface')).createCodexSurface(options);
const worker = (script) => new Worker(new URL(import.meta.url), { argv: [script, prompt] });

async function untilFirstDelta(then) {
  const conversation = await (await open()).startConversation();
  const stop = conversation.onEvent((event) => {
    if (event.type !== 'message.delta') return;
    stop();
    then();
  });
  await conversation.run(prompt);
}

async function closedSurface() {
  const [listener, extensionContext] = [() => {}, {}];
  const surface = await open();
  (await surface.startConversation({ extensionContext })).onEvent(listener);
  await surface.close();
  return [surface, [listener, extensionContext, await open()].map((value) => new WeakRef(value))];
}

const hosts = {
  async unused() {
    const surface = await open();
    surface.conversation('some-id').onEvent(() => {});
    console.log(surface.getSnapshot().status);
  },
  async failed() {
    const surface = await open({ transport: { command: './no-such-codex' } });
    await surface.connect().catch((error) => console.log(error.code));
  },
  async closed() {
    const surface = await open();
    const conversation = await surface.startConversation();
    conversation.onStateChange(() => {});
    surface.events();
    await conversation.stream(prompt).next();
    await surface.close();
    await surface.connect().catch((error) => console.log(error.code));
  },
  async waiting() {
    const surface = await open();
    surface.onEvent((event) => {
      if (event.type !== 'turn.completed') return;
      console.log(surface.getSnapshot().messages[1].parts.at(-1).text);
      return surface.close();
    });
    // The close may overtake the answer to this call.
    await surface.sendMessage('scenario:text').catch((error) => assert.equal(error.code, 'closed'));
  },
  exit: () =>
    untilFirstDelta(() => {
      console.log('exiting');
      process.exit(0);
    }),
  async answer() {
    const surface = await open();
    parentPort.postMessage((await (await surface.startConversation()).run('scenario:text')).text);
    await surface.close();
  },
  async workers() {
    const answers = await Promise.all([worker('answer'), worker('answer')].map((each) => once(each, 'message')));
    console.log(answers.join('|'));
  },
  report: () => untilFirstDelta(() => parentPort.postMessage('streaming')),
  async terminate() {
    const streaming = worker('report');
    await once(streaming, 'message');
    await streaming.terminate();
    console.log('terminated');
  },
  async collect() {
    const [surface, references] = await closedSurface();
    do {
      await setImmediate();
      globalThis.gc();
    } while (references.some((reference) => reference.deref()));
    console.log(surface.getSnapshot().status === 'idle' ? 'collected' : 'still open');
  },
};

await hosts[name]();
