//! Remote control. These pass straight through; the server reports changes by its own notification.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::checks::checked_text;
use super::connection::ready;
use crate::model::*;
use crate::protocol::{
    DisableRemoteControl, EnableRemoteControl, ListRemoteClients, ReadPairing, ReadRemoteControl, Request,
    RevokeRemoteClient, StartPairing, unreadable,
};
use crate::runtime::Actor;

async fn call<T: DeserializeOwned>(actor: Arc<Actor>, request: impl Request<Response = Json>) -> Result<T> {
    ready(&actor).await?;
    let method = request.method().to_owned();
    json::decode(actor.call(request).await?).map_err(|cause| unreadable(&method, cause))
}

pub(crate) async fn read_status(actor: Arc<Actor>) -> Result<RemoteControlStatus> {
    call(actor, ReadRemoteControl(())).await
}

pub(crate) async fn enable(actor: Arc<Actor>, options: Option<RemoteControlOptions>) -> Result<RemoteControlStatus> {
    call(actor, EnableRemoteControl(options)).await
}

pub(crate) async fn disable(actor: Arc<Actor>, options: Option<RemoteControlOptions>) -> Result<RemoteControlStatus> {
    call(actor, DisableRemoteControl(options)).await
}

pub(crate) async fn start_pairing(
    actor: Arc<Actor>,
    options: Option<RemoteControlPairingOptions>,
) -> Result<RemoteControlPairing> {
    call(actor, StartPairing(options.unwrap_or_default())).await
}

pub(crate) async fn read_pairing_status(
    actor: Arc<Actor>,
    codes: Option<RemoteControlPairingCodes>,
) -> Result<RemoteControlPairingStatus> {
    call(actor, ReadPairing(codes.unwrap_or_default())).await
}

pub(crate) async fn list_clients(
    actor: Arc<Actor>,
    mut query: RemoteControlClientsQuery,
) -> Result<RemoteControlClients> {
    query.environment_id = checked_text("environmentId", &query.environment_id)?;
    call(actor, ListRemoteClients(query)).await
}

pub(crate) async fn revoke_client(actor: Arc<Actor>, mut client: RemoteControlClientRef) -> Result<()> {
    client.environment_id = checked_text("environmentId", &client.environment_id)?;
    client.client_id = checked_text("clientId", &client.client_id)?;
    ready(&actor).await?;
    actor.call(RevokeRemoteClient(client)).await.map(drop)
}
