//! What can be done about a frame that is not plain JSON of a usual depth.

use memchr::{memchr_iter, memchr2_iter};
use once_cell::sync::Lazy;
use regex_lite::{Captures, Regex};

use super::redact::pattern;
use crate::model::Json;

/// Events wrap a frame's values a few levels deeper, and must stay within the 128 that JSON readers allow. The frame's
/// own object is one level.
const MAX_DEPTH: usize = 101;

/// Takes valid JSON. A reader that skips values does not see how deep they are, so this looks at the text.
pub(super) fn is_too_deep(text: &str) -> bool {
    let bytes = text.as_bytes();
    if memchr2_iter(b'[', b'{', bytes).nth(MAX_DEPTH).is_none() {
        return false;
    }
    let (mut depth, mut is_in_string, mut start) = (0, false, 0);
    for quote in memchr_iter(b'"', bytes).chain([bytes.len()]) {
        let stretch = &bytes[start..quote];
        start = quote + 1;
        if is_in_string {
            // The string goes on if an odd number of backslashes escapes the quote.
            is_in_string = stretch.iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1;
            continue;
        }
        for byte in stretch {
            match byte {
                b'[' | b'{' if depth == MAX_DEPTH => return true,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
        }
        is_in_string = true;
    }
    false
}

/// Puts U+FFFD in place of each escaped surrogate that has no partner, which JSON allows and Rust's strings do not.
pub(super) fn without_lone_surrogates(text: &str) -> Option<String> {
    // Escaped backslashes and whole pairs are matched too, so that the search steps over them.
    static ESCAPE: Lazy<Regex> =
        Lazy::new(|| pattern(r"\\\\|\\u(?i:d[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|d[89a-f][0-9a-f]{2})"));
    let mend = |found: &Captures| if found[0].len() == 6 { "\u{fffd}".to_owned() } else { found[0].to_owned() };
    (text.contains(r"\ud") || text.contains(r"\uD")).then(|| ESCAPE.replace_all(text, mend).into_owned())
}

/// The id and method of a frame that cannot be read whole, where they stand outside its nested values.
pub(super) fn salvage(head: &[u8], tail: &[u8]) -> (Json, Option<String>) {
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
