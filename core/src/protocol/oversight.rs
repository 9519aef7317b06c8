//! The runs of the user's hooks, and the verdicts of the automatic reviewer.

use super::failures::{Failure, NO_REASON};
use super::redact::redact;
use super::values::filled;
use crate::model::*;

incoming! {
    struct AboutHook {
        run: WireHookRun,
    }

    struct WireHookRun {
        id: String,
        event_name: String,
        status: HookStatus,
        source_path: String,
        status_message: Option<String>,
        duration_ms: Option<u64>,
        entries: Vec<WireHookEntry>,
    }

    struct WireHookEntry {
        kind: String,
        text: String,
    }

    struct AboutReview {
        review_id: String,
        target_item_id: Option<Id>,
        review: Verdict,
        action: Json,
    }

    struct Verdict {
        status: Option<AutoReviewStatus>,
        rationale: String,
        risk_level: Option<String>,
    }
}

read_as_in_model!(HookStatus, AutoReviewStatus);

/// What a hook's run has to tell the user.
pub(crate) struct HookReport {
    pub code: &'static str,
    pub reason: String,
    /// Whether it keeps the turn's prompt from the model.
    pub blocks_prompt: bool,
}

impl AboutHook {
    pub fn into_model(self) -> HookRun {
        let WireHookRun { id, event_name, status, source_path, status_message, duration_ms, entries } = self.run;
        // Context is meant for the model, and may be private.
        let entries = entries.into_iter().filter(|entry| entry.kind != "context");
        let entries = entries.map(|WireHookEntry { kind, text }| HookEntry { kind, text: redact(&text, &[]) });
        HookRun { id, event_name, status, source_path, status_message, duration_ms, entries: entries.collect() }
    }
}

/// `None` for a run that went well and says nothing.
pub(crate) fn hook_report(run: &HookRun) -> Option<HookReport> {
    let said = run.entries.iter().filter_map(|entry| filled(entry.text.trim())).collect::<Vec<_>>().join("\n");
    let (code, verb) = match run.status {
        HookStatus::Blocked | HookStatus::Stopped => ("hook_blocked", "objected"),
        HookStatus::Failed => ("hook_failed", "failed"),
        _ if said.is_empty() => return None,
        _ => ("hook_warning", "warned"),
    };
    let event = &*run.event_name;
    let said = if said.is_empty() { "it gave no reason" } else { &said };
    let blocks_prompt =
        code == "hook_blocked" && matches!(event, "userPromptSubmit" | "sessionStart" | "preModelRequest");
    Some(HookReport { code, reason: format!("a {event} hook {verb}: {said}"), blocks_prompt })
}

impl AboutReview {
    pub fn failure(&self) -> Option<Failure> {
        use AutoReviewStatus::{Approved, InProgress};
        let status = self.review.status.filter(|status| !matches!(status, Approved | InProgress))?;
        let rationale = filled(&*self.review.rationale).unwrap_or(NO_REASON);
        Some(("review_denied", format!("the automatic reviewer did not approve ({status}): {rationale}")))
    }

    pub fn into_model(self) -> AutoReview {
        let Self { review_id: id, target_item_id: item_id, review, action } = self;
        let rationale = filled(&review.rationale).map(|rationale| redact(rationale, &[]));
        let (status, risk_level) = (review.status.unwrap_or_default(), review.risk_level);
        AutoReview { id, item_id, status, rationale, risk_level, action }
    }
}
