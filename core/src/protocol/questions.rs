//! Questions and MCP confirmations, and their answers.

use std::collections::BTreeMap;

use serde_json::json;

use super::items::AgentMessage;
use super::mcp::elicitation_reply;
use super::read::view;
use super::rpc::Reply;
use super::server_requests::{Ask, ServerRequest};
use super::status_text::status_text;
use super::tools::running_part;
use super::values::{entries_of, envelope, enveloped, filled, text_of, to_json, without_nulls};
use crate::model::*;

const REPLY_TAG: &str = "send_user_message_question_reply";
const ASYNC_TOOL: &str = "request_user_input_async";

incoming! {
    struct QuestionParams {
        item_id: Option<Id>,
        questions: Vec<WireQuestion>,
        is_blocking: Option<bool>,
        auto_resolution_ms: Option<u64>,
    }

    struct WireQuestion {
        id: String,
        header: String,
        question: String,
        is_other: bool,
        is_secret: bool,
        options: Option<Vec<WireOption>>,
    }

    struct WireOption {
        label: String,
        description: String,
    }

    struct ElicitationParams {
        mode: String,
        server_name: String,
        message: String,
        requested_schema: Option<Json>,
        url: String,
        meta as "_meta": Option<Json> => ToolApprovalMeta,
    }

    /// What the server adds to a form that only asks whether an MCP tool may run.
    struct ToolApprovalMeta {
        kind as "codex_approval_kind": String,
        tool_name as "tool_name": String,
        tool_title as "tool_title": String,
        connector_name as "connector_name": String,
        /// One scope, or a list of them.
        persist: Json,
        arguments as "tool_params": Option<Json>,
        shown_arguments as "tool_params_display": Vec<ShownArgument>,
    }

    struct ShownArgument {
        name: String,
        display_name as "display_name": String,
        value: Json,
    }

    /// A question inside a message, which does not hold up the turn.
    struct AsyncQuestion {
        title: String,
        options: Option<Vec<String>>,
    }

    /// One entry in the text of the prompt that answers async questions.
    #[derive(serde::Serialize)]
    #[serde(rename_all = "camelCase")]
    struct AsyncAnswer {
        question_item_id: String,
        question: String,
        answer: String,
    }
}

outgoing! {
    struct QuestionReply {
        answers: BTreeMap<String, QuestionAnswer>,
    }

    struct ElicitationReply {
        action: &'static str,
        content: Json,
        meta as "_meta": Option<Persistence>,
    }

    struct Persistence {
        persist: &'static str,
    }
}

describe_model!(QuestionAnswer);

impl ServerRequest {
    /// The blocking question or MCP confirmation in the request, with its part; `None` if it is neither.
    pub fn client_request(&self, id: Id, running_mcp_parts: &[&ToolPart]) -> Option<(ClientRequest, ToolPart)> {
        let (conversation, turn) = (self.conversation.clone()?, self.turn.clone());
        match self.ask.as_ref()? {
            Ask::Question(params) => blocking_question(id, conversation, turn?, params),
            Ask::Elicitation(params) if params.mode == "form" => {
                let meta: ToolApprovalMeta = view(params.meta.as_ref()?);
                let is_consent = meta.kind == "mcp_tool_call";
                is_consent.then(|| confirmation(id, conversation, turn, params, &meta, running_mcp_parts))
            }
            _ => None,
        }
    }
}

/// With `features.tool_call_mcp_elicitation` off, the server asks for consent to an MCP tool in a plain question. Its
/// other options hold for the session, or are saved in the user's config.
#[cfg(feature = "ffi")]
pub(crate) fn may_be_lasting_consent(question_id: &str, answer: &str) -> bool {
    question_id.starts_with("mcp_tool_call_approval") && !matches!(answer, "Allow" | "Cancel")
}

/// The result with which to answer the server request behind `request`.
pub(crate) fn client_request_reply(request: &ClientRequest, answer: &ClientRequestAnswer) -> Reply {
    if let ClientRequest::Elicitation(request) = request {
        return elicitation_reply(&request.payload, answer);
    }
    let cancelled = answer.cancelled == Some(true);
    if let ClientRequest::AskUser(_) = request {
        return Reply::new(QuestionReply {
            answers: answer.answers.clone().filter(|_| !cancelled).unwrap_or_default(),
        });
    }
    let (action, persist) = match answer.decision.filter(|_| !cancelled) {
        Some(ToolDecision::Allow) => ("accept", None),
        Some(ToolDecision::AllowConversation) => ("accept", Some("session")),
        Some(ToolDecision::AlwaysAllow) => ("accept", Some("always")),
        Some(ToolDecision::Deny) | None => ("decline", None),
    };
    Reply::new(ElicitationReply { action, content: Json::Null, meta: persist.map(|persist| Persistence { persist }) })
}

