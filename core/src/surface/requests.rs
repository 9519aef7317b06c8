//! Answers the requests of a turn and its sub-agents, by the host's handlers or by refusing.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;

use super::turn::Sent;
use crate::actions::requests::respond_to_any;
use crate::host::hooks::{self, Callback, Reporter};
use crate::host::spans::traced;
use crate::model::*;

/// How long the server has to withdraw the request of a turn that has ended, before it is refused.
const WITHDRAWAL_GRACE: Duration = Duration::from_millis(500);

/// A handler's answer to an approval. It converts from a decision, or from a decision and a scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct ApprovalAnswer {
    decision: ApprovalDecision,
    scope: Option<ApprovalScope>,
}

impl From<ApprovalDecision> for ApprovalAnswer {
    fn from(decision: ApprovalDecision) -> Self {
        Self { decision, scope: None }
    }
}

impl From<(ApprovalDecision, ApprovalScope)> for ApprovalAnswer {
    fn from((decision, scope): (ApprovalDecision, ApprovalScope)) -> Self {
        Self { decision, scope: Some(scope) }
    }
}

/// An answer with its options, which [`ApprovalAnswer`] cannot hold because it is `Copy`.
#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
pub(crate) struct FullAnswer {
    decision: ApprovalDecision,
    scope: Option<ApprovalScope>,
    options: Option<ApprovalOptions>,
}

impl FullAnswer {
    fn new(answer: impl Into<ApprovalAnswer>, options: Option<ApprovalOptions>) -> Self {
        let ApprovalAnswer { decision, scope } = answer.into();
        Self { decision, scope, options }
    }
}

/// Answers requests for [`run_with`](super::Conversation::run_with) and its like. Each runs on one of our threads,
/// where it may block. If it panics, or its answer is not on offer, the request is refused. Its future is dropped
/// when its turn ends or its request is withdrawn.
#[derive(Clone, Default)]
#[must_use]
pub struct RunHandlers {
    approval: Option<Callback<Approval, FullAnswer>>,
    client_request: Option<Callback<ClientRequest, ClientRequestAnswer>>,
}

impl RunHandlers {
    /// No handlers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides each approval.
    pub fn on_approval<F: Future<Output: Into<ApprovalAnswer>>>(
        mut self,
        handler: impl Fn(Approval) -> F + Send + Sync + 'static,
    ) -> Self {
        let answer = move |approval| handler(approval).map(|answer| FullAnswer::new(answer, None));
        self.approval = Some(hooks::awaiting(answer));
        self
    }

    /// In place of [`on_approval`](Self::on_approval), for a handler that gives options beside its answer.
    pub fn on_approval_with<A: Into<ApprovalAnswer>, F: Future<Output = (A, ApprovalOptions)>>(
        mut self,
        handler: impl Fn(Approval) -> F + Send + Sync + 'static,
    ) -> Self {
        let answer = move |approval| handler(approval).map(|(answer, options)| FullAnswer::new(answer, Some(options)));
        self.approval = Some(hooks::awaiting(answer));
        self
    }

    /// Answers each tool question, confirmation and elicitation. Async questions hold up no turn, and stay pending.
    pub fn on_client_request<F: Future<Output = ClientRequestAnswer>>(
        mut self,
        handler: impl Fn(ClientRequest) -> F + Send + Sync + 'static,
    ) -> Self {
        self.client_request = Some(hooks::awaiting(handler));
        self
    }
}

impl fmt::Debug for RunHandlers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("RunHandlers").finish_non_exhaustive()
    }
}

#[derive(Default)]
pub(crate) struct Responder {
    handlers: RunHandlers,
    reporter: Reporter,
    /// Whether to refuse the requests that have no handler.
    refuses: bool,
    /// A resynchronization shows requests again.
    seen: HashSet<Id>,
}

impl Responder {
    pub(super) fn of_handlers(handlers: RunHandlers, reporter: &Reporter) -> Self {
        Self { handlers, reporter: reporter.clone(), ..Self::default() }
    }

    #[cfg(feature = "ffi")]
    pub fn of_callbacks(
        approval: Option<Callback<Approval, FullAnswer>>,
        client_request: Option<Callback<ClientRequest, ClientRequestAnswer>>,
    ) -> Self {
        Self { handlers: RunHandlers { approval, client_request }, ..Self::default() }
    }

    pub(super) fn with_policy(self, policy: RequestPolicy) -> Self {
        Self { refuses: policy == RequestPolicy::Deny, ..self }
    }

