//! When the images in the agent's Markdown are read, with `markdownImages`, and how they reach the transcript.

use std::sync::Arc;

use super::Conversation;
use crate::engine::parts::transcript::{FinishedText, find_images};
use crate::model::*;

impl Conversation<'_> {
    /// Commentary gets its images as soon as it is finished. Any other text may be the answer, which `run` must give as
    /// the model wrote it, so it waits for the turn's end.
    pub(super) fn find_images_in_commentary(&mut self, turn: &Id, item_id: &Id) {
        let is_own =
            |_: &Id, part: &TextPart| part.phase == Some(Phase::Commentary) && part.item_id.as_ref() == Some(item_id);
        let scope = self.scope();
        let job = find_images(&scope, scope.state().messages_in_turn(turn), is_own);
        scope.cx.jobs.extend(job);
    }

    pub(super) fn find_images_in_turn(&mut self, turn: &Id) {
        let scope = self.scope();
        let job = find_images(&scope, scope.state().messages_in_turn(turn), |_, _| true);
        scope.cx.jobs.extend(job);
    }

    /// `messages` were read from the server, and are about to join the transcript.
    pub(super) fn find_images_in_stored(&mut self, messages: &[Arc<Message>]) {
        let (own, scope) = self.split();
        let job = find_images(&scope, messages, |turn, _| own.turns.get(turn).is_none());
        scope.cx.jobs.extend(job);
    }

    /// Replaces a text, unless it has changed or gone while its images were read.
    pub fn show_images(&mut self, FinishedText { turn, part }: FinishedText, text: String) {
        let is_same = |held: &Part| matches!(held, Part::Text(held) if *held == part);
        let is_held = self.state().messages_in_turn(&turn).any(|message| message.parts.iter().any(is_same));
        if let Some(item_id) = part.item_id.clone().filter(|_| is_held && self.is_known()) {
            self.writer(&turn).rewrite_text(&item_id, &part, text);
        }
    }
}
