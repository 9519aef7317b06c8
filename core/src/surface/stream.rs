//! Events as streams: all of a cursor's, or one turn's.

use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use futures_util::Stream;

use super::handles::Conversation;
use super::requests::Responder;
use super::turn::{Interest, Sent, TurnFilter, watch};
use crate::engine::Published;
use crate::journal::Scope;
use crate::journal::whole::WholeEvents;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::Cursor;

/// One prompt's events, in batches. Dropping it before the end abandons the prompt.
pub(crate) struct TurnEvents {
    pub cursor: Cursor,
    filter: TurnFilter,
    interest: Interest,
}

impl TurnEvents {
    pub fn start(actor: &Arc<Actor>, conversation: &Id, prompt: String, options: TurnOptions) -> Self {
        let scope = Scope::turn(conversation.clone());
        let (cursor, watched) = (Cursor::open(actor, scope.clone()), Cursor::open(actor, scope.outline()));
        let responder = Responder::default().with_policy(options.requests.unwrap_or(RequestPolicy::Host));
        let timeout_ms = options.timeout_ms;
        let sent = Sent::start(actor, conversation, prompt, options, Some(cursor.queue.clone()));
        actor.spawn(watch(sent.clone(), watched, timeout_ms, responder));
        Self { cursor, filter: TurnFilter::default(), interest: Interest(sent) }
    }

    /// Fills the empty `events`, or gives `false` or an error at the end.
    pub fn poll_batch(&mut self, waker: &Waker, events: &mut Vec<Published>) -> Poll<Result<bool>> {
        let sent = &self.interest.0;
        while !self.filter.ended {
            let polled = self.cursor.poll_batch(waker, events);
            self.filter.apply(sent, events);
            if !events.is_empty() {
                return Poll::Ready(Ok(true));
            }
            if !ready!(polled) {
                return Poll::Ready(sent.outcome().unwrap_or_else(|| Err(sent.cause())).map(|()| false));
            }
        }
        Poll::Ready(Ok(false))
    }
}

/// The rest of a batch. Its buffer is used again for the next.
#[derive(Default)]
struct Buffer {
    events: VecDeque<Published>,
    whole: WholeEvents,
}

impl Buffer {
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
        Self { cursor, buffer: Buffer::default() }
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

/// The events of one turn. It ends after `turn.completed`, also a failed one, or after one error.
#[must_use = "dropping the stream interrupts its turn"]
pub struct TurnStream {
    /// `None` after the end.
    turn: Option<TurnEvents>,
    buffer: Buffer,
    /// Keeps the surface open.
    conversation: Conversation,
}

impl TurnStream {
    pub(super) fn new(conversation: Conversation, turn: TurnEvents) -> Self {
        Self { turn: Some(turn), buffer: Buffer::default(), conversation }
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
