//! Tool items as tool parts, and their progress as updates.

use std::borrow::Cow;
use std::io;

use super::files::FileChange;
use super::items::ToolItem;
use super::read::view;
use super::values::{entries_of, filled, object, text_of, without_nulls};
use super::{shell, status_text};
use crate::model::*;

/// The most that a tool part holds of its body, and of its input or output as JSON.
pub(crate) const MAX_BODY_BYTES: usize = 1 << 20;

const CUT: &str = "\n[… output cut …]\n";
const STRUCTURED_MARKER: &str = "Result returned in structuredContent.";

incoming! {
    struct CommandExecution {
        status: String,
        command: Json,
        cwd: Json,
        command_actions: Json => Vec<super::files::CommandAction<'_>>,
        aggregated_output: Option<String>,
        exit_code: Json,
        duration_ms: Json,
        source: Json,
        process_id: Json,
    }

    struct Patch {
        status: String,
        changes: Json => Vec<FileChange<'_>>,
    }

    struct McpToolCall {
        status: String,
        server: Json,
        tool: Json,
        arguments: Option<Json>,
        result: Option<Json> => McpResult<'_>,
        error: McpError,
        plugin_id: Json,
        duration_ms: Json,
        mcp_app_resource_uri: Json,
    }

    struct McpError {
        message: String,
    }

    struct McpResult<'de> {
        content: Vec<ResultEntry<'de>>,
        structured_content: Option<Json>,
    }

    struct DynamicToolCall {
        status: String,
        namespace: Json,
        tool: Json,
        arguments: Option<Json>,
        content_items: Option<Json> => Vec<ResultEntry<'_>>,
        success: Json,
        duration_ms: Json,
    }

    /// One piece of the result of an MCP tool or of a host's tool.
    struct ResultEntry<'de> {
        kind as "type": Cow<'de, str>,
        text: Option<Cow<'de, str>>,
        data: Cow<'de, str>,
        image_url: Cow<'de, str>,
    }

    struct WebSearch {
        query: Json,
        action: Json,
    }

    struct ImageGeneration {
        status: String,
        /// The image, in base64.
        result: String,
        revised_prompt: Json,
        saved_path: Json,
    }

    struct ImageView {
        path: Json,
    }
}

impl ToolItem {
    /// The item's part, which takes over its output. `live_cwd` is the conversation's directory, for live items.
    pub fn into_part(self, id: Id, live_cwd: Option<&str>) -> ToolPart {
        limited(match self {
            Self::Command(command) => command.into_part(id),
            Self::Patch(patch) => patch_part(id, patch.changes, tool_status(&patch.status), live_cwd),
            Self::Mcp(call) => call.into_part(id),
            Self::Dynamic(call) => call.into_part(id),
            Self::WebSearch(search) => search.into_part(id),
            Self::ImageGeneration(image) => image.into_part(id),
            Self::ImageView(image) => ToolPart {
                status: ToolStatus::Completed,
                input: Some(object([("path", image.path)]).into()),
                ..running_part(id, "dynamic", "view_image")
            },
        })
    }
}

impl CommandExecution {
    fn into_part(self, id: Id) -> ToolPart {
        let (status, command) = (tool_status(&self.status), text_of(&self.command));
        let part = running_part(id, "command", filled(command).unwrap_or("Command"));
        let status_text = Some(status_text::command(command, &view::<Vec<_>>(&self.command_actions), status));
        let details = CommandDetails {
            command: command.to_owned(),
            bare_command: shell::bare(command),
            cwd: filled(text_of(&self.cwd)).map(str::to_owned),
            exit_code: self.exit_code.as_i64(),
            duration_ms: self.duration_ms.as_u64(),
            terminal_input: None,
        };
        let input = object([("command", self.command), ("cwd", self.cwd), ("commandActions", self.command_actions)]);
        let output = without_nulls(object([("exitCode", self.exit_code), ("durationMs", self.duration_ms)]));
        ToolPart {
            status,
            status_text,
            body: self.aggregated_output,
            input: Some(input.into()),
            output: (!output.is_empty()).then(|| output.into()),
            metadata: Some(object([("source", self.source), ("processId", self.process_id)])),
            command: Some(details.into()),
            ..part
        }
    }
}

impl McpToolCall {
    fn into_part(self, id: Id) -> ToolPart {
        let part = running_part(id, "mcp", &qualified(&self.server, &self.tool));
        let mut metadata = object([
            ("server", self.server),
            ("tool", self.tool),
            ("pluginId", self.plugin_id),
            ("durationMs", self.duration_ms),
        ]);
        metadata.extend(without_nulls(object([("mcpAppResourceUri", self.mcp_app_resource_uri)])));
        ToolPart {
            status: tool_status(&self.status),
            body: filled(self.error.message).or_else(|| mcp_result_text(self.result.as_ref()?)),
            input: self.arguments,
            output: self.result,
            metadata: Some(metadata),
            ..part
        }
    }
}

