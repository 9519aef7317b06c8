//! Reading Codex's settings for the host, and changing the user's config file when the host asks.

use std::sync::Arc;

use super::checks::{check_directory, checked_cwd, checked_text};
use super::connection::ready;
use crate::model::*;
use crate::protocol::{self, ReadConfig, WriteConfig, unreadable};
use crate::runtime::Actor;

pub(crate) async fn read(actor: Arc<Actor>, options: Option<ReadConfigOptions>) -> Result<EffectiveConfig> {
    let cwd = options.unwrap_or_default().cwd;
    let cwd = checked_cwd(&actor.options, cwd.as_deref().or(actor.options.cwd.as_deref()))?;
    ready(&actor).await?;
    check_directory(&actor, "cwd", cwd.as_deref())?;
    // As for a conversation, no directory means the server's own.
    let read = actor.call(ReadConfig { cwd: cwd.unwrap_or_else(|| ".".into()), include_layers: false }).await?;
    read.into_model().ok_or_else(|| unreadable(ReadConfig::METHOD, "it holds no settings"))
}

pub(crate) async fn write(
    actor: Arc<Actor>,
    key: String,
    value: Json,
    options: Option<WriteConfigOptions>,
) -> Result<ConfigWritten> {
    if value.is_null() {
        return Err(Error::invalid("`value` is required; removeConfig takes a setting out"));
    }
    let merges = options.is_some_and(|options| options.merge == Some(true));
    change(&actor, &key, value, if merges { "upsert" } else { "replace" }).await
}

pub(crate) async fn remove(actor: Arc<Actor>, key: String) -> Result<ConfigWritten> {
    change(&actor, &key, Json::Null, "replace").await
}

async fn change(actor: &Arc<Actor>, key: &str, value: Json, merge_strategy: &'static str) -> Result<ConfigWritten> {
    let key_path = checked_text("key", key)?;
    ready(actor).await?;
    let secrets = protocol::secrets_in(&key_path, &value);
    let changed = actor.call(WriteConfig { key_path, value, merge_strategy }).await;
    let changed = changed.map_err(|error| Error { message: protocol::redact(&error.message, &secrets), ..error })?;
    // The setting may bear on any directory's skills and permission profiles.
    actor.act(|engine| engine.catalogs().forget_directories());
    Ok(changed.into_model())
}
