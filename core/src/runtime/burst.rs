//! Notices when the server writes faster than we read, and when it has stopped doing so.

use std::sync::Arc;

use super::Actor;

/// A batch of this many frames is part of a burst.
const BURST_FRAMES: usize = 256;
/// However long a burst lasts, no delta waits for more batches than this.
const MAX_BURST_BATCHES: usize = 32;

/// Call this before the engine reads the batch.
pub(crate) fn note_batch(actor: &Arc<Actor>, frames: usize) {
    if frames >= BURST_FRAMES && actor.read(|_, journal| journal.note_burst()) == 1 {
        actor.spawn(end_burst_when_idle(actor.clone()));
    }
}

/// Wakes the subscribers once a read from the server brings no more large batches.
async fn end_burst_when_idle(actor: Arc<Actor>) {
    let mut seen = 0;
    while let batches @ ..MAX_BURST_BATCHES = actor.read(|_, journal| journal.burst())
        && batches > seen
    {
        seen = batches;
        // It yields twice, since tasks that yield together resume in no set order.
        tokio::task::yield_now().await;
        tokio::task::yield_now().await;
    }
    actor.read(|_, journal| journal.end_burst());
}
