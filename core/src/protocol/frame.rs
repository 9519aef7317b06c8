//! Reads one frame from the server, as far as it can be read.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Error as _, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::notifications::{self, Notification};
use super::read::{OrDefault, fill};
use super::repair::{is_too_deep, salvage, without_lone_surrogates};
use super::rpc::{RawResult, Refusal};
use super::server_requests::ServerRequest;
use super::usual_delta;
use crate::model::*;

/// One message from the server, without its line ending.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame<'a> {
    Whole(&'a [u8]),
    /// A line past the limit. Its two ends are kept because a response has its id at one of them.
    Oversized {
        head: &'a [u8],
        tail: &'a [u8],
        bytes: usize,
    },
}

/// What a frame holds.
pub(crate) enum Incoming<'a> {
    Notification {
        method: Cow<'a, str>,
        notification: Notification<'a>,
    },
    /// A notification that is known, and says nothing that an event carries.
    Ignored,
    Unknown(UnknownNotification),
    Request(Box<ServerRequest>),
    /// The id is `None` if it cannot be one of ours.
    Response {
        id: Option<u64>,
        outcome: Result<RawResult<'a>, Refusal>,
    },
    Unreadable(Unreadable),
}

/// A frame that must be skipped, with as much as can be told about it.
pub(crate) struct Unreadable {
    /// Null if none was found.
    pub id: Json,
    pub method: Option<String>,
    /// `TooLarge` or `ProtocolError`.
    pub code: ErrorCode,
    /// It never quotes the frame.
    pub cause: String,
}

impl Frame<'_> {
    /// Its size in bytes.
    pub fn len(&self) -> usize {
        match *self {
            Frame::Whole(bytes) => bytes.len(),
            Frame::Oversized { bytes, .. } => bytes,
        }
    }

    /// Calls `take` once with the frame's content, which may borrow from a repaired copy of the text.
    pub fn read(&self, take: impl FnOnce(Incoming<'_>)) {
        match *self {
            Frame::Whole(bytes) => match str::from_utf8(bytes) {
                Ok(text) => read_or_repair(text, take),
                Err(_) => read_or_repair(&String::from_utf8_lossy(bytes), take),
            },
            Frame::Oversized { head, tail, bytes } => {
                take(unreadable(head, tail, ErrorCode::TooLarge, format!("its {bytes} bytes are past the size limit")));
            }
        }
    }
}

fn read_or_repair(text: &str, take: impl FnOnce(Incoming<'_>)) {
    if let Some(delta) = usual_delta::read(text) {
        return take(delta);
    }
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let error = match parse(text) {
        Ok(incoming) => return take(incoming),
        Err(error) => error,
    };
    if let Some(repaired) = without_lone_surrogates(text)
        && let Ok(incoming) = parse(&repaired)
    {
        return take(incoming);
    }
    // Only a data error quotes the frame.
    let cause =
        if error.classify() == Category::Data { "its shape or depth is wrong".into() } else { error.to_string() };
    take(unreadable(text.as_bytes(), text.as_bytes(), ErrorCode::ProtocolError, cause));
}

fn unreadable(head: &[u8], tail: &[u8], code: ErrorCode, cause: String) -> Incoming<'static> {
    let (id, method) = salvage(head, tail);
    Incoming::Unreadable(Unreadable { id, method, code, cause })
}

fn parse(text: &str) -> serde_json::Result<Incoming<'_>> {
    let (mut envelope, mut deserializer) = (Envelope::default(), serde_json::Deserializer::from_str(text));
    deserializer.deserialize_map(&mut envelope)?;
    deserializer.end()?;
    if is_too_deep(text) {
        return Err(serde_json::Error::custom("too deep"));
    }
    let Envelope { id, method, notification, params, result, error } = envelope;
    let Some(method) = method else {
        let outcome = match error {
            Some(error) => Err(OrDefault::new().deserialize(error)?),
            None => Ok(RawResult(result.unwrap_or(RawValue::NULL))),
        };
        return Ok(Incoming::Response { id: id.and_then(|id| id.as_u64()), outcome });
    };
    let params = params.unwrap_or(RawValue::NULL);
    Ok(match (id, notification) {
        (Some(id), _) => Incoming::Request(ServerRequest::new(id, method.into(), Json::deserialize(params)?)?.into()),
        (None, Some(notification)) => Incoming::Notification { method, notification },
        (None, None) => match Notification::named(&method) {
            Some(blank) => Incoming::Notification { notification: blank.deserialize(params)?, method },
            None if notifications::is_ignored(&method) => Incoming::Ignored,
            None => {
                Incoming::Unknown(UnknownNotification { method: method.into(), params: Option::deserialize(params)? })
            }
        },
    })
}

/// The members of a request, a response or a notification.
#[derive(Default)]
struct Envelope<'a> {
    id: Option<Json>,
    method: Option<Cow<'a, str>>,
    /// The parameters, if the method came before them and told their type.
    notification: Option<Notification<'a>>,
    /// The parameters otherwise, still unread.
    params: Option<&'a RawValue>,
    result: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for &mut Envelope<'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Text(key)) = map.next_key()? {
            match &*key {
                "method" => self.method = map.next_value::<Option<Text>>()?.map(|text| text.0),
                "params" => match self.method.as_deref().and_then(Notification::named) {
                    Some(blank) => self.notification = Some(map.next_value_seed(blank)?),
                    None => self.params = map.next_value()?,
                },
                "id" => self.id = map.next_value()?,
                "result" => self.result = map.next_value()?,
                "error" => self.error = map.next_value()?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Notification<'de> {
    type Value = Self;

    fn deserialize<D: Deserializer<'de>>(mut self, params: D) -> Result<Self, D::Error> {
        fill(&mut self, params).map(|()| self)
    }
}
