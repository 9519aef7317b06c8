//! A small model of the server. It acts on a request at once, but its response may trail later notifications.

use std::collections::{BTreeMap, VecDeque};

use codex_surface_kit::frames;
use fastrand::Rng;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Server {
    pub threads: BTreeMap<String, Thread>,
    pub notifications: VecDeque<Value>,
    pub responses: Vec<Value>,
    pub fails_pages: bool,
    counter: u64,
}

#[derive(Default)]
pub struct Thread {
    /// Oldest first; the last may be running.
    pub turns: Vec<Value>,
    subscribed: bool,
    writing: Option<(String, String)>,
    approval: Option<u64>,
}

impl Thread {
    pub fn running(&self) -> Option<String> {
        self.turns.last().filter(|turn| turn["status"] == "inProgress").map(|turn| text(&turn["id"]))
    }

    fn page(&self, params: &Value) -> Value {
        let end = params["cursor"].as_str().map_or(usize::MAX, |cursor| cursor.parse().unwrap()).min(self.turns.len());
        let start = end.saturating_sub(params["limit"].as_u64().unwrap() as usize);
        let data: Vec<_> = self.turns[start..end].iter().rev().collect();
        json!({ "data": data, "nextCursor": (start > 0).then(|| start.to_string()) })
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

impl Server {
    pub fn with_threads(lengths: &[usize]) -> Self {
        let mut server = Self::default();
        for (index, length) in lengths.iter().enumerate() {
            let turns = (0..*length).map(|_| {
                let mut turn = frames::turn(&server.fresh("turn"), "completed");
                let (prompt, answer) = (server.fresh("prompt"), server.fresh("answer"));
                turn["items"] =
                    json!([frames::user_message(&prompt, &prompt, None), frames::agent_message(&answer, &answer)]);
                turn
            });
            let thread = Thread { turns: turns.collect(), ..Thread::default() };
            server.threads.insert(format!("thread-{index}"), thread);
        }
        server
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.counter += 1;
        format!("{prefix}-{}", self.counter)
    }

    fn thread(&mut self, id: &str) -> &mut Thread {
        self.threads.get_mut(id).unwrap()
    }

    fn tell(&mut self, id: &str, frame: Value) {
        if self.thread(id).subscribed {
            self.notifications.push_back(frame);
        }
    }

    fn store(&mut self, id: &str, item: Value) {
        let turn = self.thread(id).running().unwrap();
        self.tell(id, frames::item_completed(id, &turn, item.clone()));
        self.thread(id).turns.last_mut().unwrap()["items"].as_array_mut().unwrap().push(item);
    }

    fn take_input(&mut self, id: &str, params: &Value) {
        let (item_id, prompt) = (self.fresh("item"), text(&params["input"][0]["text"]));
        self.store(id, frames::user_message(&item_id, &prompt, params["clientUserMessageId"].as_str()));
    }

    pub fn handle(&mut self, frame: &Value, rng: &mut Rng) {
        let Some(method) = frame["method"].as_str() else {
            let asking = self.threads.iter().find(|(_, thread)| thread.approval == frame["id"].as_u64());
            return asking.map(|(id, _)| id.clone()).map_or((), |id| self.resolve(&id));
        };
        let response = match self.answer(method, &frame["params"], rng) {
            Ok(result) => json!({ "id": frame["id"], "result": result }),
            Err(message) => json!({ "id": frame["id"], "error": { "code": -32600, "message": message } }),
        };
        self.responses.push(response);
    }

    fn answer(&mut self, method: &str, params: &Value, rng: &mut Rng) -> Result<Value, &'static str> {
        let id = &params["threadId"].as_str().map(String::from).ok_or("unknown method")?;
        let running = self.thread(id).running();
        let mut described = frames::thread(id, "/workspace");
        described["status"] =
            frames::status(id, if running.is_some() { "active" } else { "idle" })["params"]["status"].clone();
        Ok(match (method, running) {
            ("thread/read", _) => json!({ "thread": described }),
            ("thread/resume", _) => {
                self.thread(id).subscribed = true;
                json!({ "thread": described, "initialTurnsPage": self.thread(id).page(&params["initialTurnsPage"]) })
            }
            ("thread/turns/list", _) if self.fails_pages && rng.u8(..4) == 0 => return Err("try again"),
            ("thread/turns/list", _) => self.thread(id).page(params),
            ("turn/start", None) => {
                let turn = self.fresh("turn");
                self.thread(id).turns.push(frames::turn(&turn, "inProgress"));
                self.tell(id, frames::status(id, "active"));
                self.tell(id, frames::turn_started(id, &turn));
                self.take_input(id, params);
                json!({ "turn": frames::turn(&turn, "inProgress") })
            }
            ("turn/start", Some(_)) => panic!("a prompt was sent into a running turn"),
            ("turn/interrupt", Some(turn)) if params["turnId"] == turn => {
                self.end_turn(id, "interrupted");
                json!({})
            }
            ("thread/revert", None) => {
                let turns = &mut self.thread(id).turns;
                turns.truncate(
                    turns.iter().position(|turn| turn["id"] == params["beforeTurnId"]).ok_or("no such turn")?,
                );
                let cursor = turns.len().to_string();
                self.tell(id, frames::notification("thread/reverted", json!({ "threadId": id })));
                json!({ "thread": described, "turnsBackwardsCursor": cursor })
            }
            _ => return Err("not now"),
        })
    }

    /// Moves a running turn one step.
    pub fn work(&mut self, id: &str, rng: &mut Rng) {
        let thread = self.thread(id);
        let Some(turn) = thread.running().filter(|_| thread.approval.is_none()) else { return };
        match (thread.writing.take(), rng.u8(..6)) {
            (Some((item, written)), 0..3) => {
                self.tell(id, frames::delta(id, &turn, &item, "é"));
                self.thread(id).writing = Some((item, written + "é"));
            }
            (Some((item, written)), _) => self.store(id, frames::agent_message(&item, &(written + "."))),
            (None, 0..2) => {
                let item = self.fresh("answer");
                self.tell(id, frames::item_started(id, &turn, frames::agent_message(&item, "")));
                self.thread(id).writing = Some((item, String::new()));
            }
            (None, 2) => {
                let item = self.fresh("command");
                self.thread(id).approval = Some(self.counter);
                let params = json!({ "threadId": id, "turnId": turn, "itemId": item, "command": "true" });
                self.tell(
                    id,
                    json!({ "id": self.counter, "method": "item/commandExecution/requestApproval", "params": params }),
                );
            }
            (None, 3) => self.end_turn(id, "failed"),
            (None, _) => self.end_turn(id, "completed"),
        }
    }

    fn resolve(&mut self, id: &str) {
        if let Some(request) = self.thread(id).approval.take() {
            self.tell(
                id,
                frames::notification("serverRequest/resolved", json!({ "threadId": id, "requestId": request })),
            );
        }
    }

    fn end_turn(&mut self, id: &str, status: &str) {
        // The real server drops an unfinished message. Keeping it lets the two transcripts be compared whole.
        if let Some((item, written)) = self.thread(id).writing.take() {
            self.store(id, frames::agent_message(&item, &(written + ".")));
        }
        let turn = self.thread(id).running().unwrap();
        self.thread(id).turns.last_mut().unwrap()["status"] = status.into();
        self.tell(id, frames::status(id, if status == "failed" { "systemError" } else { "idle" }));
        self.tell(id, frames::turn_completed(id, &turn, status));
        self.resolve(id);
    }

    pub fn crash(&mut self) {
        (self.notifications, self.responses) = Default::default();
        for thread in self.threads.values_mut() {
            *thread = Thread { turns: std::mem::take(&mut thread.turns), ..Thread::default() };
            if thread.running().is_some() {
                thread.turns.last_mut().unwrap()["status"] = "interrupted".into();
            }
        }
    }
}
