//! Letting go of the conversations that nobody has used for a while.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::{Conversation, List};
use crate::engine::Job;
use crate::engine::parts::{Kept, Lease};
use crate::model::*;

impl List<'_> {
    /// Releases each conversation that every call of this has found at rest for `limit`. `is_in_use` says whether the
    /// runtime has a listener or a load for it.
    pub fn release_idle(&mut self, limit: Duration, is_in_use: impl Fn(&Id) -> bool) {
        let engine = &mut *self.engine;
        if engine.cx.link.is_closed() {
            return;
        }
        let listed = engine.cx.surface().conversations.iter();
        let parents: HashMap<Id, Id> =
            listed.filter_map(|it| Some((it.id.clone(), it.parent_conversation_id.clone()?))).collect();
        let mut open = engine.conversations.ids();
        open.retain(|id| engine.query(id).is_open());
        let mut active = HashSet::new();
        for id in &open {
            let mut next = Some(id).filter(|id| is_in_use(id) || !engine.conversation(id).is_at_rest());
            // A sub-agent reports to the conversation that started it.
            while let Some(id) = next.filter(|id| active.insert(*id)) {
                next = parents.get(id);
            }
        }
        for id in &open {
            let (now, seq) = (engine.cx.clock.now(), engine.view(id).seq);
            let idle = engine.conversations.entry(id).idleness.measure(now, seq, !active.contains(id));
            // An open conversation can give its sub-agent more work at any time.
            if idle >= limit && parents.get(id).is_none_or(|parent| !engine.query(parent).is_open()) {
                engine.conversation(id).release_now(parents.contains_key(id));
            }
        }
        self.enforce_limit();
    }
}

impl Conversation<'_> {
    pub fn lease(&mut self) -> Option<Lease> {
        self.engine.conversations.get_mut(self.id).map(|own| own.idleness.lease())
    }

    /// Whether releasing the conversation would lose nothing that the server does not store.
    fn is_at_rest(&self) -> bool {
        let (own, view) = (self.own(), self.view());
        let is_working = view.busy || own.turns.any_open() || own.commands.any_running() || own.idleness.is_leased();
        let is_working = is_working || own.realtime.is_active();
        let is_reading = own.reads.is_under_way() || own.reverts.is_under_way() || view.history_state.loading_older;
        let is_waiting = !view.queued_prompts.is_empty()
            || !view.client_requests.is_empty()
            || view.goal.as_ref().is_some_and(|goal| goal.status == GoalStatus::Active);
        let is_selected = self.engine.cx.surface().active_conversation_id.as_ref() == Some(self.id);
        !(is_working || is_reading || is_waiting || is_selected || self.query().is_ephemeral())
    }

    fn release_now(&mut self, is_subagent: bool) {
        let (own, scope) = &mut self.split();
        // The server subscribes us to each sub-agent unasked.
        if own.presence.is_loaded() || is_subagent {
            scope.cx.unsubscribe(scope.id);
        }
        let kept = Kept::new(own.settings.cwd(), own.settings.host(), own.settings.setup(), is_subagent);
        own.release(&kept);
        scope.update_summary(|summary| summary.turn_count = 0);
        scope.emit(Payload::ConversationHistoryReplaced(Box::new(HistoryReplaced {
            reason: HistoryReason::Released,
            messages: Vec::new(),
            thread_status: Some(ThreadStatus::NotLoaded),
            state: Some(ReplacedState::default()),
            kept: None,
        })));
        self.engine.conversations.released.add(self.id, kept);
    }

    /// The server runs a released sub-agent for a while longer. If that is given work, we must hear its requests.
    pub(super) fn rejoin_if_released(&mut self) {
        let was_released = self.engine.conversations.released.get(self.id).is_some_and(|kept| kept.is_subagent);
        if was_released && !self.query().is_loaded() && !self.own().presence.is_forgotten() {
            self.engine.cx.jobs.push(Job::Load(self.id.clone()));
        }
    }
}
