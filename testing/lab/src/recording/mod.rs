//! Recording a run to a file, and replaying it.

mod file;
mod items;
mod masks;
mod player;
mod recorder;
mod summary;

use serde_json::Value;

pub use file::Setup;
pub use masks::Surroundings;
pub use player::Player;
pub use recorder::Recorder;

/// What tells the requests of one conversation from another's.
fn conversation_id(body: &Value) -> &str {
    body["client_metadata"]["thread_id"].as_str().unwrap_or(crate::text(&body["prompt_cache_key"]))
}

/// Changes every string in `value`.
fn map_strings(value: &mut Value, change: &mut dyn FnMut(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(values) => values.iter_mut().for_each(|value| map_strings(value, change)),
        Value::Object(fields) => fields.values_mut().for_each(|value| map_strings(value, change)),
        _ => {}
    }
}
