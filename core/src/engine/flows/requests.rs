//! Putting the server's requests to the host, and the host's answers to the server. Each resolves exactly once.

use std::collections::HashSet;

use futures_channel::oneshot;

use super::Conversation;
use super::prompts::Sender;
use crate::engine::context::Pending;
use crate::engine::parts::{
    Interrupter, Prompt, WaitingRequest, check_answer, check_approval_options, pending_approval, pending_request,
    publish_approval_end, publish_request_end,
};
use crate::engine::{Engine, Job, fresh_id, not_found};
use crate::model::*;
use crate::protocol::{self, INTERNAL_ERROR, METHOD_NOT_FOUND, Reply, ServerRequest};

const CONVERSATION_CLOSED: &str = "the host has closed the conversation";

pub(crate) struct Requests<'a> {
    engine: &'a mut Engine,
}

impl<'a> Requests<'a> {
    pub(in crate::engine) fn new(engine: &'a mut Engine) -> Self {
        Self { engine }
    }

    /// Says which methods the host has a handler for.
    pub fn set_handled(&mut self, methods: HashSet<String>) {
        self.engine.server_requests.set_handled(methods);
    }

    pub(super) fn on_request(&mut self, request: ServerRequest) {
        // A resume makes the server send its pending requests again.
        if self.engine.server_requests.contains(&request) {
            return;
        }
        let public_id = fresh_id("request");
        match &request.conversation {
            Some(id) if !self.engine.list().follows(id) => self.refuse(&request),
            Some(id) if self.engine.conversation(id).ask_host(&public_id, &request) => {
                self.engine.server_requests.insert(public_id, WaitingRequest { request, is_raw: false });
            }
            _ => self.ask_handler(public_id, request),
        }
    }

    /// Gives a request that we do not serve to the host's handler of its method, if there is one.
    fn ask_handler(&mut self, public_id: Id, request: ServerRequest) {
        if !self.engine.server_requests.is_handled(&request.method) {
            return self.refuse(&request);
        }
        self.engine.cx.jobs.push(Job::CallHandler(public_id.clone(), request.method.clone(), request.params.clone()));
        self.engine.server_requests.insert(public_id, WaitingRequest { request, is_raw: true });
    }

    /// Sends a handler's result, or the message of its failure.
    pub fn reply_raw(&mut self, public_id: &Id, result: Result<Json, String>) {
        let Some(WaitingRequest { request, .. }) = self.engine.server_requests.take(public_id) else { return };
        match result {
            Ok(result) => self.engine.cx.link.reply(&request.id, Reply::new(result)),
            Err(cause) => self.engine.cx.link.refuse(&request.id, INTERNAL_ERROR, &cause),
        }
    }

    /// Cancels the host's work for a turn that has ended. Nothing says that the server withdraws a request of a kind
    /// that we do not know, so each of those is refused.
    pub(super) fn end_turn(&mut self, id: &Id, turn: &Id) {
        let Engine { cx, server_requests, .. } = self.engine;
        let is_over = |it: &WaitingRequest| it.is_raw && it.is_of(id) && it.request.turn.as_ref() == Some(turn);
        for (_, waiting) in server_requests.take_all(is_over) {
            cx.link.refuse(&waiting.request.id, INTERNAL_ERROR, "the turn has ended");
        }
        server_requests.cancel_host_work(id, turn);
    }

    fn refuse(&mut self, ServerRequest { id: wire_id, conversation, method, .. }: &ServerRequest) {
        let Engine { cx, conversations, generations, .. } = self.engine;
        let is_anothers = |id: &Id| !generations.contains(id) && !conversations.is_driven_here(cx.events.store(), id);
        // Every client that follows the conversation is asked, and the first answer wins, even a refusal.
        if !cx.options.owns_server() && conversation.as_ref().is_some_and(is_anothers) {
            let message = format!("left the server's {method} to the client that started the turn");
            return cx.events.diagnose(DiagnosticLevel::Info, "unserved_request", message);
        }
        cx.link.refuse(wire_id, METHOD_NOT_FOUND, "this client cannot serve the request");
        cx.events.warn("unserved_request", format!("refused the server's {method}, which this client cannot serve"));
    }

    /// The result is ready when the host should stop working on the request.
    pub fn until_unwanted(&mut self, public_id: &Id) -> oneshot::Receiver<()> {
        self.engine.server_requests.until_unwanted(public_id)
    }

    /// `None` says that the host has no such tool.
    pub fn reply_to_tool(&mut self, public_id: &Id, result: Option<Result<ToolResult, String>>) {
        let Some(WaitingRequest { request, .. }) = self.engine.server_requests.take(public_id) else { return };
        match result {
            Some(result) => self.engine.cx.link.reply(&request.id, protocol::tool_reply(result)),
            None => self.ask_handler(public_id.clone(), request),
        }
    }

