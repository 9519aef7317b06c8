//! Reading an account's usage, and spending its reset credits.

use std::sync::Arc;

use super::checks::checked_text;
use super::connection::ready;
use crate::model::*;
use crate::protocol::{ConsumeResetCredit, ReadAccountUsage, Request, unreadable};
use crate::runtime::Actor;

pub(crate) async fn read(actor: Arc<Actor>) -> Result<AccountUsage> {
    let usage = for_one_account(&actor, ReadAccountUsage {}, "its usage was being read").await?;
    usage
        .into_model()
        .ok_or_else(|| unreadable(ReadAccountUsage::METHOD, "it lacks its summary, or a count is not exact"))
}

pub(crate) async fn consume_credit(actor: Arc<Actor>, request: ResetCreditRequest) -> Result<ResetCreditResult> {
    let ResetCreditRequest { idempotency_key, credit_id } = request;
    // Both are opaque, so they are sent as they were given.
    checked_text("idempotencyKey", &idempotency_key)?;
    credit_id.as_deref().map(|id| checked_text("creditId", id)).transpose()?;
    let request = ConsumeResetCredit { idempotency_key, credit_id };
    let consumed = for_one_account(&actor, request, "the request was under way, so the credit may be spent").await?;
    let outcome = consumed.outcome.ok_or_else(|| unreadable(ConsumeResetCredit::METHOD, "its outcome is not known"))?;
    Ok(ResetCreditResult { outcome })
}

/// Sends a request, and fails if the answer may be that of another account than the one that the snapshot shows.
async fn for_one_account<R: Request>(actor: &Arc<Actor>, request: R, meanwhile: &str) -> Result<R::Response> {
    let account = async || {
        let _gate = actor.account_gate.lock().await;
        actor.act(|engine| engine.account().epoch())
    };
    ready(actor).await?;
    let before = account().await;
    let response = actor.call(request).await?;
    if account().await != before {
        return Err(Error::new(ErrorCode::InvalidState, format!("the account changed while {meanwhile}")));
    }
    Ok(response)
}
