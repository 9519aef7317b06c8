//! The turn that was asked for and has no id yet.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Interrupter;
use crate::engine::context::{Alarm, Clock};
use crate::engine::parts::{PromptProgress, PromptStage};
use crate::model::*;

#[derive(Default)]
pub(crate) struct Starts {
    current: Option<UnderWay>,
    /// An interrupted prompt whose start got no answer. Its turn may yet begin.
    unwanted_prompt: Option<Id>,
    /// This surface created the conversation or asked for its latest turn, and no other client of the server did.
    is_driven: bool,
}

pub(crate) enum StartKind {
    Prompt {
        message_id: Id,
        plan_mode: Option<bool>,
    },
    /// It goes on with an interrupted turn.
    Continuation,
    Review,
    /// Its response names no turn, so the next turn to start is its own. The alarm ends the wait for that turn.
    Compaction(Alarm),
}

struct UnderWay {
    kind: StartKind,
    start: Start,
    progress: Option<PromptProgress>,
    /// Callers of `interrupt`, who wait for the turn to get its id.
    interrupters: Vec<Interrupter>,
}

/// One start as its response knows it. The response can still read this after the conversation is forgotten.
#[derive(Clone, Default)]
pub(crate) struct Start {
    is_unwanted: Arc<AtomicBool>,
}

impl Start {
    /// Whether someone has asked to interrupt the turn.
    pub fn is_unwanted(&self) -> bool {
        self.is_unwanted.load(Ordering::Relaxed)
    }
}

impl StartKind {
    pub fn message_id(&self) -> Option<&Id> {
        match self {
            Self::Prompt { message_id, .. } => Some(message_id),
            _ => None,
        }
    }
}

impl Starts {
    pub(super) fn forgotten(self) -> Self {
        Self { is_driven: self.is_driven, ..Self::default() }
    }

    pub fn is_driven(&self) -> bool {
        self.is_driven
    }

    pub fn set_driven(&mut self, is_driven: bool) {
        self.is_driven = is_driven;
    }

    pub fn kind(&self) -> Option<&StartKind> {
        self.current.as_ref().map(|current| &current.kind)
    }

    pub fn is_under_way(&self) -> bool {
        self.current.is_some()
    }

    pub fn is_review(&self) -> bool {
        matches!(self.kind(), Some(StartKind::Review))
    }

    pub fn is_compaction(&self) -> bool {
        matches!(self.kind(), Some(StartKind::Compaction(_)))
    }

    pub fn message_id(&self) -> Option<Id> {
        self.kind()?.message_id().cloned()
    }

    pub fn is_current(&self, start: &Start) -> bool {
        self.current.as_ref().is_some_and(|current| Arc::ptr_eq(&current.start.is_unwanted, &start.is_unwanted))
    }

    pub fn is_followed_by(&self, progress: &PromptProgress) -> bool {
        self.current.as_ref().is_some_and(|current| current.progress.as_ref() == Some(progress))
    }

    pub fn begin(&mut self, kind: StartKind, progress: Option<PromptProgress>) -> Start {
        if let Some(progress) = &progress {
            progress.move_to(PromptStage::Starting { message_id: kind.message_id().cloned() });
        }
        let start = Start::default();
        self.current = Some(UnderWay { kind, start: start.clone(), progress, interrupters: Vec::new() });
        self.is_driven = true;
        start
    }

    /// Keeps the caller until the turn has its id, or gives the caller back if no start is under way.
    pub fn interrupt(&mut self, caller: Interrupter) -> Option<Interrupter> {
        let Some(current) = &mut self.current else { return Some(caller) };
        current.start.is_unwanted.store(true, Ordering::Relaxed);
        current.interrupters.push(caller);
        None
    }

    /// The start has its turn. Returns those who waited for the turn's id.
    pub fn bind(&mut self, clock: &mut Clock, turn: &Id) -> (Option<PromptProgress>, Vec<Interrupter>) {
        let Some(UnderWay { kind, progress, interrupters, .. }) = self.take(clock) else { return (None, Vec::new()) };
        if let Some(progress) = &progress {
            progress.move_to(PromptStage::Started { message_id: kind.message_id().cloned(), turn_id: turn.clone() });
        }
        (progress, interrupters)
    }

    pub fn fail(&mut self, clock: &mut Clock, error: &Error) {
        let Some(current) = self.take(clock) else { return };
        current.progress.inspect(|progress| progress.fail(error));
        current.interrupters.into_iter().for_each(|caller| caller.answer(Ok(())));
    }

    fn take(&mut self, clock: &mut Clock) -> Option<UnderWay> {
        if let Some(StartKind::Compaction(alarm)) = self.kind() {
            clock.cancel(alarm);
        }
        self.current.take()
    }

    pub fn set_unwanted_prompt(&mut self, message_id: Option<Id>) {
        self.unwanted_prompt = message_id;
    }

    /// Says, once, whether the turn that shows this prompt should be interrupted.
    pub fn take_unwanted(&mut self, message_id: &Id) -> bool {
        self.unwanted_prompt.take_if(|unwanted| unwanted == message_id).is_some()
    }
}
