//! An event as the engine publishes it: in compact form, with what it takes to build the whole one for a reader.

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;

use super::shared::{SharedList, SharedText};
use crate::model::*;
use crate::replica::PartVersion;

/// It reads as its compact event, which the reducer takes as it is.
#[derive(Clone)]
pub(crate) struct Published {
    pub compact: Arc<Event>,
    /// Absent when the compact event is the whole one.
    pub whole: Option<Arc<Whole>>,
    /// An estimate of the memory that it adds to what earlier events hold.
    pub bytes: usize,
}

/// The value that a compact event leaves out in part. Successive ones share what did not change.
pub(crate) enum Whole {
    /// The parts of a `message.updated`.
    Parts {
        list: SharedList<PartVersion>,
        /// An estimate of their size together.
        bytes: usize,
        /// The large ones that no earlier event had. A reader that keeps up needs no others from the state.
        _large: Vec<Arc<Part>>,
    },
    /// The prompts of a `conversation.queueChanged`.
    Queue(SharedList<QueuedPrompt>),
    /// The markdown of a `plan.delta`.
    Plan(SharedText),
    /// The part of a `tool.completed`.
    Tool(Arc<Part>),
    /// The payload of any other event.
    Payload(Payload),
}

impl Published {
    pub fn plain(event: Event) -> Self {
        Self { bytes: size::of_event(&event), compact: Arc::new(event), whole: None }
    }

    /// `copied` counts the bytes of `whole` that were copied for it and that the compact event does not hold.
    pub fn with_whole(compact: Event, whole: Whole, copied: usize) -> Self {
        let own = size::of_event(&compact);
        let bytes = match &whole {
            Whole::Parts { list, .. } => own + list.overhead(),
            Whole::Queue(queue) => own + queue.overhead(),
            Whole::Plan(_) => own + size_of::<Whole>(),
            Whole::Tool(part) => own.max(size::of_part(part)),
            Whole::Payload(payload) => own + size::of_payload(payload),
        };
        Self { bytes: bytes + copied, compact: Arc::new(compact), whole: Some(Arc::new(whole)) }
    }
}

impl Deref for Published {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.compact
    }
}

impl Borrow<Event> for Published {
    fn borrow(&self) -> &Event {
        &self.compact
    }
}
