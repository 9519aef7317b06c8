//! A cursor's batch as JSON. Deltas are written as columns, which a host decodes many times faster than objects.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::arguments::to_json;
use super::heads::{Head, KnownHeads};
use super::last_tool::{LastTool, ToolSteps};
use crate::engine::Published;
use crate::journal::whole::{ForReader, LastValues};
use crate::model::*;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Batch<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<&'a Snapshot>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    #[serde(skip_serializing_if = "Option::is_none")]
    seq: Option<u64>,
    /// `head, time, seq, prevSeq` for each event; a negative head stands for the next of `events`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<i64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    events: Vec<Listed>,
    /// The places in `events` of those that the host restores from the last value of their kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<usize>,
    /// The conversations whose last parts and plan the host can drop after this batch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    release: Vec<Id>,
    /// How the host puts back the tool output and parts that were left out.
    #[serde(skip_serializing_if = "ToolSteps::is_empty")]
    tools: ToolSteps<'a>,
    /// The texts of `tools`, where they do not follow the JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    output: Vec<&'a str>,
    /// For a host that wants both forms, the compact form of those `events` that have one, with their places.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compact: Vec<(usize, &'a Event)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    heads: Vec<Head<'a>>,
    /// How many heads of earlier batches come before `heads`.
    #[serde(skip_serializing_if = "Option::is_none")]
    kept_heads: Option<usize>,
    /// The conversation and turn of the rows whose heads are -2, -3 and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    turns: Vec<(Id, Id)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    times: Vec<Timestamp>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    texts: Vec<&'a str>,
    /// The conversations that had events, where some are left out.
    #[serde(skip_serializing_if = "HashSet::is_empty")]
    conversations: HashSet<&'a Id>,
}

struct Listed {
    event: Arc<Event>,
    /// Its row has all but its type and payload.
    is_bare: bool,
}

impl Serialize for Listed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.is_bare {
            return self.event.serialize(serializer);
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", self.event.event_type())?;
        self.event.payload.serialize_into(&mut map)?;
        map.end()
    }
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

impl<'a> Batch<'a> {
    pub fn of_snapshot(snapshot: &'a Snapshot) -> Self {
        Self { snapshot: Some(snapshot), ..Self::default() }
    }

    /// `texts` are those that were taken out of the changes, with their places.
    pub fn of_changes(changes: &'a [Change], texts: &'a [(usize, String)], seq: u64) -> Self {
        Self { changes, tools: ToolSteps::appending(texts), seq: Some(seq), ..Self::default() }
    }

    /// With `last`, what the host keeps of tools is left out.
    pub fn of_events(events: &'a [Published], mut form: Form<'_>, mut last: Option<&mut LastTool>) -> Self {
        let mut batch = Self { rows: Vec::with_capacity(4 * events.len()), ..Self::default() };
        let mut latest_of_conversation: HashMap<&Id, usize> = HashMap::default();
        let mut at = 0;
        for event in events {
            let Some((head, text, prev_seq)) = Head::split(event) else {
                batch.rows.extend([-1, 0, 0, 0]);
                let event = batch.crossing(event, &mut form, last.as_deref_mut());
                batch.events.push(Listed { event, is_bare: false });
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
            let time = place_in(&mut batch.times, event.occurred_at);
            batch.rows.extend([at as i64, time, event.seq as i64, prev_seq as i64]);
            batch.texts.push(text);
        }
        if let Form::Whole(values) | Form::Both(values) = form {
            batch.release.retain(|id| !values.holds(id));
        }
        batch
    }

    /// What crosses of the event that is listed next.
    fn crossing(&mut self, event: &'a Published, form: &mut Form<'_>, mut last: Option<&mut LastTool>) -> Arc<Event> {
        let (place, is_whole) = (self.events.len(), !matches!(form, Form::Compact));
        if event.whole.is_some() && matches!(form, Form::Both(_)) {
            self.compact.push((place, event));
        }
        if let Some(short) = last.as_mut().and_then(|last| last.shorten(place, event, is_whole, &mut self.tools)) {
            return Arc::new(short);
        }
        let (Form::Whole(values) | Form::Both(values)) = form else { return event.compact.clone() };
        let passed = match last {
            Some(last) => values.pass_with(event, |index, part| last.shorten_part(place, index, part, &mut self.tools)),
            None => values.pass(event),
        };
        match passed {
            ForReader::Whole(event) => event,
            ForReader::Held(event) => {
                self.held.push(place);
                Arc::new(event)
            }
            ForReader::Release(event, conversation) => {
                self.release.push(conversation);
                event
            }
        }
    }

    /// Moves what the server's events in a turn have in common into their rows.
    pub fn with_bare_events(mut self) -> Self {
        let rows = self.rows.chunks_exact_mut(4).filter(|row| row[0] < 0);
        for (row, Listed { event, is_bare }) in rows.zip(&mut self.events) {
            if let (Origin::Notification, Some(conversation), Some(turn), Some(prev_seq)) =
                (event.origin, &event.conversation_id, &event.turn_id, event.prev_seq)
            {
                let turn = place_in(&mut self.turns, (conversation.clone(), turn.clone()));
                let time = place_in(&mut self.times, event.occurred_at);
                row.copy_from_slice(&[-2 - turn, time, event.seq as i64, prev_seq as i64]);
                *is_bare = true;
            }
        }
        self
    }

    /// Puts tool output into the JSON, for a host that could not cut it from a text by its length in bytes.
    pub fn with_output_inside(mut self) -> Self {
        self.output = std::mem::take(&mut self.tools.texts);
        self
    }

    /// Names the conversations of all `events`, of which the batch holds only some.
    pub fn with_conversations_of(self, events: &'a [Published]) -> Self {
        Self { conversations: events.iter().filter_map(|event| event.conversation_id.as_ref()).collect(), ..self }
    }

    /// Leaves out the heads that the host has from earlier batches.
    pub fn without_heads(mut self, known: &mut KnownHeads) -> Self {
        let (kept, places) = known.leave_out(&mut self.heads);
        for head in self.rows.iter_mut().step_by(4).filter(|head| **head >= 0) {
            *head = places[*head as usize] as i64;
        }
        Self { kept_heads: Some(kept), ..self }
    }

    /// The JSON and, after a line break, any tool output that was taken out of it.
    pub fn encode(&self) -> Result<String> {
        let (mut text, output) = (to_json(self)?, &self.tools.texts);
        if !output.is_empty() {
            text.reserve_exact(1 + output.iter().map(|piece| piece.len()).sum::<usize>());
            text.push('\n');
            text.extend(output.iter().copied());
        }
        Ok(text)
    }

    /// The JSON, and each piece of tool output that was taken out of it.
    pub fn encode_apart(self) -> Result<(String, Vec<&'a str>)> {
        Ok((to_json(&self)?, self.tools.texts))
    }
}

/// The place of `item` at the end of `column`, where it is added unless it is there already.
fn place_in<T: PartialEq>(column: &mut Vec<T>, item: T) -> i64 {
    if column.last() != Some(&item) {
        column.push(item);
    }
    column.len() as i64 - 1
}

/// A batch of events. Every event has a JSON form: its only paths come from the host's own JSON.
pub(super) fn encode(events: &[Published], form: Form<'_>) -> String {
    Batch::of_events(events, form, None).encode().unwrap_or_else(|_| "{}".into())
}
