//! Runs the host's async functions. Their futures need not be `Send`, so each stays on the thread that began it.
//!
//! Those that wait share a thread. One that blocks keeps its thread, and another is started for the functions to come.

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Mutex;
use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use tokio::sync::{Notify, oneshot};

use super::pool::{HOST, panic_message};
use crate::lock::lock;

/// When no function has begun for this long while some wait to, the threads are taken to be blocked.
const PATIENCE: Duration = Duration::from_millis(25);

type Start = Box<dyn FnOnce() -> LocalBoxFuture<'static, ()> + Send>;

struct Pool {
    waiting: VecDeque<Start>,
    begun: u64,
    threads: usize,
    is_watched: bool,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { waiting: VecDeque::new(), begun: 0, threads: 0, is_watched: false });
static ADDED: Notify = Notify::const_new();

/// Gives the function's result, or the message of its panic. Dropping the future that it returns drops the function's.
pub(super) fn run<T: Send + 'static, F: Future<Output = T> + 'static>(
    function: impl FnOnce() -> F + Send + 'static,
) -> impl Future<Output = Result<T, String>> {
    let (mut sender, receiver) = oneshot::channel();
    let work = async move || {
        let outcome = tokio::select! {
            biased;
            () = sender.closed() => return,
            outcome = AssertUnwindSafe(async { function().await }).catch_unwind() => outcome,
        };
        let _ = sender.send(outcome.map_err(panic_message));
    };
    let mut pool = lock(&POOL);
    // The outer guard is for a future that panics as it is dropped.
    pool.waiting.push_back(Box::new(|| AssertUnwindSafe(work()).catch_unwind().map(drop).boxed_local()));
    if pool.threads == 0 {
        pool.add_thread();
    }
    if !std::mem::replace(&mut pool.is_watched, true) {
        HOST.spawn(add_threads_while_stuck(pool.begun));
    }
    ADDED.notify_waiters();
    receiver.map(|outcome| outcome.unwrap_or_else(|_| Err("was dropped before it answered".into())))
}

impl Pool {
    fn add_thread(&mut self) {
        self.threads += 1;
        HOST.spawn_blocking(|| HOST.block_on(serve()));
    }
}

async fn add_threads_while_stuck(mut begun: u64) {
    loop {
        tokio::time::sleep(PATIENCE).await;
        let mut pool = lock(&POOL);
        if pool.waiting.is_empty() {
            pool.is_watched = false;
            return;
        }
        if pool.begun == begun {
            // Doubling keeps the wait short when many functions block at once.
            (0..pool.threads.clamp(1, pool.waiting.len())).for_each(|_| pool.add_thread());
        }
        begun = pool.begun;
    }
}

/// Begins one function at a time, so that none waits behind one that blocks before its first `await`.
async fn serve() {
    let mut running = FuturesUnordered::new();
    loop {
        let (added, start) = (ADDED.notified(), {
            let mut pool = lock(&POOL);
            let start = pool.waiting.pop_front();
            if start.is_none() && running.is_empty() {
                pool.threads -= 1;
                return;
            }
            pool.begun += u64::from(start.is_some());
            start
        });
        let has_begun = start.map(|start| running.push(start())).is_some();
        tokio::select! {
            biased;
            _ = running.next() => {}
            () = added => {}
            () = async {}, if has_begun => {}
        }
    }
}
