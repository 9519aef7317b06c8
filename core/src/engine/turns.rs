//! The beginning and end of turns, and whether a conversation is busy.

use std::time::Duration;

use serde_json::json;
use uuid::Uuid;

use super::clock::Timer;
use super::thread::OpenTurn;
use super::usage::Baseline;
use super::{EndedTurn, Engine, Job, Ticket, id_at, list_at, text_at};
use crate::model::*;
use crate::project;
use crate::replica::shapes;

/// How long `turn/completed` may trail the idle status before the server is asked.
const GRACE: Duration = Duration::from_millis(500);
const MAX_OUTCOME_REQUESTS: u32 = 4;

impl Engine {
    /// Works out `busy`, lets `change` set the rest, and publishes the result if it is news.
    pub(super) fn update_activity(&mut self, id: &Id, change: impl FnOnce(&mut ActivityChanged)) {
        let thread = self.thread(id);
        let is_stopping = thread.open_turns.iter().any(|open| open.stop.has_outcome());
        let working = thread.running || thread.starting.is_some() || is_stopping;
        let view = self.view(id);
        let held =
            ActivityChanged { thread_status: view.thread_status.clone(), busy: view.busy, error: view.error.clone() };
        let mut activity = ActivityChanged { busy: working || shapes::waits_for_host(view), ..held.clone() };
        change(&mut activity);
        // Turn events move the snapshot too, so the last values sent and those held can each be out of date.
        if self.thread(id).last_activity.replace(activity.clone()).as_ref() != Some(&activity) || held != activity {
            self.emit(id, Payload::ConversationActivityChanged(activity.into()));
        }
    }

    pub(super) fn set_error(&mut self, id: &Id, error: &Error) {
        self.update_activity(id, |activity| activity.error = Some(error.message.clone()));
    }

    pub(super) fn on_thread_status(&mut self, id: &Id, params: &Json) {
        let Some(status) = project::thread_status(&params["status"]) else {
            return self.diagnose(DiagnosticLevel::Info, "unknown_value", "skipped an unknown thread status".into());
        };
        let thread = self.thread(id);
        thread.running = matches!(status, ThreadStatus::Active(_));
        let summary_status = match status {
            _ if thread.running || thread.starting.is_some() => SummaryStatus::Active,
            ThreadStatus::SystemError => SummaryStatus::Error,
            _ => SummaryStatus::Idle,
        };
        self.update_summary(id, |summary| summary.status = summary_status);
        self.update_activity(id, |activity| {
            if status == ThreadStatus::SystemError {
                activity.error.get_or_insert_with(|| "the conversation met a system error".into());
            }
            activity.thread_status = Some(status);
        });
        if !self.thread(id).running {
            self.expect_outcomes(id);
            self.drain_queue(id);
        }
    }

    pub(super) fn on_turn_started(&mut self, id: &Id, params: &Json) {
        let Some(turn) = project::turn(&params["turn"]) else { return self.malformed("turn/started") };
        let root = id_at(&params["turn"], "rootTurnId").filter(|root| *root != turn.id);
        if let Some(root) = &root {
            // A review announces itself under an id that none of its items use, possibly before its response.
            if self.thread(id).starting.as_ref().is_some_and(|start| start.is_review) {
                self.enter_turn(id, root);
            }
            if self.has_seen_turn(id, root) {
                self.open_turn(id, root).into_iter().for_each(|review| review.stray_id = Some(turn.id.clone()));
                return;
            }
            self.thread(id).root_turn = Some(root.clone());
        }
        if !self.has_seen_turn(id, &turn.id) {
            self.start_turn(id, &turn.id, turn.started_at, true);
        }
        if let Some((open, root)) = self.open_turn(id, &turn.id).zip(root) {
            open.root = Some(root.clone());
            self.stop_if_orphaned(id, &turn.id, &root);
        }
    }

    pub(super) fn has_seen_turn(&mut self, id: &Id, turn: &Id) -> bool {
        self.open_turn(id, turn).is_some()
            || self.thread(id).ended_turns.contains(turn)
            || self.state(id).turn(turn).is_some_and(|turn| turn.status != TurnStatus::InProgress)
    }

    /// Starts the turn if this is the first sign of it. False means that it is over and no longer loaded.
    pub(super) fn enter_turn(&mut self, id: &Id, turn: &Id) -> bool {
        if !self.has_seen_turn(id, turn) && !self.is_on_older_page(id, turn) {
            let thread = self.thread(id);
            let (was_running, is_ours) = (thread.running, thread.starting.is_some());
            self.start_turn(id, turn, None, is_ours);
            // It may be a late item of a turn that ended before we loaded the conversation.
            if !was_running && !is_ours {
                self.expect_outcomes(id);
            }
        }
        self.state(id).turn(turn).is_some()
    }

