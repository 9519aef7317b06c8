//! Puts all that goes to a remote client in one order: a result or a state comes after the events that came before it.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::task::{Poll, Waker};

use super::feed::{Feed, is_for_all, own_fields};
use super::frames::{ServerFrame, Watch, WatchState, malformed};
use super::hook::{Hook, hidden};
use super::limits::Message;
use super::{policy, redact};
use crate::engine::{Published, closed};
use crate::journal::Scope;
use crate::journal::whole::LastValues;
use crate::model::*;
use crate::port::batch::{self, Form};
use crate::port::mirror::SHARED_FIELDS;
use crate::port::{Delivery, DeliveryKind};
use crate::runtime::{Actor, Cursor, Progress};

const MAX_WATCHES: usize = 1000;
/// A client that lets more than this wait, by asking without reading, is cut off.
const MAX_WAITING: usize = 4096;
const MAX_WAITING_BYTES: usize = 64 << 20;

pub(super) enum Item {
    Delivery(Delivery),
    /// A result that lists conversations, which may be hidden.
    List(u64, Json),
    Refused(Error),
    Start(Box<Start>),
}

/// The state that a `hello` or a `watch` asks for.
#[derive(Default)]
pub(super) struct Start {
    is_hello: bool,
    since: Option<Position>,
    watches: Vec<(Watch, Result<Id>)>,
    stream_id: Id,
    surface: Option<Snapshot>,
    /// Each conversation's own fields, with the `seq` of its last event if it has had any.
    states: HashMap<Id, (Snapshot, Option<u64>)>,
    missed: Option<Vec<Published>>,
}

struct Waiting {
    /// It is sent once the events up to this one are, and the hook has said which of `subjects` the client may see.
    seq: u64,
    subjects: Vec<Id>,
    bytes: usize,
    item: Item,
}

pub(super) struct Output {
    actor: Arc<Actor>,
    cursor: Cursor,
    /// The rest of the cursor's batch, and for a resynchronization the surface's own fields.
    events: VecDeque<Published>,
    fresh: Option<Snapshot>,
    /// The last event dealt with.
    seq: u64,
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    /// The watches that the client has asked for and not given up.
    watches: HashMap<u64, Id>,
    /// Absent until the client has its first state.
    feed: Option<Feed>,
}

impl Output {
    pub fn new(actor: &Arc<Actor>) -> Self {
        let (cursor, seq) = Cursor::open_with(actor, Scope::surface(), |store| store.seq());
        let (events, waiting, watches) = Default::default();
        Self { actor: actor.clone(), cursor, events, fresh: None, seq, waiting, waiting_bytes: 0, watches, feed: None }
    }

    pub fn progress(&self) -> Progress {
        self.cursor.progress()
    }

    pub fn start(&mut self, hook: &mut Hook, since: Option<Position>, watches: Vec<Watch>) -> Result<()> {
        if watches.len() > MAX_WATCHES {
            return Err(malformed("`hello` names too many watches"));
        }
        self.add_start(hook, Start { is_hello: true, since, ..Start::default() }, watches)
    }

    pub fn watch(&mut self, hook: &mut Hook, watch: Watch, since: Option<Position>) -> Result<()> {
        self.add_start(hook, Start { since, ..Start::default() }, vec![watch])
    }

    pub fn unwatch(&mut self, id: u64) {
        if let Some((conversation, feed)) = self.watches.remove(&id).zip(self.feed.as_mut()) {
            feed.unwatch(id, &conversation);
        }
    }

    /// Sends an item after every event so far.
    pub fn add(&mut self, item: Item, subjects: Vec<Id>, bytes: usize) -> Result<()> {
        let seq = self.actor.read(|engine, _| engine.store().seq());
        self.push(Waiting { seq, subjects, bytes, item })
    }

    /// Fails once the surface has closed, which wakes `waker`.
    pub fn check_open(&self, waker: &Waker) -> Result<()> {
        if self.cursor.queue.poll_end(waker).is_ready() { Err(closed()) } else { Ok(()) }
    }

