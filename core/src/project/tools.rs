//! Tool items as tool parts, and their progress as updates.

use std::io;

use serde_json::json;

use super::read::{Loose, without_nulls};
use super::status_text;
use crate::{Id, Json, JsonObject, ToolPart, ToolPartUpdate, ToolStatus};

/// The most that a tool part holds of its body, and of its input or output as JSON.
pub(crate) const MAX_BODY_BYTES: usize = 1 << 20;

const CUT: &str = "\n[… output cut …]\n";
const STRUCTURED_MARKER: &str = "Result returned in structuredContent.";

/// Whether this is a known item that makes no part.
pub(crate) fn is_silent_item(item_type: &str) -> bool {
    matches!(item_type, "hookPrompt" | "functionCallOutput" | "sleep" | "enteredReviewMode")
}

/// The part for an item, or `None` if it is not a tool's. `live_cwd` is the conversation's directory, for live items.
pub(crate) fn tool_part(item: &Json, live_cwd: Option<&str>) -> Option<ToolPart> {
    let part = |kind: &str, title: &str| ToolPart {
        status: tool_status(&item["status"]),
        ..running_part(item["id"].text().into(), kind, title)
    };
    let part = match item["type"].text() {
        "commandExecution" => {
            let part = part("command", item["command"].filled().unwrap_or("Command"));
            let output = without_nulls(item.pick(&["exitCode", "durationMs"]));
            ToolPart {
                status_text: Some(status_text::command(item, part.status)),
                body: item["aggregatedOutput"].as_str().map(str::to_owned),
                input: Some(item.pick(&["command", "cwd", "commandActions"]).into()),
                output: (!output.is_empty()).then(|| output.into()),
                metadata: Some(item.pick(&["source", "processId"])),
                ..part
            }
        }
        "fileChange" => file_change(item["id"].text().into(), &item["changes"], tool_status(&item["status"]), live_cwd),
        "mcpToolCall" => {
            let mut metadata = item.pick(&["server", "tool", "pluginId", "durationMs"]);
            metadata.extend(without_nulls(item.pick(&["mcpAppResourceUri"])));
            ToolPart {
                body: item["error"]["message"].owned().or_else(|| mcp_result_text(&item["result"])),
                input: item["arguments"].given(),
                output: item["result"].given(),
                metadata: Some(metadata),
                ..part("mcp", &qualified(&item["server"], &item["tool"]))
            }
        }
        "dynamicToolCall" => ToolPart {
            body: Some(result_text(item["contentItems"].list())).filter(|text| !text.is_empty()),
            input: item["arguments"].given(),
            output: item["contentItems"].given(),
            metadata: Some(item.pick(&["namespace", "tool", "success", "durationMs"])),
            ..part("dynamic", &qualified(&item["namespace"], &item["tool"]))
        },
        "webSearch" => ToolPart {
            status: ToolStatus::Completed,
            body: Some(item["query"].filled().map_or("web search", str::trim).to_owned()),
            input: item["action"].given().or_else(|| Some(item.pick(&["query"]).into())),
            metadata: Some(item.pick(&["query", "action"])),
            ..part("webSearch", "Web search")
        },
        "imageGeneration" => ToolPart {
            body: item["revisedPrompt"].owned(),
            input: Some(item.pick(&["revisedPrompt"]).into()),
            output: item["savedPath"].given(),
            metadata: Some(item.pick(&["savedPath"])),
            ..part("dynamic", "image_generation")
        },
        "imageView" => ToolPart {
            status: ToolStatus::Completed,
            input: Some(item.pick(&["path"]).into()),
            ..part("dynamic", "view_image")
        },
        _ => return None,
    };
    Some(limited(part))
}

/// More output of a command.
pub(crate) fn output_update(item_id: Id, delta: String) -> ToolPartUpdate {
    ToolPartUpdate { body_delta: Some(delta), ..update(item_id, "command", "Command") }
}

/// A line of progress from an MCP tool.
pub(crate) fn progress_update(item_id: Id, message: String) -> ToolPartUpdate {
    ToolPartUpdate { body_append: Some(message), ..update(item_id, "mcp", "MCP tool") }
}

