//! The one reducer. The engine's own state, every replica and every host view are made by it.

mod compact;
mod conversation;
mod edit;
mod index;
mod items;
pub(crate) mod kept;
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
///
/// It takes the events of a `compact` subscription too. Those cost only what they change, and so do the [`Change`]s
/// that they cause, which may then refer to earlier values in turn.
#[derive(Debug, Clone)]
pub struct Replica {
    state: State,
    /// `None` follows the surface's own fields instead of a conversation.
    conversation_id: Option<Id>,
    /// A compact event referred to something that the state lacks, so it is not the state that the events describe.
    is_lost: bool,
}

impl Replica {
    /// Starts from a conversation's snapshot.
    pub fn new(snapshot: Snapshot) -> Result<Self> {
        let Some(id) = snapshot.active_conversation_id.clone() else {
            return Err(Error::invalid("a replica needs a conversation's snapshot, and activeConversationId is null"));
        };
        Ok(Self { state: State::new(snapshot), conversation_id: Some(id), is_lost: false })
    }

    /// Follows the surface's own fields; the selected conversation's stay empty.
    #[cfg(feature = "client")]
    pub(crate) fn of_surface(snapshot: Snapshot) -> Self {
        Self { state: State::new(surface::without_conversation(snapshot)), conversation_id: None, is_lost: false }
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
            let fits = self.conversation_id.as_ref().and_then(|_| compact::fits(edit.state, event));
            if fits == Some(false) {
                self.is_lost = true;
                return Err(lost());
            }
            edit.is_compact = always_compact || fits.is_some();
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

    /// Starts again from a snapshot of the same conversation, taking its `seq` and `streamId`.
    pub fn replace(&mut self, snapshot: Snapshot) -> Result<()> {
        *self = match &self.conversation_id {
            Some(id) if snapshot.active_conversation_id.as_ref() != Some(id) => {
                return Err(foreign("snapshot", id, snapshot.active_conversation_id.as_deref().unwrap_or("none")));
            }
            Some(_) => Self::new(snapshot)?,
            None => Self {
                state: State::new(surface::without_conversation(snapshot)),
                conversation_id: None,
                is_lost: false,
            },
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

fn lost() -> Error {
    Error::new(ErrorCode::SequenceGap, "a compact event refers to something that the replica does not have")
}

fn foreign(what: &str, own: &str, other: &str) -> Error {
    Error::invalid(format!("the replica copies conversation {own}, but the {what} belongs to {other}"))
}
