import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TypedEventBus } from 'codex-surface/core/events';

test('listeners run in order, and additions and removals count from the next emit', () => {
  const bus = new TypedEventBus();
  const calls = [];
  const stopFirst = bus.on('a', (n) => {
    calls.push(`first ${n}`);
    stopFirst();
    stopSecond();
    bus.on('a', (m) => calls.push(`third ${m}`));
  });
  const stopSecond = bus.on('a', (n) => calls.push(`second ${n}`));
  bus.emit('a', 1);
  bus.emit('a', 2);
  bus.emit('unheard', 3);
  assert.deepEqual(calls, ['first 1', 'second 1', 'third 2']);
});

test('once runs once, even when listeners emit again', () => {
  const bus = new TypedEventBus();
  const calls = [];
  for (const name of ['first', 'second']) {
    bus.once('a', () => {
      calls.push(name);
      bus.emit('a');
    });
  }
  bus.emit('a');
  assert.deepEqual([calls, bus.listenerCount('a')], [['first', 'second'], 0]);
});

test('after a throw the rest run, and the first error is rethrown', () => {
  const bus = new TypedEventBus();
  const calls = [];
  bus.on('a', () => assert.fail('one'));
  bus.on('a', () => assert.fail('two'));
  bus.on('a', (n) => calls.push(n));
  assert.throws(() => bus.emit('a', 1), { message: 'one' });
  assert.deepEqual(calls, [1]);
});

test('off, clear and a repeated unsubscribe remove only what they name', () => {
  const bus = new TypedEventBus();
  const listener = () => {};
  const counts = () => ['a', 'b', '__proto__'].map((name) => bus.listenerCount(name));
  const stop = bus.on('a', listener);
  bus.once('a', listener);
  bus.on('b', listener);
  bus.on('__proto__', listener);
  stop();
  stop();
  assert.deepEqual(counts(), [1, 1, 1]);
  bus.off('a', listener);
  assert.deepEqual(counts(), [0, 1, 1]);
  bus.clear('b');
  assert.deepEqual(counts(), [0, 0, 1]);
  bus.clear();
  assert.deepEqual(counts(), [0, 0, 0]);
});
