//! Putting the server's requests to the host, and the host's answers to the server. Each resolves exactly once.

use futures_channel::oneshot;

use super::Conversation;
use super::prompts::Sender;
use crate::engine::context::Pending;
use crate::engine::parts::{
    Prompt, ServerRequest, TOOL_CALL, check_answer, pending_approval, pending_request, publish_approval_end,
    publish_request_end,
};
use crate::engine::{Engine, Job, fresh_id, id_at, not_found, text_at};
use crate::model::*;
use crate::project;

const METHOD_NOT_FOUND: i64 = -32601;

pub(crate) struct Requests<'a> {
    engine: &'a mut Engine,
}

impl<'a> Requests<'a> {
    pub(in crate::engine) fn new(engine: &'a mut Engine) -> Self {
        Self { engine }
    }

    pub(super) fn on_request(&mut self, wire_id: Json, method: &str, params: Json) {
        // A resume makes the server send its pending requests again.
        if self.engine.server_requests.contains(&wire_id, &params) {
            return;
        }
        let public_id = fresh_id("request");
        let conversation = id_at(&params, "threadId").or_else(|| id_at(&params, "conversationId"));
        let is_served = |id: &Id| {
            self.engine.list().follows(id) && self.engine.conversation(id).ask_host(&public_id, method, &params)
        };
        match conversation.clone().filter(is_served) {
            Some(conversation) => {
                let request = ServerRequest { wire_id, conversation, method: method.into(), params };
                self.engine.server_requests.insert(public_id, request);
            }
            None => self.refuse(&wire_id, conversation.as_ref(), method),
        }
    }

