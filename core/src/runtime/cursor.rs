//! One subscriber's view of the journal: its events in batches, and a resynchronization after it fell behind.

use std::sync::{Arc, Weak};
use std::task::{Poll, Waker, ready};
use std::time::{SystemTime, UNIX_EPOCH};

use super::Actor;
use crate::engine::Published;
use crate::journal::Scope;
use crate::journal::queue::{Gap, Missed, Queue, Taken};
use crate::model::*;
use crate::replica::{Followed, Store};

/// Every way to open one is atomic: no event falls between what it returns and the cursor's first batch.
pub(crate) struct Cursor {
    actor: Arc<Actor>,
    pub queue: Arc<Queue>,
    of_surface: bool,
}

impl Cursor {
    pub fn open(actor: &Arc<Actor>, scope: Scope) -> Self {
        Self::open_with(actor, scope, |_| ()).0
    }

    /// Also reads the state that the cursor starts from.
    pub fn open_with<T>(actor: &Arc<Actor>, scope: Scope, read: impl FnOnce(&Store) -> T) -> (Self, T) {
        let cursor = Self::new(actor, &scope, Queue::default());
        let value = actor.read(|engine, journal| {
            journal.register(scope, cursor.queue.clone(), Vec::new());
            read(engine.store())
        });
        (cursor, value)
    }

    /// Replays from `since` if it can, and otherwise returns the snapshot to start from.
    pub fn subscribe(
        actor: &Arc<Actor>,
        conversation: Option<Id>,
        since: Option<Position>,
    ) -> (Self, Option<Snapshot>) {
        let scope = Scope::of(conversation);
        let cursor = Self::new(actor, &scope, Queue::default());
        let snapshot = actor.read(|engine, journal| {
            let conversation = scope.conversation.as_ref();
            let backlog = since.and_then(|since| journal.replay(engine.store(), &since, conversation));
            let snapshot = backlog.is_none().then(|| engine.store().snapshot(conversation));
            journal.register(scope, cursor.queue.clone(), backlog.unwrap_or_default());
            snapshot
        });
        (cursor, snapshot)
    }

    /// Replays the events after `seq` if it can, and otherwise starts with a resynchronization.
    #[cfg(feature = "ffi")]
    pub fn open_after(actor: &Arc<Actor>, conversation: Option<Id>, seq: u64) -> Self {
        let scope = Scope::of(conversation);
        actor.read(|engine, journal| {
            let store = engine.store();
            let since = Position::new(store.stream_id(), seq.min(store.seq()));
            let backlog = journal.replay(store, &since, scope.conversation.as_ref());
            let queue = if backlog.is_some() {
                Queue::default()
            } else {
                let range = Missed { from: seq + 1, to: store.seq(), prev_seq: Some(seq) };
                let moved = |id: &&Id| store.conversation(id).is_some_and(|state| state.seq > seq);
                let ids: Vec<_> = match &scope.conversation {
                    Some(id) => vec![id],
                    None => store.conversation_ids().filter(moved).collect(),
                };
                Queue::with_gap(Gap { range, conversations: ids.into_iter().map(|id| (id.clone(), range)).collect() })
            };
            let cursor = Self::new(actor, &scope, queue);
            journal.register(scope, cursor.queue.clone(), backlog.unwrap_or_default());
            cursor
        })
    }

    fn new(actor: &Arc<Actor>, scope: &Scope, queue: Queue) -> Self {
        let of_surface = scope.conversation.is_none() || scope.surface_fields;
        Self { actor: actor.clone(), queue: Arc::new(queue), of_surface }
    }

    pub fn actor(&self) -> Arc<Actor> {
        self.actor.clone()
    }

    pub fn progress(&self) -> Progress {
        Progress::new(&self.actor, self.queue.clone())
    }

    /// Adds one batch to `events`, or gives `false` at the end. On `Pending`, `waker` is woken once.
    pub fn poll_batch(&self, waker: &Waker, events: &mut Vec<Published>) -> Poll<bool> {
        self.poll_batch_with(waker, events, |_| ())
    }

