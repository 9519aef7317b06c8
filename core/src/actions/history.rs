//! Reading history, and deleting, editing and retrying turns.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::checked_id;
use super::checks::checked_text;
use super::connection::ready;
use super::list::summary_of;
use super::open::loaded;
use crate::actor::Actor;
use crate::engine::{PAGE_TURNS, Page, Prompt, list_at, page_params, unreadable};
use crate::model::*;
use crate::project;

const FIRST_PAGE_TURNS: u32 = 50;
const PROMPT_HISTORY_TURNS: u32 = 100;

pub(crate) async fn load_older(actor: Arc<Actor>, id: Id) -> Result<HistoryPage> {
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.load_older(&id))?.await
}

pub(crate) async fn read(actor: Arc<Actor>, id: Id) -> Result<History> {
    loaded(&actor, &id).await?;
    while !actor.look(|engine| engine.must_not_resume(&id)) {
        actor.act(|engine| engine.begin_reading(&id));
        let is_done = read_every_page(&actor, &id).await;
        actor.act(|engine| engine.end_reading(&id));
        if is_done? {
            break;
        }
    }
    Ok(actor.look(|engine| {
        let Snapshot { messages, thread_status, .. } = engine.view(&id);
        History { conversation_id: id.clone(), messages: messages.clone(), thread_status: thread_status.clone() }
    }))
}

/// False when the transcript was replaced meanwhile, which makes the pages read so far stale.
async fn read_every_page(actor: &Actor, id: &Id) -> Result<bool> {
    let epoch = actor.look(|engine| engine.transcript_epoch(id))?;
    let thread = actor.call("thread/read", json!({ "threadId": id, "includeTurns": false })).await?;
    let summary = summary_of(id, "thread/read", &thread)?;
    let (mut pages, mut cursors) = (Vec::new(), HashSet::new());
    let mut params = page_params(id, None, FIRST_PAGE_TURNS);
    loop {
        let Page { turns, next_cursor } = Page::read(actor.call("thread/turns/list", params).await?)?;
        if actor.look(|engine| engine.transcript_epoch(id))? != epoch {
            return Ok(false);
        }
        actor.act(|engine| engine.prepend(id, turns.clone(), None));
        pages.push(turns);
        match next_cursor {
            None => break,
            Some(cursor) if cursors.insert(cursor.clone()) => params = page_params(id, Some(&cursor), PAGE_TURNS),
            Some(_) => return Err(unreadable("thread/turns/list", "its cursor leads back to an earlier page")),
        }
    }
    let whole = Page { turns: pages.into_iter().rev().flatten().collect(), next_cursor: None };
    actor.act(|engine| {
        let is_current = engine.transcript_epoch(id)? == epoch;
        if is_current {
            engine.replace_history(id, HistoryReason::Resync, whole, Some(summary), None);
        }
        Ok(is_current)
    })
}

pub(crate) async fn read_prompts(actor: Arc<Actor>, id: Id) -> Result<PromptHistory> {
    ready(&actor).await?;
    let mut params = page_params(&id, None, PROMPT_HISTORY_TURNS);
    params["itemsView"] = "summary".into();
    // The server has no page for a conversation with no message yet.
    let is_blank = actor.look(|engine| engine.must_not_resume(&id) && engine.view(&id).turns.is_empty());
    let page = if is_blank { Page::default() } else { Page::read(actor.call("thread/turns/list", params).await?)? };
    let items = page.turns.iter().flat_map(|turn| list_at(turn, "items")).filter(|item| item["type"] == "userMessage");
    Ok(PromptHistory { conversation_id: id, prompts: items.filter_map(project::typed_prompt).collect() })
}

pub(crate) async fn delete_turn(actor: Arc<Actor>, id: Id, turn: Id) -> Result<()> {
    let turn = find_turn(&actor, &id, &turn).await?;
    actor.act(|engine| engine.revert(&id, &turn, |_| Ok(())))?.await
}

pub(crate) async fn edit_turn(
    actor: Arc<Actor>,
    id: Id,
    turn: Id,
    prompt: String,
    options: Option<SendOptions>,
) -> Result<()> {
    send_again(actor, id, turn, Some(checked_text("the prompt", &prompt)?), options.unwrap_or_default()).await
}

pub(crate) async fn retry_turn(actor: Arc<Actor>, id: Id, turn: Id) -> Result<()> {
    send_again(actor, id, turn, None, SendOptions::default()).await
}

async fn send_again(actor: Arc<Actor>, id: Id, turn: Id, text: Option<String>, mut options: SendOptions) -> Result<()> {
    let turn = find_turn(&actor, &id, &turn).await?;
    let reverted = actor.act(|engine| {
        let mut messages = engine.state(&id).messages_in_turn(&turn);
        let original = messages.find(|message| message.role == Role::User && message.kind.is_none());
        let original =
            original.ok_or_else(|| Error::new(ErrorCode::InvalidState, format!("turn {turn} has no prompt")))?;
        let (original_text, original) = project::resend_options(original);
        drop(messages);
        options.attachments = options.attachments.take().or(original.attachments);
        // Checked first, so that a prompt which cannot be sent costs no turns.
        engine.check_send(&id, &options)?;
        let (prompt, conversation) = (Prompt::new(text.unwrap_or(original_text), options, None), id.clone());
        engine.revert(&id, &turn, move |engine| engine.send(&conversation, prompt))
    });
    reverted?.await?.await
}

/// Loads older pages until the turn is among those held.
async fn find_turn(actor: &Arc<Actor>, id: &Id, turn: &Id) -> Result<Id> {
    let turn = checked_id("turnId", turn)?;
    loaded(actor, id).await?;
    loop {
        match actor.look(|engine| (engine.check_revert(id, &turn), engine.view(id).history_state.has_older)) {
            (Err(error), true) if error.code == ErrorCode::NotFound => {
                actor.act(|engine| engine.load_older(id))?.await?
            }
            (result, _) => return result.map(|()| turn),
        };
    }
}
