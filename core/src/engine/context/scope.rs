//! The context as one conversation's parts see it.

use std::sync::Arc;

use super::{Context, Whole};
use crate::model::*;
use crate::protocol;
use crate::replica::State;

/// Reads one conversation's public state, and publishes its events.
pub(crate) struct Scope<'a> {
    pub id: &'a Id,
    pub cx: &'a mut Context,
}

impl Scope<'_> {
    pub fn state(&self) -> &State {
        self.cx.events.store().state(self.id)
    }

    pub fn view(&self) -> &Snapshot {
        &self.state().snapshot
    }

    pub fn wall(&self) -> Timestamp {
        self.cx.events.wall()
    }

    pub fn emit(&mut self, payload: Payload) {
        self.publish(None, payload);
    }

    pub fn emit_in_turn(&mut self, turn: &Id, payload: Payload) {
        self.publish(Some(turn.clone()), payload);
    }

    pub fn publish(&mut self, turn: Option<Id>, payload: Payload) {
        self.cx.events.publish(Some(self.id.clone()), turn, payload);
    }

    /// Publishes an event whose `payload` leaves out part of `whole`. `copied` counts the bytes that `whole` cost.
    pub fn emit_compact(&mut self, turn: Option<&Id>, payload: Payload, whole: Whole, copied: usize) {
        self.cx.events.publish_compact(self.id, turn, payload, whole, copied);
    }

    pub fn with_origin<T>(&mut self, origin: Origin, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.cx.events.replace_origin(origin);
        let result = run(self);
        self.cx.events.replace_origin(outer);
        result
    }

    pub fn summary(&self) -> Option<&Arc<ConversationSummary>> {
        self.cx.events.summary(self.id)
    }

    /// Publishes the change if the conversation is listed and more than its time has changed.
    pub fn update_summary(&mut self, change: impl FnOnce(&mut ConversationSummary)) {
        let Some(old) = self.summary() else { return };
        let mut summary = ConversationSummary::clone(old);
        change(&mut summary);
        if (ConversationSummary { updated_at: old.updated_at, ..summary.clone() }) != **old {
            self.publish_summary(summary, SummaryReason::Updated);
        }
    }

    pub fn publish_summary(&mut self, summary: ConversationSummary, reason: SummaryReason) {
        self.emit(Payload::ConversationSummaryUpserted(SummaryUpserted { summary: summary.into(), reason }.into()));
    }
}

/// Gives a summary that has no preview this one, and the title that follows from it.
pub(crate) fn fill_preview(summary: &mut ConversationSummary, preview: &str) {
    if summary.preview.is_empty() {
        if summary.title == protocol::title(None, "") {
            summary.title = protocol::title(None, preview);
        }
        summary.preview = protocol::preview(preview);
    }
}
