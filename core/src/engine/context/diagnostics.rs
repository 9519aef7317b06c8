//! Limits diagnostics, so that much bad input does not become as many events.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::model::{Diagnostic, DiagnosticLevel};

const WINDOW: Duration = Duration::from_secs(10);
const MAX_PER_CODE_IN_WINDOW: u32 = 10;
const MAX_MESSAGE_BYTES: usize = 1000;

/// For each code, when its window began and how many diagnostics the window has had.
#[derive(Default)]
pub(super) struct DiagnosticLimiter(HashMap<&'static str, (Instant, u32)>);

impl DiagnosticLimiter {
    /// Gives `None` when there have been too many of this code lately.
    pub fn admit(
        &mut self,
        now: Instant,
        level: DiagnosticLevel,
        code: &'static str,
        mut message: String,
    ) -> Option<Diagnostic> {
        let (since, count) = self.0.entry(code).or_insert((now, 0));
        if now.duration_since(*since) >= WINDOW {
            (*since, *count) = (now, 0);
        }
        *count = count.saturating_add(1);
        if *count > MAX_PER_CODE_IN_WINDOW {
            return None;
        }
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
        if *count == MAX_PER_CODE_IN_WINDOW {
            message.push_str(" (more of these in the next seconds are not reported)");
        }
        tracing::info!("{code}: {message}");
        Some(Diagnostic { level, code: code.into(), message, conversation_id: None })
    }
}