    /// If the batch is a resynchronization, it holds nothing else, and `resynchronized` sees the state that it shows.
    pub fn poll_batch_with(
        &self,
        waker: &Waker,
        events: &mut Vec<Published>,
        resynchronized: impl FnOnce(&Store),
    ) -> Poll<bool> {
        Poll::Ready(match ready!(self.queue.poll(waker, events)) {
            Taken::Events => true,
            Taken::End => false,
            Taken::Gap => self.actor.read(|engine, _| {
                // Only cancelling takes a gap away meanwhile.
                let Some(gap) = self.queue.take_gap() else { return false };
                self.resynchronize(gap, engine.store(), events);
                resynchronized(engine.store());
                true
            }),
        })
    }

    fn resynchronize(&self, gap: Gap, store: &Store, events: &mut Vec<Published>) {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let mut push = |conversation_id: Option<Id>, missed: Missed| {
            let snapshot = Box::new(store.snapshot(conversation_id.as_ref()));
            let seq = snapshot.seq;
            let content = Box::new(Resynchronized { missed_from: missed.from, missed_to: missed.to, snapshot });
            let (payload, prev_seq) = match conversation_id {
                Some(_) => (Payload::ConversationResynchronized(content), missed.prev_seq),
                None => (Payload::SurfaceResynchronized(content), None),
            };
            let occurred_at = Timestamp::from_unix_millis(now.as_millis() as i64);
            let origin = Origin::Lifecycle;
            events.push(Published::plain(Event {
                seq,
                occurred_at,
                origin,
                conversation_id,
                turn_id: None,
                prev_seq,
                payload,
            }));
        };
        if self.of_surface {
            push(None, gap.range);
        }
        let mut conversations = Vec::from_iter(gap.conversations);
        conversations.sort_unstable_by_key(|(_, missed)| missed.from);
        conversations.into_iter().for_each(|(id, missed)| push(Some(id), missed));
    }
}

impl Drop for Cursor {
    fn drop(&mut self) {
        self.queue.cancel();
    }
}

/// Tells how far a cursor's reader has come.
#[derive(Clone)]
pub(crate) struct Progress {
    actor: Weak<Actor>,
    pub queue: Arc<Queue>,
}

impl Progress {
    pub(super) fn new(actor: &Arc<Actor>, queue: Arc<Queue>) -> Self {
        Self { actor: Arc::downgrade(actor), queue }
    }

    /// Ends once the reader has dealt with every event published before this call, or is gone.
    pub fn caught_up(&self) -> impl Future<Output = ()> + Send + use<> {
        // Taking the lock lets a batch that others have seen already reach this queue too.
        self.actor.upgrade().inspect(|actor| actor.read(|_, _| ()));
        let mark = self.queue.mark();
        async move { drop(mark.await) }
    }
}

/// A cursor that keeps a replica of a conversation, or of the surface's own fields.
pub(crate) struct Follower {
    pub cursor: Cursor,
    replica: Followed,
    events: Vec<Published>,
}

impl Follower {
    /// With `surface_fields`, a conversation's copy of the surface's fields moves too.
    pub fn open(actor: &Arc<Actor>, conversation: Option<Id>, surface_fields: bool) -> Self {
        let mut scope = conversation.clone().map_or(Scope::surface().outline(), |id| Scope::of(Some(id)));
        scope.surface_fields = surface_fields && conversation.is_some();
        let (cursor, snapshot) = Cursor::open_with(actor, scope, |store| store.snapshot(conversation.as_ref()));
        Self { cursor, replica: Followed::new(snapshot, conversation), events: Vec::new() }
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.replica.snapshot()
    }

    /// For a reader that takes only the changes from now on.
    #[cfg(feature = "ffi")]
    pub fn drop_output(&mut self) {
        self.replica.drop_output();
    }

    /// Gives the changes of the next batch that makes any, or `None` at the end.
    pub fn poll_changes(&mut self, waker: &Waker) -> Poll<Option<Vec<Change>>> {
        while ready!(self.cursor.poll_batch(waker, &mut self.events)) {
            let changes = self.replica.apply_all(self.events.drain(..));
            if !changes.is_empty() {
                return Poll::Ready(Some(changes));
            }
        }
        Poll::Ready(None)
    }
}
