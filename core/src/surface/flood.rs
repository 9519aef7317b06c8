//! Noticing that the server writes faster than we read, and that it has stopped.

use std::sync::Arc;

use crate::actor::Actor;

/// A batch of this many frames is part of a flood.
const FLOOD_FRAMES: usize = 256;
/// However long a flood lasts, no delta waits for more batches than this.
const MAX_FLOOD_BATCHES: usize = 32;

/// Call it before the engine reads the batch.
pub(crate) fn note_batch(actor: &Arc<Actor>, frames: usize) {
    if frames >= FLOOD_FRAMES && actor.read(|_, journal| journal.note_flood()) == 1 {
        actor.spawn(outlast(actor.clone()));
    }
}

/// Ends a flood as soon as the link has had a turn and brought no more of it.
async fn outlast(actor: Arc<Actor>) {
    let mut seen = 0;
    while let batches @ ..MAX_FLOOD_BATCHES = actor.read(|_, journal| journal.flood())
        && batches > seen
    {
        seen = batches;
        // Twice, since tasks that yield together resume in no set order.
        tokio::task::yield_now().await;
        tokio::task::yield_now().await;
    }
    actor.read(|_, journal| journal.end_flood());
}
