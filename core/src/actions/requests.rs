//! Answering the server. A request is pending only on a live link, so these neither connect nor load.

use std::sync::Arc;

use super::checked_id;
use crate::model::*;
use crate::runtime::Actor;

pub(crate) async fn resolve_approval(
    actor: Arc<Actor>,
    id: Id,
    approval_id: Id,
    decision: ApprovalDecision,
    scope: Option<ApprovalScope>,
    options: Option<ApprovalOptions>,
) -> Result<()> {
    let approval_id = checked_id("approvalId", &approval_id)?;
    actor.act(|engine| engine.requests().resolve_approval(Some(&id), &approval_id, decision, scope, options))
}

pub(crate) async fn resolve_any_approval(
    actor: Arc<Actor>,
    approval_id: Id,
    decision: ApprovalDecision,
    scope: Option<ApprovalScope>,
    options: Option<ApprovalOptions>,
) -> Result<()> {
    let approval_id = checked_id("approvalId", &approval_id)?;
    actor.act(|engine| engine.requests().resolve_approval(None, &approval_id, decision, scope, options))
}

pub(crate) async fn respond(actor: Arc<Actor>, id: Id, response: ClientRequestResponse) -> Result<()> {
    let response = ClientRequestResponse { id: checked_id("id", &response.id)?, ..response };
    actor.act(|engine| engine.requests().respond(Some(&id), response))?.await
}

pub(crate) async fn respond_to_any(actor: Arc<Actor>, response: ClientRequestResponse) -> Result<()> {
    let response = ClientRequestResponse { id: checked_id("id", &response.id)?, ..response };
    actor.act(|engine| engine.requests().respond(None, response))?.await
}
