//! Tells which configure hook an action was called from, so that the hook never waits for the load that waits for it.

use std::sync::{Arc, Weak};

use crate::model::Id;

tokio::task_local! {
    static CURRENT: Configuring;
}

/// One call of a configure hook for a stored conversation. The default stands for any other code.
#[derive(Clone, Default)]
pub(crate) struct Configuring(Weak<Id>);

impl Configuring {
    /// The hook counts as running for as long as the conversation's id is kept.
    pub fn of(conversation: Option<&Arc<Id>>) -> Self {
        Self(conversation.map(Arc::downgrade).unwrap_or_default())
    }

    pub fn current() -> Self {
        CURRENT.try_with(Self::clone).unwrap_or_default()
    }

    /// `None` once the hook has returned.
    pub fn conversation(&self) -> Option<Id> {
        self.0.upgrade().map(Arc::unwrap_or_clone)
    }

    /// Makes this the current one while `work` runs.
    pub fn around<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, work)
    }

    #[cfg(feature = "ffi")]
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        CURRENT.sync_scope(self, work)
    }
}