    pub fn resolve_approval(
        &mut self,
        conversation: Option<&Id>,
        approval_id: &Id,
        decision: ApprovalDecision,
        scope: Option<ApprovalScope>,
        options: Option<ApprovalOptions>,
    ) -> Result<()> {
        let scope = scope.unwrap_or(ApprovalScope::Once);
        let owner = self.engine.server_requests.conversation_of(approval_id);
        let owner = owner.filter(|owner| conversation.is_none_or(|id| askers_under(self.engine, id).contains(owner)));
        let approval = owner.and_then(|owner| pending_approval(self.engine.view(owner), approval_id));
        let approval = approval.ok_or_else(|| not_pending("approval", approval_id, conversation))?;
        let is_offered = match decision {
            ApprovalDecision::Approve => approval.allowed_scopes.as_ref().is_none_or(|scopes| scopes.contains(&scope)),
            ApprovalDecision::Deny => approval.can_deny != Some(false),
        };
        if !is_offered {
            return Err(Error::invalid(format!("the server does not offer `{decision}` with scope `{scope}` here")));
        }
        self.answer_approval(approval, decision, scope, options)
    }

    /// Denies an approval even where that is not listed as a choice, for a turn that has no one to ask.
    pub fn deny_approval(&mut self, approval: &Approval, options: Option<ApprovalOptions>) -> Result<()> {
        self.answer_approval(approval.clone(), ApprovalDecision::Deny, ApprovalScope::Once, options)
    }

    fn answer_approval(
        &mut self,
        approval: Approval,
        decision: ApprovalDecision,
        granted: ApprovalScope,
        options: Option<ApprovalOptions>,
    ) -> Result<()> {
        let options = options.unwrap_or_default();
        check_approval_options(&approval, decision, &options)?;
        let Some(waiting) = self.engine.server_requests.take(&approval.id) else { return Ok(()) };
        let id = approval.conversation_id.clone();
        let mut conversation = self.engine.conversation(&id);
        // The server's own `cancel` leaves the turn's commands and sub-agents running, and a request for permissions
        // has none. The interrupt goes first, while the server still has the turn.
        let turn = approval.turn_id.clone().or_else(|| conversation.view().active_turn_id.clone());
        if let Some(turn) = turn.filter(|_| options.stop_turn == Some(true)) {
            conversation.interrupt_turn(&turn, vec![Interrupter::UNHEARD]);
        }
        let (own, scope) = &mut conversation.split();
        scope.cx.link.reply(&waiting.request.id, waiting.request.approval_reply(decision, granted, &options));
        if decision == ApprovalDecision::Approve {
            own.commands.note_process(&approval.item_id);
        }
        let options = Some(options).filter(|options| *options != ApprovalOptions::default());
        publish_approval_end(scope, approval, Some((decision, granted)), options, Resolution::Host);
        conversation.after_resolving();
        Ok(())
    }

    pub fn respond(&mut self, conversation: Option<&Id>, response: ClientRequestResponse) -> Result<Pending<()>> {
        let engine = &mut *self.engine;
        let ids = conversation.map_or_else(|| engine.conversations.ids(), |id| askers_under(engine, id));
        let mut open = ids.iter().filter(|id| !engine.conversations.peek(id).questions.is_answering(&response.id));
        let request = open.find_map(|id| pending_request(engine.view(id), &response.id));
        let request = request.ok_or_else(|| not_pending("request", &response.id, conversation))?;
        let (id, answer) = (request.conversation_id().clone(), response.payload.clone().unwrap_or_default());
        check_answer(&request, &answer)?;
        if !request.is_async() {
            if let Some(waiting) = engine.server_requests.take(&response.id) {
                engine.cx.link.reply(&waiting.request.id, protocol::client_request_reply(&request, &answer));
            }
        } else if answer.cancelled != Some(true) {
            let prompt = Prompt::new(protocol::async_answer(&request, &answer)?, SendOptions::default(), None);
            return engine.conversation(&id).send_async_answer(prompt, response);
        }
        publish_request_end(&mut engine.cx.scope(&id), request, Some(response), Resolution::Host);
        engine.conversation(&id).after_resolving();
        Ok(Pending::ready(Ok(())))
    }

    pub(super) fn on_resolved(&mut self, wire_id: &Json) {
        let resolved = self.engine.server_requests.take_all(|waiting| waiting.request.id == *wire_id).next();
        let Some((public_id, WaitingRequest { request, is_raw: false })) = resolved else { return };
        let Some(id) = &request.conversation else { return };
        let mut conversation = self.engine.conversation(id);
        let (own, scope) = &mut conversation.split();
        if let Some(approval) = pending_approval(scope.view(), &public_id) {
            // Another client may have approved the command.
            own.commands.note_process(&approval.item_id);
            publish_approval_end(scope, approval, None, None, Resolution::Server);
        } else if let Some(request) = pending_request(scope.view(), &public_id) {
            publish_request_end(scope, request, None, Resolution::Server);
        }
        conversation.after_resolving();
    }

