//! Starting, feeding and stopping a realtime session.

use super::Conversation;
use super::reports::Reports;
use crate::engine::context::Pending;
use crate::engine::invalid_state;
use crate::model::*;
use crate::protocol::{self, RealtimeNews, Request, StartRealtime, StopRealtime};

impl Reports<'_> {
    pub(super) fn on_realtime(&mut self, method: &str, thread: &str, news: RealtimeNews<'_>) {
        if let RealtimeNews::Error(error) = &news
            && !error.message.is_empty()
        {
            self.tell(thread, "server_warning", &error.message);
        }
        let Some((id, _)) = self.engine.conversations.find(thread).filter(|(_, own)| own.presence.is_loaded()) else {
            return;
        };
        let id = id.clone();
        let Some(payloads) = news.into_payloads() else { return self.engine.malformed(method) };
        let mut conversation = self.engine.conversation(&id);
        let (own, scope) = &mut conversation.split();
        payloads.into_iter().for_each(|payload| own.realtime.publish(scope, payload));
    }
}

impl Conversation<'_> {
    /// Gives the server's consent and, for WebRTC, the provider's answer, which may come first.
    pub fn start_realtime(&mut self, request: StartRealtime) -> Result<(Pending<()>, Option<Pending<String>>)> {
        self.query().check_loaded()?;
        let answer = self.own_mut().realtime.begin(request.is_webrtc())?;
        let consent = self.request(request, |it, response| {
            match &response {
                // After a time-out the session may yet start, with nobody to use it.
                Err(error) if !error.is_refusal() => drop(it.stop_realtime()),
                Err(error) if it.is_known() => it.own_mut().realtime.end(error.clone()),
                _ => {}
            }
            response.map(drop)
        });
        Ok((consent, answer))
    }

    /// Sends input of this size into the session.
    pub fn append_realtime(&mut self, request: impl Request, bytes: usize, is_audio: bool) -> Result<Pending<()>> {
        if self.engine.cx.link.is_closed() {
            self.engine.cx.link.check()?;
        }
        let own = self.engine.conversations.get_mut(self.id);
        own.ok_or_else(|| invalid_state("the conversation has no realtime session"))?
            .realtime
            .admit(bytes, is_audio)?;
        Ok(self.request(request, move |it, response| {
            it.engine.conversations.get_mut(it.id).into_iter().for_each(|own| own.realtime.note_taken(bytes));
            response.map(drop)
        }))
    }

    /// Does nothing if there is no session.
    pub fn stop_realtime(&mut self) -> Pending<()> {
        if !self.own().realtime.is_active() && !self.engine.cx.link.is_closed() {
            return Pending::ready(Ok(()));
        }
        self.stop_any_realtime()
    }

    /// Also reaches a session that this surface has not heard of.
    pub fn stop_any_realtime(&mut self) -> Pending<()> {
        self.engine.conversations.get_mut(self.id).into_iter().for_each(|own| own.realtime.begin_stopping());
        self.request(StopRealtime { thread_id: self.id.clone() }, |it, response| {
            let own = it.engine.conversations.get_mut(it.id).filter(|_| response.is_err());
            own.into_iter().for_each(|own| own.realtime.fail_stopping());
            response.map(drop)
        })
    }

    /// A session that nobody hears must not go on listening and being paid for.
    pub(super) fn leave_realtime(&mut self, error: &Error) {
        if self.own().realtime.is_active() && self.engine.cx.link.is_up() {
            self.engine.cx.send(StopRealtime { thread_id: self.id.clone() });
        }
        let (own, scope) = &mut self.split();
        own.realtime.lose(scope, error);
    }

    /// The server reports input that came after a session's end as the error of a turn that never was. Returns whether
    /// this error was one of those.
    pub(super) fn take_as_realtime_error(&mut self, turn: &Id, error: &TurnError) -> bool {
        let own = self.own();
        let is_stray = own.realtime.has_been_used() && !own.starts.is_under_way() && !self.has_seen_turn(turn);
        if is_stray {
            self.scope().emit(protocol::realtime_error(&error.message));
        }
        is_stray
    }
}
