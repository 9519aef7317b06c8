//! Loading and selecting conversations.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::FutureExt;

use super::checks::{check_directory, check_mcp_directories, checked_cwd};
use super::connection::ready;
use super::create::trusts;
use super::resume::resume_alone;
use super::{catalog, checked_id, config, details};
use crate::engine::{HistorySize, Wanted};
use crate::model::*;
use crate::protocol::{self, GetGoal};
use crate::runtime::Actor;
use crate::runtime::{idle, shared_calls};

/// Sets what a start or fork cannot, and then publishes the conversation's goal and catalogs.
pub(super) async fn finish(
    actor: &Actor,
    id: &Id,
    effort: Option<String>,
    plan_mode: bool,
    may_have_goal: bool,
) -> Result<()> {
    if effort.is_some() || plan_mode {
        actor.act(|engine| engine.conversation(id).complete_settings(effort, plan_mode))?.await?;
    }
    let goal = async {
        if may_have_goal {
            // A server that cannot say has none to show.
            let _ = actor.act(|engine| engine.conversation(id).request_goal(GetGoal { thread_id: id.clone() })).await;
        }
    };
    let (catalog, ()) = tokio::join!(catalog::directory(actor, known_cwd(actor, id)), goal);
    actor.act(|engine| {
        engine.catalogs().publish_directory(id, catalog);
        engine.conversation(id).finish_loading();
        engine.link().check()
    })
}

pub(super) fn known_cwd(actor: &Actor, id: &Id) -> Option<String> {
    actor.look(|engine| Some(engine.query(id).cwd().to_owned()).filter(|cwd| !cwd.is_empty()))
}

/// Connects, and loads the conversation unless it is loaded.
pub(super) async fn loaded(actor: &Arc<Actor>, id: &Id) -> Result<()> {
    ready(actor).await?;
    if actor.look(|engine| engine.query(id).is_loaded()) && !actor.shared_calls.is_under_way(id) {
        idle::hold(actor, id);
        return Ok(());
    }
    resume(actor, id, LoadOptions::default(), HistoryReason::Load).await
}

pub(crate) async fn load(actor: Arc<Actor>, id: Id, options: Option<LoadOptions>) -> Result<()> {
    let options = options.unwrap_or_default();
    protocol::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    protocol::check_extra_params(options.extra_params.as_ref())?;
    let cwd = checked_cwd(&actor.options, options.cwd.as_deref())?;
    ready(&actor).await?;
    check_directory(&actor, "cwd", cwd.as_deref())?;
    check_mcp_directories(&actor, options.mcp_servers.as_ref())?;
    let needs_server = options.cwd.is_some() || options.mcp_servers.is_some() || options.extension_context.is_some();
    let needs_server = needs_server || options.extra_params.is_some();
    if actor.look(|engine| !engine.query(&id).is_loaded() || (needs_server && !engine.query(&id).must_not_resume())) {
        resume(&actor, &id, options.clone(), HistoryReason::Load).await?;
    } else {
        loaded(&actor, &id).await?;
    }
    // This call may have shared another's load, or needed none.
    let (old_cwd, is_cwd_named) = (known_cwd(&actor, &id), cwd.is_some());
    let cwd = cwd.or(old_cwd.clone());
    let trusts = trusts(&actor, options.trust_project, cwd.as_deref(), is_cwd_named);
    if cwd != old_cwd || options.trust_project == Some(true) {
        let overrides = &actor.look(|engine| engine.query(&id).setup().clone()).overrides;
        let mut config = config::read(&actor, cwd.as_deref(), overrides).await?;
        if trusts {
            config = config::trust(&actor, cwd.as_deref(), overrides, config).await?;
        }
        if let Some(cwd) = cwd.filter(|cwd| Some(cwd) != old_cwd.as_ref()) {
            move_to(&actor, &id, cwd, config).await?;
        }
    }
    let fills = options.history_items_view == Some(HistoryItemsView::Full);
    actor.act(|engine| engine.conversation(&id).take_load_options(options))?;
    if fills { details::fill_all(&actor, &id).await } else { Ok(()) }
}

/// The user's settings for the new directory may narrow the conversation's access, and never widen it.
async fn move_to(actor: &Actor, id: &Id, cwd: String, config: Arc<protocol::UserConfig>) -> Result<()> {
    let setup = actor.look(|engine| engine.query(id).setup().clone());
    let choice = match setup.choice {
        Some(choice) => {
            Some(config::choose(actor, Wanted::Chosen(choice), Some(&cwd), &setup.overrides, &config).await?)
        }
        None => None,
    };
    actor.act(|engine| engine.conversation(id).move_to(cwd, choice, config))?.await?;
    actor.act(|engine| engine.conversation(id).warn_of_ignored_config());
    finish(actor, id, None, false, false).await
}

pub(crate) async fn select(actor: Arc<Actor>, id: Id) -> Result<()> {
    let id = checked_id("conversationId", &id)?;
    ready(&actor).await?;
    select_and_resume(&actor, &id, true).await
}

/// Loading a conversation locks it against other processes and wakes its goal, so only `connect` asks for this.
pub(super) async fn select_latest(actor: &Arc<Actor>) -> Result<()> {
    if actor.options.auto_select_first_conversation == Some(false) || !actor.connect_was_called.load(Ordering::Relaxed)
    {
        return Ok(());
    }
    let Some(id) = actor.act(|engine| engine.list().take_due_selection()) else { return Ok(()) };
    // The host did not ask for this conversation, so its failure is not that of connecting.
    let Err(error) = select_and_resume(actor, &id, false).await else { return Ok(()) };
    actor.act(|engine| {
        engine.list().select(None, false);
        // The next link tries again, unless this very conversation took the link down.
        if !engine.link().is_up() && engine.query(&id).history_size() == HistorySize::Fits {
            engine.list().await_selection();
        }
        engine.link().check()?;
        // It is no fault that another process has it open, as when two scripts run at once.
        if error.code != ErrorCode::ConversationLocked {
            engine.events().warn("select_failed", format!("did not select the latest conversation: {}", error.message));
        }
        Ok(())
    })
}

async fn select_and_resume(actor: &Arc<Actor>, id: &Id, lends_access: bool) -> Result<()> {
    // An id that is not in the list is selected only once the server knows it.
    let is_listed = actor.look(|engine| engine.query(id).is_listed());
    if is_listed {
        actor.act(|engine| engine.list().select(Some(id), lends_access));
    }
    if !actor.look(|engine| engine.query(id).must_not_resume()) {
        resume(actor, id, LoadOptions::default(), HistoryReason::Resume).await?;
    }
    if !is_listed {
        actor.act(|engine| engine.list().select(Some(id), lends_access));
    }
    Ok(())
}

/// Resumes a conversation, or waits for the resume that is under way.
pub(super) async fn resume(actor: &Arc<Actor>, id: &Id, options: LoadOptions, reason: HistoryReason) -> Result<()> {
    let (own, own_id) = (actor.clone(), id.clone());
    let work = async move {
        let result = resume_alone(&own, &own_id, options, reason).await;
        // A lost link is followed by another resume, but after any other failure the queue has nothing to wait for.
        if let Err(error) = result.as_ref().map_err(Clone::clone)
            && own.look(|engine| engine.link().is_up())
        {
            own.act(|engine| engine.conversation(&own_id).fail_followed_prompts(&error));
        }
        result
    };
    shared_calls::load(actor, id, work.boxed()).await.inspect(|()| idle::hold(actor, id))
}
