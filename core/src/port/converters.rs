//! The calls that convert what a host already has, and need no surface.

use super::arguments::{Arguments, to_json};
use crate::model::*;
use crate::protocol;

/// `None` if no converter has that name.
pub(super) fn call(name: &str, given: &mut Arguments) -> Result<Option<String>> {
    let mut json = |name| given.required::<Json>(name);
    let result = match name {
        "thread_to_messages" => to_json(&protocol::codex_thread_to_surface_messages(&json("thread")?)?),
        "turn_to_messages" => {
            let (turn, thread_id) = (json("turn")?, given.required::<String>("thread_id")?);
            to_json(&protocol::codex_turn_to_surface_messages(&thread_id, &turn)?)
        }
        "item_to_message" => {
            let (turn, item, thread_id) = (json("turn")?, json("item")?, given.required::<String>("thread_id")?);
            to_json(&protocol::codex_item_to_surface_message(&thread_id, &turn, &item)?)
        }
        "item_to_tool_part" => {
            let (item, cwd) = (json("item")?, given.optional::<String>("cwd")?);
            let with_output = given.optional("include_command_output")?.unwrap_or(true);
            let part = protocol::codex_item_to_tool_part(&item, cwd.as_deref(), with_output)?;
            to_json(&part.map(|part| Part::Tool(part.into())))
        }
        "item_to_media_part" => to_json(&protocol::codex_item_to_media_part(&json("item")?)?.map(Part::Media)),
        "image_size" => to_json(&protocol::image_size(&given.required::<String>("base64")?)),
        _ => return Ok(None),
    };
    result.map(Some)
}
