//! Which of a conversation's events belong to one `run` or `stream`.

use super::turn::Sent;
use crate::engine::{PromptStage, Published};
use crate::journal::is_request;
use crate::model::*;

#[derive(Default)]
struct Ids {
    message: Option<Id>,
    turn: Option<Id>,
    is_sent: bool,
}

impl Ids {
    fn of(stage: PromptStage) -> Self {
        match stage {
            PromptStage::Starting { message_id } => Self { message: message_id, turn: None, is_sent: true },
            PromptStage::Started { message_id, turn_id } => {
                Self { message: message_id, turn: Some(turn_id), is_sent: true }
            }
            PromptStage::Waiting | PromptStage::Failed(_) => Self::default(),
        }
    }
}

/// Picks a prompt's events out of its conversation's.
#[derive(Default)]
pub(super) struct TurnFilter {
    /// Which of the run's tries the events have come to, counted from 0.
    try_number: usize,
    /// The turns of the tries before it, each with whether its `turn.completed` has come.
    earlier: Vec<(Id, bool)>,
    ids: Ids,
    /// Events that came while the turn was starting, and so had no id yet.
    held: Vec<Published>,
    begun: bool,
    pub ended: bool,
}

impl TurnFilter {
    /// Leaves in `events` those that are the prompt's, after any held back earlier. Call it also with no events when
    /// the progress moves.
    pub fn apply(&mut self, sent: &Sent, events: &mut Vec<Published>) {
        // A slow reader may be several tries behind. The event that announced each retry parts it from the try before.
        let mut passed = Vec::new();
        while let Some(seq) = sent.run.announcement_after(self.try_number)
            && let Some(at) = events.iter().position(|event| event.seq >= seq)
        {
            let mut later = events.split_off(at);
            self.apply_to_try(sent, events);
            passed.append(events);
            let is_resync = matches!(later[0].payload, Payload::ConversationResynchronized(_));
            if later[0].conversation_id.as_ref() == Some(&sent.conversation) && (later[0].seq == seq || is_resync) {
                passed.push(later.remove(0));
            }
            let mut earlier = std::mem::take(&mut self.earlier);
            earlier.extend(self.ids.turn.take().map(|turn| (turn, self.ended)));
            (*self, *events) = (Self { try_number: self.try_number + 1, earlier, ..Self::default() }, later);
        }
        self.apply_to_try(sent, events);
        events.splice(..0, passed);
    }

    pub fn turn(&self) -> Option<&Id> {
        self.ids.turn.as_ref()
    }

    fn apply_to_try(&mut self, sent: &Sent, events: &mut Vec<Published>) {
        if self.ids.turn.is_none() {
            // The progress moves before its events are published, so here it is at least as new as they are.
            self.ids = Ids::of(sent.run.try_at(self.try_number).reached());
            self.held.append(events);
            if self.ids.turn.is_none() {
                let prompt = self.held.iter().position(|event| self.is_prompt(event));
                let settled = if self.ids.is_sent { prompt.map_or(0, |at| at + 1) } else { self.held.len() };
                events.extend(self.held.drain(..settled));
                // No turn will claim the rest, so the end of the retry must not wait among them.
                events
                    .extend(self.held.extract_if(.., |event| matches!(event.payload, Payload::TurnRetryCancelled(_))));
                return events.retain(|event| self.is_prompt(event) || self.is_of_earlier_try(sent, event));
            }
            *events = std::mem::take(&mut self.held);
        }
        events.retain(|event| !self.ended && (self.admit(sent, event) || self.is_of_earlier_try(sent, event)));
    }

    /// A turn that was cut off ends after its retry was announced, and a failed turn's sub-agents may still ask.
    fn is_of_earlier_try(&self, sent: &Sent, event: &Event) -> bool {
        let Some(conversation) = event.conversation_id.as_ref().filter(|_| self.try_number > 0) else { return false };
        if *conversation != sent.conversation {
            return self.earlier.iter().any(|(turn, _)| serves(sent, conversation, turn));
        }
        let is_cut = |(turn, has_ended): &(Id, bool)| !has_ended && event.turn_id.as_ref() == Some(turn);
        match event.payload {
            Payload::TurnRetryCancelled(_) => event.turn_id.as_ref() == self.earlier.last().map(|(turn, _)| turn),
            _ => self.earlier.iter().any(is_cut),
        }
    }

    fn is_prompt(&self, event: &Event) -> bool {
        matches!(&event.payload, Payload::MessageAppended(new) if Some(&new.message.id) == self.ids.message.as_ref())
    }

    fn admit(&mut self, sent: &Sent, event: &Event) -> bool {
        let (Some(conversation), Some(turn)) = (&event.conversation_id, &self.ids.turn) else { return false };
        if *conversation != sent.conversation {
            return serves(sent, conversation, turn);
        }
        if let Some(id) = &event.turn_id {
            let own = id == turn;
            self.begun |= own;
            self.ended = own && matches!(event.payload, Payload::TurnCompleted(_));
            return own;
        }
        if let Payload::ConversationResynchronized(resync) = &event.payload {
            let status = resync.snapshot.turns.iter().rfind(|known| known.id == *turn).map(|known| known.status);
            // A turn that was there and is gone has been deleted, which it can be only after its end.
            self.ended = status.map_or(self.begun, |status| status != TurnStatus::InProgress);
            self.begun |= status.is_some();
            return true;
        }
        self.is_prompt(event) || (self.begun && is_request(event))
    }
}

/// Whether `agent` is a sub-agent that works for this turn of the prompt's conversation.
fn serves(sent: &Sent, agent: &Id, turn: &Id) -> bool {
    sent.actor.read(|engine, _| engine.conversations().serves_turn(engine.store(), agent, &sent.conversation, turn))
}
