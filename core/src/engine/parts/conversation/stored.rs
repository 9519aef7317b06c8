//! Turns as the server stores them, and laying them together with what a transcript already holds.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Reading;
use crate::engine::context::Scope;
use crate::model::*;
use crate::protocol::{self, Referrer, WireTurn};
use crate::replica::State;
use crate::replica::shapes::{UNCONFIRMED, item_of};

pub(crate) type TurnWithMessages = (Arc<Turn>, Vec<Arc<Message>>);

/// Stored turns in the form of a transcript, which is much smaller than their JSON.
#[derive(Default)]
pub(crate) struct StoredTurns {
    /// Oldest first.
    list: Vec<TurnWithMessages>,
    /// The async questions that they answer.
    answered: Vec<Id>,
}

impl StoredTurns {
    /// Reads turns, oldest first. `is_active` says that the last one may be running, and `began` is when the
    /// conversation began, if its summary is not in the list yet.
    pub(in crate::engine) fn read(
        scope: &mut Scope<'_>,
        turns: Vec<WireTurn>,
        is_active: bool,
        began: Option<Timestamp>,
        reading: Reading,
    ) -> Self {
        let began = began.or_else(|| scope.summary().map(|summary| summary.created_at));
        let transcript = protocol::history(scope.id, turns, is_active, began);
        transcript.unknown_item_types.iter().for_each(|kind| scope.cx.events.unknown_item(kind));
        let mut messages: HashMap<Option<Id>, Vec<Arc<Message>>> = HashMap::new();
        // What a running turn holds is still being written.
        let running =
            transcript.turns.last().filter(|turn| turn.status == TurnStatus::InProgress).map(|it| it.id.clone());
        for mut message in transcript.messages {
            if reading.by_reference && message.turn_id != running {
                Referrer { conversation: scope.id, take: |_: &str, _| {} }.replace_all(&mut message);
            }
            let held = scope.state().message(&message.id).filter(|held| ***held == message).cloned();
            messages.entry(message.turn_id.clone()).or_default().push(held.unwrap_or_else(|| message.into()));
        }
        let list = transcript.turns.into_iter().map(|turn| {
            let messages = messages.remove(&Some(turn.id.clone())).unwrap_or_default();
            (Arc::new(turn), messages)
        });
        Self { list: list.collect(), answered: transcript.answered }
    }

    pub fn list(&self) -> &[TurnWithMessages] {
        &self.list
    }

    pub fn answered(&self) -> &[Id] {
        &self.answered
    }

    pub fn append(&mut self, mut newer: Self) {
        self.list.append(&mut newer.list);
        self.answered.append(&mut newer.answered);
    }

    /// The messages of each turn, by its id.
    pub fn into_messages(self, state: &State) -> impl Iterator<Item = (Id, Vec<Arc<Message>>)> {
        let as_held = |messages: Vec<_>| messages.into_iter().map(|message| as_sent(state, message)).collect();
        self.list.into_iter().map(move |(turn, messages)| (turn.id.clone(), as_held(messages)))
    }

    /// Puts older turns in front. A turn that both have is taken from `older`, which saw the rest of it.
    pub fn prepend(&mut self, mut older: Self) {
        let repeated = self.list.first().zip(older.list.last()).is_some_and(|(own, other)| own.0.id == other.0.id);
        older.list.extend(self.list.drain(..).skip(repeated.into()));
        older.answered.append(&mut self.answered);
        *self = older;
    }

    /// These turns, after the first `older_kept` that are held. What is held of the `live` turns outranks their copy.
    pub fn merge<'a>(
        self,
        state: &'a State,
        older_kept: usize,
        live: impl Iterator<Item = &'a Id>,
    ) -> Vec<TurnWithMessages> {
        // A question read from history cannot be answered, so a turn with a pending one stays as it is too.
        let asking = state.snapshot.client_requests.iter().filter_map(ClientRequest::turn_id);
        let mut live: HashSet<&Id> = live.chain(asking).collect();
        let (older, newer) = state.snapshot.turns.split_at(older_kept);
        let mut turns: Vec<_> = older.iter().map(|turn| held_turn(state, turn)).collect();
        for (turn, messages) in self.list {
            turns.push(match state.turn(&turn.id) {
                Some(held) if live.remove(&turn.id) => (held.clone(), overlay(messages, held_turn(state, held).1)),
                // A turn that is held in full never goes back to a summary.
                Some(held) if turn.is_summary() && !held.is_summary() => {
                    (Turn { items_view: held.items_view, ..as_seen(held, &turn) }.into(), held_turn(state, held).1)
                }
                Some(held) => {
                    let turn = as_seen(held, &turn);
                    (turn.into(), messages.into_iter().map(|message| as_sent(state, message)).collect())
                }
                None => (turn, messages),
            });
        }
        turns.extend(newer.iter().filter(|turn| live.contains(&turn.id)).map(|turn| held_turn(state, turn)));
        turns
    }
}