    /// Starts answering whatever `event`, which belongs to `turn`, asks.
    pub(super) fn answer(&mut self, sent: &Arc<Sent>, turn: Option<&Id>, event: &Event) {
        match &event.payload {
            Payload::ApprovalRequested(requested) => self.approval(sent, &requested.approval),
            Payload::ClientRequestRequested(requested) => self.client_request(sent, &requested.request),
            Payload::ConversationResynchronized(resync) => {
                let of_subagent = event.conversation_id.as_ref() != Some(&sent.conversation);
                let own = |asker: Option<&Id>| of_subagent || asker.is_none() || asker == turn;
                for approval in resync.snapshot.approvals.iter().filter(|approval| own(approval.turn_id.as_ref())) {
                    self.approval(sent, approval);
                }
                for request in resync.snapshot.client_requests.iter().filter(|request| own(request.turn_id())) {
                    self.client_request(sent, request);
                }
            }
            _ => {}
        }
    }

    fn approval(&mut self, sent: &Arc<Sent>, approval: &Approval) {
        let (actor, asked) = (sent.actor.clone(), approval.clone());
        let reply = move |FullAnswer { decision, scope, options }| {
            std::future::ready(actor.with(Origin::Action, |engine| match decision {
                ApprovalDecision::Deny => engine.requests().deny_approval(&asked, options),
                ApprovalDecision::Approve => {
                    engine.requests().resolve_approval(None, &asked.id, decision, scope, options)
                }
            }))
        };
        let handler = self.handlers.approval.clone().map(|handler| traced("handler", "approval", handler));
        self.settle(sent, &approval.id, approval, handler, FullAnswer::new(ApprovalDecision::Deny, None), reply);
    }

    fn client_request(&mut self, sent: &Arc<Sent>, request: &ClientRequest) {
        if request.is_async() {
            return;
        }
        let (actor, id) = (sent.actor.clone(), request.id().clone());
        let reply = move |answer: ClientRequestAnswer| {
            respond_to_any(actor.clone(), ClientRequestResponse::new(&id).payload(answer))
        };
        let handler = self.handlers.client_request.clone().map(|handler| traced("handler", "clientRequest", handler));
        let refusal = match request {
            ClientRequest::Elicitation(_) => ClientRequestAnswer::new().action(ElicitationAction::Decline),
            _ => ClientRequestAnswer::new().cancelled(true),
        };
        self.settle(sent, request.id(), request, handler, refusal, reply);
    }

    /// The task outlives the turn, because a sub-agent's request may.
    fn settle<Q: Clone + Send + 'static, A: Send + 'static, F: Future<Output = Result<()>> + Send>(
        &mut self,
        sent: &Arc<Sent>,
        id: &Id,
        question: &Q,
        handler: Option<Callback<Q, A>>,
        refusal: A,
        reply: impl Fn(A) -> F + Send + Sync + 'static,
    ) {
        if !(self.refuses || handler.is_some()) || !self.seen.insert(id.clone()) {
            return;
        }
        let unwanted = sent.actor.with(Origin::Action, |engine| engine.requests().until_unwanted(id));
        let (this, reporter, question) = (sent.clone(), self.reporter.clone(), question.clone());
        sent.actor.spawn(async move {
            if let Some(handler) = handler {
                let answer = tokio::select! {
                    biased;
                    _ = unwanted => None,
                    answer = async move { handler(question).await } => Some(answer),
                };
                match answer {
                    None => tokio::time::sleep(WITHDRAWAL_GRACE).await,
                    Some(Err(cause)) => report(&this, reporter, cause),
                    Some(Ok(answer)) => match reply(answer).await {
                        Err(error) if error.code == ErrorCode::InvalidArgument => {
                            report(&this, reporter, format!("answered wrongly: {error}"));
                        }
                        _ => return,
                    },
                }
            }
            // With no way to refuse, the turn would wait for ever. Other errors mean that it no longer waits.
            if let Err(error) = reply(refusal).await
                && error.code == ErrorCode::InvalidArgument
            {
                this.abandon(Error::new(ErrorCode::InvalidState, format!("a request could not be refused: {error}")));
            }
        });
    }
}

fn report(sent: &Sent, reporter: Reporter, cause: String) {
    if !reporter.report_later("a handler", &cause) {
        sent.actor.with(Origin::Action, |engine| {
            engine
                .events()
                .warn("handler_failed", "refused a request, as its handler failed or gave no answer on offer");
        });
    }
}
