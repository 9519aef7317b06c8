//! Reads the error with which the server refuses a request.

use crate::{Error, ErrorCode, Json};

const OVERLOADED: i64 = -32001;

/// The server uses one code for nearly every refusal, so its wording is all that tells them apart.
pub(crate) fn refusal(method: &str, params: &Json, error: &Json) -> Error {
    let mut message = error["message"].as_str().unwrap_or("no reason given").to_owned();
    for key in ["apiKey", "accessToken", "secretAccessKey", "sessionToken", "pairingCode", "manualPairingCode"] {
        if let Some(secret) = params[key].as_str().filter(|secret| !secret.is_empty()) {
            message = message.replace(secret, "<secret>");
        }
    }
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    let code = if error["code"] == OVERLOADED {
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
    let message = format!("the server refused {method}: {message}");
    Error { rpc_code: error["code"].as_i64(), ..Error::new(code, message) }
}
