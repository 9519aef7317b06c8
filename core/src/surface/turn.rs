//! Follows one prompt from sending to the end of its turn, for `run` and `stream`.
//!
//! A watcher on the surface's thread keeps the time, answers requests and decides the outcome, so none of that waits
//! for a host that reads slowly.

use std::future::{pending, poll_fn};
use std::mem::discriminant;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Poll, Waker};
use std::time::Duration;

use tokio::sync::watch;

use super::filter::TurnFilter;
use super::requests::Responder;
use super::retry::{self, RetryPolicy};
use crate::actions::prompts;
use crate::engine::closed;
use crate::engine::{EndedTurn, PromptStage, Run, RunSoFar};
use crate::host::configuring::Configuring;
use crate::journal::queue::Queue;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::Cursor;

/// A prompt on its way.
pub(super) struct Sent {
    pub actor: Arc<Actor>,
    pub conversation: Id,
    pub run: Run,
    /// Present if the host asked for retries.
    again: Option<Again>,
    /// Whether the end of its first turn is all that a stream has to wait for.
    pub ends_with_turn: bool,
    /// Set once.
    outcome: watch::Sender<Option<Result<()>>>,
    /// The first turn that the server started for it.
    pub first_turn: watch::Sender<Option<Id>>,
    /// The queue of the host's stream.
    reader: Option<Arc<Queue>>,
}

/// What a retry needs.
struct Again {
    limits: RetryOptions,
    prompt: String,
    options: SendOptions,
}

impl Sent {
    /// Sends the prompt. Open every cursor first.
    pub fn start(
        actor: &Arc<Actor>,
        conversation: &Id,
        prompt: String,
        options: TurnOptions,
        reader: Option<Arc<Queue>>,
    ) -> Arc<Self> {
        let again = |limits| Again { limits, prompt: prompt.clone(), options: options.clone().into() };
        let sent = Arc::new(Self {
            actor: actor.clone(),
            conversation: conversation.clone(),
            run: Run::new(conversation, options.max_tokens),
            again: options.retry.clone().map(again),
            ends_with_turn: options.retry.is_none() && options.max_tokens.is_none(),
            outcome: watch::Sender::new(None),
            first_turn: watch::Sender::new(None),
            reader,
        });
        for (name, value) in [("timeoutMs", options.timeout_ms), ("maxTokens", options.max_tokens)] {
            if value == Some(0) {
                sent.settle(Err(Error::invalid(format!("`{name}` must be above 0"))));
            }
        }
        let this = sent.clone();
        actor.spawn(Configuring::current().around(async move {
            if this.outcome().is_some() {
                return;
            }
            let (actor, id, progress) = (this.actor.clone(), this.conversation.clone(), this.run.last_try());
            actor.with(Origin::Action, |engine| engine.conversation(&id).add_run(&this.run));
            // The watcher learns of a failure from the progress.
            let _ = prompts::send_tracked(actor, id, prompt, Some(options.into()), progress).await;
        }));
        sent
    }

    pub fn outcome(&self) -> Option<Result<()>> {
        self.outcome.borrow().clone()
    }

    /// Why a cursor ended before the turn did.
    pub fn cause(&self) -> Error {
        match (self.outcome(), self.run.last_try().stage()) {
            (Some(Err(error)), _) => error,
            (_, PromptStage::Failed(error)) => self.reported(error),
            _ => self.reported(closed()),
        }
    }

    /// Gives up, and stops the turn or removes the queued prompt, unless it is over already.
    pub fn abandon(&self, error: Error) {
        if self.settle(Err(error)) {
            self.actor
                .with(Origin::Action, |engine| engine.conversation(&self.conversation).abandon(&self.run.last_try()));
        }
    }

    /// Adds to an error the turn, the usage and the messages so far, unless it has them.
    pub fn reported(&self, error: Error) -> Error {
        if error.messages.is_some() {
            return error;
        }
        let RunSoFar { messages, usage } = self.so_far();
        let (usage, total_usage) = (usage.map(Box::new), Some(self.run.used().into()));
        Error { turn_id: self.run.turns().pop(), usage, total_usage, messages: Some(messages), ..error }
    }

    fn so_far(&self) -> RunSoFar {
        self.actor.read(|engine, _| self.run.so_far(engine.state(&self.conversation)))
    }

    fn settle(&self, outcome: Result<()>) -> bool {
        if self.outcome.borrow().is_some() {
            return false;
        }
        let outcome = outcome.map_err(|error| self.reported(error));
        let first = self.outcome.send_if_modified(|slot| {
            let first = slot.is_none();
            slot.get_or_insert(outcome);
            first
        });
        self.run.end();
        if let Some(reader) = &self.reader {
            // Under the lock, the batch that the watcher saw has reached the reader's queue too.
            self.actor.read(|_, _| reader.end());
        }
        first
    }

    /// Begins the wait for another try, unless the host's limits or the conversation's state rule one out.
    fn schedule_retry(self: &Arc<Self>, policy: &mut RetryPolicy, cause: Error) -> bool {
        let Some(scheduled) = policy.next(&cause, retry::now()) else { return false };
        let wait = retry::wait(scheduled.delay_ms, scheduled.retry_at);
        // The outcome is read under the lock, so that `abandon` either comes first or finds the new try.
        let is_scheduled = self.actor.with(Origin::Lifecycle, |engine| {
            self.outcome().is_none()
                && engine.conversation(&self.conversation).schedule_retry(&self.run, cause, scheduled)
        });
        if is_scheduled {
            self.actor.spawn(self.clone().retry_after(wait));
        }
        is_scheduled
    }

