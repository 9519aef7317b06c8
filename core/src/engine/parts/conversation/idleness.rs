//! How long nothing has happened in a conversation.

use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Default)]
pub(crate) struct Idleness {
    /// Each lease is a clone of this.
    leases: Arc<()>,
    /// When the conversation was first found at rest, and the `seq` that it had then.
    since: Option<(Instant, u64)>,
}

/// Keeps a conversation from being released until it is dropped.
pub(crate) struct Lease {
    _count: Arc<()>,
}

impl Idleness {
    pub fn lease(&mut self) -> Lease {
        self.since = None;
        Lease { _count: self.leases.clone() }
    }

    pub fn is_leased(&self) -> bool {
        Arc::strong_count(&self.leases) > 1
    }

    /// How long every look has found the conversation at rest, with no event in between.
    pub fn measure(&mut self, now: Instant, seq: u64, is_at_rest: bool) -> Duration {
        let since = self.since.filter(|(_, earlier)| *earlier == seq).unwrap_or((now, seq));
        self.since = Some(since).filter(|_| is_at_rest);
        self.since.map_or(Duration::ZERO, |(since, _)| now - since)
    }
}
