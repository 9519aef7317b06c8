//! Listing, archiving and deleting conversations.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::checked_id;
use super::checks::checked_cwd;
use super::connection::ready;
use crate::engine::{Engine, compact, unreadable};
use crate::model::*;
use crate::project;
use crate::runtime::Actor;

const PAGE_SIZE: usize = 100;

pub(crate) async fn list(
    actor: Arc<Actor>,
    options: Option<ListConversationsOptions>,
) -> Result<Vec<ConversationSummary>> {
    ready(&actor).await?;
    read(&actor, options.unwrap_or_default()).await
}

async fn read(actor: &Actor, options: ListConversationsOptions) -> Result<Vec<ConversationSummary>> {
    let cwds = options.cwd.map(|cwds| cwds.iter().map(|cwd| checked_cwd(&actor.options, Some(cwd))).collect());
    let cwds: Option<Vec<Option<String>>> = Option::<Result<_>>::transpose(cwds)?;
    let limit = options.limit.unwrap_or(usize::MAX);
    let params = compact(json!({
        "archived": options.archived == Some(true),
        "cwd": cwds,
        // Empty means all. By default the server lists only those of the provider that is configured now.
        "modelProviders": [],
        "searchTerm": options.search_term,
        "limit": limit.min(PAGE_SIZE),
        "sortKey": "updated_at",
        "sortDirection": "desc",
    }));
    let threads = actor.call_pages("thread/list", params, limit).await?;
    let mut seen = HashSet::new();
    Ok(threads
        .iter()
        .filter_map(project::summary)
        .filter(|summary| seen.insert(summary.id.clone()))
        .take(limit)
        .collect())
}

pub(crate) async fn refresh(actor: Arc<Actor>) -> Result<()> {
    ready(&actor).await?;
    reload(&actor).await
}

pub(super) async fn reload(actor: &Actor) -> Result<()> {
    let (limit, asked_at) = actor.act(|engine| (engine.list().limit(), engine.store().seq()));
    let listed = read(actor, ListConversationsOptions::new().limit(limit)).await?;
    actor.act(|engine| {
        engine.list().replace(listed, asked_at);
        if engine.link().is_ready() {
            engine.catalogs().load_plugins();
        }
    });
    Ok(())
}

pub(crate) async fn read_summary(actor: Arc<Actor>, id: Id) -> Result<ConversationSummary> {
    let id = checked_id("conversationId", &id)?;
    ready(&actor).await?;
    let response = actor.call("thread/read", json!({ "threadId": id, "includeTurns": false })).await?;
    summary_of(&id, "thread/read", &response)
}

pub(super) fn summary_of(id: &Id, method: &str, response: &Json) -> Result<ConversationSummary> {
    let summary = project::summary(&response["thread"]).filter(|summary| summary.id == *id);
    summary.ok_or_else(|| unreadable(method, "it is not about the thread asked for"))
}

pub(crate) async fn archive(actor: Arc<Actor>, id: Id) -> Result<()> {
    change(actor, id, "thread/archive", |engine, id, _| {
        engine.conversation(id).remove(RemovalReason::Archived);
        Ok(())
    })
    .await
}

pub(crate) async fn delete(actor: Arc<Actor>, id: Id) -> Result<()> {
    change(actor, id, "thread/delete", |engine, id, _| {
        engine.conversation(id).remove(RemovalReason::Deleted);
        Ok(())
    })
    .await
}

pub(crate) async fn unarchive(actor: Arc<Actor>, id: Id) -> Result<()> {
    change(actor, id, "thread/unarchive", |engine, id, response| {
        engine.list().restore(summary_of(id, "thread/unarchive", response)?);
        Ok(())
    })
    .await
}

async fn change(
    actor: Arc<Actor>,
    id: Id,
    method: &str,
    then: fn(&mut Engine, &Id, &Json) -> Result<()>,
) -> Result<()> {
    let id = checked_id("conversationId", &id)?;
    ready(&actor).await?;
    let params = json!({ "threadId": id });
    actor.act(|engine| engine.request(method, params, move |engine, response| then(engine, &id, &response?))).await
}
