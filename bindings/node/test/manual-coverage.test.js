// Keeps the manual whole, for every language: it names each public method, and each of its links leads somewhere.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { test } from 'node:test';
import { root } from '../scripts/layout.js';

const read = (file) => readFileSync(join(root, file), 'utf8').replaceAll('\r', '');
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean));

const FENCED = /^```.*\n([\s\S]*?)^```/gm;
const docs = readdirSync(join(root, 'docs')).filter((file) => file.endsWith('.md'));
const pages = ['README.md', ...docs.map((file) => `docs/${file}`)];

/** Pages for contributors, and the list of fields, whose names would pass for those of methods. */
const NOT_COUNTED = ['architecture', 'bindings', 'contributing', 'platforms', 'test-servers', 'types'];

/** For each language, its API listing and a function that finds the methods and functions in it. */
const LANGUAGES = {
  rust: ['core/api.txt', (listing) => rustMethods(listing + read('testing/rust/api.txt'))],
  node: ['bindings/node/api.txt', nodeMethods],
  python: ['bindings/python/api.txt', (listing) => captures(listing, /^(?:async )?def (?:\w+\.)*([a-z]\w*) /gm)],
  swift: ['bindings/swift/api.txt', swiftMethods],
  kotlin: ['bindings/kotlin/public-api.txt', kotlinMethods],
};

/** Leaves out constructors, and the setter that each field of an option has. */
function rustMethods(listing) {
  const fields = new Set(captures(listing, /^pub (\w+::\w+): /gm));
  const plain = listing.replace(/<[\w, ']+>::/g, '::');
  const paths = captures(plain, /^pub (?:\w+ )*fn ([\w:]+)/gm).filter((path) => !fields.has(path));
  return paths.map((path) => path.split('::').at(-1)).filter((name) => name !== 'new');
}

/** The listing holds whole files, so this leaves out the declarations that no entry point exports. */
function nodeMethods(listing) {
  const files = listing.split('\n\n// ').map((text) => [text.slice(0, text.indexOf('.d.ts')), text]);
  const whole = new Set(captures(listing, /^\/\/ codex-surface\S*: (\S+)\.d\.ts$/gm));
  for (const [file, text] of files) {
    for (const path of captures(text, /^export (?:type )?\* from '(.+)\.js'/gm))
      whole.add(posix.join(posix.dirname(file), path));
  }
  const exported = captures(listing, /^export (?:type )?\{(.+)\} from /gm).join();
  const reachable = new Set([...captures(exported, /(\w+)/g), ...captures(listing, / extends (\w+)/g)]);
  const isPublic = (file, text) => {
    const [name] = captures(text, /^export (?:declare )?(?:abstract )?(?:function|class|interface) (\w+)/g);
    return name !== undefined && (whole.has(file) || reachable.has(name));
  };
  const declarations = files.flatMap(([file, text]) => text.split(/\n(?=\w)/).filter((it) => isPublic(file, it)));
  return captures(
    declarations.join('\n'),
    /^export declare function (\w+)|^ {4}(?:static )?(?!constructor)(\w+)[(<]/gm,
  );
}

/** Leaves out what the standard protocols require. */
function swiftMethods(listing) {
  const required = ['encode', 'hash', 'makeAsyncIterator', 'next'];
  return captures(listing, /\bfunc (\w+)/g).filter((name) => !required.includes(name));
}

/** Leaves out what the compiler and the builders have for each property, and the `Async` that Java's forms end in. */
function kotlinMethods(listing) {
  const classes = listing.split('\n}').filter((text) => !/class \S+\$(Builder|\$serializer|DefaultImpls) /.test(text));
  const names = captures(classes.join(''), /^\tpublic (?:(?:static|final|abstract) )*fun (\w+) /gm);
  const provided = /^((get|set|is)[A-Z]\w*|component\d+|copy|equals|hashCode|toString|values|valueOf|serializer)$/;
  // The second overload of `caughtUp` has another name on the JVM, which Kotlin does not show.
  const written = names.filter((name) => !provided.test(name) && name !== 'surfaceCaughtUp');
  return written.map((name) => name.replace(/Async$/, ''));
}

/** One spelling for `readHistory` and `read_history`, since a shared page gives each name once. */
const spelling = (name) => name.replaceAll('_', '').toLowerCase();

/** The names that a page's code calls, and those that a span of code ends in. */
function namesIn(markdown) {
  const spans = captures(markdown.replace(FENCED, ''), /`([^`]+)`/g);
  const code = [...captures(markdown, FENCED), ...spans].join('\n');
  const named = spans.flatMap((span) => captures(span, /^(?:\w+(?:\.|::))*(\w+)$/g));
  return [...captures(code, /(\w+)(?:[(<]| \{)|<(\w+)/g), ...named].map(spelling);
}

for (const [language, [listing, methodsOf]] of Object.entries(LANGUAGES)) {
  test(`the manual names every public method in ${listing}`, () => {
    const others = [...NOT_COUNTED, ...Object.keys(LANGUAGES).filter((other) => other !== language)];
    const counted = pages.filter((page) => !others.some((other) => page === `docs/${other}.md`));
    const documented = new Set(counted.flatMap((page) => namesIn(read(page))));
    const methods = [...new Set(methodsOf(read(listing)))];
    assert.ok(methods.map(spelling).includes('startconversation'), 'The listing has changed its format.');
    const missing = methods.filter((name) => !documented.has(spelling(name)));
    assert.equal(missing.join(', '), '', `Add these to docs/${language}.md or to a shared page: ${missing.join(', ')}`);
  });
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const seen = new Map();
  return captures(read(page).replace(FENCED, ''), /^#+ (.+)$/gm).map((heading) => {
    const anchor = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = seen.get(anchor) ?? 0;
    seen.set(anchor, earlier + 1);
    return earlier ? `${anchor}-${earlier}` : anchor;
  });
}

const anchors = new Map(pages.map((page) => [join(page), anchorsOf(page)]));

/** Each link of a page into the repository, as the file and the anchor that it names. */
function linksOf(page) {
  return captures(
    read(page)
      .replace(FENCED, '')
      .replace(/`[^`]+`/g, 'code'),
    /\]\((?!\w+:)([^)\s]+)\)/g,
  ).map((link) => {
    const [file, anchor] = link.split('#');
    return { link: `${page}: ${link}`, file: file ? join(dirname(page), file) : join(page), anchor };
  });
}

test('every link in the manual leads to a file and a heading', () => {
  const isBroken = ({ file, anchor }) =>
    !existsSync(join(root, file)) || (anchor && !anchors.get(file)?.includes(anchor));
  assert.deepEqual(
    pages
      .flatMap(linksOf)
      .filter(isBroken)
      .map(({ link }) => link),
    [],
  );
});

test('another page links to each page', () => {
  const linked = new Set(
    pages.flatMap((page) =>
      linksOf(page)
        .map(({ file }) => file)
        .filter((file) => file !== join(page)),
    ),
  );
  assert.deepEqual(
    pages.filter((page) => !linked.has(join(page))),
    [],
  );
});
