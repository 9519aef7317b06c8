//! The state machine between the server and the events. It does no I/O: it is given frames, calls and the time, and
//! leaves frames to send, events to publish and jobs to run. Its public state changes only by publishing events.

mod access;
mod account;
mod catalog;
mod clock;
mod commands;
mod diagnostics;
mod echo;
mod generation;
mod history;
mod inbound;
mod lifecycle;
mod opening;
mod oversize;
mod paging;
mod parts;
mod prompts;
#[cfg(test)]
mod properties;
mod published;
mod queue;
mod reasons;
mod requests;
mod rpc;
mod settings;
mod setup;
mod shared;
mod stop;
mod summaries;
mod text;
mod thread;
mod ticket;
mod tools;
mod turns;
mod unconfirmed;
mod usage;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

pub(crate) use access::{Access, Choice, Wanted};
pub(crate) use catalog::DirectoryCatalog;
pub(crate) use history::{Page, Turns, page_params};
pub(crate) use lifecycle::closed;
pub(crate) use opening::Choices;
pub(crate) use oversize::HistorySize;
pub(crate) use paging::PAGE_TURNS;
pub(crate) use prompts::Prompt;
pub(crate) use published::{Published, Whole};
pub(crate) use rpc::Pending;
pub(crate) use shared::{SharedList, SharedText};
pub(crate) use settings::{ModelChoice, check_attachments};
pub(crate) use setup::Setup;
pub(crate) use stop::Work;
pub(crate) use thread::HostOptions;
pub(crate) use ticket::{EndedTurn, Ticket, TicketState};

use crate::model::*;
use crate::replica::{State, Store};

pub(crate) struct Engine {
    /// Events not yet in the journal.
    pub events: Vec<Published>,
    /// Frames not yet written.
    pub outbox: Vec<String>,
    /// Work for the actor, because it takes several requests or calls the host.
    pub jobs: Vec<Job>,
    /// The latest sign-in started for a browser.
    pub browser_login: Option<ChatgptLogin>,
    /// The account's list has loaded, and nothing has been selected since.
    pub awaits_selection: bool,
    /// The user's settings turn on the feature that this library turns on too, so the warning about it is for them.
    pub user_wants_own_feature: bool,

    options: Arc<SurfaceOptions>,
    store: Store,
    origin: Origin,
    clock: clock::Clock,
    link: lifecycle::Link,
    rpc: rpc::Rpc,
    diagnostics: diagnostics::Diagnostics,
    catalog: catalog::Catalog,
    threads: HashMap<Id, thread::Thread>,
    departed: VecDeque<summaries::Departed>,
    generations: HashMap<Id, generation::Generation>,
    server_requests: HashMap<Id, requests::ServerRequest>,
    stopped_turns: stop::StoppedTurns,
    /// Whether new conversations take their preset from the selected one: only if the host chose to select it.
    selection_lends_access: bool,
    /// Numbers whatever a late response must be able to tell from its successor: links, accounts and transcripts.
    epochs: u64,
    account_epoch: u64,
}

pub(crate) enum Job {
    RefreshAccount,
    RefreshList,
    ReloadDirectories,
    /// The reply goes to `Engine::reply_to_tool` with the same request id.
    CallTool(Id, Box<ToolCall>),
    TellUnknown(UnknownNotification),
    /// The outcome goes to `Engine::finish_stop`.
    EndWork(Work),
    /// These commands of a conversation seem to have outlived their turn.
    CheckCommands(Id, Vec<Id>),
}

