import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { createCodexSurface, invokeCodexConversationBridgeOperation } from 'codex-surface';
import { fake, kit, nextEvent, node, openSurface, real, startLab } from './support.js';

const demo = [{ name: 'demo', transport: { type: 'stdio', command: kit, args: ['mcp'] } }];
const toolOf = ({ messages }) => messages.flatMap(({ parts }) => parts).find(({ type }) => type === 'tool');
const invalid = (message) => ({ code: 'invalid_argument', message });

test('onNotification hears the server in order, by method and by conversation, until it is stopped', async (t) => {
  const errors = [];
  const { surface } = await real(t, { onListenerError: (error) => errors.push(error.message) });
  const [all, own, first] = [[], [], []];
  surface.onNotification((notification) => all.push(notification));
  const [chat, other] = [await surface.startConversation(), await surface.startConversation()];
  const methods = ['item/agentMessage/delta'];
  chat.onNotification(({ params }) => own.push(params.delta), { methods });
  const stop = surface.onNotification(
    ({ params }) => {
      first.push(params.delta);
      stop();
      throw new Error('no way');
    },
    { methods },
  );
  await other.run('hello');
  await chat.run('scenario:stream:3', { extraParams: { turnTrigger: 'test' } });
  await surface.caughtUp();

  assert.deepEqual([own, first, errors], [['0 ', '1 ', '2 '], ['O'], ['no way']]);
  const turns = all.filter(({ method }) => /^turn\/(started|completed)/.test(method));
  assert.deepEqual(
    turns.map(({ params }) => params.threadId),
    [other.id, other.id, chat.id, chat.id],
  );
  assert.deepEqual(Object.keys(turns[0]), ['method', 'params']);
  assert.throws(() => surface.onNotification(() => {}, { method: 'x' }), invalid(/unknown field `method`/));
  assert.throws(() => surface.onNotification('x'), invalid(/must be a function/));
});

test('close delivers the notifications that are left, and a listener alone keeps no process alive', async (t) => {
  const surface = await fake(t);
  const methods = [];
  surface.onNotification(({ method }) => methods.push(method));
  await (await surface.startConversation()).run('hello');
  await surface.close();
  assert.ok(methods.includes('turn/completed'));
  surface.onNotification(assert.fail)();

  const program = "(await import('codex-surface')).createCodexSurface().onNotification(() => {})";
  await node(['--input-type=module', '-e', program], { cwd: new URL('.', import.meta.url) });
});

test("serverRequests answers the server's request for a fresh token", async (t) => {
  const lab = await startLab(t, '--require-auth');
  const part = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const tokens = { accessToken: `${part({ alg: 'none' })}.${part({ email: 'a@b.invalid' })}.x`, chatgptAccountId: '1' };
  const asked = [];
  const refresh = async (params) => asked.push(params) && tokens;
  const serverRequests = { 'account/chatgptAuthTokens/refresh': refresh };
  const surface = await openSurface(t, { ...lab.options, serverRequests });
  await surface.request('account/login/start', { type: 'chatgptAuthTokens', ...tokens });
  const chat = await surface.startConversation();
  await assert.rejects(chat.run('scenario:http:401'), (error) => error.turnError.kind === 'authentication');
  assert.deepEqual(asked[0], { reason: 'unauthorized', previousAccountId: '1' });
});

test('a handler of serverRequests that throws is reported, and one that waits is aborted with its turn', async (t) => {
  const errors = [];
  let handler = () => Promise.reject(new Error('no way'));
  const { surface } = await real(t, {
    mcpServers: demo,
    serverRequests: { 'mcpServer/elicitation/request': (...args) => handler(...args) },
    onListenerError: (error) => errors.push(error.message),
  });
  const chat = await surface.startConversation();
  assert.match(toolOf(await chat.run('scenario:mcp:ask')).body, /decline/);

  let aborted;
  handler = (_, { signal }) => {
    aborted = once(signal, 'abort');
    return chat.interrupt().then(() => aborted);
  };
  assert.equal((await chat.run('scenario:mcp:ask')).status, 'interrupted');
  assert.equal((await aborted)[0].type, 'abort');
  assert.deepEqual(errors, ['no way']);

  assert.throws(() => createCodexSurface({ serverRequests: { a: 1 } }), invalid(/serverRequests\.a/));
  assert.throws(() => createCodexSurface({ serverRequests: new Map() }), invalid(/serverRequests/));
});

