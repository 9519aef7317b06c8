//! Events as streams: all of a cursor's, or one turn's.

use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use futures_util::future::{BoxFuture, Shared};
use futures_util::{FutureExt, Stream};

use super::filter::TurnFilter;
use super::handles::Conversation;
use super::requests::Responder;
use super::run::result_of;
use super::turn::{Interest, Sent, watch};
use crate::engine::Published;
use crate::journal::Scope;
use crate::journal::whole::WholeEvents;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::{Cursor, Task};

/// One prompt's events, in batches. Dropping it before the end abandons the prompt.
pub(crate) struct TurnEvents {
    pub cursor: Cursor,
    filter: TurnFilter,
    interest: Interest,
    pub outcome: TurnOutcome,
}

/// How a stream's turn starts and ends. Neither waits for its events to be read.
#[derive(Clone)]
pub(crate) struct TurnOutcome {
    first_turn: tokio::sync::watch::Receiver<Option<Id>>,
    pub result: Shared<BoxFuture<'static, Result<RunResult>>>,
}

impl TurnOutcome {
    pub async fn started(mut self) -> Result<Id> {
        let started = async { self.first_turn.wait_for(Option::is_some).await.ok()?.clone() };
        tokio::select! {
            biased;
            Some(turn) = started => Ok(turn),
            result = self.result => result.map(|result| result.turn_id),
        }
    }
}

impl TurnEvents {
    pub fn start(
        actor: &Arc<Actor>,
        conversation: &Id,
        prompt: String,
        options: TurnOptions,
        responder: Responder,
    ) -> Self {
        let scope = Scope::turn(conversation.clone());
        let (cursor, watched) = (Cursor::open(actor, scope.clone()), Cursor::open(actor, scope.outline()));
        let responder = responder.with_policy(options.requests.unwrap_or(RequestPolicy::Host));
        let (timeout_ms, wants_output) = (options.timeout_ms, options.output_schema.is_some());
        let sent = Sent::start(actor, conversation, prompt, options, Some(cursor.queue.clone()));
        let watching = watch(sent.clone(), watched, timeout_ms, responder);
        let result = Task::start(actor, false, async move { result_of(watching.await?, wants_output) });
        let outcome = TurnOutcome { first_turn: sent.first_turn.subscribe(), result: result.boxed().shared() };
        Self { cursor, filter: TurnFilter::default(), interest: Interest(sent), outcome }
    }

    /// Fills the empty `events`, or gives `false` or an error at the end.
    pub fn poll_batch(&mut self, waker: &Waker, events: &mut Vec<Published>) -> Poll<Result<bool>> {
        let sent = &self.interest.0;
        while !(self.filter.ended && sent.ends_with_turn) {
            let polled = self.cursor.poll_batch(waker, events);
            self.filter.apply(sent, events);
            if !events.is_empty() {
                return Poll::Ready(Ok(true));
            }
            if !ready!(polled) {
                let unsettled = || if self.filter.ended { sent.run.check_budget() } else { Err(sent.cause()) };
                let outcome = sent.outcome().unwrap_or_else(unsettled);
                return Poll::Ready(outcome.map(|()| false).map_err(|error| sent.reported(error)));
            }
        }
        Poll::Ready(Ok(false))
    }
}

/// The rest of a batch. Its buffer is used again for the next.
struct Buffer {
    events: VecDeque<Published>,
    whole: WholeEvents,
}

impl Buffer {
    fn new(cursor: &Cursor) -> Self {
        Self { events: VecDeque::new(), whole: WholeEvents::new(cursor.actor()) }
    }

    #[inline]
    fn next<T>(&mut self, fill: impl FnOnce(&mut Vec<Published>) -> T) -> Result<Arc<Event>, T> {
        if let Some(event) = self.events.pop_front() {
            return Ok(self.whole.build(event));
        }
        let mut events = Vec::from(std::mem::take(&mut self.events));
        let outcome = fill(&mut events);
        self.events = events.into();
        self.events.pop_front().map(|event| self.whole.build(event)).ok_or(outcome)
    }
}

/// Every event of a surface or conversation, until the surface closes.
#[must_use]
pub struct Events {
    cursor: Cursor,
    buffer: Buffer,
}

impl Events {
    pub(super) fn new(cursor: Cursor) -> Self {
        Self { buffer: Buffer::new(&cursor), cursor }
    }

    /// The next event. Dropping the future loses none.
    pub async fn next(&mut self) -> Option<Arc<Event>> {
        poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }
}

impl Stream for Events {
    type Item = Arc<Event>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Self { cursor, buffer } = &mut *self;
        match buffer.next(|events| cursor.poll_batch(context.waker(), events)) {
            Ok(event) => Poll::Ready(Some(event)),
            Err(polled) => polled.map(|_| None),
        }
    }
}

/// The events of one turn, or with `retry` of each try. It ends after the last `turn.completed`, also a failed one,
/// or after one error.
#[must_use = "dropping the stream interrupts its turn"]
pub struct TurnStream {
    /// `None` after the end.
    turn: Option<TurnEvents>,
    outcome: TurnOutcome,
    buffer: Buffer,
    /// Keeps the surface open.
    conversation: Conversation,
}

impl TurnStream {
    pub(super) fn new(conversation: Conversation, turn: TurnEvents) -> Self {
        Self { outcome: turn.outcome.clone(), buffer: Buffer::new(&turn.cursor), turn: Some(turn), conversation }
    }

    /// Waits until the server has started the turn, and gives its id or why it did not start. It reads no event.
    pub fn started(&self) -> impl Future<Output = Result<Id>> + Send + use<> {
        self.outcome.clone().started()
    }

    /// Waits for the turn to end, and gives what [`run`](Conversation::run) would. It reads no event. If the stream is
    /// dropped before the turn ends, it fails with `cancelled`.
    pub fn result(&self) -> impl Future<Output = Result<RunResult>> + Send + use<> {
        self.outcome.result.clone()
    }

    /// The next event. Dropping the future loses none.
    pub async fn next(&mut self) -> Option<Result<Arc<Event>>> {
        poll_fn(|context| Pin::new(&mut *self).poll_next(context)).await
    }
}

impl Stream for TurnStream {
    type Item = Result<Arc<Event>>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Self { turn: Some(turn), buffer, .. } = &mut *self else { return Poll::Ready(None) };
        let end = match buffer.next(|events| turn.poll_batch(context.waker(), events)) {
            Ok(event) => return Poll::Ready(Some(Ok(event))),
            Err(polled) => ready!(polled),
        };
        self.turn = None;
        Poll::Ready(end.err().map(Err))
    }
}

impl fmt::Debug for Events {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Events").finish_non_exhaustive()
    }
}

impl fmt::Debug for TurnStream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TurnStream").field("conversation", self.conversation.id()).finish_non_exhaustive()
    }
}
