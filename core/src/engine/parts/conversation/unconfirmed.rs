//! Prompts that were sent and that the server may not have stored. None is sent twice, and the host hears of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::engine::context::Scope;
use crate::model::*;
use crate::protocol;
use crate::replica::State;

/// By message, from when a prompt is sent until its turn ends or a stored turn shows it.
#[derive(Default)]
pub(crate) struct Unconfirmed(BTreeMap<Id, Stage>);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Sent,
    /// The server has shown the prompt in a turn, which it stores a moment later.
    Echoed,
    /// The host has been told of the doubt.
    Reported,
}

impl Unconfirmed {
    pub fn add(&mut self, message_id: &Id) {
        self.0.insert(message_id.clone(), Stage::Sent);
    }

    pub fn note_echo(&mut self, message_id: &Id) {
        self.0.get_mut(message_id).into_iter().for_each(|stage| *stage = Stage::Echoed);
    }

    pub fn contains(&self, message_id: &Id) -> bool {
        self.0.contains_key(message_id)
    }

    /// A start or steer has failed. Unless the server refused it, the server may have acted on it.
    pub fn fail(&mut self, scope: &mut Scope<'_>, message_id: &Id, error: &Error) {
        if error.is_refusal() {
            self.0.remove(message_id);
        } else if self.0.get(message_id) == Some(&Stage::Sent) {
            self.report(scope, message_id, &error.message);
        }
    }

    /// The link or the conversation is gone, so the server may never have read what it has not shown by now.
    pub fn doubt_unechoed(&mut self, scope: &mut Scope<'_>, error: &Error) {
        let unechoed =
            self.0.iter().filter(|(_, stage)| **stage == Stage::Sent).map(|(message_id, _)| message_id.clone());
        for message_id in unechoed.collect::<Vec<_>>() {
            let state = scope.state();
            let turn_of = |prompt: &Arc<Message>| prompt.turn_id.as_ref().and_then(|turn| state.turn(turn));
            let turn = state.message(&message_id).map(turn_of);
            if turn.is_some_and(|turn| turn.is_none_or(|turn| turn.status == TurnStatus::InProgress)) {
                self.report(scope, &message_id, &error.message);
            }
        }
    }

    /// A turn has ended, so its prompts are stored, except one that the turn was stopped before showing.
    pub fn confirm(&mut self, state: &State, turn: &Turn) {
        for message in state.messages_in_turn(&turn.id) {
            if turn.status != TurnStatus::Interrupted || self.0.get(&message.id) == Some(&Stage::Echoed) {
                self.0.remove(&message.id);
            }
        }
    }

    /// The transcript was replaced by stored turns, which lack the prompts in `missing`.
    pub fn settle(&mut self, scope: &mut Scope<'_>, missing: &[Id], is_open: impl Fn(&Id) -> bool) {
        for message_id in missing {
            self.report(scope, message_id, "the server has not stored it");
        }
        let is_in_doubt = |message: &Arc<Message>| message.turn_id.as_ref().is_none_or(&is_open);
        self.0.retain(|message_id, _| scope.state().message(message_id).is_some_and(is_in_doubt));
    }

    fn report(&mut self, scope: &mut Scope<'_>, message_id: &Id, reason: &str) {
        let earlier = self.0.insert(message_id.clone(), Stage::Reported);
        if let Some(message) = scope.state().message(message_id).filter(|_| earlier != Some(Stage::Reported)) {
            let (text, options, _) = protocol::resent(message);
            let options = Some(options).filter(|options| *options != SendOptions::default());
            let doubt = PromptUnconfirmed { message_id: message_id.clone(), text, options, reason: reason.into() };
            scope.emit(Payload::ConversationPromptUnconfirmed(doubt.into()));
        }
    }
}

impl Error {
    /// Whether the request that failed with this error is known to have done nothing.
    pub(in crate::engine) fn is_refusal(&self) -> bool {
        use ErrorCode::*;
        self.rpc_code.is_some() || matches!(self.code, Overloaded | CheckpointFailed | Cancelled)
    }
}
