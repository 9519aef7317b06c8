//! Holding a `run` or `stream` to its budget, and taking up its work again after a failure.

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::parts::transcript::{has_output, has_prompt};
use crate::engine::parts::{PromptStage, Run};
use crate::model::*;

const SUPERSEDED: &str = "the conversation has gone on with another turn";

/// How a retry goes on.
pub(crate) enum Retry {
    /// The server never took the prompt, so the caller sends it.
    Send,
    /// The server has been asked to go on, or has a turn of the run's that needs only following.
    UnderWay(Pending<()>),
}

impl Conversation<'_> {
    pub fn add_run(&mut self, run: &Run) {
        self.engine.runs.add(run);
    }

    /// Adds the turn's latest usage to each run that pays for it, and stops one that has passed its budget.
    pub(super) fn count_usage(&mut self, turn: &Id) {
        let Some(usage) = self.state().turn(turn).and_then(|held| held.execution_usage.clone()) else { return };
        let is_open = self.own().turns.get(turn).is_some();
        for run in self.engine.runs.paying_for(self.id, turn, self.own().turns.latest_root()) {
            let was_within = run.check_budget().is_ok();
            run.count(self.id, &usage, is_open, has_output(self.state(), turn));
            if let Err(error) = run.check_budget() {
                self.engine.conversation(&run.conversation()).stop_run(&run, &error, was_within);
            }
        }
    }

    /// Each report past the budget comes here, so that a turn whose interrupt failed is asked again.
    fn stop_run(&mut self, run: &Run, error: &Error, is_first: bool) {
        let last_try = run.last_try();
        if last_try.turn_id().is_none() {
            last_try.fail(error);
            self.abandon(&last_try);
        }
        for turn in run.turns() {
            let is_stopping = self.own().turns.get(&turn).map(|open| open.stop.is_under_way());
            if is_stopping.map_or(is_first, |is_stopping| !is_stopping) {
                self.stop_unheard(&turn);
            }
        }
    }

    pub(super) fn note_prompt_shown(&mut self) {
        self.engine.runs.of(self.id).iter().for_each(Run::note_prompt_shown);
    }

    /// Announces a retry and gives the run its next try, unless it is certain already that the run cannot go on.
    pub fn schedule_retry(&mut self, run: &Run, cause: Error, scheduled: RetryScheduled) -> bool {
        let (turn, is_lost) = (run.turns().pop(), cause.code == ErrorCode::ConnectionLost);
        // A slash command has no message, and nothing that a continuation could take up.
        let is_command = turn.is_some() && run.message_id().is_none();
        // A turn can fail before it reads its prompt, as when the compaction before it does.
        let is_unread = turn.is_some() && !is_lost && !run.is_prompt_shown();
        let is_superseded = turn.is_some() && !is_lost && self.view().busy;
        let is_gone = self.engine.cx.link.is_closed() || (is_lost && self.query().is_ephemeral());
        if is_command || is_unread || is_superseded || is_gone || run.is_final() {
            return false;
        }
        self.scope().publish(turn, Payload::TurnRetryScheduled(scheduled.into()));
        run.add_try(self.view().seq, cause);
        true
    }

    /// Tells listeners that the run's last retry, which they have heard of, started no turn.
    pub fn announce_cancelled_retry(&mut self, run: &Run, error: &Error) {
        if self.engine.store().conversation(self.id).is_some() && !self.engine.cx.link.is_closed() {
            let cancelled = RetryCancelled { reason: error.message.clone() };
            self.scope().publish(run.turns().pop(), Payload::TurnRetryCancelled(cancelled.into()));
        }
    }

    /// Ends the runs that wait to retry, with this error.
    pub fn cancel_retries(&mut self, error: &Error) {
        for run in self.engine.runs.of(self.id).iter().filter(|run| run.is_waiting()) {
            run.last_try().fail(error);
            self.abandon(&run.last_try());
        }
    }

    /// A prompt is starting, after which the model could not tell what a continuation is meant to go on with.
    pub(super) fn supersede_retries(&mut self) {
        for run in self.engine.runs.of(self.id).iter().filter(|run| run.is_waiting() && !run.turns().is_empty()) {
            run.last_try().fail(&run.give_up(SUPERSEDED));
        }
    }

    /// Goes on with a run whose wait is over, by what the loaded conversation shows of its earlier tries.
    pub fn retry(&mut self, run: &Run, options: &SendOptions) -> Result<Retry> {
        let progress = run.last_try();
        progress.check()?;
        self.query().check_loaded()?;
        let Some(turn) = self.last_turn_of(run) else {
            let is_in_doubt = run.tries().iter().any(|it| it.is_unanswered());
            return match run.turns().is_empty() {
                false => Err(run.give_up("the server took the prompt and has not stored it")),
                true if is_in_doubt && (self.view().busy || run.message_id().is_none()) => {
                    Err(run.give_up("the server may have taken the prompt"))
                }
                true => Ok(Retry::Send),
            };
        };
        run.adopt(&turn.id);
        self.count_usage(&turn.id);
        progress.check()?;
        let was_seen_to_end = run.tries().iter().filter_map(|it| it.ended_turn()).any(|it| it.turn.id == turn.id);
        let is_cut = turn.status == TurnStatus::Interrupted && turn.interruption != Some(Interruption::Stopped);
        let is_open = self.own().turns.get(&turn.id).is_some();
        // A server that outlived the connection still runs the turn, or has ended it meanwhile.
        if is_open || !(was_seen_to_end || is_cut || turn.status == TurnStatus::InProgress) {
            progress.move_to(PromptStage::Started { message_id: None, turn_id: turn.id.clone() });
            run.note_prompt_shown();
            match self.open_turn(&turn.id) {
                Some(open) => open.add_follower(progress),
                None => progress.end(self.state(), &turn.id),
            }
            return Ok(Retry::UnderWay(Pending::ready(Ok(()))));
        }
        let first = run.turns().first().cloned().unwrap_or(turn.id.clone());
        if !has_prompt(self.state(), &first) {
            return Err(run.give_up("the server has not stored the prompt"));
        }
        let mut later = self.view().turns.iter().skip_while(|held| held.id != turn.id).skip(1);
        if later.any(|held| has_prompt(self.state(), &held.id)) || self.query().check_free().is_err() {
            return Err(run.give_up(SUPERSEDED));
        }
        self.query().check_access(options)?;
        let started = self.start_continuation(options, Some(progress), Vec::new());
        run.note_prompt_shown();
        Ok(Retry::UnderWay(started))
    }

    /// The run's latest turn that the conversation holds. It may be one whose start got no answer.
    fn last_turn_of(&self, run: &Run) -> Option<Turn> {
        let state = self.state();
        let of_prompt = run.message_id().and_then(|id| state.message(&id)?.turn_id.clone());
        let known = of_prompt.into_iter().chain(run.turns()).filter_map(|turn| state.turn_index(&turn)).max()?;
        let was_continued = || {
            let last_sent = run.tries().into_iter().rfind(|it| !matches!(it.reached(), PromptStage::Waiting));
            last_sent.is_some_and(|it| it.is_unanswered() && it.reached().message_id().is_none())
        };
        let turns = &state.snapshot.turns;
        let next = turns.get(known + 1).filter(|next| was_continued() && !has_prompt(state, &next.id));
        next.or(turns.get(known)).map(|turn| Turn::clone(turn))
    }
}
