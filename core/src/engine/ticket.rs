//! Follows one prompt through the queue to its turn, for `run` and `stream`.

use std::sync::{Arc, OnceLock};

use tokio::sync::watch;

use crate::model::{Error, Id, Message, Result, Turn};

#[derive(Clone)]
pub(crate) struct Ticket(watch::Sender<TicketState>, Arc<OnceLock<EndedTurn>>);

/// A turn as it was when it ended. The state may have moved on by the time it is read: a listener can forget the
/// conversation as soon as it sees `turn.completed`.
#[derive(Clone)]
pub(crate) struct EndedTurn {
    pub turn: Arc<Turn>,
    pub messages: Vec<Arc<Message>>,
}

#[derive(Debug, Clone)]
pub(crate) enum TicketState {
    /// The conversation is loading, or the prompt is queued.
    Waiting,
    /// The turn's events may come before its id is known.
    Starting {
        message_id: Option<Id>,
    },
    /// The turn's events may have begun before this.
    Started {
        message_id: Option<Id>,
        turn_id: Id,
    },
    /// No `turn.completed` will come. This can follow `Started`, and nothing follows it.
    Failed(Error),
}

impl Ticket {
    pub fn new() -> Self {
        Self(watch::Sender::new(TicketState::Waiting), Arc::default())
    }

    pub fn state(&self) -> TicketState {
        self.0.borrow().clone()
    }

    pub fn ended_turn(&self) -> Option<EndedTurn> {
        self.1.get().cloned()
    }

    pub(super) fn end(&self, ended: EndedTurn) {
        let _ = self.1.set(ended);
    }

    pub fn subscribe(&self) -> watch::Receiver<TicketState> {
        self.0.subscribe()
    }

    /// Fails if nobody waits for the prompt any more.
    pub fn check(&self) -> Result<()> {
        match self.state() {
            TicketState::Failed(error) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn fail(&self, error: &Error) {
        self.set(TicketState::Failed(error.clone()));
    }

    pub(super) fn set(&self, state: TicketState) {
        if self.check().is_ok() {
            self.0.send_replace(state);
        }
    }

    pub(super) fn is(&self, other: Option<&Ticket>) -> bool {
        other.is_some_and(|other| self.0.same_channel(&other.0))
    }
}
