//! Follows one prompt through the queue to the end of its turn, for `run` and `stream`.

use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use crate::lock::lock;
use crate::model::{Error, ErrorCode, Id, Message, Result, TokenUsage, Turn};

/// The engine moves it, and one watcher waits for it to move. Clones are the same progress.
#[derive(Clone, Default)]
pub(crate) struct PromptProgress(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    stage: PromptStage,
    /// The last stage that was not a failure.
    reached: PromptStage,
    /// For a retry, the message of the prompt that the server did not take. It serves again, so it shows once.
    earlier_message: Option<Id>,
    ended: Option<EndedTurn>,
    has_moved: bool,
    watcher: Option<Waker>,
}

/// A turn as it was when it ended. The state may have moved on by the time it is read, since a listener can forget the
/// conversation as soon as it sees `turn.completed`.
#[derive(Clone)]
pub(crate) struct EndedTurn {
    pub turn: Arc<Turn>,
    pub messages: Vec<Arc<Message>>,
    /// What the whole run has used. Only its watcher knows that, and adds it.
    pub total_usage: TokenUsage,
}

#[derive(Debug, Clone, Default)]
pub(crate) enum PromptStage {
    /// The conversation is loading, or the prompt is queued.
    #[default]
    Waiting,
    /// The turn's events may come before its id is known.
    Starting { message_id: Option<Id> },
    /// The turn's events may have begun before this stage.
    Started { message_id: Option<Id>, turn_id: Id },
    /// No `turn.completed` will come. This stage can follow `Started`, and no stage follows it.
    Failed(Error),
}

impl PromptStage {
    pub fn message_id(&self) -> Option<&Id> {
        match self {
            Self::Starting { message_id } | Self::Started { message_id, .. } => message_id.as_ref(),
            _ => None,
        }
    }
}

impl PromptProgress {
    pub(super) fn again(earlier_message: Option<Id>) -> Self {
        Self(Arc::new(Mutex::new(Shared { earlier_message, ..Shared::default() })))
    }

    pub(super) fn earlier_message(&self) -> Option<Id> {
        lock(&self.0).earlier_message.clone()
    }

    /// How far it has come, whether or not it has failed since.
    pub fn reached(&self) -> PromptStage {
        lock(&self.0).reached.clone()
    }

    pub fn turn_id(&self) -> Option<Id> {
        match &lock(&self.0).reached {
            PromptStage::Started { turn_id, .. } => Some(turn_id.clone()),
            _ => None,
        }
    }

    /// Whether the link was lost after its start was sent and before the server answered.
    pub(in crate::engine) fn is_unanswered(&self) -> bool {
        let is_lost = self.check().is_err_and(|error| error.code == ErrorCode::ConnectionLost);
        is_lost && matches!(self.reached(), PromptStage::Starting { .. })
    }

    /// The stored conversation shows the turn that came of an unanswered start.
    pub(super) fn learn_turn(&self, turn: &Id) {
        let reached = &mut lock(&self.0).reached;
        *reached = PromptStage::Started { message_id: reached.message_id().cloned(), turn_id: turn.clone() };
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.0).ended.is_some()
    }

    pub fn stage(&self) -> PromptStage {
        lock(&self.0).stage.clone()
    }

    pub fn ended_turn(&self) -> Option<EndedTurn> {
        lock(&self.0).ended.clone()
    }

    /// Is ready once for each run of moves.
    pub fn poll_moved(&self, waker: &Waker) -> Poll<()> {
        let mut shared = lock(&self.0);
        if std::mem::take(&mut shared.has_moved) {
            return Poll::Ready(());
        }
        shared.watcher = Some(waker.clone());
        Poll::Pending
    }

    /// Fails if nobody waits for the prompt any more.
    pub fn check(&self) -> Result<()> {
        match self.stage() {
            PromptStage::Failed(error) => Err(error),
            _ => Ok(()),
        }
    }

    pub fn fail(&self, error: &Error) {
        self.move_to(PromptStage::Failed(error.clone()));
    }

    pub(in crate::engine) fn move_to(&self, stage: PromptStage) {
        let mut shared = lock(&self.0);
        if !matches!(shared.stage, PromptStage::Failed(_)) {
            if !matches!(stage, PromptStage::Failed(_)) {
                shared.reached = stage.clone();
            }
            (shared.stage, shared.has_moved) = (stage, true);
            shared.watcher.take().into_iter().for_each(Waker::wake);
        }
    }

    /// Keeps a copy of the turn, which has just ended.
    pub(in crate::engine) fn end(&self, state: &crate::replica::State, turn: &Id) {
        if let Some(held) = state.turn(turn) {
            let messages = state.messages_in_turn(turn).cloned().collect();
            lock(&self.0).ended.get_or_insert(EndedTurn {
                turn: held.clone(),
                messages,
                total_usage: TokenUsage::default(),
            });
        }
    }
}

impl PartialEq for PromptProgress {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
