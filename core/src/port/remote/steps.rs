//! An event on its way to a remote client, with the changes that it makes.
//!
//! The client has no reducer. It applies the changes, and then completes the event from them and from its state, so
//! that each piece of content is sent once.

use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use crate::engine::{Published, Whole};
use crate::journal::whole::WholeEvents;
use crate::model::*;
use crate::runtime::Actor;

/// A shorter text costs less than the fill that would stand for it.
const FILL_BYTES: usize = 64;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Step {
    pub seq: u64,
    /// Absent if only the changes are for this client.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Json>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub surface_changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<u64>,
    /// Those of the watched conversation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// Pairs of a path in the payload, and the path of its value in `{snapshot, changes}`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fills: Vec<(&'static [&'static str], Json)>,
}

impl Step {
    /// Adds an event that is sent as it is.
    pub fn with_event(self, event: &Event) -> Self {
        Self { event: Some(json!(event)), ..self }
    }

    /// Adds a resynchronization, whose snapshot the client has once it has taken the step.
    pub fn with_resynchronization(self, event: &Event, missed: &Resynchronized) -> Self {
        let empty = Box::new(Resynchronized { snapshot: Box::default(), ..*missed });
        let payload = match event.conversation_id {
            Some(_) => Payload::ConversationResynchronized(empty),
            None => Payload::SurfaceResynchronized(empty),
        };
        self.with_event(&event.with_payload(payload)).filled(&["snapshot"], json!(["snapshot"]))
    }

    /// Adds an event of the watched conversation, whose state after it is `state`.
    pub fn with_own_event(mut self, event: &Published, state: &Snapshot, actor: Arc<Actor>) -> Self {
        if let Some((target, source)) = self.held_value(event, state) {
            return self.with_event(event).filled(target, source).without_repeated_text();
        }
        if matches!(&event.payload, Payload::ConversationDiffUpdated(updated) if updated.kept.is_some()) {
            // The change would hold the whole diff. The client makes it from the event.
            self.changes.clear();
            return self.with_event(event);
        }
        self.with_event(&WholeEvents::new(actor).build(event.clone())).without_repeated_text()
    }

    /// The event's largest value, if the client can find it elsewhere.
    fn held_value(&self, event: &Published, state: &Snapshot) -> Option<(&'static [&'static str], Json)> {
        let place = |id: &Id| state.messages.iter().rposition(|message| message.id == *id);
        let message = |message: &Message, is_partial: bool| {
            let index = place(&message.id).filter(|index| is_partial || *state.messages[*index] == *message)?;
            Some((&["message"][..], json!(["snapshot", "messages", index])))
        };
        let tool = |message: &Id, part: &ToolPart| {
            let index = place(message)?;
            let parts = &state.messages[index].parts;
            let part_index = parts.iter().rposition(|it| matches!(it, Part::Tool(it) if it.id == part.id))?;
            let is_same = matches!(&parts[part_index], Part::Tool(held) if **held == *part);
            is_same.then(|| (&["toolPart"][..], json!(["snapshot", "messages", index, "parts", part_index])))
        };
        let messages = |messages: &[Arc<Message>]| {
            let inserts = |it: &Change| matches!(it, Change::MessagesInserted(it) if it.messages == messages);
            let source = match self.changes.iter().position(inserts) {
                Some(at) => json!(["changes", at, "messages"]),
                None if state.messages == messages => json!(["snapshot", "messages"]),
                None => return None,
            };
            Some((&["messages"][..], source))
        };
        match (&event.payload, event.whole.as_deref()) {
            (Payload::MessageAppended(new), _) => message(&new.message, false),
            (Payload::MessageUpdated(new), _) => message(&new.message, new.kept.is_some()),
            (Payload::ToolStarted(new), None) => tool(&new.message_id, &new.tool_part),
            (Payload::ToolCompleted(new), None) => tool(&new.message_id, &new.tool_part),
            (Payload::ToolCompleted(new), Some(Whole::Tool(part))) => match &**part {
                Part::Tool(part) => tool(&new.message_id, part),
                _ => None,
            },
            (Payload::ConversationQueueChanged(_), _) => {
                Some((&["queuedPrompts"], json!(["snapshot", "queuedPrompts"])))
            }
            (Payload::ConversationHistoryReplaced(history), _) if history.kept.is_some() => {
                Some((&["messages"], json!(["snapshot", "messages"])))
            }
            (Payload::ConversationHistoryReplaced(history), _) => messages(&history.messages),
            (Payload::ConversationHistoryPrepended(history), _) => messages(&history.messages),
            (Payload::PlanDelta(plan), _) if plan.appended == Some(true) => match self.changes.first()? {
                Change::TextAppended(at) => {
                    Some((&["markdown"], json!(["snapshot", "messages", at.index, "parts", at.part_index, "body"])))
                }
                _ => None,
            },
            _ => None,
        }
    }

    fn without_repeated_text(self) -> Self {
        let Some(Change::TextAppended(appended)) = self.changes.first() else { return self };
        let payload = self.event.as_ref().map(|event| &event["payload"]);
        let repeats = |path: &&[&str]| {
            let text = path.iter().fold(payload, |value, key| value?.get(key));
            appended.text.len() > FILL_BYTES && text.is_some_and(|text| *text == *appended.text)
        };
        match [&["delta"][..], &["update", "bodyDelta"]].into_iter().find(repeats) {
            Some(target) => self.filled(target, json!(["changes", 0, "text"])),
            None => self,
        }
    }

    /// Takes a value out of the payload, with the marks of the compact form.
    fn filled(mut self, target: &'static [&'static str], source: Json) -> Self {
        if let Some(payload) = self.event.as_mut().and_then(|event| event["payload"].as_object_mut()) {
            payload.retain(|key, _| key != "kept" && key != "appended");
            if let Some((first, rest)) = target.split_first()
                && let Some(value) = rest.iter().fold(payload.get_mut(*first), |value, key| value?.get_mut(key))
            {
                *value = Json::Null;
            }
        }
        self.fills.push((target, source));
        self
    }
}

/// A watch's last text delta that only added to a text. The next one like it is sent as a short list.
pub(super) struct LastDelta {
    event: Published,
    place: (usize, usize),
}

impl LastDelta {
    pub fn of(event: &Published, changes: &[Change]) -> Option<Self> {
        let (Payload::MessageDelta(_), [Change::TextAppended(at)]) = (&event.payload, changes) else { return None };
        Some(Self { event: event.clone(), place: (at.index, at.part_index) })
    }

    /// `[watch, seq, prevSeq, text, occurredAt]`, with a time of null if it is the same.
    pub fn row<'a>(&'a self, last: &Self, watch: u64) -> Option<impl Serialize + use<'a>> {
        let (new, old) = (&*self.event, &*last.event);
        let (Payload::MessageDelta(delta), Payload::MessageDelta(before)) = (&new.payload, &old.payload) else {
            return None;
        };
        let is_alike = self.place == last.place
            && (&new.turn_id, new.origin) == (&old.turn_id, old.origin)
            && (&delta.message_id, &delta.item_id, delta.phase) == (&before.message_id, &before.item_id, before.phase);
        let time = Some(new.occurred_at).filter(|time| *time != old.occurred_at);
        is_alike.then_some((watch, new.seq, new.prev_seq, &delta.delta, time))
    }
}
