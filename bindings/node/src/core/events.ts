/** Gets the payloads of one event name. */
export type EventListener<Payload> = (payload: Payload) => void;

interface Entry {
  listener: EventListener<never>;
  once: boolean;
  spent: boolean;
}

/** A synchronous bus for a host's own events. `Events` maps each name to the type of its payload. */
export class TypedEventBus<Events extends object> {
  // A list is replaced and never changed, so an emit runs over the listeners present when it began.
  readonly #entries = new Map<keyof Events, readonly Entry[]>();

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof Events>(name: Name, listener: EventListener<Events[Name]>): () => void {
    return this.#add(name, { listener, once: false, spent: false });
  }

  /** Adds a listener that is removed just before it first runs. */
  once<Name extends keyof Events>(name: Name, listener: EventListener<Events[Name]>): () => void {
    return this.#add(name, { listener, once: true, spent: false });
  }

  /** Removes a listener, whether `on` or `once` added it. */
  off<Name extends keyof Events>(name: Name, listener: EventListener<Events[Name]>): void {
    this.#remove(name, (entry) => entry.listener === listener);
  }

  /** Calls the listeners in the order they were added. If some throw, the rest run and the first error is rethrown. */
  emit<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    const errors: unknown[] = [];
    for (const entry of this.#entries.get(name) ?? []) {
      // An emit from inside an earlier listener may have used it up.
      if (entry.spent) continue;
      if (entry.once) {
        entry.spent = true;
        this.#remove(name, (other) => other === entry);
      }
      try {
        (entry.listener as EventListener<Events[Name]>)(payload);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** Removes the listeners of one name, or of all. */
  clear(name?: keyof Events): void {
    if (name === undefined) this.#entries.clear();
    else this.#entries.delete(name);
  }

  /** How many listeners a name has. */
  listenerCount(name: keyof Events): number {
    return this.#entries.get(name)?.length ?? 0;
  }

  #add(name: keyof Events, entry: Entry): () => void {
    this.#entries.set(name, [...(this.#entries.get(name) ?? []), entry]);
    return () => this.#remove(name, (other) => other === entry);
  }

  #remove(name: keyof Events, matches: (entry: Entry) => boolean): void {
    const rest = this.#entries.get(name)?.filter((entry) => !matches(entry)) ?? [];
    if (rest.length > 0) this.#entries.set(name, rest);
    else this.#entries.delete(name);
  }
}