    /// The server's turn ids are version 7 UUIDs, which sort by time.
    fn is_on_older_page(&self, id: &Id, turn: &Id) -> bool {
        let timed = |id: &Id| Uuid::try_parse(id).ok().filter(|uuid| uuid.get_version_num() == 7);
        let view = self.view(id);
        view.history_state.has_older
            && timed(turn).zip(view.turn_ids.first().and_then(timed)).is_some_and(|(turn, oldest)| turn < oldest)
    }

    pub(super) fn start_turn(&mut self, id: &Id, turn: &Id, started_at: Option<Timestamp>, observed_start: bool) {
        self.withdraw_async_questions(id);
        let plan_mode = self.view(id).plan_mode;
        let thread = self.thread(id);
        // With two turns open, the totals cannot be told apart.
        let is_alone = observed_start && thread.open_turns.is_empty();
        let baseline = if is_alone { thread.token_totals.map_or(Baseline::Awaited, Baseline::Known) } else { Baseline::Unknown };
        thread.open_turns.iter_mut().for_each(|other| other.baseline = Baseline::Unknown);
        let plan_mode = thread.starting.as_ref().and_then(|start| start.plan_mode).unwrap_or(plan_mode);
        thread.open_turns.push(OpenTurn {
            id: turn.clone(),
            observed_start,
            baseline,
            plan_mode,
            ..Default::default()
        });
        thread.running = true;
        thread.reported_files = Default::default();
        self.read_missing_summary(id);
        self.count_turn(id, turn);
        let started_at = started_at.unwrap_or(self.clock.wall);
        self.emit_in_turn(id, turn, Payload::TurnStarted(TurnStarted { started_at }.into()));
        self.claim_turn_for_compaction(id, turn);
        self.update_activity(id, |_| {});
    }

    /// Shows in the summary a turn that is about to start.
    pub(super) fn count_turn(&mut self, id: &Id, turn: &Id) {
        let count = self.view(id).turns.len() + usize::from(self.state(id).turn(turn).is_none());
        let now = self.clock.wall;
        self.update_summary(id, |summary| {
            (summary.status, summary.turn_count, summary.updated_at) = (SummaryStatus::Active, count as u64, now);
        });
    }

    pub(super) fn on_turn_completed(&mut self, id: &Id, params: &Json) {
        let Some(turn) = project::turn(&params["turn"]) else { return self.malformed("turn/completed") };
        let mut open = self.thread(id).open_turns.iter();
        if !open.any(|open| open.stray_id.as_ref() == Some(&turn.id)) {
            self.enter_turn(id, &turn.id);
            self.complete_turn(id, turn);
        }
    }

    /// Publishes the end of an open turn; does nothing for any other.
    pub(super) fn complete_turn(&mut self, id: &Id, turn: Turn) {
        self.cancel_host_work(id, &turn.id);
        let Some(mut turn) = self.unless_stopping(id, turn) else { return self.update_activity(id, |_| {}) };
        self.flush_texts(id, &turn.id);
        self.fail_if_blocked(id, &mut turn);
        let thread = self.thread(id);
        let Some(place) = thread.open_turns.iter().position(|open| open.id == turn.id) else { return };
        let (turn_id, tickets) = (turn.id.clone(), thread.open_turns.remove(place).tickets);
        thread.note_ended(&turn.id);
        if thread.reads_in_flight > 0 {
            thread.seen_while_reading.insert(turn.id.clone());
        }
        let other_is_active = self.view(id).active_turn_id.as_ref().is_some_and(|active| *active != turn.id);
        let thread = self.thread(id);
        thread.running &= other_is_active;
        let is_last = !other_is_active && thread.starting.is_none();
        self.stop_expecting_outcomes(id);
        if turn.status == TurnStatus::InProgress {
            turn.status = TurnStatus::Failed;
        }
        if is_last {
            let status = if turn.status == TurnStatus::Failed { SummaryStatus::Error } else { SummaryStatus::Idle };
            self.update_summary(id, |summary| summary.status = status);
        }
        self.confirm_prompts(id, &turn);
        let error = self.publish_outcome(id, turn);
        tickets.iter().for_each(|ticket| self.hand_over_turn(id, &turn_id, ticket));
        self.update_activity(id, |activity| {
            if is_last {
                (activity.thread_status, activity.error) = (Some(ThreadStatus::Idle), error);
            }
        });
        self.read_missing_summary(id);
        self.drain_queue(id);
    }

    /// Gives a turn that has ended to the ticket of its prompt.
    pub(super) fn hand_over_turn(&self, id: &Id, turn: &Id, ticket: &Ticket) {
        let state = self.state(id);
        if let Some(held) = state.turn(turn) {
            ticket.end(EndedTurn { turn: held.clone(), messages: state.messages_in_turn(turn).cloned().collect() });
        }
    }

