//! Assertions on the JSON of events and snapshots.

use serde_json::Value;

/// Asserts that a value's JSON fits a pattern. An object may have more keys than its pattern, and null also matches
/// a missing key; a list must have exactly the entries given.
#[macro_export]
macro_rules! assert_like {
    ($actual:expr, $($pattern:tt)+) => {{
        let actual = serde_json::to_value(&$actual).unwrap();
        if let Some(fault) = $crate::matching::mismatch(&actual, &serde_json::json!($($pattern)+), false) {
            panic!("mismatch at {fault}");
        }
    }};
}

/// The first place where `actual` differs from `expected`, if any. Unless `exact`, objects may have more keys.
pub fn mismatch(actual: &Value, expected: &Value, exact: bool) -> Option<String> {
    match (actual, expected) {
        (Value::Object(own), Value::Object(wanted)) => {
            let mut keys = wanted.keys().chain(own.keys().filter(|_| exact));
            keys.find_map(|key| Some(format!("/{key}{}", mismatch(&actual[key], &expected[key], exact)?)))
        }
        (Value::Array(own), Value::Array(wanted)) if own.len() == wanted.len() => {
            (0..own.len()).find_map(|index| Some(format!("/{index}{}", mismatch(&own[index], &wanted[index], exact)?)))
        }
        _ if actual == expected => None,
        _ => Some(format!(":\n   found {:.3000}\nexpected {:.3000}", actual.to_string(), expected.to_string())),
    }
}

/// One line for each message, such as `user steer: Be brief` or `assistant: (a thought) | <command completed> | Done.`
pub fn outline(messages: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap_or_else(|| panic!("{value} is not a string")).to_owned();
    let list = |value: &Value| value.as_array().unwrap_or_else(|| panic!("{value} is not a list")).clone();
    let part = |part: &Value| match text(&part["type"]).as_str() {
        "text" => text(&part["text"]),
        "reasoning" => format!("({})", text(&part["summary"])),
        "tool" => format!("<{} {}>", text(&part["kind"]), text(&part["status"])),
        other => format!("<{other}>"),
    };
    let line = |message: &Value| {
        let head = ["role", "kind", "status"].into_iter().filter_map(|key| message[key].as_str());
        let head: Vec<&str> = head.filter(|word| *word != "complete").collect();
        format!("{}: {}", head.join(" "), list(&message["parts"]).iter().map(part).collect::<Vec<_>>().join(" | "))
    };
    list(messages).iter().map(line).collect()
}
