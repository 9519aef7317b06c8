//! However often the server says that something changed, one reading of it runs and at most one more waits.

use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{Mutex, MutexGuard};

#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Account,
    List,
    Directories,
}

/// One for each subject.
#[derive(Default)]
pub(crate) struct Refreshes([Refresh; 3]);

#[derive(Default)]
struct Refresh {
    running: Mutex<()>,
    is_awaited: AtomicBool,
}

impl Refreshes {
    /// Waits for the reading that is running. Gives `None` if another caller is waiting already, and will do the work.
    pub async fn begin(&self, subject: Subject) -> Option<MutexGuard<'_, ()>> {
        let refresh = &self.0[subject as usize];
        if refresh.is_awaited.swap(true, Ordering::Relaxed) {
            return None;
        }
        let running = refresh.running.lock().await;
        refresh.is_awaited.store(false, Ordering::Relaxed);
        Some(running)
    }
}
