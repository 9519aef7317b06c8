//! The threads that run the host's code, shared by every surface. They come and go with the work.

use std::any::Any;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use once_cell::sync::Lazy;
use tokio::runtime::{Builder, Runtime};

use crate::lock::lock;

/// Host code runs on its blocking threads, where it may block, spawn tasks and use timers and sockets.
pub(crate) static HOST: Lazy<Runtime> = Lazy::new(|| {
    let mut builder = Builder::new_multi_thread();
    builder.worker_threads(1).max_blocking_threads(4096).thread_name("codex-surface-host").enable_all();
    builder.build().expect("the system gives a thread for listeners")
});

static READY: Mutex<Ready> = Mutex::new(Ready { jobs: VecDeque::new(), worker_starting: false });

/// While there are jobs, a worker is starting. So a job that blocks strands no other, and yet one thread gets through
/// many short jobs without waking a thread for each.
struct Ready {
    jobs: VecDeque<Arc<dyn Job>>,
    worker_starting: bool,
}

pub(crate) trait Job: Send + Sync {
    fn run(self: Arc<Self>);
}

pub(crate) fn schedule(job: Arc<dyn Job>) {
    let mut ready = lock(&READY);
    ready.jobs.push_back(job);
    let start = ready.needs_worker();
    drop(ready);
    if start {
        HOST.spawn_blocking(work);
    }
}

fn work() {
    let mut ready = lock(&READY);
    ready.worker_starting = false;
    while let Some(job) = ready.jobs.pop_front() {
        let start = ready.needs_worker();
        drop(ready);
        if start {
            HOST.spawn_blocking(work);
        }
        job.run();
        ready = lock(&READY);
    }
}

impl Ready {
    fn needs_worker(&mut self) -> bool {
        !self.jobs.is_empty() && !std::mem::replace(&mut self.worker_starting, true)
    }
}

/// Runs host code here, and gives the message of its panic.
#[inline]
pub(crate) fn guarded<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(code)).map_err(panic_message)
}

pub(crate) fn panic_message(panic: Box<dyn Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    format!("panicked: {}", text.unwrap_or("no message"))
}

/// Runs host code on a thread of its own.
pub(crate) async fn run<T: Send + 'static>(code: impl FnOnce() -> T + Send + 'static) -> Result<T, String> {
    HOST.spawn_blocking(|| guarded(code)).await.map_err(|error| error.to_string())?
}
