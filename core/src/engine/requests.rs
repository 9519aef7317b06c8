//! The server's requests to us, and async questions. Each resolves exactly once.

use tokio::sync::oneshot;

use super::{Engine, Job, Pending, Prompt, fresh_id, id_at, not_found, text_at};
use crate::model::*;
use crate::project;

const METHOD_NOT_FOUND: i64 = -32601;
const TOOL_CALL: &str = "item/tool/call";

/// A request that the server waits on, kept under a public id that, unlike the server's, is never reused.
pub(super) struct ServerRequest {
    wire_id: Json,
    conversation: Id,
    method: String,
    params: Json,
    /// Dropping one cancels the host code that works on an answer.
    workers: Vec<oneshot::Sender<()>>,
}

impl Engine {
    pub(super) fn on_server_request(&mut self, wire_id: Json, method: &str, params: Json) {
        // A resume makes the server send its pending requests again.
        if self.server_requests.values().any(|request| request.wire_id == wire_id && request.params == params) {
            return;
        }
        let public_id = fresh_id("request");
        let conversation = id_at(&params, "threadId").or_else(|| id_at(&params, "conversationId"));
        match conversation.clone().filter(|id| self.follows(id) && self.serve(id, &public_id, method, &params)) {
            Some(conversation) => {
                let request = ServerRequest { wire_id, conversation, method: method.into(), params, workers: Vec::new() };
                self.server_requests.insert(public_id, request);
            }
            None => self.refuse_request(&wire_id, conversation.as_ref(), method),
        }
    }

    fn refuse_request(&mut self, wire_id: &Json, conversation: Option<&Id>, method: &str) {
        // Every client that follows the conversation is asked, and the first answer wins, even a refusal.
        if conversation.is_some_and(|id| self.is_anothers(id)) {
            let message = format!("left the server's {method} to the client that started the turn");
            return self.diagnose(DiagnosticLevel::Info, "unserved_request", message);
        }
        self.refuse(wire_id, METHOD_NOT_FOUND, "this client cannot serve the request");
        self.warn("unserved_request", format!("refused the server's {method}, which this client cannot serve"));
    }

    /// Puts a request to the host; false if it is not one that we can serve.
    fn serve(&mut self, id: &Id, public_id: &Id, method: &str, params: &Json) -> bool {
        let turn = id_at(params, "turnId");
        if method == TOOL_CALL {
            let call = ToolCall {
                call_id: id_at(params, "callId").unwrap_or_default(),
                conversation_id: id.clone(),
                turn_id: turn.unwrap_or_default(),
                name: text_at(params, "tool").unwrap_or_default(),
                arguments: params["arguments"].clone(),
                extension_context: self.host_options(id).extension_context,
            };
            let is_ours = params["namespace"].is_null();
            self.jobs.extend(is_ours.then(|| Job::CallTool(public_id.clone(), call.into())));
            return is_ours;
        }
        let open = turn.as_ref().and_then(|turn| self.open_turn(id, turn));
        let changes = open.and_then(|open| open.patches.get(params["itemId"].as_str()?)?.as_array());
        if let Some(approval) = project::approval(public_id.clone(), method, params, changes.map_or(&[], |it| it)) {
            turn.as_ref().inspect(|turn| _ = self.enter_turn(id, turn));
            self.publish(Some(id.clone()), turn, Payload::ApprovalRequested(ApprovalRequested { approval }.into()));
        } else {
            let home = turn.clone().or_else(|| self.view(id).active_turn_id.clone());
            let messages = home.iter().flat_map(|turn| self.state(id).messages_in_turn(turn));
            let running = messages.flat_map(|message| &message.parts).filter_map(|part| match part {
                Part::Tool(tool) if tool.status == ToolStatus::Running && tool.kind.as_deref() == Some("mcp") => {
                    Some(&**tool)
                }
                _ => None,
            });
            let Some((request, part)) =
                project::client_request(public_id.clone(), method, params, &running.collect::<Vec<_>>())
            else {
                return false;
            };
            home.as_ref().inspect(|turn| _ = self.enter_turn(id, turn));
            let home = home.unwrap_or_else(|| format!("client-request-{public_id}").into());
            self.publish_tool(id, &home, part, Lifecycle::Started);
            let requested = ClientRequestRequested { request };
            self.publish(Some(id.clone()), turn, Payload::ClientRequestRequested(requested.into()));
        }
        self.update_activity(id, |_| {});
        true
    }

    /// Ends when the request is settled or its turn is over, which is when the host should stop working on it.
    pub fn until_unwanted(&mut self, public_id: &Id) -> oneshot::Receiver<()> {
        let (worker, unwanted) = oneshot::channel();
        if let Some(request) = self.server_requests.get_mut(public_id) {
            request.workers.push(worker);
        }
        unwanted
    }

    /// Cancels the tools and handlers of a turn that has ended. The server resolves its other requests itself.
    pub(super) fn cancel_host_work(&mut self, id: &Id, turn: &Id) {
        self.server_requests.retain(|_, request| {
            let is_over = request.conversation == *id && request.params["turnId"] == turn.as_str();
            request.workers.retain(|_| !is_over);
            !is_over || request.method != TOOL_CALL
        });
    }

