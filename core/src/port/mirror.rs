//! A surface's state as a single-threaded host has seen it, which is behind the engine by the events not yet delivered.
//!
//! The host takes events in batches, and may ask for the state after any event of the batch in hand. For the views
//! that it has asked for before, the answer is only what changed.

use std::collections::VecDeque;
use std::task::{Poll, Waker};

use foldhash::HashMap;
use serde::Serialize;

use super::Port;
use super::arguments::{self, to_json};
use super::batch::{self, Batch, Form};
use super::deferred::Deferred;
use super::heads::KnownHeads;
use super::last_tool::LastTool;
use crate::engine::Published;
use crate::journal::Scope;
use crate::journal::whole::{LastValues, ends_turn_values};
use crate::model::*;
use crate::replica::Store;
use crate::runtime::Cursor;

/// A view that nobody reads stops recording here, and is sent whole if it is asked for again. That has to cost no more
/// than twice what the changes would, so a large view goes on recording. Most actions read a view, so this much is
/// recorded in nearly every turn.
const MAX_RECORDED_BYTES: usize = 256 << 10;

/// The surface's own fields, which a conversation's snapshot takes from the surface's view.
pub(super) const SHARED_FIELDS: [&str; 9] = [
    "streamId",
    "status",
    "authentication",
    "conversations",
    "models",
    "modelCatalogStatus",
    "plugins",
    "pluginCatalogStatus",
    "rateLimits",
];

/// One cursor over a whole surface, with the state that its events make.
pub struct Mirror {
    cursor: Cursor,
    waker: Waker,
    /// Batches that the host has yet to take. A resynchronization comes with the state that it shows.
    waiting: VecDeque<(Vec<Published>, Option<Store>)>,
    /// The events that the host has taken and `store` has not.
    unapplied: VecDeque<Published>,
    store: Store,
    deferred: Deferred,
    /// What changed since the host last read a view.
    surface_changes: Option<Recorded>,
    conversation_changes: HashMap<Id, Recorded>,
    values: LastValues,
    last_tool: LastTool,
    heads: KnownHeads,
}

#[derive(Default)]
struct Recorded {
    changes: Vec<Change>,
    /// The size of the first `counted` changes. The last is left out of that, since it may still grow.
    bytes: usize,
    counted: usize,
    /// The size of the view when it was last measured.
    view_bytes: usize,
}

