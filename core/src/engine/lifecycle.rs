//! The link coming and going, and conversations being closed, forgotten and removed.

use serde_json::json;

use super::thread::Thread;
use super::{Engine, not_found};
use crate::model::*;

pub(super) enum Link {
    /// With the reason, once there has been a link.
    Down(Option<Error>),
    /// Requests can be sent, and start-up is under way.
    Starting,
    Ready,
    Closed,
}

pub(crate) fn closed() -> Error {
    Error::new(ErrorCode::Closed, "the surface is closed")
}

impl Engine {
    pub fn is_ready(&self) -> bool {
        matches!(self.link, Link::Ready)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.link, Link::Closed)
    }

    pub fn check_link(&self) -> Result<()> {
        match &self.link {
            Link::Starting | Link::Ready => Ok(()),
            Link::Closed => Err(closed()),
            Link::Down(Some(error)) => Err(error.clone()),
            Link::Down(None) => Err(Error::new(ErrorCode::ConnectionLost, "the surface is not connected")),
        }
    }

    pub fn check_loaded(&self, id: &Id) -> Result<()> {
        self.check_link()?;
        self.is_loaded(id).then_some(()).ok_or_else(|| not_found(format!("conversation {id} is no longer loaded")))
    }

    pub fn set_status(&mut self, status: SurfaceStatus, error: Option<&Error>) {
        if !self.is_closed() {
            let error = error.map(|error| error.message.clone());
            let changed = Payload::SurfaceStatusChanged(StatusChanged { status, error }.into());
            self.with_origin(Origin::Lifecycle, |engine| engine.emit_surface(changed));
        }
    }

    pub fn gain_link(&mut self) -> Result<()> {
        if self.is_closed() {
            return Err(closed());
        }
        self.link = Link::Starting;
        self.forget_directories();
        Ok(())
    }

    pub fn become_ready(&mut self) -> Result<()> {
        self.check_link()?;
        self.link = Link::Ready;
        self.set_status(SurfaceStatus::Ready, None);
        Ok(())
    }

    /// Does nothing if the link is already down.
    pub fn lose_link(&mut self, error: &Error) {
        if self.check_link().is_ok() {
            let mut for_calls = error.clone();
            if self.is_ready() {
                for_calls.message.insert_str(0, "the outcome is unknown: ");
            }
            self.link = Link::Down(Some(error.clone()));
            self.disconnect(&for_calls, Some(error));
            self.fail_pending_login(error);
            self.set_status(SurfaceStatus::Error, Some(error));
        }
    }

    /// No reconnect is coming, so nothing may wait for one.
    pub fn stay_down(&mut self, error: &Error) {
        if self.check_link().is_err() {
            self.conversation_ids().iter().for_each(|id| self.fail_queued_tickets(id, error));
        }
    }

    pub fn close(&mut self) {
        if !self.is_closed() {
            self.link = Link::Closed;
            self.disconnect(&closed(), None);
            self.stay_down(&closed());
            self.emit_surface(Payload::SurfaceStatusChanged(
                StatusChanged { status: SurfaceStatus::Idle, error: None }.into(),
            ));
        }
    }

    /// In a fixed order, so that events do not depend on hashing.
    pub fn conversation_ids(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self.threads.keys().cloned().collect();
        ids.sort_unstable();
        ids
    }

    /// What is in flight fails with `error`, and conversations show `failure`.
    fn disconnect(&mut self, error: &Error, failure: Option<&Error>) {
        self.outbox.clear();
        let ids = self.conversation_ids();
        let in_use = |id: &Id| self.is_loaded(id) || self.view(id).busy;
        let in_use: Vec<bool> = ids.iter().map(in_use).collect();
        for id in &ids {
            let thread = self.thread(id);
            (thread.loaded, thread.own_reverts, thread.token_totals) = (false, 0, None);
            self.stop_work(id, error, Resolution::SurfaceDisconnected);
        }
        self.fail_requests(error);
        self.fail_generations(error);
        self.clock.cancel_all();
        for (id, _) in
            ids.iter().zip(in_use).filter(|(id, in_use)| *in_use && self.threads.contains_key(*id)).collect::<Vec<_>>()
        {
            self.come_to_rest(id, failure);
        }
    }

    /// Ends whatever waits on a conversation's turns. No `turn.completed` is made up.
    fn stop_work(&mut self, id: &Id, error: &Error, reason: Resolution) {
        self.drop_start(id, error);
        let thread = self.thread(id);
        thread.running = false;
        thread.open_turns.drain(..).flat_map(|open| open.tickets).for_each(|ticket| ticket.fail(error));
        self.stop_expecting_outcomes(id);
        self.stop_awaiting_access(id, Err(error.clone()));
        self.withdraw_requests(id, reason);
        self.lose_commands(id, reason);
        if reason != Resolution::ConversationRemoved {
            self.doubt_unechoed_prompts(id, error);
        }
    }

    fn come_to_rest(&mut self, id: &Id, error: Option<&Error>) {
        self.update_summary(id, |summary| {
            if summary.status == SummaryStatus::Active {
                summary.status = if error.is_some() { SummaryStatus::Error } else { SummaryStatus::Idle };
            }
        });
        self.update_activity(id, |activity| {
            activity.error = error.map(|error| error.message.clone()).or(activity.error.take());
            if let Some(status @ ThreadStatus::Active(_)) = &mut activity.thread_status {
                *status = if error.is_some() { ThreadStatus::NotLoaded } else { ThreadStatus::Idle };
            }
        });
    }

    /// The server unloaded the conversation. Its next action resumes it.
    pub(super) fn on_closed(&mut self, id: &Id, _: &Json) {
        let error = Error::new(ErrorCode::InvalidState, format!("the server closed conversation {id}"));
        self.thread(id).loaded = false;
        self.stop_work(id, &error, Resolution::ConversationClosed);
        self.come_to_rest(id, None);
        self.fail_queued_tickets(id, &error);
    }

    /// Lets go of a conversation that must not be used as the server has it. Its next action resumes it.
    pub fn unload(&mut self, id: &Id, error: &Error) {
        if self.is_loaded(id) {
            self.thread(id).loaded = false;
            self.submit("thread/unsubscribe", json!({ "threadId": id }), Box::new(|_, _| {}));
            self.stop_work(id, error, Resolution::ConversationClosed);
            self.come_to_rest(id, Some(error));
        }
    }

    /// Takes back a conversation whose creation failed after the server had made it.
    pub fn undo_start(&mut self, id: &Id) {
        if !self.is_closed() {
            self.submit("thread/delete", json!({ "threadId": id }), Box::new(|_, _| {}));
            self.remove(id, RemovalReason::Deleted);
        }
    }

    /// Drops a conversation's transcript and host options, and keeps its place in the list.
    pub fn forget(&mut self, id: &Id) {
        let Some(thread) = self.threads.get(id).filter(|thread| !thread.forgotten && !self.is_closed()) else { return };
        let is_subscribed = thread.loaded || thread.reads_in_flight > 0 || !thread.open_turns.is_empty();
        self.release(id, &not_found(format!("conversation {id} was forgotten")));
        let thread = self.thread(id);
        let Thread { cwd, setup, is_driven, .. } = std::mem::take(thread);
        *thread = Thread { cwd, setup, is_driven, forgotten: true, ..Thread::default() };
        if is_subscribed {
            self.submit("thread/unsubscribe", json!({ "threadId": id }), Box::new(|_, _| {}));
        }
        if self.store.conversation(id).is_some() {
            self.publish_goal(id, None, None);
            let (reason, state) = (HistoryReason::Resync, Some(ReplacedState::default()));
            let emptied = HistoryReplaced { reason, messages: Vec::new(), thread_status: None, state };
            self.update_summary(id, |summary| summary.turn_count = 0);
            self.emit(id, Payload::ConversationHistoryReplaced(emptied.into()));
        }
        self.deselect(id);
        self.enforce_limit();
    }

    /// Takes a conversation out of the list, once, and drops all of its state.
    pub fn remove(&mut self, id: &Id, reason: RemovalReason) {
        if self.threads.contains_key(id) {
            self.release(id, &not_found(format!("conversation {id} was {reason}")));
            self.threads.remove(id);
        }
        if self.store.conversation(id).is_some() {
            self.publish_removal(id, reason);
        } else {
            self.depart(id, reason != RemovalReason::Unlisted);
        }
        self.deselect(id);
    }

    fn release(&mut self, id: &Id, error: &Error) {
        self.stop_work(id, error, Resolution::ConversationRemoved);
        self.clear_queue(id, error);
        self.settle_page(id, Err(error.clone()));
    }

    fn deselect(&mut self, id: &Id) {
        if self.store.surface().active_conversation_id.as_ref() == Some(id) {
            self.select(None, false);
        }
    }

    /// Whether the host has it open, though it may not be loaded on this link.
    pub fn is_held(&self, id: &Id) -> bool {
        self.threads.get(id).is_some_and(|thread| thread.held)
    }
}