fn blocking_question(id: Id, conversation: Id, turn: Id, params: &QuestionParams) -> Option<(ClientRequest, ToolPart)> {
    let option = |WireOption { label, description }| Some(AskUserOption { label: filled(label)?, description });
    let question = |WireQuestion { id, header, question, is_other, is_secret, options }| {
        let options = options.map(|options| options.into_iter().filter_map(option).collect());
        AskUserQuestion { id, header, question, is_other, is_secret, options }
    };
    let questions: Vec<AskUserQuestion> = params.questions.iter().cloned().map(question).collect();
    let item_id = params.item_id.clone().unwrap_or_else(|| id.clone());
    let facts = json!({ "requestId": id, "questions": questions });
    let part = ToolPart {
        status_text: Some(status_text("codex", "ask_user_question", ToolStatus::Running, facts)),
        input: Some(json!(questions)),
        metadata: Some(without_nulls(json!({ "requestId": id, "question": questions.first()?.question }))),
        ..running_part(item_id.clone(), "generic", "ask_user_question")
    };
    let request = AskUser {
        item_id,
        delivery: QuestionDelivery::Tool,
        blocking: params.is_blocking != Some(false),
        questions,
        auto_resolution_ms: params.auto_resolution_ms,
    };
    Some((ask_user(id, conversation, turn, request), part))
}

fn ask_user(id: Id, conversation_id: Id, turn_id: Id, request: AskUser) -> ClientRequest {
    let item_id = request.item_id.clone();
    ClientRequest::AskUser(AskUserRequest {
        id,
        conversation_id,
        turn_id,
        item_id,
        payload: AskUserPayload { request },
    })
}

fn confirmation(
    id: Id,
    conversation_id: Id,
    turn_id: Option<Id>,
    params: &ElicitationParams,
    meta: &ToolApprovalMeta,
    running: &[&ToolPart],
) -> (ClientRequest, ToolPart) {
    let server = &*params.server_name;
    let tool = filled(&*meta.tool_name).or(filled(&*meta.tool_title)).unwrap_or("tool");
    let integration = filled(&*meta.connector_name).unwrap_or(server);
    let persists = |scope: &str| meta.persist == scope || entries_of(&meta.persist).iter().any(|one| one == scope);
    let confirmation = ToolConfirmation {
        arguments_preview: arguments_preview(meta),
        integration_id: server.to_owned(),
        integration_name: integration.to_owned(),
        summary: filled(params.message.clone()).unwrap_or_else(|| format!("Allow {integration} to run {tool}?")),
        tool_name: tool.to_owned(),
        allow_conversation: persists("session").then_some(true),
        allow_always: persists("always").then_some(true),
    };

    // The request names no item. Among parallel calls of one tool, the arguments tell which is meant.
    let title = format!("{server}.{tool}");
    let same_tool = || running.iter().filter(|part| part.title == title);
    let called = same_tool()
        .find(|part| part.input.is_some() && part.input == meta.arguments)
        .or_else(|| same_tool().next())
        .or(running.first().filter(|_| running.len() == 1));
    let item_id = called.map_or_else(|| format!("approval-{id}").into(), |part| part.id.clone());
    let facts = json!({
        "requestId": id,
        "confirmationSummary": confirmation.summary,
        "argumentsPreview": confirmation.arguments_preview,
        "allowConversation": persists("session"),
        "allowAlways": persists("always"),
    });
    let metadata = json!({ "requestId": id, "confirmationRequestId": id, "server": server, "tool": tool });
    let part = ToolPart {
        status_text: Some(status_text("mcp", "confirm_tool", ToolStatus::Running, facts)),
        input: meta.arguments.clone(),
        metadata: Some(without_nulls(metadata)),
        ..running_part(item_id.clone(), "mcp", &title)
    };
    let request =
        ConfirmToolRequest { id, conversation_id, turn_id, item_id, payload: ConfirmToolPayload { confirmation } };
    (ClientRequest::ConfirmTool(request), part)
}

