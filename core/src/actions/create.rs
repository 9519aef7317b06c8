//! Creating and forking conversations.

use std::sync::Arc;

use futures_util::FutureExt;

use super::checks::{check_configured_access, check_directory, check_mcp_directories, checked_cwd};
use super::connection::ready;
use super::open::{finish, loaded};
use super::{agent_hooks, catalog, checked_id, config, extensions, tools};
use crate::engine::{Choice, Choices, HostOptions, ModelChoice, Setup, Wanted};
use crate::host::hooks::HostTool;
use crate::model::*;
use crate::protocol::{self, ForkThread, StartThread, ThreadOptions};
use crate::runtime::Actor;
use crate::runtime::{idle, shared_calls};

pub(crate) async fn create(actor: Arc<Actor>, options: Option<CreateOptions>) -> Result<Id> {
    create_selected(actor, options, Sharing { lends: true, borrows: true }, None).await
}

/// A host that works with handles ignores the selection, so one conversation's access must not reach the next.
pub(crate) async fn start(actor: Arc<Actor>, options: Option<CreateOptions>) -> Result<Id> {
    create_selected(actor, options, Sharing { lends: false, borrows: true }, None).await
}

/// As [`create`] if it `lends` its access and otherwise as [`start`], for a conversation with tools of its own.
pub(crate) async fn with_tools(
    actor: Arc<Actor>,
    options: Option<CreateOptions>,
    tools: Vec<HostTool>,
    lends: bool,
) -> Result<Id> {
    create_selected(actor, options, Sharing { lends, borrows: true }, Some(tools)).await
}

/// A remote client must not gain the access of whichever conversation the host has selected.
#[cfg(feature = "ffi")]
pub(crate) async fn for_guest(actor: Arc<Actor>, options: Option<CreateOptions>) -> Result<Id> {
    create_selected(actor, options, Sharing { lends: false, borrows: false }, None).await
}

/// Whether a new conversation gives its preset to the next, and takes that of the selected one.
struct Sharing {
    lends: bool,
    borrows: bool,
}

async fn create_selected(
    actor: Arc<Actor>,
    options: Option<CreateOptions>,
    sharing: Sharing,
    tools: Option<Vec<HostTool>>,
) -> Result<Id> {
    let (options, tools) = (checked(options)?, tools.map(tools::own).transpose()?);
    ready(&actor).await?;
    let ephemeral = options.ephemeral.filter(|is_ephemeral| *is_ephemeral);
    let Prepared { params, thread_source, mut choices, plan_mode } =
        prepare(&actor, None, options, sharing.borrows).await?;
    let request = StartThread {
        thread_source,
        ephemeral,
        dynamic_tools: extensions::tool_specs(&actor, tools.as_ref()),
        ..StartThread::new(params)
    };
    choices.host.tools = tools;
    let effort = choices.effort.clone();
    let (id, settled) = actor.act(|engine| engine.start_thread(request, choices, sharing.lends)).await?;
    // It is selected already, so other calls can name it. They wait for the rest as for a load.
    let (own, own_id) = (actor.clone(), id.clone());
    let rest = async move {
        settled.await.inspect_err(|_| own.act(|engine| engine.conversation(&own_id).undo_start()))?;
        own.act(|engine| engine.conversation(&own_id).warn_of_ignored_config());
        finish(&own, &own_id, effort, plan_mode, false).await
    };
    shared_calls::load(&actor, &id, rest.boxed()).await?;
    Ok(id)
}

pub(crate) async fn fork(actor: Arc<Actor>, source: Id, options: Option<CreateOptions>) -> Result<Id> {
    fork_at(actor, source, None, options).await
}

pub(crate) async fn fork_turn(actor: Arc<Actor>, source: Id, turn: Id, options: Option<CreateOptions>) -> Result<Id> {
    fork_at(actor, source, Some(checked_id("turnId", &turn)?), options).await
}

