//! The host's hooks, as the server takes them: each is a hook of one thread's `config` that calls a tool of an MCP
//! server, the relay. The relay lists no tools, so the model never sees them.

use serde::Deserialize;
use serde_json::json;

use crate::model::*;

/// The relay's name among a thread's MCP servers.
pub(crate) const RELAY: &str = "codex_surface_hooks";
/// The server waits this much longer than we do, so that our own answer to a slow hook is the one that counts.
const MARGIN_SECONDS: u64 = 10;
/// The most that the server allows. It moves a longer context to a file, and shows the model the beginning.
const CONTEXT_TOKENS: u64 = 10_000;

outgoing! {
    struct ListHooks {
        thread_id: Id,
    }
}

incoming! {
    struct HooksListed {
        data: Vec<Option<HooksOfDirectory>>,
    }

    struct HooksOfDirectory {
        hooks: Vec<Option<ListedHook>>,
    }

    struct ListedHook {
        key: String,
        server: String,
        current_hash: String,
        enabled: Option<bool>,
    }
}

/// When a hook runs.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum HookPoint {
    BeforeTool,
    AfterTool,
    BeforePrompt,
    BeforeStop,
}

impl HookPoint {
    pub fn name(self) -> &'static str {
        match self {
            Self::BeforeTool => "beforeTool",
            Self::AfterTool => "afterTool",
            Self::BeforePrompt => "beforePrompt",
            Self::BeforeStop => "beforeStop",
        }
    }

    /// The server's name for it, and the fields that its event has besides the ids.
    fn event(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::BeforeTool => ("PreToolUse", &["tool_name", "tool_input", "tool_use_id"]),
            Self::AfterTool => ("PostToolUse", &["tool_name", "tool_input", "tool_use_id", "tool_response"]),
            Self::BeforePrompt => ("UserPromptSubmit", &["prompt"]),
            Self::BeforeStop => ("Stop", &["last_assistant_message", "stop_hook_active"]),
        }
    }

    /// The key and value that add this hook to a thread's `config`.
    pub fn config(self, timeout_ms: u64) -> (String, Json) {
        let (event, fields) = self.event();
        let fields = fields.iter().chain(&["session_id", "turn_id"]);
        let input: JsonObject = fields.map(|field| ((*field).into(), format!("${{{field}}}").into())).collect();
        let timeout = server_timeout(timeout_ms);
        let mut hook = json!({"type": "mcp_tool", "server": RELAY, "tool": self, "input": input, "timeout": timeout});
        // A stop that is blocked for a fault would be blocked again each time, and the turn would never end.
        if self != Self::BeforeStop {
            hook["onFailure"] = "block".into();
            hook["additionalContextLimit"] = CONTEXT_TOKENS.into();
        }
        (format!("hooks.{event}"), json!([{"hooks": [hook]}]))
    }

    /// What the relay's tool returns.
    pub fn decision(self, HookAnswer { block, context }: HookAnswer) -> Json {
        // The server takes a block with no reason for a faulty hook.
        let block = block.map(|reason| if reason.trim().is_empty() { "The host refused it.".into() } else { reason });
        let (mut decision, mut specific) = (JsonObject::new(), JsonObject::new());
        match block {
            Some(reason) if self == Self::BeforeTool => {
                specific.insert("permissionDecision".into(), "deny".into());
                specific.insert("permissionDecisionReason".into(), reason.into());
            }
            Some(reason) => decision.extend([("decision".into(), "block".into()), ("reason".into(), reason.into())]),
            None => {}
        }
        if let Some(context) = context.filter(|text| self != Self::BeforeStop && !text.trim().is_empty()) {
            specific.insert("additionalContext".into(), context.into());
        }
        if !specific.is_empty() {
            specific.insert("hookEventName".into(), self.event().0.into());
            decision.insert("hookSpecificOutput".into(), specific.into());
        }
        json!({"content": [{"type": "text", "text": Json::from(decision).to_string()}]})
    }
}

