//! The link to the server, and our requests on it. Each request ends exactly once: in its answer, a time-out or the
//! loss of the link.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use tracing::Span;

use super::{Alarm, Clock, Timer};
use crate::engine::{Engine, closed};
use crate::model::*;
use crate::protocol::{self, EncodedRequest, InterruptTurn, RawResult, Refusal, Reply, Request, ResumeThread, Revert};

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
    waiting: VecDeque<Call>,
    in_flight: BTreeMap<u64, (Call, Alarm)>,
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

/// What to do once a request has ended.
type Continuation = Box<dyn FnOnce(&mut Engine) + Send>;

/// Reads a request's result as its own type, while the frame's text is still at hand. It also takes the method.
type ResultReader = Box<dyn FnOnce(&str, Result<RawResult<'_>>) -> Continuation + Send>;

struct Call {
    request: EncodedRequest,
    origin: Origin,
    retries: u32,
    read: ResultReader,
    span: Span,
    submitted_at: Instant,
}

/// A request whose continuation has yet to run.
pub(crate) struct EndedRequest {
    pub origin: Origin,
    pub then: Continuation,
}

/// A request in flight whose response holds turns.
pub(crate) struct HistoryRead {
    pub request: u64,
    pub conversation: Id,
    pub is_older_page: bool,
}

impl Call {
    /// The turn that the call is to interrupt, if it is an interrupt.
    fn interrupt(&self) -> Option<protocol::Subject> {
        (self.request.method == InterruptTurn::METHOD).then(|| self.request.subject())
    }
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

    pub fn announce_initialized(&mut self) {
        self.outbox.push(protocol::INITIALIZED_FRAME.into());
    }

    pub fn reply(&mut self, id: &Json, reply: Reply) {
        self.outbox.push(reply.frame(id));
    }

    pub fn refuse(&mut self, id: &Json, code: i64, message: &str) {
        self.outbox.push(protocol::refusal_frame(id, code, message));
    }

    pub fn timeout_of(&self, method: &str) -> Duration {
        let default = if method == Revert::METHOD { 120_000 } else { 15_000 };
        Duration::from_millis(self.timeout_ms.unwrap_or(default))
    }

    pub(super) fn submit<R: Request>(
        &mut self,
        clock: &mut Clock,
        request: &R,
        origin: Origin,
        then: impl FnOnce(&mut Engine, Result<R::Response>) + Send + 'static,
    ) {
        let read: ResultReader = Box::new(|method, result| {
            let response = result.and_then(|result| result.read(method));
            Box::new(|engine| then(engine, response))
        });
        self.enqueue(clock, EncodedRequest::new(request), origin, read);
    }

    fn enqueue(&mut self, clock: &mut Clock, request: EncodedRequest, origin: Origin, read: ResultReader) {
        let (span, submitted_at) = (tracing::debug_span!("request", method = request.method), clock.now());
        let call = Call { request, origin, retries: 0, read, span, submitted_at };
        if let Err(error) = self.check() {
            self.end(clock, call, Err(error));
        } else if self.in_flight.len() < MAX_IN_FLIGHT || call.request.method == InterruptTurn::METHOD {
            self.write(clock, call);
        } else {
            self.waiting.push_back(call);
        }
    }

    fn write(&mut self, clock: &mut Clock, call: Call) {
        self.last_id += 1;
        let id = self.last_id;
        tracing::debug!(parent: &call.span, "request {id}: {}", call.request.method);
        self.outbox.push(call.request.frame(id));
        let alarm = clock.set(self.timeout_of(&call.request.method), Timer::Timeout(id));
        self.in_flight.insert(id, (call, alarm));
    }

    fn take(&mut self, clock: &mut Clock, id: u64) -> Option<Call> {
        let (call, alarm) = self.in_flight.remove(&id)?;
        clock.cancel(&alarm);
        Some(call)
    }

    fn end(&mut self, clock: &mut Clock, call: Call, result: Result<RawResult<'_>>) {
        // This comes before the continuation, so that what the continuation sends goes behind those that waited.
        while self.is_up()
            && self.in_flight.len() < MAX_IN_FLIGHT
            && let Some(next) = self.waiting.pop_front()
        {
            self.write(clock, next);
        }
        // An error's message may quote the request, so only its code is logged.
        let (millis, error) = ((clock.now() - call.submitted_at).as_millis(), result.as_ref().err());
        tracing::debug!(parent: &call.span, millis, error = error.map(|error| error.code.as_str()), "request ended");
        self.ended.push_back(EndedRequest { origin: call.origin, then: (call.read)(&call.request.method, result) });
    }

    pub fn next_ended(&mut self) -> Option<EndedRequest> {
        self.ended.pop_front()
    }

    /// Returns false if no request has that id. `has_ended` says whether a conversation's turn is over.
    pub fn on_response(
        &mut self,
        clock: &mut Clock,
        id: Option<u64>,
        outcome: Result<RawResult<'_>, Refusal>,
        has_ended: impl Fn(&str, &str) -> bool,
    ) -> bool {
        let Some((id, mut call)) = id.and_then(|id| Some((id, self.take(clock, id)?))) else {
            return false;
        };
        self.heard_at_id = self.last_id;
        let error = match outcome {
            Ok(result) => {
                self.end(clock, call, Ok(result));
                return true;
            }
            Err(refusal) => call.request.error_for(refusal),
        };
        // The server names a turn some time before it can interrupt that turn.
        let is_early_interrupt = call.interrupt().is_some_and(|asked| {
            error.message.contains("no active turn") && !has_ended(&asked.thread_id, &asked.turn_id)
        });
        // The server refuses a resume for the moment in which it unloads that conversation.
        let is_early_resume = call.request.method == ResumeThread::METHOD && error.message.contains("is closing");
        if call.retries < MAX_RETRIES && (error.code == ErrorCode::Overloaded || is_early_interrupt || is_early_resume)
        {
            // The request keeps its place among those in flight, so the back-off slows the whole client.
            let alarm = clock.set(Duration::from_millis(50 << call.retries), Timer::Retry(id));
            call.retries += 1;
            self.in_flight.insert(id, (call, alarm));
        } else {
            self.end(clock, call, Err(error));
        }
        true
    }

    /// A turn of this conversation has started or ended, so its interrupts need not wait out their back-off.
    pub fn hurry_interrupts(&mut self, clock: &mut Clock, conversation: &Id) {
        let waiting = self.in_flight.iter().filter(|(_, (call, (_, timer)))| {
            matches!(timer, Timer::Retry(_)) && call.interrupt().is_some_and(|asked| asked.thread_id == *conversation)
        });
        waiting.map(|(id, _)| *id).collect::<Vec<_>>().into_iter().for_each(|id| self.retry(clock, id));
    }

    /// Fails the request that an unreadable frame answers.
    pub fn on_unreadable_response(&mut self, clock: &mut Clock, id: &Json, code: ErrorCode, cause: &str) {
        if let Some(call) = id.as_u64().and_then(|id| self.take(clock, id)) {
            let error = Error { code, ..protocol::unreadable(&call.request.method, cause) };
            self.end(clock, call, Err(error));
        }
    }

    pub fn expects_response(&self) -> bool {
        !self.in_flight.is_empty()
    }

    pub fn history_reads(&self) -> Vec<HistoryRead> {
        let reads = self.in_flight.iter().filter_map(|(id, (Call { request, .. }, _))| {
            let asked = request.subject();
            let is_older_summary = asked.items_view == "summary" && asked.cursor.is_some();
            let holds_turns = request.method == ResumeThread::METHOD || asked.items_view == "full" || is_older_summary;
            let conversation = Some(asked.thread_id).filter(|id| holds_turns && !id.is_empty())?;
            Some(HistoryRead { request: *id, conversation, is_older_page: asked.cursor.is_some() })
        });
        reads.collect()
    }

    pub fn retry(&mut self, clock: &mut Clock, id: u64) {
        if let Some(call) = self.take(clock, id) {
            self.write(clock, call);
        }
    }

    pub fn time_out(&mut self, clock: &mut Clock, id: u64) {
        let Some(call) = self.take(clock, id) else { return };
        // A server that answers nothing would otherwise cost those waiting one time-out for every 48 of them.
        let unsent = if self.heard_at_id < id { std::mem::take(&mut self.waiting) } else { VecDeque::new() };
        let (method, millis) = (&call.request.method, self.timeout_of(&call.request.method).as_millis());
        let message = format!("the server did not answer {method} within {millis} ms; it may or may not have acted");
        self.end(clock, call, Err(Error::new(ErrorCode::Timeout, message)));
        for call in unsent {
            let message = format!("{} was not sent, because the server has stopped answering", call.request.method);
            self.end(clock, call, Err(Error::new(ErrorCode::Overloaded, message)));
        }
    }

    pub fn fail_request(&mut self, clock: &mut Clock, id: u64, error: &Error) {
        if let Some(call) = self.take(clock, id) {
            self.end(clock, call, Err(error.clone()));
        }
    }

    pub fn fail_requests(&mut self, clock: &mut Clock, error: &Error) {
        let (in_flight, waiting) = (std::mem::take(&mut self.in_flight), std::mem::take(&mut self.waiting));
        for call in in_flight.into_values().map(|(call, _)| call).chain(waiting) {
            self.end(clock, call, Err(error.clone()));
        }
    }
}
