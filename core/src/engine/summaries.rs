//! The conversation list: who is in it, and what it says of each.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::{Engine, Job, id_at};
use crate::model::*;
use crate::project;

const DEPARTED_KEPT: usize = 1024;

/// A conversation that left the list lately.
pub(super) struct Departed {
    id: Id,
    /// Lets its `prevSeq` chain go on if it comes back.
    last_seq: u64,
    /// Whether what the server still says of it is dropped.
    is_silenced: bool,
}

impl Engine {
    pub fn conversation_limit(&self) -> usize {
        self.options.conversation_limit.unwrap_or(1000)
    }

    pub fn summary(&self, id: &str) -> Option<&Arc<ConversationSummary>> {
        self.store.surface().conversations.iter().find(|summary| summary.id == id)
    }

    pub(super) fn update_summary(&mut self, id: &Id, change: impl FnOnce(&mut ConversationSummary)) {
        let Some(old) = self.summary(id) else { return };
        let mut summary = ConversationSummary::clone(old);
        change(&mut summary);
        if (ConversationSummary { updated_at: old.updated_at, ..summary.clone() }) != **old {
            self.publish_summary(summary, SummaryReason::Updated);
        }
    }

    /// Takes the server's description of a thread, keeping what we know better.
    pub fn take_summary(&mut self, summary: ConversationSummary, reason: SummaryReason) {
        let turn_count = self.view(&summary.id).turns.len() as u64;
        self.take_counted_summary(summary, turn_count, reason);
    }

    pub(super) fn take_counted_summary(
        &mut self,
        mut summary: ConversationSummary,
        turn_count: u64,
        reason: SummaryReason,
    ) {
        let id = summary.id.clone();
        let thread = self.thread(&id);
        thread.lacks_summary = false;
        if thread.cwd.is_empty() {
            thread.cwd.clone_from(&summary.cwd);
        }
        let (is_working, is_loaded) = (thread.running || thread.starting.is_some(), thread.loaded);
        summary.turn_count = turn_count;
        let old = self.summary(&id);
        if let Some(old) = old {
            fill_preview(&mut summary, &old.preview);
            summary.updated_at = summary.updated_at.max(old.updated_at);
            if is_loaded && reason == SummaryReason::Listed {
                (summary.status, summary.session_id) = (old.status, old.session_id.clone().or(summary.session_id));
            }
        }
        if is_working {
            summary.status = SummaryStatus::Active;
        }
        if reason == SummaryReason::Created || old.is_none_or(|old| **old != summary) {
            self.publish_summary(summary, reason);
            self.enforce_limit();
        }
    }

    pub(super) fn publish_summary(&mut self, summary: ConversationSummary, reason: SummaryReason) {
        let id = summary.id.clone();
        self.emit(
            &id,
            Payload::ConversationSummaryUpserted(SummaryUpserted { summary: summary.into(), reason }.into()),
        );
    }

    fn may_leave_list(&self, id: &Id) -> bool {
        let is_in_use = self.threads.get(id).is_some_and(|thread| thread.held || thread.reads_in_flight > 0);
        !is_in_use && !self.view(id).busy && self.store.surface().active_conversation_id.as_ref() != Some(id)
    }

    pub(super) fn enforce_limit(&mut self) {
        let list = &self.store.surface().conversations;
        let excess = list.len().saturating_sub(self.conversation_limit());
        let oldest = list.iter().rev().map(|summary| &summary.id).filter(|id| self.may_leave_list(id)).take(excess);
        for id in oldest.cloned().collect::<Vec<_>>() {
            self.with_origin(Origin::Lifecycle, |engine| engine.remove(&id, RemovalReason::Unlisted));
        }
    }

    /// Replaces the list with one that was asked for at `seq` `asked_at`. What happened since then outranks it.
    pub fn take_listing(&mut self, mut listed: Vec<ConversationSummary>, asked_at: u64) {
        let left_since: HashSet<&Id> =
            self.departed.iter().filter(|it| it.last_seq > asked_at).map(|it| &it.id).collect();
        listed.retain(|summary| !left_since.contains(&summary.id));
        let ids: HashSet<&Id> = listed.iter().map(|summary| &summary.id).collect();
        // The server lists no sub-agents.
        let list = self.store.surface().conversations.iter().filter(|summary| summary.parent_conversation_id.is_none());
        let absent = list
            .map(|summary| &summary.id)
            .filter(|id| !ids.contains(id) && self.view(id).seq <= asked_at && self.may_leave_list(id));
        for id in absent.cloned().collect::<Vec<_>>() {
            self.remove(&id, RemovalReason::Unlisted);
        }
        for summary in listed {
            self.take_summary(summary, SummaryReason::Listed);
        }
    }

