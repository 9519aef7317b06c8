//! A cursor's batch as JSON. Deltas are written as columns, which a host decodes many times faster than objects.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::arguments::to_json;
use super::last_body::{Bodies, LastBody};
use crate::engine::Published;
use crate::journal::whole::{ForReader, LastValues};
use crate::model::*;

#[derive(Default, Serialize)]
pub(super) struct Batch<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<&'a Snapshot>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    #[serde(skip_serializing_if = "Option::is_none")]
    seq: Option<u64>,
    /// `head, time, seq, prevSeq` for each event; a head of -1 stands for the next of `events`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<Arc<Event>>,
    /// The places in `events` of those that the host restores from the last value of their kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<usize>,
    /// The conversations whose last parts and plan the host can drop after this batch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    release: Vec<Id>,
    /// How the host puts back the tool output that was left out.
    #[serde(skip_serializing_if = "Bodies::is_empty")]
    bodies: Bodies,
    /// For a host that wants both forms, the compact form of those `events` that have one, with their places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compact: Vec<(usize, &'a Event)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    heads: Vec<Head<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<Timestamp>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    texts: Vec<&'a str>,
}

/// The form in which a host wants its events. For whole ones, `LastValues` knows what the host has.
pub(super) enum Form<'a> {
    Compact,
    Whole(&'a mut LastValues),
    Both(&'a mut LastValues),
}

impl<'a> Form<'a> {
    pub fn of(compact: bool, values: &'a mut LastValues) -> Self {
        if compact { Self::Compact } else { Self::Whole(values) }
    }
}

/// What the deltas of one text share.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Head<'a> {
    conversation_id: &'a Id,
    turn_id: &'a Id,
    message_id: &'a Id,
    item_id: &'a Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    phase: Option<Phase>,
}

impl<'a> Batch<'a> {
    pub fn of_snapshot(snapshot: &'a Snapshot) -> Self {
        Self { snapshot: Some(snapshot), ..Self::default() }
    }

    pub fn of_changes(changes: &'a [Change], seq: u64) -> Self {
        Self { changes, seq: Some(seq), ..Self::default() }
    }

    pub fn of_events(events: &'a [Published], mut form: Form<'_>) -> Self {
        let mut batch = Self { rows: Vec::with_capacity(4 * events.len()), ..Self::default() };
        let mut latest_of_conversation: HashMap<&Id, usize> = HashMap::default();
        let mut at = 0;
        for event in events {
            let Some((head, text, prev_seq)) = as_row(event) else {
                batch.rows.extend([-1, 0, 0, 0]);
                batch.add(event, &mut form);
                continue;
            };
            if batch.heads.get(at) != Some(&head) {
                let latest = latest_of_conversation.entry(head.conversation_id).or_insert(usize::MAX);
                if batch.heads.get(*latest) != Some(&head) {
                    *latest = batch.heads.len();
                    batch.heads.push(head);
                }
                at = *latest;
            }
            if batch.times.last() != Some(&event.occurred_at) {
                batch.times.push(event.occurred_at);
            }
            batch.rows.extend([at as i64, batch.times.len() as i64 - 1, event.seq as i64, prev_seq as i64]);
            batch.texts.push(text);
        }
        if let Form::Whole(values) | Form::Both(values) = form {
            batch.release.retain(|id| !values.holds(id));
        }
        batch
    }

    fn add(&mut self, event: &'a Published, form: &mut Form<'_>) {
        let place = self.events.len();
        if event.whole.is_some() && matches!(form, Form::Both(_)) {
            self.compact.push((place, event));
        }
        let (Form::Whole(values) | Form::Both(values)) = form else { return self.events.push(event.compact.clone()) };
        self.events.push(match values.pass(event) {
            ForReader::Whole(event) => event,
            ForReader::Held(event) => {
                self.held.push(place);
                Arc::new(event)
            }
            ForReader::Release(event, conversation) => {
                self.release.push(conversation);
                event
            }
        });
    }

    /// Takes the tool output out of its events, if the host keeps any.
    pub fn without(mut self, last: Option<&mut LastBody>) -> Self {
        if let Some(last) = last {
            let events = self.events.iter_mut().enumerate();
            events.for_each(|(place, event)| last.take_from(place, event, &mut self.bodies));
        }
        self
    }

    /// The JSON and, after a line break, any tool output that was taken out of it.
    pub fn encode(&self) -> Result<String> {
        let mut text = to_json(self)?;
        if !self.bodies.texts.is_empty() {
            text.reserve_exact(1 + self.bodies.texts.iter().map(String::len).sum::<usize>());
            text.push('\n');
            text.extend(self.bodies.texts.iter().map(String::as_str));
        }
        Ok(text)
    }

    /// The JSON, and then each piece of tool output that was taken out of it.
    pub fn encode_apart(self) -> Result<Vec<String>> {
        Ok(std::iter::once(to_json(&self)?).chain(self.bodies.texts).collect())
    }
}

fn as_row(event: &Event) -> Option<(Head<'_>, &str, u64)> {
    let (Payload::MessageDelta(delta), Origin::Notification) = (&event.payload, event.origin) else { return None };
    let head = Head {
        conversation_id: event.conversation_id.as_ref()?,
        turn_id: event.turn_id.as_ref()?,
        message_id: &delta.message_id,
        item_id: &delta.item_id,
        phase: delta.phase,
    };
    Some((head, &delta.delta, event.prev_seq?))
}

/// A batch of events. Every event has a JSON form: its only paths come from the host's own JSON.
pub(super) fn encode(events: &[Published], form: Form<'_>) -> String {
    Batch::of_events(events, form).encode().unwrap_or_else(|_| "{}".into())
}
