//! Numbers events, and changes the public state by them. Nothing else can change that state.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::departures::Departures;
use super::diagnostics::DiagnosticLimiter;
use super::{Published, Whole};
use crate::engine::fresh_id;
use crate::model::*;
use crate::replica::{PartVersion, Store, subagents};

pub(crate) struct Publisher {
    store: Store,
    unjournaled: Vec<Published>,
    origin: Origin,
    now: Instant,
    wall: Timestamp,
    departures: Departures,
    diagnostics: DiagnosticLimiter,
}

impl Publisher {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            store: Store::new(fresh_id("stream")),
            unjournaled: Vec::new(),
            origin: Origin::Lifecycle,
            now,
            wall: Timestamp::default(),
            departures: Departures::default(),
            diagnostics: DiagnosticLimiter::default(),
        }
    }

    pub(super) fn begin(&mut self, origin: Origin, now: Instant, wall: Timestamp) {
        (self.origin, self.now, self.wall) = (origin, now, wall);
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn replace_origin(&mut self, origin: Origin) -> Origin {
        std::mem::replace(&mut self.origin, origin)
    }

    /// The time that the next events will carry.
    pub fn wall(&self) -> Timestamp {
        self.wall
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// As [`Store::watch`].
    pub fn watch(&mut self, id: &Id, message_id: &Id) -> Option<BTreeSet<usize>> {
        self.store.watch(id, message_id)
    }

    /// As [`Store::track`].
    pub fn track(&mut self, id: &Id, message_id: &Id, place: usize, version: &Arc<PartVersion>) {
        self.store.track(id, message_id, place, version);
    }

    pub fn summary(&self, id: &str) -> Option<&Arc<ConversationSummary>> {
        self.store.summary(id)
    }

    pub fn unjournaled(&mut self) -> &mut Vec<Published> {
        &mut self.unjournaled
    }

    pub fn emit_surface(&mut self, payload: Payload) {
        self.publish(None, None, payload);
    }

    pub fn publish(&mut self, conversation_id: Option<Id>, turn_id: Option<Id>, payload: Payload) {
        let moves_subagents = subagents::are_moved_by(&payload);
        let event = self.apply(conversation_id, turn_id, payload);
        self.unjournaled.push(Published::plain(event));
        if moves_subagents {
            self.publish_subagent_requests();
        }
    }

    fn publish_subagent_requests(&mut self) {
        for (root, SubagentRequests { approvals, client_requests }) in subagents::requests_due(&self.store) {
            let changed = SubagentRequestsChanged { approvals, client_requests };
            self.publish(Some(root), None, Payload::ConversationSubagentRequestsChanged(changed.into()));
        }
    }

    /// Publishes an event whose `payload` leaves out part of `whole`; `copied` is as for [`Published::with_whole`].
    pub(super) fn publish_compact(
        &mut self,
        id: &Id,
        turn: Option<&Id>,
        payload: Payload,
        whole: Whole,
        copied: usize,
    ) {
        let event = self.apply(Some(id.clone()), turn.cloned(), payload);
        self.unjournaled.push(Published::with_whole(event, whole, copied));
    }

    fn apply(&mut self, conversation_id: Option<Id>, turn_id: Option<Id>, payload: Payload) -> Event {
        let prev_seq = conversation_id.as_ref().map(|id| self.last_seq(id));
        let (seq, occurred_at, origin) = (self.store.seq() + 1, self.wall, self.origin);
        let event = Event { seq, occurred_at, origin, conversation_id, turn_id, prev_seq, payload };
        self.store.apply(&event);
        event
    }

    fn last_seq(&self, id: &Id) -> u64 {
        self.store.conversation(id).map_or_else(|| self.departures.last_seq(id), |held| held.seq)
    }

    /// Publishes a conversation's last event, if the conversation has had any.
    pub fn publish_removal(&mut self, id: &Id, reason: RemovalReason) {
        let mut last_seq = self.last_seq(id);
        if self.store.conversation(id).is_some() {
            self.publish(Some(id.clone()), None, Payload::ConversationSummaryRemoved(SummaryRemoved { reason }.into()));
            last_seq = self.store.seq();
        }
        self.departures.add(id, last_seq, reason != RemovalReason::Unlisted);
    }

    /// From now on, what the server says of this conversation is dropped.
    pub fn silence(&mut self, id: &Id) {
        self.departures.add(id, self.last_seq(id), true);
    }

    pub fn departures(&mut self) -> &mut Departures {
        &mut self.departures
    }

    /// The message must not quote a frame, since any frame may hold a secret.
    pub fn diagnose(&mut self, level: DiagnosticLevel, code: &'static str, message: String) {
        if let Some(diagnostic) = self.diagnostics.admit(self.now, level, code, message) {
            self.emit_surface(Payload::SurfaceDiagnostic(diagnostic.into()));
        }
    }

    pub fn warn(&mut self, code: &'static str, message: impl Into<String>) {
        self.diagnose(DiagnosticLevel::Warning, code, message.into());
    }

    /// Tells of something that did not work in a conversation, both to the surface's listeners and to its own.
    pub fn warn_about(&mut self, id: &Id, code: &'static str, message: impl Into<String>) {
        let Some(diagnostic) = self.diagnostics.admit(self.now, DiagnosticLevel::Warning, code, message.into()) else {
            return;
        };
        let diagnostic = Diagnostic { conversation_id: Some(id.clone()), ..diagnostic };
        self.emit_surface(Payload::SurfaceDiagnostic(diagnostic.clone().into()));
        if let Some(turn) = self.store.conversation(id).map(|held| held.active_turn_id.clone()) {
            self.publish(Some(id.clone()), turn, Payload::ConversationDiagnostic(diagnostic.into()));
        }
    }

    pub fn malformed(&mut self, method: &str) {
        self.warn("malformed_notification", format!("skipped {method}, which lacks a field that it needs"));
    }

    pub fn unknown_item(&mut self, kind: &str) {
        self.diagnose(DiagnosticLevel::Info, "unknown_item", format!("skipped an item of the unknown type {kind}"));
    }
}
