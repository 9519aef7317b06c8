//! The state behind a state listener or a host's model.

use std::borrow::Borrow;

use super::edit::Edit;
use super::outline;
use super::state::State;
use crate::model::*;

/// A replica for events straight from the journal, which loses none unannounced, so that nothing has to be checked.
pub(crate) struct Followed {
    state: State,
    /// `None` follows the surface's own fields.
    conversation: Option<Id>,
}

impl Followed {
    pub fn new(snapshot: Snapshot, conversation: Option<Id>) -> Self {
        let snapshot = if conversation.is_some() { snapshot } else { outline::of_snapshot(&snapshot) };
        Self { state: State::new(snapshot), conversation }
    }

    /// Follows a surface's own fields as the store has them, with those that show while nothing is selected.
    #[cfg(feature = "ffi")]
    pub fn of_own_fields(surface: Snapshot) -> Self {
        Self { state: State::new(surface), conversation: None }
    }

    /// For a reader that takes only the changes from now on.
    #[cfg(feature = "ffi")]
    pub fn drop_output(&mut self) {
        self.state.drops_output = true;
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.state.snapshot
    }

    /// The changes are in compact form. A conversation takes from the events of others only the fields that all share.
    pub fn apply_all<E: Borrow<Event>>(&mut self, events: impl IntoIterator<Item = E>) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut edit = Edit::new(&mut self.state, Some(&mut changes));
        for event in events {
            let event: &Event = event.borrow();
            let is_own = event.conversation_id == self.conversation;
            match &event.payload {
                _ if self.conversation.is_none() => edit.reduce_surface(event),
                Payload::SurfaceResynchronized(resync) => edit.copy_shared(&resync.snapshot),
                Payload::ConversationResynchronized(resync) if is_own => edit.become_like(&resync.snapshot),
                _ => {
                    edit.reduce_shared(event);
                    if is_own {
                        edit.reduce_conversation(event);
                    }
                }
            }
            edit.state.snapshot.seq = event.seq;
        }
        changes
    }
}
