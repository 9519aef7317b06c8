//! Slash commands in a prompt.

use crate::{CustomReview, Error, Result, ReviewTarget};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command {
    /// Turn plan mode on, then send the text if there is one.
    Plan(Option<String>),
    Compact,
    Review(ReviewTarget),
    SetGoal(String),
    ClearGoal,
    /// A command that only a host's own interface can act on.
    Nothing,
}

/// The command that a prompt is, if it is one.
pub(crate) fn command(prompt: &str) -> Result<Option<Command>> {
    let prompt = prompt.trim();
    let (name, rest) = prompt.split_once(char::is_whitespace).unwrap_or((prompt, ""));
    Ok(Some(match (name, rest.trim_start()) {
        ("/plan", "") => Command::Plan(None),
        ("/plan", text) => Command::Plan(Some(text.to_owned())),
        ("/compact", "") => Command::Compact,
        ("/review", "") => Command::Review(ReviewTarget::UncommittedChanges),
        ("/review", text) => Command::Review(ReviewTarget::Custom(CustomReview::new(text))),
        ("/goal", "" | "edit") => Command::Nothing,
        ("/goal", "clear") => Command::ClearGoal,
        ("/goal", word @ ("pause" | "resume")) => {
            return Err(Error::invalid(format!(
                "`/goal {word}` is not supported; use `/goal clear` or set a new goal"
            )));
        }
        ("/goal", objective) => Command::SetGoal(objective.to_owned()),
        _ => return Ok(None),
    }))
}
