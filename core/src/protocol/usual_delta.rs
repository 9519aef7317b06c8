//! Reads a text delta that is written exactly as the server writes them, faster than the general reader can.
//!
//! Nearly every frame is one. Any other spelling of the same frame is left to the general reader.

use super::frame::Incoming;
use super::notifications::{Delta, News, Notification, TurnNews};

pub(super) fn read(text: &str) -> Option<Incoming<'_>> {
    let (thread, rest) = id_after(text, r#"{"method":"item/agentMessage/delta","params":{"threadId":""#)?;
    let (turn, rest) = id_after(rest, r#"","turnId":""#)?;
    let (item, rest) = id_after(rest, r#"","itemId":""#)?;
    let rest = rest.strip_prefix(r#"","delta":"#)?.strip_suffix('}')?;
    let without_time = rest.trim_end_matches(|it: char| it.is_ascii_digit());
    let quoted =
        if without_time.len() == rest.len() { rest } else { without_time.strip_suffix(r#","emittedAtMs":"#)? };
    let delta: String = serde_json::from_str(quoted.strip_suffix('}')?).ok()?;
    let news = News::Turn(TurnNews::TextDelta(Delta { item_id: item.into(), delta: Some(delta) }));
    let notification = Notification { thread_id: thread.into(), turn_id: turn.into(), news };
    Some(Incoming::Notification { method: "item/agentMessage/delta".into(), notification })
}

/// The id that follows `before`, up to a quote or an escape, and the text from there on.
fn id_after<'a>(text: &'a str, before: &str) -> Option<(&'a str, &'a str)> {
    let rest = text.strip_prefix(before)?;
    rest.split_at_checked(memchr::memchr2(b'"', b'\\', rest.as_bytes())?)
}
