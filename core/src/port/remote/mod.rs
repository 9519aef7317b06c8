//! Serves the surface to one remote client. The host only moves text, and puts questions to its `authorize` hook.
//!
//! docs/remote-protocol.md describes the frames.

mod calls;
mod feed;
mod frames;
pub(super) mod handshake;
mod hook;
mod limits;
mod output;
mod policy;
mod redact;
mod rules;
mod steps;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};
use std::task::{Poll, Waker};
use std::time::Instant;

use self::calls::Calls;
use self::frames::{ClientFrame, ServerFrame, VERSION};
use self::hook::Hook;
use self::limits::{Limits, Message, Rate, Window};
use self::output::Output;
use super::arguments::Arguments;
use super::mirror::SHARED_FIELDS;
use super::{Port, Source};
use crate::lock::lock;
use crate::model::*;
use crate::runtime::Progress;

/// A port's connections, by the id of the cursor that gives each one's messages.
#[derive(Default)]
pub(super) struct Connections(Mutex<HashMap<u64, Weak<Mutex<Connection>>>>);

impl Connections {
    pub fn open(&self, port: &Port, id: u64, mut request: Arguments) -> Result<(Source, Progress)> {
        let limits = Limits::new(request.optional("options")?.unwrap_or_default())?;
        let has_hook = request.optional("authorizes")? == Some(true);
        request.finish()?;
        let connection = Connection::new(port, port.outbox.waker(id), limits, has_hook);
        let progress = connection.output.progress();
        let connection = Arc::new(Mutex::new(connection));
        let mut open = lock(&self.0);
        open.retain(|_, other| other.strong_count() > 0);
        open.insert(id, Arc::downgrade(&connection));
        Ok((Box::new(move |_: &Waker| lock(&connection).poll().map(Ok)), progress))
    }

    /// Takes a client's frame, the hook's verdict or the host's wish to close. A connection that has ended ignores it.
    pub fn take(&self, mut given: Arguments) -> Result<()> {
        let cursor: u64 = given.required("cursor")?;
        let text: Option<String> = given.optional("text")?;
        let (question, verdict) = (given.optional("question")?, given.optional("verdict")?);
        let closes = given.optional("close")? == Some(true);
        given.finish()?;
        let Some(connection) = lock(&self.0).get(&cursor).and_then(Weak::upgrade) else { return Ok(()) };
        let mut connection = lock(&connection);
        if !matches!(connection.stage, Stage::Greeting | Stage::Open) {
            return Ok(());
        }
        if let Some(question) = question {
            connection.hook.settle(question, verdict);
        }
        if let Some(Err(error)) = text.map(|text| connection.receive(&text)) {
            connection.stage = Stage::Closing(error);
        }
        if closes {
            connection.stage =
                Stage::Closing(Error::new(ErrorCode::ConnectionLost, "the serving side ended the channel"));
        }
        connection.waker.wake_by_ref();
        Ok(())
    }
}

enum Stage {
    /// The client's `hello` is still to come.
    Greeting,
    Open,
    /// The client has yet to be told why.
    Closing(Error),
    Closed,
}

struct Connection {
    stage: Stage,
    limits: Limits,
    frame_rate: Rate,
    window: Window,
    hook: Hook,
    calls: Calls,
    output: Output,
    is_welcome_due: bool,
    is_pong_due: bool,
    waker: Waker,
}

impl Connection {
    fn new(port: &Port, waker: Waker, limits: Limits, has_hook: bool) -> Self {
        Self {
            stage: Stage::Greeting,
            limits,
            frame_rate: limits.frame_rate(),
            window: Window::default(),
            hook: Hook::new(port.actor().clone(), has_hook),
            calls: Calls::new(port.guest(), waker.clone(), limits),
            output: Output::new(port.actor()),
            is_welcome_due: false,
            is_pong_due: false,
            waker,
        }
    }

    /// An error ends the connection.
    fn receive(&mut self, text: &str) -> Result<()> {
        let limit = self.limits.max_frame_bytes;
        if text.len() > limit {
            return Err(Error::new(ErrorCode::TooLarge, format!("a frame is over the limit of {limit} bytes")));
        }
        let frame = ClientFrame::parse(text)?;
        // These two are paced by what we send, so they cannot flood.
        let is_awaited = match &frame {
            ClientFrame::Ack { token } => self.window.acknowledge(token),
            ClientFrame::Pull { id } => self.calls.pull(*id),
            _ => false,
        };
        if !is_awaited && !self.frame_rate.admits(Instant::now()) {
            return Err(Error::new(ErrorCode::Overloaded, "the client sends frames too fast"));
        }
        let Self { hook, calls, output, .. } = self;
        match (frame, &self.stage) {
            (ClientFrame::Hello { since, watches }, Stage::Greeting) => {
                output.start(hook, since, watches)?;
                (self.stage, self.is_welcome_due) = (Stage::Open, true);
            }
            (ClientFrame::Close, _) => self.stage = Stage::Closed,
            (ClientFrame::Hello { .. }, _) | (_, Stage::Greeting) => {
                return Err(frames::malformed("the first frame, and no other, must be `hello`"));
            }
            (ClientFrame::Watch { watch, since }, _) => output.watch(hook, watch, since)?,
            (ClientFrame::Unwatch { id }, _) => output.unwatch(id),
            (ClientFrame::Call(call), _) => calls.add(hook, output, call, text.len())?,
            (ClientFrame::Cancel { id }, _) => calls.cancel(output, id)?,
            (ClientFrame::Answer { id, answer }, _) => calls.answer(hook, id, answer, text.len()),
            (ClientFrame::Ping, _) => self.is_pong_due = true,
            (ClientFrame::Ack { .. } | ClientFrame::Pull { .. }, _) => {}
        }
        calls.start_admitted(hook, output)
    }

    /// The next message for the client, which is an array, or questions for the hook, which are an object.
    fn poll(&mut self) -> Poll<Option<String>> {
        if let Some(questions) = self.hook.take_questions() {
            return Poll::Ready(Some(questions));
        }
        let mut message = Message::default();
        if std::mem::take(&mut self.is_welcome_due) {
            let (max_frame_bytes, blank) = (self.limits.max_frame_bytes, &Snapshot::default());
            message.push(&ServerFrame::Welcome { version: VERSION, max_frame_bytes, blank, shared: &SHARED_FIELDS });
        }
        if !self.window.is_full() && std::mem::take(&mut self.is_pong_due) {
            message.push(&ServerFrame::Pong);
        }
        if let Err(error) = self.write(&mut message) {
            self.stage = Stage::Closing(error);
        }
        match &self.stage {
            Stage::Closing(error) => {
                message.push(&ServerFrame::Closing { error });
                self.stage = Stage::Closed;
                return Poll::Ready(message.into_text());
            }
            Stage::Closed => return Poll::Ready(None),
            Stage::Greeting | Stage::Open => {}
        }
        match self.window.send(message).or_else(|| self.hook.take_questions()) {
            Some(text) => Poll::Ready(Some(text)),
            None => Poll::Pending,
        }
    }

    fn write(&mut self, message: &mut Message) -> Result<()> {
        let Self { stage: Stage::Greeting | Stage::Open, hook, calls, output, .. } = self else { return Ok(()) };
        calls.start_admitted(hook, output)?;
        calls.collect(hook, output)?;
        if self.window.is_full() { output.check_open(&self.waker) } else { output.write(hook, &self.waker, message) }
    }
}
