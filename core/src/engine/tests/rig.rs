//! An engine with one loaded conversation, in which the test plays both the host and the server.

use std::sync::Arc;
use std::time::{Duration, Instant};

use codex_surface_kit::matching::outline;
pub use codex_surface_kit::{assert_like, frames};
use futures_util::FutureExt;
pub use serde_json::json;

use crate::Replica;
use crate::engine::{Conversation, Engine, HostOptions, Pending, Prompt, PromptProgress};
pub use crate::model::*;
use crate::protocol::{Frame, ThreadOptions};

pub const THREAD: &str = "thread";
/// The turn that the frames below belong to.
pub const TURN: &str = "turn";

/// When dropped, it checks that a replica made from the events equals the engine's state.
pub struct Rig {
    pub engine: Engine,
    id: Id,
    now: Instant,
    replica: Replica,
    /// The events since the conversation was loaded.
    events: Vec<Json>,
    written: Vec<Json>,
    unanswered: Vec<Json>,
}

impl Rig {
    pub fn new() -> Self {
        let (id, now) = (Id::from(THREAD), Instant::now());
        let mut engine = Engine::new(Arc::new(SurfaceOptions::new()), now);
        engine.gain_link().unwrap();
        let replica = Replica::new(engine.store().snapshot(Some(&id))).unwrap();
        let mut rig =
            Self { engine, id, now, replica, events: Vec::new(), written: Vec::new(), unanswered: Vec::new() };
        rig.resume(json!([]));
        rig.events.clear();
        rig
    }

    /// Loads the conversation, whose stored turns are given newest first.
    pub fn resume(&mut self, turns: Json) {
        let resumed =
            self.host(|it| it.resume(ThreadOptions::default(), HostOptions::default(), HistoryReason::Resume));
        self.reply(
            "thread/resume",
            json!({"thread": frames::thread(THREAD, "/w"), "initialTurnsPage": {"data": turns}}),
        );
        outcome(resumed).unwrap();
        self.host(|it| it.finish_loading());
    }

    /// Takes one step in the engine, and collects what the step left.
    pub fn step<T>(&mut self, origin: Origin, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.engine.begin(origin, self.now, Timestamp::default());
        let result = work(&mut self.engine);
        let output = self.engine.output();
        for event in output.events.drain(..) {
            if event.conversation_id.as_ref() == Some(&self.id) {
                self.replica.apply(&json::decode(json!(event.compact)).unwrap()).unwrap();
            }
            self.events.push(json!(event.compact));
        }
        for frame in output.frames.drain(..).map(|frame| serde_json::from_str::<Json>(&frame).unwrap()) {
            self.unanswered.extend(frame["method"].is_string().then(|| frame.clone()));
            self.written.push(frame);
        }
        result
    }

