//! What a remote client and the serving side say to each other.

use serde::{Deserialize, Serialize};

use super::steps::Step;
use crate::model::*;

/// It goes up when a client of one release could misread a server of another.
pub(super) const VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(super) enum ClientFrame {
    Hello {
        since: Option<Position>,
        #[serde(default)]
        watches: Vec<Watch>,
    },
    Watch {
        watch: Watch,
        since: Option<Position>,
    },
    Unwatch {
        id: u64,
    },
    Call(Call),
    Pull {
        id: u64,
    },
    Cancel {
        id: u64,
    },
    Answer {
        id: u64,
        answer: JsonObject,
    },
    Ack {
        token: String,
    },
    Ping,
    Close,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Watch {
    pub id: u64,
    pub conversation_id: String,
    /// The position of the state that the client has already.
    pub has: Option<Position>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Call {
    pub id: u64,
    pub name: String,
    pub conversation_id: Option<String>,
    pub args: JsonObject,
}

impl ClientFrame {
    pub fn parse(text: &str) -> Result<Self> {
        let frame: JsonObject =
            serde_json::from_str(text).map_err(|_| malformed("a frame must be a JSON object, as text"))?;
        if frame.get("type").is_some_and(|kind| kind == "hello") && frame.get("version").is_none_or(|it| *it != VERSION)
        {
            let message =
                format!("the serving side speaks version {VERSION} of the remote protocol, and the client does not");
            return Err(Error::new(ErrorCode::UnsupportedVersion, message));
        }
        json::decode(frame.into()).map_err(|cause| malformed(&format!("a frame cannot be read: {cause:.200}")))
    }
}

pub(super) fn malformed(message: &str) -> Error {
    Error::new(ErrorCode::ProtocolError, message)
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum ServerFrame<'a> {
    Welcome {
        version: u64,
        max_frame_bytes: usize,
        /// The state of a conversation that the client knows nothing of.
        blank: &'a Snapshot,
        /// The surface's fields that every conversation's snapshot shows.
        shared: &'a [&'a str],
    },
    /// The answer to `hello` or `watch`.
    State {
        seq: u64,
        stream_id: &'a Id,
        #[serde(skip_serializing_if = "Option::is_none")]
        surface: Option<&'a Snapshot>,
        watches: Vec<WatchState>,
        /// The events after `since` as a batch, unless some are gone.
        #[serde(skip_serializing_if = "Option::is_none")]
        missed: Option<String>,
    },
    /// The surface's own fields anew.
    Surface {
        snapshot: &'a Snapshot,
    },
    Step(Step),
    /// What the port has for a call, a stream or a handler.
    Delivery {
        seq: u64,
        id: u64,
        kind: &'static str,
        json: &'a str,
    },
    /// A handler's answer was not allowed.
    Refused {
        error: &'a Error,
    },
    Ping {
        token: &'a str,
    },
    Pong,
    Closing {
        error: &'a Error,
    },
}

#[derive(Serialize)]
pub(super) struct WatchState {
    pub id: u64,
    /// Absent if the client's is current.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}
