//! Asks the host to run its own code, and waits for the answer.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::oneshot;

use super::DeliveryKind;
use super::logs::LogLevel;
use super::notices::JsonNotices;
use super::outbox::Outbox;
use super::schemas;
use crate::host::agent_hooks::Hooked;
use crate::host::configuring::Configuring;
use crate::host::hooks::{Callback, Hooks, HostTool, Notify};
use crate::lock::lock;
use crate::model::*;
use crate::protocol::HookPoint;

/// The callbacks that a host has.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Host {
    tools: Option<Vec<ToolDefinition>>,
    /// The names of those whose schema was derived from a type.
    typed_tools: Option<Vec<String>>,
    configurers: Option<u16>,
    hooks: Option<Vec<HookPoint>>,
    server_requests: Option<Vec<String>>,
    notices: Option<Vec<Notice>>,
    pub log_level: Option<LogLevel>,
    /// The host's dictionaries do not keep the order of their keys.
    pub unordered_keys: bool,
}

/// The tools of one conversation, under a number that the host chose.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Toolset {
    id: u64,
    tools: Vec<ToolDefinition>,
    #[serde(default)]
    typed_tools: Vec<String>,
}

/// Tells the host when no conversation has a toolset any more.
struct HeldToolset {
    outbox: Arc<Outbox>,
    id: u64,
}

impl Drop for HeldToolset {
    fn drop(&mut self) {
        self.outbox.push(0, DeliveryKind::Callback, json!({"name": "release", "toolset": self.id}).to_string());
    }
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
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    unanswered: HashMap<u64, Unanswered>,
    /// The `run` calls that have not ended.
    runs: HashSet<u64>,
    last_id: u64,
}

struct Unanswered {
    answer: oneshot::Sender<Result<Json, String>>,
    /// The `run` call whose handler it is.
    run: Option<u64>,
    /// The stored conversation that it configures.
    configured: Option<Arc<Id>>,
}

impl Callbacks {
    pub fn new(outbox: Arc<Outbox>) -> Arc<Self> {
        Arc::new(Self { outbox, state: Mutex::default() })
    }

    pub fn hooks(self: &Arc<Self>, host: Host, notices: &Arc<JsonNotices>) -> Hooks {
        let (definitions, typed) = (host.tools.unwrap_or_default(), host.typed_tools.unwrap_or_default());
        let mut hooks = Hooks { tools: self.tools(definitions, &typed, host.unordered_keys, None), ..Hooks::default() };
        for index in 0..host.configurers.unwrap_or_default() {
            let ask = move |context| json!({"name": "configure", "index": index, "context": context});
            hooks
                .configurers
                .push(self.callback(None, ask, |value| json::decode(value).map(Option::unwrap_or_default)));
        }
        for point in host.hooks.unwrap_or_default() {
            let ask = move |asked: Hooked| json!({"name": "hook", "hook": point, "asked": asked});
            let read = |value| json::decode(value).map(Option::unwrap_or_default);
            hooks.agent.callbacks.push((point, self.callback(None, ask, read)));
        }
        for method in host.server_requests.unwrap_or_default() {
            let name = method.clone();
            let ask = move |params: Json| json!({"name": "serverRequest", "method": name, "params": params});
            hooks.server_requests.push((method, self.callback(None, ask, Ok)));
        }
        for wanted in host.notices.unwrap_or_default() {
            match wanted {
                Notice::Stderr => hooks.process.on_stderr = Some(notice(notices, "stderr", "text", true)),
                Notice::Exit => hooks.process.on_exit = Some(notice(notices, "exit", "exit", false)),
                Notice::UnknownNotification => {
                    hooks.on_unknown_notification = Some(notice(notices, "unknownNotification", "notification", true));
                }
            }
        }
        hooks
    }

    pub fn own_tools(self: &Arc<Self>, toolset: Toolset, unordered_keys: bool) -> Vec<HostTool> {
        let held = Arc::new(HeldToolset { outbox: self.outbox.clone(), id: toolset.id });
        self.tools(toolset.tools, &toolset.typed_tools, unordered_keys, Some(held))
    }

