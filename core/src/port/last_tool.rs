//! Lets a tool's output and its finished part cross once, to a host that asks for that.
//!
//! Output is most of a long turn's bytes. A tool's `tool.updated` events and its `tool.completed` have the same output,
//! and the next `message.updated` has the same part. The host keeps the last output and part that it was given, as this
//! does, and what it has is left out. Other output crosses beside the JSON, where it is neither escaped nor parsed.

use std::sync::Arc;

use serde::Serialize;

use crate::engine::{Published, Whole};
use crate::model::*;
use crate::replica::shapes;

/// A shorter text costs less inside the JSON than its step does.
const LONG_BYTES: usize = 256;

#[derive(Default)]
pub(super) struct LastTool {
    id: Id,
    output: String,
    /// The part of the last `tool.completed`, until a message has taken it.
    part: Option<Arc<Part>>,
}

/// What was taken out of one batch.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(super) struct ToolSteps<'a> {
    /// A place in the batch's `events`, what to do with that event, and the number that the step names.
    steps: Vec<(usize, Step, usize)>,
    /// The text of each `Keep` and `Append`.
    #[serde(skip)]
    pub texts: Vec<&'a str>,
}

/// After any step for a `tool.completed`, its part is the last part.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Step {
    /// The next text, of this many bytes, is the event's `bodyDelta` or its tool part's body, and now the last output.
    Keep,
    /// The next text, of this many bytes, is the event's `bodyDelta`. It is added to the last output.
    Append,
    /// The last output is the body of the event's tool part, or of the message's part with this index.
    Use,
    /// The event's tool part has no body.
    Note,
    /// The last part replaces the message's part with this index, and need not be kept any longer.
    Share,
}

impl<'a> ToolSteps<'a> {
    /// For a batch of changes, where `Append` joins the text to that of the change at its place.
    pub fn appending(texts: &'a [(usize, String)]) -> Self {
        let (steps, texts) = texts.iter().map(|(place, text)| ((*place, Step::Append, text.len()), &**text)).unzip();
        Self { steps, texts }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }
}

/// Empties each long text or body that a change adds to a part, and gives it with the place of that change.
pub(super) fn take_long_texts(changes: &mut [Change]) -> Vec<(usize, String)> {
    let texts = changes.iter_mut().enumerate().filter_map(|(place, change)| match change {
        Change::TextAppended(appended) => Some((place, &mut appended.text)),
        Change::PartSet(PartSet { part: Part::Tool(tool), .. }) => Some((place, tool.body.as_mut()?)),
        _ => None,
    });
    texts.filter(|(_, text)| text.len() >= LONG_BYTES).map(|(place, text)| (place, std::mem::take(text))).collect()
}

impl LastTool {
    /// What crosses of a tool's event at `place`, or `None` for an event with nothing to take out.
    pub fn shorten<'a>(
        &mut self,
        place: usize,
        event: &'a Published,
        is_whole: bool,
        steps: &mut ToolSteps<'a>,
    ) -> Option<Event> {
        let payload = match &event.payload {
            Payload::ToolUpdated(updated) => {
                let ToolUpdated { message_id, update } = &**updated;
                let step = if self.id == update.item_id { Step::Append } else { Step::Keep };
                self.add(place, step, &update.item_id, update.body_delta.as_ref()?, steps);
                let update = if update.only_output().is_some() && update.fallback_tool_part.is_none() {
                    ToolPartUpdate { item_id: update.item_id.clone(), ..ToolPartUpdate::default() }
                } else {
                    ToolPartUpdate { body_delta: None, ..update.clone() }
                };
                Payload::ToolUpdated(ToolUpdated { message_id: message_id.clone(), update }.into())
            }
            Payload::ToolCompleted(completed) => {
                let (part, tool) = match event.whole.as_deref() {
                    Some(Whole::Tool(part)) if is_whole && let Part::Tool(tool) = &**part => (Some(part), &**tool),
                    _ => (None, &completed.tool_part),
                };
                self.part = part.cloned();
                match &tool.body {
                    Some(_) if self.is_body_of(tool) => steps.steps.push((place, Step::Use, 0)),
                    Some(body) => self.add(place, Step::Keep, &tool.id, body, steps),
                    None => steps.steps.push((place, Step::Note, 0)),
                }
                let (message_id, tool_part) = (completed.message_id.clone(), shapes::without_body(tool));
                Payload::ToolCompleted(ToolCompleted { message_id, tool_part }.into())
            }
            _ => return None,
        };
        Some(event.with_payload(payload))
    }

    /// What crosses of the part at `index` of the `message.updated` at `place`.
    pub fn shorten_part(&mut self, place: usize, index: usize, part: &Arc<Part>, steps: &mut ToolSteps<'_>) -> Part {
        if self.part.take_if(|last| Arc::ptr_eq(last, part)).is_some() {
            steps.steps.push((place, Step::Share, index));
            return Part::Text(TextPart { text: String::new(), item_id: None, phase: None });
        }
        match &**part {
            Part::Tool(tool) if self.is_body_of(tool) => {
                steps.steps.push((place, Step::Use, index));
                Part::Tool(shapes::without_body(tool).into())
            }
            part => part.clone(),
        }
    }

    fn add<'a>(&mut self, place: usize, step: Step, tool: &Id, text: &'a str, steps: &mut ToolSteps<'a>) {
        if matches!(step, Step::Keep) {
            self.id = tool.clone();
            self.output.clear();
        }
        self.output.push_str(text);
        steps.steps.push((place, step, text.len()));
        steps.texts.push(text);
    }

    fn is_body_of(&self, tool: &ToolPart) -> bool {
        tool.id == self.id && tool.body.as_ref() == Some(&self.output)
    }
}
