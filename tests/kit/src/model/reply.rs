//! The things a model can do in one response, as Responses API events.

use std::time::Duration;

use serde_json::{Value, json};
use uuid::Uuid;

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

pub fn new_id(prefix: &str) -> String {
    format!("{prefix}_{:.12}", Uuid::new_v4().simple().to_string())
}

fn added(item: Value) -> Step {
    Step::Event(json!({"type": "response.output_item.added", "item": item}))
}

fn done(item: Value) -> Step {
    Step::Event(json!({"type": "response.output_item.done", "item": item}))
}

pub fn message(phase: Option<&str>, deltas: impl IntoIterator<Item = impl AsRef<str>>) -> Reply {
    let item = json!({"type": "message", "role": "assistant", "id": new_id("msg"), "phase": phase, "content": []});
    let (mut reply, mut text) = (vec![added(item.clone())], String::new());
    for delta in deltas {
        let delta = delta.as_ref();
        text.push_str(delta);
        reply.push(Step::Event(json!({"type": "response.output_text.delta", "item_id": item["id"], "delta": delta})));
    }
    reply.push(done(merged(item, json!({"content": [{"type": "output_text", "text": text}]}))));
    reply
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
    let summaries = if prompt.wants_summaries { summaries } else { &[] };
    let item = json!({"type": "reasoning", "id": new_id("rs"), "summary": []});
    let mut reply = vec![added(item.clone())];
    for (index, text) in summaries.iter().enumerate() {
        let (head, tail) = text.split_at(text.floor_char_boundary(6));
        let events = [
            json!({"type": "response.reasoning_summary_part.added"}),
            json!({"type": "response.reasoning_summary_text.delta", "delta": head}),
            json!({"type": "response.reasoning_summary_text.delta", "delta": tail}),
            json!({"type": "response.reasoning_summary_text.done", "text": text}),
        ];
        let place = json!({"item_id": item["id"], "summary_index": index});
        reply.extend(events.map(|event| Step::Event(merged(event, place.clone()))));
    }
    let summary: Vec<_> = summaries.iter().map(|text| json!({"type": "summary_text", "text": text})).collect();
    reply.push(done(merged(item, json!({"summary": summary}))));
    reply
}

/// Calls a function tool, written `name` or `namespace.name`.
pub fn call(tool: &str, arguments: Value) -> Reply {
    let (namespace, name) = tool.rsplit_once('.').map_or((None, tool), |(namespace, name)| (Some(namespace), name));
    vec![done(json!({
        "type": "function_call", "call_id": new_id("call"), "name": name, "namespace": namespace,
        "arguments": arguments.to_string(),
    }))]
}

/// Calls a tool whose input is free text.
pub fn freeform(name: &str, input: &str) -> Reply {
    let id = new_id("ctc");
    let item = json!({"type": "custom_tool_call", "name": name, "id": id, "call_id": new_id("call"), "input": ""});
    let mut reply = vec![added(item.clone())];
    for line in input.split_inclusive('\n') {
        reply.push(Step::Event(json!({"type": "response.custom_tool_call_input.delta", "item_id": id, "delta": line})));
    }
    reply.push(done(merged(item, json!({"input": input}))));
    reply
}

pub fn patch(lines: &[&str]) -> Reply {
    freeform("apply_patch", &format!("*** Begin Patch\n{}\n*** End Patch", lines.join("\n")))
}

pub fn shell(command: &str) -> Reply {
    shell_with(command, json!({}))
}

pub fn shell_with(command: &str, options: Value) -> Reply {
    call("exec_command", merged(json!({"cmd": command}), options))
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
    vec![added(item.clone()), done(merged(item, result))]
}
