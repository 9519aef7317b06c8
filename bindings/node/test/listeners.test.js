import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { deltasOf, fake, nextEvent, ofType, record } from './support.js';

test('a listener that throws, rejects, blocks or never settles harms no other', async (t) => {
  const errors = [];
  const surface = await fake(t, { onListenerError: (error) => errors.push(error.message) });
  const conversation = await surface.startConversation();
  const onDelta = (listener) => conversation.onEvent((event) => (event.type === 'message.delta' ? listener() : null));
  onDelta(() => assert.fail('thrown'));
  onDelta(() => Promise.reject(new Error('rejected')));
  onDelta(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20));
  onDelta(() => new Promise(() => {}));
  const stop = conversation.onStateChange(() => {
    stop();
    throw new Error('state');
  });
  const events = record(conversation);
  assert.equal((await conversation.run('hello')).text, 'OK.');
  assert.deepEqual(deltasOf(events), ['O', 'K.']);
  assert.deepEqual(errors.sort(), ['rejected', 'rejected', 'state', 'thrown', 'thrown']);
});

for (const [name, onListenerError] of Object.entries({ missing: undefined, failing: (error) => assert.fail(error) })) {
  test(`with onListenerError ${name}, the error is a process warning`, async (t) => {
    const surface = await fake(t, { onListenerError });
    t.mock.method(process, 'emitWarning', (message) => process.emit('test-warning', message));
    const warned = once(process, 'test-warning');
    surface.subscribe(({ type }) => type === 'snapshot' && assert.fail('my own fault'));
    assert.match((await warned)[0], /my own fault/);
  });
}

test('a listener may unsubscribe itself or a later one, at once', async (t) => {
  const surface = await fake(t);
  const calls = [];
  const stopFirst = surface.onEvent(() => {
    calls.push('first');
    stopFirst();
    stopFirst();
    stopSecond();
  });
  const stopSecond = surface.onEvent(() => calls.push('second'));
  const events = record(surface);
  await surface.connect();
  assert.deepEqual(calls, ['first']);
  assert.equal(events[0].seq, 1);
});

test('a listener may call actions, forget its conversation and close the surface', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const events = record(surface);
  const closed = new Promise((resolve) => {
    conversation.onEvent((event) => {
      if (event.type === 'message.delta') return conversation.interrupt();
      if (event.type !== 'turn.completed') return;
      surface.forgetConversation(conversation.id);
      resolve(surface.close());
    });
  });
  await conversation.sendMessage('quiet');
  await closed;
  assert.equal(ofType(events, 'turn.completed')[0].payload.status, 'interrupted');
  assert.ok(events.every((event, index) => event.seq === events[0].seq + index));
  assert.deepEqual(events.at(-1).payload, { status: 'idle', error: null });
});

test('a listener outlives its handle, and one function may be added twice', async (t) => {
  const surface = await fake(t);
  const { id } = await surface.startConversation();
  const events = [];
  const listener = (event) => events.push(event);
  const stop = surface.onConversationEvent(id, listener);
  surface.onConversationEvent(id, listener);
  await surface.conversation(id).run('hello');
  assert.deepEqual(deltasOf(events), ['O', 'O', 'K.', 'K.']);
  stop();
  surface.forgetConversation(id);
  events.length = 0;
  await surface.conversation(id).run('hello');
  assert.deepEqual(deltasOf(events), ['O', 'K.']);
});

test('the process callbacks hear of stderr and of the exit', async (t) => {
  let stderr = '';
  let onExit;
  const exited = new Promise((resolve) => {
    onExit = resolve;
  });
  const onStderr = (text) => {
    stderr += text;
  };
  const surface = await fake(t, { reconnect: false, transport: { onStderr, onExit } });
  const conversation = await surface.startConversation();
  const lost = nextEvent(surface, 'surface.statusChanged');
  await assert.rejects(conversation.run('crash'), { code: 'connection_lost', message: /fake codex crashed/ });
  const exit = await exited;
  assert.deepEqual([exit.code, exit.signal, (await lost).payload.status], [3, null, 'error']);
  assert.match(exit.stderr, /fake codex crashed/);
  assert.equal(stderr, exit.stderr);
});

test('caughtUp resolves after the events so far, from inside a listener and after close too', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const events = record(conversation);
  const inside = new Promise((resolve) => {
    const stop = conversation.onEvent(({ type }) => {
      if (type !== 'message.delta') return;
      stop();
      resolve(conversation.caughtUp().then(() => deltasOf(events).length));
    });
  });
  await conversation.run('burst:3');
  assert.ok((await inside) >= 1);

  // Forgetting inside a listener publishes events at once, and they have to wait for it to return.
  const forgotten = new Promise((resolve) => {
    conversation.subscribe(({ type }) => {
      if (type !== 'snapshot') return;
      surface.forgetConversation(conversation.id);
      const counts = () => conversation.getSnapshot().messages.length;
      resolve(Promise.all([counts(), surface.caughtUp().then(counts)]));
    });
  });
  assert.deepEqual(await forgotten, [2, 0]);
  await surface.close();
  await Promise.all([surface.caughtUp(), conversation.caughtUp()]);
});
