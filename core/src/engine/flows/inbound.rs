//! Routes each frame from the server to its part or flow.

use super::Conversation;
use super::reports::Reports;
use crate::engine::parts::publish_goal;
use crate::engine::parts::transcript::publish_diff;
use crate::engine::{Engine, Job};
use crate::model::*;
use crate::protocol::{
    self, Frame, Incoming, News, Notification, PARSE_ERROR, RawResult, Refusal, ThreadNews, ThreadUsage, TurnNews,
    Unreadable,
};

impl Engine {
    pub fn receive(&mut self, frame: &Frame<'_>) {
        frame.read(|incoming| match incoming {
            Incoming::Notification { method, notification } => self.on_notification(&method, notification),
            Incoming::Ignored => {}
            Incoming::Unknown(notification) => {
                let message = format!("skipped the unknown {}", notification.method);
                self.cx.events.diagnose(DiagnosticLevel::Info, "unknown_notification", message);
                self.cx.jobs.push(Job::TellUnknown(notification));
            }
            Incoming::Request(request) => self.requests().on_request(*request),
            Incoming::Response { id, outcome } => self.on_response(id, outcome),
            Incoming::Unreadable(frame) => self.skip(frame),
        });
        self.run_continuations();
    }

    /// Makes sure that nothing waits for ever on a frame that cannot be read.
    fn skip(&mut self, Unreadable { id, method, code, cause }: Unreadable) {
        let message = format!("skipped {} from the server: {cause}", method.as_deref().unwrap_or("a frame"));
        match code {
            ErrorCode::TooLarge => self.cx.events.warn("oversized_frame", message),
            _ => self.cx.events.warn("unreadable_frame", message),
        }
        match (method.as_deref(), id.is_null()) {
            (None, false) => self.cx.link.on_unreadable_response(&mut self.cx.clock, &id, code, &cause),
            (Some(_), false) => self.cx.link.refuse(&id, PARSE_ERROR, "the client cannot read this request"),
            (Some("turn/completed") | None, true) => self.doubt_open_turns(),
            (Some(_), true) => {}
        }
    }

