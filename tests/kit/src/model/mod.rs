//! A scripted model that speaks the Responses API.

pub mod mcp;
mod prompt;
mod reply;
mod scenarios;

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use codex_surface_lab::wire;
use http_body_util::channel::Sender;
use hyper::body::Bytes;
use hyper::header::HeaderValue;
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::http::{self, Response};
use prompt::Prompt;
use reply::{Reply, Step};

const RATE_LIMIT_HEADERS: [(&str, &str); 9] = [
    ("x-codex-primary-used-percent", "12.5"),
    ("x-codex-primary-window-minutes", "300"),
    ("x-codex-primary-reset-at", "2000000000"),
    ("x-codex-secondary-used-percent", "40"),
    ("x-codex-secondary-window-minutes", "10080"),
    ("x-codex-secondary-reset-at", "2000600000"),
    ("x-codex-credits-has-credits", "true"),
    ("x-codex-credits-unlimited", "false"),
    ("x-codex-credits-balance", "7.50"),
];

#[derive(Default)]
pub struct Model {
    default_scenario: String,
    requests: Mutex<Vec<Bytes>>,
    gates: Mutex<HashMap<String, watch::Sender<bool>>>,
    /// Turns in which `flaky` has already cut the stream.
    cut_turns: Mutex<HashSet<String>>,
    /// For each prompt of `recover`, the turn that fails however often codex asks again.
    failing_turns: Mutex<HashMap<String, Value>>,
}

impl Model {
    pub fn new(default_scenario: String) -> Self {
        Self { default_scenario, ..Self::default() }
    }

    pub fn requests(&self) -> Vec<Value> {
        self.requests.lock().unwrap().iter().filter_map(|body| serde_json::from_slice(body).ok()).collect()
    }

    /// Opens the gate `key` for good, whether or not a reply waits at it yet.
    pub fn release(&self, key: &str) {
        self.gate(key).send_replace(true);
    }

    fn gate(&self, key: &str) -> watch::Sender<bool> {
        self.gates.lock().unwrap().entry(key.to_owned()).or_default().clone()
    }

    fn is_first_turn_of(&self, prompt: &Prompt, request: &Value) -> bool {
        let turn = &request["client_metadata"]["turn_id"];
        *self.failing_turns.lock().unwrap().entry(prompt.text.clone()).or_insert_with(|| turn.clone()) == *turn
    }

    /// Answers `POST /v1/responses`.
    pub fn respond(&self, body: Bytes) -> Response {
        let Ok(request) = serde_json::from_slice::<Value>(&body) else {
            return http::json(400, &json!({"error": {"message": "The request is not JSON."}}));
        };
        self.requests.lock().unwrap().push(body);
        let prompt = Prompt::parse(&request, &self.default_scenario);
        let mut response = match prompt.name.as_str() {
            "http" => {
                let status = prompt.arg.parse().ok().filter(|status| (200..600).contains(status)).unwrap_or(500);
                http::json(status, &json!({"error": {"message": "Scripted failure."}}))
            }
            "recover" if prompt.results.len() == 1 && self.is_first_turn_of(&prompt, &request) => {
                passing_failure(&prompt.arg)
            }
            "usage-limit" => {
                let error = json!({"type": "usage_limit_reached", "plan_type": "plus", "resets_at": 2_000_000_000});
                http::json(429, &json!({"error": error}))
            }
            name => {
                let turn = request["client_metadata"]["turn_id"].to_string();
                let cut = name == "cut" || (name == "flaky" && self.cut_turns.lock().unwrap().insert(turn));
                let (sender, response) = http::event_stream();
                tokio::spawn(stream(sender, scenarios::next_reply(&prompt), self.gate(&prompt.arg), cut));
                response
            }
        };
        if matches!(prompt.name.as_str(), "rate-limits" | "usage-limit") {
            for (name, value) in RATE_LIMIT_HEADERS {
                response.headers_mut().insert(name, HeaderValue::from_static(value));
            }
        }
        response
    }
}

/// The failure of `recover:KIND`: an HTTP status, or for any other word a usage limit that resets in two seconds.
fn passing_failure(kind: &str) -> Response {
    if let Ok(status @ 400..600) = kind.parse() {
        return http::json(status, &json!({"error": {"message": "Scripted failure."}}));
    }
    let resets_at = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() + 2;
    let mut response = http::json(429, &json!({"error": {"type": "usage_limit_reached", "resets_at": resets_at}}));
    response.headers_mut().insert("x-codex-primary-used-percent", 100.into());
    response.headers_mut().insert("x-codex-primary-window-minutes", 300.into());
    response.headers_mut().insert("x-codex-primary-reset-at", resets_at.into());
    response
}

/// Sends `reply` as server-sent events, stopping after the first delta if `cut`, or when codex hangs up.
async fn stream(mut sender: Sender<Bytes>, reply: Reply, gate: watch::Sender<bool>, cut: bool) {
    let (created, completed) = wire::frame(wire::scripted_usage());
    for step in [Step::Event(created)].into_iter().chain(reply).chain([Step::Event(completed)]) {
        match step {
            Step::Pause(time) => tokio::time::sleep(time).await,
            Step::Hold => drop(gate.subscribe().wait_for(|open| *open).await),
            Step::Event(event) => {
                let kind = event["type"].as_str().unwrap_or_default();
                let sent = sender.send_data(http::event(&event)).await;
                if sent.is_err() || kind == "response.failed" || (cut && event.get("delta").is_some()) {
                    return;
                }
            }
        }
    }
}
