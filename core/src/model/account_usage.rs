//! What an account has used, and the credits that reset its limits.

records! {
    /// What a ChatGPT account has used. Counts are decimal text, since they may be too large for a host's numbers.
    pub struct AccountUsage {
        /// Totals and records.
        summary: AccountUsageSummary,
        /// The tokens of each day.
        daily_usage_buckets: Option<Vec<DailyUsage>>,
    }

    /// An account's totals and records.
    pub struct AccountUsageSummary {
        /// All tokens ever used.
        lifetime_tokens: Option<String>,
        /// The most tokens in one day.
        peak_daily_tokens: Option<String>,
        /// The longest turn, in seconds.
        longest_running_turn_sec: Option<String>,
        /// For how many days in a row it has been used.
        current_streak_days: Option<String>,
        /// The most days in a row.
        longest_streak_days: Option<String>,
    }

    /// The tokens of one day.
    pub struct DailyUsage {
        /// The day, such as `2026-01-31`.
        start_date: String,
        /// Its tokens.
        tokens: String,
    }

    /// What came of spending a reset credit.
    pub struct ResetCreditResult {
        /// Whether the limits were reset.
        outcome: ResetCreditOutcome,
    }
}

inputs! {
    /// One attempt to spend a credit that resets the account's usage limits.
    pub struct ResetCreditRequest(
        /// Names the attempt, for example by a UUID. Repeating it with the same key spends no second credit.
        idempotency_key: String,
    ) {
        /// The credit. By default the server picks one.
        credit_id: String,
    }
}

choices! {
    /// What came of spending a reset credit.
    pub enum ResetCreditOutcome {
        /// The limits were reset.
        Reset = "reset",
        /// An earlier attempt with this key had worked.
        AlreadyRedeemed = "alreadyRedeemed",
        /// No limit needed it, so nothing was spent.
        NothingToReset = "nothingToReset",
        /// The account has no credit.
        NoCredit = "noCredit",
    }
}