    fn reports(&mut self) -> Reports<'_> {
        Reports { engine: self }
    }

    pub(super) fn malformed(&mut self, method: &str) {
        self.cx.events.malformed(method);
        if method == "turn/completed" {
            self.doubt_open_turns();
        }
    }

    /// A frame was skipped that may have ended any turn.
    fn doubt_open_turns(&mut self) {
        for id in self.conversations.ids_where(|own| own.turns.any_open()) {
            self.conversation(&id).expect_outcomes();
        }
    }

    fn on_response(&mut self, id: Option<u64>, outcome: Result<RawResult<'_>, Refusal>) {
        let (conversations, cx) = (&self.conversations, &mut self.cx);
        let has_ended =
            |id: &str, turn: &str| conversations.peek(id).turns.has_ended(cx.events.store().state(id), turn);
        if !cx.link.on_response(&mut cx.clock, id, outcome, has_ended) {
            cx.events.warn("unexpected_response", "skipped a response that is late, repeated or to no request");
        }
    }

    fn on_notification(&mut self, method: &str, Notification { thread_id, turn_id, news }: Notification<'_>) {
        let thread = &*thread_id;
        match news {
            News::Turn(news) => self.route_to_turn(method, thread, &turn_id, news),
            News::Thread(news) => self.route_to_thread(method, thread, &turn_id, news),
            News::ThreadStarted(started) => self.list().on_thread_started(&started.thread),
            News::ThreadArchived(_) => self.conversation(&thread.into()).remove(RemovalReason::Archived),
            News::ThreadDeleted(_) => self.conversation(&thread.into()).remove(RemovalReason::Deleted),
            News::ThreadUnarchived(_) => self.list().on_unarchived(&thread.into()),
            News::RequestResolved(resolved) => self.requests().on_resolved(&resolved.request_id),
            News::AccountUpdated(_) => self.cx.jobs.push(Job::RefreshAccount),
            News::LoginCompleted(login) => self.account().on_login_completed(login),
            News::RateLimitsUpdated(update) => self.account().on_rate_limits(*update),
            News::SkillsChanged(_) => self.cx.jobs.push(Job::ReloadDirectories),
            News::RemoteControlChanged(changed) => match changed.status() {
                Some(status) => {
                    let changed = RemoteControlStatusChanged { status };
                    self.cx.events.emit_surface(Payload::RemoteControlStatusChanged(changed.into()));
                }
                None => self.malformed(method),
            },
            News::Warning(warning) => {
                if let Some(message) = self.catalogs().users_warning(warning.text()) {
                    self.reports().tell(thread, "server_warning", &message);
                }
            }
            News::HookStarted(hook) => self.reports().on_hook_started(thread, &turn_id, *hook),
            News::HookCompleted(hook) => self.reports().on_hook_completed(thread, &turn_id, *hook),
            News::ReviewStarted(review) => self.reports().on_review_started(thread, &turn_id, *review),
            News::ReviewCompleted(review) => self.reports().on_review_completed(thread, &turn_id, *review),
            News::McpStartup(startup) => self.reports().on_mcp_startup(thread, *startup),
            News::McpLoginEnded(login) => self.reports().on_mcp_login(thread, *login),
            News::Realtime(news) => self.reports().on_realtime(method, thread, news),
            News::SandboxSetupEnded(setup) => self.windows_sandbox().on_setup_ended(setup),
            News::SetupEnded(setup) => self.reports().tell_failure(thread, setup.failure()),
        }
    }

    fn route_to_thread(&mut self, method: &str, thread: &str, turn: &str, news: ThreadNews) {
        let Some(id) = self.thread_id(thread) else { return self.malformed(method) };
        if matches!(news, ThreadNews::TurnStarted(_) | ThreadNews::TurnCompleted(_)) {
            self.cx.link.hurry_interrupts(&mut self.cx.clock, &id);
        }
        if self.generations.contains(&id) {
            if let ThreadNews::TurnCompleted(completed) = news {
                self.generations().on_turn_completed(&id, completed.turn);
            }
            return;
        }
        let is_broadcast =
            matches!(news, ThreadNews::StatusChanged(_) | ThreadNews::NameUpdated(_) | ThreadNews::Closed(_));
        let is_unloading = match &news {
            ThreadNews::StatusChanged(changed) => changed.status.known() == Some(ThreadStatus::NotLoaded),
            news => matches!(news, ThreadNews::Closed(_)),
        };
        let concerns_us = match self.conversations.contains(&id) {
            true => is_broadcast || self.list().follows(&id),
            false => !is_unloading && self.list().follows(&id),
        };
        if concerns_us && self.conversation(&id).on_thread_news(turn, news).is_none() {
            self.malformed(method);
        }
    }

    fn route_to_turn(&mut self, method: &str, thread: &str, turn: &str, mut news: TurnNews<'_>) {
        // Nearly every frame is more text for an open message, which needs none of the checks below.
        if let TurnNews::TextDelta(delta) = &mut news
            && let Some((id, turn, empty)) = self.plain_delta(thread, turn, &delta.item_id)
            && let Some(delta) = delta.delta.take()
        {
            return self.cx.events.publish(
                Some(id),
                Some(turn),
                Payload::MessageDelta(MessageDelta { delta, ..empty }),
            );
        }
        if matches!(news, TurnNews::SummaryDelta(_)) && self.cx.options.stream_reasoning != Some(true) {
            return;
        }
        let Some(id) = self.thread_id(thread) else { return self.malformed(method) };
        if self.generations.contains(&id) {
            if let TurnNews::ItemCompleted(completed) = news {
                self.generations().on_item_completed(&id, completed.item);
            }
        } else if self.list().follows(&id) {
            let open = self.conversations.peek(&id).turns.get(turn).map(|open| open.id().clone());
            let turn = open.or_else(|| named(turn));
            if turn.and_then(|turn| self.conversation(&id).on_turn_news(&turn, news)).is_none() {
                self.malformed(method);
            }
        }
    }

    /// The conversation, the turn and an empty delta, for an open message whose text needs no reading.
    fn plain_delta(&self, thread: &str, turn: &str, item: &str) -> Option<(Id, Id, MessageDelta)> {
        let (id, own) = self.conversations.find(thread)?;
        let open = own.turns.get(turn)?;
        Some((id.clone(), open.id().clone(), open.draft.plain_delta(item)?))
    }

    /// The id of the thread that a notification names. That of a known conversation is shared rather than made anew.
    fn thread_id(&self, thread: &str) -> Option<Id> {
        self.conversations.find(thread).map(|(id, _)| id.clone()).or_else(|| named(thread))
    }
}

