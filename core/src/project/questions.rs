//! Questions and MCP confirmations, and their answers.

use serde_json::json;

use super::read::{Loose, envelope, enveloped, without_nulls};
use super::status_text::status_text;
use super::tools::running_part;
use crate::*;

const REPLY_TAG: &str = "send_user_message_question_reply";
const ASYNC_TOOL: &str = "request_user_input_async";

/// The blocking question or MCP confirmation in a server request, with its part; `None` if it is neither.
pub(crate) fn client_request(
    id: Id,
    method: &str,
    params: &Json,
    running_mcp_parts: &[&ToolPart],
) -> Option<(ClientRequest, ToolPart)> {
    match method {
        "item/tool/requestUserInput" => blocking_question(id, params),
        "mcpServer/elicitation/request"
            if params["mode"] == "form" && params["_meta"]["codex_approval_kind"] == "mcp_tool_call" =>
        {
            confirmation(id, params, running_mcp_parts)
        }
        _ => None,
    }
}

/// The result with which to answer the server request behind `request`.
pub(crate) fn client_request_reply(request: &ClientRequest, answer: &ClientRequestAnswer) -> Json {
    let cancelled = answer.cancelled == Some(true);
    if let ClientRequest::AskUser(_) = request {
        return json!({ "answers": answer.answers.clone().filter(|_| !cancelled).unwrap_or_default() });
    }
    let (action, meta) = match answer.decision.filter(|_| !cancelled) {
        Some(ToolDecision::Allow) => ("accept", Json::Null),
        Some(ToolDecision::AllowConversation) => ("accept", json!({ "persist": "session" })),
        Some(ToolDecision::AlwaysAllow) => ("accept", json!({ "persist": "always" })),
        Some(ToolDecision::Deny) | None => ("decline", Json::Null),
    };
    json!({ "action": action, "content": null, "_meta": meta })
}

fn blocking_question(id: Id, params: &Json) -> Option<(ClientRequest, ToolPart)> {
    let option = |option: &Json| {
        Some(AskUserOption { label: option["label"].owned()?, description: option["description"].text().to_owned() })
    };
    let question = |question: &Json| AskUserQuestion {
        id: question["id"].text().to_owned(),
        header: question["header"].text().to_owned(),
        question: question["question"].text().to_owned(),
        is_other: question["isOther"] == true,
        is_secret: question["isSecret"] == true,
        options: question["options"].as_array().map(|options| options.iter().filter_map(option).collect()),
    };
    let questions: Vec<AskUserQuestion> = params["questions"].list().iter().map(question).collect();
    let item_id = params["itemId"].id().unwrap_or_else(|| id.clone());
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
        blocking: params["isBlocking"] != false,
        questions,
        auto_resolution_ms: params["autoResolutionMs"].as_u64(),
    };
    Some((ask_user(id, params["threadId"].id()?, params["turnId"].id()?, request), part))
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

fn confirmation(id: Id, params: &Json, running: &[&ToolPart]) -> Option<(ClientRequest, ToolPart)> {
    let (meta, server) = (&params["_meta"], params["serverName"].text());
    let tool = meta["tool_name"].filled().or(meta["tool_title"].filled()).unwrap_or("tool");
    let integration = meta["connector_name"].filled().unwrap_or(server);
    let persists = |scope: &str| meta["persist"] == scope || meta["persist"].list().iter().any(|one| one == scope);
    let confirmation = ToolConfirmation {
        arguments_preview: arguments_preview(meta),
        integration_id: server.to_owned(),
        integration_name: integration.to_owned(),
        summary: params["message"].owned().unwrap_or_else(|| format!("Allow {integration} to run {tool}?")),
        tool_name: tool.to_owned(),
        allow_conversation: persists("session").then_some(true),
        allow_always: persists("always").then_some(true),
    };

    // The request names no item. Among parallel calls of one tool, the arguments tell which is meant.
    let title = format!("{server}.{tool}");
    let same_tool = || running.iter().filter(|part| part.title == title);
    let called = same_tool()
        .find(|part| part.input.as_ref() == Some(&meta["tool_params"]))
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
        input: meta["tool_params"].given(),
        metadata: Some(without_nulls(metadata)),
        ..running_part(item_id.clone(), "mcp", &title)
    };
    let request = ConfirmToolRequest {
        id,
        conversation_id: params["threadId"].id()?,
        turn_id: params["turnId"].id(),
        item_id,
        payload: ConfirmToolPayload { confirmation },
    };
    Some((ClientRequest::ConfirmTool(request), part))
}

