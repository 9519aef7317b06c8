//! Small conversions of text, paths and JSON that the mappings share.

use serde::Serialize;

use crate::model::*;

/// The text as it is, unless it is blank.
pub(crate) fn filled<T: AsRef<str>>(text: T) -> Option<T> {
    (!text.as_ref().trim().is_empty()).then_some(text)
}

/// The string, or an empty one for any other value.
pub(super) fn text_of(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}

/// The entries of a list, or none for any other value.
pub(super) fn entries_of(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The instant that many seconds after the epoch.
pub(super) fn from_seconds(seconds: f64) -> Timestamp {
    Timestamp::from_unix_millis((seconds * 1000.0) as i64)
}

/// Builds an object without copying its values, which `json!` would do.
pub(super) fn object<const N: usize>(members: [(&str, Json); N]) -> JsonObject {
    members.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

pub(super) fn to_json(value: impl Serialize) -> Json {
    serde_json::to_value(value).expect("the protocol's structs are JSON")
}

/// The members of an object that are not null.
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

/// What stands between `<tag>` and `</tag>`, when those are the whole text.
pub(super) fn enveloped<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    text.trim().strip_prefix(&format!("<{tag}>"))?.strip_suffix(&format!("</{tag}>"))
}

/// Wraps JSON in a tag. `<` is escaped, so that no value can close the tag.
pub(super) fn envelope(tag: &str, content: &Json) -> String {
    format!("<{tag}>\n{}\n</{tag}>", content.to_string().replace('<', "\\u003c"))
}

pub(super) fn is_web_address(url: &str) -> bool {
    url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
}
