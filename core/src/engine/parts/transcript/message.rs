//! Changing the parts of an assistant message, at the cost of those that change.

use std::sync::Arc;

use super::TurnWriter;
use super::shared_parts::SharedParts;
use crate::model::*;
use crate::replica::{kept, shapes};

impl TurnWriter<'_> {
    /// The message that holds an item's parts, or else the one that the item's first part will go to.
    pub(super) fn owner(&self, item_id: &Id) -> Id {
        let state = self.scope.state();
        let mut messages = state.places_from_last(self.turn).map(|place| &state.snapshot.messages[place]);
        let owner = messages.find(|message| state.parts_of(message, item_id).next().is_some());
        owner.map_or_else(|| state.open_segment(self.turn), |message| message.id.clone())
    }

    /// An item's parts in a message, with their places.
    pub(super) fn parts_of(&self, message_id: &Id, item_id: &Id) -> Vec<(usize, &Part)> {
        let state = self.scope.state();
        state.message(message_id).map(|message| state.parts_of(message, item_id).collect()).unwrap_or_default()
    }

    /// Puts `parts` where the item's parts are now, or at the end of the open segment.
    pub(super) fn set_parts(&mut self, item_id: &Id, parts: Vec<Part>) {
        let message_id = self.owner(item_id);
        let stale: Vec<usize> = self.parts_of(&message_id, item_id).iter().map(|(place, _)| *place).collect();
        self.replace_parts(&message_id, &stale, stale.first().copied(), parts);
    }

    /// Takes out the parts at the ascending places `stale`, and puts `parts` before `place` or else at the end.
    pub(super) fn replace_parts(&mut self, message_id: &Id, stale: &[usize], place: Option<usize>, parts: Vec<Part>) {
        let Some(old) = self.scope.state().message(message_id) else { return self.open_message(message_id, parts) };
        let kept = kept::around(old.parts.len(), stale, place.unwrap_or(old.parts.len()), parts.len());
        let is_in_place = kept.iter().all(|run| run.index == run.source);
        // A finished summary comes in `message.updated` even if its deltas have said it all.
        let was_streamed = matches!((&self.draft, parts.first()), (Some(draft), Some(Part::Reasoning(part)))
            if draft.streamed_reasoning.contains(&part.item_id));
        if is_in_place && !was_streamed && stale.iter().map(|place| &old.parts[*place]).eq(&parts) {
            return;
        }
        let message = shapes::with_parts(old, parts);
        // A late item of a turn that has ended is rare, and gets a copy of its own.
        let (is_open, mut own_copy) = (self.draft.is_some(), SharedParts::default());
        let shared = self.draft.as_mut().map_or(&mut own_copy, |draft| &mut draft.shared_parts);
        let changed = is_open.then(|| self.scope.cx.events.watch(self.scope.id, message_id)).flatten();
        let Some(old) = self.scope.state().message(message_id) else { return };
        let next = shared.update(old, changed, &message.parts, &kept);

        let updated = MessageUpdated { message: Arc::new(message), kept: kept::if_any(kept) };
        self.scope.emit_compact(Some(self.turn), Payload::MessageUpdated(updated.into()), next.whole, next.copied);
        for (place, version) in &next.to_track {
            self.scope.cx.events.track(self.scope.id, message_id, *place, version);
        }
        if is_open {
            self.scope.cx.events.watch(self.scope.id, message_id);
        }
    }

    fn open_message(&mut self, message_id: &Id, parts: Vec<Part>) {
        if !parts.is_empty() {
            let (id, turn) = (self.scope.id, self.turn);
            let status = self.scope.state().output_status(Some(turn));
            let empty =
                shapes::new_message(message_id.clone(), Role::Assistant, status, id, Some(turn), self.scope.wall());
            self.emit(Payload::MessageAppended(
                MessageAppended { message: Arc::new(Message { parts, ..empty }) }.into(),
            ));
        }
    }
}
