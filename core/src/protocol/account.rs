//! The account and its rate limits.

use super::notifications::RateLimitsUpdated;
use super::read::{Members, view};
use super::requests::StartLogin;
use super::rpc::unreadable;
use super::values::{filled, is_web_address, text_of};
use crate::model::*;

/// The limit that the server means when it names none.
const MAIN_LIMIT: &str = "codex";

incoming! {
    struct AccountRead {
        account: WireAccount,
        requires_openai_auth: Option<bool>,
    }

    struct WireAccount {
        kind as "type": Option<String>,
        email: String,
        plan_type: String,
        uses_codex_managed_credentials: bool,
        credential_source: String,
    }

    struct LoginStarted {
        login_id: Option<String>,
        auth_url: Option<String>,
        verification_url: Option<String>,
    }

    struct RateLimitsRead {
        rate_limits: Option<WireRateLimit>,
        rate_limits_by_limit_id: Option<Members<WireRateLimit>>,
        rate_limit_reset_credits: Option<WireResetCredits>,
    }

    #[derive(PartialEq)]
    struct WireRateLimit {
        limit_id: String,
        limit_name: String,
        plan_type: String,
        rate_limit_reached_type: String,
        primary: Option<RateLimitWindow>,
        secondary: Option<RateLimitWindow>,
        credits: Option<Credits>,
        individual_limit: Option<IndividualLimit>,
    }

    struct WireResetCredits {
        /// A number, or one written as a string.
        available_count: Json,
        credits: Option<Vec<Option<ResetCredit>>>,
    }
}

read_as_in_model!(RateLimitWindow, Credits, IndividualLimit, ResetCredit);

impl WireAccount {
    pub fn into_model(self) -> Option<Account> {
        Some(match &*self.kind? {
            "apiKey" => Account::ApiKey,
            "chatgpt" => Account::Chatgpt(ChatgptAccount {
                email: filled(self.email),
                plan_type: filled(self.plan_type).unwrap_or_else(|| "unknown".into()),
            }),
            "amazonBedrock" => {
                let managed = self.uses_codex_managed_credentials || self.credential_source == "codexManaged";
                let credential_source =
                    if managed { CredentialSource::CodexManaged } else { CredentialSource::AwsManaged };
                Account::AmazonBedrock(AmazonBedrockAccount { credential_source })
            }
            "gcp" => Account::Gcp,
            _ => Account::Other,
        })
    }
}

impl StartLogin {
    pub const BROWSER: Self = Self { kind: "chatgpt", api_key: None };
    pub const DEVICE_CODE: Self = Self { kind: "chatgptDeviceCode", api_key: None };

    pub fn with_api_key(api_key: String) -> Self {
        Self { kind: "apiKey", api_key: Some(api_key) }
    }

    /// The state of the sign-in once the server has given this result. Hosts open its URL, so only a web address passes.
    pub fn state_after(&self, result: &Json) -> Result<LoginState> {
        if self.api_key.is_some() {
            return Ok(LoginState { status: LoginStatus::Completed, ..LoginState::default() });
        }
        let LoginStarted { login_id, auth_url, verification_url } = view(result);
        let url = if self.kind == Self::BROWSER.kind { auth_url } else { verification_url };
        let url = url.filter(|url| is_web_address(url));
        let url = url.ok_or_else(|| unreadable(Self::METHOD, "its URL is not http or https"))?;
        Ok(LoginState { status: LoginStatus::Pending, login_id, auth_url: Some(url), error: None })
    }
}

impl RateLimitsRead {
    pub fn into_model(self) -> Option<RateLimits> {
        let read = |limit: WireRateLimit| limit.over(RateLimitSnapshot::default());
        let by_id = self.rate_limits_by_limit_id.map(|limits| limits.0.into_iter());
        Some(RateLimits {
            rate_limits: read(self.rate_limits?),
            rate_limits_by_limit_id: by_id.map(|limits| limits.map(|(id, limit)| (id, read(limit))).collect()),
            rate_limit_reset_credits: self.rate_limit_reset_credits.map(|resets| ResetCredits {
                available_count: match &resets.available_count {
                    Json::Number(count) => count.to_string(),
                    count => filled(text_of(count)).unwrap_or("0").to_owned(),
                },
                credits: resets.credits.map(|credits| credits.into_iter().flatten().collect()),
            }),
        })
    }
}

impl RateLimitsUpdated {
    /// The limits after this update, or `None` if it holds none.
    pub fn over(self, old: Option<&RateLimits>) -> Option<RateLimits> {
        let update = self.rate_limits.unwrap_or(Some(self.bare).filter(|bare| *bare != WireRateLimit::default()))?;
        let mut limits = old.cloned().unwrap_or_default();
        let main_id = limits.rate_limits.limit_id.clone().unwrap_or_else(|| MAIN_LIMIT.into());
        let named = filled(update.limit_id.clone());
        let id = named.as_ref().unwrap_or(&main_id);
        let is_listed = limits.rate_limits_by_limit_id.as_ref().is_some_and(|by_id| by_id.contains_key(id));
        if is_listed || named.is_some() {
            let by_id = limits.rate_limits_by_limit_id.get_or_insert_default();
            let known = by_id.remove(id).or_else(|| (*id == main_id).then(|| limits.rate_limits.clone()));
            by_id.insert(id.clone(), update.clone().over(known.unwrap_or_default()));
        }
        if *id == main_id {
            limits.rate_limits = update.over(limits.rate_limits);
        }
        Some(limits)
    }
}

impl WireRateLimit {
    /// The server sends null for whatever a response's headers left out, so null keeps the old value.
    fn over(self, old: RateLimitSnapshot) -> RateLimitSnapshot {
        RateLimitSnapshot {
            limit_id: filled(self.limit_id).or(old.limit_id),
            limit_name: filled(self.limit_name).or(old.limit_name),
            plan_type: filled(self.plan_type).or(old.plan_type),
            rate_limit_reached_type: filled(self.rate_limit_reached_type).or(old.rate_limit_reached_type),
            primary: self.primary.or(old.primary),
            secondary: self.secondary.or(old.secondary),
            credits: self.credits.or(old.credits),
            individual_limit: self.individual_limit.or(old.individual_limit),
        }
    }
}
