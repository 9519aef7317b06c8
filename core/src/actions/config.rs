//! The user's own settings: reading them, recording trust in them, and asking the server what they come to.

use std::sync::Arc;

use serde_json::json;

use crate::engine::{Choice, Setup, Wanted, compact, unreadable};
use crate::model::*;
use crate::project::{self, UserConfig};
use crate::runtime::Actor;

/// The settings for a directory, under the `config` of a thread's request. They are read afresh for each
/// conversation, because the user may edit them at any time.
pub(super) async fn read(actor: &Actor, cwd: Option<&str>, overrides: &Json) -> Result<Arc<UserConfig>> {
    // A thread with no directory works in the server's, whose own config counts only if it is named here.
    let cwd = cwd.unwrap_or(".");
    let result = actor.call("config/read", json!({ "cwd": cwd, "includeLayers": true })).await?;
    if !result["config"].is_object() {
        return Err(unreadable("config/read", "it holds no settings"));
    }
    let config = UserConfig::read(&result, overrides, cwd);
    actor.act(|engine| engine.catalogs().note_config(&config));
    Ok(config.into())
}

/// Records a directory as trusted, with the folders around it whose config was ignored, and gives the settings that
/// then hold. A folder that the user marked as untrusted stays so.
pub(super) async fn trust(
    actor: &Actor,
    cwd: Option<&str>,
    overrides: &Json,
    config: Arc<UserConfig>,
) -> Result<Arc<UserConfig>> {
    let folders = config.ignored_folders.iter().map(String::as_str).chain(cwd);
    let folders = folders.filter(|folder| !config.has_marked(folder) && !config.distrusts(folder));
    let projects: JsonObject = folders.map(|folder| (folder.into(), json!({ "trust_level": "trusted" }))).collect();
    if projects.is_empty() {
        return Ok(config);
    }
    let params = json!({ "keyPath": "projects", "value": projects, "mergeStrategy": "upsert" });
    actor.call("config/value/write", params).await?;
    actor.act(|engine| engine.catalogs().forget_directories());
    read(actor, cwd, overrides).await
}

/// Adds what follows from the user's settings to the `config` of a start, fork or resume.
pub(super) fn add_to(params: &mut Json, setup: &Setup, options: &SurfaceOptions) {
    add_profiles(params, &setup.config);
    // Each prompt names it too. This is for the turns that have none, such as a goal's.
    let summary = setup.reasoning_summary(options);
    if setup.config.reasoning_summary != Some(summary) {
        params["config"]["model_reasoning_summary"] = json!(summary);
    }
}

pub(super) fn add_profiles(params: &mut Json, config: &UserConfig) {
    for (id, definition) in config.derived_profiles() {
        // The server applies the keys in no fixed order, so a whole table would replace a dotted key below it.
        match params["config"]["permissions"].is_object() {
            true => params["config"]["permissions"][id] = definition,
            false => params["config"][format!("permissions.{id}")] = definition,
        }
    }
}

/// What a wish for access comes to in a directory.
pub(super) async fn choose(
    actor: &Actor,
    wanted: Wanted,
    cwd: Option<&str>,
    overrides: &Json,
    config: &UserConfig,
) -> Result<Choice> {
    let implied = async || {
        // Settings that let the thread write would have the server trust the directory.
        let permissions = config.level.map(|_| project::built_in_profile(PermissionMode::ReadOnly));
        let params = json!({ "cwd": cwd, "permissions": permissions, "config": overrides });
        let response = try_out(actor, "thread/start", compact(params), config).await?;
        Choice::confirmed(&response).ok_or_else(|| unreadable("thread/start", "it names no access"))
    };
    Ok(match wanted {
        Wanted::Configured => Choice::configured(implied().await?, config),
        Wanted::Chosen(choice) if choice.may_be_distrusted(config) => {
            choice.under(config).with_distrust_of(&implied().await?)
        }
        Wanted::Chosen(choice) => choice.under(config),
    })
}

/// Opens a thread that is never stored and runs nothing, to learn from the response what access it gets.
pub(super) async fn try_out(actor: &Actor, method: &str, mut params: Json, config: &UserConfig) -> Result<Json> {
    params["ephemeral"] = true.into();
    if let Some(overrides) = params["config"].as_object_mut() {
        overrides.retain(|key, _| !key.starts_with("mcp_servers"));
    } else {
        params["config"] = json!({});
    }
    for name in config.mcp_servers.iter().filter(|name| !name.contains('.')) {
        params["config"][format!("mcp_servers.{name}.enabled")] = false.into();
    }
    params["config"]["suppress_unstable_features_warning"] = true.into();
    actor.act(|engine| engine.open_and_leave(method, params)).await
}