fn arguments_preview(meta: &ToolApprovalMeta) -> String {
    let line = |entry: &ShownArgument| {
        let label = filled(&entry.display_name).or(filled(&entry.name))?;
        Some(match &entry.value {
            Json::String(value) => format!("{label}: {value}"),
            value => format!("{label}: {value}"),
        })
    };
    let lines: Vec<String> = meta.shown_arguments.iter().filter_map(line).collect();
    match &meta.arguments {
        Some(arguments) if lines.is_empty() => format!("{arguments:#}"),
        _ => lines.join("\n"),
    }
}

impl AgentMessage {
    /// The request that the message makes, if it is an async question rather than a progress note.
    pub fn async_question(&self, conversation: &Id, turn: &Id, item_id: &Id) -> Option<ClientRequest> {
        if self.delivery != "async" || self.questions.is_empty() {
            return None;
        }
        let item_id = filled(item_id)?.clone();
        let option = |label: &String| Some(AskUserOption { label: filled(label)?.clone(), description: String::new() });
        let question = |(index, question): (usize, &AsyncQuestion)| AskUserQuestion {
            id: json!([ASYNC_TOOL, item_id, index]).to_string(),
            header: question.title.clone(),
            question: question.title.clone(),
            is_other: true,
            is_secret: false,
            options: question.options.as_ref().map(|options| options.iter().filter_map(option).collect()),
        };
        let questions = self.questions.iter().enumerate().map(question).collect();
        let id = async_request_id(&item_id);
        let request = AskUser {
            item_id,
            delivery: QuestionDelivery::Async,
            blocking: false,
            questions,
            auto_resolution_ms: None,
        };
        Some(ask_user(id, conversation.clone(), turn.clone(), request))
    }
}

fn async_request_id(item_id: &str) -> Id {
    format!("async-question:{item_id}").into()
}

/// The prompt that answers an async question, in the envelope that Codex's own clients use.
pub(crate) fn async_answer(request: &ClientRequest, answer: &ClientRequestAnswer) -> Result<String> {
    let questions = match request {
        ClientRequest::AskUser(ask) => ask.payload.request.questions.as_slice(),
        ClientRequest::ConfirmTool(_) | ClientRequest::Elicitation(_) => &[],
    };
    let reply = |question: &AskUserQuestion| {
        let choices = answer.answers.as_ref()?.get(&question.id)?.answers.iter().map(|choice| choice.trim());
        let answer = choices.filter(|choice| !choice.is_empty()).collect::<Vec<_>>().join(", ");
        let (question_item_id, question) = (question.id.clone(), question.question.clone());
        (!answer.is_empty()).then(|| to_json(AsyncAnswer { question_item_id, question, answer }))
    };
    let replies: Vec<Json> = questions.iter().filter_map(reply).collect();
    if replies.is_empty() {
        return Err(Error::invalid("answer at least one question, by its id, or set `cancelled`"));
    }
    Ok(envelope(REPLY_TAG, &replies.into()))
}

/// The async questions that a prompt answers.
pub(crate) fn answered_questions(prompt: &Message) -> impl Iterator<Item = Id> {
    let ids = prompt.metadata.as_ref().and_then(|metadata| metadata.get(AsyncReply::REQUEST_IDS));
    ids.into_iter().flat_map(entries_of).filter_map(view)
}

/// What a transcript shows for the envelope of [`async_answer`].
pub(super) struct AsyncReply {
    pub text: String,
    pub metadata: JsonObject,
}

impl AsyncReply {
    const REQUEST_IDS: &str = "asyncQuestionRequestIds";

    pub(super) fn read(text: &str) -> Option<Self> {
        let replies: Vec<AsyncAnswer> = view(&serde_json::from_str(enveloped(text, REPLY_TAG)?).ok()?);
        let (mut lines, mut request_ids, mut answers) = (Vec::new(), Vec::new(), JsonObject::new());
        for reply in &replies {
            let (question_id, answer) = (filled(&reply.question_item_id)?, filled(&reply.answer)?);
            lines.push(if replies.len() == 1 { answer.to_owned() } else { format!("{}: {answer}", reply.question) });
            answers.insert(question_id.to_owned(), json!({ "answers": [answer] }));
            let id_parts: Vec<Json> = serde_json::from_str(question_id).unwrap_or_default();
            let item_id = id_parts.get(1).map(text_of).and_then(filled);
            request_ids.extend(item_id.map(async_request_id).filter(|id| !request_ids.contains(id)));
        }
        let metadata = without_nulls(json!({ Self::REQUEST_IDS: request_ids, "asyncQuestionAnswers": answers }));
        (!lines.is_empty()).then(|| Self { text: lines.join("\n"), metadata })
    }
}