    pub(super) fn on_thread_started(&mut self, thread: &Json) {
        let Some(summary) = project::summary(thread) else { return self.malformed("thread/started") };
        let id = summary.id.clone();
        if thread["ephemeral"] == true {
            self.depart(&id, true);
        } else if !self.is_silenced(&id) && self.summary(&id).is_none() {
            self.take_summary(summary, SummaryReason::Started);
            if self.threads.get(&id).is_some_and(|thread| thread.last_activity.is_none()) {
                self.update_activity(&id, |activity| {
                    activity.thread_status = project::thread_status(&thread["status"])
                });
            }
        }
    }

    pub(super) fn on_name(&mut self, id: &Id, params: &Json) {
        self.rename(id, params["threadName"].as_str());
    }

    pub fn rename(&mut self, id: &Id, name: Option<&str>) {
        self.update_summary(id, |summary| summary.title = project::title(name, &summary.preview));
    }

    pub(super) fn preview_from(&mut self, id: &Id, prompt: &Message) {
        if self.summary(id).is_some_and(|summary| summary.preview.is_empty()) {
            self.update_summary(id, |summary| fill_preview(summary, &prompt.text()));
        }
    }

    pub(super) fn on_unarchived(&mut self, id: &Id) {
        self.unsilence(id);
        if self.summary(id).is_none() {
            self.jobs.push(Job::RefreshList);
        }
    }

    /// Whether the server's word on a conversation's turns is wanted. A stranger becomes known by it.
    pub(super) fn follows(&mut self, id: &Id) -> bool {
        match self.threads.get(id) {
            Some(thread) => !thread.forgotten,
            None => !self.generations.contains_key(id) && self.meet(id),
        }
    }

    /// Makes a conversation known from a passing mention, as a sub-agent's must be. False if it is silenced.
    pub(super) fn meet(&mut self, id: &Id) -> bool {
        let is_wanted = !self.is_silenced(id);
        if is_wanted {
            self.thread(id).lacks_summary = true;
            self.read_missing_summary(id);
        }
        is_wanted
    }

    pub(super) fn read_missing_summary(&mut self, id: &Id) {
        if !std::mem::take(&mut self.thread(id).lacks_summary) {
            return;
        }
        let (params, id) = (json!({ "threadId": id, "includeTurns": false }), id.clone());
        let then = move |engine: &mut Engine, response: Result<Json>| {
            let thread = &response.unwrap_or_default()["thread"];
            match project::summary(thread).filter(|_| id_at(thread, "id").as_ref() == Some(&id)) {
                _ if !engine.threads.contains_key(&id) => {}
                Some(_) if thread["ephemeral"] == true => engine.remove(&id, RemovalReason::Deleted),
                Some(summary) => engine.take_summary(summary, SummaryReason::Started),
                // A thread cannot be read until it has a message, so its next turn tries again.
                None => engine.thread(&id).lacks_summary = engine.summary(&id).is_none(),
            }
        };
        self.submit("thread/read", params, Box::new(then));
    }

    pub(super) fn depart(&mut self, id: &Id, is_silenced: bool) {
        let last_seq = self.store.conversation(id).map_or_else(|| self.last_seq_before_leaving(id), |held| held.seq);
        self.departed.retain(|departed| departed.id != *id);
        if self.departed.len() == DEPARTED_KEPT {
            self.departed.pop_front();
        }
        self.departed.push_back(Departed { id: id.clone(), last_seq, is_silenced });
    }

    /// Publishes a conversation's last event.
    pub(super) fn publish_removal(&mut self, id: &Id, reason: RemovalReason) {
        self.emit(id, Payload::ConversationSummaryRemoved(SummaryRemoved { reason }.into()));
        self.depart(id, reason != RemovalReason::Unlisted);
        if let Some(departed) = self.departed.back_mut() {
            departed.last_seq = self.store.seq();
        }
    }

    pub fn unsilence(&mut self, id: &Id) {
        self.departed.iter_mut().filter(|departed| departed.id == *id).for_each(|it| it.is_silenced = false);
    }

    fn is_silenced(&self, id: &Id) -> bool {
        self.departed.iter().any(|departed| departed.is_silenced && departed.id == *id)
    }

    pub(super) fn last_seq_before_leaving(&self, id: &Id) -> u64 {
        self.departed.iter().find(|departed| departed.id == *id).map_or(0, |departed| departed.last_seq)
    }
}

/// Gives a summary that has no preview this one, and the title that follows from it.
pub(super) fn fill_preview(summary: &mut ConversationSummary, preview: &str) {
    if summary.preview.is_empty() {
        if summary.title == project::title(None, "") {
            summary.title = project::title(None, preview);
        }
        summary.preview = project::preview(preview);
    }
}
