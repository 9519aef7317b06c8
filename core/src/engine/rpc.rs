//! Our requests to the server. Each ends exactly once: in its answer, a time-out or the loss of the link.

use std::collections::{BTreeMap, VecDeque};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use serde_json::json;
use tokio::sync::oneshot;

use super::clock::{Alarm, Timer};
use super::{Engine, id_at, unreadable};
use crate::model::*;

/// The server's queues hold 128 messages, and past that it drops replies.
const MAX_IN_FLIGHT: usize = 48;
const OVERLOADED: i64 = -32001;
const MAX_RETRIES: u32 = 7;

#[derive(Default)]
pub(super) struct Rpc {
    last_id: u64,
    in_flight: BTreeMap<u64, (Request, Alarm)>,
    waiting: VecDeque<Request>,
    /// The last id sent when the server last answered anything.
    heard_at_id: u64,
}

struct Request {
    method: String,
    params: Json,
    origin: Origin,
    retries: u32,
    then: Continuation,
}

/// A request in flight whose response holds turns.
pub(super) struct HistoryRead {
    pub request: u64,
    pub conversation: Id,
    pub is_older_page: bool,
}

type Continuation = Box<dyn FnOnce(&mut Engine, Result<Json>) + Send>;

/// The outcome of work that the engine has taken on. The work goes on if this is dropped.
pub(crate) struct Pending<T>(oneshot::Receiver<Result<T>>);

impl<T> Pending<T> {
    pub(super) fn channel() -> (oneshot::Sender<Result<T>>, Self) {
        let (settle, outcome) = oneshot::channel();
        (settle, Self(outcome))
    }

    pub fn ready(result: Result<T>) -> Self {
        let (settle, pending) = Self::channel();
        let _ = settle.send(result);
        pending
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let dropped = |_| Err(Error::new(ErrorCode::Internal, "the call was dropped before it settled"));
        Pin::new(&mut self.0).poll(context).map(|result| result.unwrap_or_else(dropped))
    }
}

impl Engine {
    /// Sends a request. `then` runs when it ends, in wire order with the notifications around its response.
    pub fn request<T: Send + 'static>(
        &mut self,
        method: &str,
        params: Json,
        then: impl FnOnce(&mut Engine, Result<Json>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (settle, pending) = Pending::channel();
        self.submit(method, params, Box::new(move |engine, result| drop(settle.send(then(engine, result)))));
        pending
    }

    /// Sends a request whose outcome no caller waits for.
    pub(super) fn submit(&mut self, method: &str, params: Json, then: Continuation) {
        let request = Request { method: method.into(), params, origin: self.origin, retries: 0, then };
        if let Err(error) = self.check_link() {
            self.settle(request, Err(error));
        } else if self.rpc.in_flight.len() < MAX_IN_FLIGHT || method == "turn/interrupt" {
            self.write(request);
        } else {
            self.rpc.waiting.push_back(request);
        }
    }

    pub fn notify(&mut self, method: &str) {
        self.outbox.push(json!({ "method": method }).to_string());
    }

    pub(super) fn reply(&mut self, id: &Json, result: Json) {
        self.outbox.push(json!({ "id": id, "result": result }).to_string());
    }

    pub(super) fn refuse(&mut self, id: &Json, code: i64, message: &str) {
        self.outbox.push(json!({ "id": id, "error": { "code": code, "message": message } }).to_string());
    }

    pub(super) fn timeout_of(&self, method: &str) -> Duration {
        let default = if method == "thread/revert" { 120_000 } else { 15_000 };
        Duration::from_millis(self.options.request_timeout_ms.unwrap_or(default))
    }