    /// Ends all that a conversation has pending. A server that is still there is told no, so that it does not wait.
    pub(super) fn withdraw_all(&mut self, id: &Id, reason: Resolution) {
        let (deny, once) = (ApprovalDecision::Deny, ApprovalScope::Once);
        let requests: Vec<_> = self.engine.server_requests.take_all(|waiting| waiting.is_of(id)).collect();
        let scope = &mut self.engine.cx.scope(id);
        for (public_id, WaitingRequest { request, is_raw }) in
            requests.into_iter().filter(|_| reason == Resolution::ConversationRemoved)
        {
            if is_raw {
                scope.cx.link.refuse(&request.id, INTERNAL_ERROR, CONVERSATION_CLOSED);
                continue;
            }
            let reply = match (pending_approval(scope.view(), &public_id), pending_request(scope.view(), &public_id)) {
                (Some(_), _) => request.approval_reply(deny, once, &ApprovalOptions::default()),
                (_, Some(asked)) => protocol::client_request_reply(&asked, &ClientRequestAnswer::new().cancelled(true)),
                _ => protocol::tool_reply(Err(CONVERSATION_CLOSED.into())),
            };
            scope.cx.link.reply(&request.id, reply);
        }
        for approval in scope.view().approvals.clone() {
            publish_approval_end(scope, approval, Some((deny, once)), None, reason);
        }
        for request in scope.view().client_requests.clone() {
            publish_request_end(scope, request, None, reason);
        }
    }
}

impl Conversation<'_> {
    /// Returns false if the request is not one that we can serve.
    fn ask_host(&mut self, public_id: &Id, asked: &ServerRequest) -> bool {
        if let Some(call) = asked.tool_call(&self.query().host_options().extension_context) {
            self.engine.cx.jobs.push(Job::CallTool(public_id.clone(), call.into()));
            return true;
        }
        let turn = asked.turn.clone();
        let open = turn.as_ref().and_then(|turn| self.own().turns.get(turn));
        let changes = open.and_then(|open| open.draft.patch(asked.approved_item()?));
        if let Some(approval) = asked.approval(public_id.clone(), changes) {
            turn.as_ref().inspect(|turn| _ = self.enter_turn(turn));
            self.scope().publish(turn, Payload::ApprovalRequested(ApprovalRequested { approval }.into()));
        } else {
            let home = turn.clone().or_else(|| self.view().active_turn_id.clone());
            let messages = home.iter().flat_map(|turn| self.state().messages_in_turn(turn));
            let running = messages.flat_map(|message| &message.parts).filter_map(|part| match part {
                Part::Tool(tool) if tool.status == ToolStatus::Running && tool.kind.as_deref() == Some("mcp") => {
                    Some(&**tool)
                }
                _ => None,
            });
            let running: Vec<&ToolPart> = running.collect();
            let (request, part) = asked.client_request(public_id.clone(), &running).unzip();
            let elicits = self.engine.cx.options.mcp_elicitation == Some(true);
            let elicitation = || asked.elicitation(public_id.clone(), &running).filter(|_| elicits);
            let Some(request) = request.or_else(elicitation) else { return false };
            home.as_ref().inspect(|turn| _ = self.enter_turn(turn));
            if let Some(part) = part {
                let home = home.unwrap_or_else(|| format!("client-request-{public_id}").into());
                self.writer(&home).publish_tool(part, Lifecycle::Started);
            }
            self.scope().publish(turn, Payload::ClientRequestRequested(ClientRequestRequested { request }.into()));
        }
        self.refresh_activity();
        // A sub-agent's request reaches its root only once its summary has named its parent.
        self.read_missing_summary();
        true
    }

    fn send_async_answer(&mut self, prompt: Prompt, response: ClientRequestResponse) -> Result<Pending<()>> {
        self.engine.cx.link.check()?;
        self.own_mut().questions.begin_answer(&response.id);
        Ok(match self.view().active_turn_id.clone() {
            Some(turn) => self.steer_turn(turn, prompt, Sender::Answer(response)),
            None => self.send_or_queue(prompt, Sender::Answer(response)),
        })
    }

    fn after_resolving(&mut self) {
        self.refresh_activity();
        self.drain_queue();
    }
}

/// The conversations whose requests a handle may answer: its own, and the sub-agents that it shows as waiting.
fn askers_under(engine: &Engine, id: &Id) -> Vec<Id> {
    let of_subagents = engine.view(id).subagent_requests.iter().flat_map(|requests| {
        let of_approvals = requests.approvals.iter().map(|approval| &approval.conversation_id);
        of_approvals.chain(requests.client_requests.iter().map(ClientRequest::conversation_id))
    });
    std::iter::once(id).chain(of_subagents).cloned().collect()
}

fn not_pending(what: &str, id: &Id, conversation: Option<&Id>) -> Error {
    let place = if conversation.is_some() { " in this conversation" } else { "" };
    not_found(format!("no {what} {id} is pending{place}; it may have been answered or withdrawn"))
}
