//! Recording the files around turns, restoring them, and reading what a turn changed.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde_json::json;

use super::checked_id;
use super::open::loaded;
use super::prompts::in_order;
use crate::checkpoints::{Target, overlap, running_in};
use crate::engine::{CheckpointStep, OrderGuard};
use crate::model::*;
use crate::protocol::RawRequest;
use crate::runtime::{Actor, Location, Slot};

const PATHS_IN_A_MESSAGE: usize = 10;

pub(crate) async fn restore_files(
    actor: Arc<Actor>,
    id: Id,
    turn: Id,
    options: Option<RestoreOptions>,
) -> Result<RestoreResult> {
    let target = Target::Turn(checked_id("turnId", &turn)?);
    let _order = in_order(&actor, &id).await?;
    restore(&actor, &id, target, options.unwrap_or_default()).await
}

pub(crate) async fn undo_restore(actor: Arc<Actor>, id: Id, options: Option<RestoreOptions>) -> Result<RestoreResult> {
    let _order = in_order(&actor, &id).await?;
    restore(&actor, &id, Target::LatestRestore, options.unwrap_or_default()).await
}

/// Restores the files before turns are deleted, if that is wanted. No prompt comes between while the guard is held.
pub(super) async fn before_rewind(
    actor: &Arc<Actor>,
    id: &Id,
    turn: &Id,
    is_wanted: Option<bool>,
) -> Result<Option<OrderGuard>> {
    if is_wanted != Some(true) {
        return Ok(None);
    }
    let order = in_order(actor, id).await?;
    actor.look(|engine| engine.query(id).check_revert(turn))?;
    let RestoreResult { conflicts, .. } = restore(actor, id, Target::Turn(turn.clone()), RestoreOptions::new()).await?;
    if conflicts.is_empty() {
        return Ok(Some(order));
    }
    let message = format!("nothing was changed, because of conflicts in {}; see restoreFiles", listed(&conflicts));
    Err(Error::new(ErrorCode::FileConflict, message))
}

async fn restore(actor: &Arc<Actor>, id: &Id, target: Target, options: RestoreOptions) -> Result<RestoreResult> {
    let _slot = actor.recordings.slot(id).await;
    let location = locate(actor, ErrorCode::InvalidState).await?;
    let cwd = actor.look(|engine| engine.query(id).check_free().map(|()| engine.query(id).cwd().to_owned()))?;
    let (actor, id) = (actor.clone(), id.clone());
    let work = location.run(move |store| {
        // The store knows only of the turns that have checkpoints.
        let check_none = |is_counted| {
            let directories = actor.look(|engine| engine.conversations().directories_where(engine.store(), is_counted));
            let found = directories.iter().find(|other| overlap(other.as_ref(), cwd.as_ref()));
            found.map_or(Ok(()), |other| Err(running_in(other.as_ref())))
        };
        check_none(|view| view.busy)?;
        // The retry would go on from work that is no longer there.
        let waiting = actor.look(|engine| engine.directories_awaiting_retry());
        if let Some(other) = waiting.iter().find(|other| overlap(other.as_ref(), cwd.as_ref())) {
            let message = format!("a run is waiting to retry in {other}; wait for it or interrupt it");
            return Err(Error::new(ErrorCode::Busy, message));
        }
        store.restore(&id, cwd.as_ref(), &target, &options, &|| check_none(|view| view.active_turn_id.is_some()))
    });
    work.await
}

pub(crate) async fn read_turn_diff(actor: Arc<Actor>, id: Id, turn: Id) -> Result<TurnDiff> {
    let turn = checked_id("turnId", &turn)?;
    loaded(&actor, &id).await?;
    let _slot = actor.recordings.slot(&id).await;
    let (cwd, active) =
        actor.look(|engine| (engine.query(&id).cwd().to_owned(), engine.view(&id).active_turn_id.clone()));
    if active.as_ref() == Some(&turn) {
        return Err(running_in(cwd.as_ref()));
    }
    locate(&actor, ErrorCode::InvalidState).await?.run(move |store| store.diff(&id, cwd.as_ref(), &turn)).await
}

/// A goal and a realtime session start turns that cannot be held back, so this finds out beforehand whether they can have
/// checkpoints. It also stores the files, which makes the first of those checkpoints quick.
pub(super) async fn prepare(actor: &Actor, id: &Id) -> Result<()> {
    if !actor.look(|engine| engine.query(id).has_checkpoints()) {
        return Ok(());
    }
    let mut slot = actor.recordings.slot(id).await;
    if slot.recording.is_none() {
        let cwd = actor.look(|engine| engine.query(id).cwd().to_owned());
        begin(actor, id, &mut slot, cwd).await?;
        if let Some((location, recording)) = actor.recordings.location().zip(slot.recording.take()) {
            location.run(|store| store.cancel(recording)).await?;
        }
    }
    Ok(())
}

