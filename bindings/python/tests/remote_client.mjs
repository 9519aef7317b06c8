// Drives a Python back end with the JavaScript client, for test_remote.py. The arguments are a case, a URL and a token.

import assert from 'node:assert/strict';
import { connectCodexSurface, webSocketChannel, webSocketProtocols } from 'codex-surface/client';
import { WebSocket } from 'ws';

const [name, url, token] = process.argv.slice(2);
let socket;

function connect(given = token, origin = undefined) {
  return connectCodexSurface(() => {
    socket = new WebSocket(url, webSocketProtocols(given), { origin });
    return webSocketChannel(socket);
  });
}

const cases = {
  async sample(surface) {
    const conversation = await surface.startConversation();
    console.log((await conversation.run('scenario:text')).text);
    await assert.rejects(surface.startConversation({ cwd: '/' }), { code: 'forbidden' });
    await assert.rejects(connect('another-token-of-that-length'), { code: 'authentication_required' });
    await assert.rejects(connect(token, 'https://elsewhere.example'), { message: /403/ });
  },

  async hooks(surface) {
    const conversation = await surface.startConversation();
    await conversation.run('scenario:approval', { onApproval: () => ({ decision: 'approve', scope: 'once' }) });
    assert.ok((await surface.request('model/list', {})).data.length > 0);
    for (const refused of [() => conversation.clearGoal(), () => conversation.rename('x')]) {
      await assert.rejects(refused, { code: 'forbidden' });
    }

    const texts = [];
    const completed = new Promise((resolve) => {
      conversation.onEvent(({ type, payload }) => {
        if (type === 'message.delta' && texts.push(payload.delta) === 1) socket.terminate();
        if (type === 'turn.completed') resolve(payload.status);
      });
    });
    await assert.rejects(conversation.run('scenario:hold:drop'), { code: 'connection_lost' });
    console.log('dropped');
    assert.equal(await completed, 'completed');
    console.log(texts.join(''));

    socket.send(Buffer.from('{}'));
    const { error } = await new Promise((resolve) => surface.onChannelStateChange(resolve));
    assert.equal(error.code, 'protocol_error');
  },
};

const surface = await connect();
await cases[name](surface);
await surface.close();
