//! With `markdownImages`, notes which finished texts may show an image, so that a job can read its file.

use std::sync::Arc;

use crate::engine::Job;
use crate::engine::context::Scope;
use crate::model::*;

/// A text of the agent's as it was when it was finished.
pub(crate) struct FinishedText {
    pub turn: Id,
    pub part: TextPart,
}

/// Leaves a job for those texts of `messages` that `is_finished` accepts.
pub(crate) fn find_images<'a>(
    scope: &Scope<'_>,
    messages: impl IntoIterator<Item = &'a Arc<Message>>,
    is_finished: impl Fn(&Id, &TextPart) -> bool,
) -> Option<Job> {
    if scope.cx.options.markdown_images != Some(true) {
        return None;
    }
    let mut texts = Vec::new();
    for message in messages.into_iter().filter(|message| message.role == Role::Assistant) {
        for (turn, part) in message.turn_id.iter().flat_map(|turn| message.parts.iter().map(move |part| (turn, part))) {
            // A text that holds a data URL has had its images read.
            if let Part::Text(part) = part
                && is_finished(turn, part)
                && part.text.contains("![")
                && !part.text.contains(";base64,")
            {
                texts.push(FinishedText { turn: turn.clone(), part: part.clone() });
            }
        }
    }
    (!texts.is_empty()).then(|| Job::ShowImages(scope.id.clone(), texts))
}
