//! Reading history, and deleting, editing and retrying turns.

use std::collections::HashSet;
use std::sync::Arc;

use super::checkpoints::before_rewind;
use super::connection::ready;
use super::open::loaded;
use super::prompts::{in_order, trimmed};
use super::{checked_id, content, details};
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
    details::fill_all(actor, id).await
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
    let limit = actor.look(|engine| engine.query(id).reading().turns_per_request(PAGE_TURNS));
    loop {
        let request = ListTurns::newest_first(id, cursor.clone(), limit, ItemsView::Full);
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
    // The server has no page for a conversation with no message yet.
    let is_blank = actor.look(|engine| engine.query(&id).must_not_resume() && engine.view(&id).turns.is_empty());
    let limit = actor.look(|engine| engine.query(&id).reading().turns_per_request(PROMPT_HISTORY_TURNS));
    let (mut prompts, mut cursor) = (Vec::new(), None);
    for _ in 0..if is_blank { 0 } else { PROMPT_HISTORY_TURNS / limit } {
        let page = Page::read(actor.call(ListTurns::newest_first(&id, cursor, limit, ItemsView::Summary)).await?)?;
        let items = page.turns.iter().flat_map(|turn| &turn.items).filter_map(Item::user_message);
        prompts.splice(0..0, items.filter_map(UserMessage::typed_prompt));
        cursor = page.next_cursor;
        if cursor.is_none() {
            break;
        }
    }
    Ok(PromptHistory { conversation_id: id, prompts })
}

fn held_prompts(view: &Snapshot) -> Vec<String> {
    let prompts = view.messages.iter().filter(|it| it.role == Role::User && it.kind.is_none() && it.turn_id.is_some());
    let mut texts: Vec<String> = prompts.map(|prompt| prompt.text()).filter(|text| !text.is_empty()).collect();
    texts.split_off(texts.len().saturating_sub(PROMPT_HISTORY_TURNS as usize))
}

pub(crate) async fn delete_turn(actor: Arc<Actor>, id: Id, turn: Id, options: Option<RewindOptions>) -> Result<()> {
    let turn = find_turn(&actor, &id, &turn).await?;
    let order = before_rewind(&actor, &id, &turn, options.and_then(|it| it.restore_files)).await?;
    let reverted = actor.act(|engine| engine.conversation(&id).revert(&turn, |_| Ok(())));
    drop(order);
    reverted?.await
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

pub(crate) async fn retry_turn(actor: Arc<Actor>, id: Id, turn: Id, options: Option<RewindOptions>) -> Result<()> {
    let options = SendOptions { restore_files: options.and_then(|it| it.restore_files), ..SendOptions::default() };
    send_again(actor, id, turn, None, options).await
}

async fn send_again(actor: Arc<Actor>, id: Id, turn: Id, text: Option<String>, mut options: SendOptions) -> Result<()> {
    let restores_files = options.restore_files.take();
    super::checks::connect_and_check_attached(&actor, &options).await?;
    let turn = find_turn(&actor, &id, &turn).await?;
    if actor.look(|engine| engine.state(&id).turn(&turn).is_some_and(|turn| turn.is_summary())) {
        details::load_turn(actor.clone(), id.clone(), turn.clone()).await?;
    }
    let original = actor.look(|engine| {
        let mut messages = engine.state(&id).messages_in_turn(&turn);
        messages.find(|message| message.role == Role::User && message.kind.is_none()).map(|it| Message::clone(it))
    });
    let mut original =
        original.ok_or_else(|| Error::new(ErrorCode::InvalidState, format!("turn {turn} has no prompt")))?;
    content::restore_images(&actor, &id, &mut original).await?;
    // A new text may ask for another kind of answer, so only the same text keeps its schema.
    if text.is_none() {
        options.output_schema = actor.look(|engine| engine.query(&id).output_schema_of(&original.id).cloned());
    }
    let (text, options, other_inputs) = protocol::reworded(&original, text, options);
    // Checked first, so that a prompt which cannot be sent costs no turns and no files.
    if other_inputs.is_empty() {
        protocol::check_prompt(&text, &options)?;
    }
    actor.look(|engine| engine.query(&id).check_send(&options))?;
    let order = before_rewind(&actor, &id, &turn, restores_files).await?;
    let prompt = Prompt { other_inputs, ..Prompt::new(text, options, None) };
    let reverted = actor.act(|engine| engine.conversation(&id).revert(&turn, move |it| it.send(prompt)));
    drop(order);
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
