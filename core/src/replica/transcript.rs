//! What events do to messages: segments, their breaks, and the parts in them.

use std::sync::Arc;

use serde_json::json;

use super::conversation::conversation_of;
use super::edit::Edit;
use super::{kept, shapes, stand_ins};
use crate::model::*;

impl Edit<'_> {
    /// The place of an assistant message, which is made at the end if it is missing.
    pub fn segment(&mut self, event: &Event, id: &Id, created_at: Timestamp) -> usize {
        if let Some(index) = self.state.message_index(id) {
            return index;
        }
        let turn = event.turn_id.as_ref();
        let status = self.state.output_status(turn.map(Id::as_str));
        let message =
            shapes::new_message(id.clone(), Role::Assistant, status, &conversation_of(event), turn, created_at);
        self.upsert_message(&Arc::new(message));
        self.snapshot().messages.len() - 1
    }

    pub fn upsert_message(&mut self, message: &Arc<Message>) {
        if let Some(index) = self.state.message_index(&message.id) {
            return self.replace_message(index, message.clone());
        }
        let mut end = self.snapshot().messages.len();
        let empty = message.turn_id.as_ref().and_then(|turn| self.state.places_from_last(turn).next()).filter(|last| {
            let last = &self.snapshot().messages[*last];
            shapes::is_segment(last) && last.parts.is_empty()
        });
        match empty {
            // A prompt from another client arrives after its turn has opened a segment, yet belongs before it.
            Some(index) if message.role == Role::User => end = index,
            Some(index) => {
                self.remove_messages(index..index + 1);
                end -= 1;
            }
            None => {}
        }
        self.insert_messages(end, vec![message.clone()]);
    }

    pub fn append_message(&mut self, event: &Event, message: &Arc<Message>) {
        let is_new_steer = message.kind == Some(MessageKind::Steer) && self.state.message_index(&message.id).is_none();
        let Some(turn) = message.turn_id.as_ref().filter(|_| is_new_steer) else {
            return self.upsert_message(message);
        };
        self.close_segment(turn);
        self.upsert_message(message);
        if self.state.output_status(Some(turn)) == MessageStatus::Streaming {
            self.segment(event, &self.state.open_segment(turn), event.occurred_at);
        }
    }

    /// Ends the turn's open segment. An empty one goes, which frees its id for the next.
    pub fn close_segment(&mut self, turn: &Id) {
        let Some(index) = self.state.message_index(&self.state.open_segment(turn)) else { return };
        let segment = &self.snapshot().messages[index];
        if segment.parts.is_empty() {
            self.remove_messages(index..index + 1);
        } else if segment.status == MessageStatus::Streaming {
            self.message_status(index, MessageStatus::Complete);
        }
    }

    pub fn mark_unconfirmed(&mut self, id: &Id) {
        let Some(index) = self.state.message_index(id) else { return };
        let message = &self.snapshot().messages[index];
        let (mut partial, kept) = (shapes::with_parts(message, Vec::new()), kept::all(message.parts.len()));
        partial.metadata.get_or_insert_default().insert(shapes::UNCONFIRMED.into(), true.into());
        self.patch_message(index, partial.into(), &kept);
    }

    pub fn grow_text(&mut self, event: &Event, delta: &MessageDelta) {
        let index = self.segment(event, &delta.message_id, event.occurred_at);
        let message = &self.snapshot().messages[index];
        let was_streaming = message.status == MessageStatus::Streaming;
        match message.parts.last() {
            Some(Part::Text(last)) if last.item_id.as_ref() == Some(&delta.item_id) => {
                let part_index = message.parts.len() - 1;
                if last.phase.is_none() && delta.phase.is_some() {
                    self.set_part(index, Some(part_index), Part::Text(TextPart { phase: delta.phase, ..last.clone() }));
                }
                self.append_text(index, part_index, &delta.delta);
            }
            _ => {
                let (text, item_id) = (delta.delta.clone(), Some(delta.item_id.clone()));
                self.set_part(index, None, Part::Text(TextPart { text, item_id, phase: delta.phase }));
            }
        }
        if !was_streaming {
            self.message_status(index, self.state.output_status(event.turn_id.as_deref()));
        }
    }

    pub fn grow_reasoning(&mut self, event: &Event, grown: &ReasoningDelta) {
        let ReasoningDelta { message_id, item_id, summary_index, delta } = grown;
        let index = self.segment(event, message_id, event.occurred_at);
        let old = self.state.parts_of(&self.snapshot().messages[index], item_id).find_map(|(place, part)| match part {
            Part::Reasoning(part) if part.summary_index == *summary_index => Some((place, part.summary.as_str())),
            _ => None,
        });
        let (place, earlier) = old.unzip();
        let summary = [earlier.unwrap_or_default(), delta].concat();
        let part = ReasoningPart { summary, item_id: item_id.clone(), summary_index: *summary_index };
        self.set_part(index, place, Part::Reasoning(part));
    }

    pub fn add_terminal_input(&mut self, typed: &TerminalInput) {
        let Some(index) = self.state.message_index(&typed.message_id) else { return };
        let Some((place, mut part)) = self.state.tool_in(index, &typed.item_id).map(|(at, part)| (at, part.clone()))
        else {
            return;
        };
        if let Some(command) = &mut part.command {
            command.terminal_input.get_or_insert_default().push(typed.input.clone());
            self.set_part(index, Some(place), Part::Tool(Box::new(part)));
        }
    }

    pub fn upsert_tool(&mut self, event: &Event, message_id: &Id, part: &ToolPart) {
        let index = self.segment(event, message_id, event.occurred_at);
        let old = self.state.tool_in(index, &part.id);
        let merged = shapes::merge_tool(old.map(|(_, old)| old), part.clone());
        self.set_part(index, old.map(|(place, _)| place), Part::Tool(Box::new(merged)));
        self.drop_output(index, &part.id);
    }

    pub fn update_tool(&mut self, event: &Event, message_id: &Id, update: &ToolPartUpdate) {
        let index = self.state.message_index(message_id);
        let old = index.and_then(|index| self.state.tool_in(index, &update.item_id));
        // The change that `append_text` reports is only for a body that is there.
        if let (Some(index), Some((place, part)), Some(text)) = (index, old, update.only_output())
            && (part.body.is_some() || !self.reports_changes())
        {
            return self.append_text(index, place, text);
        }
        let place = old.map(|(place, _)| place);
        let Some(mut part) = old.map(|(_, old)| old).or(update.fallback_tool_part.as_deref()).cloned() else { return };
        apply_update(&mut part, update.clone());
        let index = self.segment(event, message_id, event.occurred_at);
        self.set_part(index, place, Part::Tool(Box::new(part)));
    }

    pub fn write_plan(&mut self, event: &Event, turn: &Id, markdown: &str, status: ToolStatus, progress: bool) {
        let id = shapes::plan_part_id(turn, progress);
        let (index, place) = match self.state.find_tool(turn, &id) {
            Some((index, place, _)) => (index, Some(place)),
            None => (self.segment(event, &self.state.open_segment(turn), event.occurred_at), None),
        };
        self.set_part(index, place, Part::Tool(Box::new(shapes::plan_part(id, markdown.into(), status, progress))));
    }

    pub fn record_answer(&mut self, request: &ClientRequest, answer: &ClientRequestAnswer) {
        let mut indexes = (0..self.snapshot().messages.len()).rev();
        let found = indexes.find_map(|index| Some((index, self.state.tool_in(index, request.item_id())?)));
        let Some((index, (place, part))) = found else { return };
        let output = match request {
            ClientRequest::AskUser(_) => json!({ "answers": answer.answers.clone().unwrap_or_default() }),
            ClientRequest::ConfirmTool(_) => json!({ "decision": answer.decision }),
            // What the user filled in is for the MCP server, and the call's own result follows.
            ClientRequest::Elicitation(_) => return,
        };
        self.set_part(index, Some(place), Part::Tool(Box::new(ToolPart { output: Some(output), ..part.clone() })));
    }

    /// Stops what still streams or runs in a turn, apart from the commands that outlive it, and drops what never got
    /// any content.
    pub fn finish_messages(&mut self, turn: &Id, outcome: TurnStatus, outliving: &[Id]) {
        let status = if outcome == TurnStatus::Failed { MessageStatus::Error } else { MessageStatus::Complete };
        let tool_status = if outcome == TurnStatus::Completed { ToolStatus::Completed } else { ToolStatus::Failed };
        for index in self.state.places_in_turn(turn).into_iter().rev() {
            let message = &self.snapshot().messages[index];
            if message.role != Role::Assistant {
                continue;
            }
            let (mut stopped, mut kept, mut length) = (Vec::new(), Vec::new(), 0);
            let mut set_alone = Vec::new();
            for (source, part) in message.parts.iter().enumerate() {
                match part {
                    Part::Text(part) if part.text.is_empty() => continue,
                    Part::Tool(tool) if tool.status == ToolStatus::Running && !outliving.contains(&tool.id) => {
                        let mut tool = tool.clone();
                        shapes::set_tool_status(&mut tool, tool_status);
                        // Only the change of a single part can refer to a body that the reader has.
                        if stand_ins::lacks_body(&tool) {
                            set_alone.push((source, Part::Tool(tool)));
                            kept::push(&mut kept, KeptRun { index: length, source, count: 1 });
                        } else {
                            stopped.push(Part::Tool(tool));
                        }
                    }
                    _ => kept::push(&mut kept, KeptRun { index: length, source, count: 1 }),
                }
                length += 1;
            }
            let is_failed_compaction = shapes::is_marker(message) && message.status == MessageStatus::Streaming;
            // A compaction that succeeded is no less complete for what followed it.
            let status = if shapes::is_marker(message) { MessageStatus::Complete } else { status };
            if is_failed_compaction || (length == 0 && shapes::is_segment(message)) {
                self.remove_messages(index..index + 1);
            } else {
                let partial = Arc::new(Message { status, ..shapes::with_parts(message, stopped) });
                set_alone.into_iter().for_each(|(place, part)| self.set_part(index, Some(place), part));
                self.patch_message(index, partial, &kept);
            }
        }
        self.state.end_turn();
    }
}

fn apply_update(part: &mut ToolPart, update: ToolPartUpdate) {
    if let Some(title) = update.title {
        part.title = title;
    }
    part.status = update.status.unwrap_or(part.status);
    part.status_text = update.status_text.unwrap_or(part.status_text.take());
    part.body = update.body.or(part.body.take());
    if let Some(text) = update.body_delta {
        part.body.get_or_insert_default().push_str(&text);
    }
    if let Some(line) = update.body_append {
        let body = part.body.get_or_insert_default();
        if !body.is_empty() {
            body.push('\n');
        }
        body.push_str(&line);
    }
    part.input = update.input.or(part.input.take());
    part.output = update.output.or(part.output.take());
    part.file_changes = update.file_changes.or(part.file_changes.take());
    if let Some(metadata) = update.metadata {
        part.metadata.get_or_insert_default().extend(metadata);
    }
}