impl Engine {
    pub fn new(options: Arc<SurfaceOptions>, now: Instant) -> Self {
        Self {
            events: Vec::new(),
            outbox: Vec::new(),
            jobs: Vec::new(),
            browser_login: None,
            awaits_selection: false,
            user_wants_own_feature: false,
            options,
            store: Store::new(fresh_id("stream")),
            origin: Origin::Lifecycle,
            clock: clock::Clock::new(now),
            link: lifecycle::Link::Down(None),
            rpc: rpc::Rpc::default(),
            diagnostics: diagnostics::Diagnostics::default(),
            catalog: catalog::Catalog::default(),
            threads: HashMap::new(),
            departed: VecDeque::new(),
            generations: HashMap::new(),
            server_requests: HashMap::new(),
            stopped_turns: stop::StoppedTurns::default(),
            selection_lends_access: false,
            epochs: 0,
            account_epoch: 0,
        }
    }

    /// Says what causes the next events, and when.
    pub fn begin(&mut self, origin: Origin, now: Instant, wall: Timestamp) {
        self.origin = origin;
        self.clock.now = now;
        self.clock.wall = wall;
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn state(&self, id: &str) -> &State {
        self.store.state(id)
    }

    /// A conversation's own fields.
    pub fn view(&self, id: &str) -> &Snapshot {
        &self.store.state(id).snapshot
    }

    fn next_epoch(&mut self) -> u64 {
        self.epochs += 1;
        self.epochs
    }

    fn with_origin<T>(&mut self, origin: Origin, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = run(self);
        self.origin = outer;
        result
    }

    pub fn emit_surface(&mut self, payload: Payload) {
        self.publish(None, None, payload);
    }

    fn emit(&mut self, conversation: &Id, payload: Payload) {
        self.publish(Some(conversation.clone()), None, payload);
    }

    fn emit_in_turn(&mut self, conversation: &Id, turn: &Id, payload: Payload) {
        self.publish(Some(conversation.clone()), Some(turn.clone()), payload);
    }

    /// Publishes an event whose `payload` leaves out part of `whole`; `copied` is as for [`Published::with_whole`].
    fn emit_compact(&mut self, conversation: &Id, turn: Option<&Id>, payload: Payload, whole: Whole, copied: usize) {
        let event = self.apply(Some(conversation.clone()), turn.cloned(), payload);
        self.events.push(Published::with_whole(event, whole, copied));
    }

    fn publish(&mut self, conversation_id: Option<Id>, turn_id: Option<Id>, payload: Payload) {
        let event = self.apply(conversation_id, turn_id, payload);
        self.events.push(Published::plain(event));
    }

    /// Numbers the next event, and changes the state by it.
    fn apply(&mut self, conversation_id: Option<Id>, turn_id: Option<Id>, payload: Payload) -> Event {
        let prev_seq = conversation_id.as_ref().map(|id| match self.store.conversation(id) {
            Some(conversation) => conversation.seq,
            None => self.last_seq_before_leaving(id),
        });
        let (seq, occurred_at, origin) = (self.store.seq() + 1, self.clock.wall, self.origin);
        let event = Event { seq, occurred_at, origin, conversation_id, turn_id, prev_seq, payload };
        self.store.apply(&event);
        event
    }
}

fn fresh_id(prefix: &str) -> Id {
    format!("{prefix}-{}", uuid::Uuid::new_v4()).into()
}

/// A non-empty string member as an id.
pub(crate) fn id_at(json: &Json, key: &str) -> Option<Id> {
    json[key].as_str().filter(|id| !id.is_empty()).map(Id::from)
}

pub(crate) fn text_at(json: &Json, key: &str) -> Option<String> {
    json[key].as_str().map(String::from)
}

pub(crate) fn list_at<'a>(json: &'a Json, key: &str) -> &'a [Json] {
    json[key].as_array().map_or(&[], Vec::as_slice)
}

/// Drops an object's null members, for parameters in which null and absent differ.
pub(crate) fn compact(mut params: Json) -> Json {
    if let Some(members) = params.as_object_mut() {
        members.retain(|_, value| !value.is_null());
    }
    params
}

pub(crate) fn unreadable(method: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::ProtocolError, format!("cannot read the server's answer to {method}: {cause}"))
}

fn invalid_state(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidState, message)
}

fn not_found(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::NotFound, message)
}
