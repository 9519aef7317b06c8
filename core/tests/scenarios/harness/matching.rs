//! Assertions on JSON.

use codex_surface::Json;

/// Asserts that a value's JSON fits a pattern. An object may have more keys than its pattern, and null also matches
/// a missing key; a list must have exactly the entries given.
macro_rules! assert_like {
    ($actual:expr, $($pattern:tt)+) => {{
        let actual = serde_json::to_value(&$actual).unwrap();
        if let Some(fault) = $crate::harness::mismatch(&actual, &serde_json::json!($($pattern)+), false) {
            panic!("mismatch at {fault}");
        }
    }};
}

/// The first place where `actual` differs from `expected`, if any. Unless `exact`, objects may have more keys.
pub fn mismatch(actual: &Json, expected: &Json, exact: bool) -> Option<String> {
    match (actual, expected) {
        (Json::Object(own), Json::Object(wanted)) => {
            let mut keys = wanted.keys().chain(own.keys().filter(|_| exact));
            keys.find_map(|key| Some(format!("/{key}{}", mismatch(&actual[key], &expected[key], exact)?)))
        }
        (Json::Array(own), Json::Array(wanted)) if own.len() == wanted.len() => {
            (0..own.len()).find_map(|index| Some(format!("/{index}{}", mismatch(&own[index], &wanted[index], exact)?)))
        }
        _ if actual == expected => None,
        _ => Some(format!(":\n   found {:.3000}\nexpected {:.3000}", actual.to_string(), expected.to_string())),
    }
}

#[track_caller]
pub fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

#[track_caller]
pub fn list(value: &Json) -> &[Json] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

/// The string at a JSON pointer in each value.
pub fn column<'a>(values: &'a [Json], pointer: &str) -> Vec<&'a str> {
    values
        .iter()
        .map(|value| text(value.pointer(pointer).unwrap_or_else(|| panic!("no {pointer} in {value}"))))
        .collect()
}

/// The object `base` with the fields of `extra` laid over it.
pub fn merged(base: &Json, extra: Json) -> Json {
    let mut fields = base.as_object().unwrap().clone();
    fields.extend(object(extra));
    fields.into()
}

pub fn object(value: Json) -> codex_surface::JsonObject {
    serde_json::from_value(value).unwrap()
}
