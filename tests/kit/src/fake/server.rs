//! The fake server's answers to requests.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use serde_json::{Value, json};
use uuid::Uuid;

use super::catalog;
use super::threads::{self, History, Thread};
use crate::frames::{self, notification};

/// The oldest idle threads beyond this many are forgotten, so that memory stays flat.
const KEPT_THREADS: usize = 2000;
/// Marks the ids of the fake's making, so that a later process can resume a thread that it never saw.
const ID_PREFIX: &str = "fa4e";

/// The server's way out: its own stdio, or a puppet's.
pub trait Wire: Send + 'static {
    fn stdout(&self, bytes: &[u8]);
    fn stderr(&self, bytes: &[u8]);
    fn exit(&self, code: i32);
}

pub struct Server {
    pub(super) wire: Box<dyn Wire>,
    pub(super) this: Weak<Mutex<Self>>,
    /// By id, which is the order of creation.
    pub(super) threads: BTreeMap<String, Thread>,
    pub(super) mute: bool,
    cwd: String,
    /// The bytes written to stdout so far.
    written: Cell<usize>,
    id_stem: String,
    ids: u64,
}

/// An error is the message of a `-32600` response.
pub type Outcome<T = ()> = Result<T, String>;

impl Server {
    pub fn new(wire: impl Wire) -> Arc<Mutex<Self>> {
        Arc::new_cyclic(|this| {
            Mutex::new(Self {
                wire: Box::new(wire),
                this: this.clone(),
                threads: BTreeMap::new(),
                mute: false,
                cwd: std::env::current_dir().unwrap_or_default().display().to_string(),
                written: Cell::new(0),
                id_stem: format!("{ID_PREFIX}{}", &Uuid::new_v4().to_string()[ID_PREFIX.len()..24]),
                ids: 0,
            })
        })
    }

    /// Becomes the server that a restart would give: no thread is loaded, and cut turns read as interrupted.
    pub fn restart(&mut self, wire: impl Wire) {
        (self.wire, self.mute) = (Box::new(wire), false);
        for thread in self.threads.values_mut() {
            thread.loaded = false;
            if let Some(turn) = thread.running.take() {
                thread.store(turn.stored("interrupted"));
            }
        }
    }

    /// Answers `frame` if it is a request.
    pub fn handle(&mut self, frame: &Value) {
        let (Some(id), Some(method)) = (frame.get("id"), frame["method"].as_str()) else { return };
        if !self.mute
            && let Err(message) = self.dispatch(id, method, &frame["params"])
        {
            self.send(&json!({"error": {"code": -32600, "message": message}, "id": id}));
        }
    }

    fn dispatch(&mut self, id: &Value, method: &str, params: &Value) -> Outcome {
        let thread_id = params["threadId"].as_str().unwrap_or_default();
        let (result, then) = match method {
            "turn/start" => return self.start_turn(id, thread_id, params),
            "turn/steer" => return self.steer(id, thread_id, params),
            "turn/interrupt" => return self.interrupt(id, thread_id, params),
            "kit/go" => return self.go(id),
            "kit/written" => (json!({"bytes": self.written.get()}), None),
            "thread/start" => {
                let thread_id = self.new_id();
                let thread = self.open(&thread_id, params)?;
                (thread.opened(false), Some(notification("thread/started", json!({"thread": thread.describe(false)}))))
            }
            "thread/resume" => {
                let thread = self.open(thread_id, params)?;
                let mut result = thread.opened(params["excludeTurns"] != true);
                result["turnsBackwardsCursor"] = thread.turn_count().checked_sub(1).map(|at| at.to_string()).into();
                if params["initialTurnsPage"].is_object() {
                    result["initialTurnsPage"] = thread.page(&params["initialTurnsPage"])?;
                }
                (result, Some(notification("thread/goal/cleared", json!({"threadId": thread_id}))))
            }
            "thread/read" => {
                (json!({"thread": self.stored(thread_id)?.describe(params["includeTurns"] == true)}), None)
            }
            "thread/turns/list" => (self.stored(thread_id)?.page(params)?, None),
            "thread/items/list" | "thread/items/read" => (self.stored(thread_id)?.items(params)?, None),
            "thread/loaded/list" => {
                let loaded = self.threads.values().filter(|thread| thread.loaded).map(|thread| &thread.id);
                (json!({"data": Vec::from_iter(loaded), "nextCursor": null}), None)
            }
            "thread/list" => (self.list(params)?, None),
            "thread/unsubscribe" => {
                let was_loaded = self.loaded(thread_id).map(|thread| thread.loaded = false).is_ok();
                (json!({"status": if was_loaded { "unsubscribed" } else { "notLoaded" }}), None)
            }
            "thread/settings/update" => {
                let thread = self.loaded(thread_id)?;
                thread.configure(params);
                let updated = json!({"threadId": thread_id, "threadSettings": thread.settings});
                (json!({}), Some(notification("thread/settings/updated", updated)))
            }
            "thread/name/set" => {
                self.stored(thread_id)?.summary["name"] = params["name"].clone();
                let updated = json!({"threadId": thread_id, "threadName": params["name"]});
                (json!({}), Some(notification("thread/name/updated", updated)))
            }
            "account/rateLimits/read" => return Err("codex account authentication required to read rate limits".into()),
            _ => {
                let answer = catalog::answer(method, params, &self.cwd);
                (answer.ok_or_else(|| format!("the fake server does not answer `{method}`"))?, None)
            }
        };
        self.reply(id, result);
        then.inspect(|frame| self.send(frame));
        Ok(())
    }

