//! How far the recording of a turn's files is. The runtime does the recording, as the steps here tell it to.

use crate::engine::context::Scope;
use crate::engine::{Engine, Job};
use crate::model::*;

/// What to do once the checkpoint before a turn is taken, or has failed.
pub(crate) type AfterCheckpoint = Box<dyn FnOnce(&mut Engine, Result<()>) + Send>;

/// A conversation's steps are carried out in order.
pub(crate) enum CheckpointStep {
    /// Takes the checkpoint before a turn in this directory, after ending a recording that is still open.
    Begin(String, AfterCheckpoint),
    Name(Id),
    /// Takes the checkpoint after the turn. A turn that is named waits for `finish_recording`.
    End(Option<Id>),
    /// No turn started.
    Cancel,
    /// The turn may run on, and we shall not hear of its end.
    Abandon,
    /// The conversation was deleted.
    Forget,
}

#[derive(Default)]
pub(crate) struct Checkpoints(Stage);

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    /// The turn has no id yet.
    Starting,
    Running(Id),
    /// The server has ended the turn, whose outcome waits for the checkpoint after it.
    Ending(Id),
}

impl Checkpoints {
    pub fn is_starting(&self) -> bool {
        matches!(self.0, Stage::Starting)
    }

    /// The turn whose last checkpoint is yet to be taken.
    pub fn turn(&self) -> Option<&Id> {
        match &self.0 {
            Stage::Running(turn) | Stage::Ending(turn) => Some(turn),
            _ => None,
        }
    }

    pub fn ending(&self) -> Option<&Id> {
        self.turn().filter(|_| matches!(self.0, Stage::Ending(_)))
    }

    pub fn begin(&mut self, scope: &mut Scope<'_>, cwd: &str, then: AfterCheckpoint) {
        self.step(scope, Stage::Starting, CheckpointStep::Begin(cwd.into(), then));
    }

    pub fn name(&mut self, scope: &mut Scope<'_>, turn: &Id) {
        self.step(scope, Stage::Running(turn.clone()), CheckpointStep::Name(turn.clone()));
    }

    pub fn end(&mut self, scope: &mut Scope<'_>) {
        if let Stage::Running(turn) = &self.0 {
            self.step(scope, Stage::Ending(turn.clone()), CheckpointStep::End(Some(turn.clone())));
        }
    }

    /// No outcome waits any longer. A recording that is open gets `last` as its last step.
    pub fn finish(&mut self, scope: &mut Scope<'_>, last: Option<CheckpointStep>) {
        match last.filter(|_| matches!(self.0, Stage::Starting | Stage::Running(_))) {
            Some(last) => self.step(scope, Stage::Idle, last),
            None => self.0 = Stage::Idle,
        }
    }

    fn step(&mut self, scope: &mut Scope<'_>, stage: Stage, step: CheckpointStep) {
        self.0 = stage;
        scope.cx.jobs.push(Job::Checkpoint(scope.id.clone(), step));
    }
}
