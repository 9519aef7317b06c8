//! Tool calls, their progress, and the files that they touch.

use serde_json::json;

use super::{Engine, id_at, text_at};
use crate::model::*;
use crate::project;
use crate::replica::shapes;

impl Engine {
    fn tool(&self, id: &Id, turn: &Id, item_id: &Id) -> Option<&ToolPart> {
        self.state(id).find_tool(turn, item_id).map(|(_, _, part)| part)
    }

    pub(super) fn on_tool(&mut self, id: &Id, turn: &Id, part: ToolPart, item: &Json, lifecycle: Lifecycle) {
        let item_id = part.id.clone();
        let message_id = self.publish_tool(id, turn, part, lifecycle);
        self.report_files(id, turn, &message_id, &item_id, item);
        let media = if lifecycle == Lifecycle::Completed { project::media_parts(item) } else { Vec::new() };
        if !media.is_empty() {
            self.edit_message(id, turn, message_id, |parts| {
                let is_stale = |old: &MediaPart| media.iter().any(|new| new.item_id == old.item_id);
                parts.retain(|part| !matches!(part, Part::Media(old) if is_stale(old)));
                parts.extend(media.iter().cloned().map(Part::Media));
            });
        }
    }

    /// Returns the id of the message that holds the part.
    pub(super) fn publish_tool(&mut self, id: &Id, turn: &Id, part: ToolPart, lifecycle: Lifecycle) -> Id {
        let message_id = self.owner(id, turn, &part.id);
        let tool_part = shapes::merge_tool(self.tool(id, turn, &part.id), part);
        let payload = match lifecycle {
            Lifecycle::Started => {
                Payload::ToolStarted(ToolStarted { message_id: message_id.clone(), tool_part }.into())
            }
            Lifecycle::Completed => {
                Payload::ToolCompleted(ToolCompleted { message_id: message_id.clone(), tool_part }.into())
            }
        };
        self.emit_in_turn(id, turn, payload);
        message_id
    }

    pub(super) fn on_command_output(&mut self, id: &Id, turn: &Id, params: &Json) {
        match (id_at(params, "itemId"), text_at(params, "delta")) {
            (Some(item_id), Some(delta)) => drop(self.update_tool(id, turn, project::output_update(item_id, delta))),
            _ => self.malformed("item/commandExecution/outputDelta"),
        }
    }

    pub(super) fn on_tool_progress(&mut self, id: &Id, turn: &Id, params: &Json) {
        match (id_at(params, "itemId"), text_at(params, "message")) {
            (Some(item_id), Some(line)) => drop(self.update_tool(id, turn, project::progress_update(item_id, line))),
            _ => self.malformed("item/mcpToolCall/progress"),
        }
    }

    pub(super) fn on_patch_updated(&mut self, id: &Id, turn: &Id, params: &Json) {
        let Some(item_id) = id_at(params, "itemId") else { return self.malformed("item/fileChange/patchUpdated") };
        let update = project::patch_update(item_id.clone(), &params["changes"], self.cwd(id));
        if let Some(message_id) = self.update_tool(id, turn, update) {
            let item = json!({ "type": "fileChange", "changes": params["changes"] });
            self.report_files(id, turn, &message_id, &item_id, &item);
        }
    }

    /// Returns the id of the message that holds the part, unless the update was dropped.
    fn update_tool(&mut self, id: &Id, turn: &Id, mut update: ToolPartUpdate) -> Option<Id> {
        if !self.enter_turn(id, turn) {
            return None;
        }
        let part = self.tool(id, turn, &update.item_id);
        if part.is_some() {
            update.fallback_tool_part = None;
        }
        if let Some(growth) = update.body_delta.as_mut().or(update.body_append.as_mut()) {
            if part.and_then(|part| part.metadata.as_ref()).is_some_and(|metadata| metadata.contains_key("truncated")) {
                return None;
            }
            let room =
                project::MAX_BODY_BYTES.saturating_sub(part.and_then(|part| part.body.as_ref()).map_or(0, String::len));
            if growth.len() > room {
                growth.truncate(growth.floor_char_boundary(room));
                update.metadata.get_or_insert_default().insert("truncated".into(), true.into());
            }
        }
        let message_id = self.owner(id, turn, &update.item_id);
        self.emit_in_turn(
            id,
            turn,
            Payload::ToolUpdated(ToolUpdated { message_id: message_id.clone(), update }.into()),
        );
        Some(message_id)
    }

    fn report_files(&mut self, id: &Id, turn: &Id, message_id: &Id, item_id: &Id, item: &Json) {
        let Some(status) = self.tool(id, turn, item_id).map(|part| part.status) else { return };
        for (path, action) in project::file_activities(item, self.cwd(id)) {
            if self.thread(id).reported_files.insert((item_id.clone(), path.clone(), action, status)) {
                let (message_id, item_id) = (message_id.clone(), item_id.clone());
                let activity = FileActivity { message_id, item_id, path, action, status };
                self.emit_in_turn(id, turn, Payload::FileActivity(activity.into()));
            }
        }
    }

    pub(super) fn on_diff(&mut self, id: &Id, turn: &Id, params: &Json) {
        let text = text_at(params, "diff").unwrap_or_default();
        let (added_lines, removed_lines) = project::diff_counts(&text);
        let (turn_id, diff) = (turn.clone(), Some(text).filter(|text| !text.is_empty()));
        let diff = Some(TurnGitDiff { turn_id, added_lines, removed_lines, diff, updated_at: self.clock.wall });
        self.emit(id, Payload::ConversationDiffUpdated(DiffUpdated { diff, kept: None }.into()));
    }
}
