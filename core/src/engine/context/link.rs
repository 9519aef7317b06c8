//! The link to the server, and our requests on it. Each request ends exactly once: in its answer, a time-out or the
//! loss of the link.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use serde_json::json;
use tracing::Span;

use super::{Alarm, Clock, Timer};
use crate::engine::{Engine, closed, id_at, unreadable};
use crate::model::*;
use crate::project;

/// The server's queues hold 128 messages, and past that the server drops replies.
const MAX_IN_FLIGHT: usize = 48;
const MAX_RETRIES: u32 = 7;

pub(crate) struct Link {
    stage: Stage,
    /// The host's `requestTimeoutMs`.
    timeout_ms: Option<u64>,
    outbox: Vec<String>,
    last_id: u64,
    /// The last id that had been sent when the server last answered anything.
    heard_at_id: u64,
    waiting: VecDeque<Request>,
    in_flight: BTreeMap<u64, (Request, Alarm)>,
    ended: VecDeque<EndedRequest>,
}

enum Stage {
    /// With the reason, once there has been a link.
    Down(Option<Error>),
    /// Requests can be sent, and start-up is under way.
    Starting,
    Ready,
    Closed,
}

/// What to do when a request ends.
type Continuation = Box<dyn FnOnce(&mut Engine, Result<Json>) + Send>;

struct Request {
    method: String,
    params: Json,
    origin: Origin,
    retries: u32,
    then: Continuation,
    span: Span,
    submitted_at: Instant,
}

/// A request whose continuation has yet to run.
pub(crate) struct EndedRequest {
    pub origin: Origin,
    pub then: Continuation,
    pub result: Result<Json>,
}

/// A request in flight whose response holds turns.
pub(crate) struct HistoryRead {
    pub request: u64,
    pub conversation: Id,
    pub is_older_page: bool,
}

