//! A conversation's realtime session, as far as the server has told of it.

use crate::engine::context::{Pending, Scope, Settle};
use crate::engine::invalid_state;
use crate::model::*;

/// The most input that may wait for the server. It is about two minutes of speech.
const MAX_WAITING_BYTES: usize = 8 << 20;

#[derive(Default)]
pub(crate) struct Realtime {
    stage: Stage,
    is_webrtc: bool,
    /// The caller of a WebRTC start, who waits for the provider's answer.
    offerer: Option<Settle<String>>,
    waiting_bytes: usize,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Stage {
    #[default]
    Never,
    Starting,
    Open,
    /// We have asked the server to stop it.
    Stopping,
    Over,
}

impl Realtime {
    pub fn is_active(&self) -> bool {
        matches!(self.stage, Stage::Starting | Stage::Open)
    }

    pub fn has_been_used(&self) -> bool {
        self.stage != Stage::Never
    }

    /// For WebRTC, it gives the provider's answer to wait for.
    pub fn begin(&mut self, is_webrtc: bool) -> Result<Option<Pending<String>>> {
        if self.is_active() {
            return Err(Error::new(ErrorCode::Busy, "the conversation has a realtime session; stop that one first"));
        }
        let (offerer, answer) = is_webrtc.then(Pending::channel).unzip();
        (self.stage, self.is_webrtc, self.offerer) = (Stage::Starting, is_webrtc, offerer);
        Ok(answer)
    }

    pub fn end(&mut self, error: Error) {
        if self.has_been_used() {
            self.stage = Stage::Over;
        }
        self.offerer.take().into_iter().for_each(|offerer| offerer.send(Err(error.clone())));
    }

    pub fn begin_stopping(&mut self) {
        if self.is_active() {
            self.end(Error::new(ErrorCode::Cancelled, "the realtime session was stopped before it began"));
            self.stage = Stage::Stopping;
        }
    }

    /// The server did not take the stop, so the session goes on and the host can ask again.
    pub fn fail_stopping(&mut self) {
        if self.stage == Stage::Stopping {
            self.stage = Stage::Open;
        }
    }

    /// Makes room for input that is about to be sent, until [`note_taken`](Self::note_taken).
    pub fn admit(&mut self, bytes: usize, is_audio: bool) -> Result<()> {
        if !self.is_active() {
            return Err(invalid_state("the conversation has no realtime session"));
        }
        if is_audio && self.is_webrtc {
            return Err(invalid_state("a WebRTC session takes its audio from the host's own connection"));
        }
        if self.waiting_bytes + bytes > MAX_WAITING_BYTES {
            return Err(Error::new(
                ErrorCode::Overloaded,
                "more than 8 MiB of realtime input would wait for the server",
            ));
        }
        self.waiting_bytes += bytes;
        Ok(())
    }

    pub fn note_taken(&mut self, bytes: usize) {
        self.waiting_bytes = self.waiting_bytes.saturating_sub(bytes);
    }

    /// Publishes one of the session's events.
    pub fn publish(&mut self, scope: &mut Scope<'_>, payload: Payload) {
        let is_opening = self.stage == Stage::Starting || self.offerer.is_some();
        let refused =
            |cause: &str| Error::new(ErrorCode::Rejected, format!("the realtime session did not start: {cause}"));
        match &payload {
            Payload::RealtimeStarted(_) if self.stage != Stage::Stopping => self.stage = Stage::Open,
            Payload::RealtimeSdp(answer) => {
                self.offerer.take().into_iter().for_each(|offerer| offerer.send(Ok(answer.sdp.clone())));
            }
            Payload::RealtimeError(error) if is_opening => self.end(refused(&error.message)),
            // The end of the session before can come after the next was asked for.
            Payload::RealtimeClosed(closed)
                if self.stage == Stage::Starting && closed.reason.as_deref() == Some("requested") => {}
            Payload::RealtimeClosed(closed) => self.end(refused(closed.reason.as_deref().unwrap_or("it was closed"))),
            _ => {}
        }
        scope.emit(payload);
    }

    /// We no longer follow the conversation, so the server will not tell us of the session's end.
    pub fn lose(&mut self, scope: &mut Scope<'_>, error: &Error) {
        if self.is_active() || self.stage == Stage::Stopping {
            self.end(error.clone());
            scope.emit(Payload::RealtimeClosed(RealtimeClosed { reason: Some("disconnected".into()) }.into()));
        }
    }
}
