//! Threads and turns, without their items.

use super::read::Loose;
use crate::*;

const MAX_TITLE_CHARS: usize = 200;
const MAX_PREVIEW_CHARS: usize = 1000;

/// A thread as a list shows it, with no turns counted.
pub(crate) fn summary(thread: &Json) -> Option<ConversationSummary> {
    let created_at = thread["createdAt"].seconds().unwrap_or_default();
    Some(ConversationSummary {
        id: thread["id"].id()?,
        title: title(thread["name"].as_str(), thread["preview"].text()),
        preview: preview(thread["preview"].text()),
        cwd: thread["cwd"].text().to_owned(),
        status: match thread_status(&thread["status"]) {
            Some(ThreadStatus::Active(_)) => SummaryStatus::Active,
            Some(ThreadStatus::SystemError) => SummaryStatus::Error,
            _ => SummaryStatus::Idle,
        },
        turn_count: 0,
        created_at,
        updated_at: thread["recencyAt"].seconds().or(thread["updatedAt"].seconds()).unwrap_or(created_at),
        session_id: thread["sessionId"].id(),
        parent_conversation_id: thread["parentThreadId"].id(),
        agent_nickname: thread["agentNickname"].owned(),
        agent_role: thread["agentRole"].owned(),
    })
}

pub(crate) fn title(name: Option<&str>, preview: &str) -> String {
    let mut candidates = name.into_iter().chain(preview.lines()).map(str::trim);
    let title = candidates.find(|title| !title.is_empty()).unwrap_or("Untitled conversation");
    title.chars().take(MAX_TITLE_CHARS).collect()
}

pub(crate) fn preview(first_prompt: &str) -> String {
    first_prompt.chars().take(MAX_PREVIEW_CHARS).collect()
}

/// `None` for a status that this release does not know.
pub(crate) fn thread_status(status: &Json) -> Option<ThreadStatus> {
    Some(match status["type"].text() {
        "notLoaded" => ThreadStatus::NotLoaded,
        "idle" => ThreadStatus::Idle,
        "systemError" => ThreadStatus::SystemError,
        "active" => ThreadStatus::Active(ActiveThread {
            active_flags: status["activeFlags"].list().iter().filter_map(Loose::typed).collect(),
        }),
        _ => return None,
    })
}

/// A turn with no status is running, and one with an unknown status has failed.
pub(crate) fn turn(turn: &Json) -> Option<Turn> {
    let status = match &turn["status"] {
        Json::Null => TurnStatus::InProgress,
        status => status.typed().unwrap_or(TurnStatus::Failed),
    };
    Some(Turn {
        id: turn["id"].id()?,
        status,
        error: turn_error(&turn["error"]),
        will_retry: false,
        started_at: turn["startedAt"].seconds(),
        completed_at: turn["completedAt"].seconds(),
        duration_ms: turn["durationMs"].as_u64(),
        execution_usage: None,
    })
}

pub(crate) fn turn_error(error: &Json) -> Option<TurnError> {
    let findings = &error["misalignment"];
    (!error.is_null()).then(|| TurnError {
        message: error["message"].filled().or(error.filled()).unwrap_or("The turn failed").to_owned(),
        additional_details: error["additionalDetails"].typed(),
        codex_error_info: error["codexErrorInfo"].given(),
        misalignment: findings.is_object().then(|| MisalignmentErrorDetails {
            error_type: findings["errorType"].typed(),
            detailed_explanation: findings["detailedExplanation"].typed(),
            steer: findings["steer"].typed(),
            review_target: findings["reviewTarget"].typed(),
        }),
        kind: Some(super::failures::error_kind(&error["codexErrorInfo"])),
        resets_at: None,
    })
}
