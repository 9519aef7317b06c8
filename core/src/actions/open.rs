//! Creating, loading, selecting and forking conversations.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::FutureExt;
use serde_json::json;

use super::checks::checked_cwd;
use super::connection::ready;
use super::{catalog, checked_id, extensions, flights};
use crate::actor::Actor;
use crate::engine::{Choices, Engine, HostOptions, ModelChoice, compact};
use crate::model::*;
use crate::project;

pub(crate) async fn create(actor: Arc<Actor>, options: Option<CreateOptions>) -> Result<Id> {
    create_selected(actor, options, true).await
}

/// A host that works with handles takes no notice of the selection, so one conversation's access must not reach the next.
pub(crate) async fn start(actor: Arc<Actor>, options: Option<CreateOptions>) -> Result<Id> {
    create_selected(actor, options, false).await
}

async fn create_selected(actor: Arc<Actor>, options: Option<CreateOptions>, lends_access: bool) -> Result<Id> {
    let options = options.unwrap_or_default();
    ready(&actor).await?;
    let (mut params, choices, plan_mode) = prepare(&actor, None, options).await?;
    params["serviceName"] = "codex_surface".into();
    extensions::declare_tools(&actor, &mut params);
    let effort = choices.effort.clone();
    let id = actor.act(|engine| engine.start_thread(params, choices, lends_access)).await?;
    finish(&actor, &id, effort, plan_mode, false).await?;
    Ok(id)
}

pub(crate) async fn fork(actor: Arc<Actor>, source: Id, options: Option<CreateOptions>) -> Result<Id> {
    fork_at(actor, source, None, options).await
}

pub(crate) async fn fork_turn(actor: Arc<Actor>, source: Id, turn: Id, options: Option<CreateOptions>) -> Result<Id> {
    fork_at(actor, source, Some(checked_id("turnId", &turn)?), options).await
}

async fn fork_at(actor: Arc<Actor>, source: Id, turn: Option<Id>, options: Option<CreateOptions>) -> Result<Id> {
    let source = checked_id("conversationId", &source)?;
    loaded(&actor, &source).await?;
    actor.look(|engine| match turn.as_ref().map(|turn| (turn, engine.state(&source).turn(turn))) {
        None => engine.check_free(&source),
        Some((turn, None)) => {
            Err(Error::new(ErrorCode::NotFound, format!("turn {turn} is not among the loaded turns")))
        }
        Some((turn, Some(held))) if held.status == TurnStatus::InProgress => {
            Err(Error::new(ErrorCode::Busy, format!("turn {turn} is still running")))
        }
        Some(_) => Ok(()),
    })?;
    let (mut params, choices, plan_mode) = prepare(&actor, Some(&source), options.unwrap_or_default()).await?;
    params["threadId"] = json!(source);
    params["excludeTurns"] = true.into();
    params["deferGoalContinuation"] = true.into();
    params["lastTurnId"] = json!(turn);
    use_configured_provider(&actor, &mut params).await?;
    let effort = choices.effort.clone();
    let opened = actor.act(|engine| engine.fork_thread(compact(params), choices)).await?;
    let id = opened.id.clone();
    actor.act(|engine| engine.read_first_page(opened)).await?;
    finish(&actor, &id, effort, plan_mode, true).await?;
    Ok(id)
}

/// The parameters that start and fork share, what the engine must remember of them, and the plan mode.
async fn prepare(actor: &Actor, source: Option<&Id>, options: CreateOptions) -> Result<(Json, Choices, bool)> {
    project::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    let inherited_cwd = actor.look(|engine| source.map(|id| engine.cwd(id).into()).or(engine.surface_cwd()));
    let cwd = checked_cwd(&actor.options, options.cwd.as_deref())?.or(inherited_cwd);
    let offered = catalog::directory(actor, cwd.clone()).await.permissions.approval_presets;
    let (mut params, choices, plan_mode) = actor.look(|engine| -> Result<_> {
        let base = source.map_or_else(|| engine.default_settings(), |id| Ok(engine.settings(id)))?;
        let choice =
            ModelChoice { model: &options.model, effort: &options.reasoning_effort, tier: &options.service_tier };
        let settings = engine.choose(base, choice)?;
        let fallback = || source.map_or_else(|| Some(engine.default_access(&offered)), |id| engine.access(id));
        let access = engine.requested_access(&options, &offered)?.or_else(fallback);
        let inherited = source.map(|id| engine.host_options(id)).unwrap_or_default();
        let host = HostOptions {
            mcp_servers: options.mcp_servers.clone().or(inherited.mcp_servers),
            extension_context: options.extension_context.clone().or(inherited.extension_context),
            ..inherited
        };
        let mut params = compact(json!({
            "cwd": cwd,
            "model": engine.model_name(&settings),
            "serviceTier": settings.selected_service_tier,
            "threadSource": options.thread_source,
        }));
        access.as_ref().inspect(|access| access.add_to(&mut params));
        Ok((params, Choices { host, access, effort: settings.selected_reasoning_effort }, settings.plan_mode))
    })?;
    let context = ConfigureContext {
        operation: ConfigureOperation::Start,
        conversation_id: None,
        cwd,
        create_options: Some(CreateOptions { extension_context: None, ..options }),
        extension_context: choices.host.extension_context.clone(),
    };
    extensions::configure(actor, &mut params, context, choices.host.mcp_servers.as_deref()).await?;
    Ok((params, choices, plan_mode))
}

