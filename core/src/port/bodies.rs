//! Takes tool output out of a batch's JSON, for a host that can be handed strings as they are.
//!
//! Output is most of a long turn's bytes, and each piece is in three events. Beside the JSON it is neither escaped nor
//! parsed, and events of one batch that hold the same body share one string.

use std::collections::HashMap;
use std::mem::replace;
use std::sync::Arc;

use crate::model::*;

/// Puts its place in the returned list where each `bodyDelta` of a `tool.updated` was, and each `body` of a
/// `tool.completed` or `message.updated`.
pub(super) fn lift(events: &mut [Arc<Event>]) -> Vec<String> {
    let mut bodies = Bodies::default();
    for event in events {
        if !matches!(event.payload, Payload::ToolUpdated(_) | Payload::ToolCompleted(_) | Payload::MessageUpdated(_)) {
            continue;
        }
        match &mut Arc::make_mut(event).payload {
            Payload::ToolUpdated(updated) => {
                updated.update.body_delta.iter_mut().for_each(|text| _ = bodies.lift(text))
            }
            Payload::ToolCompleted(completed) => bodies.lift_tool(&mut completed.tool_part),
            Payload::MessageUpdated(updated) => {
                for part in &mut Arc::make_mut(&mut updated.message).parts {
                    if let Part::Tool(tool) = part {
                        bodies.lift_tool(tool);
                    }
                }
            }
            _ => {}
        }
    }
    bodies.texts
}

#[derive(Default)]
struct Bodies {
    texts: Vec<String>,
    /// The place of each tool's latest body.
    places: HashMap<Id, usize>,
}

impl Bodies {
    fn lift(&mut self, text: &mut String) -> usize {
        let place = self.texts.len();
        self.texts.push(replace(text, place.to_string()));
        place
    }

    fn lift_tool(&mut self, tool: &mut ToolPart) {
        let Some(body) = &mut tool.body else { return };
        match self.places.get(&tool.id).filter(|place| self.texts[**place] == *body) {
            Some(place) => *body = place.to_string(),
            None => {
                let place = self.lift(body);
                self.places.insert(tool.id.clone(), place);
            }
        }
    }
}
