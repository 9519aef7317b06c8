//! Tool calls, their progress, and the files that they touch.

use std::sync::Arc;

use serde_json::json;

use super::{Engine, Whole, id_at, text_at};
use crate::model::*;
use crate::project;
use crate::replica::{kept, shapes};

impl Engine {
    fn tool(&self, id: &Id, turn: &Id, item_id: &Id) -> Option<&ToolPart> {
        self.state(id).find_tool(turn, item_id).map(|(_, _, part)| part)
    }

    pub(super) fn on_tool(&mut self, id: &Id, turn: &Id, part: ToolPart, item: &Json, lifecycle: Lifecycle) {
        let item_id = part.id.clone();
        let message_id = self.publish_tool(id, turn, part, lifecycle);
        match (item["type"].as_str(), self.open_turn(id, turn), lifecycle) {
            (Some("commandExecution"), ..) => self.note_command(id, turn, &item_id, item, lifecycle),
            (Some("fileChange"), Some(open), Lifecycle::Started) => {
                open.patches.insert(item_id.clone(), item["changes"].clone());
            }
            (Some("fileChange"), Some(open), Lifecycle::Completed) => drop(open.patches.remove(&item_id)),
            _ => {}
        }
        self.report_files(id, turn, &message_id, &item_id, item);
        let media = if lifecycle == Lifecycle::Completed { project::media_parts(item) } else { Vec::new() };
        if !media.is_empty() {
            let earlier = media.iter().flat_map(|new| &new.item_id).flat_map(|it| self.parts_of(id, &message_id, it));
            let mut stale: Vec<usize> = earlier.filter(|(_, it)| matches!(it, Part::Media(_))).map(|it| it.0).collect();
            stale.sort_unstable();
            self.replace_parts(id, turn, &message_id, &stale, None, media.into_iter().map(Part::Media).collect());
        }
    }

    /// Returns the id of the message that holds the part.
    pub(super) fn publish_tool(&mut self, id: &Id, turn: &Id, part: ToolPart, lifecycle: Lifecycle) -> Id {
        let (message_id, old) = (self.owner(id, turn, &part.id), self.tool(id, turn, &part.id));
        let tool_part = shapes::merge_tool(old, part);
        if lifecycle == Lifecycle::Started {
            let started = ToolStarted { message_id: message_id.clone(), tool_part };
            self.emit_in_turn(id, turn, Payload::ToolStarted(started.into()));
            return message_id;
        }
        let completed = ToolCompleted { message_id: message_id.clone(), tool_part: news(old, &tool_part) };
        let (item_id, whole) = (tool_part.id.clone(), Arc::new(Part::Tool(tool_part.into())));
        if let Some(open) = self.open_turn(id, turn) {
            open.shared_parts.note_completed(item_id, whole.clone());
        }
        self.emit_compact(id, Some(turn), Payload::ToolCompleted(completed.into()), Whole::Tool(whole), 0);
        message_id
    }

    pub(super) fn on_command_output(&mut self, id: &Id, turn: &Id, params: &Json) {
        match (id_at(params, "itemId"), text_at(params, "delta")) {
            (Some(item_id), Some(delta)) => {
                self.thread(id).commands.note_process(&item_id);
                self.update_tool(id, turn, project::output_update(item_id, delta));
            }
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
        let earlier = self.view(id).turn_git_diff.as_ref().and_then(|diff| diff.diff.as_deref()).unwrap_or_default();
        let (earlier, lines) = (kept::lines(earlier), kept::lines(&text));
        let kept = kept::shared(earlier.len(), lines.len(), |source, index| (earlier[source] == lines[index]).into());
        let others: String = kept::other_places(&kept, lines.len()).map(|place| lines[place]).collect();
        let updated_at = self.clock.wall;
        let payload = |text: String, kept| {
            let diff = Some(text).filter(|text| !text.is_empty());
            let diff = Some(TurnGitDiff { turn_id: turn.clone(), added_lines, removed_lines, diff, updated_at });
            Payload::ConversationDiffUpdated(DiffUpdated { diff, kept }.into())
        };
        match kept::if_any(kept) {
            None => self.emit(id, payload(text, None)),
            kept => self.emit_compact(id, None, payload(others, kept), Whole::Payload(payload(text, None)), 0),
        }
    }
}

/// A part less the fields that it had already, which the reducer keeps when an event leaves them out.
fn news(old: Option<&ToolPart>, new: &ToolPart) -> ToolPart {
    let Some(old) = old else { return new.clone() };
    let ToolPart { input, output, metadata, .. } = new;
    ToolPart {
        body: new.body.as_ref().filter(|_| new.body != old.body).cloned(),
        input: input.as_ref().filter(|_| *input != old.input).cloned(),
        output: output.as_ref().filter(|_| *output != old.output).cloned(),
        metadata: metadata.as_ref().filter(|_| *metadata != old.metadata).cloned(),
        id: new.id.clone(),
        title: new.title.clone(),
        kind: new.kind.clone(),
        status: new.status,
        status_text: new.status_text.clone(),
    }
}
