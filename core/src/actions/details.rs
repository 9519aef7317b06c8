//! Loading all of a turn that the transcript holds as a summary.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::FutureExt;

use super::checked_id;
use super::open::loaded;
use crate::engine::{PAGE_TURNS, StoredTurns};
use crate::model::*;
use crate::protocol::{Item, ItemsView, ListItems, ListTurns, METHOD_NOT_FOUND, Page, unreadable};
use crate::runtime::{Actor, shared_calls};

const PAGE_ITEMS: u32 = 100;

pub(crate) async fn load_turn(actor: Arc<Actor>, id: Id, turn: Id) -> Result<()> {
    let turn = checked_id("turnId", &turn)?;
    loaded(&actor, &id).await?;
    let missing = || Error::new(ErrorCode::NotFound, format!("turn {turn} is not among the loaded turns"));
    if !actor.look(|engine| engine.state(&id).turn(&turn).map(|turn| turn.is_summary())).ok_or_else(missing)? {
        return Ok(());
    }
    let (key, own) = (format!("{id} {turn}").into(), actor.clone());
    shared_calls::load(&actor, &key, async move { fill(&own, &id, &[turn]).await }.boxed()).await
}

/// Fills every summary that is held, after the older page that is on its way.
pub(super) async fn fill_all(actor: &Actor, id: &Id) -> Result<()> {
    if actor.look(|engine| engine.view(id).history_state.loading_older) {
        // That page's own callers hear of its failure.
        let _ = actor.act(|engine| engine.conversation(id).load_older())?.await;
    }
    let summaries: Vec<Id> = actor
        .look(|engine| engine.view(id).turns.iter().filter(|turn| turn.is_summary()).map(|it| it.id.clone()).collect());
    fill(actor, id, &summaries).await
}

/// Reads the turns one at a time, and publishes them together because each such event holds the whole transcript.
async fn fill(actor: &Actor, id: &Id, turns: &[Id]) -> Result<()> {
    actor.act(|engine| engine.conversation(id).begin_details(turns));
    let (mut read, mut failure) = (StoredTurns::default(), None);
    for turn in turns {
        let items = read_items(actor, id, turn).await;
        match items.and_then(|items| actor.act(|engine| engine.conversation(id).read_details(turn, items))) {
            Ok(one) => read.append(one),
            Err(error) => {
                failure = Some((turn, error));
                break;
            }
        }
    }
    let failed = failure.as_ref().map(|(turn, error)| (*turn, error));
    actor.act(|engine| engine.conversation(id).end_details(turns, read, failed));
    failure.map_or(Ok(()), |(_, error)| Err(error))
}

/// Every stored item of a turn. One that comes twice keeps its first place and its last value.
pub(super) async fn read_items(actor: &Actor, id: &Id, turn: &Id) -> Result<Vec<Item>> {
    let entries = match actor.call_pages(ListItems::oldest_first(id, turn, PAGE_ITEMS), usize::MAX).await {
        Err(error) if error.rpc_code == Some(METHOD_NOT_FOUND) => return find_in_pages(actor, id, turn).await,
        entries => entries?,
    };
    let (mut items, mut places) = (Vec::<Item>::new(), HashMap::new());
    for entry in entries {
        if entry.turn_id != *turn {
            return Err(unreadable(ListItems::METHOD, "it holds an item of another turn"));
        }
        match *places.entry(entry.item.id.clone()).or_insert(items.len()) {
            place if place < items.len() => items[place] = entry.item,
            _ => items.push(entry.item),
        }
    }
    Ok(items)
}

/// The server does not list the items of a conversation that an older codex stored.
async fn find_in_pages(actor: &Actor, id: &Id, turn: &Id) -> Result<Vec<Item>> {
    let (mut cursors, mut cursor) = (HashSet::new(), None);
    loop {
        let page = Page::read(actor.call(ListTurns::newest_first(id, cursor, PAGE_TURNS, ItemsView::Full)).await?)?;
        if let Some(found) = page.turns.into_iter().find(|stored| stored.id.as_ref() == Some(turn)) {
            return Ok(found.items);
        }
        cursor = page.next_cursor.filter(|next| cursors.insert(next.clone()));
        if cursor.is_none() {
            return Err(Error::new(ErrorCode::NotFound, format!("the server no longer has turn {turn}")));
        }
    }
}
