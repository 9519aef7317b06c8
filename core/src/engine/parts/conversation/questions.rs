//! What a conversation has asked the host and the host has not answered: approvals, questions and confirmations.

use std::collections::HashSet;

use crate::engine::context::Scope;
use crate::model::*;
use crate::protocol;

/// Questions for which the server does not wait. Their answer goes to the server as a prompt.
#[derive(Default)]
pub(crate) struct AsyncQuestions {
    /// Those whose answer is on its way.
    answering: HashSet<Id>,
}

impl AsyncQuestions {
    pub fn is_answering(&self, request_id: &Id) -> bool {
        self.answering.contains(request_id)
    }

    pub fn begin_answer(&mut self, request_id: &Id) {
        self.answering.insert(request_id.clone());
    }

    pub fn end_answer(&mut self, scope: &mut Scope<'_>, response: ClientRequestResponse, was_sent: bool) {
        self.answering.remove(&response.id);
        if let Some(request) = pending_request(scope.view(), &response.id).filter(|_| was_sent) {
            publish_request_end(scope, request, Some(response), Resolution::Host);
        }
    }

    /// A new turn makes earlier questions moot, apart from one that the turn is the answer to.
    pub fn withdraw(&self, scope: &mut Scope<'_>) {
        for request in scope.view().client_requests.clone() {
            if request.is_async() && !self.is_answering(request.id()) {
                publish_request_end(scope, request, None, Resolution::Server);
            }
        }
    }

    /// Nothing but another client's prompt tells that the other client has answered a question.
    pub fn resolve_answered_by(&self, scope: &mut Scope<'_>, prompt: &Message) {
        for request_id in protocol::answered_questions(prompt) {
            if let Some(request) = pending_request(scope.view(), &request_id).filter(ClientRequest::is_async) {
                publish_request_end(scope, request, None, Resolution::Server);
            }
        }
    }
}

pub(crate) fn pending_approval(view: &Snapshot, approval_id: &Id) -> Option<Approval> {
    view.approvals.iter().find(|approval| approval.id == *approval_id).cloned()
}

pub(crate) fn pending_request(view: &Snapshot, request_id: &Id) -> Option<ClientRequest> {
    view.client_requests.iter().find(|request| request.id() == request_id).cloned()
}

pub(crate) fn publish_approval_end(
    scope: &mut Scope<'_>,
    approval: Approval,
    answer: Option<(ApprovalDecision, ApprovalScope)>,
    options: Option<ApprovalOptions>,
    reason: Resolution,
) {
    let (turn, (decision, granted)) = (approval.turn_id.clone(), answer.unzip());
    let resolved = ApprovalResolved { approval, decision, scope: granted, reason, options };
    scope.publish(turn, Payload::ApprovalResolved(resolved.into()));
}

pub(crate) fn publish_request_end(
    scope: &mut Scope<'_>,
    request: ClientRequest,
    response: Option<ClientRequestResponse>,
    reason: Resolution,
) {
    let turn = request.turn_id().cloned();
    scope.publish(turn, Payload::ClientRequestResolved(ClientRequestResolved { request, response, reason }.into()));
}

/// Refuses options that would not do what they say for this approval and decision.
pub(crate) fn check_approval_options(
    approval: &Approval,
    decision: ApprovalDecision,
    options: &ApprovalOptions,
) -> Result<()> {
    let approves = decision == ApprovalDecision::Approve;
    let has_rule = approval.rules.iter().flatten().any(|rule| rule.decision == decision);
    let asked = approval.requested_permissions.as_deref().unwrap_or_default();
    let fault = match &options.permissions {
        _ if options.stop_turn == Some(true) && approves => "`stopTurn` goes only with `deny`",
        _ if options.save_rule == Some(true) && !has_rule => "`saveRule`: the approval has no rule with that decision",
        Some(_) if !approves || approval.kind != ApprovalKind::Permissions => {
            "`permissions` goes only with `approve`, for an approval of kind `permissions`"
        }
        Some(chosen) if !chosen.iter().all(|one| asked.contains(one)) => {
            "`permissions` holds one that is not among the approval's `requestedPermissions`"
        }
        _ => return Ok(()),
    };
    Err(Error::invalid(fault))
}

pub(crate) fn check_answer(request: &ClientRequest, answer: &ClientRequestAnswer) -> Result<()> {
    check_offered(request, answer).and_then(|()| check_answered(request, answer))
}

fn check_offered(request: &ClientRequest, answer: &ClientRequestAnswer) -> Result<()> {
    let (ClientRequest::ConfirmTool(request), Some(decision)) = (request, answer.decision) else { return Ok(()) };
    let offer = match decision {
        ToolDecision::AllowConversation => request.payload.confirmation.allow_conversation,
        ToolDecision::AlwaysAllow => request.payload.confirmation.allow_always,
        ToolDecision::Allow | ToolDecision::Deny => Some(true),
    };
    if offer == Some(true) {
        Ok(())
    } else {
        Err(Error::invalid(format!("the server does not offer `{decision}` here")))
    }
}

/// An answer that does not fit its request would use the request up, and the user's words would be lost.
fn check_answered(request: &ClientRequest, answer: &ClientRequestAnswer) -> Result<()> {
    let mut named = answer.answers.iter().flat_map(|answers| answers.keys());
    let fault = match request {
        _ if answer.cancelled == Some(true) => None,
        ClientRequest::Elicitation(request) => elicitation_fault(&request.payload, answer),
        _ if answer.action.is_some() || answer.content.is_some() => {
            Some("only an elicitation takes an `action` or `content`".into())
        }
        ClientRequest::AskUser(_) if answer.decision.is_some() && answer.answers.is_none() => {
            Some("a question takes `answers`, not a `decision`".into())
        }
        ClientRequest::AskUser(ask) => {
            let ids: Vec<&String> = ask.payload.request.questions.iter().map(|question| &question.id).collect();
            named
                .find(|id| !ids.contains(id))
                .map(|id| format!("answers: there is no question `{id}`; the ids are {ids:?}"))
        }
        ClientRequest::ConfirmTool(_) => named
            .next()
            .filter(|_| answer.decision.is_none())
            .map(|_| "a confirmation takes a `decision`, not `answers`".into()),
    };
    fault.map_or(Ok(()), |fault: String| Err(Error::invalid(fault)))
}

/// The server checks nothing of a form's content. We check that the required fields are there, and leave the values to
/// the MCP server.
fn elicitation_fault(asked: &Elicitation, answer: &ClientRequestAnswer) -> Option<String> {
    if answer.action.is_none() && (answer.content.is_some() || answer.answers.is_some() || answer.decision.is_some()) {
        return Some("an elicitation takes an `action`".into());
    }
    let schema = asked.requested_schema.as_ref().filter(|_| answer.action == Some(ElicitationAction::Accept))?;
    let is_given = |name: &&str| answer.content.as_ref().is_some_and(|content| content.contains_key(*name));
    let missing = schema["required"].as_array()?.iter().filter_map(Json::as_str).find(|name| !is_given(name))?;
    Some(format!("content: the form requires `{missing}`"))
}
