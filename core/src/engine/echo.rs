//! User messages that the server reports: our own prompts coming back, and other clients'.

use std::sync::Arc;

use super::{Engine, Whole};
use crate::model::*;
use crate::project;
use crate::replica::{kept, shapes};

impl Engine {
    pub(super) fn on_user_message(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json) {
        let Some(mut message) = project::user_message(id, turn, item, self.clock.wall) else { return };
        if let Some(known) = self.state(id).message(&message.id) {
            if known.turn_id.is_none() {
                self.assign_turn(id, &message.id, turn);
            }
            self.thread(id).unconfirmed.note_echo(&message.id);
            if self.thread(id).unwanted_prompt.take_if(|unwanted| *unwanted == message.id).is_some() {
                self.interrupt_unfollowed(id, turn);
            }
            return;
        }
        let is_review = self.open_turn(id, turn).is_some_and(|open| open.is_review);
        let is_starting = self.thread(id).starting.is_some();
        let waiting = self.thread(id).starting.as_ref().and_then(|start| start.message_id.clone());
        let (state, text) = (self.state(id), message.text());
        // With no client id, only its content says whose it is.
        if item["clientId"].is_null() {
            if let Some(waiting) = waiting.filter(|waiting| state.message(waiting).is_some_and(|it| it.text() == text))
            {
                self.thread(id).unconfirmed.note_echo(&waiting);
                return self.assign_turn(id, &waiting, turn);
            }
            let mut prompts = state.messages_in_turn(turn).filter(|message| message.role == Role::User);
            // A review repeats its prompt in other words.
            if prompts.any(|prompt| is_review || prompt.text() == text) {
                return;
            }
        }
        if self.has_output(id, turn) {
            message.kind = Some(MessageKind::Steer);
        } else if !is_starting && !is_review {
            self.thread(id).is_driven = false;
        }
        self.resolve_questions_answered_by(id, &message);
        message.metadata.get_or_insert_default().insert("itemId".into(), item_id.as_str().into());
        self.append_prompt(id, message);
    }

    pub(super) fn append_prompt(&mut self, id: &Id, message: Message) {
        self.preview_from(id, &message);
        let turn = message.turn_id.clone();
        let appended = MessageAppended { message: Arc::new(message) };
        self.publish(Some(id.clone()), turn, Payload::MessageAppended(appended.into()));
    }

    pub(super) fn assign_turn(&mut self, id: &Id, message_id: &Id, turn: &Id) {
        let held = self.state(id).message(message_id).filter(|message| message.turn_id.as_ref() != Some(turn));
        if let Some(mut message) = held.map(|message| Message::clone(message)) {
            shapes::set_turn(&mut message, turn);
            message.metadata.get_or_insert_default().shift_remove(shapes::UNCONFIRMED);
            let payload = |message: Message, kept| {
                Payload::MessageUpdated(MessageUpdated { message: message.into(), kept }.into())
            };
            let compact =
                payload(shapes::with_parts(&message, Vec::new()), kept::if_any(kept::all(message.parts.len())));
            self.emit_compact(id, Some(turn), compact, Whole::Payload(payload(message, None)), 0);
        }
    }
}
