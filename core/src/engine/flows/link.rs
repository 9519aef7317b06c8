//! What concerns every conversation at once: the link coming and going, time passing, and a change of account.

use std::time::Instant;

use crate::engine::context::Timer;
use crate::engine::{Engine, closed};
use crate::model::*;

impl Engine {
    /// When `tick` next has something to do.
    pub fn next_deadline(&self) -> Option<Instant> {
        self.cx.clock.next_deadline()
    }

    pub fn tick(&mut self) {
        while let Some(timer) = self.cx.clock.take_due() {
            match timer {
                Timer::Timeout(id) => self.cx.link.time_out(&mut self.cx.clock, id),
                Timer::Retry(id) => self.cx.link.retry(&mut self.cx.clock, id),
                Timer::Unreported(id) => self.conversation(&id).ask_for_outcomes(),
                Timer::Unconfirmed(id) => self.conversation(&id).stop_awaiting_access(Ok(())),
                Timer::NoTurn(id) => self.conversation(&id).give_up_on_compaction(),
            }
            self.run_continuations();
        }
    }

    pub fn set_status(&mut self, status: SurfaceStatus, error: Option<&Error>) {
        if !self.cx.link.is_closed() {
            let error = error.map(|error| error.message.clone());
            let changed = Payload::SurfaceStatusChanged(StatusChanged { status, error }.into());
            self.with_origin(Origin::Lifecycle, |engine| engine.cx.events.emit_surface(changed));
        }
    }

    pub fn gain_link(&mut self) -> Result<()> {
        self.cx.link.start().map(|()| self.catalogs().forget_directories())
    }

    pub fn become_ready(&mut self) -> Result<()> {
        self.cx.link.become_ready().map(|()| self.set_status(SurfaceStatus::Ready, None))
    }

    /// Does nothing if the link is already down.
    pub fn lose_link(&mut self, error: &Error) {
        if self.cx.link.is_up() {
            let mut for_calls = error.clone();
            if self.cx.link.is_ready() {
                for_calls.message.insert_str(0, "the outcome is unknown: ");
            }
            self.cx.link.lose(error);
            self.disconnect(&for_calls, Some(error));
            self.account().fail_pending_login(error);
            self.set_status(SurfaceStatus::Error, Some(error));
        }
    }

    /// Loses the link to a message past the size limit. If that message was a page of history, asking for the page
    /// again would drop the next link too, so this works out whose page it was.
    pub fn lose_link_to_size(&mut self, error: &Error) {
        let reads = self.cx.link.history_reads();
        let is_certain = reads.iter().all(|read| read.conversation == reads[0].conversation);
        for read in &reads {
            match self.conversations.get_mut(&read.conversation) {
                Some(own) if read.is_older_page => own.settings.load_lazily(),
                Some(own) => own.reads.note_oversized(is_certain),
                None => {}
            }
        }
        for read in reads.iter().filter(|_| is_certain) {
            self.cx.link.fail_request(&mut self.cx.clock, read.request, error);
            self.run_continuations();
        }
        self.lose_link(&Error::new(ErrorCode::ConnectionLost, &*error.message));
        if let Some(read) = reads.first().filter(|_| is_certain) {
            self.conversation(&read.conversation).fail_followed_prompts(error);
        }
    }

    /// No reconnect is coming, so nothing may wait for one.
    pub fn stay_down(&mut self, error: &Error) {
        if !self.cx.link.is_up() {
            self.conversations.ids().iter().for_each(|id| self.conversation(id).fail_followed_prompts(error));
        }
    }

    pub fn close(&mut self) {
        if !self.cx.link.is_closed() {
            self.cx.link.close();
            self.disconnect(&closed(), None);
            self.stay_down(&closed());
            let idle = StatusChanged { status: SurfaceStatus::Idle, error: None };
            self.cx.events.emit_surface(Payload::SurfaceStatusChanged(idle.into()));
        }
    }

    /// What is in flight fails with `error`, and the conversations that were in use show `failure`.
    fn disconnect(&mut self, error: &Error, failure: Option<&Error>) {
        let ids = self.conversations.ids();
        let in_use: Vec<&Id> = ids.iter().filter(|id| self.query(id).is_loaded() || self.view(id).busy).collect();
        ids.iter().for_each(|id| self.conversation(id).lose_link(error));
        self.server_requests.clear();
        self.cx.link.fail_requests(&mut self.cx.clock, error);
        self.run_continuations();
        self.generations().fail_all(error);
        self.windows_sandbox().on_link_lost(error);
        self.cx.clock.cancel_all();
        for id in in_use {
            if self.conversations.contains(id) {
                self.conversation(id).show_as_stopped(failure);
            }
        }
    }

    /// One account's conversations and catalogs must not show under another.
    pub(in crate::engine) fn leave_account(&mut self) {
        if !self.catalogs().has_begun_loading() {
            return;
        }
        for id in self.conversations.ids() {
            if self.query(&id).is_loaded() {
                self.cx.unsubscribe(&id);
            }
            self.conversation(&id).remove(RemovalReason::Unlisted);
            self.cx.events.silence(&id);
        }
        self.conversations.released = Default::default();
        self.catalogs().clear();
        self.account().clear_rate_limits();
    }
}