impl Link {
    pub(super) fn new(timeout_ms: Option<u64>) -> Self {
        Self {
            stage: Stage::Down(None),
            timeout_ms,
            outbox: Vec::new(),
            last_id: 0,
            heard_at_id: 0,
            waiting: VecDeque::new(),
            in_flight: BTreeMap::new(),
            ended: VecDeque::new(),
        }
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.stage, Stage::Ready)
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed)
    }

    /// Whether requests can be sent.
    pub fn is_up(&self) -> bool {
        matches!(self.stage, Stage::Starting | Stage::Ready)
    }

    /// Says why requests cannot be sent.
    pub fn check(&self) -> Result<()> {
        match &self.stage {
            Stage::Starting | Stage::Ready => Ok(()),
            Stage::Closed => Err(closed()),
            Stage::Down(Some(error)) => Err(error.clone()),
            Stage::Down(None) => Err(Error::new(ErrorCode::ConnectionLost, "the surface is not connected")),
        }
    }

    pub fn start(&mut self) -> Result<()> {
        if self.is_closed() {
            return Err(closed());
        }
        self.stage = Stage::Starting;
        Ok(())
    }

    pub fn become_ready(&mut self) -> Result<()> {
        self.check().map(|()| self.stage = Stage::Ready)
    }

    pub fn lose(&mut self, error: &Error) {
        self.stage = Stage::Down(Some(error.clone()));
        self.outbox.clear();
    }

    pub fn close(&mut self) {
        self.stage = Stage::Closed;
        self.outbox.clear();
    }

    pub fn outbox(&mut self) -> &mut Vec<String> {
        &mut self.outbox
    }

    pub fn notify(&mut self, method: &str) {
        self.outbox.push(json!({ "method": method }).to_string());
    }

    pub fn reply(&mut self, id: &Json, result: Json) {
        self.outbox.push(json!({ "id": id, "result": result }).to_string());
    }

    pub fn refuse(&mut self, id: &Json, code: i64, message: &str) {
        self.outbox.push(json!({ "id": id, "error": { "code": code, "message": message } }).to_string());
    }

    pub fn timeout_of(&self, method: &str) -> Duration {
        let default = if method == "thread/revert" { 120_000 } else { 15_000 };
        Duration::from_millis(self.timeout_ms.unwrap_or(default))
    }

    pub(super) fn submit(&mut self, clock: &mut Clock, method: &str, params: Json, origin: Origin, then: Continuation) {
        let (span, submitted_at) = (tracing::debug_span!("request", method), clock.now());
        let request = Request { method: method.into(), params, origin, retries: 0, then, span, submitted_at };
        if let Err(error) = self.check() {
            self.end(clock, request, Err(error));
        } else if self.in_flight.len() < MAX_IN_FLIGHT || method == "turn/interrupt" {
            self.write(clock, request);
        } else {
            self.waiting.push_back(request);
        }
    }

    fn write(&mut self, clock: &mut Clock, request: Request) {
        self.last_id += 1;
        let id = self.last_id;
        tracing::debug!(parent: &request.span, "request {id}: {}", request.method);
        self.outbox.push(format!(r#"{{"id":{id},"method":{},"params":{}}}"#, json!(request.method), request.params));
        let alarm = clock.set(self.timeout_of(&request.method), Timer::Timeout(id));
        self.in_flight.insert(id, (request, alarm));
    }

    fn take(&mut self, clock: &mut Clock, id: u64) -> Option<Request> {
        let (request, alarm) = self.in_flight.remove(&id)?;
        clock.cancel(&alarm);
        Some(request)
    }

    fn end(&mut self, clock: &mut Clock, request: Request, result: Result<Json>) {
        // This comes before the continuation, so that what the continuation sends goes behind those that waited.
        while self.is_up()
            && self.in_flight.len() < MAX_IN_FLIGHT
            && let Some(next) = self.waiting.pop_front()
        {
            self.write(clock, next);
        }
        // An error's message may quote the request, so only its code is logged.
        let (millis, error) = ((clock.now() - request.submitted_at).as_millis(), result.as_ref().err());
        tracing::debug!(parent: &request.span, millis, error = error.map(|error| error.code.as_str()), "request ended");
        self.ended.push_back(EndedRequest { origin: request.origin, then: request.then, result });
    }

    pub fn next_ended(&mut self) -> Option<EndedRequest> {
        self.ended.pop_front()
    }

    /// Returns false if no request has that id. `has_ended` says whether a conversation's turn is over.
    pub fn on_response(
        &mut self,
        clock: &mut Clock,
        id: &Json,
        (result, error): (Json, &Json),
        has_ended: impl Fn(&str, &str) -> bool,
    ) -> bool {
        let Some((id, mut request)) = id.as_u64().and_then(|id| Some((id, self.take(clock, id)?))) else {
            return false;
        };
        self.heard_at_id = self.last_id;
        if error.is_null() {
            self.end(clock, request, Ok(result));
            return true;
        }
        let error = project::refusal(&request.method, &request.params, error);
        // The server names a turn some time before it can interrupt that turn.
        let [conversation, turn] = ["threadId", "turnId"].map(|key| request.params[key].as_str().unwrap_or_default());
        let is_early_interrupt = request.method == "turn/interrupt"
            && error.message.contains("no active turn")
            && !has_ended(conversation, turn);
        if request.retries < MAX_RETRIES && (error.code == ErrorCode::Overloaded || is_early_interrupt) {
            // The request keeps its place among those in flight, so the back-off slows the whole client.
            let alarm = clock.set(Duration::from_millis(50 << request.retries), Timer::Retry(id));
            request.retries += 1;
            self.in_flight.insert(id, (request, alarm));
        } else {
            self.end(clock, request, Err(error));
        }
        true
    }

    /// A turn of this conversation has started or ended, so its interrupts need not wait out their back-off.
    pub fn hurry_interrupts(&mut self, clock: &mut Clock, conversation: &Id) {
        let waiting = self.in_flight.iter().filter(|(_, (request, (_, timer)))| {
            matches!(timer, Timer::Retry(_))
                && request.method == "turn/interrupt"
                && request.params["threadId"] == conversation.as_str()
        });
        waiting.map(|(id, _)| *id).collect::<Vec<_>>().into_iter().for_each(|id| self.retry(clock, id));
    }

    /// Fails the request that an unreadable frame answers.
    pub fn on_unreadable_response(&mut self, clock: &mut Clock, id: &Json, code: ErrorCode, cause: &str) {
        if let Some(request) = id.as_u64().and_then(|id| self.take(clock, id)) {
            let error = Error { code, ..unreadable(&request.method, cause) };
            self.end(clock, request, Err(error));
        }
    }

    pub fn history_reads(&self) -> Vec<HistoryRead> {
        let reads = self.in_flight.iter().filter_map(|(id, (Request { method, params, .. }, _))| {
            let holds_turns = method == "thread/resume" || params["itemsView"] == "full";
            let conversation = id_at(params, "threadId").filter(|_| holds_turns)?;
            Some(HistoryRead { request: *id, conversation, is_older_page: params["cursor"].is_string() })
        });
        reads.collect()
    }

    pub fn retry(&mut self, clock: &mut Clock, id: u64) {
        if let Some(request) = self.take(clock, id) {
            self.write(clock, request);
        }
    }

    pub fn time_out(&mut self, clock: &mut Clock, id: u64) {
        let Some(request) = self.take(clock, id) else { return };
        // A server that answers nothing would otherwise cost those waiting one time-out for every 48 of them.
        let unsent = if self.heard_at_id < id { std::mem::take(&mut self.waiting) } else { VecDeque::new() };
        let (method, millis) = (&request.method, self.timeout_of(&request.method).as_millis());
        let message = format!("the server did not answer {method} within {millis} ms; it may or may not have acted");
        self.end(clock, request, Err(Error::new(ErrorCode::Timeout, message)));
        for request in unsent {
            let message = format!("{} was not sent, because the server has stopped answering", request.method);
            self.end(clock, request, Err(Error::new(ErrorCode::Overloaded, message)));
        }
    }

    pub fn fail_request(&mut self, clock: &mut Clock, id: u64, error: &Error) {
        if let Some(request) = self.take(clock, id) {
            self.end(clock, request, Err(error.clone()));
        }
    }

    pub fn fail_requests(&mut self, clock: &mut Clock, error: &Error) {
        let (in_flight, waiting) = (std::mem::take(&mut self.in_flight), std::mem::take(&mut self.waiting));
        for request in in_flight.into_values().map(|(request, _)| request).chain(waiting) {
            self.end(clock, request, Err(error.clone()));
        }
    }
}
