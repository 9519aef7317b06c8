//! What the app put in a request, apart from what codex adds and from what differs between two runs.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::{Value, json};

use super::map_strings;
use super::masks::{Masks, Surroundings};
use crate::{list, pattern, request, text, wire};

/// Codex's own tools that have no namespace.
const OWN_TOOLS: [&str; 17] = [
    "apply_patch",
    "create_goal",
    "exec",
    "exec_command",
    "get_goal",
    "list_agent_models",
    "list_mcp_resource_templates",
    "list_mcp_resources",
    "read_mcp_resource",
    "request_user_input_async",
    "send_message_to_user_async",
    "shell_command",
    "update_goal",
    "update_plan",
    "view_image",
    "wait",
    "write_stdin",
];
/// The namespaces of Codex's own tools whose results depend on time.
const OWN_NAMESPACES: [&str; 5] = ["clock", "collaboration", "goals", "multi_agent_v1", "web"];
/// The outcome of a command that had not ended when codex asked the model again.
pub const RUNNING: &str = "running";
/// Longer instructions are most likely Codex's own, and are stored as a hash.
const MAX_INSTRUCTION_BYTES: usize = 2_000;

static CWD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^<environment_context>.*?<cwd>(.*?)</cwd>"));
static EXIT_CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(?:Process exited with code|Exit code:) (-?\d+)$"));
static EXIT_CODE_IN_SCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r#""exit_code":(-?\d+)"#));
static TOOL_IN_SCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\btools\.(\w+)"));

/// Follows the requests of one conversation.
#[derive(Clone)]
pub struct Summarizer {
    pub masks: Masks,
    /// The entries of the last request.
    setup: Vec<Value>,
    input: Vec<Value>,
}

impl Summarizer {
    pub fn new(around: Surroundings) -> Self {
        Self { masks: Masks::new(around), setup: vec![json!({"outputSchema": null})], input: Vec::new() }
    }

    /// The entries of this request that the last one did not have.
    pub fn next(&mut self, body: &Value) -> Vec<Value> {
        let parts = list(&body["input"]).iter().flat_map(|item| list(&item["content"]));
        if let Some(found) = parts.filter_map(|part| CWD.captures(text(&part["text"]))).next_back() {
            self.masks.set_cwd(&found[1]);
        }
        let (instructions, items) = split_instructions(body);
        // The automatic reviewer is shown a transcript, with the times and the output of commands.
        let is_reviewer = body["client_metadata"]["x-openai-subagent"] == "guardian";
        let mut setup = setup(body, &self.masks.mask(instructions));
        let mut input = if is_reviewer { Vec::new() } else { input(items, &mut self.masks) };
        for entry in &mut setup {
            map_strings(entry, &mut |text| self.masks.mask(text));
        }
        for entry in &mut input {
            map_strings(entry, &mut |text| self.masks.mask_sent(text));
        }
        let kept = input.iter().zip(&self.input).take_while(|(now, before)| now == before).count();
        let new = setup.iter().filter(|entry| !self.setup.contains(entry)).chain(&input[kept..]).cloned().collect();
        (self.setup, self.input) = (setup, input);
        new
    }
}

/// Whether another version of codex may write this entry differently, though the app is the same.
pub fn depends_on_codex(entry: &Value) -> bool {
    entry.get("instructions").is_some() || entry.get("tool").is_some()
}

/// The system prompt and the other items. Codex sends it in a field of its own or as the first message.
fn split_instructions(body: &Value) -> (&str, &[Value]) {
    let items = list(&body["input"]);
    let first = items.iter().position(|item| item["type"] == "message").filter(|at| items[*at]["role"] == "developer");
    match (body["instructions"].as_str(), first) {
        (None | Some(""), Some(at)) => (text(&items[at]["content"][0]["text"]), &items[at + 1..]),
        (instructions, _) => (instructions.unwrap_or_default(), items),
    }
}

