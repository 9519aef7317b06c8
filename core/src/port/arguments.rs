//! Reads the host's JSON, with errors that name the key at fault.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::schemas;
use crate::model::*;

/// Reads a whole document; blank text or null is an empty object.
pub(super) fn parse<T: DeserializeOwned>(what: &str, text: &str) -> Result<T> {
    let value = match text.trim() {
        "" | "null" => Json::Object(JsonObject::new()),
        _ => serde_json::from_str(text).map_err(|cause| Error::invalid(format!("{what}: not JSON: {cause}")))?,
    };
    json::decode(value).map_err(|cause| Error::invalid(format!("{what}: {cause}")))
}

pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(unwritable)
}

/// As [`to_json`], for a value of about this many bytes.
pub(super) fn to_json_within(value: &impl Serialize, bytes: usize) -> Result<String> {
    let mut json = Vec::with_capacity(bytes);
    serde_json::to_writer(&mut json, value).map_err(unwritable)?;
    String::from_utf8(json).map_err(unwritable)
}

fn unwritable(cause: impl Display) -> Error {
    Error::new(ErrorCode::Internal, format!("cannot write JSON: {cause}"))
}

/// The arguments not yet taken. Each is asked for by its Rust name and found under its camel-case key.
pub(super) struct Arguments(JsonObject);

impl Arguments {
    pub fn parse(text: &str) -> Result<Self> {
        parse("arguments", text).map(Self)
    }

    /// Restores the order of the properties in `outputType` and `options.outputSchema`.
    pub fn order_output_schema(&mut self) {
        self.0.get_mut("outputType").into_iter().for_each(schemas::order_properties);
        if let Some(schema) = self.0.get_mut("options").and_then(|options| options.get_mut("outputSchema")) {
            schemas::order_properties(schema);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(&key(name))
    }

    pub fn optional<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let key = key(name);
        let value = self.0.swap_remove(&key).unwrap_or_default();
        json::decode(value).map_err(|cause| Error::invalid(format!("`{key}`: {cause}")))
    }

    pub fn required<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.optional(name)?.ok_or_else(|| Error::invalid(format!("`{}` is required", key(name))))
    }

    /// Refuses whatever is left.
    pub fn finish(self) -> Result<()> {
        self.0.keys().next().map_or(Ok(()), |key| Err(Error::invalid(format!("unknown argument `{key}`"))))
    }
}

pub(super) fn key(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}
