//! Decides when a subscriber's events may gather in its queue, since a wake-up costs a host more than many events do.

use std::time::{Duration, Instant};

use super::is_detail;
use crate::engine::Published;
use crate::model::{Event, Payload};

/// While steps keep coming, subscribers are woken for them once in this time, which is a frame of a 60 Hz display.
const STEP_INTERVAL: Duration = Duration::from_millis(16);

/// Whoever turns on a reason to gather owes the subscribers a wake-up when it ends.
#[derive(Default)]
pub(crate) struct Waking {
    /// How many batches the burst under way has had.
    burst: usize,
    gathers_next_batch: bool,
    /// The end of the interval that began when subscribers were last woken for a step.
    interval_end: Option<Instant>,
    holds_steps: bool,
}

/// Whether the event tells of the agent's work: a new part of a message, or a tool's progress.
pub(crate) fn is_step(event: &Event) -> bool {
    use Payload::{MessageUpdated, ToolCompleted, ToolStarted, ToolUpdated};
    matches!(event.payload, MessageUpdated(_) | ToolStarted(_) | ToolUpdated(_) | ToolCompleted(_))
}

/// Whether the event may wait with the steps around it. The server repeats the rate limits after each of those.
fn may_wait(event: &Event) -> bool {
    is_detail(event) || matches!(event.payload, Payload::RateLimitsChanged(_))
}

impl Waking {
    /// Counts a batch of a burst, and gives the count. Until [`Self::end_burst`], a subscriber is not woken for a few
    /// deltas: a wake-up costs a host as much as a hundred of them, and more are already in the pipe.
    pub fn note_burst(&mut self) -> usize {
        self.burst += 1;
        self.burst
    }

    pub fn burst(&self) -> usize {
        self.burst
    }

    pub fn end_burst(&mut self) {
        self.burst = 0;
    }

    /// Lets the next batch wake nobody, unless it holds more than the details of a turn.
    pub fn gather_next_batch(&mut self) {
        self.gathers_next_batch = true;
    }

    /// Notes that the next batch holds a step. If that starts to hold steps back, gives the time at which to call
    /// [`Self::release_steps`].
    pub fn note_step(&mut self, now: Instant) -> Option<Instant> {
        if self.holds_steps {
            return None;
        }
        let end = self.interval_end.filter(|end| now < *end);
        (self.holds_steps, self.interval_end) = (end.is_some(), end.or(Some(now + STEP_INTERVAL)));
        end
    }

    pub fn holds_steps(&self) -> bool {
        self.holds_steps
    }

    pub fn release_steps(&mut self, now: Instant) {
        (self.holds_steps, self.interval_end) = (false, Some(now + STEP_INTERVAL));
    }

    /// Whether a subscriber may sleep through its share of a batch. `is_gathering` says that it slept through the last.
    pub(super) fn may_gather(&self, events: &[Published], is_gathering: bool) -> bool {
        let is_held = || self.holds_steps && (is_gathering || events.iter().any(|event| is_step(event)));
        (self.burst > 0 && events.iter().all(|event| matches!(event.payload, Payload::MessageDelta(_))))
            || ((self.gathers_next_batch || is_held()) && events.iter().all(|event| may_wait(event)))
    }

    pub(super) fn end_batch(&mut self) {
        self.gathers_next_batch = false;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn event(kind: &str, payload: serde_json::Value) -> Published {
        let (at, origin) = ("2026-01-01T00:00:00.000Z", "notification");
        let event = json!({"seq": 1, "occurredAt": at, "origin": origin, "type": kind, "payload": payload});
        Published::plain(serde_json::from_value(event).unwrap())
    }

    fn output() -> Published {
        event("tool.updated", json!({"messageId": "m", "update": {"itemId": "i", "bodyDelta": "ok"}}))
    }

    fn text() -> Published {
        event("message.delta", json!({"messageId": "m", "itemId": "i", "delta": "Hi"}))
    }

    #[test]
    fn a_step_after_a_quiet_time_wakes_at_once_and_those_soon_after_it_wait_for_the_interval() {
        let (mut waking, start) = (Waking::default(), Instant::now());
        assert_eq!(waking.note_step(start), None);
        assert!(!waking.may_gather(&[output()], false));

        let end = start + STEP_INTERVAL;
        assert_eq!(waking.note_step(start + STEP_INTERVAL / 4), Some(end));
        assert_eq!(waking.note_step(start + STEP_INTERVAL / 2), None);
        let limits = event("rateLimits.changed", json!({"rateLimits": null}));
        assert!(waking.may_gather(&[output(), text(), limits], false));

        waking.release_steps(end);
        assert_eq!(waking.note_step(end + STEP_INTERVAL), None);
        assert!(!waking.may_gather(&[output()], true));
    }

    #[test]
    fn held_steps_delay_neither_text_that_comes_alone_nor_what_is_more_than_a_detail() {
        let (mut waking, now) = (Waking::default(), Instant::now());
        waking.note_step(now);
        waking.note_step(now);
        assert!(!waking.may_gather(&[text()], false));
        assert!(waking.may_gather(&[text()], true));

        waking.gather_next_batch();
        let started = event("turn.started", json!({"startedAt": "2026-01-01T00:00:00.000Z"}));
        assert!(!waking.may_gather(&[started, output()], true));
    }
}
