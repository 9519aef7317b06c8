//! The signed-in account and its rate limits.

use crate::engine::context::{Context, Pending};
use crate::engine::{Job, invalid_state};
use crate::model::*;
use crate::protocol::{self, AccountRead, LoginCompleted, RateLimitsUpdated, ReadAccount, ReadRateLimits, unreadable};

#[derive(Default)]
pub(crate) struct AccountState {
    /// The latest sign-in that was started for a browser.
    browser_login: Option<ChatgptLogin>,
    /// Changes when the account does.
    epoch: u64,
}

pub(crate) struct AccountMut<'a> {
    own: &'a mut AccountState,
    cx: &'a mut Context,
}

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

impl<'a> AccountMut<'a> {
    pub fn new(own: &'a mut AccountState, cx: &'a mut Context) -> Self {
        Self { own, cx }
    }

    fn authentication(&self) -> &Authentication {
        &self.cx.surface().authentication
    }

    pub fn login(&self) -> &LoginState {
        &self.authentication().login
    }

    /// Changes when the account does.
    pub fn epoch(&self) -> u64 {
        self.own.epoch
    }

    pub fn is_signed_out(&self) -> bool {
        self.authentication().account.is_none() && self.authentication().requires_openai_auth == Some(true)
    }

    fn update(&mut self, change: impl FnOnce(&mut Authentication)) {
        let mut authentication = self.authentication().clone();
        change(&mut authentication);
        if authentication != *self.authentication() {
            let changed = AuthenticationChanged { authentication };
            self.cx.events.emit_surface(Payload::AuthenticationChanged(changed.into()));
        }
    }

    pub fn set_login(&mut self, login: LoginState) {
        self.update(|authentication| authentication.login = login);
    }

    pub fn note_browser_login(&mut self, login: ChatgptLogin) {
        self.own.browser_login = Some(login);
    }

    pub fn pending_browser_login(&self) -> Option<ChatgptLogin> {
        let LoginState { status, login_id, .. } = self.login();
        let is_pending =
            |login: &ChatgptLogin| *status == LoginStatus::Pending && Some(&login.login_id) == login_id.as_ref();
        self.own.browser_login.clone().filter(is_pending)
    }

    /// A sign-in lives in the server's process, and is lost with the server.
    pub fn fail_pending_login(&mut self, error: &Error) {
        if self.login().status == LoginStatus::Pending {
            self.set_login(LoginState::failed(error));
        }
    }

    pub fn read(&mut self) -> Pending<()> {
        self.update(|it| (it.status, it.error) = (CatalogStatus::Loading, None));
        self.cx.request(ReadAccount { refresh_token: false }, |engine, response| {
            if engine.account().take(response)? {
                engine.leave_account();
            }
            Ok(())
        })
    }

    /// Returns whether the account that was signed in is so no longer.
    fn take(&mut self, response: Result<AccountRead>) -> Result<bool> {
        let response = response.inspect_err(|error| {
            self.update(|it| (it.status, it.error) = (CatalogStatus::Error, Some(error.message.clone())));
        })?;
        let old = identity(self.authentication());
        self.update(|it| {
            (it.status, it.error) = (CatalogStatus::Loaded, None);
            it.account = response.account.into_model();
            it.requires_openai_auth = response.requires_openai_auth;
        });
        Ok(self.is_signed_out() || old != identity(self.authentication()))
    }

    /// Drops the last account's rate limits, with any that are still being read.
    pub fn clear_rate_limits(&mut self) {
        self.own.epoch = self.cx.next_epoch();
        self.publish_rate_limits(None);
    }

    pub fn on_login_completed(&mut self, LoginCompleted { login_id, success, error }: LoginCompleted) {
        let current = self.login();
        // A sign-in that was cancelled or replaced still reports its failure.
        let is_stale = current.status == LoginStatus::Cancelled
            || (login_id.is_some() && current.login_id.is_some() && login_id != current.login_id);
        if success {
            self.set_login(LoginState { status: LoginStatus::Completed, login_id, ..LoginState::default() });
            self.cx.jobs.push(Job::RefreshAccount);
        } else if !is_stale {
            let error = error.unwrap_or_else(|| "signing in failed".into());
            let error = Some(protocol::redact(&error, &[]));
            self.set_login(LoginState { status: LoginStatus::Error, login_id, auth_url: None, error });
        }
    }

    pub fn read_rate_limits(&mut self, options: Option<ReadRateLimitsOptions>) -> Pending<RateLimits> {
        let epoch = self.own.epoch;
        self.cx.request(ReadRateLimits(options), move |engine, response| {
            let limits =
                response?.into_model().ok_or_else(|| unreadable(ReadRateLimits::METHOD, "it holds no limits"))?;
            let mut account = engine.account();
            if account.own.epoch != epoch {
                return Err(invalid_state("the account changed while its rate limits were being read"));
            }
            account.publish_rate_limits(Some(limits.clone()));
            Ok(limits)
        })
    }

    pub fn on_rate_limits(&mut self, update: RateLimitsUpdated) {
        if let Some(merged) = update.over(self.cx.surface().rate_limits.as_ref()) {
            self.publish_rate_limits(Some(merged));
        }
    }

    pub fn publish_rate_limits(&mut self, rate_limits: Option<RateLimits>) {
        self.cx.events.emit_surface(Payload::RateLimitsChanged(RateLimitsChanged { rate_limits }.into()));
    }
}
