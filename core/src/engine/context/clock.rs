//! The time, and what is due when.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::model::Id;

pub(crate) struct Clock {
    now: Instant,
    timers: BTreeSet<Alarm>,
}

/// A timer that has been set, by which it can be cancelled.
pub(crate) type Alarm = (Instant, Timer);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Timer {
    /// The request with this id has had no answer.
    Timeout(u64),
    /// The request with this id was refused as overload, or as too early, and may be sent again.
    Retry(u64),
    /// The conversation is idle, but one of its turns has not been reported as ended.
    Unreported(Id),
    /// The server accepted a compaction and has not started its turn.
    NoTurn(Id),
    /// The server accepted new access for the conversation, and has not said that it is in force.
    Unconfirmed(Id),
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { now, timers: BTreeSet::new() }
    }

    pub fn now(&self) -> Instant {
        self.now
    }

    pub fn advance_to(&mut self, now: Instant) {
        self.now = now;
    }

    pub fn set(&mut self, after: Duration, timer: Timer) -> Alarm {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        let alarm = (self.now + after.min(YEAR), timer);
        self.timers.insert(alarm.clone());
        alarm
    }

    pub fn cancel(&mut self, alarm: &Alarm) {
        self.timers.remove(alarm);
    }

    pub fn cancel_all(&mut self) {
        self.timers.clear();
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.timers.first().map(|(at, _)| *at)
    }

    pub fn take_due(&mut self) -> Option<Timer> {
        self.next_deadline().filter(|at| *at <= self.now)?;
        self.timers.pop_first().map(|(_, timer)| timer)
    }
}
