//! Connecting, starting up and reconnecting.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tokio::sync::mpsc::UnboundedReceiver;
use tracing::Instrument;

use super::checks::{check_local_path, checked_text};
use super::{account, open, windows_sandbox};
use crate::engine::{Engine, HistorySize, closed};
use crate::model::*;
use crate::protocol::{self, EnableFeatures, Frame, Initialize, ListFeatures, METHOD_NOT_FOUND, RawRequest};
use crate::runtime::Actor;
use crate::runtime::burst::BatchReader;
use crate::runtime::shared_calls::{self, Needs};
use crate::transport::{self, Link};

const DEFAULT_ATTEMPTS: u32 = 8;
const MAX_RECONNECT_DELAY: Duration = Duration::from_secs(10);
/// A link that lasts this long was not part of a crash loop.
const STABLE_AFTER: Duration = Duration::from_secs(30);
const WANTED_FEATURES: [&str; 2] = ["compaction_image_budget", protocol::OWN_FEATURE];

pub(crate) async fn connect(actor: Arc<Actor>) -> Result<()> {
    actor.connect_was_called.store(true, Ordering::Relaxed);
    // A hook that calls this cannot wait for the connecting that waits for it.
    let needs = if actor.shared_calls.waits_for_hook() { Needs::Server } else { Needs::Everything };
    connected(&actor, needs).await?;
    open::select_latest(&actor).await
}

pub(crate) async fn request(actor: Arc<Actor>, method: String, params: Option<Json>) -> Result<Json> {
    let method = checked_text("method", &method)?;
    ready(&actor).await?;
    // The server wants `params` even when there are none.
    actor.call(RawRequest { method, params: params.unwrap_or_else(|| JsonObject::new().into()) }).await
}

pub(super) async fn ready(actor: &Arc<Actor>) -> Result<()> {
    connected(actor, Needs::Server).await
}

async fn connected(actor: &Arc<Actor>, needs: Needs) -> Result<()> {
    match actor.look(|engine| (engine.link().is_ready(), engine.link().is_closed())) {
        (true, _) => Ok(()),
        (_, true) => Err(closed()),
        _ => shared_calls::connect(actor, needs, attempt(actor.clone())).await,
    }
}

fn attempt(actor: Arc<Actor>) -> BoxFuture<'static, Result<()>> {
    async move {
        loop {
            let known = actor.look(|engine| engine.conversations().oversized_histories());
            let (span, began) = (tracing::info_span!("connect"), Instant::now());
            let result = open_link(&actor).instrument(span.clone()).await;
            let (millis, error) = (began.elapsed().as_millis(), result.as_ref().err().map(|error| error.code.as_str()));
            tracing::info!(parent: &span, millis, error, "connect ended");
            actor.shared_calls.end_restoring();
            // The next start-up leaves out a conversation that has just proved too large, so it is worth making now.
            if result.is_ok()
                || actor
                    .look(|engine| engine.link().is_closed() || engine.conversations().oversized_histories() <= known)
            {
                return result;
            }
        }
    }
    .boxed()
}

async fn open_link(actor: &Arc<Actor>) -> Result<()> {
    actor.act(|engine| engine.set_status(SurfaceStatus::Connecting, None));
    let (options, hooks) = (&actor.options, actor.hooks.process.clone());
    let transport = options.transport.clone().unwrap_or_default();
    let link = async {
        if let TransportOptions::Stdio(stdio) = &transport
            && let Some(home) = options.codex_home.as_ref().or(stdio.codex_home.as_ref())
        {
            check_local_path("codexHome", home, Some(true))?;
        }
        transport::open(&transport, options.codex_home.as_deref(), hooks).await
    };
    let link = link.await;
    let link = link.inspect_err(|error| actor.act(|engine| engine.set_status(SurfaceStatus::Error, Some(error))))?;
    actor.attach(|outgoing| run_link(actor.clone(), link, outgoing))?;
    start_up(actor).await.inspect_err(|error| actor.detach(error))
}

