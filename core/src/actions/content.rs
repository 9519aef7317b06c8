//! Reading the content that a reference names. What a transcript does not hold is fetched from the server again.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::connection::ready;
use super::details::read_items;
use crate::model::*;
use crate::protocol::{self, Item, ItemEntry, ListItems, ListPage, ReadItems, Referrer, WireTurn};
use crate::replica::shapes::item_of;
use crate::runtime::{Actor, Content, Contents};

const CHUNK_BYTES: usize = 64 << 10;

pub(crate) async fn read(actor: Arc<Actor>, id: Id, content_id: String, offset: u64) -> Result<ContentChunk> {
    let mut contents = actor.contents.lock().await;
    let content = find(&actor, &mut contents, &id, &content_id).await?;
    let (bytes, total_bytes) = (content.text.as_bytes(), content.text.len() as u64);
    if offset >= total_bytes {
        return Err(Error::invalid(format!("offset: the content has only {total_bytes} bytes")));
    }
    let end = bytes.len().min(offset as usize + CHUNK_BYTES);
    let data = BASE64_STANDARD.encode(&bytes[offset as usize..end]);
    let next_offset = (end < bytes.len()).then_some(end as u64);
    if next_offset.is_some() {
        contents.keep(content);
    }
    Ok(ContentChunk { data, total_bytes, next_offset })
}

pub(crate) async fn resolve(actor: Arc<Actor>, id: Id, reference: String) -> Result<String> {
    let content_id = protocol::referenced_image(&reference).unwrap_or(&reference);
    let content = find(&actor, &mut *actor.contents.lock().await, &id, content_id).await?;
    Ok(Arc::unwrap_or_clone(content.text))
}

/// Puts back the images that a prompt holds by reference, so that it can be sent again.
pub(super) async fn restore_images(actor: &Arc<Actor>, id: &Id, prompt: &mut Message) -> Result<()> {
    for part in &mut prompt.parts {
        if let Part::Attachment(AttachmentPart { attachment: MessageAttachment { url: Some(url), .. } }) = part
            && protocol::referenced_image(url).is_some()
        {
            *url = resolve(actor.clone(), id.clone(), url.clone()).await?;
        }
    }
    Ok(())
}

async fn find(actor: &Arc<Actor>, contents: &mut Contents, id: &Id, content_id: &str) -> Result<Content> {
    if content_id.len() != 64 || !content_id.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f')) {
        return Err(Error::invalid("a content id is 64 lower-case hexadecimal digits"));
    }
    if actor.look(|engine| engine.link().is_closed()) {
        return Err(crate::engine::closed());
    }
    let is_held = |content: &Content| actor.look(|engine| engine.state(id).message(&content.message).is_some());
    if let Some(content) = contents.take(id, content_id).filter(is_held) {
        return Ok(content);
    }
    let messages = actor.look(|engine| engine.view(id).messages.clone());
    let referring = messages.iter().rev().find_map(|message| {
        let part = message.parts.iter().find(|part| protocol::refers_to(part, content_id))?;
        Some((message.id.clone(), message.turn_id.clone()?, item_of(part).cloned()))
    });
    let mut found = None;
    if let Some((message, turn, item)) = referring {
        let text = fetch(actor, id, &turn, item, content_id).await?;
        found =
            text.map(|text| Content { conversation: id.clone(), id: content_id.into(), message, text: text.into() });
    }
    if found.is_none() {
        // Hashing a long transcript would hold up every conversation.
        let (mut index, id, content_id) = (std::mem::take(&mut contents.index), id.clone(), content_id.to_owned());
        let search = tokio::task::spawn_blocking(move || (index.find(&id, &messages, &content_id), index));
        (found, contents.index) = search.await.map_err(|error| Error::new(ErrorCode::Internal, error.to_string()))?;
    }
    found.ok_or_else(|| Error::new(ErrorCode::NotFound, "no loaded message of the conversation has that content"))
}

/// Asks for the one item that should hold the content, and for the whole turn if that does not.
async fn fetch(actor: &Arc<Actor>, id: &Id, turn: &Id, item: Option<Id>, content_id: &str) -> Result<Option<String>> {
    ready(actor).await?;
    let likely = match item {
        Some(item) => {
            // A tool's second image has an id of its own.
            let item_ids = vec![item.split(":image:").next().unwrap_or_default().into()];
            actor.call(ReadItems { thread_id: id.clone(), turn_id: turn.clone(), item_ids }).await
        }
        // A prompt is usually its turn's first item.
        None => actor.call(ListItems::oldest_first(id, turn, 1)).await,
    };
    let entries: Vec<ItemEntry> = match likely {
        Err(error) if error.rpc_code.is_some() => Vec::new(),
        page => page.map(|ListPage { data, .. }| data.unwrap_or_default())?,
    };
    match content_in(id, turn, entries.into_iter().map(|entry| entry.item).collect(), content_id) {
        Some(text) => Ok(Some(text)),
        None => Ok(content_in(id, turn, read_items(actor, id, turn).await?, content_id)),
    }
}

fn content_in(id: &Id, turn: &Id, items: Vec<Item>, content_id: &str) -> Option<String> {
    let mut found = None;
    let take = |other: &str, text| found = found.take().or((other == content_id).then_some(text));
    let mut referrer = Referrer { conversation: id, take };
    let mut transcript =
        protocol::history(id, vec![WireTurn { items, ..WireTurn::completed(turn.clone()) }], false, None);
    transcript.messages.iter_mut().for_each(|message| referrer.replace_all(message));
    found
}
