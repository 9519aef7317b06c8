// The installed package in other runtimes, and after the tools that ship an app have moved its files.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, realpathSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import { platform } from '../scripts/layout.js';
import { assertTurnsRun, bareSearchPath, packAndInstall } from './consumer.js';
import { folder, node, noProfile } from './support.js';

/** A `node_modules` with Bun, Deno and `@vercel/nft`. */
const tools = process.env.SHIPPING_TOOLS;
const ADDON = `codex-surface.${platform}.node`;

function put(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

for (const [layout, flags, addon] of [
  ['one package', [], `node_modules/codex-surface/bindings/node/dist/${ADDON}`],
  ['a package for each platform', ['--split'], `node_modules/codex-surface-${platform}/${ADDON}`],
]) {
  test(`shipped as ${layout}`, async (t) => {
    const project = await packAndInstall(t, ...flags);

    await t.test('it runs in Bun', (t) => assertTurnsRun(t, project, {}, [join(tools, '.bin/bun'), '--no-install']));

    await t.test('it runs in Deno', (t) => {
      const deno = [join(tools, '.bin/deno'), 'run', '--cached-only', '--allow-ffi', '--allow-read', '--allow-env'];
      return assertTurnsRun(t, project, { DENO_NO_UPDATE_CHECK: '1' }, deno);
    });

    await t.test('it runs from the files that a tracer lists', async (t) => {
      const { nodeFileTrace } = createRequire(tools)('@vercel/nft');
      const traced = folder(t);
      for (const [entry, source] of [
        ['entry.mjs', "import 'codex-surface'; import 'codex-surface/core';"],
        ['entry.cjs', "require('codex-surface/backend'); require('codex-surface/core');"],
      ]) {
        put(join(project, entry), source);
        const { fileList } = await nodeFileTrace([join(project, entry)], { base: project });
        assert.ok(fileList.has(join(addon)), `${entry} leads to ${[...fileList]}`);
        for (const file of fileList) cpSync(join(project, file), join(traced, file));
      }
      await assertTurnsRun(t, traced);
    });

    // Electron's `fs` shows the archive as a folder, whose files the system can neither load nor run.
    await t.test("it runs in Electron's layout", async (t) => {
      const [archive, unpacked] = ['app.asar', 'app.asar.unpacked'].map((name) => join(project, name));
      mkdirSync(archive);
      renameSync(join(project, 'node_modules'), join(archive, 'node_modules'));
      cpSync(join(archive, addon), join(unpacked, addon));
      put(join(archive, addon), 'in the archive');

      const real = realpathSync(process.env.CODEX_BIN);
      const owner = `node_modules/@openai/codex-${process.platform}-${process.arch}`;
      const codex = join(owner, relative(join(real, '../../../..'), real));
      for (const file of ['node_modules/@openai/codex/package.json', `${owner}/package.json`, codex]) {
        put(join(archive, file), '{}');
      }
      mkdirSync(join(unpacked, owner), { recursive: true });
      symlinkSync(join(real, '../../..'), join(unpacked, owner, 'vendor'), 'junction');

      const options = { cwd: archive, env: { PATH: bareSearchPath, HOME: project, ...noProfile } };
      const found = await node(['--print', 'require("codex-surface").discoverCodexExecutable()'], options);
      assert.equal(found.trim(), join(unpacked, codex));
      await assertTurnsRun(t, archive, { CODEX_BIN: undefined });

      rmSync(join(unpacked, addon));
      await assert.rejects(node(['--eval', 'require("codex-surface")'], options), {
        message: new RegExp(`native module for ${platform}. Install codex-surface-${platform}, .*app.asar`),
      });
    });
  });
}
