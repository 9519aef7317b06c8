// Prints the package's public API: its subpaths, and the declarations that they reach, without comments.

import { readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { dist, manifest, root } from './layout.js';

const declarationsOf = (file) => file.replace(/\.js$/, '.d.ts');
const shown = (file) => relative(join(dist, 'esm'), file).replaceAll(sep, '/');

console.log(
  '// Generated from the type declarations by `cargo xtask generate`. A line that goes or changes is a break.',
);
const files = new Set();
for (const [subpath, target] of Object.entries(manifest.exports)) {
  if (!target.default) continue;
  const file = declarationsOf(join(root, target.default));
  console.log(`// ${manifest.name}${subpath.slice(1)}: ${shown(file)}`);
  files.add(file);
}
for (const file of files) {
  const text = readFileSync(file, 'utf8').replace(/\/\*\*[\s\S]*?\*\//g, '');
  for (const [, path] of text.matchAll(/from '(\.[^']+)'/g)) files.add(declarationsOf(join(dirname(file), path)));
  const lines = text.split(/\r?\n/).filter((line) => !/^\s*(import .*|#private;)?\s*$/.test(line));
  console.log(`\n// ${shown(file)}\n${lines.join('\n')}`);
}
