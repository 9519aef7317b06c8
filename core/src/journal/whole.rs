//! Gives a reader whole events at the cost of what changed, by referring to the last value that the reader was given.

use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::{Published, SharedList, SharedText, Whole};
use crate::model::*;
use crate::replica::{PartVersion, kept, shapes};

/// The owner of the engine's state. A reader that joins in the middle of a message needs its earlier parts from there.
pub(crate) trait StateOwner: Send + Sync {
    /// Gives every version of that message's parts its value. It takes the engine's lock.
    fn copy_parts(&self, conversation: &Id, message: &Id);
}

/// For each conversation, the last parts, queue and plan that one reader was given.
pub(crate) struct LastValues {
    owner: Arc<dyn StateOwner>,
    of_turn: HashMap<Id, (SharedList<PartVersion>, SharedText)>,
    queues: HashMap<Id, SharedList<QueuedPrompt>>,
}

/// An event on its way to a reader that wants it whole.
pub(crate) enum ForReader {
    Whole(Arc<Event>),
    /// The reader restores it from the last value of its kind, and holds the result for the next.
    Held(Event),
    /// It is whole, and the reader can drop that conversation's parts and plan.
    Release(Arc<Event>, Id),
}

impl LastValues {
    pub fn new(owner: Arc<dyn StateOwner>) -> Self {
        Self { owner, of_turn: HashMap::new(), queues: HashMap::new() }
    }

    pub fn pass(&mut self, event: &Published) -> ForReader {
        self.pass_with(event, |_, part| Part::clone(part))
    }

    /// `copy` makes each part that a `message.updated` gives, from its index there and the part.
    pub fn pass_with(&mut self, event: &Published, mut copy: impl FnMut(usize, &Arc<Part>) -> Part) -> ForReader {
        let Some(id) = &event.conversation_id else { return ForReader::Whole(event.compact.clone()) };
        let held = |payload| ForReader::Held(event.with_payload(payload));
        let whole = |payload| ForReader::Whole(Arc::new(event.with_payload(payload)));
        match (event.whole.as_deref(), &event.payload) {
            (Some(Whole::Parts { list: parts, .. }), Payload::MessageUpdated(updated)) => {
                let last = &mut self.of_turn.entry(id.clone()).or_default().0;
                let (kept, others) = parts.since(&std::mem::replace(last, parts.clone()));
                let others = others.into_iter().map(|version| self.value_of(version, id, &updated.message.id));
                let others = others.enumerate().map(|(index, part)| copy(index, &part)).collect();
                let message = Arc::new(shapes::with_parts(&updated.message, others));
                held(Payload::MessageUpdated(MessageUpdated { message, kept: kept::if_any(kept) }.into()))
            }
            (Some(Whole::Plan(text)), Payload::PlanDelta(plan)) => {
                let last = &mut self.of_turn.entry(id.clone()).or_default().1;
                let is_appended = text.follows(&std::mem::replace(last, text.clone()), plan.delta.len());
                let (markdown, appended) = if is_appended { (String::new(), Some(true)) } else { (text.text(), None) };
                let (item_id, delta) = (plan.item_id.clone(), plan.delta.clone());
                held(Payload::PlanDelta(PlanDelta { item_id, delta, markdown, appended }.into()))
            }
            (Some(Whole::Queue(queue)), _) => {
                let last = if queue.len() == 0 {
                    self.queues.remove(id)
                } else {
                    self.queues.insert(id.clone(), queue.clone())
                };
                let (kept, others) = queue.since(&last.unwrap_or_default());
                let queued_prompts = others.into_iter().map(|prompt| QueuedPrompt::clone(prompt)).collect();
                held(Payload::ConversationQueueChanged(
                    QueueChanged { queued_prompts, kept: kept::if_any(kept) }.into(),
                ))
            }
            (Some(Whole::Tool(part)), Payload::ToolCompleted(completed)) if let Part::Tool(tool) = &**part => {
                let (message_id, tool_part) = (completed.message_id.clone(), ToolPart::clone(tool));
                whole(Payload::ToolCompleted(ToolCompleted { message_id, tool_part }.into()))
            }
            (Some(Whole::Payload(payload)), _) => whole(payload.clone()),
            _ if ends_turn_values(event) && self.of_turn.remove(id).is_some() => {
                ForReader::Release(event.compact.clone(), id.clone())
            }
            _ => ForReader::Whole(event.compact.clone()),
        }
    }

