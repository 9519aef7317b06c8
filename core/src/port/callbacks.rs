//! Asks the host to run its own code, and waits for the answer.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::oneshot;

use super::DeliveryKind;
use super::logs::LogLevel;
use super::outbox::Outbox;
use crate::host::hooks::{Callback, Hooks, HostTool};
use crate::lock::lock;
use crate::model::*;

/// The callbacks that a host has.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Host {
    tools: Option<Vec<ToolDefinition>>,
    configurers: Option<u16>,
    notices: Option<Vec<Notice>>,
    pub log_level: Option<LogLevel>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Notice {
    Stderr,
    Exit,
    UnknownNotification,
}

pub(super) struct Callbacks {
    outbox: Arc<Outbox>,
    waiting: Mutex<HashMap<u64, oneshot::Sender<Result<Json, String>>>>,
    last_id: AtomicU64,
}

impl Callbacks {
    pub fn new(outbox: Arc<Outbox>) -> Arc<Self> {
        Arc::new(Self { outbox, waiting: Mutex::default(), last_id: AtomicU64::new(0) })
    }

    pub fn hooks(self: &Arc<Self>, host: Host) -> Hooks {
        let mut hooks = Hooks::default();
        for definition in host.tools.unwrap_or_default() {
            let run = self.callback(|call| json!({"name": "tool", "call": call}), tool_result);
            hooks.tools.push(HostTool { definition, run });
        }
        for index in 0..host.configurers.unwrap_or_default() {
            let ask = move |context| json!({"name": "configure", "index": index, "context": context});
            hooks.configurers.push(self.callback(ask, |value| json::decode(value).map(Option::unwrap_or_default)));
        }
        for notice in host.notices.unwrap_or_default() {
            match notice {
                Notice::Stderr => hooks.process.on_stderr = Some(self.notice("stderr", "text", false)),
                Notice::Exit => hooks.process.on_exit = Some(self.notice("exit", "exit", true)),
                Notice::UnknownNotification => {
                    hooks.on_unknown_notification = Some(self.notice("unknownNotification", "notification", false));
                }
            }
        }
        hooks
    }

    /// A handler of the `run` call `call_id`.
    pub fn handler<A: Serialize + 'static, T: DeserializeOwned + 'static>(
        self: &Arc<Self>,
        name: &'static str,
        call_id: u64,
        key: &'static str,
    ) -> Callback<A, T> {
        self.callback(move |request| json!({"name": name, "callId": call_id, key: request}), json::decode)
    }

    pub fn answer(&self, id: u64, text: &str) {
        let Some(waiting) = lock(&self.waiting).remove(&id) else { return };
        let _ = waiting.send(match serde_json::from_str::<JsonObject>(text) {
            Err(cause) => Err(format!("the host's answer is not a JSON object: {cause}")),
            Ok(mut answer) => match answer.swap_remove("error") {
                None => Ok(answer.swap_remove("value").unwrap_or_default()),
                Some(Json::String(message)) => Err(message),
                Some(other) => Err(other.to_string()),
            },
        });
    }

    fn callback<A: 'static, T: 'static>(
        self: &Arc<Self>,
        question: impl Fn(A) -> Json + Send + Sync + 'static,
        read: fn(Json) -> Result<T, String>,
    ) -> Callback<A, T> {
        let callbacks = self.clone();
        Arc::new(move |argument| {
            let read = move |value| read(value).map_err(|cause| format!("returned an invalid value: {cause}"));
            callbacks.ask(&question(argument)).map(move |answer| answer.and_then(read)).boxed()
        })
    }

    fn ask(self: &Arc<Self>, question: &Json) -> BoxFuture<'static, Result<Json, String>> {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let (sender, receiver) = oneshot::channel();
        lock(&self.waiting).insert(id, sender);
        self.outbox.push(id, DeliveryKind::Callback, question.to_string());
        let asked = Asked { callbacks: self.clone(), id };
        async move {
            let _asked = asked;
            receiver.await.unwrap_or_else(|_| Err("the host is gone".into()))
        }
        .boxed()
    }

    fn notice<A: Serialize>(&self, name: &'static str, key: &'static str, vital: bool) -> Arc<dyn Fn(A) + Send + Sync> {
        let outbox = self.outbox.clone();
        Arc::new(move |content| outbox.notice(&json!({"name": name, key: content}), vital))
    }
}

/// A callback that the host was asked to run. Dropping it before the answer tells the host to cancel it.
struct Asked {
    callbacks: Arc<Callbacks>,
    id: u64,
}

impl Drop for Asked {
    fn drop(&mut self) {
        if lock(&self.callbacks.waiting).remove(&self.id).is_some() {
            self.callbacks.outbox.notice(&json!({"name": "cancel", "callbackId": self.id}), true);
        }
    }
}

/// Any value that is not text or a `ToolResult` reaches the model as JSON text.
fn tool_result(value: Json) -> Result<ToolResult, String> {
    Ok(match value {
        Json::String(text) => text.into(),
        other => ToolResult::deserialize(&other)
            .ok()
            .filter(|_| other.is_object())
            .unwrap_or_else(|| other.to_string().into()),
    })
}