    /// `None` says that the host has no such tool.
    pub fn reply_to_tool(&mut self, public_id: &Id, result: Option<Result<ToolResult, String>>) {
        let Some(request) = self.server_requests.remove(public_id) else { return };
        match result {
            Some(result) => self.reply(&request.wire_id, project::tool_reply(result)),
            None => self.refuse_request(&request.wire_id, Some(&request.conversation), &request.method),
        }
    }

    pub fn resolve_approval(
        &mut self,
        conversation: Option<&Id>,
        approval_id: &Id,
        decision: ApprovalDecision,
        scope: Option<ApprovalScope>,
    ) -> Result<()> {
        let scope = scope.unwrap_or(ApprovalScope::Once);
        let request = self.server_requests.get(approval_id);
        let request = request.filter(|request| conversation.is_none_or(|id| *id == request.conversation));
        let approval = request.and_then(|request| self.pending_approval(&request.conversation, approval_id));
        let approval = approval.ok_or_else(|| not_pending("approval", approval_id, conversation))?;
        let is_offered = match decision {
            ApprovalDecision::Approve => approval.allowed_scopes.as_ref().is_none_or(|scopes| scopes.contains(&scope)),
            ApprovalDecision::Deny => approval.can_deny != Some(false),
        };
        if !is_offered {
            return Err(Error::invalid(format!("the server does not offer `{decision}` with scope `{scope}` here")));
        }
        self.answer_approval(approval, decision, scope);
        Ok(())
    }

    /// Denies an approval even where that is not listed as a choice, for a turn that has no one to ask.
    pub fn deny_approval(&mut self, approval: &Approval) {
        self.answer_approval(approval.clone(), ApprovalDecision::Deny, ApprovalScope::Once);
    }

    fn answer_approval(&mut self, approval: Approval, decision: ApprovalDecision, scope: ApprovalScope) {
        let Some(request) = self.server_requests.remove(&approval.id) else { return };
        self.reply(&request.wire_id, project::approval_reply(&request.method, &request.params, decision, scope));
        if decision == ApprovalDecision::Approve {
            self.thread(&request.conversation).commands.note_process(&approval.item_id);
        }
        self.publish_resolved_approval(approval, Some((decision, scope)), Resolution::Host);
        self.after_resolving(&request.conversation);
    }

    fn pending_approval(&self, id: &Id, approval_id: &Id) -> Option<Approval> {
        self.view(id).approvals.iter().find(|approval| approval.id == *approval_id).cloned()
    }

    fn pending_request(&self, id: &Id, request_id: &Id) -> Option<ClientRequest> {
        self.view(id).client_requests.iter().find(|request| request.id() == request_id).cloned()
    }

    fn answer_server(&mut self, public_id: &Id, reply: Json) {
        if let Some(request) = self.server_requests.remove(public_id) {
            self.reply(&request.wire_id, reply);
        }
    }

    pub fn respond(&mut self, conversation: Option<&Id>, response: ClientRequestResponse) -> Result<Pending<()>> {
        let request = match conversation {
            Some(id) => self.pending_request(id, &response.id),
            None => self.threads.keys().find_map(|id| self.pending_request(id, &response.id)),
        };
        let request =
            request.filter(|request| !self.thread(request.conversation_id()).answering.contains(&response.id));
        let request = request.ok_or_else(|| not_pending("request", &response.id, conversation))?;
        let (id, answer) = (request.conversation_id().clone(), response.payload.clone().unwrap_or_default());
        check_offered(&request, &answer)?;
        check_answered(&request, &answer)?;
        if !request.is_async() {
            self.answer_server(&response.id, project::client_request_reply(&request, &answer));
        } else if answer.cancelled != Some(true) {
            let prompt = Prompt::new(project::async_answer(&request, &answer)?, SendOptions::default(), None);
            return self.send_async_answer(id, prompt, response);
        }
        self.publish_resolved_request(request, Some(response), Resolution::Host);
        self.after_resolving(&id);
        Ok(Pending::ready(Ok(())))
    }

    fn send_async_answer(&mut self, id: Id, prompt: Prompt, response: ClientRequestResponse) -> Result<Pending<()>> {
        self.check_link()?;
        self.thread(&id).answering.insert(response.id.clone());
        let conversation = id.clone();
        let resolve = Box::new(move |engine: &mut Engine, result: &Result<()>| {
            if let Some(thread) = engine.threads.get_mut(&conversation) {
                thread.answering.remove(&response.id);
            }
            if let (Ok(()), Some(request)) = (result, engine.pending_request(&conversation, &response.id)) {
                engine.publish_resolved_request(request, Some(response), Resolution::Host);
            }
        });
        Ok(match self.view(&id).active_turn_id.clone() {
            Some(turn) => self.steer_turn(&id, turn, prompt, resolve),
            None => self.send_or_queue(&id, prompt, resolve),
        })
    }

