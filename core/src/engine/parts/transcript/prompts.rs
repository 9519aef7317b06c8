//! The messages that the agent did not write: prompts, and the markers of compactions.

use std::sync::Arc;

use crate::engine::context::{Scope, Whole, fill_preview};
use crate::model::*;
use crate::replica::{State, kept, shapes};

pub(crate) fn has_prompt(state: &State, turn: &Id) -> bool {
    state.messages_in_turn(turn).any(|message| message.role == Role::User)
}

pub(crate) fn append_prompt(scope: &mut Scope<'_>, message: Message) {
    if scope.summary().is_some_and(|summary| summary.preview.is_empty()) {
        scope.update_summary(|summary| fill_preview(summary, &message.text()));
    }
    let turn = message.turn_id.clone();
    scope.publish(turn, Payload::MessageAppended(MessageAppended { message: Arc::new(message) }.into()));
}

/// Puts a prompt that is in the transcript already into a turn.
pub(crate) fn assign_turn(scope: &mut Scope<'_>, message_id: &Id, turn: &Id) {
    let held = scope.state().message(message_id).filter(|message| message.turn_id.as_ref() != Some(turn));
    if let Some(mut message) = held.map(|message| Message::clone(message)) {
        shapes::set_turn(&mut message, turn);
        message.metadata.get_or_insert_default().shift_remove(shapes::UNCONFIRMED);
        let payload =
            |message: Message, kept| Payload::MessageUpdated(MessageUpdated { message: message.into(), kept }.into());
        let compact = payload(shapes::with_parts(&message, Vec::new()), kept::if_any(kept::all(message.parts.len())));
        scope.emit_compact(Some(turn), compact, Whole::Payload(payload(message, None)), 0);
    }
}

pub(crate) fn publish_compaction(scope: &mut Scope<'_>, turn: &Id, item_id: Option<Id>, lifecycle: Lifecycle) {
    if lifecycle == Lifecycle::Started {
        return scope.emit_in_turn(turn, Payload::ContextCompactionStarted(CompactionStarted { item_id }.into()));
    }
    let messages: Vec<_> = scope.state().messages_in_turn(turn).collect();
    let markers = || messages.iter().filter(|message| shapes::is_marker(message));
    let unfinished = markers().find(|marker| marker.status == MessageStatus::Streaming);
    // Some servers report one compaction both as an item and by its own notification.
    if item_id.is_none() && unfinished.is_none() && markers().next().is_some() {
        return;
    }
    let status = MessageStatus::Complete;
    let marker = match unfinished.or(messages.last().filter(|last| shapes::is_marker(last))) {
        Some(held) => Message { status, ..Message::clone(held) },
        None => shapes::compaction_marker(scope.id, turn, markers().count(), status, scope.wall()),
    };
    let completed = CompactionCompleted { item_id, message: marker.into() };
    scope.emit_in_turn(turn, Payload::ContextCompactionCompleted(completed.into()));
}
