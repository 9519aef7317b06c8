//! Arbitrary JSON, and decoding that names the field at fault.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

/// Any JSON value.
pub type Json = serde_json::Value;

/// A JSON object, in the order its keys were written.
pub type JsonObject = serde_json::Map<String, Json>;

/// Decodes a value; the error starts with the path to the field that does not fit.
pub(crate) fn decode<T: DeserializeOwned>(value: Json) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| without_text(error.to_string()))
}

/// Serde quotes a string that is given in place of something else, and that may be a secret.
fn without_text(mut message: String) -> String {
    const OPENING: &str = "invalid type: string";
    if let Some((start, end)) = message.find(OPENING).zip(message.rfind(", expected"))
        && start + OPENING.len() < end
    {
        message.replace_range(start + OPENING.len()..end, "");
    }
    message
}

/// Keeps an explicit null apart from an absent field.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