    pub(super) fn send(&self, frame: &Value) {
        self.write(format!("{frame}\n").as_bytes());
    }

    pub(super) fn write(&self, bytes: &[u8]) {
        if !self.mute {
            self.written.set(self.written.get() + bytes.len());
            self.wire.stdout(bytes);
        }
    }

    pub(super) fn reply(&self, id: &Value, result: Value) {
        self.write(format!("{{\"id\":{id},\"result\":{result}}}\n").as_bytes());
    }

    /// An id as long as the real server's, so that frames cost as much to parse.
    pub(super) fn new_id(&mut self) -> String {
        self.ids += 1;
        format!("{}{:012x}", self.id_stem, self.ids)
    }

    pub(super) fn loaded(&mut self, id: &str) -> Outcome<&mut Thread> {
        self.threads.get_mut(id).filter(|thread| thread.loaded).ok_or_else(|| format!("thread not found: {id}"))
    }

    fn stored(&mut self, id: &str) -> Outcome<&mut Thread> {
        if !self.threads.contains_key(id) {
            let history = History::named(id).or(id.starts_with(ID_PREFIX).then(History::default));
            let history = history.ok_or_else(|| format!("no rollout found for thread id {id}"))?;
            if self.threads.len() >= KEPT_THREADS {
                self.forget_one();
            }
            self.threads.insert(id.to_owned(), Thread::new(id, &self.cwd, history));
        }
        Ok(self.threads.get_mut(id).expect("it was just added"))
    }

    fn forget_one(&mut self) {
        let mut idle = self.threads.values().filter(|thread| thread.running.is_none());
        let oldest = idle.clone().find(|thread| !thread.loaded).or_else(|| idle.next());
        if let Some(id) = oldest.map(|thread| thread.id.clone()) {
            self.threads.remove(&id);
        }
    }

    fn open(&mut self, id: &str, params: &Value) -> Outcome<&mut Thread> {
        let thread = self.stored(id)?;
        thread.loaded = true;
        thread.configure(params);
        Ok(thread)
    }

    /// Threads that have a turn, newest first. The fake has no archive and no sub-agents.
    fn list(&self, params: &Value) -> Outcome<Value> {
        let plain = params["archived"] != true && params["parentThreadId"].is_null();
        let (skip, limit) = (threads::cursor(params)?.unwrap_or(0), threads::limit(params));
        let mut listed = self.threads.values().rev().filter(|thread| plain && thread.turn_count() > 0).skip(skip);
        let data: Vec<_> = listed.by_ref().take(limit).map(|thread| thread.describe(false)).collect();
        let next = listed.next().map(|_| (skip + limit).to_string());
        Ok(json!({"data": data, "readStates": {}, "nextCursor": next, "backwardsCursor": null}))
    }

    pub(super) fn send_status(&self, thread_id: &str, status: &str) {
        self.send(&frames::status(thread_id, status));
    }
}