test("run's handlers fill in a form, and deny an approval and stop", async (t) => {
  const { surface } = await real(t, { mcpServers: demo, mcpElicitation: true });
  const chat = await surface.startConversation();
  const onClientRequest = ({ payload }) => ({ action: 'accept', content: { text: payload.requestedSchema.type } });
  assert.match(toolOf(await chat.run('scenario:mcp:ask', { onClientRequest })).body, /"text":"object"/);
  const onApproval = () => ({ decision: 'deny', options: { stopTurn: true } });
  assert.equal((await chat.run('scenario:approval', { onApproval })).status, 'interrupted');

  await surface.writeConfig('model_verbosity', 'high');
  assert.equal((await surface.readConfig()).config.model_verbosity, 'high');
});

test("the bridge takes neither extra parameters nor an approval's options", async (t) => {
  const surface = await fake(t);
  const { id } = await surface.startConversation();
  const invoke = (name, ...args) => invokeCodexConversationBridgeOperation(surface, id, name, args);
  await assert.rejects(invoke('sendMessage', 'hello', { extraParams: {} }), { name: 'TypeError' });
  await assert.rejects(invoke('resolveApproval', 'a', 'approve', 'once', { saveRule: true }), { name: 'TypeError' });
});

/** An MCP server on loopback that is its own OAuth provider, and lets everybody sign in. */
async function guardedMcpServer(t) {
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, origin);
    const send = (body, status = 200) => {
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    };
    if (url.pathname.startsWith('/.well-known/oauth-authorization-server')) {
      const endpoints = ['authorization', 'token', 'registration'].map((it) => [`${it}_endpoint`, `${origin}/${it}`]);
      send({ issuer: `${origin}/mcp`, response_types_supported: ['code'], ...Object.fromEntries(endpoints) });
    } else if (url.pathname === '/registration') {
      send({ ...(await json(request)), client_id: 'codex' }, 201);
    } else if (url.pathname === '/authorization') {
      const back = `${url.searchParams.get('redirect_uri')}?code=1&state=${url.searchParams.get('state')}`;
      response.writeHead(302, { location: back }).end();
    } else if (url.pathname === '/token') {
      send({ access_token: 'let-me-in', token_type: 'Bearer', expires_in: 3600 });
    } else {
      send({}, url.pathname === '/mcp' ? 401 : 404);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  t.after(() => server.close().closeAllConnections());
  return `${origin}/mcp`;
}

test('the user signs in to an MCP server in a browser', async (t) => {
  const lab = await startLab(t, '--config', 'mcp_oauth_credentials_store = "file"');
  const mcpServers = [{ name: 'mail', transport: { type: 'http', url: await guardedMcpServer(t) } }];
  const surface = await openSurface(t, { ...lab.options, mcpServers });
  const chat = await surface.startConversation();
  assert.equal((await chat.listMcpServers())[0].auth, 'notLoggedIn');

  const completed = nextEvent(surface, 'mcpServer.loginCompleted');
  const { authorizationUrl, loginId } = await chat.startMcpLogin('mail', { scopes: ['read'], timeoutMs: 60_000 });
  assert.equal(new URL(authorizationUrl).searchParams.get('scope'), 'read');
  await fetch(authorizationUrl);
  assert.deepEqual((await completed).payload, { name: 'mail', success: true, loginId });
  assert.equal((await chat.listMcpServers())[0].auth, 'oAuth');
});
