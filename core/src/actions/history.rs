//! Reading history, and deleting, editing and retrying turns.

use std::collections::HashSet;
use std::sync::Arc;

use super::checked_id;
use super::connection::ready;

use super::open::loaded;
use super::prompts::{in_order, trimmed};
use crate::engine::{Engine, PAGE_TURNS, Prompt, StoredTurns};
use crate::model::*;
use crate::protocol::{self, Item, ItemsView, ListTurns, Page, ReadThread, UserMessage, WireTurn, unreadable};
use crate::runtime::Actor;

const PROMPT_HISTORY_TURNS: u32 = 100;

pub(crate) async fn load_older(actor: Arc<Actor>, id: Id) -> Result<HistoryPage> {
    loaded(&actor, &id).await?;
    actor.act(|engine| engine.conversation(&id).load_older())?.await
}

pub(crate) async fn read(actor: Arc<Actor>, id: Id) -> Result<History> {
    let is_readable = |engine: &Engine, error: &Error| match error.code {
        ErrorCode::ConversationLocked
        | ErrorCode::Rejected
        | ErrorCode::InvalidArgument
        | ErrorCode::CallbackFailed => true,
        // Word that it was archived can come while it loads.
        ErrorCode::NotFound => !engine.conversations().contains(&id),
        _ => false,
    };
    match loaded(&actor, &id).await {
        // What is held is all there is.
        _ if actor.look(|engine| engine.query(&id).is_ephemeral() && !engine.link().is_closed()) => {}
        Ok(()) => read_loaded(&actor, &id).await?,
        // The server lists the turns of a conversation that it cannot resume, such as one archived or open elsewhere.
        Err(error) if actor.look(|engine| engine.link().is_ready() && is_readable(engine, &error)) => {
            read_every_page(&actor, &id, None).await?;
        }
        Err(error) => return Err(error),
    }
    Ok(actor.look(|engine| {
        let Snapshot { messages, thread_status, .. } = engine.view(&id);
        History { conversation_id: id.clone(), messages: messages.clone(), thread_status: thread_status.clone() }
    }))
}

async fn read_loaded(actor: &Actor, id: &Id) -> Result<()> {
    while !actor.look(|engine| engine.query(id).must_not_resume()) {
        let epoch = actor.look(|engine| engine.query(id).transcript_epoch())?;
        actor.act(|engine| engine.conversation(id).begin_reading());
        let is_done = read_every_page(actor, id, Some(epoch)).await;
        actor.act(|engine| engine.conversation(id).end_reading());
        if is_done? {
            return Ok(());
        }
    }
    // Reading a running turn again would lose its text, so only the older pages are added.
    while actor.look(|engine| engine.view(id).history_state.has_older) {
        actor.act(|engine| engine.conversation(id).load_older())?.await?;
    }
    Ok(())
}

/// `epoch` is that of a loaded conversation's transcript. False when that was replaced meanwhile, which makes the
/// pages read so far stale.
async fn read_every_page(actor: &Actor, id: &Id, epoch: Option<u64>) -> Result<bool> {
    let is_current =
        |engine: &Engine| epoch.map_or(Ok(true), |epoch| Ok::<_, Error>(engine.query(id).transcript_epoch()? == epoch));
    let summary = actor.call(ReadThread::without_turns(id)).await?.summary_of(id, ReadThread::METHOD)?;
    let (mut whole, mut cursors, mut cursor) = (StoredTurns::default(), HashSet::new(), None::<String>);
    // The oldest turn so far, which may be a review whose stray turn ends the next page.
    let mut oldest: Option<WireTurn> = None;
    loop {
        let request = ListTurns::newest_first(id, cursor.clone(), PAGE_TURNS, ItemsView::Full);
        let Page { mut turns, next_cursor } = Page::read(actor.call(request).await?)?;
        if !actor.look(is_current)? {
            return Ok(false);
        }
        let review = oldest.take_if(|review| turns.last().is_some_and(|stray| stray.root_turn_id == review.id));
        turns.extend(review);
        oldest = turns.first().filter(|_| next_cursor.is_some()).cloned().or(oldest);
        whole.prepend(actor.act(|engine| {
            let read = engine.conversation(id).read_turns(turns, cursor.is_none(), Some(summary.created_at));
            if epoch.is_some() {
                engine.conversation(id).prepend(&read);
            }
            read
        }));

        match next_cursor {
            None => break,
            Some(next) if cursors.insert(next.clone()) => cursor = Some(next),
            Some(_) => return Err(unreadable(ListTurns::METHOD, "its cursor leads back to an earlier page")),
        }
    }
    actor.act(|engine| {
        let is_current = is_current(engine)?;
        if is_current {
            engine.conversation(id).replace_whole_history(whole, summary);
        }
        Ok(is_current)
    })
}

