//! Reading the scenario, and how far it has got, out of a model request.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"scenario:([a-z0-9-]+)(?::(([\w-]*).*))?").expect("the pattern is valid"));

#[derive(Debug, Default)]
pub struct Prompt {
    pub name: String,
    /// The word after `scenario:NAME:`.
    pub arg: String,
    /// The whole line after `scenario:NAME:`.
    pub rest: String,
    /// The text that named the scenario.
    pub text: String,
    /// The tool results since that text, oldest first.
    pub results: Vec<String>,
    /// Whether the request asks for summaries of the model's reasoning.
    pub wants_summaries: bool,
}

impl Prompt {
    pub fn parse(request: &Value, default_scenario: &str) -> Self {
        let wants_summaries = request["reasoning"]["summary"].as_str().is_some_and(|summary| summary != "none");
        let mut prompt = Self { name: default_scenario.to_owned(), wants_summaries, ..Self::default() };
        // The automatic reviewer is shown the transcript, whose scenario is not its own. The request comes last.
        if request["client_metadata"]["x-openai-subagent"] == "guardian" {
            let shown = strings(&request["input"]).concat();
            let text = shown.rsplit("Planned action").next().unwrap_or_default().to_owned();
            return Self { name: "verdict".to_owned(), text, ..prompt };
        }
        for item in request["input"].as_array().into_iter().flatten().rev() {
            let kind = item["type"].as_str().unwrap_or("message");
            if kind.ends_with("_output") && item["call_id"].as_str().is_some_and(|id| !id.is_empty()) {
                prompt.results.insert(0, output_text(&item["output"]));
            } else if item["role"] == "user" || matches!(kind, "agent_message" | "function_call_output") {
                // The last two kinds carry a sub-agent's task and a goal's objective.
                if let Some((text, found)) = strings(item).into_iter().find_map(|s| Some((s, MARKER.captures(s)?))) {
                    let group = |index| found.get(index).map_or("", |group| group.as_str()).to_owned();
                    return Self { name: group(1), arg: group(3), rest: group(2), text: text.to_owned(), ..prompt };
                }
                // Context that the server injects is tagged, so an untagged message is a new prompt.
                if kind == "message" && !item["content"][0]["text"].as_str().unwrap_or_default().starts_with('<') {
                    break;
                }
            }
        }
        prompt
    }

    /// The argument, or `default` if there is none.
    pub fn arg_or<'a>(&'a self, default: &'a str) -> &'a str {
        if self.arg.is_empty() { default } else { &self.arg }
    }

    /// The first group of the first match of `pattern` in the tool results.
    pub fn find_in_results(&self, pattern: &str) -> Option<&str> {
        let pattern = Regex::new(pattern).expect("the pattern is valid");
        self.results.iter().find_map(|result| Some(pattern.captures(result)?.get(1)?.as_str()))
    }
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(values) => values.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

/// A tool's output is a string or a list of content parts.
fn output_text(output: &Value) -> String {
    match output.as_array() {
        Some(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n"),
        None => output.as_str().unwrap_or_default().to_owned(),
    }
}
