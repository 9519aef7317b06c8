//! A conversation being unloaded, forgotten or removed.

use super::Conversation;
use crate::engine::parts::{Kept, publish_goal};
use crate::engine::{CheckpointStep, Job, invalid_state, not_found};
use crate::model::*;
use crate::protocol::{DeleteThread, EndAllTerminals};

impl Conversation<'_> {
    pub(super) fn lose_link(&mut self, error: &Error) {
        let own = self.own_mut();
        own.presence.unload();
        own.reverts.lose_link();
        own.usage.forget_totals();
        own.turns.expect_interruption(None, Interruption::ConnectionLost);
        self.stop_following(error, Resolution::SurfaceDisconnected);
    }

    /// The server unloaded the conversation. Its next action resumes it.
    pub(super) fn on_closed(&mut self) {
        let error = invalid_state(format!("the server closed conversation {}", self.id));
        self.own_mut().presence.unload();
        self.stop_following(&error, Resolution::ConversationClosed);
        self.show_as_stopped(None);
        self.fail_followed_prompts(&error);
    }

    /// Lets go of a conversation that must not be used as the server has it. Its next action resumes it.
    pub fn unload(&mut self, error: &Error) {
        if self.query().is_loaded() {
            self.own_mut().presence.unload();
            self.engine.cx.unsubscribe(self.id);
            self.stop_following(error, Resolution::ConversationClosed);
            self.show_as_stopped(Some(error));
        }
    }

    /// Takes back a conversation whose creation failed after the server had made it.
    pub fn undo_start(&mut self) {
        match self.query().is_ephemeral() {
            _ if self.engine.cx.link.is_closed() => {}
            true => self.discard(),
            false => {
                self.engine.cx.send(DeleteThread { thread_id: self.id.clone() });
                self.remove(RemovalReason::Deleted);
            }
        }
    }

    /// Ends an ephemeral conversation with its work, which nobody could reach afterwards.
    pub fn discard(&mut self) {
        if self.query().is_loaded() {
            drop(self.interrupt(false));
            self.engine.cx.send(EndAllTerminals { thread_id: self.id.clone() });
            self.engine.cx.unsubscribe(self.id);
        }
        self.remove(RemovalReason::Deleted);
    }

    /// Drops the transcript and the host's options, and keeps the conversation's place in the list.
    pub fn forget(&mut self) {
        self.engine.conversations.released.remove(self.id);
        let own = self.own();
        if !self.is_known() || own.presence.is_forgotten() || self.engine.cx.link.is_closed() {
            return;
        }
        if self.query().is_ephemeral() {
            return self.discard();
        }
        let is_subscribed = own.presence.is_loaded() || own.reads.is_under_way() || own.turns.any_open();
        self.release(&not_found(format!("conversation {} was forgotten", self.id)));
        let (own, scope) = &mut self.split();
        own.forget();
        if is_subscribed {
            scope.cx.unsubscribe(scope.id);
        }
        if scope.cx.events.store().conversation(scope.id).is_some() {
            publish_goal(scope, None, None);
            let (reason, state) = (HistoryReason::Resync, Some(ReplacedState::default()));
            let emptied = HistoryReplaced { reason, messages: Vec::new(), thread_status: None, state, kept: None };
            scope.update_summary(|summary| summary.turn_count = 0);
            scope.emit(Payload::ConversationHistoryReplaced(emptied.into()));
        }
        self.deselect();
        self.engine.list().enforce_limit();
    }

    /// Takes the conversation out of the list, once, and drops its state. What the host chose outlasts archiving.
    pub fn remove(&mut self, reason: RemovalReason) {
        if reason == RemovalReason::Archived && self.own().presence.is_held() {
            let settings = &self.own().settings;
            let kept = Kept::new(settings.cwd(), settings.host(), settings.setup(), false);
            self.engine.conversations.released.add(self.id, kept);
        }
        if self.is_known() {
            self.release(&not_found(format!("conversation {} was {reason}", self.id)));
            self.engine.conversations.remove(self.id);
        }
        if reason == RemovalReason::Deleted {
            self.engine.conversations.released.remove(self.id);
            self.engine.cx.jobs.push(Job::Checkpoint(self.id.clone(), CheckpointStep::Forget));
        }
        self.engine.cx.events.publish_removal(self.id, reason);
        self.deselect();
    }

    fn release(&mut self, error: &Error) {
        self.cancel_retries(error);
        self.stop_following(error, Resolution::ConversationRemoved);
        let (own, scope) = &mut self.split();
        own.queue.clear(scope, error);
        own.paging.settle(Err(error.clone()));
    }

    fn deselect(&mut self) {
        if self.engine.cx.surface().active_conversation_id.as_ref() == Some(self.id) {
            self.engine.list().select(None, false);
        }
    }

    /// Ends whatever waits on the conversation's turns. No `turn.completed` is made up.
    fn stop_following(&mut self, error: &Error, reason: Resolution) {
        self.lose_recording();
        self.leave_realtime(error);
        let (own, scope) = &mut self.split();
        own.starts.fail(&mut scope.cx.clock, error);
        own.turns.lose_all(error);
        own.outcome_poll.cancel(scope);
        self.stop_awaiting_access(Err(error.clone()));
        self.engine.requests().withdraw_all(self.id, reason);
        let (own, scope) = &mut self.split();
        own.commands.lose_all(scope, reason);
        if reason != Resolution::ConversationRemoved {
            own.unconfirmed.doubt_unechoed(scope, error);
        }
    }

    pub(super) fn show_as_stopped(&mut self, error: Option<&Error>) {
        // No server will ever say how an ephemeral conversation's turn ended.
        if let Some(cut) = self.view().turns.last().filter(|turn| turn.status == TurnStatus::InProgress)
            && self.query().is_ephemeral()
        {
            self.publish_outcome(Turn { status: TurnStatus::Interrupted, ..Turn::clone(cut) });
        }
        self.scope().update_summary(|summary| {
            if summary.status == SummaryStatus::Active {
                summary.status = if error.is_some() { SummaryStatus::Error } else { SummaryStatus::Idle };
            }
        });
        self.update_activity(|activity| {
            activity.error = error.map(|error| error.message.clone()).or(activity.error.take());
            if let Some(status @ ThreadStatus::Active(_)) = &mut activity.thread_status {
                *status = if error.is_some() { ThreadStatus::NotLoaded } else { ThreadStatus::Idle };
            }
        });
    }
}
