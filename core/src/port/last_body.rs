//! Lets a tool's output cross once, to a host that asks for that.
//!
//! The same output is in a tool's `tool.updated` events, in its `tool.completed` and in the next `message.updated`. The
//! host keeps the last output that it was given, as this does, and a body that equals it is left out.

use std::sync::Arc;

use serde::Serialize;

use crate::model::*;

#[derive(Default)]
pub(super) struct LastBody {
    tool: Id,
    text: String,
}

/// What the host does with the event at that place in a batch's `events`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Step {
    /// The event's `bodyDelta`, or the body of its tool part, is now the last output.
    Keep,
    /// The event's `bodyDelta` is added to the last output.
    Append,
    /// The last output is the body of the event's tool part, or of the message's part with this index.
    Use,
}

impl LastBody {
    /// Adds `(place, step, index of the part)` to `steps`, and takes out the bodies that the host has.
    pub fn shorten(&mut self, place: usize, event: &mut Arc<Event>, steps: &mut Vec<(usize, Step, usize)>) {
        match &event.payload {
            Payload::ToolUpdated(updated) if let Some(delta) = &updated.update.body_delta => {
                let is_appended = self.tool == updated.update.item_id;
                if !is_appended {
                    self.keep(&updated.update.item_id, "");
                }
                self.text.push_str(delta);
                steps.push((place, if is_appended { Step::Append } else { Step::Keep }, 0));
            }
            Payload::ToolCompleted(completed) if self.is_body_of(&completed.tool_part) => {
                if let Payload::ToolCompleted(completed) = &mut Arc::make_mut(event).payload {
                    completed.tool_part.body = None;
                }
                steps.push((place, Step::Use, 0));
            }
            Payload::ToolCompleted(completed) if let Some(body) = &completed.tool_part.body => {
                self.keep(&completed.tool_part.id, body);
                steps.push((place, Step::Keep, 0));
            }
            Payload::MessageUpdated(updated) => {
                let has_it = |part: &Part| matches!(part, Part::Tool(tool) if self.is_body_of(tool));
                if let Some(index) = updated.message.parts.iter().position(has_it)
                    && let Payload::MessageUpdated(updated) = &mut Arc::make_mut(event).payload
                    && let Part::Tool(tool) = &mut Arc::make_mut(&mut updated.message).parts[index]
                {
                    tool.body = None;
                    steps.push((place, Step::Use, index));
                }
            }
            _ => {}
        }
    }

    fn keep(&mut self, tool: &Id, text: &str) {
        self.tool = tool.clone();
        text.clone_into(&mut self.text);
    }

    fn is_body_of(&self, tool: &ToolPart) -> bool {
        tool.id == self.tool && tool.body.as_ref() == Some(&self.text)
    }
}
