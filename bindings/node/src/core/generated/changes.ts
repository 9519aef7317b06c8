// Generated from the Rust model by `cargo xtask generate`. Do not edit.

import type {
  CodexConversationSummary,
  CodexSurfaceKeptRun,
  CodexSurfaceTurn,
  SurfaceMessage,
  SurfaceMessagePart,
} from './types.js';

/** One step from a snapshot to the next. Apply them in order; `seq` and `streamId` travel beside them. */
export type CodexSurfaceChange =
  /** A top-level field has a new value. */
  | CodexSurfaceFieldSet
  /** Messages were added. */
  | CodexSurfaceMessagesInserted
  /** A message has a new value. */
  | CodexSurfaceMessageReplaced
  /** Messages were removed. */
  | CodexSurfaceMessagesRemoved
  /** A part was added to a message, or has a new value. */
  | CodexSurfacePartSet
  /** A part's text grew. */
  | CodexSurfaceTextAppended
  /** A run of `turns`, and of `turnIds` with it, was replaced. */
  | CodexSurfaceTurnsSpliced
  /** A run of `conversations` was replaced. */
  | CodexSurfaceConversationsSpliced;

/** A new value for a top-level field other than `messages`, `turns`, `turnIds` and `conversations`. */
export interface CodexSurfaceFieldSet {
  /** A top-level field has a new value. */
  type: 'fieldSet';
  /** The field's JSON key. */
  field: string;
  /** Its value. */
  value: unknown;
  /** Only a Rust replica sets this, for a compact event: the runs of the earlier list that `value` leaves out. */
  kept?: CodexSurfaceKeptRun[];
  /** For `conversationActivity`, the one entry that has this value. Null removes it, and the field with its last. */
  key?: string;
}

/** New messages. */
export interface CodexSurfaceMessagesInserted {
  /** Messages were added. */
  type: 'messagesInserted';
  /** Where the first one goes. */
  index: number;
  /** The messages. */
  messages: SurfaceMessage[];
}

/** A new value for a message; its id is the same. */
export interface CodexSurfaceMessageReplaced {
  /** A message has a new value. */
  type: 'messageReplaced';
  /** Its place. */
  index: number;
  /** Its value. */
  message: SurfaceMessage;
  /** Only a Rust replica sets this, for a compact event: the runs of the earlier parts that `message` leaves out. */
  kept?: CodexSurfaceKeptRun[];
}

/** Messages that are gone. */
export interface CodexSurfaceMessagesRemoved {
  /** Messages were removed. */
  type: 'messagesRemoved';
  /** The place of the first. */
  index: number;
  /** How many. */
  count: number;
}

/** A new or changed part. */
export interface CodexSurfacePartSet {
  /** A part was added to a message, or has a new value. */
  type: 'partSet';
  /** Its message's place. */
  index: number;
  /** Its place in that message; one past the end adds it. */
  partIndex: number;
  /** Its value. */
  part: SurfaceMessagePart;
  /** Only a Rust replica sets this, for a compact event: true when `part` leaves out the body, which stays. */
  keepsBody?: boolean;
}

/** Text to join to a text part's `text` or a tool part's `body`. */
export interface CodexSurfaceTextAppended {
  /** A part's text grew. */
  type: 'textAppended';
  /** Its message's place. */
  index: number;
  /** The part's place in that message. */
  partIndex: number;
  /** The new text. */
  text: string;
}

/** Turns that take the place of others. */
export interface CodexSurfaceTurnsSpliced {
  /** A run of `turns`, and of `turnIds` with it, was replaced. */
  type: 'turnsSpliced';
  /** Where the run begins. */
  index: number;
  /** How many go. */
  removed: number;
  /** Those that come. */
  turns: CodexSurfaceTurn[];
}

/** Summaries that take the place of others. */
export interface CodexSurfaceConversationsSpliced {
  /** A run of `conversations` was replaced. */
  type: 'conversationsSpliced';
  /** Where the run begins. */
  index: number;
  /** How many go. */
  removed: number;
  /** Those that come. */
  conversations: CodexConversationSummary[];
}