    pub(super) fn on_async_question(&mut self, id: &Id, turn: &Id, item_id: &Id, request: ClientRequest) {
        let is_known = self.view(id).answered_client_request_ids.contains(request.id());
        if !is_known && self.pending_request(id, request.id()).is_none() {
            let part = QuestionPart { request: request.clone(), historical: None };
            self.set_parts(id, turn, item_id, vec![Part::Question(part)]);
            self.emit_in_turn(id, turn, Payload::ClientRequestRequested(ClientRequestRequested { request }.into()));
        }
    }

    /// A new turn makes earlier async questions moot, apart from one that it is the answer to.
    pub(super) fn withdraw_async_questions(&mut self, id: &Id) {
        for request in self.view(id).client_requests.clone() {
            if request.is_async() && !self.thread(id).answering.contains(request.id()) {
                self.publish_resolved_request(request, None, Resolution::Server);
            }
        }
    }

    /// Nothing but another client's prompt tells that it has answered an async question.
    pub(super) fn resolve_questions_answered_by(&mut self, id: &Id, prompt: &Message) {
        for request_id in project::answered_questions(prompt) {
            if let Some(request) = self.pending_request(id, &request_id).filter(ClientRequest::is_async) {
                self.publish_resolved_request(request, None, Resolution::Server);
            }
        }
    }

    pub(super) fn on_request_resolved(&mut self, wire_id: &Json) {
        let resolved = self.server_requests.extract_if(|_, request| request.wire_id == *wire_id).next();
        let Some((public_id, ServerRequest { conversation: id, .. })) = resolved else { return };
        if let Some(approval) = self.pending_approval(&id, &public_id) {
            // Another client may have approved it.
            self.thread(&id).commands.note_process(&approval.item_id);
            self.publish_resolved_approval(approval, None, Resolution::Server);
        } else if let Some(request) = self.pending_request(&id, &public_id) {
            self.publish_resolved_request(request, None, Resolution::Server);
        }
        self.after_resolving(&id);
    }

    /// Ends all that a conversation has pending. A server that is still there is told no, so that it does not wait.
    pub(super) fn withdraw_requests(&mut self, id: &Id, reason: Resolution) {
        let (deny, once) = (ApprovalDecision::Deny, ApprovalScope::Once);
        let requests: Vec<_> = self.server_requests.extract_if(|_, request| request.conversation == *id).collect();
        for (public_id, request) in requests.into_iter().filter(|_| reason == Resolution::ConversationRemoved) {
            let reply = match (self.pending_approval(id, &public_id), self.pending_request(id, &public_id)) {
                (Some(_), _) => project::approval_reply(&request.method, &request.params, deny, once),
                (_, Some(asked)) => project::client_request_reply(&asked, &ClientRequestAnswer::new().cancelled(true)),
                _ => project::tool_reply(Err("the host has closed the conversation".into())),
            };
            self.reply(&request.wire_id, reply);
        }
        for approval in self.view(id).approvals.clone() {
            self.publish_resolved_approval(approval, Some((deny, once)), reason);
        }
        for request in self.view(id).client_requests.clone() {
            self.publish_resolved_request(request, None, reason);
        }
    }

    fn publish_resolved_approval(
        &mut self,
        approval: Approval,
        answer: Option<(ApprovalDecision, ApprovalScope)>,
        reason: Resolution,
    ) {
        let (id, turn, (decision, scope)) =
            (approval.conversation_id.clone(), approval.turn_id.clone(), answer.unzip());
        let resolved = ApprovalResolved { approval, decision, scope, reason };
        self.publish(Some(id), turn, Payload::ApprovalResolved(resolved.into()));
    }

    pub(super) fn publish_resolved_request(
        &mut self,
        request: ClientRequest,
        response: Option<ClientRequestResponse>,
        reason: Resolution,
    ) {
        let (id, turn) = (request.conversation_id().clone(), request.turn_id().cloned());
        let resolved = ClientRequestResolved { request, response, reason };
        self.publish(Some(id), turn, Payload::ClientRequestResolved(resolved.into()));
    }

    fn after_resolving(&mut self, id: &Id) {
        self.update_activity(id, |_| {});
        self.drain_queue(id);
    }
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
        ClientRequest::AskUser(_) if answer.decision.is_some() && answer.answers.is_none() => {
            Some("a question takes `answers`, not a `decision`".into())
        }
        ClientRequest::AskUser(ask) => {
            let ids: Vec<&String> = ask.payload.request.questions.iter().map(|question| &question.id).collect();
            named.find(|id| !ids.contains(id)).map(|id| format!("answers: there is no question `{id}`; the ids are {ids:?}"))
        }
        ClientRequest::ConfirmTool(_) => {
            named.next().filter(|_| answer.decision.is_none()).map(|_| "a confirmation takes a `decision`, not `answers`".into())
        }
    };
    fault.map_or(Ok(()), |fault: String| Err(Error::invalid(fault)))
}

fn not_pending(what: &str, id: &Id, conversation: Option<&Id>) -> Error {
    let place = if conversation.is_some() { " in this conversation" } else { "" };
    not_found(format!("no {what} {id} is pending{place}; it may have been answered or withdrawn"))
}
