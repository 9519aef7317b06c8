//! Calls a listener whenever its cursor has something. An idle listener is only a waker in its queue.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Poll, Wake, Waker, ready};

use super::cursor::{Cursor, Follower};
use super::hooks::Reporter;
use super::pool::{self, Job};
use super::queue::Queue;
use crate::bus::{Subscription, lock};
use crate::model::*;

/// Calls the host for everything that waits, and is ready when there will be no more.
type Pump = Box<dyn FnMut(&Waker, &Caller) -> Poll<()> + Send>;

struct Listener {
    /// Dropped at the end, with whatever the host's closure captured.
    pump: Mutex<Option<Pump>>,
    caller: Caller,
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
        if pump.as_mut().is_some_and(|pump| pump(&waker, &self.caller).is_ready()) {
            let _ = pool::guarded(|| *pump = None);
        }
    }
}

fn start(queue: Arc<Queue>, reporter: &Reporter, pump: Pump) -> Subscription {
    let caller = Caller { reporter: reporter.clone(), unsubscribed: AtomicBool::new(false) };
    let listener = Arc::new(Listener { pump: Mutex::new(Some(pump)), caller });
    pool::schedule(listener.clone());
    Subscription::new(move || {
        listener.caller.unsubscribed.store(true, Ordering::Release);
        queue.cancel();
    })
}

pub(super) fn on_event(
    cursor: Cursor,
    reporter: &Reporter,
    mut listener: impl FnMut(&Event) + Send + 'static,
) -> Subscription {
    let (queue, mut events) = (cursor.queue.clone(), Vec::new());
    let pump = move |waker: &Waker, caller: &Caller| {
        while ready!(cursor.poll_batch(waker, &mut events)) {
            events.drain(..).for_each(|event| caller.call(|| listener(&event)));
        }
        Poll::Ready(())
    };
    start(queue, reporter, Box::new(pump))
}

pub(super) fn subscribe(
    (cursor, mut snapshot): (Cursor, Option<Snapshot>),
    conversation_id: Option<Id>,
    reporter: &Reporter,
    mut listener: impl FnMut(Notification) + Send + 'static,
) -> Subscription {
    let (queue, mut events) = (cursor.queue.clone(), Vec::new());
    let pump = move |waker: &Waker, caller: &Caller| {
        if let Some(snapshot) = snapshot.take() {
            let first = SnapshotNotification { conversation_id: conversation_id.clone(), snapshot: Box::new(snapshot) };
            caller.call(|| listener(Notification::Snapshot(first)));
        }
        while ready!(cursor.poll_batch(waker, &mut events)) {
            for event in events.drain(..) {
                let next = EventNotification { conversation_id: conversation_id.clone(), event };
                caller.call(|| listener(Notification::Event(next)));
            }
        }
        Poll::Ready(())
    };
    start(queue, reporter, Box::new(pump))
}

pub(super) fn on_state_change(
    mut follower: Follower,
    reporter: &Reporter,
    mut listener: impl FnMut(&Snapshot) + Send + 'static,
) -> Subscription {
    let queue = follower.cursor.queue.clone();
    let pump = move |waker: &Waker, caller: &Caller| {
        while let Some(changes) = ready!(follower.poll_changes(waker)) {
            if let Err(error) = changes {
                caller.reporter.report("a state listener", &format!("was stopped: {error}"));
                break;
            }
            caller.call(|| listener(follower.snapshot()));
        }
        Poll::Ready(())
    };
    start(queue, reporter, Box::new(pump))
}
