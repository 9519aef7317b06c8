//! The one reducer. The engine's own state, every replica and every host view are made by it.

mod conversation;
mod edit;
mod index;
pub(crate) mod shapes;
mod state;
#[cfg(feature = "client")]
mod store;
mod surface;
mod transcript;

use std::borrow::Borrow;

use edit::Edit;
pub(crate) use state::State;
#[cfg(feature = "client")]
pub(crate) use store::Store;

use crate::model::*;

/// A copy of one conversation that stays exact from events alone. It needs no surface and no server.
///
/// Start it from a snapshot and give it that conversation's later events, in order. An event that the snapshot
/// includes is ignored; one that follows a missed event fails with [`ErrorCode::SequenceGap`].
#[derive(Debug, Clone)]
pub struct Replica {
    state: State,
    /// `None` follows the surface's own fields instead of a conversation.
    conversation_id: Option<Id>,
}

impl Replica {
    /// Starts from a conversation's snapshot.
    pub fn new(snapshot: Snapshot) -> Result<Self> {
        let Some(id) = snapshot.active_conversation_id.clone() else {
            return Err(Error::invalid("a replica needs a conversation's snapshot, and activeConversationId is null"));
        };
        Ok(Self { state: State::new(snapshot), conversation_id: Some(id) })
    }

    /// Follows the surface's own fields; the selected conversation's stay empty.
    #[cfg(feature = "client")]
    pub(crate) fn of_surface(snapshot: Snapshot) -> Self {
        Self { state: State::new(surface::without_conversation(snapshot)), conversation_id: None }
    }

    /// The conversation that it copies.
    pub fn conversation_id(&self) -> &str {
        self.conversation_id.as_deref().unwrap_or_default()
    }

    /// The state after the last event. Of the surface's own fields, only this conversation's summary moves.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state.snapshot
    }

    /// Applies one event and reports what changed. On an error the replica is as it was.
    pub fn apply(&mut self, event: &Event) -> Result<Vec<Change>> {
        self.apply_all([event])
    }

    /// Applies every event or, on an error, none. Consecutive additions to one text are reported as one.
    pub fn apply_all<E: Borrow<Event>>(&mut self, events: impl IntoIterator<Item = E>) -> Result<Vec<Change>> {
        let mut position = self.state.snapshot.seq;
        let mut new = Vec::new();
        for event in events {
            if self.is_next(event.borrow(), position)? {
                position = event.borrow().seq;
                new.push(event);
            }
        }
        let mut changes = Vec::new();
        let mut edit = Edit::new(&mut self.state, Some(&mut changes));
        for event in new.iter().map(Borrow::borrow) {
            match (&event.payload, &self.conversation_id) {
                (Payload::SurfaceResynchronized(resync), None) => {
                    edit.become_like(&surface::without_conversation((*resync.snapshot).clone()));
                }
                (_, None) => edit.reduce_surface(event),
                (Payload::ConversationResynchronized(resync), Some(_)) => edit.become_like(&resync.snapshot),
                (_, Some(_)) => {
                    edit.reduce_surface(event);
                    edit.reduce_conversation(event);
                }
            }
        }
        self.state.snapshot.seq = position;
        Ok(changes)
    }

    /// Starts again from a snapshot of the same conversation, taking its `seq` and `streamId`.
    pub fn replace(&mut self, snapshot: Snapshot) -> Result<()> {
        *self = match &self.conversation_id {
            Some(id) if snapshot.active_conversation_id.as_ref() != Some(id) => {
                return Err(foreign("snapshot", id, snapshot.active_conversation_id.as_deref().unwrap_or("none")));
            }
            Some(_) => Self::new(snapshot)?,
            None => Self { state: State::new(surface::without_conversation(snapshot)), conversation_id: None },
        };
        Ok(())
    }

    fn is_next(&self, event: &Event, position: u64) -> Result<bool> {
        let Some(own) = &self.conversation_id else { return Ok(event.seq > position) };
        // A surface event must not move the position, or it would hide a missed event of the conversation.
        let Some(id) = &event.conversation_id else { return Ok(false) };
        if id != own {
            return Err(foreign("event", own, id));
        }
        let resynchronized = matches!(event.payload, Payload::ConversationResynchronized(_));
        match event.prev_seq {
            _ if event.seq <= position => Ok(false),
            Some(previous) if previous > position && !resynchronized => Err(Error::new(
                ErrorCode::SequenceGap,
                format!("event {} follows event {previous}, but the replica is at {position}", event.seq),
            )),
            _ => Ok(true),
        }
    }
}

fn foreign(what: &str, own: &str, other: &str) -> Error {
    Error::invalid(format!("the replica copies conversation {own}, but the {what} belongs to {other}"))
}