fn server_timeout(timeout_ms: u64) -> u64 {
    timeout_ms.div_ceil(1000).min(u32::MAX.into()) + MARGIN_SECONDS
}

/// The key and value that add the relay to a thread's `config`. A thread that cannot reach it does not open.
pub(crate) fn relay_config(url: &str, authorization: &str, timeout_ms: u64) -> (String, Json) {
    let (headers, timeout) = (json!({"Authorization": authorization}), server_timeout(timeout_ms));
    let table = json!({"url": url, "http_headers": headers, "required": true, "tool_timeout_sec": timeout});
    (format!("mcp_servers.{RELAY}"), table)
}

impl HooksListed {
    /// The key and value that have the server trust our hooks in one thread, unless fewer than `count` of them are
    /// listed and enabled. It skips any other hook in silence.
    pub fn trust(self, count: usize) -> Option<(String, Json)> {
        let hooks = self.data.into_iter().flatten().flat_map(|directory| directory.hooks).flatten();
        let ours = hooks.filter(|hook| hook.server == RELAY && hook.enabled != Some(false));
        let state: JsonObject = ours.map(|hook| (hook.key, json!({"trusted_hash": hook.current_hash}))).collect();
        (state.len() >= count).then(|| ("hooks.state".into(), state.into()))
    }
}

/// The parameters of the `tools/call` by which the server runs a hook.
#[derive(Deserialize)]
pub(crate) struct HookCall {
    pub name: HookPoint,
    #[serde(rename = "_meta")]
    meta: Meta,
    arguments: Arguments,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    thread_id: Id,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    session_id: Id,
    turn_id: Id,
    tool_name: String,
    tool_input: Json,
    tool_use_id: Id,
    tool_response: Json,
    prompt: String,
    last_assistant_message: Option<String>,
    stop_hook_active: bool,
}

impl HookCall {
    /// The conversation that the host started: the caller, or the one at the top of its sub-agents.
    pub fn root(&self) -> &Id {
        &self.arguments.session_id
    }

    pub fn was_sent_back(&self) -> bool {
        self.arguments.stop_hook_active
    }

    pub fn into_tool(self, extension_context: Option<Json>) -> HookedTool {
        let Self { name: point, meta: Meta { thread_id }, arguments } = self;
        let kind = match arguments.tool_name.as_str() {
            "Bash" => HookedToolKind::Command,
            "apply_patch" => HookedToolKind::Patch,
            _ => HookedToolKind::Tool,
        };
        let command = arguments.tool_input["command"].as_str().filter(|_| kind != HookedToolKind::Tool);
        HookedTool {
            root_conversation_id: Some(arguments.session_id).filter(|root| *root != thread_id),
            conversation_id: thread_id,
            turn_id: arguments.turn_id,
            call_id: arguments.tool_use_id,
            kind,
            name: arguments.tool_name,
            command: command.map(String::from),
            input: arguments.tool_input,
            output: (point == HookPoint::AfterTool).then_some(arguments.tool_response),
            extension_context,
        }
    }

    pub fn into_prompt(self, extension_context: Option<Json>) -> HookedPrompt {
        let (conversation_id, Arguments { session_id, turn_id, prompt, .. }) = (self.meta.thread_id, self.arguments);
        let root_conversation_id = Some(session_id).filter(|root| *root != conversation_id);
        HookedPrompt { conversation_id, root_conversation_id, turn_id, prompt, extension_context }
    }

    pub fn into_stop(self, extension_context: Option<Json>) -> HookedStop {
        let Arguments { turn_id, last_assistant_message, stop_hook_active: was_sent_back, .. } = self.arguments;
        let text = last_assistant_message.unwrap_or_default();
        HookedStop { conversation_id: self.meta.thread_id, turn_id, text, was_sent_back, extension_context }
    }
}