    /// Emits `turn.completed`, and returns the turn's error message.
    pub(super) fn publish_outcome(&mut self, id: &Id, turn: Turn) -> Option<String> {
        let running = self.outliving_commands(id, &turn.id);
        self.jobs.extend((!running.is_empty()).then(|| Job::CheckCommands(id.clone(), running.clone())));
        let held = self.state(id).turn(&turn.id);
        // The same error came just before, and a reset time that it gave as a wait counts from then.
        let reported = |error: &TurnError| held?.error.clone().filter(|held| held.message == error.message);
        let error = turn.error.map(|error| match reported(&error) {
            Some(reported) => TurnError { resets_at: reported.resets_at, ..error },
            None => self.with_reset(error),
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
        };
        self.emit_in_turn(id, &turn.id, Payload::TurnCompleted(completed.into()));
        message
    }

    pub(super) fn on_turn_error(&mut self, id: &Id, turn: &Id, params: &Json) {
        let Some(error) = project::turn_error(&params["error"]) else { return self.malformed("error") };
        self.enter_turn(id, turn);
        if self.open_turn(id, turn).is_none() {
            return self.warn_about(
                id,
                "late_error",
                format!("a turn that has ended reported: {}", crate::transport::redact(&error.message, &[])),
            );
        }
        let (error, will_retry) = (self.with_reset(error), params["willRetry"] == true);
        self.doubt_baseline(id, turn);
        let was_active = self.view(id).active_turn_id.as_ref() == Some(turn);
        self.emit_in_turn(id, turn, Payload::TurnError(TurnErrored { error, will_retry }.into()));
        if will_retry {
            self.discard_open_texts(id, turn);
        } else if was_active {
            self.thread(id).running = false;
            self.update_summary(id, |summary| summary.status = SummaryStatus::Error);
            self.expect_outcomes(id);
        }
        self.update_activity(id, |_| {});
    }

    pub(super) fn on_rerouted(&mut self, id: &Id, turn: &Id, params: &Json) {
        let [from_model, to_model, reason] =
            ["fromModel", "toModel", "reason"].map(|key| text_at(params, key).unwrap_or_default());
        self.emit_in_turn(id, turn, Payload::TurnModelRerouted(ModelRerouted { from_model, to_model, reason }.into()));
    }

    /// A frame was skipped that may have ended any turn.
    pub(super) fn doubt_open_turns(&mut self) {
        let open = self.threads.iter().filter(|(_, thread)| !thread.open_turns.is_empty());
        for id in open.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.expect_outcomes(&id);
        }
    }

    /// Arranges to ask how the open turns ended, unless the server says so first.
    pub(super) fn expect_outcomes(&mut self, id: &Id) {
        let thread = self.thread(id);
        if !thread.open_turns.is_empty() && thread.outcome_alarm.is_none() {
            let wait = GRACE * (1 << thread.outcome_requests);
            self.thread(id).outcome_alarm = Some(self.clock.set(wait, Timer::Unreported(id.clone())));
        }
    }

    /// Calls that off, if no turn is open any more.
    pub(super) fn stop_expecting_outcomes(&mut self, id: &Id) {
        let thread = self.thread(id);
        if thread.open_turns.is_empty() {
            thread.outcome_requests = 0;
            let alarm = thread.outcome_alarm.take();
            self.clock.cancel(alarm.as_ref());
        }
    }

    pub(super) fn ask_for_outcomes(&mut self, id: &Id) {
        let Some(thread) = self.threads.get_mut(id) else { return };
        thread.outcome_alarm = None;
        let (id, params) = (id.clone(), json!({ "threadId": id, "limit": 25, "itemsView": "notLoaded" }));
        self.submit(
            "thread/turns/list",
            params,
            Box::new(move |engine, page| {
                if engine.threads.contains_key(&id) {
                    engine.take_outcomes(&id, list_at(&page.unwrap_or_default(), "data"));
                }
            }),
        );
    }

    fn take_outcomes(&mut self, id: &Id, newest_first: &[Json]) {
        for turn in newest_first.iter().rev().filter_map(project::turn) {
            if turn.status != TurnStatus::InProgress {
                self.complete_turn(id, turn);
            }
        }
        // Only a turn that is not the running one is overdue.
        let active = self.view(id).active_turn_id.clone();
        let thread = self.thread(id);
        let running = active.filter(|_| thread.running);
        let is_overdue = |open: &OpenTurn| Some(&open.id) != running.as_ref() && !open.stop.has_outcome();
        if !thread.open_turns.iter().any(is_overdue) {
            return;
        }
        if thread.outcome_requests + 1 < MAX_OUTCOME_REQUESTS {
            thread.outcome_requests += 1;
            self.expect_outcomes(id);
        } else {
            thread.outcome_requests = 0;
            let error = Error::new(ErrorCode::ProtocolError, "the server went idle without saying how the turn ended");
            let overdue = thread.open_turns.iter_mut().filter(|open| is_overdue(open));
            overdue.flat_map(|open| open.tickets.drain(..)).for_each(|ticket| ticket.fail(&error));
            self.warn("unreported_turn", error.message);
        }
        self.send_next_queued(id);
    }
}
