//! Estimates the memory that an event holds, at a cost well below that of making it.

use std::io;
use std::sync::Arc;

use serde::Serialize;

use crate::model::*;

/// The event itself, its allocation headers and its place in a queue.
const ENVELOPE: usize = size_of::<Event>() + 64;

#[inline]
pub(super) fn of_event(event: &Event) -> usize {
    match &event.payload {
        Payload::MessageDelta(delta) => ENVELOPE + delta.delta.len(),
        _ => ENVELOPE + of_boxed(event),
    }
}

/// Payloads that repeat long texts are measured by length; the rest by their JSON.
fn of_boxed(event: &Event) -> usize {
    let of_messages = |messages: &[Arc<Message>]| messages.iter().map(|message| of_message(message)).sum();
    match &event.payload {
        Payload::PlanDelta(plan) => plan.delta.len() + plan.markdown.len(),
        Payload::MessageAppended(appended) => of_message(&appended.message),
        Payload::MessageUpdated(updated) => of_message(&updated.message),
        Payload::ConversationHistoryReplaced(history) => of_messages(&history.messages),
        Payload::ConversationHistoryPrepended(history) => of_messages(&history.messages),
        _ => of_json(event),
    }
}

fn of_message(message: &Message) -> usize {
    let of_part = |part: &Part| match part {
        Part::Text(part) => part.text.len(),
        Part::Reasoning(part) => part.summary.len(),
        Part::Media(part) => part.media.url.len(),
        Part::Tool(tool) => {
            let values: usize = tool.input.iter().chain(&tool.output).map(of_value).sum();
            size_of::<ToolPart>() + tool.title.len() + tool.body.as_ref().map_or(0, String::len) + values
        }
        other => of_json(other),
    };
    let parts: usize = message.parts.iter().map(|part| size_of::<Part>() + of_part(part)).sum();
    size_of::<Message>() + parts + message.metadata.as_ref().map_or(0, of_object)
}

fn of_value(value: &Json) -> usize {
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
