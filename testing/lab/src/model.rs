//! The model's endpoint. It logs each request, gets the answer from a source, and may record both.

use std::fs::File;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use http_body_util::Either;
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::sync::oneshot;

use crate::recording::{Player, Recorder};
use crate::step::Actions;
use crate::upstream::Upstream;
use crate::{ModelRequest, Step, http, lock, strict, text};

/// A script that is a function. An error is the message of what it threw.
pub type Function = Box<dyn Fn(&ModelRequest) -> Result<Step, String> + Send + Sync>;

pub enum Source {
    Steps(Vec<Actions>),
    Function(Function),
    Replay(Arc<Player>),
    Upstream(Upstream),
}

pub enum Answer {
    /// A `body` that is a string is sent as plain text, which codex shows as it is.
    Refusal { status: u16, body: Value },
    /// The iterator may block.
    Events(Box<dyn Iterator<Item = Value>>),
}

pub struct Model {
    source: Source,
    pub recorder: Option<Recorder>,
    /// Each request's body, on a line.
    log: Mutex<File>,
    /// How many steps of a list were asked for.
    taken: AtomicUsize,
    /// The first thing that went wrong with the source. Later ones tend to follow from it.
    failure: Mutex<Option<String>>,
}

impl Model {
    pub fn new(source: Source, recorder: Option<Recorder>, log: File) -> Self {
        Self { source, recorder, log: Mutex::new(log), taken: AtomicUsize::new(0), failure: Mutex::default() }
    }

    /// What should fail the test, now that no more requests will come.
    pub fn failure(&self) -> Option<String> {
        lock(&self.failure).clone().or_else(|| match &self.source {
            Source::Replay(player) => player.unplayed(),
            _ => None,
        })
    }

    pub async fn respond(self: Arc<Self>, request: http::Request) -> http::Response {
        let ((head, response), runtime) = (oneshot::channel(), Handle::current());
        // A script's function may never return, so it cannot run on a thread that the runtime would wait for.
        let _ = std::thread::Builder::new().spawn(move || self.serve(&request, head, &runtime));
        response.await.unwrap_or_else(|_| http::json(500, &json!({"error": {"message": "The lab gave no answer."}})))
    }

    fn serve(&self, sent: &http::Request, head: oneshot::Sender<http::Response>, runtime: &Handle) {
        let Ok(body) = serde_json::from_slice::<Value>(sent.body()) else {
            return drop(head.send(http::json(400, &json!({"error": {"message": "The request is not JSON."}}))));
        };
        let logged = lock(&self.log).write_all(format!("{body}\n").as_bytes());
        let request = ModelRequest::new(body);
        // Codex introduces itself as `CLIENT/VERSION (SYSTEM)`, with its own version.
        let agent = sent.headers().get("user-agent").and_then(|value| value.to_str().ok()).unwrap_or_default();
        let codex = agent.split(" (").next().and_then(|name| name.rsplit('/').next()).unwrap_or_default();
        let take = self.recorder.as_ref().map(|recorder| recorder.begin(&request.body, codex));
        let answer = logged.map_err(|error| format!("the lab could not log a request: {error}"));
        let answer = answer.and_then(|()| self.answer(&request, sent, codex)).unwrap_or_else(|problem| {
            Answer::Refusal { status: 400, body: lock(&self.failure).get_or_insert(problem).as_str().into() }
        });
        match answer {
            Answer::Refusal { status, body } => {
                take.inspect(|take| take.refused(status, &body));
                let mut response = http::json(status, &body);
                if let Value::String(text) = body {
                    *response.body_mut() = Either::Left(text.into());
                }
                drop(head.send(response));
            }
            Answer::Events(events) => {
                let (mut sender, response) = http::event_stream();
                if head.send(response).is_err() {
                    return;
                }
                for event in events {
                    // It is recorded first, because the test may close the lab as soon as codex has it.
                    take.as_ref().inspect(|take| take.saw(&event));
                    let has_hung_up = runtime.block_on(sender.send_data(http::event(&event))).is_err();
                    if has_hung_up || is_last(&event) {
                        return;
                    }
                }
                take.inspect(|take| take.cut());
            }
        }
    }

    fn answer(&self, request: &ModelRequest, sent: &http::Request, codex: &str) -> Result<Answer, String> {
        let format = &request.body["text"]["format"];
        let is_scripted = matches!(self.source, Source::Steps(_) | Source::Function(_));
        if is_scripted
            && format["strict"] == true
            && let Err(problem) = strict::check(&format["schema"])
        {
            let message = format!("Invalid schema for response_format '{}': {problem}.", text(&format["name"]));
            let error = json!({"message": message, "type": "invalid_request_error", "code": "invalid_json_schema"});
            return Ok(Answer::Refusal { status: 400, body: json!({"error": error}) });
        }
        match &self.source {
            Source::Steps(steps) => {
                let index = self.taken.fetch_add(1, Ordering::Relaxed);
                let step = steps.get(index).ok_or_else(|| {
                    let count = if steps.len() == 1 { "1 step".into() } else { format!("{} steps", steps.len()) };
                    format!("the script ran out: it has {count}, and request {} came {}", index + 1, request.describe())
                })?;
                Ok(step.answer(&request.body))
            }
            Source::Function(function) => {
                let step = catch_unwind(AssertUnwindSafe(|| function(request))).unwrap_or_else(|panic| {
                    let message = panic.downcast_ref::<String>().map(String::as_str);
                    Err(message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("it panicked").to_owned())
                });
                let step = step.map_err(|cause| format!("the script failed {}: {cause}", request.describe()))?;
                let actions = step.read().map_err(|problem| format!("the step {} {problem}", request.describe()))?;
                Ok(actions.answer(&request.body))
            }
            Source::Replay(player) => player.answer(&request.body, codex),
            Source::Upstream(upstream) => upstream.answer(sent),
        }
    }
}

/// Whether a response ends with this event.
pub fn is_last(event: &Value) -> bool {
    matches!(text(&event["type"]), "response.completed" | "response.failed" | "response.incomplete")
}
