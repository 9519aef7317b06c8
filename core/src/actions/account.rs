//! Signing in and out, and the loads that follow from who is signed in.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::json;

use super::checks::checked_text;
use super::connection::ready;
use super::{catalog, list, open};
use crate::engine::{Engine, text_at, unreadable};
use crate::model::*;
use crate::runtime::Actor;

const LOGIN: &str = "account/login/start";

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
        if actor.act(|engine| engine.account().read_rate_limits(Json::Null)).await.is_err() {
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
    let completed = |_: &Json| Ok(LoginState { status: LoginStatus::Completed, ..LoginState::default() });
    start_login::<Json>(&actor, json!({ "type": "apiKey", "apiKey": api_key }), completed).await?;
    reload_if_changed(&actor).await
}

pub(crate) async fn start_browser_login(actor: Arc<Actor>) -> Result<ChatgptLogin> {
    ready(&actor).await?;
    let _gate = actor.account_gate.lock().await;
    match actor.act(|engine| engine.account().pending_browser_login()) {
        Some(login) => Ok(login),
        None => {
            let login: ChatgptLogin =
                start_login(&actor, json!({ "type": "chatgpt" }), |it| pending(it, "authUrl")).await?;
            actor.act(|engine| engine.account().note_browser_login(login.clone()));
            Ok(login)
        }
    }
}

pub(crate) async fn start_device_code_login(actor: Arc<Actor>) -> Result<DeviceCodeLogin> {
    ready(&actor).await?;
    start_login(&actor, json!({ "type": "chatgptDeviceCode" }), |it| pending(it, "verificationUrl")).await
}

/// Hosts open the URL, so only a web address may pass.
fn pending(response: &Json, url_key: &str) -> Result<LoginState> {
    let is_web = |url: &String| url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    let auth_url =
        text_at(response, url_key).filter(is_web).ok_or_else(|| unreadable(LOGIN, "its URL is not http or https"))?;
    Ok(LoginState {
        status: LoginStatus::Pending,
        login_id: text_at(response, "loginId"),
        auth_url: Some(auth_url),
        error: None,
    })
}

async fn start_login<T: DeserializeOwned + Send + 'static>(
    actor: &Actor,
    params: Json,
    state_after: fn(&Json) -> Result<LoginState>,
) -> Result<T> {
    let then = move |engine: &mut Engine, response: Result<Json>| {
        let started = response.and_then(|response| {
            Ok((state_after(&response)?, json::decode(response).map_err(|cause| unreadable(LOGIN, cause))?))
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
        engine.request(LOGIN, params, then)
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
        engine.request("account/login/cancel", json!({ "loginId": login_id }), move |engine, response| {
            let status = if response?["status"] == "notFound" { LoginStatus::Idle } else { LoginStatus::Cancelled };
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
    actor.call("account/logout", Json::Null).await?;
    actor.act(|engine| engine.account().set_login(LoginState::default()));
    reload_if_changed(&actor).await
}

pub(crate) async fn read_rate_limits(actor: Arc<Actor>, options: Option<ReadRateLimitsOptions>) -> Result<RateLimits> {
    ready(&actor).await?;
    actor.act(|engine| engine.account().read_rate_limits(json!(options))).await
}
