//! The stored form of a recording.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::read_text;

const VERSION: u64 = 1;
/// Text of several lines is stored as a list under this key, so that a diff shows the line that changed.
const LINES: &str = "$lines";
/// The user's settings that describe the model. No other may reach codex from a file, since some run programs.
const SETTINGS: [&str; 8] = [
    "model",
    "model_auto_compact_token_limit",
    "model_context_window",
    "model_reasoning_effort",
    "model_reasoning_summary",
    "model_verbosity",
    "service_tier",
    "web_search",
];

#[derive(Serialize, Deserialize)]
pub struct Recording {
    version: u64,
    /// The version of the codex that made the requests.
    pub codex: String,
    pub setup: Setup,
    /// In the order of their first requests. A sub-agent's is one of its own.
    pub conversations: Vec<Vec<Exchange>>,
}

/// What codex must know of the model, to treat it in the replay as it did in the recording.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub settings: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub catalog: Option<Value>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Exchange {
    /// What the app put in this request that was not in the conversation's last one.
    pub request: Vec<Value>,
    pub response: Vec<Value>,
    pub end: End,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum End {
    Completed {
        #[serde(default)]
        usage: Value,
    },
    /// The request got an HTTP error.
    Refused { status: u16, body: Value },
    /// The response ended with this event of failure.
    Failed { event: Value },
    /// The provider ended the stream early.
    Cut,
    /// Codex stopped listening.
    Interrupted,
}

impl Setup {
    pub fn of_config(config: &Value, catalog: Option<Value>) -> Self {
        let settings = config.as_object().into_iter().flatten().filter(|(key, value)| is_setting(key, value));
        Self { settings: settings.map(|(key, value)| (key.clone(), value.clone())).collect(), catalog }
    }
}

fn is_setting(key: &str, value: &Value) -> bool {
    SETTINGS.contains(&key) && (value.is_string() || value.is_u64())
}

impl Recording {
    pub fn new(setup: Setup) -> Self {
        Self { version: VERSION, codex: String::new(), setup, conversations: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        let shown = path.display();
        let text = read_text(path).map_err(|error| format!("could not read the recording {shown}: {error}"))?;
        let wrong = |error: serde_json::Error| format!("{shown} is not a recording: {error}");
        let mut value: Value = serde_json::from_str(&text).map_err(wrong)?;
        if let Some(version) = value.get("version").filter(|version| **version != VERSION) {
            return Err(format!(
                "{shown} has version {version} of the format, and this release reads version {VERSION}. Update \
                 codex-surface, or record it again"
            ));
        }
        join_lines(&mut value);
        let recording: Self = serde_json::from_value(value).map_err(wrong)?;
        if let Some((key, _)) = recording.setup.settings.iter().find(|(key, value)| !is_setting(key, value)) {
            return Err(format!("{shown} has the setting `{key}`, which a recording may not have"));
        }
        for exchange in recording.conversations.iter().flatten() {
            if let End::Refused { status: status @ (..300 | 600..), .. } = exchange.end {
                return Err(format!("{shown} has a request that was refused with {status}, which is no HTTP error"));
            }
        }
        Ok(recording)
    }

    /// Replaces the file in one step, so that a failure leaves the old recording whole.
    pub fn write(&self, path: &Path) -> Result<(), String> {
        let mut value = json!(self);
        split_lines(&mut value);
        let draft = path.with_added_extension(crate::wire::new_id("draft"));
        let written = fs::write(&draft, format!("{value:#}\n")).and_then(|()| fs::rename(&draft, path));
        written.map_err(|error| {
            let _ = fs::remove_file(&draft);
            format!("could not write the recording {}: {error}", path.display())
        })
    }
}

fn split_lines(value: &mut Value) {
    match value {
        Value::String(text) if text.contains('\n') => *value = json!({LINES: text.split('\n').collect::<Vec<_>>()}),
        Value::Array(values) => values.iter_mut().for_each(split_lines),
        Value::Object(fields) => fields.values_mut().for_each(split_lines),
        _ => {}
    }
}

fn join_lines(value: &mut Value) {
    match value {
        Value::Object(fields) if fields.len() == 1 && fields.get(LINES).is_some_and(Value::is_array) => {
            *value = crate::list(&fields[LINES]).iter().map(crate::text).collect::<Vec<_>>().join("\n").into();
        }
        Value::Object(fields) => fields.values_mut().for_each(join_lines),
        Value::Array(values) => values.iter_mut().for_each(join_lines),
        _ => {}
    }
}
