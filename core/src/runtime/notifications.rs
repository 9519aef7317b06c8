//! Hands the server's notifications to the listeners of `onNotification`. With none, no frame is looked at.
//!
//! Each listener has a queue of the journal's kind, in which a notification waits as an event of unknown type. So it
//! has the bound, the batches and the catching up of an event.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker, ready};

use serde_json::json;

use super::{Actor, Progress};
use crate::engine::Published;
use crate::journal::queue::{Queue, Taken};
use crate::lock::lock;
use crate::model::*;
use crate::protocol::{self, Frame};

/// Stands in for what a listener missed. The server has no method under `surface/`.
const MISSED: &str = "surface/notificationsMissed";

pub(crate) struct Notifications {
    /// `None` once the surface has closed.
    listeners: Mutex<Option<Vec<Listener>>>,
    max_lag_bytes: usize,
}

struct Listener {
    conversation: Option<Id>,
    methods: Option<HashSet<String>>,
    queue: Arc<Queue>,
    /// How many notifications it has been given, which numbers them.
    count: u64,
    /// Its share of the batch of frames in hand.
    staged: Vec<Published>,
}

impl Notifications {
    pub(super) fn new(max_lag_bytes: usize) -> Self {
        Self { listeners: Mutex::new(Some(Vec::new())), max_lag_bytes }
    }

    /// Call this before the engine reads the frames, so that nothing which they cause comes before them.
    pub fn hand_out(&self, frames: &[Frame<'_>]) {
        let mut listeners = lock(&self.listeners);
        let Some(listeners) = listeners.as_mut().filter(|listeners| !listeners.is_empty()) else { return };
        listeners.retain(|listener| !listener.queue.is_ended());
        for frame in frames {
            let wanted = frame.notification(|method| listeners.iter().any(|listener| listener.wants(method)));
            let Some(notification) = wanted else { continue };
            listeners.iter_mut().for_each(|listener| listener.stage(&notification));
        }
        for listener in listeners.iter_mut().filter(|listener| !listener.staged.is_empty()) {
            listener.queue.push(&mut listener.staged, self.max_lag_bytes, false);
        }
    }

    /// Whether a listener waits for this very conversation.
    pub fn is_watched(&self, id: &Id) -> bool {
        let watches = |listener: &Listener| listener.conversation.as_ref() == Some(id) && !listener.queue.is_ended();
        lock(&self.listeners).iter().flatten().any(watches)
    }

    pub(super) fn close(&self) {
        let listeners = lock(&self.listeners).take();
        listeners.into_iter().flatten().for_each(|listener| listener.queue.end());
    }
}

impl Listener {
    fn wants(&self, method: &str) -> bool {
        self.methods.as_ref().is_none_or(|methods| methods.contains(method))
    }

    fn stage(&mut self, notification: &ServerNotification) {
        let is_in_scope = self.conversation.as_deref().is_none_or(|id| protocol::thread_of(notification) == Some(id));
        if !is_in_scope || !self.wants(&notification.method) {
            return;
        }
        self.count += 1;
        let ServerNotification { method, params } = notification.clone();
        self.staged.push(Published::plain(Event {
            seq: self.count,
            occurred_at: Timestamp::default(),
            origin: Origin::Notification,
            conversation_id: None,
            turn_id: None,
            prev_seq: None,
            payload: Payload::Unknown(UnknownEvent { event_type: method, payload: params }.into()),
        }));
    }
}

/// One listener's place in the notifications.
pub(crate) struct NotificationCursor {
    pub progress: Progress,
}

impl NotificationCursor {
    /// It misses nothing that the server says after this returns.
    pub fn open(actor: &Arc<Actor>, conversation: Option<Id>, options: NotificationOptions) -> Self {
        let (queue, methods) = (Arc::new(Queue::default()), options.methods.map(HashSet::from_iter));
        match &mut *lock(&actor.notifications.listeners) {
            Some(listeners) => {
                listeners.retain(|listener| !listener.queue.is_ended());
                listeners.push(Listener { conversation, methods, queue: queue.clone(), count: 0, staged: Vec::new() });
            }
            None => queue.end(),
        }
        Self { progress: Progress::new(actor, queue) }
    }

    /// The next batch, or `None` at the end. On `Pending`, `waker` is woken once.
    pub fn poll_batch(&self, waker: &Waker) -> Poll<Option<Vec<ServerNotification>>> {
        let (queue, mut waiting) = (&self.progress.queue, Vec::new());
        Poll::Ready(match ready!(queue.poll(waker, &mut waiting)) {
            Taken::Events => Some(waiting.into_iter().filter_map(unwrapped).collect()),
            Taken::Gap => queue.take_gap().map(|gap| {
                let params = json!({ "count": gap.range.to - gap.range.from + 1 });
                vec![ServerNotification { method: MISSED.into(), params }]
            }),
            Taken::End => None,
        })
    }
}

impl Drop for NotificationCursor {
    fn drop(&mut self) {
        self.progress.queue.cancel();
    }
}

fn unwrapped(waiting: Published) -> Option<ServerNotification> {
    let Payload::Unknown(event) = Arc::unwrap_or_clone(waiting.compact).payload else { return None };
    Some(ServerNotification { method: event.event_type, params: event.payload })
}
