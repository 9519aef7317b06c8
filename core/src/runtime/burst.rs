//! Saves wake-ups when the server writes many frames in a row: a burst of deltas, or the steps of a turn.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Actor;
use crate::engine::{Engine, Output};
use crate::journal::Journal;
use crate::journal::waking::{is_step, may_wait};
use crate::model::Origin;
use crate::protocol::Frame;

/// A batch of this many frames is part of a burst.
const BURST_FRAMES: usize = 256;
/// However long a burst lasts, no delta waits for more batches than this.
const MAX_BURST_BATCHES: usize = 96;
/// About how long the server takes to write the frames of one step, which it does one by one.
const STEP_PAUSE: Duration = Duration::from_millis(1);
/// After a batch this large the server may be waiting for room in the pipe, so there is no [`STEP_PAUSE`].
const LARGE_BATCH_BYTES: usize = 16 << 10;
/// The longest pause while steps keep coming, and so the most that any other frame among them is read late.
const FLOOD_PAUSE: Duration = Duration::from_millis(8);
/// Where batches are further apart than this, a pause would join none and only add a wake-up.
const FLOOD_GAP: Duration = Duration::from_millis(10);

/// Takes the batches of one link.
pub(crate) struct BatchReader {
    /// How many bytes the server can write before it must wait for a read.
    room: usize,
    last_batch: Instant,
}

impl BatchReader {
    pub fn new(room: usize) -> Self {
        Self { room, last_batch: Instant::now() }
    }

