//! When to ask the server how a turn ended, if the server went idle without saying.

use std::time::Duration;

use crate::engine::context::{Alarm, Scope, Timer};

/// How long `turn/completed` may trail the idle status before the server is asked.
const GRACE: Duration = Duration::from_millis(500);
const MAX_REQUESTS: u32 = 4;

#[derive(Default)]
pub(crate) struct OutcomePoll {
    alarm: Option<Alarm>,
    /// Requests whose answer left a turn unreported.
    fruitless_requests: u32,
}

impl OutcomePoll {
    /// Whether a turn is probably about to be reported as ended.
    pub fn is_in_grace(&self) -> bool {
        self.alarm.is_some() && self.fruitless_requests == 0
    }

    pub fn schedule(&mut self, scope: &mut Scope<'_>) {
        if self.alarm.is_none() {
            let wait = GRACE * (1 << self.fruitless_requests);
            self.alarm = Some(scope.cx.clock.set(wait, Timer::Unreported(scope.id.clone())));
        }
    }

    pub fn note_due(&mut self) {
        self.alarm = None;
    }

    /// Schedules another request, and returns false instead once there have been enough.
    pub fn retry(&mut self, scope: &mut Scope<'_>) -> bool {
        self.fruitless_requests = (self.fruitless_requests + 1) % MAX_REQUESTS;
        if self.fruitless_requests > 0 {
            self.schedule(scope);
        }
        self.fruitless_requests > 0
    }

    pub fn cancel(&mut self, scope: &mut Scope<'_>) {
        std::mem::take(self).alarm.inspect(|alarm| scope.cx.clock.cancel(alarm));
    }
}
