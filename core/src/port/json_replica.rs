//! The replica for other languages, which pass it JSON text. Not a stable API.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::*;
use crate::replica::outline;
use crate::{Replica, SurfaceReplica};

/// A [`Replica`] or a [`SurfaceReplica`] that reads and writes JSON text.
pub struct JsonReplica {
    kind: Kind,
    refers_to_events: bool,
}

enum Kind {
    Conversation(Replica),
    Surface(SurfaceReplica),
}

impl JsonReplica {
    /// Starts from a conversation's snapshot.
    pub fn new(snapshot_json: &str) -> Result<Self> {
        let kind = Kind::Conversation(Replica::new(parse("the snapshot", snapshot_json)?)?);
        Ok(Self { kind, refers_to_events: false })
    }

    /// Starts from a surface's snapshot.
    pub fn of_surface(snapshot_json: &str) -> Result<Self> {
        let kind = Kind::Surface(SurfaceReplica::new(parse("the snapshot", snapshot_json)?));
        Ok(Self { kind, refers_to_events: false })
    }

    /// Lets go of a tool's output at its `tool.completed`. [`snapshot`](Self::snapshot) then has stand-ins for those, so
    /// it is for a host that reads it only before the first event and after [`replace`](Self::replace).
    pub fn drop_output(&mut self) {
        if let Kind::Conversation(replica) = &mut self.kind {
            replica.drop_output();
        }
    }

    /// Has [`apply_all`](Self::apply_all) give `fromEvent` in place of a change whose values the host has in its event.
    pub fn refer_to_events(&mut self) {
        self.refers_to_events = true;
    }

    /// The conversation that it copies; empty for a surface.
    pub fn conversation_id(&self) -> String {
        match &self.kind {
            Kind::Conversation(replica) => replica.conversation_id().into(),
            Kind::Surface(_) => String::new(),
        }
    }

    /// An array of the event types that it reads. Any other may be given with an empty `type` and no payload.
    pub fn needed_types(&self) -> String {
        let types = if let Kind::Surface(_) = self.kind { outline::TYPES } else { Payload::TYPES };
        serde_json::to_string(types).unwrap_or_default()
    }

    /// The whole snapshot.
    pub fn snapshot(&self) -> String {
        serde_json::to_string(self.state()).unwrap_or_default()
    }

    /// Applies an array of events, or on an error none of them. It returns
    /// `{ seq, streamId?, changes, fromEvent?, appends? }`.
    pub fn apply_all(&mut self, events_json: &str) -> Result<String> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Applied<'a> {
            seq: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            stream_id: Option<&'a Id>,
            changes: Vec<Change>,
            #[serde(skip_serializing_if = "Option::is_none")]
            from_event: Option<FromEvent>,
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
        let (mut changes, appends) = match &mut self.kind {
            Kind::Conversation(replica) => {
                (replica.reduce(&events, true)?, events.last().and_then(|last| replica.growing_part(last)))
            }
            Kind::Surface(replica) => (replica.apply_all(&events)?, None),
        };
        let from_event = match (&events[..], &changes[..]) {
            ([event], [change]) if self.refers_to_events => FromEvent::of(event, change),
            _ => None,
        };
        if from_event.is_some() {
            changes.clear();
        }
        let appends = appends.map(|(index, part_index)| Place { index, part_index });
        let Snapshot { seq, stream_id, .. } = self.state();
        let applied = Applied { seq: *seq, stream_id: stream_id.as_ref(), changes, from_event, appends };
        Ok(serde_json::to_string(&applied).unwrap_or_default())
    }

    /// Joins UTF-8 `text` to a text part or a tool's body, for events up to `seq` that would have done only that.
    pub fn append(&mut self, index: usize, part_index: usize, text: &[u8], seq: u64) -> Result<()> {
        let text = str::from_utf8(text).map_err(|cause| Error::invalid(format!("cannot read the text: {cause}")))?;
        match &mut self.kind {
            Kind::Conversation(replica) => replica.append(index, part_index, text, seq),
            Kind::Surface(_) => Err(Error::invalid("a surface's replica has no messages")),
        }
    }

    /// Starts again from a snapshot of the same conversation, or of any surface.
    pub fn replace(&mut self, snapshot_json: &str) -> Result<()> {
        let snapshot = parse("the snapshot", snapshot_json)?;
        match &mut self.kind {
            Kind::Conversation(replica) => replica.replace(snapshot)?,
            Kind::Surface(replica) => replica.replace(snapshot),
        }
        Ok(())
    }

    fn state(&self) -> &Snapshot {
        match &self.kind {
            Kind::Conversation(replica) => replica.snapshot(),
            Kind::Surface(replica) => replica.snapshot(),
        }
    }
}

/// What a host needs, beside an event, to make that event's one change.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FromEvent {
    index: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    part_index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keeps_body: Option<bool>,
}

impl FromEvent {
    fn of(event: &Event, change: &Change) -> Option<Self> {
        match (&event.payload, change) {
            (Payload::MessageUpdated(given), Change::MessageReplaced(MessageReplaced { index, message, kept })) => {
                let is_given = *message == given.message && *kept == given.kept;
                is_given.then_some(Self { index: *index, part_index: None, keeps_body: None })
            }
            (payload, &Change::PartSet(PartSet { index, part_index, part: Part::Tool(ref part), keeps_body })) => {
                let is_given = match payload {
                    Payload::ToolStarted(given) => **part == given.tool_part,
                    Payload::ToolCompleted(given) => **part == given.tool_part,
                    // A tool's first output sets the part that the host has, with that output as its body.
                    Payload::ToolUpdated(given) => {
                        given.update.only_output().is_some() && given.update.fallback_tool_part.is_none()
                    }
                    _ => false,
                };
                is_given.then_some(Self { index, part_index: Some(part_index), keeps_body })
            }
            _ => None,
        }
    }
}

fn parse<T: DeserializeOwned>(what: &str, text: &str) -> Result<T> {
    // The second reading is slower, and names the field at fault.
    serde_json::from_str(text)
        .or_else(|_| serde_json::from_str(text).map_err(|error| error.to_string()).and_then(json::decode))
        .map_err(|cause| Error::invalid(format!("cannot read {what}: {cause}")))
}