impl DynamicToolCall {
    fn into_part(self, id: Id) -> ToolPart {
        let part = running_part(id, "dynamic", &qualified(&self.namespace, &self.tool));
        let metadata = object([
            ("namespace", self.namespace),
            ("tool", self.tool),
            ("success", self.success),
            ("durationMs", self.duration_ms),
        ]);
        ToolPart {
            status: tool_status(&self.status),
            body: self.content_items.as_ref().map(result_text).filter(|text| !text.is_empty()),
            input: self.arguments,
            output: self.content_items,
            metadata: Some(metadata),
            ..part
        }
    }
}

impl WebSearch {
    fn into_part(self, id: Id) -> ToolPart {
        let Self { query, action } = self;
        ToolPart {
            status: ToolStatus::Completed,
            body: Some(filled(text_of(&query)).map_or("web search", str::trim).to_owned()),
            input: Some(if action.is_null() { object([("query", query.clone())]).into() } else { action.clone() }),
            metadata: Some(object([("query", query), ("action", action)])),
            ..running_part(id, "webSearch", "Web search")
        }
    }
}

impl ImageGeneration {
    pub(super) fn prompt(&self) -> Option<String> {
        filled(text_of(&self.revised_prompt)).map(str::to_owned)
    }

    fn into_part(self, id: Id) -> ToolPart {
        ToolPart {
            status: tool_status(&self.status),
            body: self.prompt(),
            input: Some(object([("revisedPrompt", self.revised_prompt)]).into()),
            output: Some(self.saved_path.clone()).filter(|path| !path.is_null()),
            metadata: Some(object([("savedPath", self.saved_path)])),
            ..running_part(id, "dynamic", "image_generation")
        }
    }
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
pub(crate) fn patch_update(item_id: Id, changes: Json, cwd: &str) -> ToolPartUpdate {
    let part = limited(patch_part(item_id.clone(), changes, ToolStatus::Running, Some(cwd)));
    ToolPartUpdate {
        body: part.body,
        status_text: Some(part.status_text),
        input: part.input,
        metadata: part.metadata,
        file_changes: part.file_changes,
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
        command: None,
        file_changes: None,
        body_content: None,
        input_content: None,
        output_content: None,
    }
}

fn update(item_id: Id, kind: &str, title: &str) -> ToolPartUpdate {
    let fallback_tool_part = Some(Box::new(running_part(item_id.clone(), kind, title)));
    ToolPartUpdate { item_id, fallback_tool_part, ..ToolPartUpdate::default() }
}

fn tool_status(status: &str) -> ToolStatus {
    match status {
        "completed" | "succeeded" | "success" => ToolStatus::Completed,
        "failed" | "error" | "declined" | "incomplete" | "canceled" | "cancelled" => ToolStatus::Failed,
        _ => ToolStatus::Running,
    }
}

fn qualified(owner: &Json, tool: &Json) -> String {
    match filled(text_of(owner)) {
        Some(owner) => format!("{owner}.{}", text_of(tool)),
        None => text_of(tool).to_owned(),
    }
}

fn patch_part(id: Id, changes: Json, status: ToolStatus, cwd: Option<&str>) -> ToolPart {
    let files: Vec<FileChange> = view(&changes);
    let title = if files.len() == 1 { "1 file change".to_owned() } else { format!("{} file changes", files.len()) };
    let line = |file: &FileChange| format!("{} {}", filled(file.verb()).unwrap_or("update"), file.path);
    let body = files.iter().map(line).collect::<Vec<_>>().join("\n");
    let status_text = Some(status_text::file_change(&files, status));
    let file_changes = Some(files.iter().map(FileChange::details).collect());
    let changes = if changes.is_array() { changes } else { Json::Array(Vec::new()) };
    let cwd = cwd.filter(|cwd| !cwd.is_empty());
    ToolPart {
        status,
        status_text,
        body: Some(body),
        input: Some(object([("changes", changes.clone())]).into()),
        metadata: Some(without_nulls(object([("changes", changes), ("cwd", cwd.into())]))),
        file_changes,
        ..running_part(id, "fileChange", &title)
    }
}

/// An entry with no text shows as its JSON.
fn result_text(entries: &Json) -> String {
    let text = |entry| view::<ResultEntry>(entry).text.unwrap_or_else(|| entry.to_string().into());
    entries_of(entries).iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn mcp_result_text(result: &Json) -> Option<String> {
    let text = result.get("content").map(result_text).unwrap_or_default();
    match view::<McpResult>(result).structured_content {
        None => Some(text).filter(|text| !text.is_empty()),
        Some(structured) if matches!(text.trim(), "" | STRUCTURED_MARKER) => Some(structured.to_string()),
        Some(structured) => Some(format!("{text}\n\n{structured}")),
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
            part.file_changes.iter_mut().flatten().for_each(|file| file.diff = None);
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
