//! Tool calls, their progress, and the files that they touch.

use std::sync::Arc;

use super::TurnWriter;
use crate::engine::context::Whole;
use crate::model::*;
use crate::protocol::{self, ToolItem};
use crate::replica::shapes;

impl TurnWriter<'_> {
    fn tool(&self, item_id: &Id) -> Option<&ToolPart> {
        self.scope.state().find_tool(self.turn, item_id).map(|(_, _, part)| part)
    }

    /// Publishes the item's tool part, files and media.
    pub fn on_tool(&mut self, item_id: &Id, item: ToolItem, lifecycle: Lifecycle) {
        if let (Some(draft), ToolItem::Patch(patch)) = (&mut self.draft, &item) {
            match lifecycle {
                Lifecycle::Started => draft.patches.insert(item_id.clone(), patch.changes.clone()),
                Lifecycle::Completed => draft.patches.remove(item_id),
            };
        }
        let files = item.file_activities(self.cwd);
        let media = if lifecycle == Lifecycle::Completed { item.media_parts(item_id) } else { Vec::new() };
        let message_id = self.publish_tool(item.into_part(item_id.clone(), Some(self.cwd)), lifecycle);
        self.report_files(&message_id, item_id, files);
        if !media.is_empty() {
            let earlier = media.iter().flat_map(|new| &new.item_id).flat_map(|it| self.parts_of(&message_id, it));
            let mut stale: Vec<usize> = earlier.filter(|(_, it)| matches!(it, Part::Media(_))).map(|it| it.0).collect();
            stale.sort_unstable();
            self.replace_parts(&message_id, &stale, None, media.into_iter().map(Part::Media).collect());
        }
    }

    /// Returns the id of the message that holds the part.
    pub fn publish_tool(&mut self, part: ToolPart, lifecycle: Lifecycle) -> Id {
        let (message_id, old) = (self.owner(&part.id), self.tool(&part.id));
        let tool_part = shapes::merge_tool(old, part);
        if lifecycle == Lifecycle::Started {
            self.emit(Payload::ToolStarted(ToolStarted { message_id: message_id.clone(), tool_part }.into()));
            return message_id;
        }
        let completed = ToolCompleted { message_id: message_id.clone(), tool_part: changed_fields(old, &tool_part) };
        let (item_id, whole) = (tool_part.id.clone(), Arc::new(Part::Tool(tool_part.into())));
        if let Some(draft) = &mut self.draft {
            draft.shared_parts.note_completed(item_id, whole.clone());
        }
        self.scope.emit_compact(Some(self.turn), Payload::ToolCompleted(completed.into()), Whole::Tool(whole), 0);
        message_id
    }

    pub fn on_patch_updated(&mut self, item_id: &Id, changes: Json) {
        let files = protocol::patch_activities(&changes, self.cwd);
        if let Some(message_id) = self.update_tool(protocol::patch_update(item_id.clone(), changes, self.cwd)) {
            self.report_files(&message_id, item_id, files);
        }
    }

    /// Returns the id of the message that holds the part, unless the update was dropped.
    pub fn update_tool(&mut self, mut update: ToolPartUpdate) -> Option<Id> {
        let part = self.tool(&update.item_id);
        if part.is_some() {
            update.fallback_tool_part = None;
        }
        if let Some(growth) = update.body_delta.as_mut().or(update.body_append.as_mut()) {
            if part.and_then(|part| part.metadata.as_ref()).is_some_and(|metadata| metadata.contains_key("truncated")) {
                return None;
            }
            let room = protocol::MAX_BODY_BYTES
                .saturating_sub(part.and_then(|part| part.body.as_ref()).map_or(0, String::len));
            if growth.len() > room {
                growth.truncate(growth.floor_char_boundary(room));
                update.metadata.get_or_insert_default().insert("truncated".into(), true.into());
            }
        }
        let message_id = self.owner(&update.item_id);
        self.emit(Payload::ToolUpdated(ToolUpdated { message_id: message_id.clone(), update }.into()));
        Some(message_id)
    }

    pub fn on_terminal_input(&mut self, item_id: Id, input: String) {
        if !input.is_empty() {
            let message_id = self.owner(&item_id);
            self.emit(Payload::TerminalInput(TerminalInput { message_id, item_id, input }.into()));
        }
    }

    fn report_files(&mut self, message_id: &Id, item_id: &Id, files: Vec<(String, FileAction)>) {
        let Some(status) = self.tool(item_id).map(|part| part.status) else { return };
        for (path, action) in files {
            if self.reported_files.0.insert((item_id.clone(), path.clone(), action, status)) {
                let (message_id, item_id) = (message_id.clone(), item_id.clone());
                self.emit(Payload::FileActivity(FileActivity { message_id, item_id, path, action, status }.into()));
            }
        }
    }
}

/// A part less the fields that it had already, which the reducer keeps when an event leaves them out.
fn changed_fields(old: Option<&ToolPart>, new: &ToolPart) -> ToolPart {
    let Some(old) = old else { return new.clone() };
    let ToolPart { input, output, metadata, command, file_changes, .. } = new;
    ToolPart {
        body: new.body.as_ref().filter(|_| new.body != old.body).cloned(),
        input: input.as_ref().filter(|_| *input != old.input).cloned(),
        output: output.as_ref().filter(|_| *output != old.output).cloned(),
        metadata: metadata.as_ref().filter(|_| *metadata != old.metadata).cloned(),
        command: command.as_ref().filter(|_| *command != old.command).cloned(),
        file_changes: file_changes.as_ref().filter(|_| *file_changes != old.file_changes).cloned(),
        id: new.id.clone(),
        title: new.title.clone(),
        kind: new.kind.clone(),
        status: new.status,
        status_text: new.status_text.clone(),
        body_content: new.body_content.clone(),
        input_content: new.input_content.clone(),
        output_content: new.output_content.clone(),
    }
}
