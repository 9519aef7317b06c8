// The table of what closing, cancelling, throwing and stalling do, which every language runs.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { collect, fake, fixture, folder, kit, nextEvent, real } from './support.js';

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** The code that a promise rejects with, or null. */
const errorOf = (promise) =>
  promise.then(
    () => null,
    (error) => error.code,
  );

/** A promise, with the function that resolves it as `open`. */
function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

/** A tool or handler that waits to be cancelled. */
function cancellable() {
  const state = { calls: 0, started: gate(), cancelled: gate() };
  state.callback = async (request, { signal } = request) => {
    state.calls++;
    state.started.open();
    await once(signal, 'abort');
    state.cancelled.open(true);
    throw signal.reason;
  };
  return state;
}

const withTool = (name, execute) => ({
  extensions: [{ dynamicTools: [{ name, description: 'Looks a key up', inputSchema: { type: 'object' }, execute }] }],
});

const thrower = (message) => () => {
  throw new Error(message);
};

/** Each takes a case's inputs and `open`, which starts a conversation on the case's server, and gives what it saw. */
const CASES = {
  async close_fails_calls_in_flight({ prompt }, open) {
    const { surface, conversation } = await open();
    const started = nextEvent(conversation, 'turn.started');
    const running = errorOf(conversation.run(prompt));
    await started;
    const closeErrors = [await errorOf(surface.close()), await errorOf(surface.close())];
    return { runError: await running, closeErrors };
  },

  async calls_after_close({ prompt }, open) {
    const { surface, conversation } = await open();
    await conversation.run(prompt);
    await surface.close();
    return {
      connectError: await errorOf(surface.connect()),
      runError: await errorOf(conversation.run(prompt)),
      streamError: await errorOf(collect(conversation.stream(prompt))),
      snapshotMessages: conversation.getSnapshot().messages.length,
    };
  },

  async listening_after_close(_, open) {
    const { surface, conversation } = await open();
    await surface.close();
    const seen = { listenerCalls: 0, events: 0 };
    const listen = async (source) => {
      const stop = source.onEvent(() => seen.listenerCalls++);
      await source.caughtUp();
      stop();
      seen.events += (await collect(source.events())).length;
    };
    return { error: await errorOf(listen(surface).then(() => listen(conversation))), ...seen };
  },

  async close_waits_for_listeners({ prompt, blockMs }, open) {
    const { surface, conversation } = await open();
    const seen = { deltas: 0, finished: false };
    conversation.onEvent(({ type }) => {
      if (type === 'message.delta') seen.deltas++;
      if (type !== 'turn.completed') return;
      block(blockMs);
      seen.finished = true;
    });
    await conversation.run(prompt);
    await surface.close();
    return seen;
  },

  async close_gives_up_on_a_stalled_listener({ prompt }, open) {
    const { surface, conversation } = await open();
    const over = gate();
    let finished = false;
    conversation.onEvent(async () => {
      await over;
      finished = true;
    });
    const { text } = await conversation.run(prompt);
    const seen = { text, closeError: await errorOf(surface.close()), finished };
    over.open();
    return seen;
  },

  async close_inside_a_listener({ prompt, promptMs }, open) {
    const { surface, conversation } = await open();
    const closed = gate();
    conversation.onEvent(async ({ type }) => {
      if (type !== 'turn.completed') return;
      const start = performance.now();
      closed.open({ closeError: await errorOf(surface.close()), wasPrompt: performance.now() - start < promptMs });
    });
    // The close may overtake the answer to this call.
    await errorOf(conversation.sendMessage(prompt));
    return { ...(await closed), connectError: await errorOf(surface.connect()) };
  },

  async close_waits_for_the_exit_hook({ blockMs }, open) {
    let exits = 0;
    const onExit = () => {
      block(blockMs);
      exits++;
    };
    await (await open({ transport: { onExit } })).surface.close();
    return { exits };
  },

  async close_cancels_a_tool({ prompt, tool }, open) {
    const { callback, started, cancelled } = cancellable();
    const { surface, conversation, reported } = await open(withTool(tool, callback));
    const running = errorOf(conversation.run(prompt));
    await started;
    await surface.close();
    return { runError: await running, cancelled: await cancelled, reported: await reported() };
  },

  async interrupt_cancels_a_tool({ prompt, tool }, open) {
    const { callback, started, cancelled } = cancellable();
    const { conversation, reported } = await open(withTool(tool, callback));
    const running = conversation.run(prompt);
    await started;
    await conversation.interrupt();
    return { status: (await running).status, cancelled: await cancelled, reported: await reported() };
  },

  async cancelling_a_run_cancels_its_handler({ prompt, file }, open) {
    const handler = cancellable();
    const { conversation, has, reported } = await open();
    const controller = new AbortController();
    const completed = nextEvent(conversation, 'turn.completed');
    const running = errorOf(conversation.run(prompt, { onApproval: handler.callback, signal: controller.signal }));
    await handler.started;
    controller.abort();
    const [cancelled, { payload }] = await Promise.all([handler.cancelled, completed, running]);
    const seen = { status: payload.status, cancelled, reported: await reported() };
    return { ...seen, handlerCalls: handler.calls, fileExists: has(file) };
  },

  async a_late_answer_is_ignored({ prompt, nextPrompt, file }, open) {
    const { conversation, has, reported } = await open();
    const started = gate();
    const answer = nextEvent(conversation, 'turn.completed').then(() => 'approve');
    const onApproval = () => {
      started.open();
      return answer;
    };
    const running = conversation.run(prompt, { onApproval });
    await started;
    const [{ status }] = await Promise.all([running, conversation.interrupt(), answer]);
    const { text } = await conversation.run(nextPrompt);
    return { status, nextText: text, fileExists: has(file), reported: await reported() };
  },

  async a_throwing_handler_denies({ prompt, message, file }, open) {
    const { conversation, has, reported } = await open();
    const { status } = await conversation.run(prompt, { onApproval: thrower(message) });
    return { status, fileExists: has(file), reported: await reported() };
  },

  async a_throwing_tool_fails_its_call({ prompt, tool, message }, open) {
    const { conversation, reported } = await open(withTool(tool, thrower(message)));
    const { status, messages } = await conversation.run(prompt);
    const part = messages.flatMap(({ parts }) => parts).find(({ type }) => type === 'tool');
    return { status, toolStatus: part.status, reported: await reported() };
  },

  async a_throwing_listener_goes_on({ prompt, message }, open) {
    const { conversation, reported } = await open();
    let deltas = 0;
    conversation.onEvent(({ type }) => {
      if (type !== 'message.delta') return;
      deltas++;
      throw new Error(message);
    });
    const { status } = await conversation.run(prompt);
    return { status, reported: await reported(), deltas };
  },

  async a_throwing_hook_goes_on({ prompt, message }, open) {
    const exited = gate();
    const transport = { onStderr: thrower(message), onExit: exited.open };
    const { conversation, reported } = await open({ reconnect: false, transport });
    await assert.rejects(conversation.run(prompt));
    return { exitCode: (await exited).code, reported: await reported() };
  },

  async a_stalled_hook_misses_notices_but_not_the_exit({ prompt, writtenBytes }, open, t) {
    // The hook blocks the only thread, so a file has to tell it that the server has ended.
    const command = join(folder(t), 'codex');
    writeFileSync(command, '#!/bin/sh\n"$KIT" "$@"\ncode=$?\n: > "$0.ended"\nexit $code\n', { mode: 0o755 });
    const exited = gate();
    let heard = 0;
    let calls = 0;
    const onStderr = (text) => {
      while (!existsSync(`${command}.ended`)) block(10);
      heard += text.length;
      calls++;
    };
    const transport = { command, env: { KIT: kit }, onStderr, onExit: ({ code }) => exited.open([code, calls]) };
    const { surface, conversation } = await open({ reconnect: false, transport });
    await assert.rejects(conversation.run(prompt));
    const [exitCode, callsAtExit] = await exited;
    await surface.close();
    return {
      exitCode,
      heardSome: heard > 0,
      heardAll: heard >= writtenBytes,
      stderrCallsAfterExit: calls - callsAtExit,
    };
  },
};

for (const { name, server, given, expect } of fixture('lifetime.json')) {
  const skip = process.platform === 'win32' && name === 'a_stalled_hook_misses_notices_but_not_the_exit';
  test(name.replaceAll('_', ' '), { skip }, async (t) => {
    assert.ok(Object.hasOwn(CASES, name), `Node does not know the case ${name}`);
    const open = async (own) => {
      const errors = [];
      const options = { ...own, onListenerError: (error) => errors.push(error) };
      const { surface, lab } = server === 'lab' ? await real(t, options) : { surface: await fake(t, options) };
      return {
        surface,
        conversation: await surface.startConversation(),
        has: (file) => existsSync(join(lab.workspace, file)),
        async reported() {
          await surface.close();
          return errors.filter((error) => String(error).includes(given.message ?? '')).length;
        },
      };
    };
    assert.deepEqual(await CASES[name](given, open, t), expect);
  });
}
