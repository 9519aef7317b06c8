//! What compact events do: each refers to a value that the state already has.

use std::collections::BTreeSet;

use super::edit::Edit;
use super::state::State;
use super::{kept, shapes};
use crate::model::*;

/// `None` for an event that refers to nothing; otherwise whether the state has what it refers to.
pub(super) fn fits(state: &State, event: &Event) -> Option<bool> {
    let snapshot = &state.snapshot;
    Some(match &event.payload {
        Payload::MessageUpdated(updated) => {
            let (kept, held) = (updated.kept.as_ref()?, state.message(&updated.message.id));
            held.is_some_and(|held| kept::fits(kept, held.parts.len(), updated.message.parts.len()))
        }
        Payload::ConversationQueueChanged(changed) => {
            kept::fits(changed.kept.as_ref()?, snapshot.queued_prompts.len(), changed.queued_prompts.len())
        }
        Payload::ConversationHistoryReplaced(history) => {
            kept::fits(history.kept.as_ref()?, snapshot.messages.len(), history.messages.len())
        }
        Payload::ConversationDiffUpdated(updated) => {
            let count = |diff| diff_text(diff).split_inclusive('\n').count();
            kept::fits(updated.kept.as_ref()?, count(&snapshot.turn_git_diff), count(&updated.diff))
        }
        Payload::PlanDelta(plan) if plan.appended == Some(true) => {
            event.turn_id.as_ref().is_some_and(|turn| state.plan_document(turn).is_some())
        }
        _ => return None,
    })
}

fn diff_text(diff: &Option<TurnGitDiff>) -> &str {
    diff.as_ref().and_then(|diff| diff.diff.as_deref()).unwrap_or_default()
}

impl Edit<'_> {
    pub fn update_message(&mut self, updated: &MessageUpdated) {
        match (&updated.kept, self.state.message_index(&updated.message.id)) {
            (Some(kept), Some(index)) => self.patch_message(index, updated.message.clone(), kept),
            _ => self.upsert_message(&updated.message),
        }
    }

    pub fn update_messages(&mut self, history: &HistoryReplaced) {
        let Some(kept) = &history.kept else { return self.messages(&history.messages) };
        let mut messages = self.snapshot().messages.clone();
        kept::restore(&mut messages, history.messages.iter().cloned(), kept);
        // A message that moves past a kept one goes first, or the kept one would be removed and reported again whole.
        let moved = kept::other_places(kept, messages.len()).filter_map(|index| {
            self.state.message_index(&messages[index].id).filter(|source| kept::passes_a_run(kept, *source, index))
        });
        for place in BTreeSet::from_iter(moved).into_iter().rev() {
            self.remove_messages(place..place + 1);
        }
        self.messages(&messages);
    }

    pub fn update_queue(&mut self, changed: &QueueChanged) {
        match &changed.kept {
            Some(kept) => self.patch_queue(changed.queued_prompts.clone(), kept),
            None => self.queued_prompts(changed.queued_prompts.clone()),
        }
    }

    pub fn update_diff(&mut self, updated: &DiffUpdated) {
        let mut diff = updated.diff.clone();
        if let (Some(kept), Some(diff)) = (&updated.kept, &mut diff) {
            let mut lines = kept::lines(diff_text(&self.snapshot().turn_git_diff));
            kept::restore(&mut lines, kept::lines(diff_text(&updated.diff)), kept);
            diff.diff = Some(lines.concat());
        }
        self.turn_git_diff(diff);
    }

    /// Grows the plan document without reading what it already holds.
    pub fn grow_plan(&mut self, turn: &Id, delta: &str) {
        let Some((index, place, part)) = self.state.plan_document(turn) else { return };
        let status_text = shapes::grown_plan_status(part, delta);
        self.append_text(index, place, delta);
        if let Some(status_text) = status_text {
            self.set_status_text(index, place, status_text);
        }
    }
}
