//! Why things did not work: the kind of a turn's error, when a limit ends, and the reasons in other notifications.

use jiff::civil::{DateTime, Time};
use jiff::tz::TimeZone;
use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::read::{Members, view};
use super::redact::pattern;
use super::values::{filled, text_of};
use crate::model::*;

incoming! {
    struct HttpFailure {
        http_status_code: Option<u64>,
    }

    struct SetupEnded {
        error: String,
    }
}

/// Reads `codexErrorInfo`, which is a name, or an object whose one key is a name and which may hold an HTTP status.
pub(super) fn error_kind(info: &Json) -> TurnErrorKind {
    use TurnErrorKind::*;
    let entry = view::<Members<HttpFailure>>(info).0.into_iter().next();
    let (name, status) = entry.as_ref().map_or((text_of(info), None), |(name, it)| (name, it.http_status_code));
    match (name, status) {
        (_, Some(401 | 403)) | ("unauthorized", _) => Authentication,
        (_, Some(402)) | ("usageLimitExceeded" | "sessionBudgetExceeded", _) => UsageLimit,
        _ if name.ends_with("SpendLimitExceeded") => UsageLimit,
        (_, Some(429)) | ("rateLimitExceeded", _) => RateLimit,
        (_, Some(500..))
        | ("serverOverloaded" | "internalServerError" | "flexUnavailable" | "policyCapacityUnavailable", _) => {
            Overloaded
        }
        (_, Some(400..)) | ("badRequest" | "modelNotFound", _) => BadRequest,
        ("contextWindowExceeded", _) => ContextWindow,
        ("inferenceHookDenied" | "cyberPolicy" | "bioPolicy" | "misalignmentPolicyViolation" | "tooManyDenials", _) => {
            Blocked
        }
        ("httpConnectionFailed" | "responseTooManyFailedAttempts", _) => Connection,
        _ if name.starts_with("responseStream") => Connection,
        _ => Other,
    }
}

/// When the limit behind an error ends. The server tells that only in words, to the minute and in its own `zone`, so
/// the account's windows give the exact time where one of them fits.
pub(crate) fn reset_time(
    error: &TurnError,
    limits: Option<&RateLimits>,
    now: Timestamp,
    zone: Option<TimeZone>,
) -> Option<Timestamp> {
    let kind = error.kind.filter(|kind| matches!(kind, TurnErrorKind::UsageLimit | TurnErrorKind::RateLimit))?;
    let stated = stated_wait(&error.message).map(|wait| now.unix_millis().saturating_add(wait));
    let stated = stated.or_else(|| stated_time(&error.message, now, zone?));
    let limits = limits.filter(|_| kind == TurnErrorKind::UsageLimit).into_iter().flat_map(|limits| {
        limits.rate_limits_by_limit_id.iter().flat_map(|by_id| by_id.values()).chain([&limits.rate_limits])
    });
    let windows = limits.flat_map(|limit| limit.primary.iter().chain(&limit.secondary));
    let ends = windows.filter_map(|window| Some((window.resets_at?.saturating_mul(1000), window.used_percent)));
    let ends: Vec<(i64, f64)> = ends.filter(|(end, _)| *end > now.unix_millis()).collect();
    let exact = stated.and_then(|stated| ends.iter().map(|it| it.0).find(|end| (0..60_000).contains(&(end - stated))));
    let spent = || ends.iter().filter(|(_, used)| *used >= 100.0).map(|it| it.0).max();
    exact.or(stated).or_else(spent).map(Timestamp::from_unix_millis)
}

/// Reads "try again in 1.5s", in milliseconds.
fn stated_wait(message: &str) -> Option<i64> {
    static WAIT: Lazy<Regex> = Lazy::new(|| pattern(r"(?i)try again in ((?:\d[\d.]* ?[a-z]+ ?)+)"));
    let wait: jiff::SignedDuration = WAIT.captures(message)?[1].trim().parse().ok()?;
    wait.as_millis().try_into().ok()
}

/// Reads "try again at May 18th, 2033 3:33 AM", or the time alone for today, in Unix milliseconds.
fn stated_time(message: &str, now: Timestamp, zone: TimeZone) -> Option<i64> {
    static TIME: Lazy<Regex> = Lazy::new(|| pattern(r"(?i)try again at (?:(\w+ \d+)\w\w, (\d+) )?(\d+:\d+ [AP]M)"));
    let found = TIME.captures(message)?;
    let time = match found.get(1) {
        Some(day) => {
            DateTime::strptime("%b %d %Y %I:%M %p", format!("{} {} {}", day.as_str(), &found[2], &found[3])).ok()?
        }
        None => {
            let today = zone.to_datetime(jiff::Timestamp::from_millisecond(now.unix_millis()).ok()?).date();
            today.to_datetime(Time::strptime("%I:%M %p", &found[3]).ok()?)
        }
    };
    Some(zone.to_timestamp(time).ok()?.as_millisecond())
}

/// A diagnostic's code and the reason, for a failure that no event carries.
pub(crate) type Failure = (&'static str, String);

pub(super) const NO_REASON: &str = "no reason given";

impl SetupEnded {
    pub fn failure(self) -> Option<Failure> {
        Some(("server_warning", filled(self.error)?))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_shape_of_error_has_its_kind() {
        let http = |status: Json| json!({ "responseTooManyFailedAttempts": { "httpStatusCode": status } });
        for (info, kind) in [
            (json!("usageLimitExceeded"), "usageLimit"),
            (json!("projectSpendLimitExceeded"), "usageLimit"),
            (json!("rateLimitExceeded"), "rateLimit"),
            (http(json!(429)), "rateLimit"),
            (http(json!(401)), "authentication"),
            (http(json!(503)), "overloaded"),
            (http(json!(404)), "badRequest"),
            (http(Json::Null), "connection"),
            (json!("contextWindowExceeded"), "contextWindow"),
            (json!("cyberPolicy"), "blocked"),
            (json!("somethingNew"), "other"),
            (Json::Null, "other"),
        ] {
            assert_eq!(error_kind(&info).as_str(), kind, "{info}");
        }
    }

    #[test]
    fn the_reset_comes_from_the_words_or_from_the_window_that_is_spent() {
        let now = Timestamp::from_unix_millis(1_999_990_000_000);
        let reset = |message: &str, limits: Json| {
            let error =
                TurnError { message: message.into(), kind: Some(TurnErrorKind::UsageLimit), ..TurnError::default() };
            let limits = view::<crate::protocol::RateLimitsRead>(&json!({ "rateLimits": limits })).into_model();
            let zone = Some(TimeZone::fixed(jiff::tz::offset(2)));
            reset_time(&error, limits.as_ref(), now, zone).map(|time| time.unix_millis() / 1000)
        };
        let window = |used, end| json!({ "usedPercent": used, "resetsAt": end });
        let limits = json!({ "primary": window(13, 2_000_000_000), "secondary": window(100, 2_000_600_000) });
        assert_eq!(reset("Try again at May 18th, 2033 5:33 AM.", Json::Null), Some(1_999_999_980));
        assert_eq!(reset("or try again at 5:33 AM.", limits.clone()), Some(2_000_000_000));
        assert_eq!(reset("Try again later.", limits), Some(2_000_600_000));
        assert_eq!(reset("Please try again in 1m30.5s. Visit us.", Json::Null), Some(1_999_990_090));
        assert_eq!(reset("Please try again in 35 seconds.", Json::Null), Some(1_999_990_035));
        assert_eq!(reset("Quota exceeded.", Json::Null), None);
    }
}
