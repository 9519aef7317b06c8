//! Loose reading of JSON values.

use serde::de::DeserializeOwned;

use crate::{Id, Json, JsonObject, Timestamp};

/// Reads a value as the type that the caller hopes for, with a default for any other.
pub(super) trait Loose {
    /// The string, else an empty one.
    fn text(&self) -> &str;
    /// The string as it is, unless it is blank.
    fn filled(&self) -> Option<&str>;
    /// The array, else an empty one.
    fn list(&self) -> &[Json];
    /// The value, unless it is null or missing.
    fn given(&self) -> Option<Json>;
    /// The value as a model type, if it fits.
    fn typed<T: DeserializeOwned>(&self) -> Option<T>;
    /// The instant that many seconds after the epoch.
    fn seconds(&self) -> Option<Timestamp>;
    /// The object's entries under these keys, null for those it lacks.
    fn pick(&self, keys: &[&str]) -> JsonObject;

    fn owned(&self) -> Option<String> {
        self.filled().map(str::to_owned)
    }

    fn id(&self) -> Option<Id> {
        self.filled().map(Id::from)
    }
}

impl Loose for Json {
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn filled(&self) -> Option<&str> {
        self.as_str().filter(|text| !text.trim().is_empty())
    }

    fn list(&self) -> &[Json] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn given(&self) -> Option<Json> {
        (!self.is_null()).then(|| self.clone())
    }

    fn typed<T: DeserializeOwned>(&self) -> Option<T> {
        T::deserialize(self).ok()
    }

    fn seconds(&self) -> Option<Timestamp> {
        self.as_f64().map(|seconds| Timestamp::from_unix_millis((seconds * 1000.0) as i64))
    }

    fn pick(&self, keys: &[&str]) -> JsonObject {
        keys.iter().map(|&key| (key.to_owned(), self[key].clone())).collect()
    }
}

/// The entries of an object that are not null.
pub(super) fn without_nulls(value: impl Into<Json>) -> JsonObject {
    match value.into() {
        Json::Object(object) => object.into_iter().filter(|(_, value)| !value.is_null()).collect(),
        _ => JsonObject::new(),
    }
}

/// The last component of a path in either separator style, since the server may run on another system.
pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or(path)
}

pub(super) fn file_url(path: &str) -> Option<String> {
    url::Url::from_file_path(path).ok().map(String::from)
}

/// What stands between `<tag>` and `</tag>`, when those are the whole text.
pub(super) fn enveloped<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    text.trim().strip_prefix(&format!("<{tag}>"))?.strip_suffix(&format!("</{tag}>"))
}

/// Wraps JSON in a tag. `<` is escaped, so that no value can close the tag.
pub(super) fn envelope(tag: &str, content: &Json) -> String {
    format!("<{tag}>\n{}\n</{tag}>", content.to_string().replace('<', "\\u003c"))
}
