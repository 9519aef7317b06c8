import { checkFunction } from './json.js';

export type Listener<T> = (value: T) => unknown;
export type Report = (error: unknown) => void;

export interface Entry<T> {
  /** Unset once it is unsubscribed, which takes effect even in the middle of an event. */
  listener: Listener<T> | undefined;
}

const NONE: readonly never[] = [];

/** Listeners by conversation; `undefined` is the surface. A list is replaced and never changed. */
export class Listeners<T> {
  readonly #lists = new Map<string | undefined, readonly Entry<T>[]>();
  readonly #onChange: (scope: string | undefined) => void;

  constructor(onChange: (scope: string | undefined) => void) {
    this.#onChange = onChange;
  }

  get isEmpty(): boolean {
    return this.#lists.size === 0;
  }

  scopes(): (string | undefined)[] {
    return [...this.#lists.keys()];
  }

  of(scope: string | undefined): readonly Entry<T>[] {
    return this.#lists.get(scope) ?? NONE;
  }

  add(scope: string | undefined, listener: Listener<T>): () => void {
    checkFunction('listener', listener);
    const entry: Entry<T> = { listener };
    this.#lists.set(scope, [...this.of(scope), entry]);
    this.#onChange(scope);
    return () => this.#remove(scope, [entry]);
  }

  clear(scope: string | undefined): void {
    this.#remove(scope, this.of(scope));
  }

  #remove(scope: string | undefined, entries: readonly Entry<T>[]): void {
    for (const entry of entries) entry.listener = undefined;
    const rest = this.of(scope).filter((entry) => entry.listener);
    if (rest.length > 0) this.#lists.set(scope, rest);
    else this.#lists.delete(scope);
    this.#onChange(scope);
  }
}

/** Runs host code, whose throw or rejection must reach nothing but `report`. */
export function guard<T>(listener: Listener<T> | undefined, value: T, report: Report): void {
  try {
    const result = listener?.(value) as PromiseLike<unknown> | undefined;
    if (typeof result?.then === 'function') result.then(undefined, report);
  } catch (error) {
    report(error);
  }
}

export function emit<T>(entries: readonly Entry<T>[], value: T, report: Report): void {
  for (let index = 0; index < entries.length; index++) guard(entries[index].listener, value, report);
}