    fn refuse(&mut self, wire_id: &Json, conversation: Option<&Id>, method: &str) {
        let Engine { cx, conversations, generations, .. } = self.engine;
        let is_anothers = |id: &Id| !generations.contains(id) && !conversations.is_driven_here(cx.events.store(), id);
        // Every client that follows the conversation is asked, and the first answer wins, even a refusal.
        if !cx.owns_server() && conversation.is_some_and(is_anothers) {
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
        let Some(request) = self.engine.server_requests.take(public_id) else { return };
        match result {
            Some(result) => self.engine.cx.link.reply(&request.wire_id, project::tool_reply(result)),
            None => self.refuse(&request.wire_id, Some(&request.conversation), &request.method),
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
        let owner = self.engine.server_requests.conversation_of(approval_id);
        let owner = owner.filter(|owner| conversation.is_none_or(|id| id == *owner));
        let approval = owner.and_then(|owner| pending_approval(self.engine.view(owner), approval_id));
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

    fn answer_approval(&mut self, approval: Approval, decision: ApprovalDecision, granted: ApprovalScope) {
        let Some(request) = self.engine.server_requests.take(&approval.id) else { return };
        let reply = project::approval_reply(&request.method, &request.params, decision, granted);
        self.engine.cx.link.reply(&request.wire_id, reply);
        let mut conversation = self.engine.conversation(&request.conversation);
        if decision == ApprovalDecision::Approve {
            conversation.own_mut().commands.note_process(&approval.item_id);
        }
        publish_approval_end(&mut conversation.scope(), approval, Some((decision, granted)), Resolution::Host);
        conversation.after_resolving();
    }

    pub fn respond(&mut self, conversation: Option<&Id>, response: ClientRequestResponse) -> Result<Pending<()>> {
        let engine = &mut *self.engine;
        let ids = conversation.map_or_else(|| engine.conversations.ids(), |id| vec![id.clone()]);
        let mut open = ids.iter().filter(|id| !engine.conversations.peek(id).questions.is_answering(&response.id));
        let request = open.find_map(|id| pending_request(engine.view(id), &response.id));
        let request = request.ok_or_else(|| not_pending("request", &response.id, conversation))?;
        let (id, answer) = (request.conversation_id().clone(), response.payload.clone().unwrap_or_default());
        check_answer(&request, &answer)?;
        if !request.is_async() {
            if let Some(waiting) = engine.server_requests.take(&response.id) {
                engine.cx.link.reply(&waiting.wire_id, project::client_request_reply(&request, &answer));
            }
        } else if answer.cancelled != Some(true) {
            let prompt = Prompt::new(project::async_answer(&request, &answer)?, SendOptions::default(), None);
            return engine.conversation(&id).send_async_answer(prompt, response);
        }
        publish_request_end(&mut engine.cx.scope(&id), request, Some(response), Resolution::Host);
        engine.conversation(&id).after_resolving();
        Ok(Pending::ready(Ok(())))
    }

    pub(super) fn on_resolved(&mut self, wire_id: &Json) {
        let resolved = self.engine.server_requests.take_all(|request| request.wire_id == *wire_id).next();
        let Some((public_id, request)) = resolved else { return };
        let mut conversation = self.engine.conversation(&request.conversation);
        let (own, scope) = &mut conversation.split();
        if let Some(approval) = pending_approval(scope.view(), &public_id) {
            // Another client may have approved the command.
            own.commands.note_process(&approval.item_id);
            publish_approval_end(scope, approval, None, Resolution::Server);
        } else if let Some(request) = pending_request(scope.view(), &public_id) {
            publish_request_end(scope, request, None, Resolution::Server);
        }
        conversation.after_resolving();
    }

    /// Ends all that a conversation has pending. A server that is still there is told no, so that it does not wait.
    pub(super) fn withdraw_all(&mut self, id: &Id, reason: Resolution) {
        let (deny, once) = (ApprovalDecision::Deny, ApprovalScope::Once);
        let requests: Vec<_> = self.engine.server_requests.take_all(|request| request.conversation == *id).collect();
        let scope = &mut self.engine.cx.scope(id);
        for (public_id, request) in requests.into_iter().filter(|_| reason == Resolution::ConversationRemoved) {
            let reply = match (pending_approval(scope.view(), &public_id), pending_request(scope.view(), &public_id)) {
                (Some(_), _) => project::approval_reply(&request.method, &request.params, deny, once),
                (_, Some(asked)) => project::client_request_reply(&asked, &ClientRequestAnswer::new().cancelled(true)),
                _ => project::tool_reply(Err("the host has closed the conversation".into())),
            };
            scope.cx.link.reply(&request.wire_id, reply);
        }
        for approval in scope.view().approvals.clone() {
            publish_approval_end(scope, approval, Some((deny, once)), reason);
        }
        for request in scope.view().client_requests.clone() {
            publish_request_end(scope, request, None, reason);
        }
    }
}

impl Conversation<'_> {
    /// Returns false if the request is not one that we can serve.
    fn ask_host(&mut self, public_id: &Id, method: &str, params: &Json) -> bool {
        let turn = id_at(params, "turnId");
        if method == TOOL_CALL {
            let call = ToolCall {
                call_id: id_at(params, "callId").unwrap_or_default(),
                conversation_id: self.id.clone(),
                turn_id: turn.unwrap_or_default(),
                name: text_at(params, "tool").unwrap_or_default(),
                arguments: params["arguments"].clone(),
                extension_context: self.query().host_options().extension_context.clone(),
            };
            let is_ours = params["namespace"].is_null();
            self.engine.cx.jobs.extend(is_ours.then(|| Job::CallTool(public_id.clone(), call.into())));
            return is_ours;
        }
        let open = turn.as_ref().and_then(|turn| self.own().turns.get(turn));
        let changes = open.and_then(|open| open.draft.patch(params["itemId"].as_str()?)?.as_array());
        if let Some(approval) = project::approval(public_id.clone(), method, params, changes.map_or(&[], |it| it)) {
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
            let Some((request, part)) =
                project::client_request(public_id.clone(), method, params, &running.collect::<Vec<_>>())
            else {
                return false;
            };
            home.as_ref().inspect(|turn| _ = self.enter_turn(turn));
            let home = home.unwrap_or_else(|| format!("client-request-{public_id}").into());
            self.writer(&home).publish_tool(part, Lifecycle::Started);
            self.scope().publish(turn, Payload::ClientRequestRequested(ClientRequestRequested { request }.into()));
        }
        self.refresh_activity();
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

fn not_pending(what: &str, id: &Id, conversation: Option<&Id>) -> Error {
    let place = if conversation.is_some() { " in this conversation" } else { "" };
    not_found(format!("no {what} {id} is pending{place}; it may have been answered or withdrawn"))
}
