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

/// Reads a number of milliseconds. Hosts compute these, so a fraction is rounded up rather than refused.
pub(crate) fn millis<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let Some(number) = Option::<serde_json::Number>::deserialize(deserializer)? else { return Ok(None) };
    let rounded = || number.as_f64().filter(|millis| *millis >= 0.0).map(|millis| millis.ceil() as u64);
    number.as_u64().or_else(rounded).map(Some).ok_or_else(|| serde::de::Error::custom("a time cannot be negative"))
}

/// Bytes, which JSON holds as base64.
pub(crate) mod base64_text {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(bytes: &Option<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
        bytes.as_ref().map(|bytes| BASE64_STANDARD.encode(bytes)).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<u8>>, D::Error> {
        let fault = || D::Error::custom("expected bytes, or base64 text");
        let text = Option::<String>::deserialize(deserializer).map_err(|_| fault())?;
        text.map(|text| BASE64_STANDARD.decode(text).map_err(|_| fault())).transpose()
    }
}

/// The same, for bytes that are always there.
pub(crate) mod base64_bytes {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::de::Error as _;
    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        super::base64_text::deserialize(deserializer)?.ok_or_else(|| D::Error::custom("expected bytes, not null"))
    }
}
