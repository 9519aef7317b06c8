//! The replica of a whole surface.

use std::borrow::Borrow;

use super::edit::Edit;
use super::outline;
use super::state::State;
use crate::model::*;

/// A copy of a surface's own fields that stays exact from events alone: its status, account and catalogs, the list of
/// conversations, and `conversation_activity`. It holds no transcript, and needs no surface and no server.
///
/// Start it from a surface's snapshot and give it all that surface's later events, whole or compact, in order. An event
/// that the snapshot includes is ignored; one that follows a missed event fails with [`ErrorCode::SequenceGap`].
#[derive(Debug, Clone)]
pub struct SurfaceReplica {
    state: State,
}

impl SurfaceReplica {
    /// Starts from a surface's snapshot, without the fields of the selected conversation.
    pub fn new(snapshot: Snapshot) -> Self {
        Self { state: State::new(outline::of_snapshot(&snapshot)) }
    }

    /// The state after the last event. A [`Replica`](crate::Replica) follows a conversation's fields; this does not.
    pub fn snapshot(&self) -> &Snapshot {
        &self.state.snapshot
    }

    /// Applies one event and reports what changed. On an error the replica is as it was.
    pub fn apply(&mut self, event: &Event) -> Result<Vec<Change>> {
        self.apply_all([event])
    }

    /// Applies every event or, on an error, none.
    pub fn apply_all<E: Borrow<Event>>(&mut self, events: impl IntoIterator<Item = E>) -> Result<Vec<Change>> {
        let (mut position, mut new) = (self.snapshot().seq, Vec::new());
        for event in events {
            if self.is_next(event.borrow(), position)? {
                position = event.borrow().seq;
                new.push(event);
            }
        }
        let mut changes = Vec::new();
        let mut edit = Edit::new(&mut self.state, Some(&mut changes));
        new.iter().for_each(|event| edit.reduce_surface(event.borrow()));
        self.state.snapshot.seq = position;
        Ok(changes)
    }

    /// Starts again from a snapshot of this or another surface, taking its `seq` and `streamId`.
    pub fn replace(&mut self, snapshot: Snapshot) {
        *self = Self::new(snapshot);
    }

    fn is_next(&self, event: &Event, position: u64) -> Result<bool> {
        // A snapshot with no stream id comes from a recording that has no positions.
        let may_skip =
            self.snapshot().stream_id.is_none() || matches!(event.payload, Payload::SurfaceResynchronized(_));
        if event.seq.saturating_sub(position) > 1 && !may_skip {
            let message =
                format!("the replica is at {position}, so it has missed what came before event {}", event.seq);
            return Err(Error::new(ErrorCode::SequenceGap, message));
        }
        Ok(event.seq > position)
    }
}
