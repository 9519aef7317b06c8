// Budgets, retries and tracing at the boundary, and the samples of their page.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { inspect } from 'node:util';
import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { traceCodex } from 'codex-surface/opentelemetry';
import { projectOf } from './manual.js';
import { connect } from './remote.js';
import { collect, nextEvent, node, ofType, real, startLab, textOf } from './support.js';

const failureOf = (promise) => promise.then(assert.fail, (error) => error);

test('budgets and retries work on a local and on a remote surface', async (t) => {
  const { surface } = await real(t);
  for (const [place, own] of Object.entries({ local: surface, remote: (await connect(t, surface)).remote })) {
    const chat = await own.startConversation();
    // Its second response never ends, so it adds no tokens however late the stop comes.
    const prompt = 'scenario:spend:1';
    const spent = await failureOf(chat.run(prompt, { maxTokens: 1, retry: true }));
    assert.deepEqual([spent.code, spent.totalUsage.totalTokens], ['budget_exceeded', 120]);
    assert.equal(textOf(spent.messages[0]), prompt);
    assert.doesNotMatch(inspect(spent, { depth: 9 }), new RegExp(prompt));

    const events = await collect(chat.stream(`${place} scenario:recover:503`, { retry: { delayMs: 1 } }));
    assert.equal(ofType(events, 'turn.retryScheduled').length, 1);
    assert.equal(events.at(-1).payload.status, 'completed');

    const stop = new AbortController();
    nextEvent(chat, 'turn.retryScheduled').then(() => stop.abort());
    const cancelled = nextEvent(chat, 'turn.retryCancelled');
    const aborted = await failureOf(
      chat.run('scenario:http:503', { retry: { delayMs: 500_000 }, signal: stop.signal }),
    );
    assert.equal(aborted.code, 'cancelled');
    assert.equal(textOf(aborted.messages[0]), 'scenario:http:503');
    await cancelled;

    const leave = new AbortController();
    const left = await failureOf(
      (async () => {
        for await (const event of chat.stream('scenario:exec:sleep 600', { signal: leave.signal })) {
          if (event.type === 'tool.started') leave.abort('enough');
        }
      })(),
    );
    assert.deepEqual([left.code, left.cause, left.turnId], ['cancelled', 'enough', left.messages[0].turnId]);
    assert.deepEqual(
      [textOf(left.messages[0]), typeof left.totalUsage.totalTokens],
      ['scenario:exec:sleep 600', 'number'],
    );
    assert.doesNotMatch(inspect(left, { depth: 9 }), /sleep 600/);
  }
});

function tracing() {
  const exporter = new InMemorySpanExporter();
  return { exporter, tracerProvider: new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }) };
}

/** The spans under `parent`, in the order in which they ended. */
function tree(spans, parent) {
  const own = spans.filter((span) => span.parentSpanContext?.spanId === parent);
  return own.map((span) => [span.name, ...tree(spans, span.spanContext().spanId)]);
}

test('spans nest under the caller and hold no content', async (t) => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const [{ surface }, { exporter, tracerProvider }] = [await real(t), tracing()];
  traceCodex(surface, { tracerProvider });
  const chat = await surface.startConversation();
  await tracerProvider
    .getTracer('app')
    .startActiveSpan('job', (span) => chat.run('scenario:subagent:background').finally(() => span.end()));
  await collect(chat.stream('scenario:exec:echo confidential; exit 1'));
  await failureOf(chat.run('scenario:http:503'));

  const [spans, turn, shell] = [exporter.getFinishedSpans(), 'invoke_agent codex', ['execute_tool shell']];
  assert.deepEqual(tree(spans), [['job', [turn, [turn, shell]]], [turn, shell], [turn]]);
  const last = spans.slice(-3).map((span) => span.attributes);
  assert.deepEqual(
    last.map((attributes) => attributes['error.type']),
    ['tool_error', undefined, 'overloaded'],
  );
  const names = ['conversation.id', 'provider.name', 'request.model', 'usage.input_tokens', 'usage.output_tokens'];
  assert.deepEqual(
    names.map((name) => last[1][`gen_ai.${name}`]),
    [chat.id, 'scripted', 'scripted', 200, 40],
  );
  const recorded = JSON.stringify(spans.map(({ name, attributes, status }) => [name, attributes, status]));
  assert.doesNotMatch(recorded, /scenario|confidential|Scripted failure/);
});

test('content is recorded on request, and a turn that is cut off ends its span', async (t) => {
  const [{ surface, lab }, { exporter, tracerProvider }] = [await real(t), tracing()];
  traceCodex(surface, { tracerProvider, captureContent: true });
  const chat = await surface.startConversation();
  await chat.run('scenario:exec:echo héllo');
  await Promise.all([nextEvent(chat, 'message.delta').then(lab.kill), failureOf(chat.run('scenario:hold:never'))]);

  const [tool, turn, cut] = exporter.getFinishedSpans().map((span) => span.attributes);
  assert.match(tool['gen_ai.tool.call.arguments'], /echo héllo/);
  assert.match(tool['gen_ai.tool.call.result'], /héllo/);
  assert.equal(JSON.parse(turn['gen_ai.input.messages'])[0].parts[0].content, 'scenario:exec:echo héllo');
  assert.match(turn['gen_ai.output.messages'], /héllo/);
  assert.equal(cut['error.type'], 'connection_lost');
});

test('the samples of the manual compile and run', async (t) => {
  const [project, lab] = await Promise.all([projectOf(t, 'docs/unattended.md'), startLab(t)]);
  assert.equal(await node([join(project, 'budget.js')], lab.process), 'OK. (120 tokens)\n');
  assert.match(await node([join(project, 'traced.js')], lab.process), /invoke_agent codex/);
});