impl Conversation<'_> {
    /// Returns `None` if the notification lacks a field that it needs.
    fn on_thread_news(&mut self, turn: &str, news: ThreadNews) -> Option<()> {
        match news {
            ThreadNews::StatusChanged(changed) => self.on_thread_status(changed.status.known()),
            ThreadNews::NameUpdated(updated) => self.rename(updated.thread_name.as_deref()),
            ThreadNews::SettingsUpdated(updated) => self.on_settings(&updated.thread_settings?),
            ThreadNews::GoalChanged(changed) => publish_goal(&mut self.scope(), named(turn), changed.goal().ok()?),
            ThreadNews::Reverted(_) => self.on_reverted(),
            ThreadNews::Closed(_) => self.on_closed(),
            ThreadNews::TurnStarted(started) => self.on_turn_started(started.turn.turn()?, started.turn.root_turn_id),
            ThreadNews::TurnCompleted(completed) => self.on_turn_completed(completed.turn.turn()?),
        }
        Some(())
    }

    /// Returns `None` if the notification lacks a field that it needs.
    fn on_turn_news(&mut self, turn: &Id, news: TurnNews<'_>) -> Option<()> {
        match news {
            TurnNews::TextDelta(delta) => {
                let (item_id, delta) = delta.into_parts()?;
                self.write(turn, |writer| writer.on_text_delta(&item_id, delta));
            }
            TurnNews::PlanDelta(delta) => {
                let (item_id, delta) = delta.into_parts()?;
                self.write(turn, |writer| writer.grow_plan(&item_id, delta));
            }
            TurnNews::OutputDelta(delta) => {
                let (item_id, delta) = delta.into_parts()?;
                self.on_command_output(turn, item_id, delta);
            }
            TurnNews::SummaryDelta(grown) => {
                let (item_id, index) = (named(&grown.item_id)?, grown.summary_index.try_into().ok()?);
                self.write(turn, |writer| writer.on_reasoning_delta(item_id, index, grown.delta.into_owned()));
            }
            TurnNews::TerminalInteraction(typed) => {
                let item_id = typed.item_id?;
                // The command may have begun in an earlier turn.
                let turn = self.own().commands.turn_of(&item_id).unwrap_or(turn).clone();
                self.write(&turn, |writer| writer.on_terminal_input(item_id, typed.stdin));
            }
            TurnNews::ItemStarted(started) => self.on_item(turn, started.item, Lifecycle::Started),
            TurnNews::ItemCompleted(completed) => self.on_item(turn, completed.item, Lifecycle::Completed),
            TurnNews::PatchUpdated(patch) => {
                let (item_id, changes) = (patch.item_id?, patch.changes);
                self.write(turn, |writer| writer.on_patch_updated(&item_id, changes));
            }
            TurnNews::ToolProgress(progress) => {
                let update = protocol::progress_update(progress.item_id?, progress.message?);
                self.write(turn, |writer| writer.update_tool(update));
            }
            TurnNews::StepsUpdated(updated) => {
                let (explanation, steps) = updated.into_parts()?;
                self.write(turn, |writer| writer.on_steps(explanation, steps));
            }
            TurnNews::DiffUpdated(updated) => publish_diff(&mut self.scope(), turn, updated.diff),
            TurnNews::TokenUsageUpdated(updated) => {
                let ThreadUsage { total, last, model_context_window } = updated.token_usage;
                self.on_token_usage(turn, total?, last?, model_context_window);
            }
            TurnNews::Compacted(_) => self.on_compacted(turn),
            TurnNews::Rerouted(protocol::Rerouted { from_model, to_model, reason }) => {
                let rerouted = ModelRerouted { from_model, to_model, reason };
                self.scope().emit_in_turn(turn, Payload::TurnModelRerouted(rerouted.into()));
            }
            TurnNews::Error(fault) => self.on_turn_error(turn, protocol::turn_error(&fault.error)?, fault.will_retry),
        }
        Some(())
    }
}

/// An id that a notification names. The text is empty for one that it does not.
fn named(id: &str) -> Option<Id> {
    (!id.is_empty()).then(|| id.into())
}