    fn write(&mut self, request: Request) {
        self.rpc.last_id += 1;
        let id = self.rpc.last_id;
        tracing::debug!("request {id}: {}", request.method);
        self.outbox.push(format!(r#"{{"id":{id},"method":{},"params":{}}}"#, json!(request.method), request.params));
        let alarm = self.clock.set(self.timeout_of(&request.method), Timer::Timeout(id));
        self.rpc.in_flight.insert(id, (request, alarm));
    }

    fn take(&mut self, id: u64) -> Option<Request> {
        let (request, alarm) = self.rpc.in_flight.remove(&id)?;
        self.clock.cancel(Some(&alarm));
        Some(request)
    }

    fn settle(&mut self, request: Request, result: Result<Json>) {
        // Before the continuation, so that what it sends goes behind what was already waiting.
        while self.rpc.in_flight.len() < MAX_IN_FLIGHT
            && let Some(next) = self.rpc.waiting.pop_front()
        {
            self.write(next);
        }
        self.with_origin(request.origin, |engine| (request.then)(engine, result));
    }

    pub(super) fn on_response(&mut self, id: &Json, result: Json, error: &Json) {
        let Some((id, mut request)) = id.as_u64().and_then(|id| Some((id, self.take(id)?))) else {
            return self.warn("unexpected_response", "skipped a response that is late, repeated or to no request");
        };
        self.rpc.heard_at_id = self.rpc.last_id;
        if error.is_null() {
            self.settle(request, Ok(result));
        } else if request.retries < MAX_RETRIES
            && (error["code"] == OVERLOADED || self.is_early_interrupt(&request, error))
        {
            // It keeps its place among those in flight, so the back-off slows the whole client.
            let alarm = self.clock.set(Duration::from_millis(50 << request.retries), Timer::Retry(id));
            request.retries += 1;
            self.rpc.in_flight.insert(id, (request, alarm));
        } else {
            let error = refusal(&request, error);
            self.settle(request, Err(error));
        }
    }

    /// The server names a turn some time before it can interrupt it.
    fn is_early_interrupt(&self, request: &Request, error: &Json) -> bool {
        let [id, turn] = ["threadId", "turnId"].map(|key| request.params[key].as_str().unwrap_or_default());
        request.method == "turn/interrupt"
            && error["message"].as_str().is_some_and(|message| message.contains("no active turn"))
            && !self.has_ended(id, turn)
    }

    /// A turn of this thread has started or ended, so its interrupts need not wait out their back-off.
    pub(super) fn hurry_interrupts(&mut self, thread: &Json) {
        let waiting = self.rpc.in_flight.iter().filter(|(_, (request, (_, timer)))| {
            matches!(timer, Timer::Retry(_))
                && request.method == "turn/interrupt"
                && request.params["threadId"] == *thread
        });
        waiting.map(|(id, _)| *id).collect::<Vec<_>>().into_iter().for_each(|id| self.retry(id));
    }

    /// Fails the request that an unreadable frame answers.
    pub(super) fn on_unreadable_response(&mut self, id: &Json, code: ErrorCode, cause: &str) {
        if let Some(request) = id.as_u64().and_then(|id| self.take(id)) {
            let error = Error { code, ..unreadable(&request.method, cause) };
            self.settle(request, Err(error));
        }
    }

    pub(super) fn history_reads(&self) -> Vec<HistoryRead> {
        let reads = self.rpc.in_flight.iter().filter_map(|(id, (Request { method, params, .. }, _))| {
            let holds_turns = method == "thread/resume" || params["itemsView"] == "full";
            let conversation = id_at(params, "threadId").filter(|_| holds_turns)?;
            Some(HistoryRead { request: *id, conversation, is_older_page: params["cursor"].is_string() })
        });
        reads.collect()
    }

    pub(super) fn fail_request(&mut self, id: u64, error: &Error) {
        if let Some(request) = self.take(id) {
            self.settle(request, Err(error.clone()));
        }
    }

    pub(super) fn retry(&mut self, id: u64) {
        if let Some(request) = self.take(id) {
            self.write(request);
        }
    }

    pub(super) fn time_out(&mut self, id: u64) {
        let Some(request) = self.take(id) else { return };
        // A server that answers nothing would otherwise cost those waiting one time-out for every 48 of them.
        let unsent = if self.rpc.heard_at_id < id { std::mem::take(&mut self.rpc.waiting) } else { VecDeque::new() };
        let (method, millis) = (&request.method, self.timeout_of(&request.method).as_millis());
        let message = format!("the server did not answer {method} within {millis} ms; it may or may not have acted");
        self.settle(request, Err(Error::new(ErrorCode::Timeout, message)));
        for request in unsent {
            let message = format!("{} was not sent, because the server has stopped answering", request.method);
            self.settle(request, Err(Error::new(ErrorCode::Overloaded, message)));
        }
    }

    pub(super) fn fail_requests(&mut self, error: &Error) {
        let Rpc { in_flight, waiting, .. } = &mut self.rpc;
        let (in_flight, waiting) = (std::mem::take(in_flight), std::mem::take(waiting));
        for request in in_flight.into_values().map(|(request, _)| request).chain(waiting) {
            self.settle(request, Err(error.clone()));
        }
    }
}

/// The server uses one code for nearly every refusal, so its wording is all that tells them apart.
fn refusal(request: &Request, error: &Json) -> Error {
    let mut message = error["message"].as_str().unwrap_or("no reason given").to_owned();
    for key in ["apiKey", "accessToken", "secretAccessKey", "sessionToken", "pairingCode", "manualPairingCode"] {
        if let Some(secret) = request.params[key].as_str().filter(|secret| !secret.is_empty()) {
            message = message.replace(secret, "<secret>");
        }
    }
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    let code = if error["code"] == OVERLOADED {
        ErrorCode::Overloaded
    } else if says(&[
        "thread not found",
        "thread not loaded",
        "rollout found",
        "invalid thread id",
        "invalid session id",
    ]) {
        ErrorCode::NotFound
    } else if says(&["already has an active writer"]) {
        ErrorCode::ConversationLocked
    } else if says(&["authentication required", "requires ChatGPT authentication"]) {
        ErrorCode::AuthenticationRequired
    } else {
        ErrorCode::Rejected
    };
    let message = format!("the server refused {}: {message}", request.method);
    Error { rpc_code: error["code"].as_i64(), ..Error::new(code, message) }
}