async fn fork_at(actor: Arc<Actor>, source: Id, turn: Option<Id>, options: Option<CreateOptions>) -> Result<Id> {
    let (source, options) = (checked_id("conversationId", &source)?, checked(options)?);
    loaded(&actor, &source).await?;
    actor.look(|engine| engine.query(&source).check_stored("be forked"))?;
    let is_ephemeral = options.ephemeral == Some(true);
    actor.look(|engine| match turn.as_ref().map(|turn| (turn, engine.state(&source).turn(turn))) {
        None => engine.query(&source).check_free(),
        Some((turn, None)) => {
            Err(Error::new(ErrorCode::NotFound, format!("turn {turn} is not among the loaded turns")))
        }
        Some((turn, Some(held))) if held.status == TurnStatus::InProgress => {
            Err(Error::new(ErrorCode::Busy, format!("turn {turn} is still running")))
        }
        Some(_) => Ok(()),
    })?;
    let Prepared { mut params, thread_source, choices, plan_mode } =
        prepare(&actor, Some(&source), options, false).await?;

    if actor.options.use_configured_model_provider == Some(true) && !params.extra.contains_key("modelProvider") {
        params.model_provider = Some(choices.setup.config.provider().into());
    }
    let request = ForkThread {
        thread_id: source,
        thread_source,
        ephemeral: is_ephemeral.then_some(true),
        exclude_turns: true,
        // An ephemeral thread has no goal, and the server refuses the two together.
        defer_goal_continuation: (!is_ephemeral).then_some(true),
        last_turn_id: turn,
        options: params,
    };
    let effort = choices.effort.clone();
    let (id, opened) = actor.act(|engine| engine.fork_thread(request, choices)).await?;
    idle::hold(&actor, &id);
    actor.act(|engine| engine.conversation(&id).read_first_page(opened)).await?;
    actor.act(|engine| engine.conversation(&id).complete_access()).await?;
    actor.act(|engine| engine.conversation(&id).warn_of_ignored_config());
    finish(&actor, &id, effort, plan_mode, !is_ephemeral).await?;
    Ok(id)
}

fn checked(options: Option<CreateOptions>) -> Result<CreateOptions> {
    let options = options.unwrap_or_default();
    protocol::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    protocol::check_extra_params(options.extra_params.as_ref())?;
    let CreateOptions { use_configured_access, approval_preset, approval_mode, permission_mode, .. } = options;
    check_configured_access(use_configured_access, approval_preset, approval_mode, permission_mode)?;
    if use_configured_access == Some(true) && options.access.is_some() {
        return Err(Error::invalid("useConfiguredAccess cannot be given beside access"));
    }
    Ok(options)
}

/// What start and fork share.
struct Prepared {
    /// The request's parameters, but for its access.
    params: ThreadOptions,
    thread_source: Option<String>,
    choices: Choices,
    plan_mode: bool,
}

