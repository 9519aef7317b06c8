/**
 * `#reducer` under the `browser` condition: the same Rust reducer, as WebAssembly. The module is part of the script
 * and compiles at the first replica, so a bundler has no asset to copy and no top-level `await` to support.
 */

import type { Reducer as NativeReducer } from '../native.cjs';
import { encoded } from './wasm.js';

/** `bindings/wasm/src/lib.rs` documents each function. */
interface Exports {
  memory: { buffer: ArrayBuffer };
  text_reserve(length: number): number;
  text_start(): number;
  text_length(): number;
  replica_new(): number;
  replica_of_surface(): number;
  replica_needed_types(replica: number): number;
  replica_snapshot(replica: number): number;
  replica_apply_all(replica: number): number;
  replica_replace(replica: number): number;
  replica_free(replica: number): void;
}

// Only the DOM's types declare this, and the rest of the package must not see those.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Exports };
};

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const collected = new FinalizationRegistry<number>((address) => wasm().replica_free(address));
let instance: Exports | undefined;

export class Reducer implements NativeReducer {
  readonly #address: number;
  readonly #conversationId: string;

  constructor(snapshot: string, ofSurface = false) {
    const create = ofSurface ? wasm().replica_of_surface : wasm().replica_new;
    [this.#conversationId, this.#address] = exchange(snapshot, create);
    collected.register(this, this.#address);
  }

  conversationId(): string {
    return this.#conversationId;
  }

  neededTypes(): string {
    return exchange('', () => wasm().replica_needed_types(this.#address))[0];
  }

  snapshot(): string {
    return exchange('', () => wasm().replica_snapshot(this.#address))[0];
  }

  applyAll(events: string): string {
    return exchange(events, () => wasm().replica_apply_all(this.#address))[0];
  }

  replace(snapshot: string): void {
    exchange(snapshot, () => wasm().replica_replace(this.#address));
  }
}

function exchange(argument: string, call: () => number): [text: string, returned: number] {
  const { text_reserve, text_start, text_length } = wasm();
  const bytes = encoder.encode(argument);
  bytesAt(text_reserve(bytes.length), bytes.length).set(bytes);
  const returned = call();
  const text = decoder.decode(bytesAt(text_start(), text_length()));
  if (returned === 0) throw new Error(text);
  return [text, returned];
}

/** Good until the next call, which may grow the memory. Addresses arrive as signed numbers. */
function bytesAt(address: number, length: number): Uint8Array {
  return new Uint8Array(wasm().memory.buffer, address >>> 0, length);
}

function wasm(): Exports {
  instance ??= instantiate();
  return instance;
}

function instantiate(): Exports {
  if (!encoded) {
    throw new Error(
      'This copy of codex-surface was built without its WebAssembly reducer, which a replica needs in a browser. ' +
        'Run `rustup target add wasm32-unknown-unknown` and install it again, or install a released tarball.',
    );
  }
  const binary = atob(encoded);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
}
