//! How `run` and `stream` go on after a failure that will pass.

use serde::{Deserialize, Deserializer};

use super::*;

inputs! {
    /// When to go on after a usage limit, an overload or a lost server. Every option has a default.
    pub struct RetryOptions {
        /// How many times to go on. Default 8.
        max_retries: u32,
        /// The most time to spend in all waits together. A limit that resets later fails at once. Default 600,000.
        #[serde(deserialize_with = "super::json::millis")]
        max_wait_ms: u64,
        /// The first wait, doubled for each next one up to a minute. Default 2,000.
        #[serde(deserialize_with = "super::json::millis")]
        delay_ms: u64,
    }
}

records! {
    /// A `run` or `stream` with `retry` has met a failure, and waits before it goes on. The turn is the one that failed.
    pub struct RetryScheduled {
        /// Which retry this is, from 1.
        retry: u32,
        /// The kind of failure. A lost server is `connection`.
        kind: TurnErrorKind,
        /// The failure, for people.
        message: String,
        /// How long the wait is.
        delay_ms: u64,
        /// When the wait ends.
        retry_at: Timestamp,
    }

    /// The retry that was scheduled last will start no turn.
    pub struct RetryCancelled {
        /// Why not, for people.
        reason: String,
    }
}

/// Reads the options, or `true` for their defaults, or `false` for none.
pub(super) fn options_or_flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<RetryOptions>, D::Error> {
    match Json::deserialize(deserializer)? {
        Json::Bool(is_on) => Ok(is_on.then(RetryOptions::new)),
        options => json::decode(options).map_err(serde::de::Error::custom),
    }
}
