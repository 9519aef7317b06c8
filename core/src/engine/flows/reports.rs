//! What the server reports beside a conversation's transcript: hooks, automatic reviews, MCP servers and failures.

use crate::engine::Engine;
use crate::model::*;
use crate::protocol::{self, AboutHook, AboutReview, Failure, McpLoginEnded, McpStartup};

pub(super) struct Reports<'a> {
    pub engine: &'a mut Engine,
}

impl Reports<'_> {
    pub fn on_hook_started(&mut self, thread: &str, turn: &str, hook: AboutHook) {
        self.report(thread, turn, Payload::HookStarted(HookRunChanged { run: hook.into_model() }.into()));
    }

    pub fn on_hook_completed(&mut self, thread: &str, turn: &str, hook: AboutHook) {
        let run = hook.into_model();
        let told = protocol::hook_report(&run);
        self.report(thread, turn, Payload::HookCompleted(HookRunChanged { run }.into()));
        let Some(told) = told else { return };
        self.tell(thread, told.code, &told.reason);
        if told.blocks_prompt
            && let Some(open) = self.engine.conversation(&thread.into()).open_turn(&turn.into())
        {
            open.block(told.reason);
        }
    }

    pub fn on_review_started(&mut self, thread: &str, turn: &str, review: AboutReview) {
        self.report(thread, turn, Payload::AutoReviewStarted(AutoReviewChanged { review: review.into_model() }.into()));
    }

    pub fn on_review_completed(&mut self, thread: &str, turn: &str, review: AboutReview) {
        let (failure, review) = (review.failure(), review.into_model());
        self.report(thread, turn, Payload::AutoReviewCompleted(AutoReviewChanged { review }.into()));
        self.tell_failure(thread, failure);
    }

    pub fn on_mcp_startup(&mut self, thread: &str, startup: McpStartup) {
        if startup.name == protocol::RELAY {
            return;
        }
        self.report(thread, "", Payload::McpServerStateChanged(startup.change().into()));
        self.tell_failure(thread, startup.failure());
    }

    pub fn on_mcp_login(&mut self, thread: &str, login: McpLoginEnded) {
        self.engine.cx.events.emit_surface(Payload::McpServerLoginCompleted(login.outcome().into()));
        self.tell_failure(thread, login.failure());
    }

    /// Publishes an event of a conversation that we follow. A hook that runs between turns names a turn that never
    /// starts, so only a turn that we have seen goes into the event.
    fn report(&mut self, thread: &str, turn: &str, payload: Payload) {
        let Some((id, own)) = self.engine.conversations.find(thread) else { return };
        if !own.presence.is_forgotten() {
            let (id, turn) = (id.clone(), Id::from(turn));
            let turn = self.engine.conversation(&id).has_seen_turn(&turn).then_some(turn);
            self.engine.cx.scope(&id).publish(turn, payload);
        }
    }

    pub fn tell_failure(&mut self, thread: &str, failure: Option<Failure>) {
        if let Some((code, reason)) = failure {
            self.tell(thread, code, &reason);
        }
    }

    /// Passes on the server's reason for something that did not work, with the conversation that it concerns.
    pub fn tell(&mut self, thread: &str, code: &'static str, reason: &str) {
        let (id, reason) = (Id::from(thread), protocol::redact(reason, &[]));
        if thread.is_empty() || self.engine.generations.contains(&id) {
            self.engine.cx.events.warn(code, reason);
        } else {
            self.engine.cx.events.warn_about(&id, code, reason);
        }
    }
}