pub(crate) async fn read_prompts(actor: Arc<Actor>, id: Id) -> Result<PromptHistory> {
    ready(&actor).await?;
    if let Some(prompts) = actor.look(|engine| engine.query(&id).is_ephemeral().then(|| held_prompts(engine.view(&id))))
    {
        return Ok(PromptHistory { conversation_id: id, prompts });
    }
    let request = ListTurns::newest_first(&id, None, PROMPT_HISTORY_TURNS, ItemsView::Summary);
    // The server has no page for a conversation with no message yet.
    let is_blank = actor.look(|engine| engine.query(&id).must_not_resume() && engine.view(&id).turns.is_empty());
    let page = if is_blank { Page::default() } else { Page::read(actor.call(request).await?)? };
    let items = page.turns.iter().flat_map(|turn| &turn.items).filter_map(Item::user_message);
    Ok(PromptHistory { conversation_id: id, prompts: items.filter_map(UserMessage::typed_prompt).collect() })
}

fn held_prompts(view: &Snapshot) -> Vec<String> {
    let prompts = view.messages.iter().filter(|it| it.role == Role::User && it.kind.is_none() && it.turn_id.is_some());
    let mut texts: Vec<String> = prompts.map(|prompt| prompt.text()).filter(|text| !text.is_empty()).collect();
    texts.split_off(texts.len().saturating_sub(PROMPT_HISTORY_TURNS as usize))
}

pub(crate) async fn delete_turn(actor: Arc<Actor>, id: Id, turn: Id) -> Result<()> {
    let turn = find_turn(&actor, &id, &turn).await?;
    actor.act(|engine| engine.conversation(&id).revert(&turn, |_| Ok(())))?.await
}

pub(crate) async fn edit_turn(
    actor: Arc<Actor>,
    id: Id,
    turn: Id,
    prompt: String,
    options: Option<SendOptions>,
) -> Result<()> {
    send_again(actor, id, turn, Some(trimmed(&prompt)), options.unwrap_or_default()).await
}

pub(crate) async fn retry_turn(actor: Arc<Actor>, id: Id, turn: Id) -> Result<()> {
    send_again(actor, id, turn, None, SendOptions::default()).await
}

async fn send_again(actor: Arc<Actor>, id: Id, turn: Id, text: Option<String>, mut options: SendOptions) -> Result<()> {
    super::checks::connect_and_check_attached(&actor, &options).await?;
    let turn = find_turn(&actor, &id, &turn).await?;
    let reverted = actor.act(|engine| {
        let mut messages = engine.state(&id).messages_in_turn(&turn);
        let original = messages.find(|message| message.role == Role::User && message.kind.is_none());
        let original =
            original.ok_or_else(|| Error::new(ErrorCode::InvalidState, format!("turn {turn} has no prompt")))?;
        let (original_text, original, mut other_inputs) = protocol::resent(original);
        drop(messages);
        options.attachments = options.attachments.take().or(original.attachments);
        options.skills = options.skills.take().or(original.skills);
        if options.inputs.is_some() {
            other_inputs.clear();
        }
        options.inputs = options.inputs.take().or(original.inputs);
        // Checked first, so that a prompt which cannot be sent costs no turns.
        let text = text.unwrap_or(original_text);
        if other_inputs.is_empty() {
            protocol::check_prompt(&text, &options)?;
        }
        engine.query(&id).check_send(&options)?;
        let prompt = Prompt { other_inputs, ..Prompt::new(text, options, None) };
        engine.conversation(&id).revert(&turn, move |conversation| conversation.send(prompt))
    });
    reverted?.await?.await
}

/// Loads older pages until the turn is among those held.
async fn find_turn(actor: &Arc<Actor>, id: &Id, turn: &Id) -> Result<Id> {
    let turn = checked_id("turnId", turn)?;
    drop(in_order(actor, id).await?);
    loop {
        match actor.look(|engine| (engine.query(id).check_revert(&turn), engine.view(id).history_state.has_older)) {
            (Err(error), true) if error.code == ErrorCode::NotFound => {
                actor.act(|engine| engine.conversation(id).load_older())?.await?
            }
            (result, _) => return result.map(|()| turn),
        };
    }
}
