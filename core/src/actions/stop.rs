//! Ending what an interrupted turn leaves running, and the commands that outlive a turn.

use std::sync::Arc;

use futures_util::future::join_all;

use super::open::loaded;
use crate::engine::Work;
use crate::model::*;
use crate::protocol::{EndTerminal, ListTerminals, Terminal};
use crate::runtime::Actor;

pub(crate) async fn list_background(actor: Arc<Actor>, id: Id) -> Result<Vec<BackgroundCommand>> {
    loaded(&actor, &id).await?;
    let shown = |Terminal { item_id, command, cwd, .. }| BackgroundCommand { item_id, command, cwd };
    Ok(terminals(&actor, &id).await?.into_iter().map(shown).collect())
}

pub(crate) async fn end_background(actor: Arc<Actor>, id: Id, item_ids: Option<Vec<Id>>) -> Result<()> {
    loaded(&actor, &id).await?;
    let terminals = terminals(&actor, &id).await?;
    let mut items: Vec<Id> = terminals.iter().map(|terminal| terminal.item_id.clone()).collect();
    items.retain(|item| item_ids.as_ref().is_none_or(|wanted| wanted.contains(item)));
    end_items(&actor, &id, &items, &terminals).await
}

pub(super) async fn end_work(actor: &Actor, work: Work) {
    let agents =
        work.agents.iter().map(|(agent, turn)| actor.act(|engine| engine.conversation(agent).stop_agent(turn)));
    let (agents, commands) = tokio::join!(join_all(agents), end_commands(actor, &work.conversation, &work.turn));
    let result = agents.into_iter().fold(commands, Result::and);
    actor.act(|engine| engine.conversation(&work.conversation.clone()).finish_stop(work, result));
}

async fn end_commands(actor: &Actor, id: &Id, turn: &Id) -> Result<()> {
    let running = actor.look(|engine| engine.query(id).running_commands(turn));
    if running.is_empty() {
        return Ok(());
    }
    end_items(actor, id, &running, &terminals(actor, id).await?).await
}

async fn end_items(actor: &Actor, id: &Id, items: &[Id], terminals: &[Terminal]) -> Result<()> {
    let end = async |item: &Id| {
        for terminal in terminals.iter().filter(|terminal| terminal.item_id == *item) {
            actor.call(EndTerminal { thread_id: id.clone(), process_id: terminal.process_id.clone() }).await?;
        }
        actor.act(|engine| engine.conversation(id).lose_command(item, true));
        Ok(())
    };
    join_all(items.iter().map(end)).await.into_iter().collect()
}

/// The server does not complete every item that it starts, so a part stays running only if the server lists it.
pub(super) async fn check_commands(actor: &Actor, id: &Id, items: &[Id]) {
    let terminals = terminals(actor, id).await.unwrap_or_default();
    let is_listed = |item: &Id| terminals.iter().any(|terminal| terminal.item_id == *item);
    actor.with(Origin::Lifecycle, |engine| {
        items.iter().filter(|item| !is_listed(item)).for_each(|item| engine.conversation(id).lose_command(item, false));
    });
}

async fn terminals(actor: &Actor, id: &Id) -> Result<Vec<Terminal>> {
    actor.call_pages(ListTerminals { thread_id: id.clone(), cursor: None }, usize::MAX).await
}