    /// Adds to the message until it is full, or until something has to be waited for. It fails after the last event.
    pub fn write(&mut self, hook: &mut Hook, waker: &Waker, message: &mut Message) -> Result<()> {
        if let Some(feed) = self.feed.as_mut().filter(|_| hook.take_sight_change()) {
            feed.show_again(None, hook, message);
        }
        while !message.is_full() {
            if let Some(next) = self.waiting.front().filter(|next| next.seq <= self.seq) {
                if !hook.knows(&next.subjects) {
                    break;
                }
                self.send_waiting(hook, message);
            } else if self.events.is_empty() {
                match self.read_batch(waker) {
                    Poll::Ready(true) => {}
                    Poll::Ready(false) => return Err(closed()),
                    Poll::Pending => break,
                }
            } else if !self.send_event(hook, message) {
                break;
            }
        }
        Ok(())
    }

    fn push(&mut self, waiting: Waiting) -> Result<()> {
        if self.waiting.len() >= MAX_WAITING || self.waiting_bytes > MAX_WAITING_BYTES {
            return Err(Error::new(ErrorCode::Overloaded, "the client asks for more than it reads"));
        }
        self.waiting_bytes += waiting.bytes;
        self.waiting.push_back(waiting);
        Ok(())
    }

    fn add_start(&mut self, hook: &mut Hook, mut start: Start, watches: Vec<Watch>) -> Result<()> {
        for mut watch in watches {
            let mut conversation = policy::conversation_id(&std::mem::take(&mut watch.conversation_id));
            self.unwatch(watch.id);
            if self.watches.len() >= MAX_WATCHES {
                let message = format!("a client can watch at most {MAX_WATCHES} conversations");
                conversation = Err(Error::new(ErrorCode::Overloaded, message));
            }
            if let Ok(id) = &conversation {
                hook.ask_sight(id, false);
                self.watches.insert(watch.id, id.clone());
            }
            start.watches.push((watch, conversation));
        }
        let waiting = Box::new(start).read(&self.actor);
        self.push(waiting)
    }

    fn read_batch(&mut self, waker: &Waker) -> Poll<bool> {
        let mut events = Vec::from(std::mem::take(&mut self.events));
        let polled =
            self.cursor.poll_batch_with(waker, &mut events, |store| self.fresh = Some(store.surface().clone()));
        self.events = events.into();
        if self.fresh.is_some() {
            // The events that would follow on from the waiting states are gone.
            for waiting in std::mem::take(&mut self.waiting) {
                self.waiting.push_back(match waiting.item {
                    Item::Start(start) => Waiting { bytes: waiting.bytes, ..start.read(&self.actor) },
                    _ => waiting,
                });
            }
        }
        polled
    }

    /// False if the hook has to answer first.
    fn send_event(&mut self, hook: &mut Hook, message: &mut Message) -> bool {
        let Some(event) = self.events.front() else { return false };
        if let Some(feed) = self.feed.as_mut().filter(|feed| feed.wants(event)) {
            let listed = self.fresh.as_ref().map(redact::subjects).unwrap_or_default();
            if !hook.knows(redact::subject(event).into_iter().chain(&listed)) {
                // Listing the conversations makes an event for each, and the hook can judge them all at once.
                hook.knows(self.events.iter().filter(|it| is_for_all(it)).filter_map(|it| redact::subject(it)));
                return false;
            }
            if self.fresh.is_some() {
                feed.show_again(self.fresh.clone(), hook, message);
            }
            feed.step(event, hook, message);
        }
        self.fresh = None;
        // The events of a resynchronization share one number.
        if self.events.get(1).is_none_or(|next| next.seq != event.seq) {
            self.seq = event.seq;
        }
        self.events.pop_front();
        true
    }

    fn send_waiting(&mut self, hook: &Hook, message: &mut Message) {
        let Some(Waiting { bytes, item, .. }) = self.waiting.pop_front() else { return };
        self.waiting_bytes -= bytes;
        let Delivery { id, kind, json } = match item {
            Item::Start(start) => return self.send_start(*start, hook, message),
            Item::Refused(error) => return message.push(&ServerFrame::Refused { error: &error }),
            Item::Delivery(delivery) => delivery,
            Item::List(id, mut result) => {
                let is_visible = |summary: &Json| summary["id"].as_str().is_some_and(|id| hook.is_visible(id));
                summaries(&mut result).into_iter().for_each(|list| list.retain(is_visible));
                Delivery { id, kind: DeliveryKind::Result, json: result.to_string() }
            }
        };
        let (kind, json) = match (kind, &self.feed) {
            (DeliveryKind::Batch, Some(feed)) => ("batch", redact::batch(json, feed.shown(), &SHARED_FIELDS)),
            (DeliveryKind::Batch | DeliveryKind::End, _) => ("end", String::new()),
            (DeliveryKind::Result, _) => ("result", json),
            (DeliveryKind::Error, _) => ("error", json),
            (DeliveryKind::Callback, _) => ("callback", json),
        };
        message.push(&ServerFrame::Delivery { seq: self.seq, id, kind, json: &redact::secret_answers(json) });
    }

