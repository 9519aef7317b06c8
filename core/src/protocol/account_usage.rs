//! An account's usage and its reset credits. A count that is not exact fails the whole read.

use crate::model::*;

outgoing! {
    struct ReadAccountUsage {}

    struct ConsumeResetCredit {
        idempotency_key: String,
        credit_id?: String,
    }
}

incoming! {
    struct AccountUsageRead {
        summary: Option<WireUsageSummary>,
        daily_usage_buckets: Option<Vec<WireDailyUsage>>,
    }

    struct WireUsageSummary {
        lifetime_tokens: Json,
        peak_daily_tokens: Json,
        longest_running_turn_sec: Json,
        current_streak_days: Json,
        longest_streak_days: Json,
    }

    struct WireDailyUsage {
        start_date: String,
        tokens: Json,
    }

    struct ResetCreditConsumed {
        outcome: Option<ResetCreditOutcome>,
    }
}

read_as_in_model!(ResetCreditOutcome);

impl AccountUsageRead {
    /// `None` if it has no summary, or a count that is negative, fractional or rounded.
    pub fn into_model(self) -> Option<AccountUsage> {
        let count = |count: &Json| count.as_u64().map(|count| count.to_string());
        let if_any = |given: Json| if given.is_null() { Some(None) } else { count(&given).map(Some) };
        let day = |day: WireDailyUsage| Some(DailyUsage { tokens: count(&day.tokens)?, start_date: day.start_date });
        let summary = self.summary?;
        let summary = AccountUsageSummary {
            lifetime_tokens: if_any(summary.lifetime_tokens)?,
            peak_daily_tokens: if_any(summary.peak_daily_tokens)?,
            longest_running_turn_sec: if_any(summary.longest_running_turn_sec)?,
            current_streak_days: if_any(summary.current_streak_days)?,
            longest_streak_days: if_any(summary.longest_streak_days)?,
        };
        let daily_usage_buckets = match self.daily_usage_buckets {
            Some(days) => Some(days.into_iter().map(day).collect::<Option<_>>()?),
            None => None,
        };
        Some(AccountUsage { summary, daily_usage_buckets })
    }
}
