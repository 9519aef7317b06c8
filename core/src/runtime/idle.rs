//! Looks for idle conversations, and keeps one from being released while an action uses it.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use super::Actor;
use crate::engine::Lease;
use crate::model::*;

const MIN_PAUSE: Duration = Duration::from_millis(10);

tokio::task_local! {
    /// The leases of the action that the task runs.
    static LEASES: RefCell<Vec<Lease>>;
}

/// Starts looking, if the surface has the option `releaseIdleAfterMs`.
pub(crate) fn start(actor: &Arc<Actor>) {
    let Some(limit) = actor.options.release_idle_after_ms.map(Duration::from_millis) else { return };
    let own = actor.clone();
    actor.spawn(async move {
        loop {
            tokio::time::sleep(MIN_PAUSE.max(limit / 8)).await;
            own.with_journal(Origin::Lifecycle, |engine, journal| {
                engine.list().release_idle(limit, |id| {
                    journal.is_watched(id) || own.notifications.is_watched(id) || own.shared_calls.is_under_way(id)
                });
            });
        }
    });
}

/// Runs an action, and then ends the leases that it took.
pub(super) async fn with_leases<T>(action: impl Future<Output = T>) -> T {
    LEASES.scope(RefCell::default(), action).await
}

/// Starts a conversation's idle time anew, from when the calling action ends.
pub(crate) fn hold(actor: &Actor, id: &Id) {
    if actor.options.release_idle_after_ms.is_some() {
        let lease = actor.with(Origin::Action, |engine| engine.conversation(id).lease());
        // A prompt that `run` or `stream` follows is sent outside any action, and its cursor keeps the conversation.
        let _ = LEASES.try_with(|leases| leases.borrow_mut().extend(lease));
    }
}