/// A patch as far as the model has written it.
pub(crate) fn patch_update(item_id: Id, changes: &Json, cwd: &str) -> ToolPartUpdate {
    let part = limited(file_change(item_id.clone(), changes, ToolStatus::Running, Some(cwd)));
    ToolPartUpdate {
        body: part.body,
        status_text: Some(part.status_text),
        input: part.input,
        metadata: part.metadata,
        ..update(item_id, "fileChange", &part.title)
    }
}

pub(super) fn running_part(id: Id, kind: &str, title: &str) -> ToolPart {
    ToolPart {
        id,
        title: title.to_owned(),
        kind: Some(kind.to_owned()),
        status: ToolStatus::Running,
        status_text: None,
        body: None,
        input: None,
        output: None,
        metadata: None,
    }
}

fn update(item_id: Id, kind: &str, title: &str) -> ToolPartUpdate {
    let fallback_tool_part = Some(Box::new(running_part(item_id.clone(), kind, title)));
    ToolPartUpdate { item_id, fallback_tool_part, ..ToolPartUpdate::default() }
}

fn tool_status(status: &Json) -> ToolStatus {
    match status.text() {
        "completed" | "succeeded" | "success" => ToolStatus::Completed,
        "failed" | "error" | "declined" | "incomplete" | "canceled" | "cancelled" => ToolStatus::Failed,
        _ => ToolStatus::Running,
    }
}

fn qualified(owner: &Json, tool: &Json) -> String {
    match owner.filled() {
        Some(owner) => format!("{owner}.{}", tool.text()),
        None => tool.text().to_owned(),
    }
}

fn file_change(id: Id, changes: &Json, status: ToolStatus, cwd: Option<&str>) -> ToolPart {
    let changes = changes.list();
    let title = if changes.len() == 1 { "1 file change".to_owned() } else { format!("{} file changes", changes.len()) };
    let line =
        |change: &Json| format!("{} {}", change["kind"]["type"].filled().unwrap_or("update"), change["path"].text());
    ToolPart {
        status,
        status_text: Some(status_text::file_change(changes, status)),
        body: Some(changes.iter().map(line).collect::<Vec<_>>().join("\n")),
        input: Some(json!({ "changes": changes })),
        metadata: Some(without_nulls(json!({ "changes": changes, "cwd": cwd.filter(|cwd| !cwd.is_empty()) }))),
        ..running_part(id, "fileChange", &title)
    }
}

fn result_text(entries: &[Json]) -> String {
    let text = |entry: &Json| entry["text"].as_str().map_or_else(|| entry.to_string(), str::to_owned);
    entries.iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn mcp_result_text(result: &Json) -> Option<String> {
    let text = result_text(result["content"].list());
    match &result["structuredContent"] {
        Json::Null => Some(text).filter(|text| !text.is_empty()),
        structured if matches!(text.trim(), "" | STRUCTURED_MARKER) => Some(structured.to_string()),
        structured => Some(format!("{text}\n\n{structured}")),
    }
}

/// Holds a part to the size limits.
fn limited(mut part: ToolPart) -> ToolPart {
    let long_body = part.body.as_mut().filter(|body| body.len() > MAX_BODY_BYTES);
    let cut_body = long_body.is_some();
    if let Some(body) = long_body {
        let kept = (MAX_BODY_BYTES - CUT.len()) / 2;
        *body = [&body[..body.floor_char_boundary(kept)], CUT, &body[body.ceil_char_boundary(body.len() - kept)..]]
            .concat();
    }
    let cut_input = part.input.take_if(|input| is_too_large(input)).is_some();
    let cut_output = part.output.take_if(|output| is_too_large(output)).is_some();
    if cut_body || cut_input || cut_output {
        let metadata = part.metadata.get_or_insert_with(JsonObject::new);
        metadata.insert("truncated".into(), true.into());
        if cut_input {
            // A file change repeats its input here.
            metadata.shift_remove("changes");
        }
    }
    part
}

fn is_too_large(value: &Json) -> bool {
    /// Refuses the write that passes its allowance.
    struct Allowance(usize);

    impl io::Write for Allowance {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::FileTooLarge)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    serde_json::to_writer(Allowance(MAX_BODY_BYTES), value).is_err()
}
