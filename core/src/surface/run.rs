//! `run`: one prompt, and its finished turn as a result.

use std::sync::Arc;

use super::requests::Responder;
use super::turn::{Interest, Sent, watch};
use crate::engine::EndedTurn;
use crate::journal::Scope;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::Cursor;
use crate::runtime::Task;

/// Sends at once. Dropping the future abandons the prompt.
pub(crate) fn run(
    actor: &Arc<Actor>,
    conversation: &Id,
    prompt: String,
    options: TurnOptions,
    responder: Responder,
) -> impl Future<Output = Result<RunResult>> + Send + use<> {
    let cursor = Cursor::open(actor, Scope::turn(conversation.clone()).outline());
    let responder = responder.with_policy(options.requests.unwrap_or(RequestPolicy::Deny));
    let (timeout_ms, wants_output) = (options.timeout_ms, options.output_schema.is_some());
    let sent = Sent::start(actor, conversation, prompt, options, None);
    let interest = Interest(sent.clone());
    let task =
        Task::start(
            actor,
            false,
            async move { result_of(watch(sent, cursor, timeout_ms, responder).await?, wants_output) },
        );
    async move {
        let _interest = interest;
        task.await
    }
}

fn result_of(EndedTurn { turn, messages }: EndedTurn, wants_output: bool) -> Result<RunResult> {
    let failure = |code, message| Error { turn_id: Some(turn.id.clone()), ..Error::new(code, message) };
    if turn.status == TurnStatus::Failed {
        let cause = turn.error.as_ref().map_or("the server gave no cause", |error| &error.message);
        let error = failure(ErrorCode::TurnFailed, format!("the turn failed: {cause}"));
        return Err(Error { turn_error: turn.error.clone().map(Box::new), ..error });
    }
    let text = answer(&messages).to_owned();
    let output = (wants_output && turn.status == TurnStatus::Completed).then(|| serde_json::from_str(&text));
    let output = output.transpose().map_err(|cause| {
        failure(ErrorCode::InvalidOutput, format!("the answer of turn {} is not JSON: {cause}", turn.id))
    })?;
    let usage = turn.execution_usage.clone();
    Ok(RunResult { turn_id: turn.id.clone(), status: turn.status, text, output, messages, usage })
}

/// The last text marked as the answer or, from a model that marks none, the last that is not commentary.
fn answer(messages: &[Arc<Message>]) -> &str {
    let parts = messages.iter().filter(|message| message.role == Role::Assistant).flat_map(|message| &message.parts);
    let texts = parts.filter_map(|part| match part {
        Part::Text(text) if !text.text.is_empty() && text.phase != Some(Phase::Commentary) => Some(text),
        _ => None,
    });
    texts.max_by_key(|text| text.phase == Some(Phase::FinalAnswer)).map_or("", |text| &text.text)
}
