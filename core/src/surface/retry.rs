//! Which failures a `run` or `stream` with `retry` waits out, and for how long.

use std::time::{Duration, SystemTime};

use crate::model::*;

pub(crate) const DEFAULT_RETRIES: u32 = 8;
pub(crate) const DEFAULT_WAIT_MS: u64 = 600_000;
const DEFAULT_DELAY_MS: u64 = 2_000;
/// A wait grows by doubling up to this.
const LONGEST_DELAY_MS: u64 = 60_000;
/// The provider's clock may be a little behind ours.
const RESET_MARGIN_MS: u64 = 1_000;
/// How often a long wait looks at the calendar.
const CLOCK_CHECK: Duration = Duration::from_secs(30);

pub(super) struct RetryPolicy {
    options: RetryOptions,
    retries: u32,
    waited_ms: u64,
}

impl RetryPolicy {
    pub fn new(options: RetryOptions) -> Self {
        Self { options, retries: 0, waited_ms: 0 }
    }

    /// The wait that is to follow this failure, if it is one that passes and the host's limits leave room.
    pub fn next(&mut self, error: &Error, now: Timestamp) -> Option<RetryScheduled> {
        use TurnErrorKind::*;
        let (kind, resets_at) = match (error.code, &error.turn_error) {
            (ErrorCode::ConnectionLost, _) => (Connection, None),
            (ErrorCode::Overloaded, _) => (Overloaded, None),
            (ErrorCode::TurnFailed, Some(cause)) => match cause.kind? {
                // With no reset, it is a quota or a spending cap, which only a person can lift.
                UsageLimit => (UsageLimit, Some(cause.resets_at?)),
                kind @ (RateLimit | Overloaded | Connection) => (kind, cause.resets_at),
                _ => return None,
            },
            _ => return None,
        };
        let RetryOptions { max_retries, max_wait_ms, delay_ms } = self.options;
        let first = delay_ms.unwrap_or(DEFAULT_DELAY_MS);
        let doubled = first.saturating_mul(1 << self.retries.min(32)).min(LONGEST_DELAY_MS.max(first));
        let until_reset = resets_at.and_then(|reset| u64::try_from(reset.unix_millis() - now.unix_millis()).ok());
        let delay_ms = until_reset.map_or(doubled, |wait| doubled.max(wait + RESET_MARGIN_MS));
        let waited_ms = self.waited_ms.saturating_add(delay_ms);
        if self.retries >= max_retries.unwrap_or(DEFAULT_RETRIES) || waited_ms > max_wait_ms.unwrap_or(DEFAULT_WAIT_MS)
        {
            return None;
        }
        (self.retries, self.waited_ms) = (self.retries + 1, waited_ms);
        let retry_at = Timestamp::from_unix_millis(now.unix_millis().saturating_add_unsigned(delay_ms));
        Some(RetryScheduled { retry: self.retries, kind, message: error.message.clone(), delay_ms, retry_at })
    }
}

pub(super) fn now() -> Timestamp {
    Timestamp::from_unix_millis(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64)
}

/// Timers stand still while a laptop sleeps, so this also ends once the calendar says that it is time.
pub(super) async fn wait(delay_ms: u64, retry_at: Timestamp) {
    let mut left = Duration::from_millis(delay_ms);
    while !left.is_zero() && now() <= retry_at {
        let step = left.min(CLOCK_CHECK);
        tokio::time::sleep(step).await;
        left -= step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failed(kind: TurnErrorKind, resets_at: Option<i64>) -> Error {
        let resets_at = resets_at.map(Timestamp::from_unix_millis);
        let cause = TurnError { kind: Some(kind), resets_at, ..TurnError::default() };
        Error { turn_error: Some(cause.into()), ..Error::new(ErrorCode::TurnFailed, "failed") }
    }

    fn delays(options: RetryOptions, error: &Error) -> Vec<u64> {
        let mut policy = RetryPolicy::new(options);
        std::iter::from_fn(|| policy.next(error, Timestamp::from_unix_millis(10_000))).map(|it| it.delay_ms).collect()
    }

    #[test]
    fn waits_double_until_the_retries_or_the_time_run_out() {
        let overloaded = failed(TurnErrorKind::Overloaded, None);
        let seconds = [2, 4, 8, 16, 32, 60, 60, 60].map(|seconds| seconds * 1000);
        assert_eq!(delays(RetryOptions::new(), &overloaded), seconds);
        assert_eq!(delays(RetryOptions::new().max_wait_ms(14_000_u64), &overloaded), seconds[..3]);
        assert!(delays(RetryOptions::new().max_retries(0_u32), &overloaded).is_empty());
        let endless = RetryOptions::new().delay_ms(u64::MAX).max_wait_ms(u64::MAX).max_retries(70_u32);
        assert_eq!(delays(endless, &overloaded).len(), 70);
    }

    #[test]
    fn a_limit_is_waited_out_only_if_its_reset_is_known_and_near_enough() {
        let once = || RetryOptions::new().max_retries(1_u32);
        let limit = |resets_at| failed(TurnErrorKind::UsageLimit, resets_at);
        assert_eq!(delays(once(), &limit(Some(70_000))), [61_000]);
        assert_eq!(delays(once(), &limit(Some(0))), [2_000]);
        assert!(delays(once(), &limit(Some(3_600_000))).is_empty());
        assert!(delays(once(), &limit(None)).is_empty());
    }

    #[test]
    fn a_failure_that_waiting_does_not_mend_is_not_retried() {
        use TurnErrorKind::*;
        let of_turns = [ContextWindow, Authentication, BadRequest, Blocked, Other].map(|kind| failed(kind, None));
        let of_calls = [ErrorCode::Timeout, ErrorCode::Rejected, ErrorCode::Closed].map(|code| Error::new(code, ""));
        assert!(of_turns.iter().chain(&of_calls).all(|error| delays(RetryOptions::new(), error).is_empty()));
    }
}
