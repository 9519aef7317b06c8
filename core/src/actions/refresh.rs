//! Reading again what the server says has changed. However often it says so, one reading runs and one more waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{account, catalog, list};
use crate::actor::Actor;
use crate::model::*;

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Account,
    List,
    Directories,
}

/// One for each subject.
#[derive(Default)]
pub(crate) struct Refreshes([Refresh; 3]);

#[derive(Default)]
struct Refresh {
    running: tokio::sync::Mutex<()>,
    is_awaited: AtomicBool,
}

pub(super) async fn run(actor: &Arc<Actor>, subject: Subject) {
    let refresh = &actor.refreshes.0[subject as usize];
    if refresh.is_awaited.swap(true, Ordering::Relaxed) {
        return;
    }
    let _running = refresh.running.lock().await;
    refresh.is_awaited.store(false, Ordering::Relaxed);
    let result = match subject {
        Subject::Account => account::reload_if_changed(actor).await,
        Subject::List => list::reload(actor).await,
        Subject::Directories => return catalog::reload_directories(actor).await,
    };
    if let Err(error) = result {
        actor.with(Origin::Lifecycle, |engine| {
            if engine.is_ready() {
                engine.diagnose(DiagnosticLevel::Error, "refresh_failed", error.message);
            }
        });
    }
}