impl Recorded {
    fn is_too_large<'a>(&mut self, view: impl FnOnce() -> &'a Snapshot) -> bool {
        let Some((last, settled)) = self.changes.split_last() else { return false };
        self.bytes += settled[self.counted..].iter().map(size::of_change).sum::<usize>();
        self.counted = settled.len();
        let growing = if let Change::TextAppended(appended) = last { appended.text.len() } else { 0 };
        let bytes = self.bytes + growing;
        if bytes <= MAX_RECORDED_BYTES.max(self.view_bytes) {
            return false;
        }
        self.view_bytes = size::of_lists(view());
        bytes > self.view_bytes / 2
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Update<'a> {
    Whole { snapshot: &'a Snapshot, shared: &'a [&'a str] },
    Changed { changes: Vec<Change> },
}

impl Mirror {
    /// Follows the port's surface from now on. Later events fire the port's waker.
    pub fn new(port: &Port) -> Self {
        let (cursor, store) = Cursor::open_with(port.actor(), Scope::surface(), Store::clone);
        let mut mirror = Self {
            cursor,
            waker: port.waker(),
            waiting: VecDeque::new(),
            unapplied: VecDeque::new(),
            store,
            deferred: Deferred::new(port.actor().clone()),
            surface_changes: None,
            conversation_changes: HashMap::default(),
            values: LastValues::new(port.actor().clone()),
            last_tool: LastTool::default(),
            heads: KnownHeads::default(),
        };
        mirror.collect();
        mirror
    }

    /// Readies every event published so far for `take`. Called after the port's `drain`, it includes the events of
    /// every call settled there.
    pub fn collect(&mut self) {
        loop {
            let (mut events, mut fresh) = (Vec::new(), None);
            match self.cursor.poll_batch_with(&self.waker, &mut events, |store| fresh = Some(store.clone())) {
                Poll::Ready(true) => self.waiting.push_back((events, fresh)),
                Poll::Ready(false) | Poll::Pending => return,
            }
        }
    }

    /// Waits until the events that the engine is publishing have reached every cursor, and so the next `collect`.
    pub fn settle(port: &Port) {
        port.actor().read(|_, _| ());
    }

    /// Hands `read` the next collected batch: its JSON, and the texts of its `tools`. A host with no event listeners
    /// passes `false`. It gets only the events that end a handle or change the connection, and which conversations had
    /// any. With `compact`, the batch holds that form of its events too.
    pub fn take<T>(
        &mut self,
        everything: bool,
        compact: bool,
        read: impl FnOnce(&str, &[&str]) -> T,
    ) -> Option<Result<T>> {
        let (events, fresh) = self.waiting.pop_front()?;
        let needed: Vec<_>;
        let batch = if everything {
            let form = if compact { Form::Both(&mut self.values) } else { Form::Whole(&mut self.values) };
            Batch::of_events(&events, form, Some(&mut self.last_tool)).with_bare_events()
        } else {
            // The host still holds what it was given while it had listeners.
            let releases = |event: &Event| {
                ends_turn_values(event) && event.conversation_id.as_ref().is_some_and(|id| self.values.holds(id))
            };
            needed = events.iter().filter(|event| is_vital(event) || releases(event)).cloned().collect();
            Batch::of_events(&needed, Form::Whole(&mut self.values), None).with_conversations_of(&events)
        };
        let taken = batch.without_heads(&mut self.heads).encode_apart().map(|(json, texts)| read(&json, &texts));
        self.advance(u64::MAX);
        match fresh {
            None => self.unapplied = events.into(),
            Some(store) => {
                (self.store, self.deferred) = (store, Deferred::new(self.cursor.actor()));
                self.surface_changes = None;
                self.conversation_changes.clear();
            }
        }
        Some(taken)
    }

    /// Makes the next batch refer to nothing that came before, for a host that lost one.
    pub fn forget_held(&mut self) {
        self.values = LastValues::new(self.cursor.actor());
        (self.last_tool, self.heads) = Default::default();
    }

    /// The `seq` of the last event taken.
    pub fn taken(&self) -> u64 {
        self.unapplied.back().map_or(self.store.seq(), |event| event.seq)
    }

    /// What a view has become by the event `seq`: `{snapshot, shared}` the first time, then `{changes}`, or `None` if
    /// it is the same. A conversation's view holds only its own fields, and the surface's holds no conversation.
    pub fn view(&mut self, seq: u64, conversation: Option<&str>) -> Result<Option<String>> {
        self.advance(seq);
        let recorded = match conversation {
            None => self.surface_changes.replace(Recorded::default()),
            Some(id) => {
                self.deferred.catch_up(&mut self.store, id);
                self.conversation_changes.insert(id.into(), Recorded::default())
            }
        };
        let update = match recorded.map(|recorded| recorded.changes) {
            Some(changes) if changes.is_empty() => return Ok(None),
            Some(changes) => Update::Changed { changes },
            None => {
                let snapshot = conversation.map_or(self.store.surface(), |id| &self.store.state(id).snapshot);
                Update::Whole { snapshot, shared: &SHARED_FIELDS }
            }
        };
        to_json(&update).map(Some).inspect_err(|_| self.release(conversation))
    }

    /// Stops recording for a view that the host has dropped or could not read. It is sent whole the next time.
    pub fn release(&mut self, conversation: Option<&str>) {
        match conversation {
            Some(id) => drop(self.conversation_changes.remove(id)),
            None => self.surface_changes = None,
        }
    }

    /// The events after the options' `since`, up to `until`, as a batch; `None` unless all are still kept.
    pub fn replay(port: &Port, options_json: &str, until: u64, conversation: Option<&str>) -> Result<Option<String>> {
        let options: SubscribeOptions = arguments::parse("options", options_json)?;
        let Some(since) = options.since.filter(|since| since.seq <= until) else { return Ok(None) };
        let id = conversation.map(Id::from);
        let events = port.actor().read(|engine, journal| journal.replay(engine.store(), &since, id.as_ref()));
        let mut values = LastValues::new(port.actor().clone());
        let form = Form::of(options.compact == Some(true), &mut values);
        Ok(events.map(|events| batch::encode(&events[..events.partition_point(|event| event.seq <= until)], form)))
    }

    fn advance(&mut self, seq: u64) {
        while let Some(event) = self.unapplied.pop_front_if(|event| event.seq <= seq) {
            self.store.apply_to_surface(&event, self.surface_changes.as_mut().map(|recorded| &mut recorded.changes));
            self.surface_changes.take_if(|recorded| recorded.is_too_large(|| self.store.surface()));
            let Some(id) = &event.conversation_id else { continue };
            let Some(recorded) = self.conversation_changes.get_mut(id) else {
                self.deferred.apply(&mut self.store, event);
                continue;
            };
            self.store.apply_to_conversation(&event, Some(&mut recorded.changes));
            if recorded.is_too_large(|| &self.store.state(id).snapshot) {
                self.conversation_changes.remove(id);
            }
        }
    }
}

fn is_vital(event: &Event) -> bool {
    use Payload::{
        ConversationHistoryReplaced, ConversationSummaryRemoved, SurfaceResynchronized, SurfaceStatusChanged,
    };
    matches!(event.payload, SurfaceStatusChanged(_) | SurfaceResynchronized(_) | ConversationSummaryRemoved(_))
        || matches!(&event.payload, ConversationHistoryReplaced(history) if history.reason == HistoryReason::Released)
}
