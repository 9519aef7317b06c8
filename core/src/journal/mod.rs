//! Keeps recent events for replay, and hands each new one to the subscribers that want it.

mod audio;
pub(crate) mod queue;
pub(crate) mod waking;
pub(crate) mod whole;

use std::collections::VecDeque;
use std::sync::Arc;

use foldhash::HashMap;

use self::audio::AudioPlaces;
use self::queue::Queue;
use self::waking::Waking;
use crate::engine::{Published, Whole};
use crate::model::*;
use crate::replica::{Store, is_shared};

/// Which events a cursor gets.
#[derive(Debug, Clone)]
pub(crate) struct Scope {
    /// `None` is the whole surface.
    pub conversation: Option<Id>,
    wants: Wants,
    /// Also the approvals and client requests of other conversations, among which are its sub-agents'.
    foreign_requests: bool,
    /// Also the events that move the surface's fields in a conversation's snapshot.
    pub surface_fields: bool,
}

#[derive(Debug, Clone, Copy)]
enum Wants {
    Everything,
    /// None of the many events that fill in a turn.
    Outline,
    #[cfg(feature = "ffi")]
    Nothing,
}

impl Scope {
    pub fn surface() -> Self {
        Self { conversation: None, wants: Wants::Everything, foreign_requests: false, surface_fields: false }
    }

    pub fn of(conversation: Option<Id>) -> Self {
        Self { conversation, ..Self::surface() }
    }

    /// No events; the conversation only counts as watched.
    #[cfg(feature = "ffi")]
    pub fn pin(conversation: Id) -> Self {
        Self { wants: Wants::Nothing, ..Self::of(Some(conversation)) }
    }

    pub fn turn(conversation: Id) -> Self {
        Self { foreign_requests: true, ..Self::of(Some(conversation)) }
    }

    pub fn outline(self) -> Self {
        Self { wants: Wants::Outline, ..self }
    }
}

fn is_detail(event: &Event) -> bool {
    use Payload::*;
    matches!(
        event.payload,
        MessageDelta(_)
            | MessageUpdated(_)
            | ToolStarted(_)
            | ToolUpdated(_)
            | ToolCompleted(_)
            | FileActivity(_)
            | PlanDelta(_)
            | ConversationDiffUpdated(_)
            | ConversationContextUsageChanged(_)
            | ConversationExecutionUsageChanged(_)
            | RealtimeAudioDelta(_)
    )
}

pub(crate) fn is_request(event: &Event) -> bool {
    use Payload::*;
    matches!(
        event.payload,
        ApprovalRequested(_) | ApprovalResolved(_) | ClientRequestRequested(_) | ClientRequestResolved(_)
    )
}

pub(crate) struct Journal {
    recent: VecDeque<Published>,
    recent_bytes: usize,
    audio: AudioPlaces,
    /// For each conversation, the `seq` of the last event in `recent` that holds a whole message's parts.
    last_with_parts: HashMap<Id, u64>,
    /// The `seq` of the last event that left `recent`.
    evicted: u64,
    replay_bytes: usize,
    max_lag_bytes: usize,
    subscribers: Vec<Subscriber>,
    /// Places in `subscribers`.
    of_surface: Vec<usize>,
    of_conversation: HashMap<Id, Vec<usize>>,
    of_requests: Vec<usize>,
    of_surface_fields: Vec<usize>,
    /// The subscribers with something staged.
    touched: Vec<usize>,
    /// How many subscribers there were after the last sweep.
    swept: usize,
    pub waking: Waking,
    closed: bool,
}

struct Subscriber {
    scope: Scope,
    queue: Arc<Queue>,
    /// Its share of the batch being appended, so that its queue is locked and woken once.
    staged: Vec<Published>,
    /// Events wait in its queue, and it has not been woken for them.
    is_gathering: bool,
}

impl Journal {
    pub fn new(replay_bytes: usize, max_lag_bytes: usize) -> Self {
        Self {
            recent: VecDeque::new(),
            recent_bytes: 0,
            audio: AudioPlaces::default(),
            last_with_parts: HashMap::default(),
            evicted: 0,
            replay_bytes,
            max_lag_bytes,
            subscribers: Vec::new(),
            of_surface: Vec::new(),
            of_conversation: HashMap::default(),
            of_requests: Vec::new(),
            of_surface_fields: Vec::new(),
            touched: Vec::new(),
            swept: 0,
            waking: Waking::default(),
            closed: false,
        }
    }

    pub fn max_lag_bytes(&self) -> usize {
        self.max_lag_bytes
    }

