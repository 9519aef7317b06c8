//! `run`: one prompt, and its finished turn as a result.

use std::sync::{Arc, Weak};

use super::requests::Responder;
use super::turn::{Interest, Sent, failure_of, watch};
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
    reported_run(actor, conversation, prompt, options, responder).1
}

/// Tells what a run has done so far, to a caller that ends it with an error of its own.
#[cfg_attr(not(feature = "ffi"), expect(dead_code, reason = "only the port makes such errors"))]
pub(crate) struct RunReport(Weak<Sent>);

#[cfg(feature = "ffi")]
impl RunReport {
    pub fn is_live(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn add_to(&self, error: Error) -> Error {
        match self.0.upgrade() {
            Some(sent) => sent.reported(error),
            None => error,
        }
    }
}

pub(crate) fn reported_run(
    actor: &Arc<Actor>,
    conversation: &Id,
    prompt: String,
    options: TurnOptions,
    responder: Responder,
) -> (RunReport, impl Future<Output = Result<RunResult>> + Send + use<>) {
    let cursor = Cursor::open(actor, Scope::turn(conversation.clone()).outline());
    let responder = responder.with_policy(options.requests.unwrap_or(RequestPolicy::Deny));
    let (timeout_ms, wants_output) = (options.timeout_ms, options.output_schema.is_some());
    let sent = Sent::start(actor, conversation, prompt, options, None);
    let (report, interest) = (RunReport(Arc::downgrade(&sent)), Interest(sent.clone()));
    let task =
        Task::start(
            actor,
            false,
            async move { result_of(watch(sent, cursor, timeout_ms, responder).await?, wants_output) },
        );
    let outcome = async move {
        // The whole of it must move in here, so that it is dropped with the future.
        let interest = interest;
        task.await.map_err(|error| interest.0.reported(error))
    };
    (report, outcome)
}

pub(super) fn result_of(EndedTurn { turn, messages, total_usage }: EndedTurn, wants_output: bool) -> Result<RunResult> {
    let reported = |error| Error {
        turn_id: Some(turn.id.clone()),
        usage: turn.execution_usage.clone().map(Box::new),
        total_usage: Some(total_usage.into()),
        messages: Some(messages.clone()),
        ..error
    };
    let failure = |code, message| reported(Error::new(code, message));
    if let Some(error) = failure_of(&turn) {
        return Err(reported(error));
    }
    let text = answer(&messages).to_owned();
    let output = (wants_output && turn.status == TurnStatus::Completed).then(|| serde_json::from_str(&text));
    let output = output.transpose().map_err(|cause| {
        let message = format!("the answer of turn {} is not JSON: {cause}", turn.id);
        Error { text: Some(text.clone().into()), ..failure(ErrorCode::InvalidOutput, message) }
    })?;
    let usage = turn.execution_usage.clone();
    Ok(RunResult {
        turn_id: turn.id.clone(),
        status: turn.status,
        text,
        output,
        messages,
        usage,
        total_usage: Some(total_usage),
    })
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
