//! Prompts that were sent and that the server may not have stored. None is sent twice, and none is dropped unsaid.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Engine;
use crate::model::*;
use crate::project;

/// By message, from when a prompt is sent until its turn ends or a stored turn shows it.
#[derive(Default)]
pub(super) struct Unconfirmed(BTreeMap<Id, Progress>);

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Sent,
    /// The server has shown it in a turn, which it stores a moment later.
    Echoed,
    /// The host has been told of the doubt.
    Reported,
}

impl Unconfirmed {
    pub fn add(&mut self, message: &Id) {
        self.0.insert(message.clone(), Progress::Sent);
    }

    pub fn note_echo(&mut self, message: &Id) {
        self.0.get_mut(message).into_iter().for_each(|progress| *progress = Progress::Echoed);
    }

    pub fn contains(&self, message: &Id) -> bool {
        self.0.contains_key(message)
    }

    pub fn remove(&mut self, message: &Id) {
        self.0.remove(message);
    }
}

impl Engine {
    /// A start or steer has failed. Unless it was refused, the server may have acted on it.
    pub(super) fn fail_prompt(&mut self, id: &Id, message_id: &Id, error: &Error) {
        if error.rpc_code.is_some() || error.code == ErrorCode::Overloaded {
            self.thread(id).unconfirmed.remove(message_id);
        } else if self.thread(id).unconfirmed.0.get(message_id) == Some(&Progress::Sent) {
            self.report_unconfirmed(id, message_id, &error.message);
        }
    }

    /// The link or the conversation is gone, so what the server has not shown by now it may never have read.
    pub(super) fn doubt_unechoed_prompts(&mut self, id: &Id, error: &Error) {
        let unechoed = self.thread(id).unconfirmed.0.iter().filter(|(_, progress)| **progress == Progress::Sent);
        for message_id in unechoed.map(|(message_id, _)| message_id.clone()).collect::<Vec<_>>() {
            if self.state(id).message(&message_id).is_some_and(|message| self.is_unanswered(id, message)) {
                self.report_unconfirmed(id, &message_id, &error.message);
            }
        }
    }

    fn is_unanswered(&self, id: &Id, prompt: &Message) -> bool {
        let turn = prompt.turn_id.as_ref().and_then(|turn| self.state(id).turn(turn));
        turn.is_none_or(|turn| turn.status == TurnStatus::InProgress)
    }

    /// A turn has ended, and its prompts are stored. One that it was stopped before showing may not be.
    pub(super) fn confirm_prompts(&mut self, id: &Id, turn: &Turn) {
        let messages = self.state(id).messages_in_turn(&turn.id).map(|message| message.id.clone());
        for message_id in messages.collect::<Vec<_>>() {
            let prompts = &mut self.thread(id).unconfirmed;
            if turn.status != TurnStatus::Interrupted || prompts.0.get(&message_id) == Some(&Progress::Echoed) {
                prompts.remove(&message_id);
            }
        }
    }

    /// After the transcript was replaced by stored turns: `missing` are the prompts that those lack.
    pub(super) fn settle_unconfirmed(&mut self, id: &Id, missing: &[Id]) {
        for message_id in missing {
            self.report_unconfirmed(id, message_id, "the server has not stored it");
        }
        let (state, thread) = (self.store.state(id), self.threads.entry(id.clone()).or_default());
        let is_open = |turn: &Id| thread.open_turns.iter().any(|open| open.id == *turn);
        let is_in_doubt = |message: &Arc<Message>| message.turn_id.as_ref().is_none_or(is_open);
        thread.unconfirmed.0.retain(|message_id, _| state.message(message_id).is_some_and(is_in_doubt));
    }

    fn report_unconfirmed(&mut self, id: &Id, message_id: &Id, reason: &str) {
        let earlier = self.thread(id).unconfirmed.0.insert(message_id.clone(), Progress::Reported);
        if let Some(message) = self.state(id).message(message_id).filter(|_| earlier != Some(Progress::Reported)) {
            let (text, options, _) = project::resent(message);
            let options = Some(options).filter(|options| *options != SendOptions::default());
            let doubt = PromptUnconfirmed { message_id: message_id.clone(), text, options, reason: reason.into() };
            self.emit(id, Payload::ConversationPromptUnconfirmed(doubt.into()));
        }
    }
}
