//! The signed-in account and its rate limits.

use serde_json::json;

use super::{Engine, Job, Pending, invalid_state, text_at, unreadable};
use crate::model::*;
use crate::project;

/// What makes one account another. A change of plan does not.
fn identity(authentication: &Authentication) -> Option<Account> {
    match authentication.account.clone()? {
        Account::Chatgpt(account) => Some(Account::Chatgpt(ChatgptAccount { plan_type: String::new(), ..account })),
        other => Some(other),
    }
}

impl LoginState {
    pub(crate) fn failed(error: &Error) -> Self {
        Self { status: LoginStatus::Error, error: Some(error.message.clone()), ..Self::default() }
    }
}

impl Engine {
    pub fn authentication(&self) -> &Authentication {
        &self.store.surface().authentication
    }

    pub fn is_signed_out(&self) -> bool {
        self.authentication().account.is_none() && self.authentication().requires_openai_auth == Some(true)
    }

    fn update_authentication(&mut self, change: impl FnOnce(&mut Authentication)) {
        let mut authentication = self.authentication().clone();
        change(&mut authentication);
        if authentication != *self.authentication() {
            self.emit_surface(Payload::AuthenticationChanged(AuthenticationChanged { authentication }.into()));
        }
    }

    pub fn set_login(&mut self, login: LoginState) {
        self.update_authentication(|authentication| authentication.login = login);
    }

    pub fn pending_browser_login(&self) -> Option<ChatgptLogin> {
        let LoginState { status, login_id, .. } = &self.authentication().login;
        self.browser_login
            .clone()
            .filter(|it| *status == LoginStatus::Pending && Some(&it.login_id) == login_id.as_ref())
    }

    /// A sign-in lives in the server's process, and is lost with it.
    pub(super) fn fail_pending_login(&mut self, error: &Error) {
        if self.authentication().login.status == LoginStatus::Pending {
            self.set_login(LoginState::failed(error));
        }
    }

    pub fn read_account(&mut self) -> Pending<()> {
        self.update_authentication(|it| (it.status, it.error) = (CatalogStatus::Loading, None));
        self.request("account/read", json!({ "refreshToken": false }), |engine, response| {
            let response = response.inspect_err(|error| {
                engine.update_authentication(|it| {
                    (it.status, it.error) = (CatalogStatus::Error, Some(error.message.clone()))
                });
            })?;
            let old = engine.authentication().clone();
            engine.update_authentication(|it| {
                (it.status, it.error) = (CatalogStatus::Loaded, None);
                it.account = project::account(&response["account"]);
                it.requires_openai_auth = response["requiresOpenaiAuth"].as_bool();
            });
            if engine.catalog.has_loaded
                && (engine.is_signed_out() || identity(&old) != identity(engine.authentication()))
            {
                engine.leave_account();
            }
            Ok(())
        })
    }

    /// One account's conversations and catalogs must not show under another.
    fn leave_account(&mut self) {
        self.account_epoch = self.next_epoch();
        for id in self.conversation_ids() {
            if self.is_loaded(&id) {
                self.submit("thread/unsubscribe", json!({ "threadId": id }), Box::new(|_, _| {}));
            }
            self.remove(&id, RemovalReason::Unlisted);
            self.depart(&id, true);
        }
        self.clear_catalogs();
        self.publish_rate_limits(None);
    }

    pub(super) fn on_login_completed(&mut self, params: &Json) {
        let (login_id, current) = (text_at(params, "loginId"), self.authentication().login.clone());
        // A sign-in that was cancelled or replaced still reports its failure.
        let is_stale = current.status == LoginStatus::Cancelled
            || (login_id.is_some() && current.login_id.is_some() && login_id != current.login_id);
        if params["success"] == true {
            self.set_login(LoginState { status: LoginStatus::Completed, login_id, ..LoginState::default() });
            self.jobs.push(Job::RefreshAccount);
        } else if !is_stale {
            let error = text_at(params, "error").unwrap_or_else(|| "signing in failed".into());
            let error = Some(crate::transport::redact(&error, &[]));
            self.set_login(LoginState { status: LoginStatus::Error, login_id, auth_url: None, error });
        }
    }

    pub fn read_rate_limits(&mut self, params: Json) -> Pending<RateLimits> {
        const METHOD: &str = "account/rateLimits/read";
        let epoch = self.account_epoch;
        self.request(METHOD, params, move |engine, response| {
            let limits = project::rate_limits(&response?).ok_or_else(|| unreadable(METHOD, "it holds no limits"))?;
            if engine.account_epoch != epoch {
                return Err(invalid_state("the account changed while its rate limits were being read"));
            }
            engine.publish_rate_limits(Some(limits.clone()));
            Ok(limits)
        })
    }

    pub(super) fn on_rate_limits(&mut self, params: &Json) {
        if let Some(merged) = project::merge_rate_limits(self.store.surface().rate_limits.as_ref(), params) {
            self.publish_rate_limits(Some(merged));
        }
    }

    pub fn publish_rate_limits(&mut self, rate_limits: Option<RateLimits>) {
        self.emit_surface(Payload::RateLimitsChanged(RateLimitsChanged { rate_limits }.into()));
    }
}
