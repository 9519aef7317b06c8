//! Step lists as Markdown, and plan documents that arrive inside a message.

use crate::{PlanStep, PlanStepStatus};

const OPEN: &str = "<proposed_plan>";
const CLOSE: &str = "</proposed_plan>";

pub(crate) fn steps_markdown(explanation: Option<&str>, steps: &[PlanStep]) -> String {
    let explanation = explanation.map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    let line = |step: &PlanStep| {
        format!("- [{}] {}", if step.status == PlanStepStatus::Completed { 'x' } else { ' ' }, step.step)
    };
    explanation.into_iter().chain(steps.iter().map(line)).collect::<Vec<_>>().join("\n")
}

/// The text that stays and the plan, if the text holds a whole tagged block that is not blank.
pub(crate) fn split_plan(text: &str) -> Option<(String, String)> {
    let mut splitter = PlanSplitter::default();
    let pieces = splitter.push(text);
    if splitter.place != Place::After {
        return None;
    }
    Some(((pieces.text + &splitter.finish().text).trim().to_owned(), pieces.plan.trim().to_owned()))
}

/// What a stretch of a message adds to its text and to its plan.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct PlanPieces {
    pub text: String,
    pub plan: String,
}

/// Separates the first tagged block that is not blank from the text around it, as a message streams. No tag is
/// passed on, wherever the deltas cut it.
#[derive(Debug, Default)]
pub(crate) struct PlanSplitter {
    place: Place,
    /// The end of the input so far, while it may be the start of a tag.
    held: String,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
enum Place {
    #[default]
    Before,
    /// In a block that is blank so far.
    Opened,
    Inside,
    After,
}

impl PlanSplitter {
    pub(crate) fn push(&mut self, delta: &str) -> PlanPieces {
        let input = std::mem::take(&mut self.held) + delta;
        let mut pieces = PlanPieces::default();
        let mut rest = input.as_str();
        while let Some(start) = rest.find('<') {
            self.emit(&rest[..start], &mut pieces);
            rest = &rest[start..];
            let fits = |tag: &&str| rest.bytes().zip(tag.bytes()).all(|(a, b)| a.eq_ignore_ascii_case(&b));
            match [OPEN, CLOSE].into_iter().find(fits) {
                Some(tag) if rest.len() < tag.len() => {
                    self.held = rest.to_owned();
                    return pieces;
                }
                Some(tag) => {
                    self.place = match (self.place, tag) {
                        (Place::Before, OPEN) => Place::Opened,
                        (Place::Opened, CLOSE) => Place::Before,
                        (Place::Inside, CLOSE) => Place::After,
                        (place, _) => place,
                    };
                    rest = &rest[tag.len()..];
                }
                None => {
                    self.emit("<", &mut pieces);
                    rest = &rest[1..];
                }
            }
        }
        self.emit(rest, &mut pieces);
        pieces
    }

    /// Releases what was held back as a possible tag.
    pub(crate) fn finish(&mut self) -> PlanPieces {
        let (held, mut pieces) = (std::mem::take(&mut self.held), PlanPieces::default());
        self.emit(&held, &mut pieces);
        pieces
    }

    fn emit(&mut self, text: &str, pieces: &mut PlanPieces) {
        match self.place {
            Place::Before | Place::After => pieces.text.push_str(text),
            Place::Inside => pieces.plan.push_str(text),
            Place::Opened if text.trim_start().is_empty() => {}
            Place::Opened => {
                self.place = Place::Inside;
                pieces.plan.push_str(text.trim_start());
            }
        }
    }
}
