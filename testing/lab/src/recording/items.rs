//! The items of a response, in the form in which they are stored.

use serde_json::{Value, json};

use super::map_strings;
use super::masks::Masks;
use crate::{list, text, wire};

/// The stored form of an item of the Responses API. It has no ids, and none of the model's encrypted reasoning.
pub fn store(item: &Value, masks: &Masks) -> Value {
    let tool = wire::tool_of(item);
    let mut stored = match text(&item["type"]) {
        "message" => {
            let said: String = list(&item["content"]).iter().map(|part| text(&part["text"])).collect();
            json!({"say": said, "phase": item["phase"]})
        }
        "reasoning" => json!({"think": list(&item["summary"]).iter().map(|it| &it["text"]).collect::<Vec<_>>()}),
        "function_call" => {
            let arguments = masks.mask_sessions(text(&item["arguments"]));
            let parsed = serde_json::from_str(&arguments).ok().filter(Value::is_object);
            json!({"tool": tool, "arguments": parsed.unwrap_or(arguments.into())})
        }
        "custom_tool_call" => json!({"tool": tool, "input": masks.mask_sessions(text(&item["input"]))}),
        _ => {
            let mut fields = item.as_object().cloned().unwrap_or_default();
            fields.retain(|key, _| !["id", "encrypted_content"].contains(&key.as_str()));
            fields.entry("call_id").and_modify(|id| *id = json!(!id.is_null()));
            json!({"item": fields})
        }
    };
    // Agents have names such as `/root/worker`, which are no paths even where `/root` is the user's home.
    let names_agents = tool.starts_with("collaboration.");
    map_strings(&mut stored, &mut |text| match text.strip_prefix("/root").filter(|_| names_agents) {
        Some(rest) => format!("/root{}", masks.mask_secrets(rest)),
        None => masks.mask(text),
    });
    stored
}

/// The events that play a stored item, or `None` if it is of no known form.
pub fn play(stored: &Value, masks: &Masks) -> Option<Vec<Value>> {
    let mut item = stored.clone();
    map_strings(&mut item, &mut |text| masks.unmask(text));
    Some(if let Some(said) = item["say"].as_str() {
        wire::message(item["phase"].as_str(), wire::words(said))
    } else if let Some(summaries) = item["think"].as_array() {
        wire::reasoning(&summaries.iter().map(text).collect::<Vec<_>>())
    } else if let Some(input) = item["input"].as_str() {
        wire::freeform(item["tool"].as_str()?, &masks.unmask_sessions(input))
    } else if let Some(arguments) = item.get("arguments") {
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        wire::call(item["tool"].as_str()?, &masks.unmask_sessions(&arguments))
    } else {
        let mut fields = item["item"].as_object()?.clone();
        fields.insert("id".into(), wire::new_id("item").into());
        fields.entry("call_id").and_modify(|id| *id = json!((*id == true).then(|| wire::new_id("call"))));
        vec![wire::added(fields.clone().into()), wire::done(fields.into())]
    })
}