pub(crate) fn held_turn(state: &State, turn: &Arc<Turn>) -> TurnWithMessages {
    (turn.clone(), state.messages_in_turn(&turn.id).cloned().collect())
}

/// The messages of a transcript made of `turns`, and the ids of the prompts in doubt that those turns lack. A prompt that
/// no turn has taken stays after the last turn before it that is still there.
pub(crate) fn arrange_messages(
    view: &Snapshot,
    turns: &[TurnWithMessages],
    is_in_doubt: impl Fn(&Id) -> bool,
) -> (Vec<Arc<Message>>, Vec<Id>) {
    let kept: HashSet<&Id> = turns.iter().map(|(turn, _)| &turn.id).collect();
    let taken: HashSet<&Id> = turns.iter().flat_map(|(_, messages)| messages).map(|message| &message.id).collect();
    let (mut turnless, mut after) = (HashMap::<Option<&Id>, Vec<Arc<Message>>>::new(), None);
    let mut missing = Vec::new();
    for message in &view.messages {
        match &message.turn_id {
            // The server lost the prompt with its turn, or stored the turn without the prompt.
            Some(_) if is_in_doubt(&message.id) && !taken.contains(&message.id) => {
                missing.push(message.id.clone());
                turnless.entry(after).or_default().push(without_turn(message).into());
            }
            Some(turn) if kept.contains(turn) => after = Some(turn),
            None if !taken.contains(&message.id) => turnless.entry(after).or_default().push(message.clone()),
            _ => {}
        }
    }
    let mut messages = turnless.remove(&None).unwrap_or_default();
    for (turn, own) in turns {
        messages.extend(own.iter().cloned().chain(turnless.remove(&Some(&turn.id)).into_iter().flatten()));
    }
    (messages, missing)
}

/// A turn that was seen live keeps what the server does not store: its usage, and why it ended early.
fn as_seen(held: &Turn, stored: &Turn) -> Turn {
    let mut turn = Turn { execution_usage: held.execution_usage.clone(), ..stored.clone() };
    turn.interruption = held.interruption.filter(|_| turn.status == TurnStatus::Interrupted);
    // The server calls a turn completed although a hook kept its prompt from the model.
    let was_blocked = held.error.as_ref().is_some_and(|error| error.kind == Some(TurnErrorKind::Blocked));
    if held.status == TurnStatus::Failed && turn.error.is_none() && (was_blocked || turn.status == held.status) {
        (turn.status, turn.error) = (held.status, held.error.clone());
    }
    turn
}

fn without_turn(prompt: &Message) -> Message {
    let mut prompt = Message { turn_id: None, kind: None, ..prompt.clone() };
    prompt.metadata.get_or_insert_default().shift_remove("turnId");
    prompt
}

/// A prompt that was sent from here keeps its mentions and its attachments' names and previews, which the server does not store.
fn as_sent(state: &State, stored: Arc<Message>) -> Arc<Message> {
    let is_in_doubt = |held: &Message| held.metadata.as_ref().is_some_and(|it| it.contains_key(UNCONFIRMED));
    let held = state.message(&stored.id).filter(|held| protocol::has_unstored_details(held) && !is_in_doubt(held));
    held.filter(|held| held.turn_id == stored.turn_id).cloned().unwrap_or(stored)
}

/// A turn's stored messages with its live ones laid over them. A client that joined late has some of each.
fn overlay(stored: Vec<Arc<Message>>, mut live: Vec<Arc<Message>>) -> Vec<Arc<Message>> {
    let live_items: HashSet<Id> = live.iter().flat_map(|message| &message.parts).filter_map(item_of).cloned().collect();
    let mut messages = Vec::new();
    for message in stored {
        let Some(place) = live.iter().position(|other| other.id == message.id) else {
            messages.push(message);
            continue;
        };
        messages.extend(live.drain(..place));
        let mut newer = live.remove(0);
        let missed = message.parts.iter().filter(|part| item_of(part).is_some_and(|item| !live_items.contains(item)));
        if missed.clone().next().is_some() {
            Arc::make_mut(&mut newer).parts.splice(0..0, missed.cloned());
        }
        messages.push(newer);
    }
    messages.extend(live);
    messages
}