    fn send_start(&mut self, mut start: Start, hook: &Hook, message: &mut Message) {
        if let Some(surface) = start.surface.take() {
            self.feed = Some(Feed::new(surface, hook));
        }
        let Some(feed) = &mut self.feed else { return };
        let mut watches = Vec::new();
        for (Watch { id, has, .. }, conversation) in start.watches {
            let state = conversation.and_then(|conversation| match start.states.get(&conversation) {
                Some(state) if hook.is_visible(&conversation) => Ok((conversation, state)),
                _ => Err(hidden(&conversation)),
            });
            watches.push(match state {
                Ok((conversation, _)) if self.watches.get(&id) != Some(&conversation) => continue,
                Ok((conversation, (snapshot, last_seq))) => {
                    feed.watch(&self.actor, id, conversation, snapshot.clone());
                    let has = has.filter(|has| has.stream_id == start.stream_id);
                    let is_current = has.zip(*last_seq).is_some_and(|(has, last)| last <= has.seq);
                    WatchState { id, snapshot: (!is_current).then(|| snapshot.clone()), error: None }
                }
                Err(error) => {
                    self.watches.remove(&id);
                    WatchState { id, snapshot: None, error: Some(error) }
                }
            });
        }
        let missed = start.missed.map(|events| {
            let events = Vec::from_iter(events.iter().filter_map(|event| redact::event(event, hook)));
            redact::secret_answers(batch::encode(&events, Form::Whole(&mut LastValues::new(self.actor.clone()))))
        });
        let surface = start.is_hello.then(|| feed.shown());
        message.push(&ServerFrame::State { seq: self.seq, stream_id: &start.stream_id, surface, watches, missed });
    }
}

impl Start {
    /// Reads the state as it is now, and the events that led to it from `since`.
    fn read(mut self: Box<Self>, actor: &Actor) -> Waiting {
        let seq = actor.read(|engine, journal| {
            let store = engine.store();
            let conversations = self.watches.iter().filter_map(|(_, conversation)| conversation.as_ref().ok());
            let state =
                |id: &Id| (own_fields(store.state(id).snapshot.clone()), store.conversation(id).map(|it| it.seq));
            self.states = conversations.map(|id| (id.clone(), state(id))).collect();
            self.stream_id = store.stream_id().clone();
            self.surface = self.is_hello.then(|| store.surface().clone());
            let only = self.states.keys().next().filter(|_| !self.is_hello);
            self.missed = self.since.as_ref().and_then(|since| journal.replay(store, since, only));
            store.seq()
        });
        let Self { is_hello, surface, states, missed, .. } = &mut *self;
        let is_watched = |event: &Event| event.conversation_id.as_ref().is_some_and(|id| states.contains_key(id));
        missed.iter_mut().for_each(|events| events.retain(|it| is_watched(it) || (*is_hello && is_for_all(it))));
        let told = missed.iter().flatten().filter_map(|event| redact::subject(event));
        let mut subjects = Vec::from_iter(states.keys().chain(told).cloned());
        subjects.dedup();
        subjects.extend(surface.iter().flat_map(redact::subjects));
        // Transcripts and events are shared with the engine, so this counts what refers to them.
        let references = states.values().map(|(state, _)| state.messages.len() + 3 * state.turns.len()).sum::<usize>();
        let bytes = references * size_of::<usize>() + missed.as_ref().map_or(0, Vec::len) * size_of::<Published>();
        Waiting { seq, subjects, bytes, item: Item::Start(self) }
    }
}

/// The conversations in the result of a call that lists them.
pub(super) fn summaries(result: &mut Json) -> Option<&mut Vec<Json>> {
    match result {
        Json::Array(list) => Some(list),
        page => page.get_mut("conversations")?.as_array_mut(),
    }
}