fn setup(body: &Value, instructions: &str) -> Vec<Value> {
    let instructions =
        if instructions.len() > MAX_INSTRUCTION_BYTES { digest(instructions) } else { instructions.into() };
    let mut entries = vec![json!({"model": body["model"]}), json!({"instructions": instructions})];
    let tools = request::plain_tools(body).filter(|tool| !is_own(text(&tool["name"])));
    entries.extend(
        tools.map(|it| json!({"tool": it["name"], "description": it["description"], "parameters": it["parameters"]})),
    );
    entries.push(json!({"outputSchema": body["text"]["format"]["schema"]}));
    entries
}

/// The start of a text, its size and its FNV-1a hash, which unlike the standard library's never changes.
fn digest(text: &str) -> String {
    let hash = text
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    format!("{:.40}… ({} bytes, hash {hash:016x})", text.lines().next().unwrap_or_default(), text.len())
}

fn input(items: &[Value], masks: &mut Masks) -> Vec<Value> {
    let (mut entries, mut calls) = (Vec::new(), HashMap::new());
    for item in items {
        if request::is_result(item) {
            let output = request::result_text(item);
            let call = calls.get(text(&item["call_id"])).copied().unwrap_or(&Value::Null);
            entries.push(result(call, &output, masks));
        } else if let Some(id) = item["call_id"].as_str() {
            calls.insert(id, item);
        } else if let role @ ("user" | "developer") = text(&item["role"]) {
            entries.extend(list(&item["content"]).iter().filter_map(|part| message_part(role, part)));
        }
    }
    entries
}

fn message_part(role: &str, part: &Value) -> Option<Value> {
    let Some(said) = part["text"].as_str() else {
        return Some(json!({"attachment": part["type"]}));
    };
    // All that codex itself says as the developer is in tags.
    let is_from_codex = if role == "user" { request::is_injected(said) } else { said.trim_start().starts_with('<') };
    // Git may have checked a prompt's file out with either kind of line end.
    (!is_from_codex).then(|| json!({role: said.replace("\r\n", "\n")}))
}

fn is_own(tool: &str) -> bool {
    let namespace = tool.split_once('.').or(tool.split_once("__")).map(|(namespace, _)| namespace);
    OWN_TOOLS.contains(&tool) || namespace.is_some_and(|namespace| OWN_NAMESPACES.contains(&namespace))
}

/// The result of the app's tool is kept whole. Of a command or a patch only the outcome is, since its output has
/// times, and may have anything that is on the machine.
fn result(call: &Value, output: &str, masks: &mut Masks) -> Value {
    let tool = wire::tool_of(call);
    if !call.is_null() && !is_own(&tool) {
        return json!({"result": tool, "output": output});
    }
    masks.note_sessions(output);
    let (head, printed) = output.split_once("Output:\n").unwrap_or((output, ""));
    let outcome = match tool.as_str() {
        "exec_command" | "shell_command" | "write_stdin" | "apply_patch" => match EXIT_CODE.captures(head) {
            Some(found) => format!("exit code {}", &found[1]),
            None if head.contains("Process running") => RUNNING.into(),
            None => "did not run".into(),
        },
        // Most of Codex's models call every tool from a script.
        "exec" if head.starts_with("Script running") => RUNNING.into(),
        "exec" => {
            let status = head.lines().next().unwrap_or_default();
            if !TOOL_IN_SCRIPT.captures_iter(text(&call["input"])).any(|found| is_own(&found[1])) {
                return json!({"result": tool, "outcome": status, "output": printed.trim_start_matches('\n')});
            }
            let codes = EXIT_CODE_IN_SCRIPT.captures_iter(printed).map(|found| format!(", exit code {}", &found[1]));
            if printed.contains("\"session_id\":") {
                RUNNING.into()
            } else {
                status.to_owned() + &codes.collect::<String>()
            }
        }
        // The model will name the agent by the id in this result.
        "multi_agent_v1.spawn_agent" => {
            masks.mask_sent(output);
            return json!({"result": tool});
        }
        _ => return json!({"result": tool}),
    };
    json!({"result": tool, "outcome": outcome})
}
