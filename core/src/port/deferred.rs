//! Spares a mirror its own copy of a long message, for as long as the host reads no view of that conversation.
//!
//! The whole message can be built from any `message.updated`, with the engine's help. The mirror keeps the last such
//! event and those after it, and applies them only when it must.

use std::sync::Arc;

use foldhash::HashMap;

use crate::engine::{Published, Whole};
use crate::journal::whole::WholeEvents;
use crate::model::*;
use crate::replica::Store;
use crate::runtime::Actor;

/// A copy of a shorter message costs too little to be worth avoiding.
const LONG_MESSAGE_BYTES: usize = 256 << 10;
/// Events take more room than the state that they make, so they are applied once this many wait.
const MAX_WAITING_EVENTS: usize = 2048;

pub(super) struct Deferred {
    /// For each conversation, the events that its state has yet to take. The first is an update of a long message.
    waiting: HashMap<Id, Vec<Published>>,
    actor: Arc<Actor>,
}

impl Deferred {
    pub fn new(actor: Arc<Actor>) -> Self {
        Self { waiting: HashMap::default(), actor }
    }

    /// Applies an event to its conversation in `store`, now or at `catch_up`.
    pub fn apply(&mut self, store: &mut Store, event: Published) {
        let Some(id) = event.conversation_id.clone() else { return };
        let updated = long_message(&event);
        let Some(waiting) = self.waiting.get_mut(&id) else {
            // What happens to an empty message depends on its being empty, so the store must not keep one for a full one.
            match updated.and_then(|message| store.state(&id).message(message)) {
                Some(message) if !message.parts.is_empty() => drop(self.waiting.insert(id, vec![event])),
                _ => store.apply_to_conversation(&event, None),
            }
            return;
        };
        if updated.is_some() && updated == long_message(&waiting[0]) {
            // The new update replaces whatever the waiting events did to that message.
            let others = waiting.drain(..).filter(|earlier| written_message(earlier) != updated);
            others.for_each(|earlier| store.apply_to_conversation(&earlier, None));
        }
        let drops_messages =
            matches!(event.payload, Payload::ConversationHistoryReplaced(_) | Payload::ConversationSummaryRemoved(_));
        waiting.push(event);
        if drops_messages || waiting.len() >= MAX_WAITING_EVENTS {
            self.catch_up(store, &id);
        }
    }

    /// Applies the events that wait for a conversation.
    pub fn catch_up(&mut self, store: &mut Store, conversation: &str) {
        let mut waiting = self.waiting.remove(conversation).into_iter().flatten();
        if let Some(update) = waiting.next() {
            let whole = WholeEvents::new(self.actor.clone()).build(update);
            store.apply_to_conversation(&whole, None);
        }
        waiting.for_each(|event| store.apply_to_conversation(&event, None));
    }
}

/// The long message that can be built from the event.
fn long_message(event: &Published) -> Option<&Id> {
    let is_long = matches!(event.whole.as_deref(), Some(Whole::Parts { bytes: LONG_MESSAGE_BYTES.., .. }));
    written_message(event).filter(|_| is_long)
}

/// The message that the event changes, if it changes nothing else.
fn written_message(event: &Event) -> Option<&Id> {
    Some(match &event.payload {
        Payload::MessageUpdated(updated) => &updated.message.id,
        Payload::MessageDelta(delta) => &delta.message_id,
        Payload::ReasoningDelta(delta) => &delta.message_id,
        Payload::ToolStarted(tool) => &tool.message_id,
        Payload::ToolUpdated(tool) => &tool.message_id,
        Payload::ToolCompleted(tool) => &tool.message_id,
        _ => return None,
    })
}
