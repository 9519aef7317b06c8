/**
 * Keeps each `extensionContext` on this side, since it may be any object, and gives the core a token in its place.
 * A context lives while a call that carries it is pending, or a conversation has it.
 */
export class Contexts {
  readonly #values = new Map<number, { value: unknown; users: number }>();
  readonly #byConversation = new Map<string, number[]>();
  #lastToken = 0;

  /** Returns a token, which the caller must `release`. */
  hold(value: unknown): number {
    this.#values.set(++this.#lastToken, { value, users: 1 });
    return this.#lastToken;
  }

  release(token: number): void {
    const held = this.#values.get(token);
    if (held && --held.users === 0) this.#values.delete(token);
  }

  tokensOf(conversationId: string): readonly number[] {
    return this.#byConversation.get(conversationId) ?? [];
  }

  /** Makes these the only tokens that a conversation keeps alive. */
  assign(conversationId: string, tokens: readonly number[]): void {
    for (const token of tokens) {
      const held = this.#values.get(token);
      if (held) held.users++;
    }
    for (const token of this.tokensOf(conversationId)) this.release(token);
    if (tokens.length > 0) this.#byConversation.set(conversationId, [...tokens]);
    else this.#byConversation.delete(conversationId);
  }

  /** Puts the host's own value in place of the token in a record from the core. */
  restore<T extends { extensionContext?: unknown }>(record: T): T {
    if (record.extensionContext === undefined) return record;
    return { ...record, extensionContext: this.#values.get(record.extensionContext as number)?.value };
  }

  clear(): void {
    this.#values.clear();
    this.#byConversation.clear();
  }
}
