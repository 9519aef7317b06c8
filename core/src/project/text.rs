//! Assistant text and reasoning.

use super::read::Loose;
use crate::{Json, Phase, ReasoningPart};

pub(crate) fn phase(item: &Json) -> Option<Phase> {
    item["phase"].typed()
}

/// A part for each summary that is not blank. Raw reasoning is never read.
pub(crate) fn reasoning_parts(item: &Json) -> Vec<ReasoningPart> {
    let part = |(summary, summary_index): (&Json, u32)| {
        let summary = summary.filled()?.trim().to_owned();
        Some(ReasoningPart { summary, item_id: item["id"].text().into(), summary_index })
    };
    item["summary"].list().iter().zip(0..).filter_map(part).collect()
}