async fn run_link(actor: Arc<Actor>, link: Link, outgoing: UnboundedReceiver<String>) -> Result<()> {
    let opened = Instant::now();
    let mut batches = BatchReader::new(link.room());
    let receive = |frames: &[Frame<'_>]| {
        actor.notifications.hand_out(frames);
        batches.read(&actor, Instant::now(), frames, receive)
    };
    let Err(error) = link.run(outgoing, receive).await else { return Ok(()) };
    let (was_ready, was_closed) = actor.look(|engine| (engine.link().is_ready(), engine.link().is_closed()));
    if was_closed {
        return Err(error);
    }
    let lose = if error.code == ErrorCode::TooLarge { Engine::lose_link_to_size } else { Engine::lose_link };
    actor.with(Origin::Lifecycle, |engine| lose(engine, &error));
    let error = actor.check_link().err().unwrap_or(error);
    if was_ready {
        if opened.elapsed() >= STABLE_AFTER {
            actor.reconnects.store(0, Ordering::Relaxed);
        }
        actor.spawn(reconnect(actor.clone(), error).instrument(tracing::info_span!("reconnect")));
    }
    Ok(())
}

/// A fault of ours in reading one frame must not end every conversation.
fn receive(engine: &mut Engine, frame: &Frame<'_>) {
    if !engine.link().is_closed() && catch_unwind(AssertUnwindSafe(|| engine.receive(frame))).is_err() {
        engine.events().diagnose(
            DiagnosticLevel::Error,
            "internal",
            "skipped a frame that made the library panic".into(),
        );
    }
}

async fn start_up(actor: &Arc<Actor>) -> Result<()> {
    let client = actor.options.client_info.clone();
    let client =
        client.unwrap_or_else(|| ClientInfo::new("codex_surface", env!("CARGO_PKG_VERSION")).title("Codex Surface"));
    let capabilities = protocol::capabilities(actor.options.capabilities.as_ref());
    let server = actor.call(Initialize { client_info: client.clone(), capabilities }).await?;
    server.check_version(&client.name)?;
    // A command may lead to a container or another machine, where the server's home is not one of our directories.
    let is_remote = matches!(actor.options.transport, Some(TransportOptions::WebSocket(_)));
    let has_home_here = server.codex_home.as_ref().is_some_and(|home| Path::new(home).is_dir());
    actor.shares_disk.store(!is_remote && has_home_here, Ordering::Relaxed);
    actor
        .recordings
        .locate(&actor.options, server.codex_home.as_ref().filter(|_| !is_remote && has_home_here).map(Path::new));
    actor.act(|engine| engine.windows_sandbox().set_on_windows(server.is_on_windows()));
    actor.act(|engine| engine.announce_initialized());
    if let Err(error) = enable_features(actor).await {
        actor.check_link()?;
        if error.rpc_code != Some(METHOD_NOT_FOUND) {
            actor.act(|engine| engine.events().warn("features_unavailable", error.message));
        }
    }
    // A server that cannot tell still works, and `read_windows_sandbox` gives the host the cause.
    if windows_sandbox::refresh(actor).await.is_err() {
        actor.check_link()?;
    }
    account::read_account(actor, true).await?;
    actor.shared_calls.begin_restoring();
    open::select_latest(actor).await?;

    let to_resume = awaiting_restore(actor);
    let resume = |id| restore(actor, id);
    let of_size =
        |size| to_resume.iter().filter(move |id| actor.look(|engine| engine.query(id).history_size()) == size);
    let fitting: Vec<&Id> = of_size(HistorySize::Fits).collect();
    for id in of_size(HistorySize::Suspect) {
        resume(id).await;
    }
    join_all(fitting.into_iter().map(resume)).await;
    actor.act(|engine| {
        engine.become_ready()?;
        if !engine.account().is_signed_out() {
            engine.catalogs().load_plugins();
        }
        Ok(())
    })
}

/// The conversations that were lost with the last link, and that somebody is waiting on.
fn awaiting_restore(actor: &Actor) -> Vec<Id> {
    actor.read(|engine, journal| {
        let selected = engine.store().surface().active_conversation_id.as_ref();
        let is_watched = |id: &Id| journal.is_watched(id) || actor.notifications.is_watched(id);
        let is_needed = |id: &Id| Some(id) == selected || is_watched(id) || !engine.view(id).queued_prompts.is_empty();
        let mut ids = engine.conversations().ids();
        ids.retain(|id| engine.query(id).is_unloaded() && is_needed(id));
        ids
    })
}

