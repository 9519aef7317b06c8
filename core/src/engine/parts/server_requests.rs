//! The requests that the server waits for us to answer.

use std::collections::{HashMap, HashSet};

use futures_channel::oneshot;

use crate::model::Id;
use crate::protocol::ServerRequest;

#[derive(Default)]
pub(crate) struct ServerRequests {
    /// By a public id that, unlike the server's own, is never reused.
    entries: HashMap<Id, Entry>,
    /// The methods that the host has a handler for.
    handled: HashSet<String>,
}

/// A request that was put to the host.
pub(crate) struct WaitingRequest {
    pub request: ServerRequest,
    /// It went to the host's handler of its method, and no event shows it.
    pub is_raw: bool,
}

impl WaitingRequest {
    pub fn is_of(&self, id: &Id) -> bool {
        self.request.conversation.as_ref() == Some(id)
    }
}

struct Entry {
    waiting: WaitingRequest,
    /// Dropping one cancels the host code that works on an answer.
    workers: Vec<oneshot::Sender<()>>,
}

impl ServerRequests {
    pub fn set_handled(&mut self, methods: HashSet<String>) {
        self.handled = methods;
    }

    pub fn is_handled(&self, method: &str) -> bool {
        self.handled.contains(method)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn contains(&self, request: &ServerRequest) -> bool {
        self.entries.values().any(|entry| request.repeats(&entry.waiting.request))
    }

    pub fn conversation_of(&self, public_id: &Id) -> Option<&Id> {
        self.entries.get(public_id)?.waiting.request.conversation.as_ref()
    }

    pub fn insert(&mut self, public_id: Id, waiting: WaitingRequest) {
        self.entries.insert(public_id, Entry { waiting, workers: Vec::new() });
    }

    pub fn take(&mut self, public_id: &Id) -> Option<WaitingRequest> {
        self.entries.remove(public_id).map(|entry| entry.waiting)
    }

    /// Takes out the requests that `matches` picks, with their public ids.
    pub fn take_all(
        &mut self,
        matches: impl Fn(&WaitingRequest) -> bool,
    ) -> impl Iterator<Item = (Id, WaitingRequest)> {
        self.entries
            .extract_if(move |_, entry| matches(&entry.waiting))
            .map(|(public_id, entry)| (public_id, entry.waiting))
    }

    /// The result is ready once the request is settled or its turn is over.
    pub fn until_unwanted(&mut self, public_id: &Id) -> oneshot::Receiver<()> {
        let (worker, unwanted) = oneshot::channel();
        if let Some(entry) = self.entries.get_mut(public_id) {
            entry.workers.push(worker);
        }
        unwanted
    }

    /// Cancels the tools and handlers of a turn that has ended. The server resolves the turn's other requests itself.
    pub fn cancel_host_work(&mut self, id: &Id, turn: &Id) {
        self.entries.retain(|_, Entry { waiting, workers }| {
            let is_over = waiting.is_of(id) && waiting.request.turn.as_ref() == Some(turn);
            workers.retain(|_| !is_over);
            !is_over || !waiting.request.is_tool_call()
        });
    }
}
