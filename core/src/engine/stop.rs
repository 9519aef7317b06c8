//! Interrupting a turn. The server stops only the model, so we also end the turn's commands and sub-agents.

use std::collections::{BTreeSet, VecDeque};

use serde_json::json;
use tokio::sync::oneshot;

use super::{Engine, Job, Pending, Ticket, TicketState};
use crate::model::*;

const STOPPED_TURNS_KEPT: usize = 64;

/// Someone who waits for an interrupt to be done.
pub(super) struct Interrupter {
    settle: Option<oneshot::Sender<Result<()>>>,
    keeps_commands: bool,
}

impl Interrupter {
    const UNHEARD: Self = Self { settle: None, keeps_commands: false };

    pub fn answer(self, result: Result<()>) {
        self.settle.map(|settle| settle.send(result));
    }
}

/// How far an open turn is with being stopped.
#[derive(Default)]
pub(super) struct Stop {
    /// The sub-agents that the turn started.
    agents: BTreeSet<Id>,
    /// Interrupts that are to end the turn's work too, and have not done so yet.
    under_way: usize,
    /// The server's outcome, held back meanwhile so that `turn.completed` means that the work has ended.
    outcome: Option<Turn>,
}

impl Stop {
    pub fn has_outcome(&self) -> bool {
        self.outcome.is_some()
    }
}

/// The latest turns that were stopped with their work, whose sub-agents and commands may still be starting.
#[derive(Default)]
pub(super) struct StoppedTurns(VecDeque<Id>);

/// What is left to end of a turn that the server has interrupted.
pub(crate) struct Work {
    pub conversation: Id,
    pub turn: Id,
    /// Each sub-agent, with a turn of it that runs or has left commands running.
    pub agents: Vec<(Id, Id)>,
    callers: Vec<Interrupter>,
    holds_outcome: bool,
}

impl Engine {
    pub fn interrupt(&mut self, id: &Id, keeps_commands: bool) -> Pending<()> {
        let (settle, pending) = Pending::channel();
        let caller = Interrupter { settle: Some(settle), keeps_commands };
        let active = self.view(id).active_turn_id.clone();
        match (self.threads.get_mut(id).and_then(|thread| thread.starting.as_mut()), active) {
            (Some(start), _) => start.interrupt(caller),
            (None, Some(turn)) => self.interrupt_turn(id, &turn, vec![caller]),
            (None, None) => caller.answer(Ok(())),
        }
        pending
    }

    /// Stops a sub-agent's turn, or ends the commands that it has left running.
    pub fn stop_agent(&mut self, id: &Id, turn: &Id) -> Pending<()> {
        let (settle, pending) = Pending::channel();
        let callers = vec![Interrupter { settle: Some(settle), keeps_commands: false }];
        match self.open_turn(id, turn) {
            Some(_) => self.interrupt_turn(id, turn, callers),
            None => self.end_work(id, turn, callers, false),
        }
        pending
    }

    /// Nobody waits for this ticket's prompt any more: it is kept from starting, or interrupted.
    pub fn abandon(&mut self, id: &Id, ticket: &Ticket) {
        let state = ticket.state();
        ticket.fail(&Error::new(ErrorCode::Cancelled, "the caller stopped waiting for the turn"));
        let Some(thread) = self.threads.get_mut(id) else { return };
        if let TicketState::Started { turn_id, .. } = state {
            self.interrupt_turn(id, &turn_id, vec![Interrupter::UNHEARD]);
        } else if let Some(start) = thread.starting.as_mut().filter(|start| ticket.is(start.ticket.as_ref())) {
            start.interrupt(Interrupter::UNHEARD);
        } else {
            self.unqueue_tickets(id, |queued| ticket.is(Some(queued)));
        }
    }

    /// Interrupts a turn whose start was given up before it had an id.
    pub(super) fn interrupt_unfollowed(&mut self, id: &Id, turn: &Id) {
        self.note_stopped(turn);
        self.submit("turn/interrupt", json!({ "threadId": id, "turnId": turn }), Box::new(|_, _| {}));
    }

    pub(super) fn interrupt_turn(&mut self, id: &Id, turn: &Id, callers: Vec<Interrupter>) {
        let ends_work = callers.iter().any(|caller| !caller.keeps_commands);
        let Some(open) = self.open_turn(id, turn) else {
            return callers.into_iter().for_each(|caller| caller.answer(Ok(())));
        };
        open.stop.under_way += usize::from(ends_work);
        self.request_interrupt(id, turn, turn.clone(), callers, ends_work);
    }

    /// Asks the server to interrupt `turn`, which it knows as `named`.
    fn request_interrupt(&mut self, id: &Id, turn: &Id, named: Id, callers: Vec<Interrupter>, ends_work: bool) {
        let (params, id, turn) = (json!({ "threadId": id, "turnId": named }), id.clone(), turn.clone());
        let then = move |engine: &mut Engine, response: Result<Json>| {
            let is_refused = response.as_ref().is_err_and(|error| error.code == ErrorCode::Rejected);
            let is_active = engine.view(&id).active_turn_id.as_ref() == Some(&turn) && !engine.has_ended(&id, &turn);
            let stray = engine.open_turn(&id, &turn).and_then(|open| open.stray_id.clone());
            if let Some(stray) = stray.filter(|stray| is_refused && *stray != named) {
                return engine.request_interrupt(&id, &turn, stray, callers, ends_work);
            }
            // A turn that ended first leaves nothing to interrupt, which is what the caller wanted.
            let result = if is_refused && !is_active { Ok(()) } else { response.map(drop) };
            if result.is_ok() && ends_work {
                return engine.end_work(&id, &turn, callers, true);
            }
            engine.finish_stop(Work { conversation: id, turn, agents: Vec::new(), callers, holds_outcome: ends_work }, result);
        };
        self.submit("turn/interrupt", params, Box::new(then));
    }

