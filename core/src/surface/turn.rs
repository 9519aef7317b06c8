//! Follows one prompt from sending to the end of its turn, for `run` and `stream`.
//!
//! A watcher on the surface's thread keeps the time, answers requests and decides the outcome, so none of that waits
//! for a host that reads slowly.

use std::future::{pending, poll_fn};
use std::mem::discriminant;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};
use std::time::Duration;

use tokio::sync::watch;

use super::requests::Responder;
use crate::actions::prompts::send_tracked;
use crate::engine::closed;
use crate::engine::{EndedTurn, PromptProgress, PromptStage, Published};
use crate::journal::is_request;
use crate::journal::queue::Queue;
use crate::lock::lock;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::Cursor;

/// A prompt on its way.
pub(super) struct Sent {
    pub actor: Arc<Actor>,
    pub conversation: Id,
    progress: PromptProgress,
    /// The last ids that the progress showed. It shows none once the prompt has failed.
    ids: Mutex<Ids>,
    /// Set once.
    outcome: watch::Sender<Option<Result<()>>>,
    /// The queue of the host's stream.
    reader: Option<Arc<Queue>>,
}

#[derive(Clone, Default)]
struct Ids {
    message: Option<Id>,
    turn: Option<Id>,
    is_sent: bool,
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
        let sent = Arc::new(Self {
            actor: actor.clone(),
            conversation: conversation.clone(),
            progress: PromptProgress::default(),
            ids: Mutex::default(),
            outcome: watch::Sender::new(None),
            reader,
        });
        if options.timeout_ms == Some(0) {
            sent.settle(Err(Error::invalid("`timeoutMs` must be above 0")));
        }
        let this = sent.clone();
        actor.spawn(async move {
            if this.outcome().is_some() {
                return;
            }
            let (actor, id, progress) = (this.actor.clone(), this.conversation.clone(), this.progress.clone());
            if let Err(error) = send_tracked(actor, id, prompt, Some(options.into()), progress).await {
                this.settle(Err(error));
            }
        });
        sent
    }

    pub fn outcome(&self) -> Option<Result<()>> {
        self.outcome.borrow().clone()
    }

    /// Why a cursor ended before the turn did.
    pub fn cause(&self) -> Error {
        match (self.outcome(), self.progress.stage()) {
            (Some(Err(error)), _) | (_, PromptStage::Failed(error)) => error,
            _ => closed(),
        }
    }

    /// Gives up, and stops the turn or removes the queued prompt, unless it is over already.
    pub fn abandon(&self, error: Error) {
        if self.settle(Err(error)) {
            self.actor.with(Origin::Action, |engine| engine.conversation(&self.conversation).abandon(&self.progress));
        }
    }

    fn settle(&self, outcome: Result<()>) -> bool {
        let first = self.outcome.send_if_modified(|slot| {
            let first = slot.is_none();
            slot.get_or_insert(outcome);
            first
        });
        if let Some(reader) = &self.reader {
            // Under the lock, the batch that the watcher saw has reached the reader's queue too.
            self.actor.read(|_, _| reader.end());
        }
        first
    }

    fn ids(&self) -> Ids {
        let mut ids = lock(&self.ids);
        match self.progress.stage() {
            PromptStage::Waiting => *ids = Ids::default(),
            PromptStage::Starting { message_id } => (ids.message, ids.is_sent) = (message_id, true),
            PromptStage::Started { message_id, turn_id } => {
                *ids = Ids { message: message_id, turn: Some(turn_id), is_sent: true }
            }
            PromptStage::Failed(_) => {}
        }
        ids.clone()
    }
}

/// The host's interest in a prompt. Dropping it before the end abandons the prompt.
pub(super) struct Interest(pub Arc<Sent>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.abandon(Error::new(ErrorCode::Cancelled, "the host left the turn"));
    }
}

/// Picks a prompt's events out of its conversation's.
#[derive(Default)]
pub(super) struct TurnFilter {
    ids: Ids,
    /// Events that came while the turn was starting, and so had no id yet.
    held: Vec<Published>,
    begun: bool,
    pub ended: bool,
}

