//! Calls a listener whenever its cursor has something. An idle listener is only a waker in its queue.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Poll, Wake, Waker, ready};

use super::handles::Owner;
use crate::bus::Subscription;
use crate::host::hooks::Reporter;
use crate::host::listeners::{ListenerId, Listeners};
use crate::host::pool::{self, Job};
use crate::journal::whole::WholeEvents;
use crate::lock::lock;
use crate::model::*;
use crate::runtime::{Cursor, Follower, NotificationCursor, Progress};

/// Calls the host for everything that waits, and is ready when there will be no more.
type Pump = Box<dyn FnMut(&Waker, &Caller) -> Poll<()> + Send>;

struct Listener {
    /// Dropped at the end, with whatever the host's closure captured.
    pump: Mutex<Option<Pump>>,
    caller: Caller,
    id: ListenerId,
    listeners: Arc<Listeners>,
}

struct Caller {
    reporter: Reporter,
    unsubscribed: AtomicBool,
}

impl Caller {
    #[inline]
    fn call(&self, listener: impl FnOnce()) {
        if !self.unsubscribed.load(Ordering::Acquire)
            && let Err(cause) = pool::guarded(listener)
        {
            self.reporter.report("a listener", &cause);
        }
    }
}

impl Wake for Listener {
    fn wake(self: Arc<Self>) {
        pool::schedule(self);
    }
}

impl Job for Listener {
    fn run(self: Arc<Self>) {
        let waker = Waker::from(self.clone());
        let mut pump = lock(&self.pump);
        self.id.run(|| {
            if pump.as_mut().is_some_and(|pump| pump(&waker, &self.caller).is_ready()) {
                let _ = pool::guarded(|| *pump = None);
                self.listeners.end(self.id);
            }
        });
    }
}

fn start(progress: Progress, owner: &Owner, pump: Pump) -> Subscription {
    let caller = Caller { reporter: owner.reporter.clone(), unsubscribed: AtomicBool::new(false) };
    let (id, listeners) = (ListenerId::unique(), owner.listeners.clone());
    listeners.begin(id);
    let listener = Arc::new(Listener { pump: Mutex::new(Some(pump)), caller, id, listeners });
    pool::schedule(listener.clone());
    let queue = progress.queue.clone();
    let subscription = Subscription::new(move || {
        listener.caller.unsubscribed.store(true, Ordering::Release);
        queue.cancel();
    });
    subscription.catching_up(move || match ListenerId::current() == Some(id) {
        true => Box::pin(async {}),
        false => Box::pin(progress.caught_up()),
    })
}

pub(super) fn on_event(
    cursor: Cursor,
    owner: &Owner,
    mut listener: impl FnMut(&Event) + Send + 'static,
) -> Subscription {
    let (progress, mut events, mut whole) = (cursor.progress(), Vec::new(), WholeEvents::new(cursor.actor()));
    let pump = move |waker: &Waker, caller: &Caller| {
        while ready!(cursor.poll_batch(waker, &mut events)) {
            events.drain(..).for_each(|event| caller.call(|| listener(&whole.build(event))));
        }
        Poll::Ready(())
    };
    start(progress, owner, Box::new(pump))
}

pub(super) fn subscribe(
    (cursor, mut snapshot): (Cursor, Option<Snapshot>),
    conversation_id: Option<Id>,
    compact: bool,
    owner: &Owner,
    mut listener: impl FnMut(Notification) + Send + 'static,
) -> Subscription {
    let (progress, mut events, mut whole) = (cursor.progress(), Vec::new(), WholeEvents::new(cursor.actor()));
    let pump = move |waker: &Waker, caller: &Caller| {
        if let Some(snapshot) = snapshot.take() {
            let first = SnapshotNotification { conversation_id: conversation_id.clone(), snapshot: Box::new(snapshot) };
            caller.call(|| listener(Notification::Snapshot(first)));
        }
        while ready!(cursor.poll_batch(waker, &mut events)) {
            for event in events.drain(..) {
                let event = if compact { event.compact } else { whole.build(event) };
                let next = EventNotification { conversation_id: conversation_id.clone(), event };
                caller.call(|| listener(Notification::Event(next)));
            }
        }
        Poll::Ready(())
    };
    start(progress, owner, Box::new(pump))
}

pub(super) fn on_notification(
    cursor: NotificationCursor,
    owner: &Owner,
    mut listener: impl FnMut(ServerNotification) + Send + 'static,
) -> Subscription {
    let progress = cursor.progress.clone();
    let pump = move |waker: &Waker, caller: &Caller| {
        while let Some(batch) = ready!(cursor.poll_batch(waker)) {
            batch.into_iter().for_each(|notification| caller.call(|| listener(notification)));
        }
        Poll::Ready(())
    };
    start(progress, owner, Box::new(pump))
}

pub(super) fn on_state_change(
    mut follower: Follower,
    owner: &Owner,
    mut listener: impl FnMut(&Snapshot) + Send + 'static,
) -> Subscription {
    let progress = follower.cursor.progress();
    let pump = move |waker: &Waker, caller: &Caller| {
        while ready!(follower.poll_changes(waker)).is_some() {
            caller.call(|| listener(follower.snapshot()));
        }
        Poll::Ready(())
    };
    start(progress, owner, Box::new(pump))
}
