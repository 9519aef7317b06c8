//! Putting a checkpoint on each side of a turn. The turn's start waits for the first, and its outcome for the second.

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::parts::{CheckpointStep, Start};
use crate::engine::{Engine, invalid_state};
use crate::model::*;
use crate::protocol::Request;

impl Conversation<'_> {
    /// Sends the request that starts a turn, after a checkpoint if the conversation has them. If there can be none, `then`
    /// gets that error in place of a response. The request is made late, so that it names the settings of that moment.
    pub(super) fn request_after_checkpoint<R: Request>(
        &mut self,
        start: &Start,
        request: impl FnOnce(&mut Conversation<'_>) -> R + Send + 'static,
        then: impl FnOnce(&mut Conversation<'_>, &str, Result<R::Response>) -> Result<()> + Send + 'static,
    ) -> Pending<()> {
        let (settle, pending) = Pending::channel();
        let send = move |it: &mut Conversation<'_>, allowed: Result<()>| match allowed.map(|()| request(it)) {
            Ok(request) => {
                let method = request.method().to_owned();
                it.submit(request, move |it, response| settle.send(then(it, &method, response)));
            }
            Err(error) => settle.send(then(it, "", Err(error))),
        };
        // A compaction changes no file, so it need not wait.
        if !self.query().has_checkpoints() || self.own().starts.is_compaction() {
            send(self, Ok(()));
            return pending;
        }
        let (id, start, cwd) = (self.id.clone(), start.clone(), self.query().cwd().to_owned());
        // Actions made after this one must not reach the server first.
        let (order, recorded) = (self.join_order(), cwd.clone());
        let proceed = move |engine: &mut Engine, taken: Result<()>| {
            let it = &mut engine.conversation(&id);
            let allowed = it.query().check_loaded().and(taken).and_then(|()| {
                if start.is_unwanted() {
                    return Err(Error::new(ErrorCode::Cancelled, "the turn was stopped before it was sent"));
                }
                let is_same = it.own().starts.is_current(&start) && it.query().cwd() == recorded;
                is_same.then_some(()).ok_or_else(|| invalid_state("the conversation was loaded anew as its turn began"))
            });
            send(it, allowed);
            drop(order);
        };
        let (own, scope) = &mut self.split();
        own.checkpoints.begin(scope, &cwd, Box::new(proceed));
        pending
    }

    /// A start was answered. If no turn came of it, its recording ends.
    pub(super) fn end_unused_recording(&mut self, result: &Result<()>) {
        if self.own().checkpoints.is_starting() {
            let is_refused = result.as_ref().is_err_and(Error::is_refusal);
            self.stop_recording(Some(if is_refused { CheckpointStep::Cancel } else { CheckpointStep::End(None) }));
        }
    }

    /// A turn has started. One that we did not ask for, such as a goal's, gets its checkpoint as soon as can be.
    pub(super) fn record_turn(&mut self, turn: &Id) {
        if !self.own().checkpoints.is_starting() {
            self.release_recorded_outcome();
            // What a sub-agent does belongs to the turn that it works for.
            let is_subagent =
                self.engine.store().summary(self.id).is_some_and(|it| it.parent_conversation_id.is_some());
            if is_subagent || !self.query().has_checkpoints() || !self.query().is_loaded() {
                return;
            }
            let id = self.id.clone();
            let warn = move |engine: &mut Engine, taken: Result<()>| {
                if let Err(error) = taken {
                    engine.events().warn_about(&id, "checkpoint_failed", format!("the turn runs on, but {error}"));
                }
            };
            let (own, scope) = &mut self.split();
            own.checkpoints.begin(scope, own.settings.cwd(), Box::new(warn));
        }
        let (own, scope) = &mut self.split();
        own.checkpoints.name(scope, turn);
    }

    /// Keeps the outcome of a turn until its last checkpoint is taken, so that what the host does to files on hearing of
    /// the outcome is not taken for the turn's work. Gives back any other outcome.
    pub(super) fn unless_recording(&mut self, outcome: Turn) -> Option<Turn> {
        if self.own().checkpoints.turn() != Some(&outcome.id) {
            return Some(outcome);
        }
        let (own, scope) = &mut self.split();
        own.checkpoints.end(scope);
        own.turns.get_mut(&outcome.id)?.stop.hold(outcome);
        None
    }

    /// The checkpoint after a turn is taken, or has failed.
    pub fn finish_recording(&mut self, turn: &Id) {
        if self.own().checkpoints.ending() == Some(turn) {
            self.release_recorded_outcome();
        }
    }

    /// Also is called when the server goes on to another turn, whose events must come after this one's end.
    pub(super) fn release_recorded_outcome(&mut self) {
        let Some(turn) = self.own().checkpoints.ending().cloned() else { return };
        self.stop_recording(None);
        if let Some(outcome) = self.open_turn(&turn).and_then(|open| open.stop.take_outcome()) {
            self.with_origin(Origin::Notification, |it| it.complete_turn(outcome));
        }
    }

    /// We shall not hear how the turn ends.
    pub(super) fn lose_recording(&mut self) {
        let (link, is_ours) = (&self.engine.cx.link, self.engine.cx.options.owns_server());
        // On close, the runtime ends the recording once the server is gone.
        let last = if is_ours && !link.is_up() { CheckpointStep::End(None) } else { CheckpointStep::Abandon };
        self.stop_recording(Some(last).filter(|_| !link.is_closed()));
    }

    fn stop_recording(&mut self, last: Option<CheckpointStep>) {
        let (own, scope) = &mut self.split();
        own.checkpoints.finish(scope, last);
    }
}