/// A conversation that cannot be resumed shows its own error, and fails nothing else.
async fn restore(actor: &Arc<Actor>, id: &Id) {
    let Err(error) = open::resume(actor, id, LoadOptions::default(), HistoryReason::Resume).await else { return };
    actor.act(|engine| engine.conversation(id).fail_to_restore(&error));
    if error.code == ErrorCode::CallbackFailed {
        actor.spawn(retry_hooks(actor.clone(), id.clone()));
    }
}

/// A hook often fails for the same passing reason that took the link down, and a queue has nobody else to resume it.
async fn retry_hooks(actor: Arc<Actor>, id: Id) {
    for earlier in 0..actor.options.reconnect_attempts.unwrap_or(DEFAULT_ATTEMPTS) {
        tokio::time::sleep(delay(&actor.options, earlier)).await;
        let has_queue = actor.look(|engine| !engine.view(&id).queued_prompts.is_empty());
        if connected_or_connecting(&actor).await.is_err() || !has_queue || !awaiting_restore(&actor).contains(&id) {
            return;
        }
        match open::resume(&actor, &id, LoadOptions::default(), HistoryReason::Resume).await {
            Err(error) if error.code == ErrorCode::CallbackFailed => {}
            Err(error) => return actor.act(|engine| engine.conversation(&id).fail_to_restore(&error)),
            Ok(()) => return,
        }
    }
}

/// Waits for a start-up that is under way, and begins none.
async fn connected_or_connecting(actor: &Arc<Actor>) -> Result<()> {
    actor.check_link()?;
    connected(actor, Needs::Everything).await
}

fn delay(options: &SurfaceOptions, earlier_attempts: u32) -> Duration {
    let first = options.reconnect_delay_ms.unwrap_or(250);
    let delay = Duration::from_millis(first.saturating_mul(1 << earlier_attempts.min(32)));
    delay.min(MAX_RECONNECT_DELAY.max(Duration::from_millis(first)))
}

async fn enable_features(actor: &Actor) -> Result<()> {
    let features = actor.call_pages(ListFeatures { cursor: None }, usize::MAX).await?;
    let is_off = |name: &&str| features.iter().any(|feature| feature.name == *name && feature.enabled == Some(false));
    let enablement: JsonObject =
        WANTED_FEATURES.into_iter().filter(is_off).map(|name| (name.into(), true.into())).collect();
    if !enablement.is_empty() {
        actor.call(EnableFeatures { enablement }).await?;
    }
    Ok(())
}

async fn reconnect(actor: Arc<Actor>, mut error: Error) {
    let options = &actor.options;
    let attempts = options.reconnect_attempts.unwrap_or(DEFAULT_ATTEMPTS);
    // Waiting does not mend a missing or outdated program, a bad option or a wrong token.
    let is_lasting = |error: &Error| {
        use ErrorCode::*;
        matches!(error.code, CodexNotFound | UnsupportedVersion | InvalidArgument | AuthenticationRequired | Closed)
    };
    while options.reconnect != Some(false) && !is_lasting(&error) {
        let earlier = actor.reconnects.fetch_add(1, Ordering::Relaxed);
        if earlier >= attempts {
            actor.reconnects.store(0, Ordering::Relaxed);
            error.message =
                format!("gave up reconnecting after {attempts} attempts; connect tries again. {}", error.message);
            actor.act(|engine| {
                if !engine.link().is_up() {
                    engine.set_status(SurfaceStatus::Error, Some(&error));
                }
            });
            break;
        }
        let wait = delay(options, earlier);
        tracing::info!(
            attempt = earlier + 1,
            millis = wait.as_millis(),
            error = error.code.as_str(),
            "waiting to reconnect"
        );
        tokio::time::sleep(wait).await;
        match connected(&actor, Needs::Everything).await {
            Ok(()) => return,
            Err(next) => error = next,
        }
    }
    actor.with(Origin::Lifecycle, |engine| engine.stay_down(&error));
}