    fn value_of(&self, version: &PartVersion, conversation: &Id, message: &Id) -> Arc<Part> {
        version.get().unwrap_or_else(|| {
            self.owner.copy_parts(conversation, message);
            version.get().expect("the state tracks every version that has no copy")
        })
    }

    /// Whether the reader has been given that conversation's parts or plan since it was last told to drop them.
    #[cfg(feature = "ffi")]
    pub fn holds(&self, conversation: &Id) -> bool {
        self.of_turn.contains_key(conversation)
    }
}

/// Whether no later event is likely to refer to the conversation's last parts and plan.
pub(crate) fn ends_turn_values(event: &Event) -> bool {
    use Payload::*;
    matches!(
        event.payload,
        TurnCompleted(_)
            | ConversationHistoryReplaced(_)
            | ConversationSummaryRemoved(_)
            | ConversationResynchronized(_)
    )
}

/// Builds whole events for a reader in Rust: in place, unless the reader still has the last one.
pub(crate) struct WholeEvents {
    values: LastValues,
    /// The last event of each type that holds such a value.
    last: HashMap<(Id, Kind), Arc<Event>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Parts,
    Plan,
    Queue,
}

impl WholeEvents {
    pub fn new(owner: Arc<dyn StateOwner>) -> Self {
        Self { values: LastValues::new(owner), last: HashMap::new() }
    }

    #[inline]
    pub fn build(&mut self, event: Published) -> Arc<Event> {
        if event.whole.is_none() && !ends_turn_values(&event) {
            return event.compact;
        }
        match self.values.pass(&event) {
            ForReader::Whole(event) => event,
            ForReader::Held(event) => self.restore(event),
            ForReader::Release(event, id) => {
                self.last.remove(&(id.clone(), Kind::Parts));
                self.last.remove(&(id, Kind::Plan));
                event
            }
        }
    }

    fn restore(&mut self, mut event: Event) -> Arc<Event> {
        let (kind, refers) = match &event.payload {
            Payload::MessageUpdated(new) => (Kind::Parts, new.kept.is_some()),
            Payload::PlanDelta(new) => (Kind::Plan, new.appended.is_some()),
            Payload::ConversationQueueChanged(new) => (Kind::Queue, new.kept.is_some()),
            _ => return Arc::new(event),
        };
        let key = (event.conversation_id.clone().unwrap_or_default(), kind);
        let last = self.last.remove(&key).filter(|_| refers).map(|last| Arc::unwrap_or_clone(last).payload);
        match (&mut event.payload, last) {
            (Payload::MessageUpdated(new), Some(Payload::MessageUpdated(last))) => {
                let parts = &mut Arc::make_mut(&mut new.message).parts;
                let given = std::mem::replace(parts, Arc::unwrap_or_clone(last.message).parts);
                kept::restore(parts, given, &new.kept.take().unwrap_or_default());
            }
            (Payload::PlanDelta(new), Some(Payload::PlanDelta(last))) => {
                (new.markdown, new.appended) = (last.markdown + &new.delta, None);
            }
            (Payload::ConversationQueueChanged(new), Some(Payload::ConversationQueueChanged(last))) => {
                let given = std::mem::replace(&mut new.queued_prompts, last.queued_prompts);
                kept::restore(&mut new.queued_prompts, given, &new.kept.take().unwrap_or_default());
            }
            (Payload::ConversationQueueChanged(new), _) if new.queued_prompts.is_empty() => return Arc::new(event),
            _ => {}
        }
        self.last.entry(key).insert_entry(Arc::new(event)).get().clone()
    }
}
