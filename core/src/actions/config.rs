//! The user's own settings: reading them, recording trust in them, and asking the server what they come to.

use std::sync::Arc;

use crate::engine::{Choice, Setup, Wanted};
use crate::model::*;
use crate::protocol::{
    self, ReadConfig, ReportedAccess, Request, StartThread, ThreadOpened, ThreadOptions, UserConfig, WriteConfig,
    unreadable,
};
use crate::runtime::Actor;

/// The settings for a directory, under the `config` of a thread's request. They are read afresh for each
/// conversation, because the user may edit them at any time.
pub(super) async fn read(actor: &Actor, cwd: Option<&str>, overrides: &JsonObject) -> Result<Arc<UserConfig>> {
    // A thread with no directory works in the server's, whose own config counts only if it is named here.
    let cwd = cwd.unwrap_or(".");
    let result = actor.call(ReadConfig { cwd: cwd.into(), include_layers: true }).await?;
    let config = UserConfig::read(result, overrides, cwd)?;
    actor.act(|engine| engine.catalogs().note_config(&config));
    Ok(config.into())
}

/// Records a directory as trusted, with the folders around it whose config was ignored, and gives the settings that
/// then hold. A folder that the user marked as untrusted stays so.
pub(super) async fn trust(
    actor: &Actor,
    cwd: Option<&str>,
    overrides: &JsonObject,
    config: Arc<UserConfig>,
) -> Result<Arc<UserConfig>> {
    let folders = config.ignored_folders.iter().map(String::as_str).chain(cwd);
    let folders: Vec<&str> = folders.filter(|folder| !config.has_marked(folder) && !config.distrusts(folder)).collect();
    if folders.is_empty() {
        return Ok(config);
    }
    actor.call(WriteConfig::trusting(&folders)).await?;
    actor.act(|engine| engine.catalogs().forget_directories());
    read(actor, cwd, overrides).await
}

/// Adds what follows from the user's settings to the `config` of a start, fork or resume.
pub(super) fn add_to(params: &mut ThreadOptions, setup: &Setup, options: &SurfaceOptions) {
    params.add_profiles(&setup.config);
    // Each prompt names it too. This is for the turns that have none, such as a goal's.
    let summary = setup.reasoning_summary(options);
    if setup.config.reasoning_summary != Some(summary) {
        params.set_reasoning_summary(summary);
    }
}

/// What a wish for access comes to in a directory.
pub(super) async fn choose(
    actor: &Actor,
    wanted: Wanted,
    cwd: Option<&str>,
    overrides: &JsonObject,
    config: &UserConfig,
) -> Result<Choice> {
    let implied = async || {
        let options = trial_options(cwd, overrides.clone(), config);
        let request = StartThread { ephemeral: Some(true), options, ..StartThread::default() };
        Choice::confirmed(&try_out(actor, request).await?)
            .ok_or_else(|| unreadable(StartThread::METHOD, "it names no access"))
    };
    Ok(match wanted {
        Wanted::Configured => Choice::configured(implied().await?, config),
        Wanted::Chosen(choice) if choice.may_be_distrusted(config) => {
            choice.under(config).with_distrust_of(&implied().await?)
        }
        Wanted::Chosen(choice) => choice.under(config),
    })
}

/// The options of a thread that is opened only to learn what the server makes of its settings.
pub(super) fn trial_options(cwd: Option<&str>, overrides: JsonObject, config: &UserConfig) -> ThreadOptions {
    // Settings that let the thread write would have the server trust the directory.
    let permissions = config.level.map(|_| protocol::built_in_profile(PermissionMode::ReadOnly).into());
    ThreadOptions { cwd: cwd.map(String::from), permissions, config: overrides, ..ThreadOptions::default() }
        .for_trial(config)
}

/// Opens a thread that is never stored and runs nothing, to learn from the response what access it gets.
pub(super) async fn try_out(actor: &Actor, request: impl Request<Response = ThreadOpened>) -> Result<ReportedAccess> {
    Ok(actor.act(|engine| engine.open_and_leave(request)).await?.settings.access())
}
