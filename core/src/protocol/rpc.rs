//! JSON-RPC: the frames that we write, and what the server's answers to our requests mean.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::read::{Read, read_text};
use crate::model::*;

const OVERLOADED: i64 = -32001;
pub(crate) const METHOD_NOT_FOUND: i64 = -32601;
pub(crate) const INTERNAL_ERROR: i64 = -32603;
pub(crate) const PARSE_ERROR: i64 = -32700;

/// The parameters of one of our requests.
pub(crate) trait Request: Serialize {
    type Response: for<'de> Read<'de> + Default + Send + 'static;

    fn method(&self) -> &str;
}

/// A request of the host's own, which passes through as it is.
#[derive(Serialize)]
#[serde(transparent)]
pub(crate) struct RawRequest {
    #[serde(skip)]
    pub method: String,
    pub params: Json,
}

impl Request for RawRequest {
    type Response = Json;

    fn method(&self) -> &str {
        &self.method
    }
}

/// A request of any type, encoded so that it can wait its turn and be sent again.
pub(crate) struct EncodedRequest {
    pub method: String,
    params: Box<RawValue>,
}

/// The result of a request, unread until its type is known.
#[derive(Clone, Copy)]
pub(crate) struct RawResult<'a>(pub(super) &'a RawValue);

/// Our answer to a request of the server's.
pub(crate) struct Reply(Box<RawValue>);

incoming! {
    /// The `error` of a response.
    struct Refusal {
        code: Option<i64>,
        message: Option<String>,
    }

    /// What a request of ours is about. This is read back from its parameters, so it covers a host's raw request too.
    struct Subject {
        thread_id: Id,
        turn_id: Id,
        items_view: String,
        cursor: Option<String>,
    }

    /// The parameters that a refusal must not repeat.
    struct Secrets {
        api_key: String,
        access_token: String,
        secret_access_key: String,
        session_token: String,
        pairing_code: String,
        manual_pairing_code: String,
    }
}

outgoing! {
    struct OurRefusal {
        code: i64,
        message: String,
    }
}

impl EncodedRequest {
    pub fn new(request: &impl Request) -> Self {
        Self { method: request.method().to_owned(), params: encoded(request) }
    }

    pub fn frame(&self, id: u64) -> String {
        format!(r#"{{"id":{id},"method":{},"params":{}}}"#, encoded(&self.method), self.params)
    }

    pub fn subject(&self) -> Subject {
        read_text(self.params.get()).unwrap_or_default()
    }

    /// The server uses one code for nearly every refusal, so its wording is all that tells them apart.
    pub fn error_for(&self, refusal: Refusal) -> Error {
        let Secrets { api_key, access_token, secret_access_key, session_token, pairing_code, manual_pairing_code } =
            read_text(self.params.get()).unwrap_or_default();
        let secrets = [api_key, access_token, secret_access_key, session_token, pairing_code, manual_pairing_code];
        let mut message = refusal.message.as_deref().unwrap_or("no reason given").to_owned();
        for secret in secrets.iter().filter(|secret| !secret.is_empty()) {
            message = message.replace(secret, "<secret>");
        }
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
        let code = if refusal.code == Some(OVERLOADED) {
            ErrorCode::Overloaded
        } else if says(&[
            "thread not found",
            "thread not loaded",
            "rollout found",
            "invalid thread id",
            "invalid session id",
        ]) {
            ErrorCode::NotFound
        } else if says(&["already has an active writer"]) {
            ErrorCode::ConversationLocked
        } else if says(&["authentication required", "requires ChatGPT authentication"]) {
            ErrorCode::AuthenticationRequired
        } else {
            ErrorCode::Rejected
        };
        let message = format!("the server refused {}: {message}", self.method);
        Error { rpc_code: refusal.code, ..Error::new(code, message) }
    }
}

impl RawResult<'_> {
    pub fn read<T: for<'de> Read<'de> + Default>(self, method: &str) -> Result<T> {
        read_text(self.0.get()).map_err(|cause| unreadable(method, cause))
    }
}

impl Reply {
    pub fn new(result: impl Serialize) -> Self {
        Self(encoded(&result))
    }

    pub fn frame(&self, id: &Json) -> String {
        format!(r#"{{"id":{id},"result":{}}}"#, self.0)
    }
}

/// The frame that refuses a request of the server's.
pub(crate) fn refusal_frame(id: &Json, code: i64, message: &str) -> String {
    format!(r#"{{"id":{id},"error":{}}}"#, encoded(&OurRefusal { code, message: message.into() }))
}

/// The one notification that we send.
pub(crate) const INITIALIZED_FRAME: &str = r#"{"method":"initialized"}"#;

/// The error for a response that lacks what we need of it.
pub(crate) fn unreadable(method: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::ProtocolError, format!("cannot read the server's answer to {method}: {cause}"))
}

fn encoded(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("the protocol's structs are JSON")
}