fn arguments_preview(meta: &Json) -> String {
    let line = |entry: &Json| {
        let label = entry["display_name"].filled().or(entry["name"].filled())?;
        Some(match &entry["value"] {
            Json::String(value) => format!("{label}: {value}"),
            value => format!("{label}: {value}"),
        })
    };
    let lines: Vec<String> = meta["tool_params_display"].list().iter().filter_map(line).collect();
    match &meta["tool_params"] {
        arguments if lines.is_empty() && !arguments.is_null() => format!("{arguments:#}"),
        _ => lines.join("\n"),
    }
}

/// The request that an `agentMessage` makes, if it is an async question rather than a progress note.
pub(crate) fn async_question(conversation: &Id, turn: &Id, item: &Json) -> Option<ClientRequest> {
    if item["delivery"] != "async" || item["questions"].list().is_empty() {
        return None;
    }
    let item_id = item["id"].id()?;
    let option = |label: &Json| Some(AskUserOption { label: label.owned()?, description: String::new() });
    let question = |(index, question): (usize, &Json)| AskUserQuestion {
        id: json!([ASYNC_TOOL, item_id, index]).to_string(),
        header: question["title"].text().to_owned(),
        question: question["title"].text().to_owned(),
        is_other: true,
        is_secret: false,
        options: question["options"].as_array().map(|options| options.iter().filter_map(option).collect()),
    };
    let questions = item["questions"].list().iter().enumerate().map(question).collect();
    let id = async_request_id(&item_id);
    let request =
        AskUser { item_id, delivery: QuestionDelivery::Async, blocking: false, questions, auto_resolution_ms: None };
    Some(ask_user(id, conversation.clone(), turn.clone(), request))
}

fn async_request_id(item_id: &str) -> Id {
    format!("async-question:{item_id}").into()
}

/// The prompt that answers an async question, in the envelope that Codex's own clients use.
pub(crate) fn async_answer(request: &ClientRequest, answer: &ClientRequestAnswer) -> Result<String> {
    let questions = match request {
        ClientRequest::AskUser(ask) => ask.payload.request.questions.as_slice(),
        ClientRequest::ConfirmTool(_) => &[],
    };
    let reply = |question: &AskUserQuestion| {
        let choices = answer.answers.as_ref()?.get(&question.id)?.answers.iter().map(|choice| choice.trim());
        let answer = choices.filter(|choice| !choice.is_empty()).collect::<Vec<_>>().join(", ");
        (!answer.is_empty())
            .then(|| json!({ "questionItemId": question.id, "question": question.question, "answer": answer }))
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
    ids.into_iter().flat_map(Loose::list).filter_map(Loose::id)
}

/// What a transcript shows for the envelope of [`async_answer`].
pub(super) struct AsyncReply {
    pub text: String,
    pub metadata: JsonObject,
}

impl AsyncReply {
    const REQUEST_IDS: &str = "asyncQuestionRequestIds";

    pub(super) fn read(text: &str) -> Option<Self> {
        let replies: Vec<Json> = serde_json::from_str(enveloped(text, REPLY_TAG)?).ok()?;
        let (mut lines, mut request_ids, mut answers) = (Vec::new(), Vec::new(), JsonObject::new());
        for reply in &replies {
            let (question_id, answer) = (reply["questionItemId"].filled()?, reply["answer"].filled()?);
            lines.push(if replies.len() == 1 {
                answer.to_owned()
            } else {
                format!("{}: {answer}", reply["question"].text())
            });
            answers.insert(question_id.to_owned(), json!({ "answers": [answer] }));
            let id_parts: Json = serde_json::from_str(question_id).unwrap_or_default();
            request_ids.extend(id_parts[1].filled().map(async_request_id).filter(|id| !request_ids.contains(id)));
        }
        let metadata = without_nulls(json!({ Self::REQUEST_IDS: request_ids, "asyncQuestionAnswers": answers }));
        (!lines.is_empty()).then(|| Self { text: lines.join("\n"), metadata })
    }
}
