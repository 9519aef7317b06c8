//! Resuming one conversation, with the access and settings that it should have.

use super::checks::checked_cwd;
use super::create::trusts;
use super::open::{finish, known_cwd};
use super::{agent_hooks, config, extensions};
use crate::engine::{Choice, HostOptions, Setup, Wanted};
use crate::model::*;
use crate::protocol::{ForkThread, GetGoal, ReadThread, ReportedAccess, ThreadOptions, UserConfig};
use crate::runtime::Actor;

/// A resume that is ready to be sent.
struct Plan {
    params: ThreadOptions,
    host: HostOptions,
    setup: Setup,
    /// The directory that the setup's config is for.
    cwd: Option<String>,
    /// For a conversation whose access only the response can tell, the surface's own.
    ceiling: Option<Choice>,
    /// The conversation was loaded, so the parameters lack what only a first resume needs, such as the host's hooks.
    was_loaded: bool,
}

/// What the server says of a conversation before it is resumed.
#[derive(Default)]
struct Stored {
    cwd: Option<String>,
    /// The server has it loaded already, for another client or as a sub-agent.
    is_running: bool,
    /// Resuming it starts a turn at once.
    has_active_goal: bool,
}

pub(super) async fn resume_alone(actor: &Actor, id: &Id, options: LoadOptions, reason: HistoryReason) -> Result<()> {
    actor.look(|engine| engine.query(id).check_stored("be loaded again once its connection has ended"))?;
    let unstored = actor.look(|engine| engine.query(id).unstored_settings());
    let attempt = async |is_profile_lost| {
        actor.act(|engine| engine.conversation(id).prepare_to_resume());
        let mut planned = plan(actor, id, options.clone(), is_profile_lost).await;
        // The server can be replaced, or unload the conversation, while the host's `configure` runs.
        if planned.as_ref().is_ok_and(|it| it.was_loaded) && !actor.look(|engine| engine.query(id).is_loaded()) {
            planned = plan(actor, id, options.clone(), is_profile_lost).await;
        }
        let Plan { mut params, host, setup, cwd, ceiling, was_loaded } =
            actor.act(|engine| engine.conversation(id).end_preparing(planned))?;
        if let Some(settings) = &unstored {
            params.model = actor.look(|engine| engine.models().server_name(settings));
            params.service_tier.clone_from(&settings.selected_service_tier);
        }
        params.add_extra(options.extra_params.clone());
        let resumed = actor.act(|engine| engine.conversation(id).resume(params, host, reason)).await?;
        if let Some(opened) = resumed {
            actor.act(|engine| engine.conversation(id).read_first_page(opened)).await?;
        }
        Ok::<_, Error>((setup, cwd, ceiling, was_loaded))
    };
    let (setup, cwd, ceiling, was_loaded) = match attempt(false).await {
        Err(error) if error.message.contains("saved permission profile") => attempt(true).await?,
        result => result?,
    };
    if !was_loaded {
        let settled = settle_access(actor, id, setup, cwd, ceiling).await;
        settled.inspect_err(|error| actor.act(|engine| engine.conversation(id).unload(error)))?;
        actor.act(|engine| engine.conversation(id).warn_of_ignored_config());
    }
    let (effort, plan_mode) = unstored.map(|it| (it.selected_reasoning_effort, it.plan_mode)).unwrap_or_default();
    finish(actor, id, effort, plan_mode, true).await
}

/// With `is_profile_lost`, the conversation names a profile that the user's settings no longer define.
async fn plan(actor: &Actor, id: &Id, options: LoadOptions, is_profile_lost: bool) -> Result<Plan> {
    let (named_cwd, trust_project) = (checked_cwd(&actor.options, options.cwd.as_deref())?, options.trust_project);
    let (host, mut setup, is_loaded) = actor.look(|engine| {
        (
            engine.query(id).host_options().clone().with(options),
            engine.query(id).setup().clone(),
            engine.query(id).is_loaded(),
        )
    });
    let stored = if is_loaded || setup.choice.is_some() { Stored::default() } else { look_up(actor, id).await? };
    let mut params = ThreadOptions { cwd: named_cwd.clone(), ..ThreadOptions::default() };
    let is_cwd_named = named_cwd.is_some();
    let cwd = named_cwd.or(stored.cwd).or_else(|| known_cwd(actor, id));
    let context = ConfigureContext {
        operation: ConfigureOperation::Resume,
        conversation_id: Some(id.clone()),
        cwd: cwd.clone(),
        create_options: None,
        extension_context: host.extension_context.clone(),
    };
    extensions::configure(actor, &mut params, context, setup.own_config.clone(), host.mcp_servers.as_deref()).await?;

    let mut ceiling = None;
    // The server ignores all of this for a conversation that it has loaded.
    if !is_loaded {
        setup.overrides = params.config.clone();
        let (cwd, overrides) = (cwd.as_deref(), &setup.overrides);
        setup.config = config::read(actor, cwd, overrides).await?;
        if cwd.is_some() && trusts(actor, trust_project, cwd, is_cwd_named) {
            setup.config = config::trust(actor, cwd, overrides, setup.config).await?;
        }
        setup.derived_profiles = setup.config.derived_profiles();
        if setup.choice.is_some() || !stored.is_running {
            let wanted = setup
                .choice
                .clone()
                .map_or_else(|| actor.look(|engine| engine.defaults().surface_access()), Wanted::Chosen);
            let chosen = config::choose(actor, wanted, cwd, overrides, &setup.config).await?;
            setup.choice = if setup.choice.is_some() {
                Some(chosen)
            } else if is_profile_lost {
                Some(chosen.at_most(PermissionMode::ReadOnly))
            } else {
                let wire = preview(actor, id, params.clone(), cwd, &setup.config, stored.has_active_goal).await?;
                let choice = Choice::stored(&wire, &chosen, &setup.config);
                ceiling = Some(chosen).filter(|_| choice.is_none());
                choice
            };
        }
        agent_hooks::add_to(actor, &mut params, cwd, &setup.config).await?;
    }
    config::add_to(&mut params, &setup, &actor.options);
    setup.choice.as_ref().inspect(|choice| choice.access(&setup.config).add_to_opening(&mut params, cwd.as_deref()));
    if actor.options.use_configured_model_provider == Some(true) {
        params.model_provider = Some(setup.config.provider().into());
    }
    Ok(Plan { params, host, setup, cwd, ceiling, was_loaded: is_loaded })
}

