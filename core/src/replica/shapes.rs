//! The ids, messages and parts that the reducer and the reading of history must both make alike.

use serde_json::json;

use crate::model::*;

/// The id of a turn's assistant message that has `earlier` ones before it.
pub(crate) fn segment_id(turn: &str, earlier: usize) -> Id {
    match earlier {
        0 => format!("assistant-{turn}").into(),
        _ => format!("assistant-{turn}-segment-{earlier}").into(),
    }
}

pub(crate) fn is_segment(message: &Message) -> bool {
    message.role == Role::Assistant && message.kind.is_none()
}

pub(crate) fn new_message(
    id: Id,
    role: Role,
    status: MessageStatus,
    conversation: &Id,
    turn: Option<&Id>,
    created_at: Timestamp,
) -> Message {
    let metadata = Some(JsonObject::from_iter([("conversationId".to_owned(), conversation.as_str().into())]));
    let created_at = Some(created_at);
    let mut message = Message { id, kind: None, role, status, parts: Vec::new(), created_at, turn_id: None, metadata };
    if let Some(turn) = turn {
        set_turn(&mut message, turn);
    }
    message
}

pub(crate) fn set_turn(message: &mut Message, turn: &Id) {
    message.turn_id = Some(turn.clone());
    message.metadata.get_or_insert_default().insert("turnId".into(), turn.as_str().into());
}

pub(crate) fn compaction_marker(conversation: &Id, turn: &Id, status: MessageStatus, created_at: Timestamp) -> Message {
    let id = format!("compaction-{turn}").into();
    let message = new_message(id, Role::Assistant, status, conversation, Some(turn), created_at);
    Message { kind: Some(MessageKind::Compaction), ..message }
}

pub(crate) fn running_turn(id: &Id) -> Turn {
    Turn {
        id: id.clone(),
        status: TurnStatus::InProgress,
        error: None,
        will_retry: false,
        started_at: None,
        completed_at: None,
        duration_ms: None,
        execution_usage: None,
    }
}

/// The id of a turn's step list when `progress`, else of its plan document.
pub(crate) fn plan_part_id(turn: &str, progress: bool) -> Id {
    format!("plan-{}-{turn}", if progress { "progress" } else { "document" }).into()
}

pub(crate) fn plan_part(id: Id, markdown: String, status: ToolStatus, progress: bool) -> ToolPart {
    let lines = markdown.lines().filter(|line| !line.trim().is_empty()).count();
    let params = json!({ "addedLines": lines, "operation": "write", "target": "plan" });
    ToolPart {
        id,
        title: "plan".into(),
        kind: Some("generic".into()),
        status,
        status_text: Some(
            json!({ "source": "codex", "action": "plan", "phase": status, "params": params }).to_string(),
        ),
        body: Some(markdown),
        input: None,
        output: None,
        metadata: progress.then(|| JsonObject::from_iter([("planProgress".to_owned(), true.into())])),
    }
}

pub(crate) fn tool_in<'a>(message: &'a Message, id: &str) -> Option<(usize, &'a ToolPart)> {
    message.parts.iter().enumerate().rev().find_map(|(place, part)| match part {
        Part::Tool(tool) if tool.id == id => Some((place, &**tool)),
        _ => None,
    })
}

/// Sets a part's status, and the `phase` in its status text with it.
pub(crate) fn set_tool_status(part: &mut ToolPart, status: ToolStatus) {
    part.status = status;
    if let Some(text) = &mut part.status_text
        && let Ok(mut fields) = serde_json::from_str::<JsonObject>(text)
        && let Some(phase) = fields.get_mut("phase")
    {
        *phase = status.as_str().into();
        *text = Json::Object(fields).to_string();
    }
}

/// A part as its item now describes it, with whatever only the older description had.
pub(crate) fn merge_tool(old: Option<&ToolPart>, mut new: ToolPart) -> ToolPart {
    let Some(old) = old else { return new };
    new.body = new.body.or_else(|| old.body.clone());
    new.input = new.input.filter(|input| !input.is_null()).or_else(|| old.input.clone());
    new.output = new.output.filter(|output| !output.is_null()).or_else(|| old.output.clone());
    if new.status_text.is_none() {
        new.status_text.clone_from(&old.status_text);
        let status = new.status;
        set_tool_status(&mut new, status);
    }
    if let Some(mut metadata) = old.metadata.clone() {
        metadata.extend(new.metadata.into_iter().flatten());
        new.metadata = Some(metadata);
    }
    new
}

/// Whether the server waits for an answer, which keeps a conversation busy even with no turn.
pub(crate) fn waits_for_host(snapshot: &Snapshot) -> bool {
    !snapshot.approvals.is_empty() || snapshot.client_requests.iter().any(|request| !request.is_async())
}
