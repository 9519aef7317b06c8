//! Estimates the memory that events and changes hold, at a cost well below that of making them.

use std::io;
use std::sync::Arc;

use serde::Serialize;

use super::*;

/// The event itself, its allocation headers and its place in a queue.
const ENVELOPE: usize = size_of::<Event>() + 64;

#[inline]
pub(crate) fn of_event(event: &Event) -> usize {
    match &event.payload {
        Payload::MessageDelta(delta) => ENVELOPE + delta.delta.len(),
        other => ENVELOPE + of_payload(other),
    }
}

/// Payloads that hold long texts are measured by length; the rest by their JSON.
pub(crate) fn of_payload(payload: &Payload) -> usize {
    match payload {
        Payload::ReasoningDelta(grown) => size_of::<ReasoningDelta>() + grown.delta.len(),
        Payload::PlanDelta(plan) => plan.delta.len() + plan.markdown.len(),
        Payload::RealtimeAudioDelta(grown) => size_of::<RealtimeAudio>() + grown.audio.data.len(),
        Payload::MessageAppended(appended) => of_message(&appended.message),
        Payload::MessageUpdated(updated) => of_message(&updated.message),
        Payload::ToolStarted(started) => of_tool(&started.tool_part),
        Payload::ToolCompleted(completed) => of_tool(&completed.tool_part),
        Payload::ToolUpdated(updated) => match &updated.update.body_delta {
            Some(text) => size_of::<ToolUpdated>() + text.len(),
            None => of_json(updated),
        },
        Payload::ConversationContextUsageChanged(_) => size_of::<ContextUsageChanged>(),
        Payload::ConversationExecutionUsageChanged(changed) => {
            size_of::<ExecutionUsageChanged>() + changed.usage.model.as_ref().map_or(0, String::len)
        }
        Payload::ConversationDiffUpdated(updated) => {
            size_of::<DiffUpdated>() + updated.diff.as_ref().and_then(|diff| diff.diff.as_ref()).map_or(0, String::len)
        }
        Payload::ConversationHistoryReplaced(history) => {
            let turns = history.state.as_ref().map_or(0, |state| state.turns.len());
            of_messages(&history.messages) + turns * size_of::<Turn>()
        }
        Payload::ConversationHistoryPrepended(history) => of_messages(&history.messages),
        other => of_json(&PayloadEntry(other)),
    }
}

struct PayloadEntry<'a>(&'a Payload);

impl Serialize for PayloadEntry<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.0.serialize_into(&mut map)?;
        serde::ser::SerializeMap::end(map)
    }
}

#[cfg(feature = "ffi")]
pub(crate) fn of_change(change: &Change) -> usize {
    size_of::<Change>()
        + match change {
            Change::FieldSet(set) => of_value(&set.value),
            Change::MessagesInserted(inserted) => of_messages(&inserted.messages),
            Change::MessageReplaced(replaced) => of_message(&replaced.message),
            Change::PartSet(set) => of_part(&set.part),
            Change::TextAppended(appended) => appended.text.len(),
            other => of_json(other),
        }
}

/// The lists of a snapshot that grow with use.
#[cfg(feature = "ffi")]
pub(crate) fn of_lists(snapshot: &Snapshot) -> usize {
    of_messages(&snapshot.messages) + of_json(&snapshot.queued_prompts) + of_json(&snapshot.conversations)
}

pub(crate) fn of_messages(messages: &[Arc<Message>]) -> usize {
    messages.iter().map(|message| of_message(message)).sum()
}

fn of_message(message: &Message) -> usize {
    let parts: usize = message.parts.iter().map(of_part).sum();
    size_of::<Message>() + parts + message.metadata.as_ref().map_or(0, of_object)
}

pub(crate) fn of_part(part: &Part) -> usize {
    size_of::<Part>()
        + match part {
            Part::Text(part) => part.text.len(),
            Part::Reasoning(part) => part.summary.len(),
            Part::Media(part) => part.media.url.len(),
            Part::Tool(tool) => of_tool(tool),
            other => of_json(other),
        }
}

fn of_tool(tool: &ToolPart) -> usize {
    let texts: usize = tool.body.iter().chain(&tool.status_text).map(String::len).sum();
    let values: usize = tool.input.iter().chain(&tool.output).map(of_value).sum();
    let details = tool.command.as_deref().map_or(0, of_command)
        + tool.file_changes.iter().flatten().map(of_changed_file).sum::<usize>();
    size_of::<ToolPart>() + tool.title.len() + texts + values + details + tool.metadata.as_ref().map_or(0, of_object)
}

fn of_command(command: &CommandDetails) -> usize {
    let texts = [&command.command, &command.bare_command].into_iter().chain(&command.cwd);
    size_of::<CommandDetails>() + texts.chain(command.terminal_input.iter().flatten()).map(String::len).sum::<usize>()
}

fn of_changed_file(file: &ChangedFile) -> usize {
    size_of::<ChangedFile>() + file.path.len() + file.diff.as_ref().map_or(0, String::len)
}

pub(crate) fn of_value(value: &Json) -> usize {
    size_of::<Json>()
        + match value {
            Json::String(text) => text.len(),
            Json::Array(values) => values.iter().map(of_value).sum(),
            Json::Object(object) => of_object(object),
            _ => 0,
        }
}

fn of_object(object: &JsonObject) -> usize {
    object.iter().map(|(key, value)| key.len() + of_value(value)).sum()
}

fn of_json(value: &impl Serialize) -> usize {
    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    let _ = serde_json::to_writer(&mut counter, value);
    counter.0
}