/// Sets what a start or fork cannot, and then publishes the conversation's goal and catalogs.
async fn finish(actor: &Actor, id: &Id, effort: Option<String>, plan_mode: bool, may_have_goal: bool) -> Result<()> {
    if effort.is_some() || plan_mode {
        let change =
            ConversationSettings { reasoning_effort: effort, plan_mode: Some(plan_mode), ..Default::default() };
        actor.act(|engine| engine.update_settings(id, change))?.await?;
    }
    let goal = async {
        if may_have_goal {
            // A server that cannot say has none to show.
            let _ = actor.act(|engine| engine.request_goal(id, "thread/goal/get", json!({ "threadId": id }))).await;
        }
    };
    let cwd = actor.look(|engine| Some(engine.cwd(id).to_owned()).filter(|cwd| !cwd.is_empty()));
    let (catalog, ()) = tokio::join!(catalog::directory(actor, cwd), goal);
    actor.act(|engine| {
        engine.publish_directory(id, catalog);
        engine.settle_in(id);
        engine.check_link()
    })
}

async fn use_configured_provider(actor: &Actor, params: &mut Json) -> Result<()> {
    if actor.options.use_configured_model_provider == Some(true) {
        let id = params["threadId"].as_str().unwrap_or_default();
        let known =
            actor.look(|engine| Some(engine.cwd(id).to_owned()).filter(|cwd| !cwd.is_empty()).or(engine.surface_cwd()));
        let cwd = params["cwd"].as_str().map(String::from).or(known);
        let response = actor.call("config/read", compact(json!({ "cwd": cwd }))).await?;
        params["modelProvider"] = response["config"]["model_provider"].as_str().unwrap_or("openai").into();
    }
    Ok(())
}

/// Connects, and loads the conversation unless it is loaded.
pub(super) async fn loaded(actor: &Arc<Actor>, id: &Id) -> Result<()> {
    ready(actor).await?;
    if actor.look(|engine| engine.is_loaded(id)) && !actor.flights.is_under_way(id) {
        return Ok(());
    }
    resume(actor, id, LoadOptions::default(), HistoryReason::Load).await
}

pub(crate) async fn load(actor: Arc<Actor>, id: Id, options: Option<LoadOptions>) -> Result<()> {
    let options = options.unwrap_or_default();
    project::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    let cwd = checked_cwd(&actor.options, options.cwd.as_deref())?;
    ready(&actor).await?;
    let needs_server = options.cwd.is_some() || options.mcp_servers.is_some() || options.extension_context.is_some();
    if actor.look(|engine| !engine.is_loaded(&id) || (needs_server && !engine.must_not_resume(&id))) {
        resume(&actor, &id, options.clone(), HistoryReason::Load).await?;
    } else {
        loaded(&actor, &id).await?;
    }
    if let Some(cwd) = cwd.filter(|cwd| actor.look(|engine| engine.cwd(&id) != cwd)) {
        actor.act(|engine| engine.move_to(&id, cwd)).await?;
        finish(&actor, &id, None, false, false).await?;
    }
    // This call may have shared another's load, or needed none.
    actor.act(|engine| engine.check_loaded(&id).map(|()| engine.take_load_options(&id, options)))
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
    let latest = actor.act(|engine| {
        let is_due = std::mem::take(&mut engine.awaits_selection);
        let surface = engine.store().surface();
        surface
            .conversations
            .first()
            .filter(|_| is_due && surface.active_conversation_id.is_none())
            .map(|it| it.id.clone())
    });
    let Some(id) = latest else { return Ok(()) };
    // The host did not ask for this conversation, so its failure is not that of connecting.
    let Err(error) = select_and_resume(actor, &id, false).await else { return Ok(()) };
    actor.act(|engine| {
        engine.select(None, false);
        engine.check_link()?;
        // It is no fault that another process has it open, as when two scripts run at once.
        if !error.message.contains("already has an active writer") {
            engine.warn("select_failed", format!("did not select the latest conversation: {}", error.message));
        }
        Ok(())
    })
}

async fn select_and_resume(actor: &Arc<Actor>, id: &Id, lends_access: bool) -> Result<()> {
    // An id that is not in the list is selected only once the server knows it.
    let is_listed = actor.look(|engine| engine.summary(id).is_some());
    if is_listed {
        actor.act(|engine| engine.select(Some(id), lends_access));
    }
    if !actor.look(|engine| engine.must_not_resume(id)) {
        resume(actor, id, LoadOptions::default(), HistoryReason::Resume).await?;
    }
    if !is_listed {
        actor.act(|engine| engine.select(Some(id), lends_access));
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
            && own.look(Engine::check_link).is_ok()
        {
            own.act(|engine| engine.fail_queued_tickets(&own_id, &error));
        }
        result
    };
    flights::share(actor, Some(id.clone()), work.boxed()).await
}

async fn resume_alone(actor: &Actor, id: &Id, options: LoadOptions, reason: HistoryReason) -> Result<()> {
    let cwd = checked_cwd(&actor.options, options.cwd.as_deref())?;
    let mut params = compact(json!({ "threadId": id, "cwd": cwd }));
    let (host, known_cwd) = actor.look(|engine| {
        engine.access(id).inspect(|access| access.add_to(&mut params));
        (engine.host_options(id).with(options), Some(engine.cwd(id).to_owned()).filter(|cwd| !cwd.is_empty()))
    });
    let context = ConfigureContext {
        operation: ConfigureOperation::Resume,
        conversation_id: Some(id.clone()),
        cwd: cwd.or(known_cwd),
        create_options: None,
        extension_context: host.extension_context.clone(),
    };
    extensions::configure(actor, &mut params, context, host.mcp_servers.as_deref()).await?;
    use_configured_provider(actor, &mut params).await?;
    if let Some(opened) = actor.act(|engine| engine.resume(id, params, host, reason)).await? {
        actor.act(|engine| engine.read_first_page(opened)).await?;
    }
    finish(actor, id, None, false, true).await
}
