//! What a host is told without being asked for an answer. Its hooks hear one notice at a time, in order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::hooks::{Notify, Reporter};
use super::listeners::{ListenerId, Listeners};
use super::pool::{self, HOST};
use crate::lock::lock;

/// While more than this many bytes of notices wait, the host misses all new ones but the server's exit.
const MAX_BYTES: usize = 16 << 20;
/// What a notice costs besides its content.
const OVERHEAD: usize = 128;

/// One surface's notices. They have one reader at most, which `close` waits for as it does for a listener.
pub(crate) struct Notices<T> {
    state: Mutex<State<T>>,
    listeners: Arc<Listeners>,
    reader: ListenerId,
}

struct State<T> {
    waiting: VecDeque<(T, usize)>,
    bytes: usize,
    dropped: u64,
    has_reader: bool,
}

impl<T> Notices<T> {
    pub fn new(listeners: Arc<Listeners>, reader: ListenerId) -> Self {
        let state = State { waiting: VecDeque::new(), bytes: 0, dropped: 0, has_reader: false };
        Self { state: Mutex::new(state), listeners, reader }
    }

    /// Adds a notice, and says whether the caller must start a reader. One with no `size` is never dropped.
    #[must_use]
    pub fn push(&self, notice: T, size: Option<usize>) -> bool {
        let mut state = lock(&self.state);
        if size.is_some() && state.bytes > MAX_BYTES {
            state.dropped += 1;
            return false;
        }
        let size = size.unwrap_or_default() + OVERHEAD;
        state.bytes += size;
        state.waiting.push_back((notice, size));
        let needs_reader = !std::mem::replace(&mut state.has_reader, true);
        if needs_reader {
            self.listeners.begin(self.reader);
        }
        needs_reader
    }

    /// The reader asks for this when it has finished the last notice, and ends at `None`.
    pub fn next(&self) -> Option<T> {
        loop {
            let mut state = lock(&self.state);
            if let Some((notice, size)) = state.waiting.pop_front() {
                state.bytes -= size;
                return Some(notice);
            }
            let dropped = std::mem::take(&mut state.dropped);
            if dropped == 0 {
                state.has_reader = false;
                self.listeners.end(self.reader);
                return None;
            }
            // A log line may be a notice itself, so it is written once there is room, and outside the lock.
            drop(state);
            tracing::warn!(dropped, "a hook fell too far behind, and missed notices");
        }
    }
}

/// The notices of a Rust host, each a call of one of its hooks.
pub(crate) type HookCalls = Notices<Box<dyn FnOnce() + Send>>;

impl HookCalls {
    /// Moves a hook to the host's threads. `size` is as for [`push`](Self::push).
    pub fn wrap<A: Send + 'static>(
        self: &Arc<Self>,
        name: &'static str,
        size: fn(&A) -> Option<usize>,
        reporter: &Reporter,
        hook: Notify<A>,
    ) -> Notify<A> {
        let (calls, reporter) = (self.clone(), reporter.clone());
        Arc::new(move |argument| {
            let (hook, reporter, size) = (hook.clone(), reporter.clone(), size(&argument));
            let call = move || pool::guarded(|| hook(argument)).unwrap_or_else(|cause| reporter.report(name, &cause));
            if calls.push(Box::new(call), size) {
                let calls = calls.clone();
                HOST.spawn_blocking(move || {
                    calls.reader.run(|| std::iter::from_fn(|| calls.next()).for_each(|call| call()))
                });
            }
        })
    }
}
