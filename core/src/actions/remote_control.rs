//! Remote control. These pass straight through; the server reports changes by its own notification.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::checks::checked_text;
use super::connection::ready;
use crate::model::*;
use crate::runtime::Actor;

async fn call<T: DeserializeOwned>(actor: Arc<Actor>, method: &str, params: Json) -> Result<T> {
    ready(&actor).await?;
    actor.call_for(&format!("remoteControl/{method}"), params).await
}

pub(crate) async fn read_status(actor: Arc<Actor>) -> Result<RemoteControlStatus> {
    call(actor, "status/read", Json::Null).await
}

pub(crate) async fn enable(actor: Arc<Actor>, options: Option<RemoteControlOptions>) -> Result<RemoteControlStatus> {
    call(actor, "enable", json!(options)).await
}

pub(crate) async fn disable(actor: Arc<Actor>, options: Option<RemoteControlOptions>) -> Result<RemoteControlStatus> {
    call(actor, "disable", json!(options)).await
}

pub(crate) async fn start_pairing(
    actor: Arc<Actor>,
    options: Option<RemoteControlPairingOptions>,
) -> Result<RemoteControlPairing> {
    call(actor, "pairing/start", json!(options.unwrap_or_default())).await
}

pub(crate) async fn read_pairing_status(
    actor: Arc<Actor>,
    codes: Option<RemoteControlPairingCodes>,
) -> Result<RemoteControlPairingStatus> {
    call(actor, "pairing/status", json!(codes.unwrap_or_default())).await
}

pub(crate) async fn list_clients(
    actor: Arc<Actor>,
    mut query: RemoteControlClientsQuery,
) -> Result<RemoteControlClients> {
    query.environment_id = checked_text("environmentId", &query.environment_id)?;
    call(actor, "client/list", json!(query)).await
}

pub(crate) async fn revoke_client(actor: Arc<Actor>, mut client: RemoteControlClientRef) -> Result<()> {
    client.environment_id = checked_text("environmentId", &client.environment_id)?;
    client.client_id = checked_text("clientId", &client.client_id)?;
    call::<Json>(actor, "client/revoke", json!(client)).await.map(drop)
}
