//! Listing, archiving and deleting conversations.

use std::collections::HashSet;
use std::sync::Arc;

use super::checked_id;
use super::checks::checked_cwd;
use super::connection::ready;
use crate::engine::{CheckpointStep, Engine};
use crate::model::*;
use crate::protocol::{ArchiveThread, DeleteThread, ListThreads, ReadThread, Request, UnarchiveThread, WireThread};
use crate::runtime::Actor;

const PAGE_SIZE: usize = 100;
const DEFAULT_PAGE_SIZE: usize = 25;

pub(crate) async fn list(
    actor: Arc<Actor>,
    options: Option<ListConversationsOptions>,
) -> Result<Vec<ConversationSummary>> {
    ready(&actor).await?;
    read(&actor, options.unwrap_or_default()).await
}

pub(crate) async fn page(actor: Arc<Actor>, options: Option<ListConversationsOptions>) -> Result<ConversationPage> {
    let options = options.unwrap_or_default();
    let limit = options.limit.unwrap_or(DEFAULT_PAGE_SIZE);
    if limit == 0 {
        return Err(Error::invalid("limit must be positive"));
    }
    ready(&actor).await?;
    let page = actor.call(request(&actor, options, limit)?).await?;
    let conversations = page.data.iter().flatten().filter_map(WireThread::summary).collect();
    Ok(ConversationPage { conversations, next_cursor: page.next_cursor })
}

fn request(actor: &Actor, options: ListConversationsOptions, limit: usize) -> Result<ListThreads> {
    let cwds = options.cwd.map(|cwds| cwds.iter().map(|cwd| checked_cwd(&actor.options, Some(cwd))).collect());
    let cwds: Option<Vec<Option<String>>> = Option::<Result<_>>::transpose(cwds)?;
    Ok(ListThreads {
        archived: options.archived == Some(true),
        cwd: cwds,
        // Empty means all. By default the server lists only those of the provider that is configured now.
        model_providers: options.model_providers.unwrap_or_default(),
        source_kinds: options.sources,
        parent_thread_id: options
            .parent_conversation_id
            .map(|id| checked_id("parentConversationId", &id))
            .transpose()?,
        search_term: options.search_term,
        limit: limit.min(PAGE_SIZE),
        sort_key: if options.sort_by == Some(ConversationSortKey::CreatedAt) { "created_at" } else { "updated_at" },
        sort_direction: if options.oldest_first == Some(true) { "asc" } else { "desc" },
        cursor: options.cursor,
    })
}

async fn read(actor: &Actor, options: ListConversationsOptions) -> Result<Vec<ConversationSummary>> {
    let limit = options.limit.unwrap_or(usize::MAX);
    let threads = actor.call_pages(request(actor, options, limit)?, limit).await?;
    let mut seen = HashSet::new();
    Ok(threads
        .iter()
        .filter_map(WireThread::summary)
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
    actor.call(ReadThread::without_turns(&id)).await?.summary_of(&id, ReadThread::METHOD)
}

pub(crate) async fn archive(actor: Arc<Actor>, id: Id) -> Result<()> {
    actor.look(|engine| engine.query(&id).check_stored("be archived"))?;
    change(
        actor,
        id,
        |thread_id| ArchiveThread { thread_id },
        |engine, id, _| {
            engine.conversation(id).remove(RemovalReason::Archived);
            Ok(())
        },
    )
    .await
}

pub(crate) async fn delete(actor: Arc<Actor>, id: Id) -> Result<()> {
    let id = checked_id("conversationId", &id)?;
    delete_on_server(actor.clone(), id.clone()).await?;
    // The engine asks for this too, but the caller is to find it done.
    super::checkpoints::take_step(&actor, &id, CheckpointStep::Forget).await;
    Ok(())
}

async fn delete_on_server(actor: Arc<Actor>, id: Id) -> Result<()> {
    if actor.look(|engine| engine.query(&id).is_ephemeral() && !engine.link().is_closed()) {
        actor.act(|engine| engine.conversation(&id).discard());
        return Ok(());
    }
    change(
        actor,
        id,
        |thread_id| DeleteThread { thread_id },
        |engine, id, _| {
            engine.conversation(id).remove(RemovalReason::Deleted);
            Ok(())
        },
    )
    .await
}

pub(crate) async fn unarchive(actor: Arc<Actor>, id: Id) -> Result<()> {
    change(
        actor,
        id,
        |thread_id| UnarchiveThread { thread_id },
        |engine, id, response| {
            engine.list().restore(response.summary_of(id, UnarchiveThread::METHOD)?);
            Ok(())
        },
    )
    .await
}

async fn change<R: Request>(
    actor: Arc<Actor>,
    id: Id,
    request: fn(Id) -> R,
    then: fn(&mut Engine, &Id, R::Response) -> Result<()>,
) -> Result<()> {
    let id = checked_id("conversationId", &id)?;
    ready(&actor).await?;

    actor.act(|engine| engine.request(request(id.clone()), move |engine, response| then(engine, &id, response?))).await
}
