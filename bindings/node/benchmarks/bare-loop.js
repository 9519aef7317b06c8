// The least that a Node client can do: readline and JSON.parse. Takes `burst N`, `paced N RATE` or `shape long|slow N`.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const [name, count, rate] = process.argv.slice(process.argv[2] === 'shape' ? 3 : 2);
const server = spawn(process.env.CODEX_SURFACE_KIT, ['app-server'], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (id, method, params) => server.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
const delays = [];
let start;
let bytes = 0;
let commands = 0;

function finish() {
  const { user, system } = process.cpuUsage(start);
  const seen = { burst: bytes / 5, paced: delays.length, long: commands, slow: commands }[name];
  if (seen !== Number(count)) throw new Error(`expected ${count} but saw ${seen}`);
  delays.sort((a, b) => a - b);
  const at = (share) => delays[Math.floor(delays.length * share)];
  console.log(JSON.stringify({ cpuUs: user + system, p50Us: at(0.5), p99Us: at(0.99) }));
  server.stdin.end();
}

createInterface({ input: server.stdout }).on('line', (line) => {
  const frame = JSON.parse(line);
  if (frame.method === 'item/agentMessage/delta') {
    bytes += frame.params.delta.length;
    if (name === 'paced') delays.push((performance.timeOrigin + performance.now()) * 1000 - frame.params.delta);
  } else if (frame.method === 'item/completed') {
    if (frame.params.item.aggregatedOutput) commands++;
  } else if (frame.method === 'turn/completed') {
    finish();
  } else if (frame.id === 1) {
    send(2, 'thread/start', {});
  } else if (frame.id === 2) {
    start = process.cpuUsage();
    const text = { paced: `paced:${count}:${rate}`, slow: `long:${count}:20` }[name] ?? `${name}:${count}`;
    send(3, 'turn/start', { threadId: frame.result.thread.id, input: [{ type: 'text', text }] });
  }
});
send(1, 'initialize', { clientInfo: { name: 'bare', version: '0' } });
