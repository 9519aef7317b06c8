//! The envelope of every event, and the macro that declares their types.

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::*;

/// Something that happened. A snapshot taken after an event arrives already holds its change.
///
/// In JSON, `type` and `payload` sit beside the other fields.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Counts a surface's events from 1, across reconnects. One conversation's events skip numbers.
    pub seq: u64,
    /// When it was emitted.
    pub occurred_at: Timestamp,
    /// What caused it.
    pub origin: Origin,
    /// The conversation that it belongs to.
    pub conversation_id: Option<Id>,
    /// The turn that it belongs to.
    pub turn_id: Option<Id>,
    /// The `seq` of that conversation's previous event, or 0.
    pub prev_seq: Option<u64>,
    /// Its type and content.
    pub payload: Payload,
}

choices! {
    /// What caused an event.
    pub enum Origin {
        /// A call by the host.
        Action = "action",
        /// The server.
        Notification = "notification",
        /// The surface's own work: connecting, paging and cleaning up.
        Lifecycle = "lifecycle",
    }
}

/// An event from a later release, kept as it was read.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct UnknownEvent {
    /// Its `type`.
    pub event_type: String,
    /// Its `payload`.
    pub payload: Json,
}

impl Event {
    /// The event's `type`, such as `message.delta`.
    pub fn event_type(&self) -> &str {
        self.payload.event_type()
    }

    /// The same event with its payload in another form.
    #[cfg(feature = "client")]
    pub(crate) fn with_payload(&self, payload: Payload) -> Self {
        Self { conversation_id: self.conversation_id.clone(), turn_id: self.turn_id.clone(), payload, ..*self }
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seq", &self.seq)?;
        map.serialize_entry("occurredAt", &self.occurred_at)?;
        map.serialize_entry("origin", &self.origin)?;
        map.serialize_entry("type", self.event_type())?;
        if let Some(id) = &self.conversation_id {
            map.serialize_entry("conversationId", id)?;
        }
        if let Some(id) = &self.turn_id {
            map.serialize_entry("turnId", id)?;
        }
        if let Some(seq) = &self.prev_seq {
            map.serialize_entry("prevSeq", seq)?;
        }
        self.payload.serialize_into(&mut map)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "an event")]
        struct Envelope {
            seq: u64,
            occurred_at: Timestamp,
            origin: Origin,
            r#type: String,
            conversation_id: Option<Id>,
            turn_id: Option<Id>,
            prev_seq: Option<u64>,
            #[serde(default)]
            payload: Json,
        }
        let Envelope { seq, occurred_at, origin, r#type, conversation_id, turn_id, prev_seq, payload } =
            Envelope::deserialize(deserializer)?;
        let payload = Payload::decode(&r#type, payload)
            .map_err(|cause| serde::de::Error::custom(format!("the payload of {}: {cause}", r#type)))?;
        Ok(Self { seq, occurred_at, origin, conversation_id, turn_id, prev_seq, payload })
    }
}

/// Declares `Payload`. Each row is a type name, the identity that its events carry, and its variant.
macro_rules! events {
    ($($name:literal $identity:ident $variant:ident($payload:ty),)*) => {
        /// An event's type and content. Later releases add variants.
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum Payload {
            $(#[doc = concat!("`", $name, "`")] $variant($payload),)*
            /// A type that this release does not know, read from a recording.
            Unknown(Box<UnknownEvent>),
        }

        impl Payload {
            /// Every `type` that this release knows.
            pub const TYPES: &[&str] = &[$($name),*];

            /// The event's `type`, such as `message.delta`.
            pub fn event_type(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $name,)*
                    Self::Unknown(unknown) => &unknown.event_type,
                }
            }

            pub(crate) fn serialize_into<M: serde::ser::SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                match self {
                    $(Self::$variant(payload) => map.serialize_entry("payload", payload),)*
                    Self::Unknown(unknown) => map.serialize_entry("payload", &unknown.payload),
                }
            }

            pub(super) fn decode(event_type: &str, payload: Json) -> Result<Self, String> {
                match event_type {
                    $($name => json::decode(payload).map(Self::$variant),)*
                    _ => Ok(Self::Unknown(Box::new(UnknownEvent { event_type: event_type.into(), payload }))),
                }
            }

            #[cfg(feature = "schema")]
            pub(crate) fn describe(types: &mut $crate::schema::Types) -> Vec<$crate::schema::EventType> {
                use $crate::schema::{Describe, EventType, Identity};
                vec![$(EventType::new(
                    $name,
                    stringify!($variant),
                    Identity::$identity,
                    <$payload>::describe(types),
                    types,
                )),*]
            }
        }
    };
}
