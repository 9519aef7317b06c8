//! The server's threads, turns and items as messages and parts, for a host that has them from a raw request.

use super::history::history;
use super::items::{Item, ItemBody, ItemKind, ToolItem};
use super::read::view;
use super::threads::WireThread;
use super::turns::WireTurn;
use super::values::{from_seconds, text_of};
use crate::model::*;

/// The messages of a thread that holds its `turns`, as loading it would show them.
pub fn codex_thread_to_surface_messages(thread: &Json) -> Result<Vec<Message>> {
    let wire: WireThread = view(thread);
    let id = wire.id.ok_or_else(|| Error::invalid("the thread has no `id`"))?;
    let is_active = matches!(wire.status.known(), None | Some(ThreadStatus::Active(_)));
    Ok(history(&id, view(&thread["turns"]), is_active, wire.created_at.map(from_seconds)).messages)
}

/// The messages of one turn of a thread.
pub fn codex_turn_to_surface_messages(thread_id: &str, turn: &Json) -> Result<Vec<Message>> {
    Ok(history(&thread_id.into(), vec![read_turn(turn)?], true, None).messages)
}

/// One item as a message of its own, or `None` if it shows nothing. Of `turn` it needs `id`, `status` and `startedAt`.
pub fn codex_item_to_surface_message(thread_id: &str, turn: &Json, item: &Json) -> Result<Option<Message>> {
    let (turn, item) = (read_turn(turn)?, read_item(item)?);
    if matches!(item.kind(), Some(ItemKind::EnteredReview(_) | ItemKind::Compaction(_))) {
        return Ok(None);
    }
    let item_id = item.id.clone();
    let messages =
        history(&thread_id.into(), vec![WireTurn { items: vec![item], items_view: None, ..turn }], true, None);
    let shown = messages.messages.into_iter().find(|message| message.role == Role::User || !message.parts.is_empty());
    Ok(shown.map(|mut message| {
        if message.role == Role::Assistant {
            message.id = format!("assistant-{item_id}").into();
        }
        message.metadata.get_or_insert_default().insert("itemId".into(), item_id.as_str().into());
        message
    }))
}

/// The tool part of an item, or `None` if it is no tool call. `cwd` is noted in the metadata of a patch.
pub fn codex_item_to_tool_part(
    item: &Json,
    cwd: Option<&str>,
    include_command_output: bool,
) -> Result<Option<ToolPart>> {
    let Item { id, body: ItemBody::Known(ItemKind::Tool(mut tool)), .. } = read_item(item)? else { return Ok(None) };
    if let ToolItem::Command(command) = &mut tool {
        command.aggregated_output.take_if(|_| !include_command_output);
    }
    Ok(Some(tool.into_part(id, cwd)))
}

/// The image of a completed `imageGeneration` item, or `None` for any other item.
pub fn codex_item_to_media_part(item: &Json) -> Result<Option<MediaPart>> {
    let Item { id, body: ItemBody::Known(ItemKind::Tool(tool)), .. } = read_item(item)? else { return Ok(None) };
    let is_generated = matches!(&tool, ToolItem::ImageGeneration(image) if image.status == "completed");
    Ok(is_generated.then(|| tool.media_parts(&id).pop()).flatten())
}

fn read_turn(turn: &Json) -> Result<WireTurn> {
    Some(view::<WireTurn>(turn)).filter(|turn| turn.id.is_some()).ok_or_else(|| Error::invalid("the turn has no `id`"))
}

fn read_item(item: &Json) -> Result<Item> {
    match ["id", "type"].into_iter().find(|key| text_of(&item[key]).is_empty()) {
        Some(key) => Err(Error::invalid(format!("the item has no `{key}`"))),
        None => Ok(view(item)),
    }
}
