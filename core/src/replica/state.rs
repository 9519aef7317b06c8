//! A snapshot with the indexes that keep an event's cost independent of the conversation's length.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use super::index::Index;
use super::shapes;
use crate::model::*;

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub snapshot: Snapshot,
    messages: Index,
    turns: Index,
    messages_by_turn: HashMap<Id, Vec<Id>>,
}

impl State {
    pub fn new(mut snapshot: Snapshot) -> Self {
        let messages = distinct(&std::mem::take(&mut snapshot.messages), |message| &message.id);
        let turns = distinct(&std::mem::take(&mut snapshot.turns), |turn| &turn.id);
        snapshot.turn_ids.clear();
        let mut state = Self { snapshot, ..Self::default() };
        state.splice_messages(0..0, messages);
        state.splice_turns(0..0, turns);
        state
    }

    pub fn message_index(&self, id: &str) -> Option<usize> {
        // Nearly every event concerns the last message.
        match self.snapshot.messages.last() {
            Some(last) if last.id == id => Some(self.snapshot.messages.len() - 1),
            _ => self.messages.get(id),
        }
    }

    #[cfg(feature = "client")]
    pub fn message(&self, id: &str) -> Option<&Arc<Message>> {
        self.message_index(id).map(|index| &self.snapshot.messages[index])
    }

    pub fn turn_index(&self, id: &str) -> Option<usize> {
        self.turns.get(id)
    }

    pub fn turn(&self, id: &str) -> Option<&Arc<Turn>> {
        self.turn_index(id).map(|index| &self.snapshot.turns[index])
    }

    /// The places of a turn's messages, in order.
    pub fn places_in_turn(&self, turn: &str) -> Vec<usize> {
        let ids = self.messages_by_turn.get(turn).into_iter().flatten();
        let mut places: Vec<usize> = ids.filter_map(|id| self.messages.get(id)).collect();
        places.sort_unstable();
        places
    }

    pub fn messages_in_turn(&self, turn: &str) -> impl DoubleEndedIterator<Item = &Arc<Message>> + use<'_> {
        self.places_in_turn(turn).into_iter().map(|place| &self.snapshot.messages[place])
    }

    /// The id of the segment that a turn's next output goes to. It may not exist yet.
    pub fn open_segment(&self, turn: &str) -> Id {
        match self.messages_in_turn(turn).next_back() {
            Some(last) if shapes::is_segment(last) => last.id.clone(),
            _ => {
                let mut count = self.messages_in_turn(turn).filter(|message| shapes::is_segment(message)).count();
                while self.messages.get(&shapes::segment_id(turn, count)).is_some() {
                    count += 1;
                }
                shapes::segment_id(turn, count)
            }
        }
    }

    /// The status of a message that this turn writes now. A late item must not make a finished turn stream again.
    pub fn output_status(&self, turn: Option<&str>) -> MessageStatus {
        match turn.and_then(|turn| self.turn(turn)).map(|turn| turn.status) {
            None | Some(TurnStatus::InProgress) => MessageStatus::Streaming,
            Some(TurnStatus::Failed) => MessageStatus::Error,
            Some(_) => MessageStatus::Complete,
        }
    }

    /// The message and place of a turn's tool part.
    pub fn find_tool(&self, turn: &str, id: &str) -> Option<(usize, usize, &ToolPart)> {
        self.places_in_turn(turn).into_iter().rev().find_map(|index| {
            let (part_index, part) = shapes::tool_in(&self.snapshot.messages[index], id)?;
            Some((index, part_index, part))
        })
    }

    pub(super) fn splice_messages(&mut self, run: Range<usize>, new: Vec<Arc<Message>>) {
        for message in &self.snapshot.messages[run.clone()] {
            if let Some(turn) = &message.turn_id
                && let Some(ids) = self.messages_by_turn.get_mut(turn)
            {
                ids.retain(|id| *id != message.id);
                if ids.is_empty() {
                    self.messages_by_turn.remove(turn);
                }
            }
        }
        for message in &new {
            if let Some(turn) = &message.turn_id {
                self.messages_by_turn.entry(turn.clone()).or_default().push(message.id.clone());
            }
        }
        self.messages.splice(&mut self.snapshot.messages, run, new, |message| &message.id);
    }

    pub(super) fn splice_turns(&mut self, run: Range<usize>, new: Vec<Arc<Turn>>) {
        self.snapshot.turn_ids.splice(run.clone(), new.iter().map(|turn| turn.id.clone()));
        self.turns.splice(&mut self.snapshot.turns, run, new, |turn| &turn.id);
    }
}

/// Keeps the first item of each id. The indexes rely on it, and a stored snapshot or event may hold anything.
pub(super) fn distinct<T>(items: &[Arc<T>], id: fn(&T) -> &Id) -> Vec<Arc<T>> {
    let mut seen = HashSet::with_capacity(items.len());
    items.iter().filter(|item| seen.insert(id(item))).cloned().collect()
}
