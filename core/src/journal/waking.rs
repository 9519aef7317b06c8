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
    /// Whether the interval began with a wake-up for held steps.
    follows_held_steps: bool,
    /// Whether a batch with a step has gathered since the last [`Self::note_step`].
    has_unnoted_step: bool,
}

/// Whether the event tells of the agent's work: a new part of a message, or a tool's progress.
pub(crate) fn is_step(event: &Event) -> bool {
    use Payload::{MessageUpdated, ToolCompleted, ToolStarted, ToolUpdated};
    matches!(event.payload, MessageUpdated(_) | ToolStarted(_) | ToolUpdated(_) | ToolCompleted(_))
}

/// Whether the event may wait with the steps around it. The server repeats the rate limits after each of those.
pub(crate) fn may_wait(event: &Event) -> bool {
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

    /// Lets the next batch, which ends in a step, wake nobody unless it holds more than the details of a turn.
    pub fn gather_next_batch(&mut self) {
        (self.gathers_next_batch, self.has_unnoted_step) = (true, true);
    }

    /// Notes that the next batch holds a step. If that starts to hold steps back, the result is true, and the caller
    /// owes a [`Self::release_steps`].
    pub fn note_step(&mut self, now: Instant) -> bool {
        self.has_unnoted_step = false;
        if self.holds_steps {
            return false;
        }
        self.holds_steps = self.interval_end.is_some_and(|end| now < end);
        if !self.holds_steps {
            (self.interval_end, self.follows_held_steps) = (Some(now + STEP_INTERVAL), false);
        }
        self.holds_steps
    }

    /// As [`Self::note_step`], for a step that has gathered and that no later batch has completed.
    pub fn note_gathered_step(&mut self, now: Instant) -> bool {
        self.has_unnoted_step && self.note_step(now)
    }

    /// When the steps that are held back are due.
    pub fn held_until(&self) -> Option<Instant> {
        self.interval_end.filter(|_| self.holds_steps)
    }

    /// Whether steps are held back, and were in the interval before this one too.
    pub fn is_flood(&self) -> bool {
        self.holds_steps && self.follows_held_steps
    }

    /// Notes that subscribers were woken for the held steps. Later ones are still held back.
    pub fn begin_interval(&mut self, now: Instant) {
        (self.interval_end, self.follows_held_steps) = (Some(now + STEP_INTERVAL), true);
    }

    pub fn release_steps(&mut self, now: Instant) {
        self.holds_steps = false;
        self.begin_interval(now);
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
        assert!(!waking.note_step(start));
        assert!(!waking.may_gather(&[output()], false));

        let end = start + STEP_INTERVAL;
        assert!(waking.note_step(start + STEP_INTERVAL / 4));
        assert!(!waking.note_step(start + STEP_INTERVAL / 2));
        assert_eq!(waking.held_until(), Some(end));
        let limits = event("rateLimits.changed", json!({"rateLimits": null}));
        assert!(waking.may_gather(&[output(), text(), limits], false));

        waking.release_steps(end);
        assert!(!waking.note_step(end + STEP_INTERVAL));
        assert!(!waking.may_gather(&[output()], true));
    }

    #[test]
    fn steps_are_a_flood_from_the_second_interval_until_one_passes_without_any() {
        let (mut waking, start) = (Waking::default(), Instant::now());
        let at = |halves: u32| start + STEP_INTERVAL / 2 * halves;
        for first in [0, 7] {
            assert_eq!([waking.note_step(at(first)), waking.note_step(at(first + 1))], [false, true]);
            assert!(!waking.is_flood());
            waking.release_steps(at(first + 2));
            assert!(!waking.is_flood());
            assert!(waking.note_step(at(first + 3)) && waking.is_flood());
            waking.begin_interval(at(first + 3));
            assert_eq!(waking.held_until(), Some(at(first + 5)));
            waking.release_steps(at(first + 5));
        }
    }

    #[test]
    fn output_that_never_ends_a_step_is_held_like_whole_steps() {
        let (mut waking, now) = (Waking::default(), Instant::now());
        waking.gather_next_batch();
        assert!(!waking.note_step(now));
        assert!(!waking.note_gathered_step(now), "a later batch has completed that step");
        waking.gather_next_batch();
        assert!(waking.note_gathered_step(now));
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
