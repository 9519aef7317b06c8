//! What `run` and `stream` share at the port, and the calls that tell how a stream's turn starts and ends.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::task::{Poll, Waker};

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, TryFutureExt};
use serde::Deserialize;

use super::arguments::{Arguments, to_json_within};
use super::callbacks::Run;
use super::calls::{Call, encoded};
use super::{Port, contained};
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
    fn after(self, result: impl Future<Output = Result<RunResult>> + Send + 'static) -> Outcome {
        Box::pin(result.map(move |result| {
            drop(self.handlers);
            self.answer.read(result)
        }))
    }
}

type Outcome = BoxFuture<'static, Result<RunResult>>;

fn as_json(outcome: Outcome) -> Call {
    outcome.map(|outcome| encode(&outcome?)).boxed()
}

/// A result may be a hundred megabytes, which a growing buffer would copy several times.
fn encode(result: &RunResult) -> Result<String> {
    to_json_within(result, size::of_messages(&result.messages) / 4 * 5)
}

pub(super) fn run(port: &Port, id: u64, conversation: &Id, given: Arguments) -> Result<Call> {
    let Request { prompt, options, responder, ending } = Request::read(port, id, given)?;
    let (report, result) = surface::reported_run(port.actor(), conversation, prompt, options, responder);
    port.keep_report(id, report);
    Ok(as_json(ending.after(result)))
}

/// A stream's result, which becomes JSON only if the host asks. It outlives the stream and the port.
#[derive(Clone, Default)]
pub struct KeptResult(Arc<OnceLock<RunResult>>);

impl KeptResult {
    /// The `RunResult`, once the call `stream_ended` has succeeded.
    pub fn json(&self) -> Result<String> {
        contained(|| encode(self.0.get().ok_or_else(|| Error::new(ErrorCode::InvalidState, "the turn has no result"))?))
    }
}

/// For each open stream, by its cursor, the calls that have not been made.
#[derive(Clone, Default)]
pub(super) struct Streams(Arc<Mutex<HashMap<u64, Unmade>>>);

struct Unmade {
    started: Option<Call>,
    /// For `stream_result` or `stream_ended`.
    outcome: Option<Outcome>,
    kept: KeptResult,
}

/// Those that a remote client makes. It cannot hold a [`KeptResult`].
pub(super) const STREAM_CALLS: [&str; 2] = ["stream_started", "stream_result"];

impl Streams {
    pub fn open(&self, port: &Port, id: u64, conversation: &Id, given: Arguments) -> Result<OpenStream> {
        let Request { prompt, options, responder, ending } = Request::read(port, id, given)?;
        let events = TurnEvents::start(port.actor(), conversation, prompt, options, responder);
        let started = Some(encoded(events.outcome.clone().started()));
        let outcome = Some(ending.after(events.outcome.result.clone()));
        lock(&self.0).insert(id, Unmade { started, outcome, kept: KeptResult::default() });
        Ok(OpenStream { events, streams: self.clone(), id })
    }

    pub fn kept_result(&self, cursor: u64) -> KeptResult {
        lock(&self.0).get(&cursor).map(|unmade| unmade.kept.clone()).unwrap_or_default()
    }

    pub fn call(&self, name: &str, mut given: Arguments) -> Result<Call> {
        let cursor: u64 = given.required("cursor")?;
        given.finish()?;
        let call = lock(&self.0).get_mut(&cursor).and_then(|Unmade { started, outcome, kept }| match name {
            "stream_started" => started.take(),
            "stream_result" => outcome.take().map(as_json),
            _ => {
                let kept = kept.clone();
                Some(encoded(outcome.take()?.map_ok(move |result| drop(kept.0.set(result)))))
            }
        });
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
