//! The one reducer. The engine's own state, every replica and every host view are made by it.

mod activity;
mod compact;
mod conversation;
mod edit;
#[cfg(feature = "client")]
mod followed;
mod index;
mod items;
pub(crate) mod kept;
pub(crate) mod outline;
pub(crate) mod shapes;
mod stand_ins;
mod state;
#[cfg(feature = "client")]
mod store;
#[cfg(feature = "client")]
pub(crate) mod subagents;
mod surface;
mod surface_replica;
mod transcript;
mod versions;

use std::borrow::Borrow;

use edit::Edit;
#[cfg(feature = "client")]
pub(crate) use followed::Followed;
pub(crate) use state::State;
#[cfg(feature = "client")]
pub(crate) use store::Store;
#[cfg(feature = "client")]
pub(crate) use surface::is_shared;
#[cfg(all(feature = "client", feature = "ffi"))]
pub(crate) use surface::with_surface_fields;
pub use surface_replica::SurfaceReplica;
#[cfg(feature = "client")]
pub(crate) use versions::PartVersion;

use crate::model::*;

/// A copy of one conversation that stays exact from events alone. It needs no surface and no server.
///
/// Start it from a snapshot and give it that conversation's later events, in order. An event that the snapshot
/// includes is ignored; one that follows a missed event fails with [`ErrorCode::SequenceGap`].
///
/// It takes the events of a `compact` subscription too. Those cost only what they change, and so do the [`Change`]s
/// that they cause, which may then refer to earlier values in turn.
#[derive(Debug, Clone)]
pub struct Replica {
    state: State,
    conversation_id: Id,
    /// A compact event referred to something that the state lacks, so it is not the state that the events describe.
    is_lost: bool,
}

impl Replica {
    /// Starts from a conversation's snapshot.
    pub fn new(snapshot: Snapshot) -> Result<Self> {
        let Some(id) = snapshot.active_conversation_id.clone() else {
            return Err(Error::invalid("a replica needs a conversation's snapshot, and activeConversationId is null"));
        };
        // A surface's snapshot will do for its selected conversation, but this field of it could not be kept exact.
        let state = State::new(Snapshot { conversation_activity: None, ..snapshot });
        Ok(Self { state, conversation_id: id, is_lost: false })
    }

    /// The conversation that it copies.
    pub fn conversation_id(&self) -> &str {
        &self.conversation_id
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
    ///
    /// A compact event that does not fit is found only when its turn comes. It fails with `sequence_gap`, as does every
    /// later call until [`replace`](Self::replace).
    pub fn apply_all<E: Borrow<Event>>(&mut self, events: impl IntoIterator<Item = E>) -> Result<Vec<Change>> {
        self.reduce(events, false)
    }

    /// As `apply_all`. With `always_compact`, the changes of a whole event may refer to earlier values too.
    pub(crate) fn reduce<E: Borrow<Event>>(
        &mut self,
        events: impl IntoIterator<Item = E>,
        always_compact: bool,
    ) -> Result<Vec<Change>> {
        if self.is_lost {
            return Err(lost());
        }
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
            let fits = compact::fits(edit.state, event);
            if fits == Some(false) {
                self.is_lost = true;
                return Err(lost());
            }
            edit.is_compact = always_compact || fits.is_some();
            match &event.payload {
                Payload::ConversationResynchronized(resync) => edit.become_like(&resync.snapshot),
                _ => {
                    edit.reduce_shared(event);
                    edit.reduce_conversation(event);
                }
            }
        }
        self.state.snapshot.seq = position;
        Ok(changes)
    }

    /// The message and place of the text part to which a further delta like `event` would only be joined.
    #[cfg(feature = "ffi")]
    pub(crate) fn growing_part(&self, event: &Event) -> Option<(usize, usize)> {
        let Payload::MessageDelta(delta) = &event.payload else { return None };
        let index = self.state.message_index(&delta.message_id).filter(|_| event.seq == self.snapshot().seq)?;
        let message = &self.snapshot().messages[index];
        let Part::Text(last) = message.parts.last()? else { return None };
        let is_open = last.item_id.as_ref() == Some(&delta.item_id)
            && (last.phase.is_some() || delta.phase.is_none())
            && message.status == MessageStatus::Streaming;
        is_open.then(|| (index, message.parts.len() - 1))
    }

    /// For a reader that takes only compact changes from now on.
    #[cfg(feature = "ffi")]
    pub(crate) fn drop_output(&mut self) {
        self.state.drops_output = true;
    }

    /// Stands for the events up to `seq`, which only join `text` to that part.
    #[cfg(feature = "ffi")]
    pub(crate) fn append(&mut self, index: usize, part_index: usize, text: &str, seq: u64) -> Result<()> {
        let part = self.snapshot().messages.get(index).and_then(|message| message.parts.get(part_index));
        if !matches!(part, Some(Part::Text(_) | Part::Tool(_))) {
            return Err(Error::invalid(format!("message {index} has no part {part_index} with a text")));
        }
        Edit::new(&mut self.state, None).append_text(index, part_index, text);
        self.state.snapshot.seq = seq;
        Ok(())
    }

    /// Starts again from a snapshot of the same conversation, taking its `seq` and `streamId`.
    pub fn replace(&mut self, snapshot: Snapshot) -> Result<()> {
        let id = &self.conversation_id;
        if snapshot.active_conversation_id.as_ref() != Some(id) {
            return Err(foreign("snapshot", id, snapshot.active_conversation_id.as_deref().unwrap_or("none")));
        }
        let drops_output = self.state.drops_output;
        *self = Self::new(snapshot)?;
        self.state.drops_output = drops_output;
        Ok(())
    }

    fn is_next(&self, event: &Event, position: u64) -> Result<bool> {
        let own = &self.conversation_id;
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

fn lost() -> Error {
    Error::new(ErrorCode::SequenceGap, "a compact event refers to something that the replica does not have")
}

fn foreign(what: &str, own: &str, other: &str) -> Error {
    Error::invalid(format!("the replica copies conversation {own}, but the {what} belongs to {other}"))
}