async fn prepare(actor: &Actor, source: Option<&Id>, options: CreateOptions, borrows: bool) -> Result<Prepared> {
    let named_cwd = checked_cwd(&actor.options, options.cwd.as_deref())?;
    let (inherited_cwd, inherited_host, inherited) = actor.look(|engine| match source {
        Some(id) => (
            Some(engine.query(id).cwd().to_owned()),
            engine.query(id).host_options().clone(),
            engine.query(id).setup().clone(),
        ),
        None => (engine.defaults().cwd(), HostOptions::default(), Setup::default()),
    });
    let is_cwd_named = named_cwd.is_some() || source.is_none();
    let cwd = named_cwd.or(inherited_cwd);
    let host = HostOptions {
        mcp_servers: options.mcp_servers.clone().or(inherited_host.mcp_servers),
        extension_context: options.extension_context.clone().or(inherited_host.extension_context),
        history_items_view: options.history_items_view.or(inherited_host.history_items_view),
        checkpoints: options.checkpoints.or(inherited_host.checkpoints),
        ..inherited_host
    };
    check_directory(actor, "cwd", cwd.as_deref().filter(|_| is_cwd_named))?;
    check_mcp_directories(actor, host.mcp_servers.as_ref().or(actor.options.mcp_servers.as_ref()))?;
    let offered = catalog::offered_presets(actor, cwd.clone()).await?;
    let requested = actor.look(|engine| engine.defaults().requested_access(&options, &offered))?;

    let mut params = ThreadOptions { cwd: cwd.clone(), ..ThreadOptions::default() };
    let own_config = own_config(&options, inherited.own_config);
    let context = ConfigureContext {
        operation: ConfigureOperation::Start,
        conversation_id: None,
        cwd: cwd.clone(),
        create_options: Some(CreateOptions { extension_context: None, ..options.clone() }),
        extension_context: host.extension_context.clone(),
    };
    extensions::configure(actor, &mut params, context, own_config.clone(), host.mcp_servers.as_deref()).await?;

    let (cwd, overrides) = (cwd.as_deref(), &params.config.clone());
    let mut config = config::read(actor, cwd, overrides).await?;
    let model = ModelChoice { model: &options.model, effort: &options.reasoning_effort, tier: &options.service_tier };
    let (settings, named) = actor.look(|engine| engine.defaults().opening_settings(source, model, cwd, &config))?;
    if trusts(actor, options.trust_project, cwd, is_cwd_named) {
        config = config::trust(actor, cwd, overrides, config).await?;
    }
    let wanted = match (requested, source, inherited.choice) {
        (Some(wanted), ..) => wanted,
        (None, None, _) => actor.look(|engine| engine.defaults().access(&options, &offered, borrows)),
        (None, Some(_), Some(choice)) => Wanted::Chosen(choice),
        (None, Some(source), None) => {
            let (wire, wanted) = actor
                .look(|engine| (engine.query(source).confirmed_access().clone(), engine.defaults().surface_access()));
            let surface = config::choose(actor, wanted, cwd, overrides, &config).await?;
            let stored = Choice::stored(&wire, &surface, &config);
            Wanted::Chosen(stored.unwrap_or_else(|| surface.at_most(PermissionMode::ReadOnly)))
        }
    };
    let mut choice = config::choose(actor, wanted, cwd, overrides, &config).await?;
    match &options.access {
        Some(access) => choice = choice.checked_with(access, &config)?,
        None if is_cwd_named => choice.check_profile(&config)?,
        None => {}
    }
    let setup = Setup {
        choice: Some(choice),
        own_config,
        overrides: overrides.clone(),
        reasoning_summary: options.reasoning_summary.or(inherited.reasoning_summary),
        named,
        derived_profiles: config.derived_profiles(),
        config,
    };
    agent_hooks::add_to(actor, &mut params, cwd, &setup.config).await?;
    config::add_to(&mut params, &setup, &actor.options);
    params.add_extra(options.extra_params);
    params.model = actor.look(|engine| engine.models().server_name(&settings));
    params.service_tier = settings.selected_service_tier;
    let choices = Choices { host, setup, effort: settings.selected_reasoning_effort };
    Ok(Prepared { params, thread_source: options.thread_source, choices, plan_mode: settings.plan_mode })
}

/// Whether to trust a directory. The surface's option covers only those that the host names.
pub(super) fn trusts(actor: &Actor, option: Option<bool>, cwd: Option<&str>, is_named: bool) -> bool {
    let is_hosts = is_named || actor.options.cwd.as_ref().is_some_and(|own| own.to_str() == cwd);
    option.unwrap_or(actor.options.trust_project == Some(true) && is_hosts)
}

/// The call's instructions and settings, over those of a fork's source.
fn own_config(options: &CreateOptions, source: ConversationConfig) -> ConversationConfig {
    let config: JsonObject = source.config.into_iter().chain(options.config.clone()).flatten().collect();
    ConversationConfig {
        base_instructions: options.base_instructions.clone().or(source.base_instructions),
        developer_instructions: options.developer_instructions.clone().or(source.developer_instructions),
        config: Some(config),
    }
}
