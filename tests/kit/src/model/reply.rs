//! The things a model can do in one response, as Responses API events.

use std::time::Duration;

use codex_surface_lab::wire::{self, added, done, new_id};
use serde_json::{Value, json};

use super::prompt::Prompt;
use crate::merged;

#[derive(Clone)]
pub enum Step {
    Event(Value),
    /// Wait until the scenario's argument is released.
    Hold,
    Pause(Duration),
}

pub type Reply = Vec<Step>;

fn reply(events: Vec<Value>) -> Reply {
    events.into_iter().map(Step::Event).collect()
}

pub fn message(phase: Option<&str>, deltas: impl IntoIterator<Item = impl AsRef<str>>) -> Reply {
    reply(wire::message(phase, deltas))
}

/// A final answer.
pub fn say(deltas: impl IntoIterator<Item = impl AsRef<str>>) -> Reply {
    message(Some("final_answer"), deltas)
}

pub fn comment(deltas: impl IntoIterator<Item = impl AsRef<str>>) -> Reply {
    message(Some("commentary"), deltas)
}

/// An answer that stalls after its first delta.
pub fn held() -> Reply {
    let mut reply = say(["Working", " finished."]);
    reply.insert(2, Step::Hold);
    reply
}

/// `reply`, slowed to a pace that a person can follow.
pub fn paced(reply: Reply) -> Reply {
    reply.into_iter().flat_map(|step| [Step::Pause(Duration::from_millis(25)), step]).collect()
}

/// A reasoning item. Like a real model's, it has its summaries only if the request asks for them.
pub fn think(prompt: &Prompt, summaries: &[&str]) -> Reply {
    reply(wire::reasoning(if prompt.wants_summaries { summaries } else { &[] }))
}

/// Calls a function tool, written `name` or `namespace.name`.
pub fn call(tool: &str, arguments: Value) -> Reply {
    reply(wire::call(tool, &arguments.to_string()))
}

/// Calls a tool whose input is free text.
pub fn freeform(name: &str, input: &str) -> Reply {
    reply(wire::freeform(name, input))
}

pub fn patch(lines: &[&str]) -> Reply {
    freeform("apply_patch", &format!("*** Begin Patch\n{}\n*** End Patch", lines.join("\n")))
}

/// The longest that codex waits for a command before it lets the model go on. Its defaults are too short for a busy machine.
pub const PATIENCE_MS: u64 = 30_000;

pub fn shell(command: &str) -> Reply {
    shell_with(command, json!({}))
}

pub fn shell_with(command: &str, options: Value) -> Reply {
    call("exec_command", merged(json!({"cmd": command, "yield_time_ms": PATIENCE_MS}), options))
}

/// Sets the plan to these steps and statuses.
pub fn plan(explanation: &str, steps: &[(&str, &str)]) -> Reply {
    let steps: Vec<_> = steps.iter().map(|(step, status)| json!({"step": step, "status": status})).collect();
    call("update_plan", json!({"explanation": explanation, "plan": steps}))
}

pub fn spawn_worker(task: &str) -> Reply {
    let worker = json!({"message": task, "task_name": "worker", "agent_type": "explorer", "fork_turns": "none"});
    call("collaboration.spawn_agent", worker)
}

pub fn web_search() -> Reply {
    let item = json!({"type": "web_search_call", "id": new_id("ws"), "status": "in_progress"});
    let result = json!({"status": "completed", "action": {"type": "search", "query": "rust event sdk"}});
    reply(vec![added(item.clone()), done(merged(item, result))])
}
