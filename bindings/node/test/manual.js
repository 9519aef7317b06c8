// The samples of a page of the manual, for the tests that compile and run them.

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../scripts/layout.js';
import { folder, node } from './support.js';

/** A project that holds each block of `pages` whose first line is `// FILE`, checked under --strict. Gives its path. */
export async function projectOf(t, ...pages) {
  const project = folder(t);
  const modules = join(project, 'node_modules');
  mkdirSync(modules);
  symlinkSync(root, join(modules, 'codex-surface'), 'junction');
  for (const name of readdirSync(join(root, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(join(root, 'node_modules', name), join(modules, name), 'junction');
  }
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');

  const markdown = pages.map((page) => readFileSync(join(root, page), 'utf8')).join('\n');
  const blocks = [...markdown.matchAll(/^```tsx?\r?\n([\s\S]*?)^```/gm)];
  const files = blocks.map(([, source]) => {
    const [, file] = source.match(/^\/\/ (\S+\.tsx?)\s/) ?? assert.fail(`A sample names no file:\n${source}`);
    writeFileSync(join(project, file), source);
    return file;
  });
  const flags = '--strict --skipLibCheck --module nodenext --target es2023 --jsx react-jsx --types node'.split(' ');
  await node([join(root, 'node_modules/typescript/bin/tsc'), ...flags, ...files], { cwd: project });
  return project;
}
