//! What the reducer did to a snapshot, and what a subscription delivers.

use std::sync::Arc;

use super::*;

unions! {
    /// One step from a snapshot to the next. Apply them in order; `seq` and `streamId` travel beside them.
    pub enum Change by "type" {
        /// A top-level field has a new value.
        FieldSet(FieldSet) = "fieldSet",
        /// Messages were added.
        MessagesInserted(MessagesInserted) = "messagesInserted",
        /// A message has a new value.
        MessageReplaced(MessageReplaced) = "messageReplaced",
        /// Messages were removed.
        MessagesRemoved(MessagesRemoved) = "messagesRemoved",
        /// A part was added to a message, or has a new value.
        PartSet(PartSet) = "partSet",
        /// A part's text grew.
        TextAppended(TextAppended) = "textAppended",
        /// A run of `turns`, and of `turnIds` with it, was replaced.
        TurnsSpliced(TurnsSpliced) = "turnsSpliced",
        /// A run of `conversations` was replaced.
        ConversationsSpliced(ConversationsSpliced) = "conversationsSpliced",
    }

    /// What `subscribe` delivers: at most one snapshot, first, and then events.
    pub enum Notification by "type" {
        /// The state to start from.
        Snapshot(SnapshotNotification) = "snapshot",
        /// The next event.
        Event(EventNotification) = "event",
    }
}

records! {
    /// A new value for a top-level field other than `messages`, `turns`, `turnIds` and `conversations`.
    pub struct FieldSet {
        /// The field's JSON key.
        field: String,
        /// Its value.
        value: Json,
        /// Only a Rust replica sets this, for a compact event: the runs of the earlier list that `value` leaves out.
        kept?: Vec<KeptRun>,
        /// For `conversationActivity`, the one entry that has this value. Null removes it, and the field with its last.
        key?: String,
    }

    /// New messages.
    pub struct MessagesInserted {
        /// Where the first one goes.
        index: usize,
        /// The messages.
        messages: Vec<Arc<Message>>,
    }

    /// A new value for a message; its id is the same.
    pub struct MessageReplaced {
        /// Its place.
        index: usize,
        /// Its value.
        message: Arc<Message>,
        /// Only a Rust replica sets this, for a compact event: the runs of the earlier parts that `message` leaves out.
        kept?: Vec<KeptRun>,
    }

    /// Messages that are gone.
    pub struct MessagesRemoved {
        /// The place of the first.
        index: usize,
        /// How many.
        count: usize,
    }

    /// A new or changed part.
    pub struct PartSet {
        /// Its message's place.
        index: usize,
        /// Its place in that message; one past the end adds it.
        part_index: usize,
        /// Its value.
        part: Part,
        /// Only a Rust replica sets this, for a compact event: true when `part` leaves out the body, which stays.
        keeps_body?: bool,
    }

    /// Text to join to a text part's `text` or a tool part's `body`.
    pub struct TextAppended {
        /// Its message's place.
        index: usize,
        /// The part's place in that message.
        part_index: usize,
        /// The new text.
        text: String,
    }

    /// Turns that take the place of others.
    pub struct TurnsSpliced {
        /// Where the run begins.
        index: usize,
        /// How many go.
        removed: usize,
        /// Those that come.
        turns: Vec<Arc<Turn>>,
    }

    /// Summaries that take the place of others.
    pub struct ConversationsSpliced {
        /// Where the run begins.
        index: usize,
        /// How many go.
        removed: usize,
        /// Those that come.
        conversations: Vec<Arc<ConversationSummary>>,
    }

    /// Items that a list takes over from its earlier value. The items given with it fill the other places, in order.
    #[derive(Copy)]
    pub struct KeptRun {
        /// The place of the first in the new list.
        index: usize,
        /// Its place in the earlier list.
        source: usize,
        /// How many there are.
        count: usize,
    }

    /// The state that a subscription starts from.
    pub struct SnapshotNotification {
        /// The conversation subscribed to; absent for a surface.
        conversation_id?: Id,
        /// The state.
        snapshot: Box<Snapshot>,
    }

    /// A subscription's next event.
    pub struct EventNotification {
        /// The conversation subscribed to; absent for a surface.
        conversation_id?: Id,
        /// The event.
        event: Arc<Event>,
    }
}
