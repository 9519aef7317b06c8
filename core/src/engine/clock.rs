//! The time, and what is due when.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Engine;
use crate::model::{Id, Timestamp};

pub(super) struct Clock {
    pub now: Instant,
    pub wall: Timestamp,
    timers: BTreeSet<Alarm>,
}

pub(super) type Alarm = (Instant, Timer);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    /// The request with this id has had no answer.
    Timeout(u64),
    /// The request with this id was refused as overload, or as too early, and may be sent again.
    Retry(u64),
    /// The conversation is idle, but a turn of it has not been reported as ended.
    Unreported(Id),
    /// The server accepted a compaction and has not started its turn.
    NoTurn(Id),
    /// The server accepted new access for the conversation, and has not said that it is in force.
    Unconfirmed(Id),
}

impl Clock {
    pub fn new(now: Instant) -> Self {
        Self { now, wall: Timestamp::default(), timers: BTreeSet::new() }
    }

    pub fn set(&mut self, after: Duration, timer: Timer) -> Alarm {
        const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
        let alarm = (self.now + after.min(YEAR), timer);
        self.timers.insert(alarm.clone());
        alarm
    }

    pub fn cancel(&mut self, alarm: Option<&Alarm>) {
        if let Some(alarm) = alarm {
            self.timers.remove(alarm);
        }
    }

    pub fn cancel_all(&mut self) {
        self.timers.clear();
    }
}

impl Engine {
    /// When `tick` next has something to do.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.clock.timers.first().map(|(at, _)| *at)
    }

    pub fn tick(&mut self) {
        while self.next_deadline().is_some_and(|at| at <= self.clock.now)
            && let Some((_, timer)) = self.clock.timers.pop_first()
        {
            match timer {
                Timer::Timeout(id) => self.time_out(id),
                Timer::Retry(id) => self.retry(id),
                Timer::Unreported(id) => self.ask_for_outcomes(&id),
                Timer::Unconfirmed(id) => self.stop_awaiting_access(&id, Ok(())),
                Timer::NoTurn(id) => self.give_up_on_start(&id),
            }
        }
    }
}