impl TurnFilter {
    /// Leaves in `events` those that are the prompt's, after any held back earlier. Call it also with no events when
    /// the progress moves.
    pub fn apply(&mut self, sent: &Sent, events: &mut Vec<Published>) {
        if self.ids.turn.is_none() {
            // The progress moves before its events are published, so here it is at least as new as they are.
            self.ids = sent.ids();
            self.held.append(events);
            if self.ids.turn.is_some() {
                *events = std::mem::take(&mut self.held);
            } else if !self.ids.is_sent {
                return self.held.clear();
            } else {
                let prompt = self.held.iter().position(|event| self.is_prompt(event));
                return events.extend(prompt.and_then(|at| self.held.drain(..=at).next_back()));
            }
        }
        events.retain(|event| !self.ended && self.admit(sent, event));
    }

    fn is_prompt(&self, event: &Event) -> bool {
        matches!(&event.payload, Payload::MessageAppended(new) if Some(&new.message.id) == self.ids.message.as_ref())
    }

    fn admit(&mut self, sent: &Sent, event: &Event) -> bool {
        let (Some(conversation), Some(turn)) = (&event.conversation_id, &self.ids.turn) else { return false };
        if *conversation != sent.conversation {
            return sent.actor.read(|engine, _| {
                engine.conversations().serves_turn(engine.store(), conversation, &sent.conversation, turn)
            });
        }
        if let Some(id) = &event.turn_id {
            let own = id == turn;
            self.begun |= own;
            self.ended = own && matches!(event.payload, Payload::TurnCompleted(_));
            return own;
        }
        if let Payload::ConversationResynchronized(resync) = &event.payload {
            let status = resync.snapshot.turns.iter().rfind(|known| known.id == *turn).map(|known| known.status);
            // A turn that was there and is gone has been deleted, which it can be only after its end.
            self.ended = status.map_or(self.begun, |status| status != TurnStatus::InProgress);
            self.begun |= status.is_some();
            return true;
        }
        self.is_prompt(event) || (self.begun && is_request(event))
    }
}

/// Runs until the prompt has an outcome, and gives its turn if that ended.
pub(super) async fn watch(
    sent: Arc<Sent>,
    cursor: Cursor,
    timeout_ms: Option<u64>,
    mut responder: Responder,
) -> Result<EndedTurn> {
    let mut outcome = sent.outcome.subscribe();
    let mut expiry = std::pin::pin!(expire(timeout_ms));
    let (mut filter, mut events) = (TurnFilter::default(), Vec::new());
    let mut stage = discriminant(&PromptStage::Waiting);
    let result = loop {
        // Read first and then wait for the lock, so that whatever was published along with the failure is seen.
        let now = sent.progress.stage();
        let (moved, failed) =
            (std::mem::replace(&mut stage, discriminant(&now)) != stage, matches!(now, PromptStage::Failed(_)));
        if moved && let Some(reader) = &sent.reader {
            reader.wake();
        }
        if failed {
            sent.actor.read(|_, _| ());
        }
        let mut polled = cursor.poll_batch(Waker::noop(), &mut events);
        while polled == Poll::Ready(true) {
            polled = cursor.poll_batch(Waker::noop(), &mut events);
        }
        filter.apply(&sent, &mut events);
        events.drain(..).for_each(|event| responder.answer(&sent, filter.ids.turn.as_ref(), &event));
        match &filter.ids.turn {
            Some(turn) if filter.ended => break Ok(turn.clone()),
            _ if failed || polled.is_ready() || sent.outcome().is_some() => break Err(sent.cause()),
            _ => {}
        }
        tokio::select! {
            biased;
            error = &mut expiry => sent.abandon(error),
            () = poll_fn(|context| sent.progress.poll_moved(context.waker())) => {}
            _ = outcome.changed() => {}
            _ = poll_fn(|context| cursor.poll_batch(context.waker(), &mut events)) => {}
        }
    };
    sent.settle(result.clone().map(drop));
    // A turn that ends because it was abandoned still has that cause.
    let turn = sent.outcome().unwrap_or(Ok(())).and(result);
    let turn = turn.map_err(|error| Error { turn_id: sent.ids().turn, ..error })?;
    let gone = || Error::new(ErrorCode::NotFound, format!("turn {turn} was deleted before it could be read"));
    sent.progress.ended_turn().ok_or_else(gone)
}

async fn expire(timeout_ms: Option<u64>) -> Error {
    let Some(limit) = timeout_ms else { return pending().await };
    tokio::time::sleep(Duration::from_millis(limit)).await;
    Error::new(ErrorCode::Timeout, format!("the turn did not end within {limit} ms, so it was given up"))
}
