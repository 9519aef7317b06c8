//! Going on after a safety review has stopped a turn.

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::invalid_state;
use crate::model::*;
use crate::protocol;

impl Conversation<'_> {
    /// Sends the review's own correction, provided that the findings which a person has read are still the ones held.
    pub fn continue_after_safety_review(&mut self, review: &SafetyReview) -> Result<Pending<()>> {
        self.query().check_free()?;
        let latest = self.view().turns.last().filter(|turn| turn.id == review.turn_id);
        let latest = latest.ok_or_else(|| invalid_state(format!("turn {} is not the latest turn", review.turn_id)))?;
        let error = latest.error.as_ref().filter(|_| latest.status == TurnStatus::Failed);
        let held = error.and_then(|error| error.misalignment.as_ref());
        let held = texts(held.ok_or_else(|| invalid_state("the turn was not stopped by a safety review"))?);
        if held != texts(&review.findings) {
            return Err(invalid_state("the findings differ from those of the turn; have them reviewed again"));
        }
        let [_, Some(_explanation), Some(correction), _] = held else {
            return Err(invalid_state("the review gave no explanation or no correction, so the turn cannot go on"));
        };
        let options = SendOptions::default();
        let input = protocol::prompt_input(correction, &options);
        self.supersede_retries();
        Ok(self.start_continuation(&options, None, input))
    }
}

/// All that the findings say. A blank text counts as a missing one.
fn texts(findings: &MisalignmentErrorDetails) -> [Option<&str>; 4] {
    let correction = findings.steer.as_ref().map(|steer| steer.message.as_str());
    [
        findings.error_type.as_deref(),
        findings.detailed_explanation.as_deref(),
        correction,
        findings.review_target.as_deref(),
    ]
    .map(|text| text.filter(|text| !text.trim().is_empty()))
}