    /// Hands each frame of a batch that came `now` to `read`, and says whether it then paused the thread.
    pub fn read(
        &mut self,
        actor: &Arc<Actor>,
        now: Instant,
        frames: &[Frame<'_>],
        read: impl Fn(&mut Engine, &Frame<'_>),
    ) -> bool {
        let bytes = frames.iter().map(Frame::len).sum::<usize>();
        let elapsed = now - std::mem::replace(&mut self.last_batch, now);
        let (starts_burst, starts_hold, is_mid_step, is_flood) =
            actor.with_journal(Origin::Notification, |engine, journal| {
                // If this batch holds the response, the task that waits for it has to run next.
                let expects_response = engine.link().expects_response();
                frames.iter().for_each(|frame| read(engine, frame));
                let (Output { events, frames: to_send, jobs }, waking) = (engine.output(), &mut journal.waking);
                let (is_idle, has_step) = (to_send.is_empty() && jobs.is_empty(), events.iter().any(|it| is_step(it)));
                let is_mid_step = is_idle && bytes < LARGE_BATCH_BYTES && events.last().is_some_and(|it| is_step(it));
                if is_mid_step {
                    waking.gather_next_batch();
                }
                let starts_hold = has_step && !is_mid_step && waking.note_step(now);
                let can_wait = || is_idle && !expects_response && events.iter().all(|event| may_wait(event));
                let is_flood = has_step && waking.is_flood() && can_wait();
                (frames.len() >= BURST_FRAMES && waking.note_burst() == 1, starts_hold, is_mid_step, is_flood)
            });
        if starts_burst {
            actor.spawn_after_pause(end_burst_when_idle(actor.clone()));
        }
        if starts_hold {
            actor.spawn_after_pause(release_steps(actor.clone()));
        }
        let mut pause = Duration::ZERO;
        if is_flood && elapsed < FLOOD_GAP {
            pause = wake_if_due(actor).min(flood_pause(self.room, bytes, elapsed, now.elapsed()));
        }
        if pause > STEP_PAUSE {
            actor.pause(pause);
        } else if is_mid_step {
            // Windows keeps so short a time only in a sleep that nothing can end.
            std::thread::sleep(STEP_PAUSE);
        }
        if is_mid_step {
            actor.spawn_after_pause(wake_after_next_read(actor.clone()));
        }
        is_mid_step || pause > STEP_PAUSE
    }
}

/// At most until a server that wrote `bytes` in `elapsed` has filled half of the `room`, less the time `spent` on them.
fn flood_pause(room: usize, bytes: usize, elapsed: Duration, spent: Duration) -> Duration {
    let nanos = elapsed.as_nanos() * (room / 2) as u128 / bytes.max(1) as u128;
    Duration::from_nanos(nanos.saturating_sub(spent.as_nanos()).min(FLOOD_PAUSE.as_nanos()) as u64)
}

/// Wakes the subscribers if held steps are nearly due, so that they work through them during a pause. It gives the
/// longest pause that is over before the next are due.
fn wake_if_due(actor: &Actor) -> Duration {
    actor.read(|_, journal| {
        let now = Instant::now();
        let left =
            |journal: &Journal| journal.waking.held_until().map_or(Duration::ZERO, |due| due.duration_since(now));
        if left(journal) < 2 * STEP_PAUSE {
            journal.wake_gathering();
            journal.waking.begin_interval(now);
        }
        left(journal).saturating_sub(STEP_PAUSE)
    })
}

async fn wake_after_next_read(actor: Arc<Actor>) {
    let_link_read().await;
    let starts_hold = actor.read(|_, journal| {
        let starts_hold = journal.waking.note_gathered_step(Instant::now());
        if journal.waking.held_until().is_none() {
            journal.wake_gathering();
        }
        starts_hold
    });
    if starts_hold {
        release_steps(actor).await;
    }
}

async fn release_steps(actor: Arc<Actor>) {
    let release = |_: &Engine, journal: &mut Journal| {
        let now = Instant::now();
        let later = journal.waking.held_until().filter(|due| now < *due);
        if later.is_none() {
            journal.waking.release_steps(now);
            journal.wake_gathering();
        }
        later
    };
    while let Some(due) = actor.read(release) {
        tokio::time::sleep_until(due.into()).await;
    }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::host::hooks::Hooks;
    use crate::model::{Event, SurfaceOptions};
    use crate::protocol::RawRequest;

    #[test]
    fn a_pause_leaves_the_server_room_to_write() {
        let millis = Duration::from_millis;
        assert_eq!(flood_pause(64_000, 100, millis(1), millis(1)), FLOOD_PAUSE);
        assert_eq!(flood_pause(64_000, 0, Duration::from_secs(1 << 40), millis(0)), FLOOD_PAUSE);
        assert_eq!(flood_pause(64_000, 8_000, millis(1), millis(1)), millis(3));
        assert_eq!(flood_pause(0, 100, millis(1), millis(0)), Duration::ZERO);
        // A server that fills the pipe each time soon gets no more pauses.
        let next = |pause| flood_pause(64_000, 64_000, pause + millis(2), millis(2));
        assert_eq!([next(FLOOD_PAUSE), next(millis(3)), next(millis(1))].map(|it| it.as_micros()), [3000, 500, 0]);
    }

    /// Whether a large batch that gives events of these types is followed by a pause.
    fn pauses(types: &[&str], room: usize, is_flood: bool, has_request: bool, gap: Duration) -> bool {
        let (mut reader, journal) = (BatchReader::new(room), Journal::new(1 << 20, 1 << 20));
        let actor = Actor::new(SurfaceOptions::new(), Hooks::default(), journal, |_, _| Box::pin(async {})).unwrap();
        actor.with(Origin::Action, Engine::gain_link).unwrap();
        let request = RawRequest { method: "never/answered".into(), params: json!(null) };
        let _pending = has_request.then(|| actor.with(Origin::Action, |engine| engine.request(request, |_, it| it)));
        let later = Instant::now() + Duration::from_secs(3600);
        actor.read(|_, journal| {
            journal.waking.note_step(later);
            journal.waking.note_step(later);
            if is_flood {
                journal.waking.begin_interval(later);
            }
        });
        let has_paused = reader.read(&actor, reader.last_batch + gap, &[Frame::Whole(&[b' '; LARGE_BATCH_BYTES])], |engine, _| {
            for kind in types {
                let at = "2026-01-01T00:00:00.000Z";
                let payload =
                    json!({"messageId": "m", "itemId": "i", "delta": "", "update": {"itemId": "i"}, "startedAt": at});
                let event =
                    json!({"seq": 1, "occurredAt": at, "origin": "notification", "type": kind, "payload": payload});
                let event: Event = serde_json::from_value(event).unwrap();
                engine.events().publish(Some("c".into()), Some("t".into()), event.payload);
            }
        });
        actor.begin_close();
        has_paused
    }

    #[test]
    fn only_a_flood_of_steps_that_nothing_waits_behind_is_read_late() {
        let (steps, room, gap) = (["tool.updated", "message.delta"], usize::MAX, FLOOD_PAUSE);
        assert!(pauses(&steps, room, true, false, gap));
        assert!(!pauses(&steps, room, false, false, gap), "steps in one interval alone");
        assert!(!pauses(&steps, room, true, true, gap), "a response is due");
        assert!(!pauses(&steps, room, true, false, FLOOD_GAP), "steps that come one at a time");
        assert!(!pauses(&steps, 0, true, false, gap), "the server has no room");
        assert!(!pauses(&["message.delta"], room, true, false, gap), "text alone");
        assert!(!pauses(&["turn.started", "tool.updated"], room, true, false, gap), "more than a turn's details");
    }
}