async fn look_up(actor: &Actor, id: &Id) -> Result<Stored> {
    let (read, goal) =
        tokio::join!(actor.call(ReadThread::without_turns(id)), actor.call(GetGoal { thread_id: id.clone() }),);
    // The resume has the last word on whether the conversation exists, and a server without goals refuses to say.
    let thread = empty_if(&[ErrorCode::NotFound], read)?.thread;
    let goal = empty_if(&[ErrorCode::NotFound, ErrorCode::Rejected], goal)?;
    Ok(Stored {
        is_running: thread.status.is_loaded() && (!actor.options.owns_server() || thread.parent_thread_id.is_some()),
        cwd: thread.cwd,
        has_active_goal: goal.is_active(),
    })
}

/// Takes a failure with one of these codes as a response that says nothing.
fn empty_if<T: Default>(codes: &[ErrorCode], result: Result<T>) -> Result<T> {
    result.or_else(|error| if codes.contains(&error.code) { Ok(T::default()) } else { Err(error) })
}

/// The access that a resume would give, learned from a copy where the resume's own response would not do.
/// Otherwise it says nothing.
async fn preview(
    actor: &Actor,
    id: &Id,
    mut params: ThreadOptions,
    cwd: Option<&str>,
    config: &UserConfig,
    has_goal: bool,
) -> Result<ReportedAccess> {
    // A conversation that ran under `[sandbox_workspace_write]` has no profile on record. In an unmarked folder the
    // server then makes it read-only, like one that was read-only all along. In a marked folder it does not.
    let unmarked = cwd.filter(|cwd| config.workspace.is_some() && config.level.is_none() && !config.has_marked(cwd));
    // A goal's turn starts with the resume, and narrowing does not reach a running turn.
    if unmarked.is_none() && !has_goal {
        return Ok(ReportedAccess::default());
    }
    params.add_profiles(config);
    if let Some(cwd) = unmarked {
        params.distrust(cwd);
    }
    let request = ForkThread {
        thread_id: id.clone(),
        ephemeral: Some(true),
        exclude_turns: true,
        options: params.for_trial(config),
        ..ForkThread::default()
    };
    match config::try_out(actor, request).await {
        // With no goal, all that is at stake is that it opens read-only.
        Err(error) if !has_goal && error.rpc_code.is_some() => Ok(ReportedAccess::default()),
        result => result,
    }
}

/// Brings the access of a conversation that has just been resumed within what the host and the user chose.
async fn settle_access(
    actor: &Actor,
    id: &Id,
    mut setup: Setup,
    cwd: Option<String>,
    ceiling: Option<Choice>,
) -> Result<()> {
    // The server may not have known the directory beforehand, or may have kept the one that it had.
    let actual_cwd = known_cwd(actor, id);
    if actual_cwd != cwd {
        setup.config = config::read(actor, actual_cwd.as_deref(), &setup.overrides).await?;
    }
    let enforced = actor.act(|engine| {
        engine.query(id).check_loaded()?;
        let wire = engine.query(id).confirmed_access().clone();
        let choice = match (setup.choice.take(), Choice::confirmed(&wire)) {
            // Another client narrowed it while the link was down, or an administrator's rule did.
            (Some(choice), Some(confirmed))
                if choice.is_wider_than(&confirmed) && !choice.access(&setup.config).is_in_force(&wire) =>
            {
                Some(confirmed)
            }
            (Some(choice), _) => Some(choice.under(&setup.config)),
            (None, _) => ceiling.and_then(|ceiling| Choice::stored(&wire, &ceiling, &setup.config)),
        };
        Ok::<_, Error>(engine.conversation(id).enforce_setup(Setup { choice, ..setup }))
    });
    enforced?.await
}
