//! Lets a tool's output cross once, and beside the JSON, to a host that asks for that.
//!
//! Output is most of a long turn's bytes. The same output is in a tool's `tool.updated` events, in its `tool.completed`
//! and in the next `message.updated`. The host keeps the last output that it was given, as this does, and a body that
//! equals it is left out. Beside the JSON, the rest is neither escaped nor parsed.

use std::sync::Arc;

use serde::Serialize;

use crate::model::*;

#[derive(Default)]
pub(super) struct LastBody {
    tool: Id,
    text: String,
}

/// What was taken out of one batch.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct Bodies {
    /// A place in the batch's `events`, what to do with that event, and the number that the step names.
    steps: Vec<(usize, Step, usize)>,
    /// The text of each `Keep` and `Append`.
    #[serde(skip)]
    pub texts: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Step {
    /// The next text, of this many bytes, is the event's `bodyDelta` or its tool part's body. It is now the last output.
    Keep,
    /// The next text, of this many bytes, is the event's `bodyDelta`. It is added to the last output.
    Append,
    /// The last output is the body of the event's tool part, or of the message's part with this index.
    Use,
}

impl Bodies {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }
}

impl LastBody {
    /// Takes the output out of the event at `place`.
    pub fn take_from(&mut self, place: usize, event: &mut Arc<Event>, bodies: &mut Bodies) {
        if !matches!(event.payload, Payload::ToolUpdated(_) | Payload::ToolCompleted(_) | Payload::MessageUpdated(_)) {
            return;
        }
        match &mut Arc::make_mut(event).payload {
            Payload::ToolUpdated(updated) => {
                let Some(delta) = updated.update.body_delta.take() else { return };
                let tool = &updated.update.item_id;
                let step = if self.tool == *tool { Step::Append } else { Step::Keep };
                self.add(place, step, tool, delta, bodies);
            }
            Payload::ToolCompleted(completed) if self.is_body_of(&completed.tool_part) => {
                completed.tool_part.body = None;
                bodies.steps.push((place, Step::Use, 0));
            }
            Payload::ToolCompleted(completed) => {
                let Some(body) = completed.tool_part.body.take() else { return };
                self.add(place, Step::Keep, &completed.tool_part.id, body, bodies);
            }
            Payload::MessageUpdated(updated) => {
                let has_it = |part: &Part| matches!(part, Part::Tool(tool) if self.is_body_of(tool));
                if let Some(index) = updated.message.parts.iter().position(has_it)
                    && let Part::Tool(tool) = &mut Arc::make_mut(&mut updated.message).parts[index]
                {
                    tool.body = None;
                    bodies.steps.push((place, Step::Use, index));
                }
            }
            _ => {}
        }
    }

    fn add(&mut self, place: usize, step: Step, tool: &Id, text: String, bodies: &mut Bodies) {
        if matches!(step, Step::Keep) {
            self.tool = tool.clone();
            self.text.clear();
        }
        self.text.push_str(&text);
        bodies.steps.push((place, step, text.len()));
        bodies.texts.push(text);
    }

    fn is_body_of(&self, tool: &ToolPart) -> bool {
        tool.id == self.tool && tool.body.as_ref() == Some(&self.text)
    }
}
