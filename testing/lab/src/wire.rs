//! The things that a model can do in one response, as events of the Responses API.

use serde_json::{Value, json};
use uuid::Uuid;

pub fn new_id(prefix: &str) -> String {
    format!("{prefix}_{:.12}", Uuid::new_v4().simple().to_string())
}

/// The object `base` with the fields of `extra` laid over it.
pub fn merged(mut base: Value, extra: Value) -> Value {
    if let (Some(fields), Value::Object(extra)) = (base.as_object_mut(), extra) {
        fields.extend(extra);
    }
    base
}

pub fn added(item: Value) -> Value {
    json!({"type": "response.output_item.added", "item": item})
}

pub fn done(item: Value) -> Value {
    json!({"type": "response.output_item.done", "item": item})
}

/// What every scripted response costs.
pub fn scripted_usage() -> Value {
    json!({"input_tokens": 100, "output_tokens": 20, "total_tokens": 120})
}

/// The first and the last event of a response.
pub fn frame(usage: Value) -> (Value, Value) {
    let id = new_id("resp");
    let created = json!({"type": "response.created", "response": {"id": id}});
    (created, json!({"type": "response.completed", "response": {"id": id, "usage": usage}}))
}

pub fn failed(error: Value) -> Value {
    json!({"type": "response.failed", "response": {"error": error}})
}

/// Text in the pieces in which a scripted or replayed model streams it: a word each.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive([' ', '\n'])
}

pub fn message(phase: Option<&str>, deltas: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Value> {
    let item = json!({"type": "message", "role": "assistant", "id": new_id("msg"), "phase": phase, "content": []});
    let (mut events, mut text) = (vec![added(item.clone())], String::new());
    for delta in deltas {
        let delta = delta.as_ref();
        text.push_str(delta);
        events.push(json!({"type": "response.output_text.delta", "item_id": item["id"], "delta": delta}));
    }
    events.push(done(merged(item, json!({"content": [{"type": "output_text", "text": text}]}))));
    events
}

pub fn reasoning(summaries: &[&str]) -> Vec<Value> {
    let item = json!({"type": "reasoning", "id": new_id("rs"), "summary": []});
    let mut events = vec![added(item.clone())];
    for (index, text) in summaries.iter().enumerate() {
        let (head, tail) = text.split_at(text.floor_char_boundary(6));
        let steps = [
            json!({"type": "response.reasoning_summary_part.added"}),
            json!({"type": "response.reasoning_summary_text.delta", "delta": head}),
            json!({"type": "response.reasoning_summary_text.delta", "delta": tail}),
            json!({"type": "response.reasoning_summary_text.done", "text": text}),
        ];
        let place = json!({"item_id": item["id"], "summary_index": index});
        events.extend(steps.map(|event| merged(event, place.clone())));
    }
    let summary: Vec<_> = summaries.iter().map(|text| json!({"type": "summary_text", "text": text})).collect();
    events.push(done(merged(item, json!({"summary": summary}))));
    events
}

/// Calls a function tool, written `name` or `namespace.name`, with the text of its arguments.
pub fn call(tool: &str, arguments: &str) -> Vec<Value> {
    let call = json!({"type": "function_call", "call_id": new_id("call"), "arguments": arguments});
    vec![done(merged(call, named(tool)))]
}

/// Calls a tool whose input is free text.
pub fn freeform(tool: &str, input: &str) -> Vec<Value> {
    let id = new_id("ctc");
    let item = json!({"type": "custom_tool_call", "id": id, "call_id": new_id("call"), "input": ""});
    let item = merged(item, named(tool));
    let mut events = vec![added(item.clone())];
    for line in input.split_inclusive('\n') {
        events.push(json!({"type": "response.custom_tool_call_input.delta", "item_id": id, "delta": line}));
    }
    events.push(done(merged(item, json!({"input": input}))));
    events
}

fn named(tool: &str) -> Value {
    match tool.rsplit_once('.') {
        Some((namespace, name)) => json!({"name": name, "namespace": namespace}),
        None => json!({"name": tool}),
    }
}

/// The tool that a call names, written as [`call`] takes it.
pub(crate) fn tool_of(call: &Value) -> String {
    match (call["namespace"].as_str(), crate::text(&call["name"])) {
        (None | Some("" | "functions"), name) => name.to_owned(),
        (Some(namespace), name) => format!("{namespace}.{name}"),
    }
}
