//! The beginning and end of turns, and whether a conversation is busy.

use super::Conversation;
use crate::engine::Job;
use crate::engine::parts::transcript::{ReportedFiles, has_output};
use crate::engine::parts::{OpenTurn, StartKind};
use crate::model::*;
use crate::protocol::{self, ItemsView, ListTurns, TurnsWanted, WireTurn};

impl Conversation<'_> {
    /// Works out `busy`, lets `change` set the rest, and publishes the result if it is new.
    pub(super) fn update_activity(&mut self, change: impl FnOnce(&mut ActivityChanged)) {
        let (own, scope) = &mut self.split();
        let is_recording = own.checkpoints.turn().is_some_and(|turn| own.turns.get(turn).is_some());
        let is_working = own.is_working() || is_recording || own.turns.open().any(|open| open.stop.has_outcome());
        own.activity.update(scope, is_working, change);
    }

    pub(super) fn refresh_activity(&mut self) {
        self.update_activity(|_| {});
    }

    pub(super) fn set_error(&mut self, error: &Error) {
        self.update_activity(|activity| activity.error = Some(error.message.clone()));
    }

    pub(super) fn on_thread_status(&mut self, status: Option<ThreadStatus>) {
        if matches!(status, Some(ThreadStatus::Active(_))) {
            self.release_recorded_outcome();
        }
        let (own, scope) = &mut self.split();
        let Some(status) = status else {
            let message = "skipped an unknown thread status".into();
            return scope.cx.events.diagnose(DiagnosticLevel::Info, "unknown_value", message);
        };
        let is_running = matches!(status, ThreadStatus::Active(_));
        own.turns.set_running(is_running);
        let summary_status = match status {
            _ if own.is_working() => SummaryStatus::Active,
            ThreadStatus::SystemError => SummaryStatus::Error,
            _ => SummaryStatus::Idle,
        };
        scope.update_summary(|summary| summary.status = summary_status);
        self.update_activity(|activity| {
            if status == ThreadStatus::SystemError {
                activity.error.get_or_insert_with(|| "the conversation met a system error".into());
            }
            activity.thread_status = Some(status);
        });
        if is_running {
            self.rejoin_if_released();
        } else {
            self.expect_outcomes();
            self.drain_queue();
        }
    }

    pub(super) fn on_turn_started(&mut self, turn: Turn, root: Option<Id>) {
        let root = root.filter(|root| *root != turn.id);
        if let Some(root) = &root {
            // A review announces itself under an id that none of its items use, possibly before its response.
            if self.own().starts.is_review() {
                self.enter_turn(root);
            }
            if self.has_seen_turn(root) {
                return self.open_turn(root).into_iter().for_each(|review| review.set_stray_id(&turn.id));
            }
            self.own_mut().turns.set_latest_root(root);
        }
        if !self.has_seen_turn(&turn.id) {
            self.start_turn(&turn.id, turn.started_at, true);
        }
        if let Some((open, root)) = self.open_turn(&turn.id).zip(root) {
            open.set_root(&root);
            self.stop_if_orphaned(&turn.id, &root);
        }
    }

    pub(super) fn has_seen_turn(&self, turn: &Id) -> bool {
        self.own().turns.has_seen(self.state(), turn)
    }

    /// Starts the turn if this is the first sign of it. False means that the turn is over and no longer loaded.
    pub(super) fn enter_turn(&mut self, turn: &Id) -> bool {
        let own = self.own();
        if own.turns.is_new(self.state(), turn) {
            let (was_working, is_ours) = (own.is_working(), own.starts.is_under_way());
            self.start_turn(turn, None, is_ours);
            // This may be a late item of a turn that ended before we loaded the conversation.
            if !was_working {
                self.expect_outcomes();
            }
        }
        self.state().turn(turn).is_some()
    }

    pub(super) fn start_turn(&mut self, turn: &Id, started_at: Option<Timestamp>, observed_start: bool) {
        self.record_turn(turn);
        let (own, scope) = &mut self.split();
        own.questions.withdraw(scope);
        let usage = own.usage.begin_turn(observed_start, !own.turns.any_open());
        own.turns.open_mut().for_each(|other| other.usage.overlap());
        let plan_mode = match own.starts.kind() {
            Some(StartKind::Prompt { plan_mode: Some(plan_mode), .. }) => *plan_mode,
            _ => scope.view().plan_mode,
        };
        own.turns.add(scope.id, turn, plan_mode, usage);
        own.turns.set_running(true);
        own.reported_files = ReportedFiles::default();
        self.read_missing_summary();
        self.count_turn(turn);
        let started_at = started_at.unwrap_or(self.scope().wall());
        self.scope().emit_in_turn(turn, Payload::TurnStarted(TurnStarted { started_at }.into()));
        if self.own().starts.is_compaction() {
            self.bind_start(turn);
        }
        self.refresh_activity();
    }

    /// Shows in the summary a turn that is about to start.
    pub(super) fn count_turn(&mut self, turn: &Id) {
        let count = self.view().turns.len() + usize::from(self.state().turn(turn).is_none());
        let now = self.scope().wall();
        self.scope().update_summary(|summary| {
            (summary.status, summary.turn_count, summary.updated_at) = (SummaryStatus::Active, count as u64, now);
        });
    }

    pub(super) fn on_turn_completed(&mut self, turn: Turn) {
        if !self.own().turns.open().any(|open| open.stray_id() == Some(&turn.id)) {
            self.enter_turn(&turn.id);
            self.complete_turn(turn);
        }
    }

    /// Publishes the end of an open turn; does nothing for any other.
    pub(super) fn complete_turn(&mut self, turn: Turn) {
        self.engine.requests().end_turn(self.id, &turn.id);
        let outcome = self.unless_stopping(turn).and_then(|turn| self.unless_recording(turn));
        let Some(mut turn) = outcome else { return self.refresh_activity() };
        self.writer(&turn.id).flush_texts();
        self.fail_if_blocked(&mut turn);
        let (own, scope) = &mut self.split();
        let Some(open) = own.turns.close(&turn.id) else { return };
        own.reads.note_ended_turn(&turn.id);
        let other_is_active = scope.view().active_turn_id.as_ref().is_some_and(|active| *active != turn.id);
        own.turns.set_running(own.turns.is_running() && other_is_active);
        if !own.turns.any_open() {
            own.outcome_poll.cancel(scope);
        }
        if turn.status == TurnStatus::InProgress {
            turn.status = TurnStatus::Failed;
        }
        let is_last = !other_is_active && !own.starts.is_under_way();
        if is_last {
            scope.update_summary(|summary| summary.status = status_after(&turn));
        }
        own.unconfirmed.confirm(scope.state(), &turn);
        let error = self.publish_outcome(turn);
        open.finish(self.state());
        self.update_activity(|activity| {
            if is_last {
                (activity.thread_status, activity.error) = (Some(ThreadStatus::Idle), error);
            }
        });
        self.read_missing_summary();
        self.drain_queue();
    }

    /// The server calls a turn completed although a hook kept its prompt from the model.
    fn fail_if_blocked(&mut self, turn: &mut Turn) {
        let Some(message) = self.open_turn(&turn.id).and_then(OpenTurn::take_blocked) else { return };
        if turn.status == TurnStatus::Completed && !has_output(self.state(), &turn.id) {
            let error = TurnError { message, kind: Some(TurnErrorKind::Blocked), ..TurnError::default() };
            (turn.status, turn.error) = (TurnStatus::Failed, Some(error.clone()));
            self.scope().emit_in_turn(&turn.id, Payload::TurnError(TurnErrored { error, will_retry: false }.into()));
        }
    }

    /// Emits `turn.completed`, and returns the turn's error message.
    pub(super) fn publish_outcome(&mut self, turn: Turn) -> Option<String> {
        let stopped = self.engine.stopped_turns.contains(&turn.id).then_some(Interruption::Stopped);
        let interruption = self.own().turns.interruption(&turn.id).or(stopped);
        let (own, scope) = &mut self.split();
        let running = own.commands.end_turn(&turn.id);
        scope.cx.jobs.extend((!running.is_empty()).then(|| Job::CheckCommands(scope.id.clone(), running.clone())));
        let held = scope.state().turn(&turn.id);
        // The same error came just before, and a reset time that it gave as a wait counts from then.
        let reported = |error: &TurnError| held?.error.clone().filter(|held| held.message == error.message);
        let error = turn.error.map(|error| match reported(&error) {
            Some(reported) => TurnError { resets_at: reported.resets_at, ..error },
            None => scope.cx.with_reset(error),
        });
        let error = error.or_else(|| held?.error.clone().filter(|_| turn.status == TurnStatus::Failed));
        let message = error.as_ref().map(|error| error.message.clone());
        let completed = TurnCompleted {
            status: turn.status,
            error,
            will_retry: false,
            started_at: turn.started_at.or_else(|| held?.started_at),
            completed_at: turn.completed_at,
            duration_ms: turn.duration_ms,
            execution_usage: held.and_then(|held| held.execution_usage.clone()),
            running_item_ids: Some(running).filter(|running| !running.is_empty()),
            interruption: interruption.filter(|_| turn.status == TurnStatus::Interrupted),
        };
        scope.emit_in_turn(&turn.id, Payload::TurnCompleted(completed.into()));
        self.find_images_in_turn(&turn.id);
        message
    }

    pub(super) fn on_turn_error(&mut self, turn: &Id, error: TurnError, will_retry: bool) {
        if self.take_as_realtime_error(turn, &error) {
            return;
        }
        self.enter_turn(turn);
        let (own, scope) = &mut self.split();
        let Some(open) = own.turns.get_mut(turn) else {
            let message = format!("a turn that has ended reported: {}", protocol::redact(&error.message, &[]));
            return scope.cx.events.warn_about(scope.id, "late_error", message);
        };
        own.usage.note_failed_request(&mut open.usage);
        let error = scope.cx.with_reset(error);
        let was_active = scope.view().active_turn_id.as_ref() == Some(turn);
        scope.emit_in_turn(turn, Payload::TurnError(TurnErrored { error, will_retry }.into()));
        if will_retry {
            self.writer(turn).discard_open_texts();
        } else if was_active {
            own.turns.set_running(false);
            scope.update_summary(|summary| summary.status = SummaryStatus::Error);
            self.expect_outcomes();
        }
        self.refresh_activity();
    }

    /// Arranges to ask how the open turns ended, unless the server says so first.
    pub(super) fn expect_outcomes(&mut self) {
        let (own, scope) = &mut self.split();
        if own.turns.any_open() {
            own.outcome_poll.schedule(scope);
        }
    }

    pub(super) fn ask_for_outcomes(&mut self) {
        let Some(own) = self.engine.conversations.get_mut(self.id) else { return };
        own.outcome_poll.note_due();
        let page = TurnsWanted { limit: 25, sort_direction: None, items_view: ItemsView::NotLoaded };
        self.submit(ListTurns { thread_id: self.id.clone(), cursor: None, page }, |it, page| {
            if it.is_known() {
                it.take_outcomes(&page.ok().and_then(|page| page.data).unwrap_or_default());
            }
        });
    }

    fn take_outcomes(&mut self, newest_first: &[WireTurn]) {
        for turn in newest_first.iter().rev().filter_map(WireTurn::turn) {
            if turn.status != TurnStatus::InProgress {
                self.complete_turn(turn);
            }
        }
        // Only a turn that is not the running one is overdue.
        let (own, scope) = &mut self.split();
        let running = scope.view().active_turn_id.clone().filter(|_| own.turns.is_running());
        let is_overdue = |open: &OpenTurn| Some(open.id()) != running.as_ref() && !open.stop.has_outcome();
        if !own.turns.open().any(is_overdue) {
            return;
        }
        if !own.outcome_poll.retry(scope) {
            let error = Error::new(ErrorCode::ProtocolError, "the server went idle without saying how the turn ended");
            own.turns.open_mut().filter(|open| is_overdue(open)).for_each(|open| open.fail_followers(&error));
            scope.cx.events.warn("unreported_turn", error.message);
            if own.checkpoints.turn().is_some_and(|turn| own.turns.get(turn).is_some_and(is_overdue)) {
                self.lose_recording();
                self.refresh_activity();
            }
        }
        self.send_next_queued();
    }
}

/// What the list shows once a conversation's last turn has ended.
pub(super) fn status_after(turn: &Turn) -> SummaryStatus {
    if turn.status == TurnStatus::Failed { SummaryStatus::Error } else { SummaryStatus::Idle }
}
