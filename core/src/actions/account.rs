//! Signing in and out, and the loads that follow from who is signed in.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::checks::checked_text;
use super::connection::ready;
use super::{catalog, list, open};
use crate::engine::Engine;
use crate::model::*;
use crate::protocol::{CancelLogin, Logout, StartLogin, unreadable};
use crate::runtime::Actor;

pub(crate) async fn refresh(actor: Arc<Actor>) -> Result<()> {
    ready(&actor).await?;
    read_account(&actor, true).await?;
    open::select_latest(&actor).await
}

/// Reads the account, and the rest only if it is another one.
pub(super) async fn reload_if_changed(actor: &Arc<Actor>) -> Result<()> {
    read_account(actor, false).await?;
    open::select_latest(actor).await
}

/// Reads the account and then all that start-up loads. No hook of the host's runs meanwhile.
pub(super) async fn read_account(actor: &Arc<Actor>, always_load: bool) -> Result<()> {
    let _gate = actor.account_gate.lock().await;
    actor.act(|engine| engine.account().read()).await?;
    if actor.act(|engine| engine.account().is_signed_out()) {
        return Ok(());
    }
    let is_first = actor.act(|engine| engine.catalogs().begin_loading());
    if !is_first && !always_load {
        return Ok(());
    }
    let rate_limits = async {
        if actor.act(|engine| engine.account().read_rate_limits(None)).await.is_err() {
            actor.act(|engine| engine.account().publish_rate_limits(None));
        }
    };
    let ((), (), listed) = tokio::join!(catalog::load(actor), rate_limits, list::reload(actor));
    listed?;
    actor.act(|engine| {
        if engine.catalogs().end_loading() {
            engine.list().await_selection();
        }
    });
    Ok(())
}

pub(crate) async fn login_with_api_key(actor: Arc<Actor>, api_key: Secret) -> Result<()> {
    let api_key = checked_text("apiKey", api_key.expose())?;
    ready(&actor).await?;
    start_login::<Json>(&actor, StartLogin::with_api_key(api_key)).await?;
    reload_if_changed(&actor).await
}

pub(crate) async fn start_browser_login(actor: Arc<Actor>) -> Result<ChatgptLogin> {
    ready(&actor).await?;
    let _gate = actor.account_gate.lock().await;
    match actor.act(|engine| engine.account().pending_browser_login()) {
        Some(login) => Ok(login),
        None => {
            let login: ChatgptLogin = start_login(&actor, StartLogin::BROWSER).await?;
            actor.act(|engine| engine.account().note_browser_login(login.clone()));
            Ok(login)
        }
    }
}

pub(crate) async fn start_device_code_login(actor: Arc<Actor>) -> Result<DeviceCodeLogin> {
    ready(&actor).await?;
    start_login(&actor, StartLogin::DEVICE_CODE).await
}

async fn start_login<T: DeserializeOwned + Send + 'static>(actor: &Actor, request: StartLogin) -> Result<T> {
    let sent = request.clone();
    let then = move |engine: &mut Engine, response: Result<Json>| {
        let started = response.and_then(|response| {
            Ok((
                sent.state_after(&response)?,
                json::decode(response).map_err(|cause| unreadable(StartLogin::METHOD, cause))?,
            ))
        });
        let (state, result) = match started {
            Ok((state, login)) => (state, Ok(login)),
            Err(error) => (LoginState::failed(&error), Err(error)),
        };
        // The outcome can overtake the response.
        if engine.account().login().status == LoginStatus::Starting {
            engine.account().set_login(state);
        }
        result
    };
    let pending = actor.act(|engine| {
        engine.account().set_login(LoginState { status: LoginStatus::Starting, ..LoginState::default() });
        engine.request(request, then)
    });
    pending.await
}

pub(crate) async fn cancel_login(actor: Arc<Actor>, login_id: Option<String>) -> Result<()> {
    let login_id = login_id.map(|id| checked_text("loginId", &id)).transpose()?;
    ready(&actor).await?;
    let Some(login_id) = login_id.or_else(|| actor.act(|engine| engine.account().login().login_id.clone())) else {
        return Err(Error::new(ErrorCode::InvalidState, "no sign-in is under way"));
    };
    let pending = actor.act(|engine| {
        engine.request(CancelLogin { login_id: login_id.clone() }, move |engine, response| {
            let status = if response?.status == "notFound" { LoginStatus::Idle } else { LoginStatus::Cancelled };
            if engine.account().login().login_id.as_ref().is_none_or(|current| *current == login_id) {
                engine.account().set_login(LoginState { status, ..LoginState::default() });
            }
            Ok(())
        })
    });
    pending.await
}

pub(crate) async fn logout(actor: Arc<Actor>) -> Result<()> {
    ready(&actor).await?;
    actor.call(Logout(())).await?;
    actor.act(|engine| engine.account().set_login(LoginState::default()));
    reload_if_changed(&actor).await
}

pub(crate) async fn read_rate_limits(actor: Arc<Actor>, options: Option<ReadRateLimitsOptions>) -> Result<RateLimits> {
    ready(&actor).await?;
    actor.act(|engine| engine.account().read_rate_limits(options)).await
}