    fn end_work(&mut self, id: &Id, turn: &Id, callers: Vec<Interrupter>, holds_outcome: bool) {
        self.note_stopped(turn);
        let agents = self.agents_of(id, turn);
        let work = Work { conversation: id.clone(), turn: turn.clone(), agents, callers, holds_outcome };
        if work.agents.is_empty() && self.running_commands(id, turn).is_empty() {
            self.finish_stop(work, Ok(()));
        } else {
            self.jobs.push(Job::EndWork(work));
        }
    }

    /// Lets out the turn's outcome if this was the last interrupt to hold it back, and answers the callers.
    pub fn finish_stop(&mut self, work: Work, result: Result<()>) {
        let Work { conversation, turn, callers, holds_outcome, .. } = work;
        if let Some(open) = self.open_turn(&conversation, &turn).filter(|_| holds_outcome) {
            open.stop.under_way = open.stop.under_way.saturating_sub(1);
            if let Some(outcome) = open.stop.outcome.take() {
                self.with_origin(Origin::Notification, |engine| engine.complete_turn(&conversation, outcome));
            }
        }
        if let Err(error) = &result
            && callers.iter().all(|caller| caller.settle.is_none())
            && self.check_link().is_ok()
        {
            self.warn_about(&conversation, "stop_failed", format!("the turn's work may still run: {error}"));
        }
        callers.into_iter().for_each(|caller| caller.answer(result.clone()));
    }

    /// Keeps the outcome of a turn whose work is still being ended, and gives back any other.
    pub(super) fn unless_stopping(&mut self, id: &Id, outcome: Turn) -> Option<Turn> {
        let is_stopping = self.open_turn(id, &outcome.id).is_some_and(|open| open.stop.under_way > 0);
        if !is_stopping || (self.agents_of(id, &outcome.id).is_empty() && self.running_commands(id, &outcome.id).is_empty()) {
            return Some(outcome);
        }
        let open = self.open_turn(id, &outcome.id)?;
        open.stop.outcome = Some(outcome);
        None
    }

    /// Whether the server has reported the turn's end, though we may not have published it.
    pub(super) fn has_ended(&self, id: &str, turn: &str) -> bool {
        let mut open = self.threads.get(id).into_iter().flat_map(|thread| &thread.open_turns);
        open.any(|open| open.id == turn && open.stop.has_outcome())
            || self.state(id).turn(turn).is_some_and(|turn| turn.status != TurnStatus::InProgress)
    }

    pub(super) fn note_agents(&mut self, id: &Id, turn: &Id, agents: impl IntoIterator<Item = Id>) {
        if let Some(open) = self.open_turn(id, turn) {
            open.stop.agents.extend(agents);
        }
    }

    /// The turns of other conversations that work for this one. The server names a sub-agent's root turn, and the
    /// turn's own items name those that it started, which is all there is for a sub-agent's own.
    fn agents_of(&self, id: &Id, turn: &Id) -> Vec<(Id, Id)> {
        let own = self.threads.get(id).and_then(|thread| thread.open_turns.iter().find(|open| open.id == *turn));
        let mut agents = BTreeSet::new();
        for (agent, thread) in self.threads.iter().filter(|(agent, _)| *agent != id) {
            let is_named = own.is_some_and(|open| open.stop.agents.contains(agent));
            // One that is being stopped already is left out, so that two agents never wait for each other.
            let turns = thread.open_turns.iter().filter(|open| open.stop.under_way == 0);
            let turns = turns.filter(|open| is_named || open.root.as_ref() == Some(turn)).map(|open| &open.id);
            let has_ended = |turn: &&Id| thread.open_turns.iter().all(|open| open.id != **turn);
            let turns = turns.chain(thread.commands.turns_under(turn).filter(has_ended));
            agents.extend(turns.map(|turn| (agent.clone(), turn.clone())));
        }
        agents.into_iter().collect()
    }

    fn note_stopped(&mut self, turn: &Id) {
        let StoppedTurns(turns) = &mut self.stopped_turns;
        if turns.len() == STOPPED_TURNS_KEPT {
            turns.pop_front();
        }
        turns.push_back(turn.clone());
    }

    /// A sub-agent's turn can start just after the turn that it works for was stopped.
    pub(super) fn stop_if_orphaned(&mut self, id: &Id, turn: &Id, root: &Id) {
        if self.stopped_turns.0.contains(root) {
            self.interrupt_turn(id, turn, vec![Interrupter::UNHEARD]);
        }
    }

    /// The same goes for a command.
    pub(super) fn end_command_if_stopped(&mut self, id: &Id, turn: &Id) {
        if self.stopped_turns.0.contains(turn) {
            self.end_work(id, turn, vec![Interrupter::UNHEARD], false);
        }
    }
}