    fn tools(
        self: &Arc<Self>,
        definitions: Vec<ToolDefinition>,
        typed: &[String],
        unordered_keys: bool,
        toolset: Option<Arc<HeldToolset>>,
    ) -> Vec<HostTool> {
        let tool = |mut definition: ToolDefinition| {
            if unordered_keys {
                schemas::order_properties(&mut definition.input_schema);
            }
            let toolset = toolset.clone();
            let ask = move |call| match &toolset {
                Some(toolset) => json!({"name": "tool", "call": call, "toolset": toolset.id}),
                None => json!({"name": "tool", "call": call}),
            };
            HostTool {
                is_typed: typed.contains(&definition.name),
                definition,
                run: self.callback(None, ask, tool_result),
            }
        };
        definitions.into_iter().map(tool).collect()
    }

    pub fn begin_run(self: &Arc<Self>, call_id: u64) -> Run {
        lock(&self.state).runs.insert(call_id);
        Run { callbacks: self.clone(), call_id }
    }

    /// The hook that the callback with this id is, if it configures a stored conversation and has not answered.
    pub fn configuring(&self, id: Option<u64>) -> Configuring {
        Configuring::of(id.and_then(|id| lock(&self.state).unanswered.get(&id)?.configured.clone()).as_ref())
    }

    pub fn answer(&self, id: u64, text: &str) {
        let Some(unanswered) = lock(&self.state).unanswered.remove(&id) else { return };
        let _ = unanswered.answer.send(match serde_json::from_str::<JsonObject>(text) {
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
        run: Option<u64>,
        question: impl Fn(A) -> Json + Send + Sync + 'static,
        read: fn(Json) -> Result<T, String>,
    ) -> Callback<A, T> {
        let callbacks = self.clone();
        Arc::new(move |argument| {
            let read = move |value| read(value).map_err(|cause| format!("returned an invalid value: {cause}"));
            callbacks.ask(run, &question(argument)).map(move |answer| answer.and_then(read)).boxed()
        })
    }

    fn ask(self: &Arc<Self>, run: Option<u64>, question: &Json) -> BoxFuture<'static, Result<Json, String>> {
        // Only a configure hook is asked with a context.
        let configured = question["context"]["conversationId"].as_str().map(|id| Arc::new(Id::from(id)));
        let (question, (answer, answered)) = (question.to_string(), oneshot::channel());
        let mut state = lock(&self.state);
        state.last_id += 1;
        let id = state.last_id;
        if run.is_none_or(|run| state.runs.contains(&run)) {
            state.unanswered.insert(id, Unanswered { answer, run, configured });
            self.outbox.push(id, DeliveryKind::Callback, question);
        }
        let asked = Asked { callbacks: self.clone(), id };
        async move {
            let _asked = asked;
            answered.await.unwrap_or_else(|_| Err("was not called, because its run had ended".into()))
        }
        .boxed()
    }
}

fn notice<A: Serialize>(
    notices: &Arc<JsonNotices>,
    name: &'static str,
    key: &'static str,
    may_drop: bool,
) -> Notify<A> {
    let notices = notices.clone();
    Arc::new(move |content| notices.push(&json!({"name": name, key: content}), may_drop))
}

/// A `run` call that has not ended. Once it is dropped, the host is handed no more calls of its handlers.
pub(super) struct Run {
    callbacks: Arc<Callbacks>,
    call_id: u64,
}

impl Run {
    pub fn handler<A: Serialize + 'static, T: DeserializeOwned + 'static>(
        &self,
        name: &'static str,
        key: &'static str,
    ) -> Callback<A, T> {
        let call_id = self.call_id;
        let ask = move |request| json!({"name": name, "callId": call_id, key: request});
        self.callbacks.callback(Some(call_id), ask, json::decode)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let Callbacks { outbox, state } = &*self.callbacks;
        let mut state = lock(state);
        state.runs.remove(&self.call_id);
        state.unanswered.retain(|id, callback| !(callback.run == Some(self.call_id) && outbox.withdraw(*id)));
    }
}

/// A callback that the host was asked to run. Dropping it before the answer takes it back or, if the host has it
/// already, tells the host to cancel it.
struct Asked {
    callbacks: Arc<Callbacks>,
    id: u64,
}

impl Drop for Asked {
    fn drop(&mut self) {
        let Callbacks { outbox, state } = &*self.callbacks;
        let mut state = lock(state);
        if state.unanswered.remove(&self.id).is_some() && !outbox.withdraw(self.id) {
            outbox.push(0, DeliveryKind::Callback, json!({"name": "cancel", "callbackId": self.id}).to_string());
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
