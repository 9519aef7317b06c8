//! Saves wake-ups when the server writes many frames in a row: a burst of deltas, or the frames of one step of a turn.

use std::sync::Arc;
use std::time::Duration;

use super::Actor;
use crate::engine::{Engine, Output};
use crate::model::{Origin, Payload};
use crate::protocol::Frame;

/// A batch of this many frames is part of a burst.
const BURST_FRAMES: usize = 256;
/// However long a burst lasts, no delta waits for more batches than this.
const MAX_BURST_BATCHES: usize = 32;
/// About how long the server takes to write the frames of one step, which it does one by one.
const STEP_PAUSE: Duration = Duration::from_millis(1);
/// After a batch this large the server may be waiting for room in the pipe, so there is no pause.
const LARGE_BATCH_BYTES: usize = 16 << 10;

/// Hands each frame of a batch to `read`.
pub(crate) fn read_batch(actor: &Arc<Actor>, frames: &[Frame<'_>], read: impl Fn(&mut Engine, &Frame<'_>)) {
    let (starts_burst, pauses) = actor.with_journal(Origin::Notification, |engine, journal| {
        frames.iter().for_each(|frame| read(engine, frame));
        let pauses = is_mid_step(engine.output()) && frames.iter().map(Frame::len).sum::<usize>() < LARGE_BATCH_BYTES;
        if pauses {
            journal.gather_next_batch();
        }
        (frames.len() >= BURST_FRAMES && journal.note_burst() == 1, pauses)
    });
    if starts_burst {
        actor.spawn(end_burst_when_idle(actor.clone()));
    }
    if pauses {
        // The whole thread sleeps, because under a timer each write of the server would still wake it.
        std::thread::sleep(STEP_PAUSE);
        actor.spawn(wake_after_next_read(actor.clone()));
    }
}

/// Whether the engine's last event is one that more frames usually follow at once, and we have nothing to send or do.
fn is_mid_step(Output { events, frames, jobs }: Output<'_>) -> bool {
    use Payload::{MessageUpdated, ToolCompleted, ToolStarted, ToolUpdated};
    let last = events.last().map(|event| &event.payload);
    matches!(last, Some(MessageUpdated(_) | ToolStarted(_) | ToolUpdated(_) | ToolCompleted(_)))
        && frames.is_empty()
        && jobs.is_empty()
}

async fn wake_after_next_read(actor: Arc<Actor>) {
    let_link_read().await;
    actor.read(|_, journal| journal.wake_gathering());
}

/// Wakes the subscribers once a read from the server brings no more large batches.
async fn end_burst_when_idle(actor: Arc<Actor>) {
    let mut seen = 0;
    while let batches @ ..MAX_BURST_BATCHES = actor.read(|_, journal| journal.burst())
        && batches > seen
    {
        seen = batches;
        let_link_read().await;
    }
    actor.read(|_, journal| journal.end_burst());
}

/// It yields twice, since tasks that yield together resume in no set order.
async fn let_link_read() {
    tokio::task::yield_now().await;
    tokio::task::yield_now().await;
}
