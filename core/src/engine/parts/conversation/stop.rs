//! How far a turn is with being stopped. The server stops only the model, so we also end the turn's commands and agents.

use std::collections::{BTreeSet, VecDeque};

use crate::engine::context::{Pending, Settle};
use crate::model::*;

const STOPPED_TURNS_KEPT: usize = 64;

/// Someone who asked for an interrupt.
pub(crate) struct Interrupter {
    /// Absent when nobody waits for the outcome, as after a time-out.
    caller: Option<Settle<()>>,
    keeps_commands: bool,
}

impl Interrupter {
    pub const UNHEARD: Self = Self { caller: None, keeps_commands: false };

    pub fn new(keeps_commands: bool) -> (Self, Pending<()>) {
        let (caller, pending) = Pending::channel();
        (Self { caller: Some(caller), keeps_commands }, pending)
    }

    pub fn is_heard(&self) -> bool {
        self.caller.is_some()
    }

    pub fn keeps_commands(&self) -> bool {
        self.keeps_commands
    }

    pub fn answer(self, result: Result<()>) {
        self.caller.into_iter().for_each(|caller| caller.send(result.clone()));
    }
}

#[derive(Default)]
pub(crate) struct Stop {
    /// The sub-agents that the turn started.
    agents: BTreeSet<Id>,
    /// Interrupts that are to end the turn's work too, and have not done so yet.
    under_way: usize,
    /// The server's outcome, held back meanwhile so that `turn.completed` means that the work has ended.
    outcome: Option<Turn>,
}

impl Stop {
    pub fn note_agents(&mut self, agents: impl IntoIterator<Item = Id>) {
        self.agents.extend(agents);
    }

    pub fn started_agent(&self, agent: &Id) -> bool {
        self.agents.contains(agent)
    }

    pub fn is_under_way(&self) -> bool {
        self.under_way > 0
    }

    pub fn has_outcome(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn begin(&mut self) {
        self.under_way += 1;
    }

    pub fn hold(&mut self, outcome: Turn) {
        self.outcome = Some(outcome);
    }

    pub fn take_outcome(&mut self) -> Option<Turn> {
        self.outcome.take()
    }

    /// Gives back the outcome that was held.
    pub fn end(&mut self) -> Option<Turn> {
        self.under_way = self.under_way.saturating_sub(1);
        self.outcome.take()
    }
}

/// What is left to end of a turn that the server has interrupted.
pub(crate) struct Work {
    pub conversation: Id,
    pub turn: Id,
    /// Each sub-agent, with a turn of its own that runs or has left commands running.
    pub agents: Vec<(Id, Id)>,
    pub(in crate::engine) callers: Vec<Interrupter>,
    /// Whether the turn's outcome waits for this work.
    pub(in crate::engine) holds_outcome: bool,
}

/// The latest turns that were stopped with their work. Their sub-agents and commands may still be starting.
#[derive(Default)]
pub(crate) struct StoppedTurns(VecDeque<Id>);

impl StoppedTurns {
    pub fn add(&mut self, turn: &Id) {
        if self.0.len() == STOPPED_TURNS_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(turn.clone());
    }

    pub fn contains(&self, turn: &Id) -> bool {
        self.0.contains(turn)
    }
}
