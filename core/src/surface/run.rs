//! `run`: one prompt, and its finished turn as a result.

use std::collections::HashMap;
use std::sync::Arc;

use super::cursor::Cursor;
use super::journal::Scope;
use super::requests::Responder;
use super::task::Task;
use super::turn::{Interest, Sent, watch};
use crate::actor::Actor;
use crate::model::*;
use crate::replica::Replica;

/// Sends at once. Dropping the future abandons the prompt.
pub(crate) fn run(
    actor: &Arc<Actor>,
    conversation: &Id,
    prompt: String,
    options: TurnOptions,
    responder: Responder,
) -> impl Future<Output = Result<RunResult>> + Send + use<> {
    let scope = Scope::turn(conversation.clone());
    let (cursor, snapshot) = Cursor::open_with(actor, scope, |store| store.snapshot(Some(conversation)));
    let responder = responder.with_policy(options.requests.unwrap_or(RequestPolicy::Deny));
    let (timeout_ms, wants_output) = (options.timeout_ms, options.output_schema.is_some());
    let sent = Sent::start(actor, conversation, prompt, options, None);
    let interest = Interest(sent.clone());
    let task = Task::start(actor, false, async move {
        let mut recorder = Recorder { replica: Replica::new(snapshot)?, ended: HashMap::new() };
        let turn = watch(sent, cursor, timeout_ms, responder, |events| recorder.record(events)).await?;
        let ended = recorder.ended.remove(&turn).or_else(|| Ended::find(recorder.replica.snapshot(), &turn));
        let gone = || Error::new(ErrorCode::NotFound, format!("turn {turn} was deleted before it could be read"));
        ended.ok_or_else(gone)?.into_result(wants_output)
    });
    async move {
        let _interest = interest;
        task.await
    }
}

/// Keeps each turn as it was when it ended. The surface's own state may have moved on by then: a listener can forget
/// the conversation as soon as it sees `turn.completed`.
struct Recorder {
    replica: Replica,
    ended: HashMap<Id, Ended>,
}

impl Recorder {
    fn record(&mut self, events: &[Arc<Event>]) {
        let id = self.replica.snapshot().active_conversation_id.clone();
        let is_end =
            |event: &Arc<Event>| event.conversation_id == id && matches!(event.payload, Payload::TurnCompleted(_));
        for run in events.split_inclusive(is_end) {
            if let Err(error) =
                self.replica.apply_all(run.iter().filter(|event| event.conversation_id == id).map(|e| &**e))
            {
                tracing::error!("a run lost its place: {error}");
            }
            if let Some(turn) = run.last().filter(|event| is_end(event)).and_then(|event| event.turn_id.as_ref()) {
                self.ended.extend(Ended::find(self.replica.snapshot(), turn).map(|ended| (turn.clone(), ended)));
            }
        }
    }
}

struct Ended {
    turn: Arc<Turn>,
    messages: Vec<Arc<Message>>,
}

impl Ended {
    fn find(snapshot: &Snapshot, id: &Id) -> Option<Self> {
        let turn = snapshot.turns.iter().rfind(|turn| turn.id == *id)?.clone();
        let own = |message: &&Arc<Message>| message.turn_id.as_ref() == Some(id);
        let from_last = snapshot.messages.iter().rev().skip_while(|message| !own(message));
        let within = from_last.take_while(|message| own(message) || message.turn_id.is_none());
        let mut messages: Vec<_> = within.filter(own).cloned().collect();
        messages.reverse();
        Some(Self { turn, messages })
    }

    fn into_result(self, wants_output: bool) -> Result<RunResult> {
        let Self { turn, messages } = self;
        if turn.status == TurnStatus::Failed {
            let cause = turn.error.as_ref().map_or("the server gave no cause", |error| &error.message);
            let error = Error::new(ErrorCode::TurnFailed, format!("the turn failed: {cause}"));
            return Err(Error { turn_error: turn.error.clone().map(Box::new), ..error });
        }
        let text = answer(&messages).to_owned();
        let output = (wants_output && turn.status == TurnStatus::Completed).then(|| serde_json::from_str(&text));
        let output = output.transpose().map_err(|cause| {
            Error::new(ErrorCode::InvalidOutput, format!("the answer of turn {} is not JSON: {cause}", turn.id))
        })?;
        let usage = turn.execution_usage.clone();
        Ok(RunResult { turn_id: turn.id.clone(), status: turn.status, text, output, messages, usage })
    }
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
