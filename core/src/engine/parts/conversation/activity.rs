//! Publishes whether a conversation is busy, with its status and its error.

use crate::engine::context::Scope;
use crate::model::*;
use crate::replica::shapes;

#[derive(Default)]
pub(crate) struct Activity {
    last_published: Option<ActivityChanged>,
}

impl Activity {
    pub fn is_published(&self) -> bool {
        self.last_published.is_some()
    }

    /// Makes the next update publish, even if nothing has changed.
    pub fn reset(&mut self) {
        self.last_published = None;
    }

    /// Works out `busy`, lets `change` set the rest, and publishes the result if it is new.
    pub fn update(&mut self, scope: &mut Scope<'_>, is_working: bool, change: impl FnOnce(&mut ActivityChanged)) {
        let view = scope.view();
        let held =
            ActivityChanged { thread_status: view.thread_status.clone(), busy: view.busy, error: view.error.clone() };
        let mut activity = ActivityChanged { busy: is_working || shapes::waits_for_host(view), ..held.clone() };
        change(&mut activity);
        // Turn events move the snapshot too, so the last values sent and those held can each be out of date.
        if self.last_published.replace(activity.clone()).as_ref() != Some(&activity) || held != activity {
            scope.emit(Payload::ConversationActivityChanged(activity.into()));
        }
    }
}
