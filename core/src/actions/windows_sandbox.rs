//! Reading and setting up the sandbox of a server on Windows.

use std::sync::Arc;
use std::time::Duration;

use super::checks::{check_directory, checked_cwd};
use super::connection::ready;
use crate::model::*;
use crate::protocol::{ReadSandbox, SetUpSandbox, unreadable};
use crate::runtime::Actor;

/// Long enough for a person to answer the prompt for an administrator's consent.
const SETUP_TIMEOUT: Duration = Duration::from_secs(600);

pub(crate) async fn read(actor: Arc<Actor>) -> Result<WindowsSandbox> {
    ready(&actor).await?;
    refresh(&actor).await.map(|status| WindowsSandbox { status })
}

/// Asks a server on Windows, and tells the host of a change.
pub(super) async fn refresh(actor: &Actor) -> Result<WindowsSandboxStatus> {
    if !is_needed(actor) {
        return Ok(WindowsSandboxStatus::NotNeeded);
    }
    let reading = actor.act(|engine| {
        engine.request(ReadSandbox(()), |engine, readiness| {
            let status = readiness?.status.ok_or_else(|| unreadable(ReadSandbox::METHOD, "its status is unknown"))?;
            Ok(engine.windows_sandbox().on_readiness(status))
        })
    });
    reading.await
}

pub(crate) async fn set_up(
    actor: Arc<Actor>,
    mode: WindowsSandboxMode,
    options: Option<WindowsSandboxOptions>,
) -> Result<()> {
    let named_cwd = checked_cwd(&actor.options, options.unwrap_or_default().cwd.as_deref())?;
    ready(&actor).await?;
    if !is_needed(&actor) {
        return Err(Error::new(ErrorCode::InvalidState, "the server does not run on Windows, and needs no set-up"));
    }
    let cwd = named_cwd.or_else(|| actor.look(|engine| engine.defaults().cwd()));
    check_directory(&actor, "cwd", cwd.as_deref())?;
    let ended = actor.act(|engine| engine.windows_sandbox().await_setup(mode));
    if !actor.call(SetUpSandbox { mode, cwd }).await?.started {
        return Err(Error::new(ErrorCode::Rejected, "the server did not start setting up its sandbox for Windows"));
    }
    let late = |_| Error::new(ErrorCode::Timeout, "setting up the sandbox for Windows took over 10 minutes");
    tokio::time::timeout(SETUP_TIMEOUT, ended).await.map_err(late)?
}

fn is_needed(actor: &Actor) -> bool {
    actor.look(|engine| engine.is_server_on_windows()) == Some(true)
}
