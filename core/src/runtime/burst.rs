//! Saves wake-ups when the server writes many frames in a row: a burst of deltas, or the steps of a turn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Actor;
use crate::engine::{Engine, Output};
use crate::journal::waking::is_step;
use crate::model::Origin;
use crate::protocol::Frame;

/// A batch of this many frames is part of a burst.
const BURST_FRAMES: usize = 256;
/// However long a burst lasts, no delta waits for more batches than this.
const MAX_BURST_BATCHES: usize = 96;
/// About how long the server takes to write the frames of one step, which it does one by one.
const STEP_PAUSE: Duration = Duration::from_millis(1);
/// After a batch this large the server may be waiting for room in the pipe, so there is no pause.
const LARGE_BATCH_BYTES: usize = 16 << 10;

/// Hands each frame of a batch to `read`.
pub(crate) fn read_batch(actor: &Arc<Actor>, frames: &[Frame<'_>], read: impl Fn(&mut Engine, &Frame<'_>)) {
    let (starts_burst, pauses, release) = actor.with_journal(Origin::Notification, |engine, journal| {
        frames.iter().for_each(|frame| read(engine, frame));
        let (output, waking) = (engine.output(), &mut journal.waking);
        let pauses = is_mid_step(&output) && frames.iter().map(Frame::len).sum::<usize>() < LARGE_BATCH_BYTES;
        let mut release = None;
        if pauses {
            waking.gather_next_batch();
        } else if output.events.iter().any(|event| is_step(event)) {
            release = waking.note_step(Instant::now());
        }
        (frames.len() >= BURST_FRAMES && waking.note_burst() == 1, pauses, release)
    });
    if starts_burst {
        actor.spawn(end_burst_when_idle(actor.clone()));
    }
    if let Some(at) = release {
        actor.spawn(release_steps(actor.clone(), at));
    }
    if pauses {
        // The whole thread sleeps, because under a timer each write of the server would still wake it.
        std::thread::sleep(STEP_PAUSE);
        actor.spawn(wake_after_next_read(actor.clone()));
    }
}

/// Whether the engine's last event is one that more frames usually follow at once, and we have nothing to send or do.
fn is_mid_step(Output { events, frames, jobs }: &Output<'_>) -> bool {
    events.last().is_some_and(|event| is_step(event)) && frames.is_empty() && jobs.is_empty()
}

async fn wake_after_next_read(actor: Arc<Actor>) {
    let_link_read().await;
    actor.read(|_, journal| {
        if !journal.waking.holds_steps() {
            journal.wake_gathering();
        }
    });
}

async fn release_steps(actor: Arc<Actor>, at: Instant) {
    tokio::time::sleep_until(at.into()).await;
    actor.read(|_, journal| {
        journal.waking.release_steps(Instant::now());
        journal.wake_gathering();
    });
}

/// Wakes the subscribers once a read from the server brings no more large batches.
async fn end_burst_when_idle(actor: Arc<Actor>) {
    let mut seen = 0;
    while let batches @ ..MAX_BURST_BATCHES = actor.read(|_, journal| journal.waking.burst())
        && batches > seen
    {
        seen = batches;
        let_link_read().await;
    }
    actor.read(|_, journal| {
        journal.waking.end_burst();
        journal.wake_gathering();
    });
}

/// It yields twice, since tasks that yield together resume in no set order.
async fn let_link_read() {
    tokio::task::yield_now().await;
    tokio::task::yield_now().await;
}