/// The store, or an error with this code if the server is on another machine.
async fn locate(actor: &Actor, code: ErrorCode) -> Result<Arc<Location>> {
    let elsewhere = || Error::new(code, "checkpoints need a server on this machine, reached by stdio or a unix socket");
    let location = actor.recordings.location().ok_or_else(elsewhere)?;
    if !location.is_confirmed.load(Ordering::Relaxed) {
        // A command such as `ssh` may lead to a machine that has directories with the same paths as ours.
        let path = location.run(|store| store.machine_file()).await?;
        if let Some(path) = path.as_deref().and_then(Path::to_str) {
            let request = RawRequest { method: "fs/getMetadata".into(), params: json!({ "path": path }) };
            match actor.call(request).await {
                Err(error) if error.rpc_code.is_none() => return Err(error),
                // These are the numbers of a missing file, and on Windows of a missing directory.
                Err(error) if ["(os error 2)", "(os error 3)"].iter().any(|it| error.message.contains(it)) => {
                    return Err(elsewhere());
                }
                _ => location.is_confirmed.store(true, Ordering::Relaxed),
            }
        }
    }
    Ok(location)
}

/// Does what the engine has asked for. Only the checkpoint before a turn has a caller to fail.
pub(super) async fn take_step(actor: &Actor, id: &Id, step: CheckpointStep) {
    let mut slot = actor.recordings.slot(id).await;
    match step {
        CheckpointStep::Begin(cwd, then) => {
            end(actor, id, &mut slot, None).await;
            let begun = begin(actor, id, &mut slot, cwd).await;
            actor.act(|engine| then(engine, begun));
        }
        CheckpointStep::End(turn) => end(actor, id, &mut slot, turn).await,
        CheckpointStep::Name(turn) => {
            let Some((location, recording)) = actor.recordings.location().zip(slot.recording.take()) else { return };
            let named = location.run(move |store| store.name(&recording, &turn).map(|()| recording)).await;
            slot.recording = reported(actor, id, "the turn cannot be undone", named);
        }
        CheckpointStep::Cancel => {
            let Some((location, recording)) = actor.recordings.location().zip(slot.recording.take()) else { return };
            reported(actor, id, "a checkpoint was not dropped", location.run(|store| store.cancel(recording)).await);
        }
        CheckpointStep::Abandon => slot.recording = None,
        CheckpointStep::Forget => {
            let (Slot { recording, .. }, own_id) = (std::mem::take(&mut *slot), id.clone());
            let Some(location) = actor.recordings.location() else { return };
            let freed = location.run(move |store| store.forget(&own_id, recording)).await;
            reported(actor, id, "a deleted conversation's checkpoints were not freed", freed);
        }
    }
}

async fn begin(actor: &Actor, id: &Id, slot: &mut Slot, cwd: String) -> Result<()> {
    slot.is_ephemeral = actor.look(|engine| engine.query(id).is_ephemeral());
    let own_id = id.clone();
    let begun = async {
        locate(actor, ErrorCode::CheckpointFailed).await?.run(move |store| store.begin(&own_id, cwd.as_ref())).await
    };
    let recording = begun.await.map_err(|error| match error.code {
        ErrorCode::Closed | ErrorCode::ConnectionLost => error,
        _ => Error::new(ErrorCode::CheckpointFailed, format!("no checkpoint could be taken: {error}")),
    })?;
    if !recording.unrecorded.is_empty() {
        let message = format!("undo leaves out what is too large or unreadable: {}", listed(&recording.unrecorded));
        actor.act(|engine| engine.events().warn_about(id, "checkpoint_incomplete", message));
    }
    slot.recording = Some(recording);
    Ok(())
}

/// Ends the open recording, if there is one, and lets the outcome of `turn` go.
async fn end(actor: &Actor, id: &Id, slot: &mut Slot, turn: Option<Id>) {
    let mut upkeep = None;
    if let Some((location, recording)) = actor.recordings.location().zip(slot.recording.take()) {
        let directory = recording.directory().to_owned();
        let ended = location.run(|store| store.end(recording)).await;
        upkeep =
            reported(actor, id, "the turn's changes will count as conflicts", ended).map(|()| (location, directory));
    }
    turn.inspect(|turn| actor.act(|engine| engine.conversation(id).finish_recording(turn)));
    if let Some((location, directory)) = upkeep {
        let pruned = location.run(move |store| store.prune(&directory)).await;
        reported(actor, id, "the checkpoint store was not pruned", pruned);
    }
}

fn reported<T>(actor: &Actor, id: &Id, consequence: &str, result: Result<T>) -> Option<T> {
    let warn = |error: &Error| {
        actor.act(|engine| engine.events().warn_about(id, "checkpoint_failed", format!("{consequence}: {error}")));
    };
    result.inspect_err(warn).ok()
}

fn listed(paths: &[String]) -> String {
    match paths.split_at_checked(PATHS_IN_A_MESSAGE) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => paths.join(", "),
    }
}
