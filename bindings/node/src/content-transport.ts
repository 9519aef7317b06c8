/** For a host with a relay of its own: takes images and large diffs out of what it sends, and reads them on demand. */

import { createHash } from 'node:crypto';
import { CodexSurfaceError, invalid } from './core/error.js';
import type { CodexSurfaceContentChunk } from './core/surface.js';
import { type Args, encode } from './json.js';
import { callStatic } from './native.cjs';

const CHUNK_BYTES = 64 * 1024;
const IMAGE_KEYS = ['url', 'imageUrl', 'image_url', 'previewUrl'];
const IMAGE_HEADER = /^data:image\/[^,]*;base64,/;
const CHANGE_KINDS: readonly unknown[] = ['add', 'update', 'delete'];

/** A value with references in it, and the texts that they stand for, by content id. */
interface Projection {
  value: unknown;
  contents: readonly (readonly [id: string, text: string])[];
}

/** Makes the references that `contentByReference` makes, in any snapshot or event of one conversation. */
export class ConversationContentTransport {
  readonly #conversationId: string;
  /** Snapshots and events are never mutated and share their parts, so each object is looked at once. */
  readonly #projections = new WeakMap<object, Projection>();
  #lastRead: { id: string; bytes: Buffer } | undefined;

  constructor(conversationId: string) {
    this.#conversationId = conversationId;
  }

  /** A copy with a reference in place of each image and of each diff past 64 KiB. It shares the objects that hold none. */
  project<T>(value: T): T {
    return this.#project(value).value as T;
  }

  /** Up to 64 KiB of a content that `value` holds in full. */
  read(value: unknown, contentId: string, offset: number): CodexSurfaceContentChunk {
    if (!/^[0-9a-f]{64}$/.test(contentId)) throw invalid('a content id is 64 lower-case hexadecimal digits');
    const text = this.#project(value).contents.find(([id]) => id === contentId)?.[1];
    if (text === undefined) throw new CodexSurfaceError('not_found', 'the value does not hold that content');
    const bytes = this.#lastRead?.id === contentId ? this.#lastRead.bytes : Buffer.from(text);
    if (!Number.isInteger(offset) || offset < 0 || offset >= bytes.length) {
      throw invalid(`offset: the content has only ${bytes.length} bytes`);
    }
    const end = offset + CHUNK_BYTES;
    const nextOffset = end < bytes.length ? end : null;
    this.#lastRead = nextOffset === null ? undefined : { id: contentId, bytes };
    return { data: bytes.toString('base64', offset, end), totalBytes: bytes.length, nextOffset };
  }

  #project(value: unknown): Projection {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return { value, contents: [] };
    let projection = this.#projections.get(value);
    if (!projection) {
      const members = Object.entries(value).map(([key, member]) => [key, this.#project(member)] as const);
      const contents = members.flatMap(([, member]) => member.contents);
      const entries = members.map(([key, member]) => [key, member.value] as const);
      const copy = Array.isArray(value)
        ? entries.map(([, member]) => member)
        : this.#withReferences(Object.fromEntries(entries), (text) => {
            const id = createHash('sha256').update(text).digest('hex');
            contents.push([id, text]);
            return id;
          });
      projection = { value: contents.length > 0 ? copy : value, contents };
      this.#projections.set(value, projection);
    }
    return projection;
  }

  /** Changes the object's own images and diff. `refer` gives the content id of each text that leaves it. */
  #withReferences(copy: Args, refer: (text: string) => string): Args {
    for (const key of IMAGE_KEYS) {
      const url = copy[key];
      if (typeof url !== 'string' || !IMAGE_HEADER.test(url)) continue;
      copy[key] = `conversation-image:${encodeURIComponent(this.#conversationId)}:${refer(url)}`;
      const start = url.indexOf(',') + 1;
      const size = JSON.parse(callStatic('image_size', encode({ base64: url.slice(start, start + 2 * CHUNK_BYTES) })));
      if (size) [copy.width, copy.height] = size;
    }
    const { path, kind, diff } = copy;
    const changeKind = (kind as Args | undefined)?.type ?? kind;
    const isChange = typeof path === 'string' && typeof diff === 'string' && CHANGE_KINDS.includes(changeKind);
    const byteLength = isChange ? Buffer.byteLength(diff) : 0;
    if (byteLength <= CHUNK_BYTES) return copy;
    const reference = { contentId: refer(diff as string), byteLength };
    // The server's own form of a change has a kind that is an object. An entry of `fileChanges` has a string.
    if (changeKind !== kind) {
      return { ...copy, diff: '', diffContent: { sessionId: this.#conversationId, ...reference, changeKind } };
    }
    delete copy.diff;
    return { ...copy, diffContent: reference };
  }
}
