//! Reading what codex sends to the model.

use serde_json::Value;

use crate::{list, text};

/// How the text begins that codex itself adds in the user's name.
const INJECTED: [&str; 11] = [
    "<codex_internal_context",
    "<environment_context>",
    "<goal_context>",
    "<image",
    "</image>",
    "<recommended_plugins>",
    "<skill>",
    "<subagent_notification>",
    "<turn_aborted>",
    "<user_instructions>",
    "<user_shell_command>",
];
const PROJECT_INSTRUCTIONS: &str = "# AGENTS.md instructions";

/// One request to the model, as a script that is a function gets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelRequest {
    /// The text of the last prompt.
    pub prompt: String,
    /// What each command, patch and tool has given back since that prompt, oldest first.
    pub tool_results: Vec<String>,
    /// The whole request, as the Responses API takes it.
    pub body: Value,
}

impl ModelRequest {
    pub(crate) fn new(body: Value) -> Self {
        let (mut prompt, mut tool_results) = (String::new(), Vec::new());
        for item in list(&body["input"]) {
            if is_result(item) {
                tool_results.push(result_text(item));
            } else if item["role"] == "user" {
                let parts = list(&item["content"]).iter().filter_map(|part| part["text"].as_str());
                let own = parts.filter(|part| !is_injected(part) && !part.starts_with(PROJECT_INSTRUCTIONS));
                if let own @ [_, ..] = &own.collect::<Vec<_>>()[..] {
                    (prompt, tool_results) = (own.join("\n"), Vec::new());
                }
            }
        }
        Self { prompt, tool_results, body }
    }

    /// Says which request this is, in a message.
    pub(crate) fn describe(&self) -> String {
        let after = self.tool_results.last().map(|result| format!(", after the tool result {}", quoted(result)));
        format!("for the prompt {}{}", quoted(&self.prompt), after.unwrap_or_default())
    }
}

fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(200);
    format!("{:?}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

pub(crate) fn is_injected(text: &str) -> bool {
    INJECTED.iter().any(|start| text.starts_with(start))
}

pub(crate) fn is_result(item: &Value) -> bool {
    matches!(text(&item["type"]), "function_call_output" | "custom_tool_call_output")
}

/// A tool's output is a string or a list of content parts.
pub(crate) fn result_text(item: &Value) -> String {
    match item["output"].as_array() {
        Some(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        None => text(&item["output"]).to_owned(),
    }
}

/// The tools that are offered outside any namespace. Some models get them in the input, in the namespace `functions`.
pub(crate) fn plain_tools(body: &Value) -> impl Iterator<Item = &Value> {
    let offers =
        [body].into_iter().chain(list(&body["input"]).iter().filter(|item| item["type"] == "additional_tools"));
    offers.flat_map(|offer| list(&offer["tools"])).flat_map(|tool| match text(&tool["type"]) {
        "namespace" if tool["name"] == "functions" => list(&tool["tools"]),
        "function" | "custom" => std::slice::from_ref(tool),
        _ => &[],
    })
}
