//! Reads one frame from the server, as far as it can be read.

use std::borrow::Cow;
use std::fmt;

use once_cell::sync::Lazy;
use regex_lite::{Captures, Regex};
use serde::de::{Error as _, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::model::Json;

pub(crate) const TEXT_DELTA: &str = "item/agentMessage/delta";
/// Events wrap a frame's values a few levels deeper, and must stay within the 128 that JSON readers allow.
const MAX_DEPTH: usize = 100;

/// A request, response or notification. Absent members are null.
#[derive(Default)]
pub(crate) struct Envelope<'a> {
    pub id: Json,
    pub method: Option<Cow<'a, str>>,
    pub params: Json,
    pub result: Json,
    pub error: Json,
    /// In place of `params`: nearly every frame is a text delta, so it is read without building a tree.
    pub delta: Option<TextDelta<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TextDelta<'a> {
    #[serde(borrow)]
    pub thread_id: Cow<'a, str>,
    #[serde(borrow)]
    pub turn_id: Cow<'a, str>,
    #[serde(borrow)]
    pub item_id: Cow<'a, str>,
    pub delta: String,
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Envelope<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Envelope::default())
    }
}

impl<'de> Visitor<'de> for Envelope<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Text(key)) = map.next_key()? {
            match &*key {
                "method" => self.method = map.next_value::<Option<Text>>()?.map(|text| text.0),
                "params" if self.method.as_deref() == Some(TEXT_DELTA) => self.delta = Some(map.next_value()?),
                "params" => self.params = map.next_value()?,
                "id" => self.id = map.next_value()?,
                "result" => self.result = map.next_value()?,
                "error" => self.error = map.next_value()?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        if [&self.id, &self.params, &self.result, &self.error].into_iter().any(|json| is_deeper(json, MAX_DEPTH)) {
            return Err(A::Error::custom("too deep"));
        }
        Ok(self)
    }
}

fn is_deeper(json: &Json, levels: usize) -> bool {
    match json {
        Json::Array(items) => levels == 0 || items.iter().any(|item| is_deeper(item, levels - 1)),
        Json::Object(members) => levels == 0 || members.values().any(|member| is_deeper(member, levels - 1)),
        _ => false,
    }
}

/// Puts U+FFFD in place of each escaped surrogate that has no partner, which JSON allows and Rust's strings do not.
pub(crate) fn without_lone_surrogates(text: &str) -> Option<String> {
    // Escaped backslashes and whole pairs are matched too, so that the search steps over them.
    static ESCAPE: Lazy<Regex> =
        Lazy::new(|| pattern(r"\\\\|\\u(?i:d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|d[89a-f][0-9a-f]{2})"));
    let mend = |found: &Captures| if found[0].len() == 6 { "\u{fffd}".to_owned() } else { found[0].to_owned() };
    (text.contains(r"\ud") || text.contains(r"\uD")).then(|| ESCAPE.replace_all(text, mend).into_owned())
}

/// The id and method of a frame that cannot be read whole, where they stand outside its nested values.
pub(crate) fn salvage(head: &[u8], tail: &[u8]) -> (Json, Option<String>) {
    const REACH: usize = 512;
    static MEMBER: Lazy<Regex> = Lazy::new(|| pattern(r#""(id|method)"\s*:\s*(-?\d+|"[\w./-]*")"#));
    let head = String::from_utf8_lossy(&head[..head.len().min(REACH)]);
    let tail = String::from_utf8_lossy(&tail[tail.len().saturating_sub(REACH)..]);
    let Some(head) = head.trim_start().strip_prefix('{') else { return (Json::Null, None) };
    let before = head.split(['{', '[']).next();
    let after = tail.trim_end().strip_suffix('}').and_then(|tail| tail.rsplit(['}', ']', '{']).next());
    let member = |name: &str| {
        let mut members = before.into_iter().chain(after).flat_map(|text| MEMBER.captures_iter(text));
        members.find(|member| &member[1] == name).and_then(|member| serde_json::from_str::<Json>(&member[2]).ok())
    };
    (member("id").unwrap_or_default(), member("method").and_then(|method| method.as_str().map(String::from)))
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is a constant")
}
