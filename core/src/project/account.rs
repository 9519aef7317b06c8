//! The account and its rate limits.

use super::read::Loose;
use crate::*;

/// The limit that the server means when it names none.
const MAIN_LIMIT: &str = "codex";

pub(crate) fn account(account: &Json) -> Option<Account> {
    Some(match account["type"].as_str()? {
        "apiKey" => Account::ApiKey,
        "chatgpt" => Account::Chatgpt(ChatgptAccount {
            email: account["email"].owned(),
            plan_type: account["planType"].filled().unwrap_or("unknown").to_owned(),
        }),
        "amazonBedrock" => {
            let managed =
                account["usesCodexManagedCredentials"] == true || account["credentialSource"] == "codexManaged";
            let credential_source = if managed { CredentialSource::CodexManaged } else { CredentialSource::AwsManaged };
            Account::AmazonBedrock(AmazonBedrockAccount { credential_source })
        }
        "gcp" => Account::Gcp,
        _ => Account::Other,
    })
}

/// Reads the result of `account/rateLimits/read`.
pub(crate) fn rate_limits(result: &Json) -> Option<RateLimits> {
    let read = |limit: &Json| merged(RateLimitSnapshot::default(), limit);
    let by_id = result["rateLimitsByLimitId"].as_object();
    let resets = &result["rateLimitResetCredits"];
    result["rateLimits"].is_object().then(|| RateLimits {
        rate_limits: read(&result["rateLimits"]),
        rate_limits_by_limit_id: by_id
            .map(|limits| limits.iter().map(|(id, limit)| (id.clone(), read(limit))).collect()),
        rate_limit_reset_credits: resets.is_object().then(|| ResetCredits {
            available_count: match &resets["availableCount"] {
                Json::Number(count) => count.to_string(),
                count => count.filled().unwrap_or("0").to_owned(),
            },
            credits: resets["credits"].as_array().map(|credits| credits.iter().filter_map(Loose::typed).collect()),
        }),
    })
}

/// The limits after `account/rateLimits/updated`, given its parameters or their `rateLimits`; `None` if it has none.
pub(crate) fn merge_rate_limits(old: Option<&RateLimits>, update: &Json) -> Option<RateLimits> {
    let update = update.get("rateLimits").unwrap_or(update);
    update.as_object()?;
    let mut limits = old.cloned().unwrap_or_default();
    let main_id = limits.rate_limits.limit_id.clone().unwrap_or_else(|| MAIN_LIMIT.into());
    let id = update["limitId"].filled().unwrap_or(&main_id);
    let is_listed = limits.rate_limits_by_limit_id.as_ref().is_some_and(|by_id| by_id.contains_key(id));
    if is_listed || update["limitId"].filled().is_some() {
        let by_id = limits.rate_limits_by_limit_id.get_or_insert_default();
        let known = by_id.remove(id).or_else(|| (id == main_id).then(|| limits.rate_limits.clone()));
        by_id.insert(id.into(), merged(known.unwrap_or_default(), update));
    }
    if id == main_id {
        limits.rate_limits = merged(limits.rate_limits, update);
    }
    Some(limits)
}

/// The server sends null for whatever a response's headers left out, so null keeps the old value.
fn merged(old: RateLimitSnapshot, new: &Json) -> RateLimitSnapshot {
    RateLimitSnapshot {
        limit_id: new["limitId"].owned().or(old.limit_id),
        limit_name: new["limitName"].owned().or(old.limit_name),
        plan_type: new["planType"].owned().or(old.plan_type),
        rate_limit_reached_type: new["rateLimitReachedType"].owned().or(old.rate_limit_reached_type),
        primary: new["primary"].typed().or(old.primary),
        secondary: new["secondary"].typed().or(old.secondary),
        credits: new["credits"].typed().or(old.credits),
        individual_limit: new["individualLimit"].typed().or(old.individual_limit),
    }
}
