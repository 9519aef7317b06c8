//! Lets a reducer whose reader keeps the transcript hold a short stand-in for a finished tool's output.
//!
//! Output is most of a transcript. The reducer only compares it and adds to its end, which a stand-in allows too. No
//! change may carry one: it has to refer to the reader's own body, by `keeps_body` or `kept`.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::quality::RandomState;

use super::shapes;
use crate::model::*;

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);
/// How a stand-in begins. It differs in each process, so that no real output does.
static MARK: LazyLock<String> = LazyLock::new(|| format!("\0{:016x}", HASHER.hash_one("stand-in")));
/// A shorter body stays.
const LEAST_BYTES: usize = 256;

fn stand_in(body: &str) -> String {
    format!("{}{:016x}", *MARK, HASHER.hash_one(body))
}

/// Whether [`drop_body`] is worth it.
pub(super) fn can_drop_body(tool: &ToolPart) -> bool {
    tool.status != ToolStatus::Running && tool.body.as_ref().is_some_and(|body| body.len() >= LEAST_BYTES)
}

pub(super) fn drop_body(tool: &mut ToolPart) {
    tool.body = tool.body.as_deref().map(stand_in);
}

/// Whether the body begins with a stand-in. Later output may follow that.
pub(super) fn lacks_body(tool: &ToolPart) -> bool {
    tool.body.as_ref().is_some_and(|body| body.starts_with(&*MARK))
}

/// What `new` adds to the body that the reader has for `held`, if it can refer to that body.
pub(super) fn added_to_body<'a>(held: &ToolPart, new: &'a ToolPart) -> Option<&'a str> {
    let (old, new) = (held.body.as_deref()?, new.body.as_deref()?);
    if lacks_body(held) {
        new.strip_prefix(old).or_else(|| (old == stand_in(new)).then_some(""))
    } else {
        (old == new).then_some("")
    }
}

/// Whether the reader's value of the part `held` equals `given`.
pub(super) fn is_same_part(held: &Part, given: &Part) -> bool {
    match (held, given) {
        (Part::Tool(held), Part::Tool(given)) if lacks_body(held) => {
            added_to_body(held, given) == Some("") && shapes::without_body(held) == shapes::without_body(given)
        }
        _ => held == given,
    }
}

pub(super) fn is_same_message(held: &Message, given: &Message) -> bool {
    held.parts.len() == given.parts.len()
        && shapes::differ_only_in_parts(held, given)
        && held.parts.iter().zip(&given.parts).all(|(held, given)| is_same_part(held, given))
}
