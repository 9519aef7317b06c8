//! The state that a remote client has, and the steps that move it on by one event.

use std::collections::HashMap;
use std::sync::Arc;

use super::frames::ServerFrame;
use super::hook::Hook;
use super::limits::Message;
use super::redact;
use super::steps::{LastDelta, Step};
use crate::engine::Published;
use crate::journal::Scope;
use crate::model::*;
use crate::replica::{Followed, with_surface_fields};
use crate::runtime::{Actor, Cursor};

struct Watched {
    id: u64,
    state: Followed,
    last_delta: Option<LastDelta>,
    /// Makes the conversation resume after the surface reconnects.
    pin: Cursor,
}

pub(super) struct Feed {
    /// The surface's own fields, kept to show a conversation that the hook reveals later.
    surface: Followed,
    /// Those fields as the client has them.
    shown: Followed,
    watched: HashMap<Id, Watched>,
}

/// A conversation's snapshot without the fields that the client takes from the surface's.
pub(super) fn own_fields(snapshot: Snapshot) -> Snapshot {
    with_surface_fields(snapshot, &Snapshot::default())
}

/// Whether a client hears an event even if it watches nothing.
pub(super) fn is_for_all(event: &Event) -> bool {
    event.conversation_id.is_none()
        || matches!(event.payload, Payload::ConversationSummaryUpserted(_) | Payload::ConversationSummaryRemoved(_))
}

impl Feed {
    pub fn new(surface: Snapshot, hook: &Hook) -> Self {
        let shown = Followed::of_own_fields(redact::surface(surface.clone(), hook));
        Self { surface: Followed::of_own_fields(surface), shown, watched: HashMap::new() }
    }

    pub fn shown(&self) -> &Snapshot {
        self.shown.snapshot()
    }

    pub fn watch(&mut self, actor: &Arc<Actor>, id: u64, conversation: Id, snapshot: Snapshot) {
        let state = Followed::new(snapshot, Some(conversation.clone()));
        let pin = Cursor::open(actor, Scope::pin(conversation.clone()));
        self.watched.insert(conversation, Watched { id, state, last_delta: None, pin });
    }

    pub fn unwatch(&mut self, id: u64, conversation: &Id) {
        if self.watched.get(conversation).is_some_and(|watched| watched.id == id) {
            self.watched.remove(conversation);
        }
    }

    /// Sends the surface's own fields anew: `fresh`, or else those that are here as the hook now shows them.
    pub fn show_again(&mut self, fresh: Option<Snapshot>, hook: &Hook, message: &mut Message) {
        let surface = fresh.unwrap_or_else(|| self.surface.snapshot().clone());
        self.watched.retain(|id, _| hook.is_visible(id));
        *self = Self { watched: std::mem::take(&mut self.watched), ..Self::new(surface, hook) };
        message.push(&ServerFrame::Surface { snapshot: self.shown() });
    }

    /// Whether the client's state or listeners may have any use for an event.
    pub fn wants(&self, event: &Event) -> bool {
        let is_watched = || event.conversation_id.as_ref().is_some_and(|id| self.watched.contains_key(id));
        is_watched() || is_for_all(event) || crate::replica::outline::TYPES.contains(&event.event_type())
    }

    /// Sends what the client may know of an event. `show_again` comes before the surface's resynchronization.
    pub fn step(&mut self, event: &Published, hook: &Hook, message: &mut Message) {
        let mut step = Step { seq: event.seq, ..Step::default() };
        if let Payload::SurfaceResynchronized(missed) = &event.payload {
            return message.push(&ServerFrame::Step(step.with_resynchronization(event, missed)));
        }
        self.surface.apply_all([&**event]);
        let Some(event) = &redact::event(event, hook) else { return };
        step.surface_changes = self.shown.apply_all([&**event]);
        let step = match event.conversation_id.as_ref().and_then(|id| self.watched.get_mut(id)) {
            Some(watched) => return watched.step(step, event, message),
            None if is_for_all(event) => step.with_event(event),
            None if step.surface_changes.is_empty() => return,
            None => step,
        };
        message.push(&ServerFrame::Step(step));
    }
}

impl Watched {
    fn step(&mut self, mut step: Step, event: &Published, message: &mut Message) {
        step.watch = Some(self.id);
        if let Payload::ConversationResynchronized(missed) = &event.payload {
            let own = Resynchronized { snapshot: own_fields((*missed.snapshot).clone()).into(), ..**missed };
            step.changes = self.changes(&event.with_payload(Payload::ConversationResynchronized(own.into())));
            return message.push(&ServerFrame::Step(step.with_resynchronization(event, missed)));
        }
        step.changes = self.changes(event);
        if let Some(delta) = LastDelta::of(event, &step.changes) {
            let last = self.last_delta.take();
            let delta = self.last_delta.insert(delta);
            if let Some(row) = last.and_then(|last| delta.row(&last, self.id)) {
                return message.push(&row);
            }
        }
        message.push(&ServerFrame::Step(step.with_own_event(event, self.state.snapshot(), self.pin.actor())));
    }

    fn changes(&mut self, event: &Event) -> Vec<Change> {
        let mut changes = self.state.apply_all([event]);
        changes.retain(|change| !matches!(change, Change::ConversationsSpliced(_)));
        changes
    }
}