    async fn retry_after(self: Arc<Self>, wait: impl Future<Output = ()>) {
        let (progress, mut outcome) = (self.run.last_try(), self.outcome.subscribe());
        let Some(Again { prompt, options, .. }) = &self.again else { return };
        tokio::select! {
            biased;
            _ = outcome.wait_for(Option::is_some) => return,
            () = wait => {}
        }
        if let Err(error) = prompts::retry(self.actor.clone(), self.run.clone(), prompt.clone(), options.clone()).await
        {
            progress.fail(&error);
        }
    }
}

/// The host's interest in a prompt. Dropping it before the end abandons the prompt.
pub(super) struct Interest(pub Arc<Sent>);

impl Drop for Interest {
    fn drop(&mut self) {
        // A stream's reader may see the turn end, and leave, before the watcher has made that the outcome.
        let is_last = |ended: EndedTurn| self.0.again.is_none() || ended.turn.status != TurnStatus::Failed;
        if !self.0.run.last_try().ended_turn().is_some_and(is_last) {
            self.0.abandon(Error::new(ErrorCode::Cancelled, "the host left the turn"));
        }
    }
}

/// Runs until the prompt has an outcome, and gives its last turn if that ended, with the messages of every try.
pub(super) async fn watch(
    sent: Arc<Sent>,
    cursor: Cursor,
    timeout_ms: Option<u64>,
    responder: Responder,
) -> Result<EndedTurn> {
    let mut watcher = Watcher { sent: sent.clone(), cursor, filter: TurnFilter::default(), responder };
    let mut policy = sent.again.as_ref().map(|again| RetryPolicy::new(again.limits.clone()));
    let mut expiry = std::pin::pin!(expire(timeout_ms));
    let ended = loop {
        let ended = watcher.follow_try(expiry.as_mut()).await;
        let ended = sent.run.check_budget().and(ended);
        let failure = ended.as_ref().map_or_else(|error| Some(error.clone()), |ended| failure_of(&ended.turn));
        if !failure.zip(policy.as_mut()).is_some_and(|(cause, policy)| sent.schedule_retry(policy, cause)) {
            break ended;
        }
    };
    if let Err(error) = &ended
        && sent.run.retries() > 0
        && sent.run.last_try().turn_id().is_none()
    {
        sent.actor.with(Origin::Lifecycle, |engine| {
            engine.conversation(&sent.conversation).announce_cancelled_retry(&sent.run, error);
        });
    }
    sent.settle(ended.as_ref().map(drop).map_err(Clone::clone));
    // A turn that ends because it was abandoned still has that cause.
    let ended = sent.outcome().unwrap_or(Ok(())).and(ended)?;
    let messages = if sent.run.retries() > 0 { sent.so_far().messages } else { ended.messages };
    Ok(EndedTurn { turn: ended.turn, messages, total_usage: sent.run.used() })
}

/// The error that stands for a turn which failed.
pub(super) fn failure_of(turn: &Turn) -> Option<Error> {
    (turn.status == TurnStatus::Failed).then(|| {
        let cause = turn.error.as_ref().map_or("the server gave no cause", |error| &error.message);
        let error = Error::new(ErrorCode::TurnFailed, format!("the turn failed: {cause}"));
        Error { turn_error: turn.error.clone().map(Box::new), ..error }
    })
}

struct Watcher {
    sent: Arc<Sent>,
    cursor: Cursor,
    filter: TurnFilter,
    responder: Responder,
}

impl Watcher {
    /// Answers requests until the run's latest try has ended or failed.
    async fn follow_try(&mut self, mut expiry: Pin<&mut impl Future<Output = Error>>) -> Result<EndedTurn> {
        let Self { sent, cursor, filter, responder } = self;
        let (progress, mut outcome, mut events) = (sent.run.last_try(), sent.outcome.subscribe(), Vec::new());
        let mut stage = discriminant(&PromptStage::Waiting);
        loop {
            // Read first and then wait for the lock, so that whatever was published along with the end is seen.
            let (now, has_ended) = (progress.stage(), progress.has_ended());
            let moved = std::mem::replace(&mut stage, discriminant(&now)) != stage;
            let failed = matches!(now, PromptStage::Failed(_));
            if moved && let Some(reader) = &sent.reader {
                reader.wake();
            }
            if sent.first_turn.borrow().is_none()
                && let Some(turn) = progress.turn_id()
            {
                sent.first_turn.send_replace(Some(turn));
            }
            if failed || has_ended {
                sent.actor.read(|_, _| ());
            }
            let mut polled = cursor.poll_batch(Waker::noop(), &mut events);
            while polled == Poll::Ready(true) {
                polled = cursor.poll_batch(Waker::noop(), &mut events);
            }
            filter.apply(sent, &mut events);
            events.drain(..).for_each(|event| responder.answer(sent, filter.turn(), &event));
            if let Some(turn) = progress.turn_id().filter(|_| has_ended || filter.ended) {
                let gone =
                    || Error::new(ErrorCode::NotFound, format!("turn {turn} was deleted before it could be read"));
                return progress.ended_turn().ok_or_else(gone);
            }
            if failed || polled.is_ready() || sent.outcome().is_some() {
                return Err(sent.cause());
            }
            tokio::select! {
                biased;
                error = &mut expiry => sent.abandon(error),
                () = poll_fn(|context| progress.poll_moved(context.waker())) => {}
                _ = outcome.changed() => {}
                _ = poll_fn(|context| cursor.poll_batch(context.waker(), &mut events)) => {}
            }
        }
    }
}

async fn expire(timeout_ms: Option<u64>) -> Error {
    let Some(limit) = timeout_ms else { return pending().await };
    tokio::time::sleep(Duration::from_millis(limit)).await;
    Error::new(ErrorCode::Timeout, format!("the turn did not end within {limit} ms, so it was given up"))
}