    /// Drains `events`, and wakes each subscriber that got any.
    pub fn append(&mut self, events: &mut Vec<Published>) {
        let Self { subscribers, touched, .. } = self;
        let mut unloaded = Vec::new();
        for event in events.drain(..) {
            let mut stage = |index: usize, subscriber: &mut Subscriber| {
                match subscriber.scope.wants {
                    Wants::Outline if is_detail(&event) => return,
                    #[cfg(feature = "ffi")]
                    Wants::Nothing => return,
                    _ => {}
                }
                if subscriber.staged.is_empty() {
                    touched.push(index);
                }
                subscriber.staged.push(event.clone());
            };
            let own = event.conversation_id.as_ref().and_then(|id| self.of_conversation.get(id));
            let own = own.map_or(&[][..], Vec::as_slice);
            for &index in self.of_surface.iter().chain(own) {
                stage(index, &mut subscribers[index]);
            }
            let others = match &event {
                event if is_request(event) => &self.of_requests[..],
                event if is_shared(event) => &self.of_surface_fields[..],
                _ => &[],
            };
            for &index in others.iter().filter(|index| !own.contains(index)) {
                stage(index, &mut subscribers[index]);
            }
            match (&event.conversation_id, &event.payload, event.whole.as_deref()) {
                (Some(id), _, Some(Whole::Parts { .. })) => drop(self.last_with_parts.insert(id.clone(), event.seq)),
                (Some(id), Payload::ConversationHistoryReplaced(_) | Payload::ConversationSummaryRemoved(_), _) => {
                    unloaded.extend(self.last_with_parts.remove(id));
                }
                _ => {}
            }
            if !self.audio.take(&event) {
                self.recent_bytes += event.bytes;
                self.recent.push_back(event);
            }
        }
        let mut met_ended = false;
        for index in touched.drain(..) {
            let subscriber = &mut subscribers[index];
            let may_gather = self.waking.may_gather(&subscriber.staged, subscriber.is_gathering);
            subscriber.is_gathering = subscriber.queue.push(&mut subscriber.staged, self.max_lag_bytes, may_gather);
            met_ended |= subscriber.queue.is_ended();
        }
        self.waking.end_batch();
        if met_ended {
            self.sweep();
        }
        unloaded.into_iter().for_each(|seq| self.count_all_parts(seq));
        self.evicted = self.audio.evict(self.evicted);
        while (self.recent_bytes > self.replay_bytes || self.recent.front().is_some_and(|it| it.seq < self.evicted))
            && let Some(event) = self.recent.pop_front()
        {
            self.recent_bytes -= event.bytes;
            self.evicted = self.evicted.max(event.seq);
        }
    }

    /// An event counts only its new parts while its message is loaded. After that it alone may keep the rest in memory.
    fn count_all_parts(&mut self, seq: u64) {
        if let Ok(place) = self.recent.binary_search_by_key(&seq, |event| event.seq)
            && let Some(&Whole::Parts { bytes, .. }) = self.recent[place].whole.as_deref()
        {
            self.recent[place].bytes += bytes;
            self.recent_bytes += bytes;
        }
    }

    /// Wakes the subscribers whose events have gathered.
    pub fn wake_gathering(&mut self) {
        for subscriber in &mut self.subscribers {
            if std::mem::take(&mut subscriber.is_gathering) {
                subscriber.queue.wake();
            }
        }
    }

    /// Whether the conversation has a subscriber of its own.
    pub fn is_watched(&self, id: &Id) -> bool {
        self.of_conversation.get(id).is_some_and(|own| own.iter().any(|&at| !self.subscribers[at].queue.is_ended()))
    }

    /// Ends every subscriber after what waits for it, and later ones at once.
    pub fn close(&mut self) {
        self.closed = true;
        self.subscribers.iter().for_each(|subscriber| subscriber.queue.end());
        self.sweep();
    }

    /// The events after `since`, of one conversation or of all; `None` unless it is certain that none is lost.
    pub fn replay(&self, store: &Store, since: &Position, conversation: Option<&Id>) -> Option<Vec<Published>> {
        if since.stream_id != *store.stream_id() || since.seq > store.seq() {
            return None;
        }
        let start = self.recent.partition_point(|event| event.seq <= since.seq);
        let later = self.recent.range(start..);
        let wanted = |event: &&Published| conversation.is_none() || event.conversation_id.as_ref() == conversation;
        let mut events: Vec<_> = later.filter(wanted).cloned().collect();
        self.audio.add_to(&mut events, since.seq.max(self.evicted), conversation);
        if since.seq >= self.evicted {
            return Some(events);
        }
        let id = conversation?;
        let before = match events.first() {
            Some(first) => first.prev_seq?,
            None => store.conversation(id)?.seq,
        };
        // A chain that starts at 0 proves nothing: it starts again after a conversation is removed.
        (1..=since.seq).contains(&before).then_some(events)
    }

    /// Starts feeding `queue`, with `backlog` first.
    pub fn register(&mut self, scope: Scope, queue: Arc<Queue>, mut backlog: Vec<Published>) {
        if !backlog.is_empty() {
            queue.push(&mut backlog, usize::MAX, false);
        }
        if self.closed {
            return queue.end();
        }
        if self.subscribers.len() > 2 * self.swept + 16 {
            self.sweep();
        }
        self.add(Subscriber { scope, queue, staged: Vec::new(), is_gathering: false });
    }

    fn add(&mut self, subscriber: Subscriber) {
        let index = self.subscribers.len();
        match &subscriber.scope.conversation {
            Some(id) => self.of_conversation.entry(id.clone()).or_default().push(index),
            None => self.of_surface.push(index),
        }
        if subscriber.scope.foreign_requests {
            self.of_requests.push(index);
        }
        if subscriber.scope.surface_fields {
            self.of_surface_fields.push(index);
        }
        self.subscribers.push(subscriber);
    }

    /// Forgets the subscribers that have ended. Leaving is this lazy so that it never needs the engine's lock.
    fn sweep(&mut self) {
        self.of_surface.clear();
        self.of_conversation.clear();
        self.of_requests.clear();
        self.of_surface_fields.clear();
        for subscriber in std::mem::take(&mut self.subscribers) {
            if !subscriber.queue.is_ended() {
                self.add(subscriber);
            }
        }
        self.swept = self.subscribers.len();
    }
}
