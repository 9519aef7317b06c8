//! Interrupting a turn. The server stops only the model, so we also end the turn's commands and sub-agents.

use super::Conversation;
use crate::engine::Job;
use crate::engine::context::Pending;
use crate::engine::parts::{Interrupter, PromptProgress, PromptStage, Work};
use crate::model::*;
use crate::protocol::InterruptTurn;

impl Conversation<'_> {
    pub fn interrupt(&mut self, keeps_commands: bool) -> Pending<()> {
        let (caller, pending) = Interrupter::new(keeps_commands);
        let caller = match self.engine.conversations.get_mut(self.id) {
            Some(own) => own.starts.interrupt(caller),
            None => Some(caller),
        };
        match (caller, self.view().active_turn_id.clone()) {
            (Some(caller), Some(turn)) => self.interrupt_turn(&turn, vec![caller]),
            (Some(caller), None) => caller.answer(Ok(())),
            (None, _) => {}
        }
        pending
    }

    /// Stops a sub-agent's turn, or ends the commands that the turn has left running.
    pub fn stop_agent(&mut self, turn: &Id) -> Pending<()> {
        let (caller, pending) = Interrupter::new(false);
        match self.open_turn(turn) {
            Some(_) => self.interrupt_turn(turn, vec![caller]),
            None => self.end_work(turn, vec![caller], false),
        }
        pending
    }

    /// As [`stop_agent`](Self::stop_agent), for any turn and with nobody waiting for the outcome.
    pub(super) fn stop_unheard(&mut self, turn: &Id) {
        match self.open_turn(turn) {
            Some(_) => self.interrupt_turn(turn, vec![Interrupter::UNHEARD]),
            None => self.end_work(turn, vec![Interrupter::UNHEARD], false),
        }
    }

    /// Nobody waits for this prompt any more, so it is kept from starting, or interrupted.
    pub fn abandon(&mut self, progress: &PromptProgress) {
        let stage = progress.stage();
        progress.fail(&Error::new(ErrorCode::Cancelled, "the caller stopped waiting for the turn"));
        if !self.is_known() {
            return;
        }
        let (own, scope) = &mut self.split();
        if let PromptStage::Started { turn_id, .. } = stage {
            self.interrupt_turn(&turn_id, vec![Interrupter::UNHEARD]);
        } else if own.starts.is_followed_by(progress) {
            own.starts.interrupt(Interrupter::UNHEARD);
        } else {
            own.queue.remove_followed(scope, |queued| queued == progress);
        }
    }

    /// Interrupts a turn whose start was given up before the turn had an id.
    pub(super) fn interrupt_unfollowed(&mut self, turn: &Id) {
        self.engine.stopped_turns.add(turn);
        self.engine.cx.send(InterruptTurn { thread_id: self.id.clone(), turn_id: turn.clone() });
    }

    pub(super) fn interrupt_turn(&mut self, turn: &Id, callers: Vec<Interrupter>) {
        let Some(open) = self.open_turn(turn) else {
            return callers.into_iter().for_each(|caller| caller.answer(Ok(())));
        };
        let ends_work = callers.iter().any(|caller| !caller.keeps_commands());
        if ends_work {
            open.stop.begin();
        }
        self.own_mut().turns.expect_interruption(Some(turn), Interruption::Stopped);
        self.request_interrupt(turn.clone(), turn.clone(), callers, ends_work);
    }

    /// Asks the server to interrupt `turn`, which the server knows as `named`.
    fn request_interrupt(&mut self, turn: Id, named: Id, callers: Vec<Interrupter>, ends_work: bool) {
        self.submit(InterruptTurn { thread_id: self.id.clone(), turn_id: named.clone() }, move |it, response| {
            let is_refused = response.as_ref().is_err_and(|error| error.code == ErrorCode::Rejected);
            let stray = it.own().turns.get(&turn).and_then(|open| open.stray_id().cloned());
            if let Some(stray) = stray.filter(|stray| is_refused && *stray != named) {
                return it.request_interrupt(turn, stray, callers, ends_work);
            }
            // A turn that ended first leaves nothing to interrupt, which is what the caller wanted.
            let is_active =
                it.view().active_turn_id.as_ref() == Some(&turn) && !it.own().turns.has_ended(it.state(), &turn);
            let result = if is_refused && !is_active { Ok(()) } else { response.map(drop) };
            if result.is_ok() && ends_work {
                return it.end_work(&turn, callers, true);
            }
            let work =
                Work { conversation: it.id.clone(), turn, agents: Vec::new(), callers, holds_outcome: ends_work };
            it.finish_stop(work, result);
        });
    }

    fn end_work(&mut self, turn: &Id, callers: Vec<Interrupter>, holds_outcome: bool) {
        self.engine.stopped_turns.add(turn);
        let agents = self.engine.conversations.agents_of(self.id, turn);
        let has_work = self.has_work(turn, &agents);
        let work = Work { conversation: self.id.clone(), turn: turn.clone(), agents, callers, holds_outcome };
        if has_work {
            self.engine.cx.jobs.push(Job::EndWork(work));
        } else {
            self.finish_stop(work, Ok(()));
        }
    }

    fn has_work(&self, turn: &Id, agents: &[(Id, Id)]) -> bool {
        !agents.is_empty() || !self.own().commands.running(turn).is_empty()
    }

    /// Publishes the turn's outcome if this was the last interrupt to hold it back, and answers the callers.
    pub fn finish_stop(&mut self, work: Work, result: Result<()>) {
        let Work { turn, callers, holds_outcome, .. } = work;
        if let Some(outcome) = self.open_turn(&turn).filter(|_| holds_outcome).and_then(|open| open.stop.end()) {
            self.with_origin(Origin::Notification, |it| it.complete_turn(outcome));
        }
        if let Err(error) = &result
            && !callers.iter().any(Interrupter::is_heard)
            && self.engine.cx.link.is_up()
        {
            self.engine.cx.events.warn_about(self.id, "stop_failed", format!("the turn's work may still run: {error}"));
        }
        callers.into_iter().for_each(|caller| caller.answer(result.clone()));
    }

    /// Keeps the outcome of a turn whose work is still being ended, and gives back any other.
    pub(super) fn unless_stopping(&mut self, outcome: Turn) -> Option<Turn> {
        let is_stopping = self.own().turns.get(&outcome.id).is_some_and(|open| open.stop.is_under_way());
        if !is_stopping || !self.has_work(&outcome.id, &self.engine.conversations.agents_of(self.id, &outcome.id)) {
            return Some(outcome);
        }
        self.open_turn(&outcome.id)?.stop.hold(outcome);
        None
    }

    /// A sub-agent's turn can start just after the turn that it works for was stopped.
    pub(super) fn stop_if_orphaned(&mut self, turn: &Id, root: &Id) {
        if self.engine.stopped_turns.contains(root) {
            self.interrupt_turn(turn, vec![Interrupter::UNHEARD]);
        }
    }

    /// A command can start just after its turn was stopped.
    pub(super) fn end_commands_if_stopped(&mut self, turn: &Id) {
        if self.engine.stopped_turns.contains(turn) {
            self.end_work(turn, vec![Interrupter::UNHEARD], false);
        }
    }

    /// The server no longer runs this command. `was_killed` tells that the command did not finish.
    pub fn lose_command(&mut self, item: &Id, was_killed: bool) {
        if self.is_known() {
            let (own, scope) = &mut self.split();
            own.commands.lose(scope, item, was_killed);
        }
    }
}