    pub fn host<T>(&mut self, act: impl FnOnce(&mut Conversation<'_>) -> T) -> T {
        let id = self.id.clone();
        self.step(Origin::Action, |engine| act(&mut engine.conversation(&id)))
    }

    pub fn send(&mut self, text: &str) -> Pending<()> {
        self.host(|it| it.send(prompt(text))).unwrap()
    }

    /// Sends a prompt as `run` does.
    pub fn run(&mut self, text: &str) -> PromptProgress {
        let progress = PromptProgress::default();
        self.host(|it| it.send(Prompt { progress: Some(progress.clone()), ..prompt(text) })).unwrap();
        progress
    }

    pub fn pass(&mut self, time: Duration) {
        self.now += time;
        self.step(Origin::Lifecycle, Engine::tick);
    }

    pub fn feed(&mut self, frames: impl IntoIterator<Item = Json>) {
        for frame in frames {
            self.step(Origin::Notification, |engine| engine.receive(&Frame::Whole(frame.to_string().as_bytes())));
        }
    }

    /// The oldest unanswered request for this method.
    #[track_caller]
    pub fn request(&self, method: &str) -> Json {
        self.unanswered.iter().find(|it| it["method"] == method).unwrap_or_else(|| panic!("no {method} waits")).clone()
    }

    #[track_caller]
    fn answer(&mut self, method: &str, member: &str, value: Json) {
        let request = self.request(method);
        self.unanswered.retain(|other| *other != request);
        self.feed([json!({"id": request["id"], member: value})]);
    }

    #[track_caller]
    pub fn reply(&mut self, method: &str, result: Json) {
        self.answer(method, "result", result);
    }

    #[track_caller]
    pub fn refuse(&mut self, method: &str, code: i64, message: &str) {
        self.answer(method, "error", json!({"code": code, "message": message}));
    }

    #[track_caller]
    pub fn accept_start(&mut self, turn: &str) {
        self.reply("turn/start", json!({"turn": frames::turn(turn, "inProgress")}));
    }

    /// The parameters of every request for this method.
    pub fn sent(&self, method: &str) -> Vec<Json> {
        self.written.iter().filter(|frame| frame["method"] == method).map(|frame| frame["params"].clone()).collect()
    }

    /// Our answers to the server's requests.
    pub fn replies(&self) -> Vec<&Json> {
        self.written.iter().filter(|frame| frame["method"].is_null()).collect()
    }

    pub fn state(&self) -> Json {
        json!(self.engine.store().snapshot(Some(&self.id)))
    }

    pub fn outline(&self) -> Vec<String> {
        outline(&self.state()["messages"])
    }

    /// The parts of this type in all messages.
    pub fn parts(&self, kind: &str) -> Vec<Json> {
        let parts = self.engine.view(THREAD).messages.iter().flat_map(|message| &message.parts);
        parts.map(|part| json!(part)).filter(|part| part["type"] == kind).collect()
    }

    /// The types of the events that begin with `prefix`.
    pub fn types(&self, prefix: &str) -> Vec<&str> {
        self.events.iter().filter_map(|event| event["type"].as_str()).filter(|kind| kind.starts_with(prefix)).collect()
    }

    pub fn payloads(&self, kind: &str) -> Vec<&Json> {
        self.events.iter().filter(|event| event["type"] == kind).map(|event| &event["payload"]).collect()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            let own =
                |it: &Snapshot| json!([&it.messages, &it.turns, &it.queued_prompts, &it.approvals, it.busy, &it.error]);
            assert_eq!(own(self.replica.snapshot()), own(self.engine.view(THREAD)));
        }
    }
}

/// The outcome of a call that must have one by now.
#[track_caller]
pub fn outcome<T>(call: Pending<T>) -> Result<T> {
    call.now_or_never().expect("the call is still pending")
}

pub fn prompt(text: &str) -> Prompt {
    Prompt::new(text.into(), SendOptions::new(), None)
}

/// A notification about the turn.
pub fn note(method: &str, mut params: Json) -> Json {
    (params["threadId"], params["turnId"]) = (THREAD.into(), TURN.into());
    frames::notification(method, params)
}

pub fn turn_started() -> Json {
    frames::turn_started(THREAD, TURN)
}

pub fn turn_completed(status: &str) -> Json {
    frames::turn_completed(THREAD, TURN, status)
}

pub fn idle() -> Json {
    frames::status(THREAD, "idle")
}

pub fn started(item: Json) -> Json {
    frames::item_started(THREAD, TURN, item)
}

pub fn completed(item: Json) -> Json {
    frames::item_completed(THREAD, TURN, item)
}

pub fn delta(item: &str, text: &str) -> Json {
    frames::delta(THREAD, TURN, item, text)
}

pub fn approval_request(id: &Json) -> Json {
    let params = json!({"threadId": THREAD, "turnId": TURN, "itemId": "call", "command": "ls"});
    json!({"id": id, "method": "item/commandExecution/requestApproval", "params": params})
}
