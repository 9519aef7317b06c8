//! A snapshot with the indexes that keep an event's cost independent of the conversation's length.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::index::Index;
use super::items::ItemPlaces;
#[cfg(feature = "client")]
use super::versions::PartVersion;
use super::versions::TrackedVersions;
use super::{kept, shapes};
use crate::model::*;

#[derive(Debug, Clone, Default)]
pub(crate) struct State {
    pub snapshot: Snapshot,
    /// A finished tool's output gives way to a stand-in, so the snapshot is of use only to the reducer.
    pub(super) drops_output: bool,
    messages: Index,
    turns: Index,
    messages_by_turn: HashMap<Id, Vec<Id>>,
    items: ItemPlaces,
    /// A message that the engine keeps a copy of, and the places of its parts that have changed since.
    watched: Option<(Id, BTreeSet<usize>)>,
    versions: TrackedVersions,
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

    /// The same places backwards. The one that is wanted nearly always ends the transcript, and needs no search.
    pub fn places_from_last<'a>(&'a self, turn: &'a str) -> impl Iterator<Item = usize> {
        let messages = &self.snapshot.messages;
        let last = messages.len().checked_sub(1).filter(|last| messages[*last].turn_id.as_deref() == Some(turn));
        let all = std::iter::once(turn).flat_map(|turn| self.places_in_turn(turn).into_iter().rev());
        last.into_iter().chain(all.skip(last.is_some().into()))
    }

    pub fn messages_in_turn(&self, turn: &str) -> impl DoubleEndedIterator<Item = &Arc<Message>> + use<'_> {
        self.places_in_turn(turn).into_iter().map(|place| &self.snapshot.messages[place])
    }

    /// The id of the segment that a turn's next output goes to. It may not exist yet.
    pub fn open_segment(&self, turn: &str) -> Id {
        match self.places_from_last(turn).next().map(|place| &self.snapshot.messages[place]) {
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

    /// An item's parts in one of this state's messages, with their places.
    pub fn parts_of<'a>(&self, message: &'a Message, item: &str) -> impl DoubleEndedIterator<Item = (usize, &'a Part)> {
        let parts = message.parts.iter().enumerate().skip(self.items.start(message, item));
        parts.filter(move |(_, part)| shapes::item_of(part).is_some_and(|own| own == item))
    }

    /// The place of a tool part in the message at `index`.
    pub fn tool_in(&self, index: usize, id: &str) -> Option<(usize, &ToolPart)> {
        self.parts_of(&self.snapshot.messages[index], id).rev().find_map(|(place, part)| match part {
            Part::Tool(tool) => Some((place, &**tool)),
            _ => None,
        })
    }

    /// The message and place of a turn's tool part.
    pub fn find_tool(&self, turn: &str, id: &str) -> Option<(usize, usize, &ToolPart)> {
        self.places_from_last(turn).find_map(|index| {
            let (part_index, part) = self.tool_in(index, id)?;
            Some((index, part_index, part))
        })
    }

    /// A turn's plan document, while it is being written.
    pub fn plan_document(&self, turn: &str) -> Option<(usize, usize, &ToolPart)> {
        self.find_tool(turn, &shapes::plan_part_id(turn, false)).filter(|(.., part)| part.status == ToolStatus::Running)
    }

    /// Watches a message from now on. If it was watched already, gives the places of the parts that changed.
    #[cfg(feature = "client")]
    pub(super) fn watch(&mut self, message: &Id) -> Option<BTreeSet<usize>> {
        let earlier = self.watched.replace((message.clone(), BTreeSet::new()));
        earlier.filter(|(id, _)| id == message).map(|(_, changed)| changed)
    }

    /// Gives `version`, which has the value of that part, a copy of it before the part changes.
    #[cfg(feature = "client")]
    pub(super) fn track(&mut self, message: &Id, place: usize, version: &Arc<PartVersion>) {
        if let Some(index) = self.message_index(message) {
            self.versions.add(&self.snapshot.messages[index], place, version);
        }
    }

    /// Gives each version that is tracked for a message its copy now.
    #[cfg(feature = "client")]
    pub fn copy_parts(&self, message: &Id) {
        self.message(message).inspect(|message| self.versions.copy_all(message));
    }

    /// Drops what only a running turn needs.
    pub(super) fn end_turn(&mut self) {
        (self.items, self.watched) = Default::default();
        self.versions.prune();
    }

    /// A part to change in place. Its message is copied only if a snapshot shares it.
    pub(super) fn part_mut(&mut self, index: usize, place: usize) -> &mut Part {
        let message = Arc::make_mut(&mut self.snapshot.messages[index]);
        if let Some((_, changed)) = self.watched.as_mut().filter(|(id, _)| *id == message.id) {
            changed.insert(place);
        }
        self.versions.release(message, place);
        &mut message.parts[place]
    }

    /// Sets the part at `place`; one past the end adds it.
    pub(super) fn set_part(&mut self, index: usize, place: usize, part: Part) {
        if place < self.snapshot.messages[index].parts.len() {
            *self.part_mut(index, place) = part;
        } else {
            Arc::make_mut(&mut self.snapshot.messages[index]).parts.push(part);
        }
        self.note_items(index, [place]);
    }

    /// Gives a message the fields of `partial`, and as parts the runs that it keeps with those of `partial`.
    pub(super) fn patch_message(&mut self, index: usize, partial: &Message, kept: &[KeptRun]) {
        let old = Arc::make_mut(&mut self.snapshot.messages[index]);
        self.versions.keep_only(old, if partial.turn_id == old.turn_id { kept } else { &[] });
        kept::restore(&mut old.parts, partial.parts.iter().cloned(), kept);
        if !shapes::differ_only_in_parts(old, partial) {
            let new = shapes::with_parts(partial, std::mem::take(&mut old.parts));
            if new.turn_id != old.turn_id {
                return self.splice_messages(index..index + 1, vec![new.into()]);
            }
            *old = new;
        }
        self.watched.take_if(|(id, _)| *id == old.id);
        let moved = kept.iter().filter(|run| run.index < run.source).flat_map(|run| run.index..run.index + run.count);
        let length = old.parts.len();
        self.note_items(index, kept::other_places(kept, length).chain(moved));
    }

    fn note_items(&mut self, index: usize, places: impl IntoIterator<Item = usize>) {
        let message = &self.snapshot.messages[index];
        match self.snapshot.active_turn_id.as_ref().filter(|turn| message.turn_id.as_ref() == Some(turn)) {
            Some(turn) if !self.items.covers(message) => {
                let mut items = ItemPlaces::of_turn(turn.clone());
                self.messages_in_turn(turn).for_each(|message| items.note(message, 0..message.parts.len()));
                self.items = items;
            }
            _ => self.items.note(message, places),
        }
    }

    pub(super) fn splice_messages(&mut self, run: Range<usize>, new: Vec<Arc<Message>>) {
        for message in &self.snapshot.messages[run.clone()] {
            self.watched.take_if(|(id, _)| *id == message.id);
            self.versions.hand_over(message);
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
            self.items.note(message, 0..message.parts.len());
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
