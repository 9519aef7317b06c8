//! The ids, messages and parts that the reducer and the reading of history must both make alike.

use serde_json::json;

use crate::model::*;

/// The metadata key that marks a prompt which may not have reached the server.
pub(crate) const UNCONFIRMED: &str = "unconfirmed";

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

pub(crate) fn is_marker(message: &Message) -> bool {
    message.kind == Some(MessageKind::Compaction)
}

/// The marker of a turn's compaction that has `earlier` ones before it.
pub(crate) fn compaction_marker(
    conversation: &Id,
    turn: &Id,
    earlier: usize,
    status: MessageStatus,
    created_at: Timestamp,
) -> Message {
    let id = match earlier {
        0 => format!("compaction-{turn}").into(),
        _ => format!("compaction-{turn}-{earlier}").into(),
    };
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
        interruption: None,
        items_view: None,
        details_loading: None,
        details_error: None,
    }
}

/// The id of a turn's step list when `progress`, else of its plan document.
pub(crate) fn plan_part_id(turn: &str, progress: bool) -> Id {
    format!("plan-{}-{turn}", if progress { "progress" } else { "document" }).into()
}

pub(crate) fn plan_part(id: Id, markdown: String, status: ToolStatus, progress: bool) -> ToolPart {
    ToolPart {
        id,
        title: "plan".into(),
        kind: Some("generic".into()),
        status,
        status_text: Some(plan_status(filled_lines(&markdown), status)),
        body: Some(markdown),
        input: None,
        output: None,
        metadata: progress.then(|| JsonObject::from_iter([("planProgress".to_owned(), true.into())])),
        command: None,
        file_changes: None,
        body_content: None,
        input_content: None,
        output_content: None,
    }
}

fn plan_status(lines: usize, status: ToolStatus) -> String {
    let params = json!({ "addedLines": lines, "operation": "write", "target": "plan" });
    json!({ "source": "codex", "action": "plan", "phase": status, "params": params }).to_string()
}

fn filled_lines(text: &str) -> usize {
    text.lines().filter(|line| !line.trim().is_empty()).count()
}

/// The status text of a plan part once `delta` is joined to it, unless that stays the same.
pub(super) fn grown_plan_status(part: &ToolPart, delta: &str) -> Option<String> {
    let body = part.body.as_deref().unwrap_or_default();
    let is_mid_line = body.chars().rev().take_while(|it| *it != '\n').any(|it| !it.is_whitespace());
    let added = filled_lines(if is_mid_line { delta.split_once('\n')?.1 } else { delta });
    (added > 0).then(|| {
        let status: Json = serde_json::from_str(part.status_text.as_deref().unwrap_or_default()).unwrap_or_default();
        let lines = status["params"]["addedLines"].as_u64().unwrap_or_default() as usize;
        plan_status(lines.saturating_add(added), part.status)
    })
}

/// The server item that a part came from.
pub(crate) fn item_of(part: &Part) -> Option<&Id> {
    match part {
        Part::Text(part) => part.item_id.as_ref(),
        Part::Reasoning(part) => Some(&part.item_id),
        Part::Media(part) => part.item_id.as_ref(),
        Part::Question(part) => Some(part.request.item_id()),
        Part::Tool(part) => Some(&part.id),
        _ => None,
    }
}

/// A message with other parts. Its own are not copied.
pub(crate) fn with_parts(message: &Message, parts: Vec<Part>) -> Message {
    let Message { id, turn_id, metadata, .. } = message;
    Message { id: id.clone(), parts, turn_id: turn_id.clone(), metadata: metadata.clone(), ..*message }
}

/// Whether two messages are equal but for their parts.
pub(super) fn differ_only_in_parts(one: &Message, other: &Message) -> bool {
    let Message { id, kind, role, status, parts: _, created_at, turn_id, metadata } = one;
    (id, kind, role, status) == (&other.id, &other.kind, &other.role, &other.status)
        && (created_at, turn_id, metadata) == (&other.created_at, &other.turn_id, &other.metadata)
}

/// A copy of a tool part that leaves out its body.
pub(crate) fn without_body(part: &ToolPart) -> ToolPart {
    ToolPart {
        id: part.id.clone(),
        title: part.title.clone(),
        kind: part.kind.clone(),
        status: part.status,
        status_text: part.status_text.clone(),
        body: None,
        input: part.input.clone(),
        output: part.output.clone(),
        metadata: part.metadata.clone(),
        command: part.command.clone(),
        file_changes: part.file_changes.clone(),
        body_content: part.body_content.clone(),
        input_content: part.input_content.clone(),
        output_content: part.output_content.clone(),
    }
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
    new.file_changes = new.file_changes.or_else(|| old.file_changes.clone());
    match (&mut new.command, &old.command) {
        (Some(new), Some(old)) => new.terminal_input = new.terminal_input.take().or_else(|| old.terminal_input.clone()),
        (new @ None, old) => new.clone_from(old),
        (Some(_), None) => {}
    }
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
