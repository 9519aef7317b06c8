// Run by `cargo xtask test-npm-git`: it makes a release build from nothing, which is too slow for every CI run.

import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../scripts/layout.js';
import { assertTurnsRun, install } from './consumer.js';

test('the committed checkout installs by its git URL and runs a turn', async (t) => {
  await assertTurnsRun(t, await install(t, [`git+${pathToFileURL(root)}`], { timeout: 3_600_000 }));
});
