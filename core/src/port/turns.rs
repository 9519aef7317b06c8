//! What `run` and `stream` share at the port, and the calls that tell how a stream's turn starts and ends.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use futures_util::FutureExt;
use serde::Deserialize;

use super::Port;
use super::arguments::Arguments;
use super::callbacks::Run;
use super::calls::{Call, encoded};
use crate::engine::Published;
use crate::lock::lock;
use crate::model::*;
use crate::surface::{self, AnswerType, Responder, TurnEvents};

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Handler {
    Approval,
    ClientRequest,
}

struct Request {
    prompt: String,
    options: TurnOptions,
    responder: Responder,
    ending: Ending,
}

/// What is left to do once the turn has a result.
struct Ending {
    answer: AnswerType,
    handlers: Run,
}

impl Request {
    fn read(port: &Port, id: u64, mut given: Arguments) -> Result<Self> {
        let (prompt, mut options) = (given.required("prompt")?, given.optional("options")?.unwrap_or_default());
        let answer = AnswerType::declare(given.optional("output_type")?, &mut options)?;
        let kinds: Vec<Handler> = given.optional("handlers")?.unwrap_or_default();
        given.finish()?;
        let handlers = port.callbacks.begin_run(id);
        let responder = Responder::of_callbacks(
            kinds.contains(&Handler::Approval).then(|| handlers.handler("approval", "approval")),
            kinds.contains(&Handler::ClientRequest).then(|| handlers.handler("clientRequest", "request")),
        );
        Ok(Self { prompt, options, responder, ending: Ending { answer, handlers } })
    }
}

impl Ending {
    fn after(self, result: impl Future<Output = Result<RunResult>> + Send + 'static) -> Call {
        encoded(result.map(move |result| {
            drop(self.handlers);
            self.answer.read(result)
        }))
    }
}

pub(super) fn run(port: &Port, id: u64, conversation: &Id, given: Arguments) -> Result<Call> {
    let Request { prompt, options, responder, ending } = Request::read(port, id, given)?;
    let (report, result) = surface::reported_run(port.actor(), conversation, prompt, options, responder);
    port.keep_report(id, report);
    Ok(ending.after(result))
}

/// The calls `stream_started` and `stream_result` of each open stream, by its cursor. Each can be made once.
#[derive(Clone, Default)]
pub(super) struct Streams(Arc<Mutex<HashMap<u64, HashMap<&'static str, Call>>>>);

pub(super) const STREAM_CALLS: [&str; 2] = ["stream_started", "stream_result"];

impl Streams {
    pub fn open(&self, port: &Port, id: u64, conversation: &Id, given: Arguments) -> Result<OpenStream> {
        let Request { prompt, options, responder, ending } = Request::read(port, id, given)?;
        let events = TurnEvents::start(port.actor(), conversation, prompt, options, responder);
        let calls = [encoded(events.outcome.clone().started()), ending.after(events.outcome.result.clone())];
        lock(&self.0).insert(id, STREAM_CALLS.into_iter().zip(calls).collect());
        Ok(OpenStream { events, streams: self.clone(), id })
    }

    pub fn call(&self, name: &str, mut given: Arguments) -> Result<Call> {
        let cursor: u64 = given.required("cursor")?;
        given.finish()?;
        let call = lock(&self.0).get_mut(&cursor).and_then(|calls| calls.remove(name));
        call.ok_or_else(|| Error::new(ErrorCode::NotFound, "the stream is not open"))
    }
}

/// A call that was made outlives it.
pub(super) struct OpenStream {
    pub events: TurnEvents,
    streams: Streams,
    id: u64,
}

impl OpenStream {
    pub fn poll_batch(&mut self, waker: &Waker, events: &mut Vec<Published>) -> Poll<Result<bool>> {
        self.events.poll_batch(waker, events)
    }
}

impl Drop for OpenStream {
    fn drop(&mut self) {
        let _unmade = lock(&self.streams.0).remove(&self.id);
    }
}
