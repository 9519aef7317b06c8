//! Which of a surface's listeners and hooks still have work, so that `close` can wait for them.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::lock::lock;

/// How long listeners have to finish once the server is gone.
const GRACE: Duration = Duration::from_secs(5);

/// Names a listener. A port's host chooses the numbers of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
pub(crate) struct ListenerId(pub u64);

thread_local! {
    static CURRENT: Cell<Option<ListenerId>> = const { Cell::new(None) };
}

impl ListenerId {
    /// An id that no other Rust listener has, on any surface.
    pub fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// The Rust listener that this thread is running.
    pub fn current() -> Option<Self> {
        CURRENT.get()
    }

    /// Runs `work`, which must not panic, as this listener.
    pub fn run(self, work: impl FnOnce()) {
        let outer = CURRENT.replace(Some(self));
        work();
        CURRENT.set(outer);
    }
}

#[derive(PartialEq)]
enum Activity {
    Listening,
    Closing,
}

#[derive(Default)]
pub(crate) struct Listeners {
    active: Mutex<HashMap<ListenerId, Activity>>,
    changed: Condvar,
    /// Every `close` shares it, so repeating the call does not repeat the wait.
    deadline: OnceLock<Instant>,
}

impl Listeners {
    pub fn begin(&self, id: ListenerId) {
        lock(&self.active).insert(id, Activity::Listening);
    }

    pub fn end(&self, id: ListenerId) {
        lock(&self.active).remove(&id);
        self.changed.notify_all();
    }

    /// Waits until every listener has ended, or their time is up. It may be awaited on any executor.
    ///
    /// A `caller` that is a listener does not wait for itself, nor for others that are closing and may wait for it.
    pub async fn finished(self: Arc<Self>, caller: Option<ListenerId>) {
        let must_wait = move |active: &mut HashMap<ListenerId, Activity>| {
            active.values().any(|activity| caller.is_none() || *activity == Activity::Listening)
        };
        let deadline = *self.deadline.get_or_init(|| Instant::now() + GRACE);
        {
            let mut active = lock(&self.active);
            if let Some(activity) = caller.and_then(|caller| active.get_mut(&caller)) {
                *activity = Activity::Closing;
                self.changed.notify_all();
            }
            if !must_wait(&mut active) {
                return;
            }
        }
        // The surface's own thread has ended by now, and its timers with it.
        let (sender, receiver) = oneshot::channel();
        let wait = move || {
            let left = deadline.saturating_duration_since(Instant::now());
            let waited = self.changed.wait_timeout_while(lock(&self.active), left, must_wait);
            let timed_out = waited.unwrap_or_else(PoisonError::into_inner).1.timed_out();
            let _ = sender.send(timed_out);
        };
        let _ = std::thread::Builder::new().name("codex-surface-close".into()).spawn(wait);
        if receiver.await == Ok(true) {
            tracing::warn!("a listener or hook was still running {} s after closing", GRACE.as_secs());
        }
    }
}
