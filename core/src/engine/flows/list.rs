//! The conversation list: which conversations are in it, what it says of each, and which one is selected.

use std::collections::HashSet;

use super::Conversation;
use crate::engine::context::fill_preview;
use crate::engine::{Engine, Job};
use crate::model::*;
use crate::protocol::{self, ReadThread, WireThread};

pub(crate) struct List<'a> {
    pub(super) engine: &'a mut Engine,
}

impl<'a> List<'a> {
    pub(in crate::engine) fn new(engine: &'a mut Engine) -> Self {
        Self { engine }
    }

    pub fn limit(&self) -> usize {
        self.engine.cx.options.conversation_limit.unwrap_or(1000)
    }

    pub fn select(&mut self, id: Option<&Id>, lends_access: bool) {
        self.engine.selection.select(&mut self.engine.cx.events, id, lends_access);
    }

    /// Says that the latest conversation is to be selected, unless the host selects one first.
    pub fn await_selection(&mut self) {
        self.engine.selection.make_due();
    }

    pub fn take_due_selection(&mut self) -> Option<Id> {
        self.engine.selection.take_due(self.engine.cx.surface())
    }

    fn may_leave(&self, id: &Id) -> bool {
        let own = self.engine.conversations.peek(id);
        let is_in_use = own.presence.is_held() || own.reads.is_under_way() || self.engine.view(id).busy;
        // A sub-agent that left the list unreleased would stay loaded in the server.
        let awaits_release = self.engine.cx.options.release_idle_after_ms.is_some() && self.engine.query(id).is_open();
        !is_in_use && !awaits_release && self.engine.cx.surface().active_conversation_id.as_ref() != Some(id)
    }

    pub(super) fn enforce_limit(&mut self) {
        let list = &self.engine.cx.surface().conversations;
        let excess = list.len().saturating_sub(self.limit());
        let oldest = list.iter().rev().map(|summary| &summary.id).filter(|id| self.may_leave(id)).take(excess);
        for id in oldest.cloned().collect::<Vec<_>>() {
            self.engine
                .with_origin(Origin::Lifecycle, |engine| engine.conversation(&id).remove(RemovalReason::Unlisted));
        }
    }

    /// Replaces the list with one that was asked for at the `seq` `asked_at`. What happened since then outranks it.
    pub fn replace(&mut self, mut listed: Vec<ConversationSummary>, asked_at: u64) {
        let left_since: HashSet<&Id> = self.engine.cx.events.departures().since(asked_at).collect();
        listed.retain(|summary| !left_since.contains(&summary.id));
        let ids: HashSet<&Id> = listed.iter().map(|summary| &summary.id).collect();
        // The server lists no sub-agents.
        let list = self.engine.cx.surface().conversations.iter().filter(|it| it.parent_conversation_id.is_none());
        let absent = list
            .map(|summary| &summary.id)
            .filter(|id| !ids.contains(id) && self.engine.view(id).seq <= asked_at && self.may_leave(id));
        for id in absent.cloned().collect::<Vec<_>>() {
            self.engine.conversation(&id).remove(RemovalReason::Unlisted);
        }
        for summary in listed {
            self.engine.conversation(&summary.id.clone()).take_summary(summary, SummaryReason::Listed);
        }
    }

    pub(super) fn on_thread_started(&mut self, thread: &WireThread) {
        let Some(summary) = thread.summary() else { return self.engine.malformed("thread/started") };
        let (id, events) = (summary.id.clone(), &mut self.engine.cx.events);
        if thread.ephemeral {
            events.silence(&id);
        } else if !events.departures().is_silenced(&id) && events.summary(&id).is_none() {
            let mut conversation = self.engine.conversation(&id);
            conversation.take_summary(summary, SummaryReason::Started);
            if conversation.is_known() && !conversation.own().activity.is_published() {
                conversation.update_activity(|activity| activity.thread_status = thread.status.known());
            }
        }
    }

    pub(super) fn on_unarchived(&mut self, id: &Id) {
        self.engine.cx.events.departures().unsilence(id);
        if !self.engine.query(id).is_listed() {
            self.engine.cx.jobs.push(Job::RefreshList);
        }
    }

    /// Puts a conversation that was archived back in the list.
    pub fn restore(&mut self, summary: ConversationSummary) {
        let id = summary.id.clone();
        self.engine.cx.events.departures().unsilence(&id);
        self.engine.conversation(&id).take_summary(summary, SummaryReason::Updated);
    }

    /// Whether the server's word on a conversation's turns is wanted. An unknown conversation, such as a new sub-agent,
    /// becomes known by this.
    pub(super) fn follows(&mut self, id: &Id) -> bool {
        if let Some((_, own)) = self.engine.conversations.find(id) {
            return !own.presence.is_forgotten();
        }
        let is_wanted = !self.engine.generations.contains(id) && !self.engine.cx.events.departures().is_silenced(id);
        if is_wanted {
            self.engine.conversations.entry(id).presence.set_lacks_summary(true);
            self.engine.conversation(id).read_missing_summary();
        }
        is_wanted
    }
}

impl Conversation<'_> {
    pub fn rename(&mut self, name: Option<&str>) {
        self.scope().update_summary(|summary| summary.title = protocol::title(name, &summary.preview));
    }

    /// Takes the server's description of the conversation, keeping what we know better.
    pub(super) fn take_summary(&mut self, summary: ConversationSummary, reason: SummaryReason) {
        self.take_counted_summary(
            ConversationSummary { turn_count: self.view().turns.len() as u64, ..summary },
            reason,
        );
    }

    /// As `take_summary`, for a summary whose `turn_count` is right.
    pub(super) fn take_counted_summary(&mut self, mut summary: ConversationSummary, reason: SummaryReason) {
        let (own, scope) = &mut self.split();
        own.presence.set_lacks_summary(false);
        if own.settings.cwd().is_empty() {
            own.settings.set_cwd(&summary.cwd);
        }
        let old = scope.summary();
        if let Some(old) = old {
            fill_preview(&mut summary, &old.preview);
            summary.updated_at = summary.updated_at.max(old.updated_at);
            if own.presence.is_loaded() && reason == SummaryReason::Listed {
                (summary.status, summary.session_id) = (old.status, old.session_id.clone().or(summary.session_id));
            }
        }
        if own.is_working() {
            summary.status = SummaryStatus::Active;
        }
        if reason == SummaryReason::Created || old.is_none_or(|old| **old != summary) {
            scope.publish_summary(summary, reason);
            self.engine.list().enforce_limit();
        }
    }

    pub(super) fn read_missing_summary(&mut self) {
        if !self.own_mut().presence.set_lacks_summary(false) {
            return;
        }
        self.submit(ReadThread::without_turns(self.id), |it, response| {
            let thread = response.unwrap_or_default().thread;
            let serves_ours = thread.parent_thread_id.as_ref().is_some_and(|id| it.engine.conversations.contains(id));
            match thread.summary().filter(|summary| summary.id == *it.id) {
                _ if !it.is_known() => {}
                Some(_) if thread.ephemeral && !serves_ours => it.remove(RemovalReason::Deleted),
                Some(summary) => it.take_summary(summary, SummaryReason::Started),
                // A thread cannot be read until it has a message, so its next turn tries again.
                None => {
                    let is_listed = it.query().is_listed();
                    it.own_mut().presence.set_lacks_summary(!is_listed);
                }
            }
        });
    }
}
