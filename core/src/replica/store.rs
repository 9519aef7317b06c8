//! The public state of a whole surface, made from its events alone.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use once_cell::sync::Lazy;

use super::PartVersion;
use super::edit::Edit;
use super::state::State;
use super::surface::with_surface_fields;
use crate::model::*;

static EMPTY: Lazy<State> = Lazy::new(State::default);

#[derive(Debug, Clone)]
pub(crate) struct Store {
    stream_id: Id,
    surface: State,
    /// Conversation fields only. Each one's `seq` is that of its own last event.
    conversations: HashMap<Id, State>,
}

impl Store {
    pub fn new(stream_id: Id) -> Self {
        let surface = State::new(Snapshot { stream_id: Some(stream_id.clone()), ..Snapshot::default() });
        Self { stream_id, surface, conversations: HashMap::default() }
    }

    pub fn seq(&self) -> u64 {
        self.surface.snapshot.seq
    }

    pub fn stream_id(&self) -> &Id {
        &self.stream_id
    }

    /// The surface's own fields, and the conversation fields that show while none is selected.
    pub fn surface(&self) -> &Snapshot {
        &self.surface.snapshot
    }

    pub fn conversation(&self, id: &Id) -> Option<&Snapshot> {
        self.conversations.get(id).map(|state| &state.snapshot)
    }

    #[cfg(any(feature = "ffi", fuzzing, test))]
    pub fn conversation_ids(&self) -> impl Iterator<Item = &Id> {
        self.conversations.keys()
    }

    /// A conversation's entry in the list.
    pub fn summary(&self, id: &str) -> Option<&Arc<ConversationSummary>> {
        self.surface().conversations.iter().find(|summary| summary.id == id)
    }

    /// A conversation's state; an unknown one is empty.
    pub fn state(&self, id: &str) -> &State {
        self.conversations.get(id).unwrap_or(&EMPTY)
    }

    /// The snapshot of a conversation or, for `None`, of the surface.
    pub fn snapshot(&self, conversation: Option<&Id>) -> Snapshot {
        let Some(id) = conversation.or(self.surface().active_conversation_id.as_ref()) else {
            return self.surface().clone();
        };
        let snapshot = with_surface_fields(self.state(id).snapshot.clone(), self.surface());
        let activity = self.surface().conversation_activity.as_ref().filter(|_| conversation.is_none());
        Snapshot { active_conversation_id: Some(id.clone()), conversation_activity: activity.cloned(), ..snapshot }
    }

    /// Watches a message from now on. If it was watched already, gives the places of the parts that changed.
    pub fn watch(&mut self, conversation: &Id, message: &Id) -> Option<BTreeSet<usize>> {
        self.conversations.get_mut(conversation)?.watch(message)
    }

    /// Lets `version` do without a copy of the part at `place`, until that changes.
    pub fn track(&mut self, conversation: &Id, message: &Id, place: usize, version: &Arc<PartVersion>) {
        if let Some(state) = self.conversations.get_mut(conversation) {
            state.track(message, place, version);
        }
    }

    pub fn apply(&mut self, event: &Event) {
        self.apply_to_surface(event, None);
        self.apply_to_conversation(event, None);
    }

    /// Applies an event to the surface's own fields, and adds what it did to `changes`, in compact form.
    pub fn apply_to_surface(&mut self, event: &Event, changes: Option<&mut Vec<Change>>) {
        self.surface.snapshot.seq = event.seq;
        Edit::new(&mut self.surface, changes).reduce_surface(event);
    }

    /// Does the same for the event's conversation, if it has one.
    pub fn apply_to_conversation(&mut self, event: &Event, changes: Option<&mut Vec<Change>>) {
        let Some(id) = &event.conversation_id else { return };
        let state = match self.conversations.get_mut(id) {
            Some(state) => state,
            None => self.conversations.entry(id.clone()).or_default(),
        };
        state.snapshot.seq = event.seq;
        Edit::new(state, changes).reduce_conversation(event);
        match &event.payload {
            Payload::ConversationSummaryRemoved(_) => drop(self.conversations.remove(id)),
            // Rebuilding gives back the capacity of a forgotten conversation's lists and indexes.
            Payload::ConversationHistoryReplaced(history) if history.messages.is_empty() && history.kept.is_none() => {
                *state = State::new(state.snapshot.clone());
            }
            _ => {}
        }
    }
}
