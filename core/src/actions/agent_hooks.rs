//! Giving the host's hooks to a thread, and running them when the server asks.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::config;
use crate::host::agent_hooks::{AgentHooks, Hooked};
use crate::model::*;
use crate::protocol::{self, HookCall, HookPoint, ListHooks, RELAY, StartThread, ThreadOptions, UserConfig};
use crate::runtime::Actor;
use crate::transport::relay::Relay;

const DEFAULT_TIMEOUT_MS: u64 = 60_000;

pub(super) fn check(options: &SurfaceOptions, hooks: &AgentHooks) -> Result<()> {
    if options.hook_timeout_ms == Some(0) {
        return Err(Error::invalid("`hookTimeoutMs` must be above 0"));
    }
    for (at, (point, _)) in hooks.callbacks.iter().enumerate() {
        // A server that others share may run a conversation already, and would ignore the hooks given for it.
        if !options.owns_server() {
            return Err(Error::invalid("hooks need a codex that the surface starts, and not a socket transport"));
        } else if hooks.callbacks[..at].iter().any(|(earlier, _)| earlier == point) {
            return Err(Error::invalid(format!("there are two `{}` hooks", point.name())));
        }
    }
    Ok(())
}

/// Adds every hook to the parameters of a start, fork or resume.
pub(super) async fn add_to(
    actor: &Actor,
    params: &mut ThreadOptions,
    cwd: Option<&str>,
    user: &UserConfig,
) -> Result<()> {
    let added = settings(actor, |_| true, &params.config, cwd, user).await?;
    params.config.extend(added);
    Ok(())
}

/// What a thread's `config` needs for the hooks that are `wanted`, beside what it is `given` already.
pub(super) async fn settings(
    actor: &Actor,
    wanted: impl Fn(HookPoint) -> bool,
    given: &JsonObject,
    cwd: Option<&str>,
    user: &UserConfig,
) -> Result<JsonObject> {
    let (hooks, timeout_ms) = (&actor.hooks.agent, timeout_ms(actor));
    let points = hooks.callbacks.iter().map(|(point, _)| *point).filter(|point| wanted(*point));
    let mut added: JsonObject = points.map(|point| point.config(timeout_ms)).collect();
    if added.is_empty() {
        return Ok(added);
    }
    let clashes =
        |key: &&String| key.split('.').next() == Some("hooks") || *key == "mcp_servers" || key.contains(RELAY);
    if let Some(key) = given.keys().find(clashes) {
        return Err(Error::invalid(format!("`config` sets `{key}`, which the surface's hooks would replace")));
    }
    // The server runs only the hooks whose hash it is told to trust, and only the server knows how it hashes them.
    let options = config::trial_options(cwd, given.clone().into_iter().chain(added.clone()).collect(), user);
    let trial = StartThread { ephemeral: Some(true), options, ..StartThread::default() };
    let thread_id = actor.act(|engine| engine.open_and_leave(trial)).await?.thread.id.unwrap_or_default();
    let trust = actor.call(ListHooks { thread_id }).await?.trust(added.len()).ok_or_else(|| {
        let cause = "this codex would skip the host's hooks: it is too old, or its settings turn hooks off";
        Error::new(ErrorCode::InvalidState, format!("{cause}, as `features.hooks = false` does"))
    })?;
    let relay = hooks.relay.get_or_try_init(|| start_relay(actor)).await?;
    added.extend([trust, protocol::relay_config(&relay.url, &relay.authorization, timeout_ms)]);
    Ok(added)
}

async fn start_relay(actor: &Actor) -> Result<Arc<Relay>> {
    let actor = actor.weak();
    let call = move |params| {
        let actor = actor.upgrade();
        async move { run(&*actor.ok_or("the surface is closed")?, json::decode(params)?).await }.boxed()
    };
    let cannot = |cause| Error::new(ErrorCode::Internal, format!("hooks need a port on loopback: {cause}"));
    Relay::start(Box::new(call)).await.map_err(cannot)
}

fn timeout_ms(actor: &Actor) -> u64 {
    actor.options.hook_timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS)
}

async fn run(actor: &Actor, call: HookCall) -> Result<Json, String> {
    let (point, was_sent_back, limit) = (call.name, call.was_sent_back(), timeout_ms(actor));
    let (_, hook) = actor.hooks.agent.callbacks.iter().find(|(at, _)| *at == point).ok_or("there is no such hook")?;
    let context = actor.look(|engine| engine.query(call.root()).host_options().extension_context.clone());
    let asked = match point {
        HookPoint::BeforeTool | HookPoint::AfterTool => Hooked::Tool(call.into_tool(context)),
        HookPoint::BeforePrompt => Hooked::Prompt(call.into_prompt(context)),
        HookPoint::BeforeStop => Hooked::Stop(call.into_stop(context)),
    };
    let answer = tokio::time::timeout(Duration::from_millis(limit), hook(asked)).await;
    let answer = answer.unwrap_or_else(|_| Err(format!("it did not answer within {limit} ms")));
    // A hook that always fails must not keep a turn going for ever.
    let blocked = |cause| {
        let block = (!was_sent_back).then(|| format!("The host's {} hook failed: {cause}", point.name()));
        HookAnswer { block, context: None }
    };
    Ok(point.decision(answer.unwrap_or_else(blocked)))
}
