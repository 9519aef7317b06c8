//! The replica for other languages, which pass it JSON text. Not a stable API.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Replica;
use crate::model::*;

/// A [`Replica`] that reads and writes JSON text.
pub struct JsonReplica(Replica);

impl JsonReplica {
    /// Starts from a conversation's snapshot.
    pub fn new(snapshot_json: &str) -> Result<Self> {
        Replica::new(parse("the snapshot", snapshot_json)?).map(Self)
    }

    /// The conversation that it copies.
    pub fn conversation_id(&self) -> String {
        self.0.conversation_id().into()
    }

    /// The whole snapshot.
    pub fn snapshot(&self) -> String {
        serde_json::to_string(self.0.snapshot()).unwrap_or_default()
    }

    /// Applies an array of events, or on an error none of them, and returns `{ seq, streamId?, changes, appends? }`.
    pub fn apply_all(&mut self, events_json: &str) -> Result<String> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Applied<'a> {
            seq: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            stream_id: Option<&'a Id>,
            changes: Vec<Change>,
            #[serde(skip_serializing_if = "Option::is_none")]
            appends: Option<Place>,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Place {
            index: usize,
            part_index: usize,
        }
        let events: Vec<Event> = parse("the events", events_json)?;
        let changes = self.0.reduce(&events, true)?;
        let appends = events.last().and_then(|last| self.0.growing_part(last));
        let appends = appends.map(|(index, part_index)| Place { index, part_index });
        let Snapshot { seq, stream_id, .. } = self.0.snapshot();
        let applied = Applied { seq: *seq, stream_id: stream_id.as_ref(), changes, appends };
        Ok(serde_json::to_string(&applied).unwrap_or_default())
    }

    /// Starts again from a snapshot of the same conversation.
    pub fn replace(&mut self, snapshot_json: &str) -> Result<()> {
        self.0.replace(parse("the snapshot", snapshot_json)?)
    }
}

fn parse<T: DeserializeOwned>(what: &str, text: &str) -> Result<T> {
    // The second reading is slower, and names the field at fault.
    serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(text).map_err(|error| error.to_string()).and_then(json::decode))
        .map_err(|cause| Error::invalid(format!("cannot read {what}: {cause}")))
}
