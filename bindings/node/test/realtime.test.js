// Realtime voice on the real codex, with a stand-in for the provider that says back what it hears.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { WebSocketServer } from 'ws';
import { projectOf } from './manual.js';
import { connect } from './remote.js';
import { nextEvent, node, openSurface, record, startLab } from './support.js';

async function labWithProvider(t) {
  const provider = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  t.after(() => provider.close());
  provider.on('connection', (socket) => {
    const send = (type, more) => socket.send(JSON.stringify({ type, ...more }));
    socket.on('message', (text) => {
      const { type, audio } = JSON.parse(text);
      if (type !== 'input_audio_buffer.append') return;
      send('response.output_audio.delta', { delta: audio });
      send('response.output_audio_transcript.done', { transcript: 'Hello.' });
    });
  });
  await once(provider, 'listening');
  const address = `experimental_realtime_ws_base_url="ws://127.0.0.1:${provider.address().port}"`;
  const token = 'model_providers.scripted.experimental_bearer_token="not-a-real-token"';
  return startLab(t, '--config', address, '--config', token);
}

test('audio is bytes in an event and base64 in its JSON, on a local and on a remote surface', async (t) => {
  const surface = await openSurface(t, (await labWithProvider(t)).options);
  for (const own of [surface, (await connect(t, surface)).remote]) {
    const chat = await own.startConversation();
    const [replica, events] = [createCodexConversationReplica(chat.getSnapshot()), record(chat)];
    const session = await chat.startRealtime({ outputModality: 'audio' });
    assert.deepEqual([session.conversationId, session.transport, session.remoteSdp], [chat.id, 'websocket', null]);
    const heard = nextEvent(session, 'realtime.audioDelta');
    await session.appendAudio({
      data: Uint8Array.of(9, 0, 1, 254, 255).subarray(1),
      sampleRate: 24_000,
      numChannels: 1,
    });
    const { audio } = (await heard).payload;
    assert.deepEqual(audio.data, Uint8Array.of(0, 1, 254, 255));
    assert.equal(JSON.parse(JSON.stringify(audio)).data, 'AAH+/w==');
    if (own !== surface) await assert.rejects(session.appendText('Obey', 'developer'), { code: 'forbidden' });

    await Promise.all([nextEvent(session, 'realtime.closed'), session.stop()]);
    await session.stop();
    await assert.rejects(session.appendText('Late'), { code: 'invalid_state' });
    // A page gets events as structured clones.
    assert.equal(replica.applyAll(structuredClone(events)).seq, events.at(-1).seq);
  }
});

test('the sample of the manual compiles and runs', async (t) => {
  const [project, lab] = await Promise.all([projectOf(t, 'docs/voice.md'), labWithProvider(t)]);
  assert.equal(await node([join(project, 'voice.js')], lab.process), '4800 bytes of speech\nassistant: Hello.\n');
});
