//! The requests that the server waits for us to answer.

use std::collections::HashMap;

use futures_channel::oneshot;

use crate::model::Id;
use crate::protocol::ServerRequest;

/// By a public id that, unlike the server's own, is never reused.
#[derive(Default)]
pub(crate) struct ServerRequests(HashMap<Id, Entry>);

/// A request that was put to the host, with the conversation that it belongs to.
pub(crate) struct WaitingRequest {
    pub conversation: Id,
    pub request: ServerRequest,
}

struct Entry {
    waiting: WaitingRequest,
    /// Dropping one cancels the host code that works on an answer.
    workers: Vec<oneshot::Sender<()>>,
}

impl ServerRequests {
    pub fn contains(&self, request: &ServerRequest) -> bool {
        self.0.values().any(|entry| request.repeats(&entry.waiting.request))
    }

    pub fn conversation_of(&self, public_id: &Id) -> Option<&Id> {
        self.0.get(public_id).map(|entry| &entry.waiting.conversation)
    }

    pub fn insert(&mut self, public_id: Id, waiting: WaitingRequest) {
        self.0.insert(public_id, Entry { waiting, workers: Vec::new() });
    }

    pub fn take(&mut self, public_id: &Id) -> Option<WaitingRequest> {
        self.0.remove(public_id).map(|entry| entry.waiting)
    }

    /// Takes out the requests that `matches` picks, with their public ids.
    pub fn take_all(
        &mut self,
        matches: impl Fn(&WaitingRequest) -> bool,
    ) -> impl Iterator<Item = (Id, WaitingRequest)> {
        self.0.extract_if(move |_, entry| matches(&entry.waiting)).map(|(public_id, entry)| (public_id, entry.waiting))
    }

    /// The result is ready once the request is settled or its turn is over.
    pub fn until_unwanted(&mut self, public_id: &Id) -> oneshot::Receiver<()> {
        let (worker, unwanted) = oneshot::channel();
        if let Some(entry) = self.0.get_mut(public_id) {
            entry.workers.push(worker);
        }
        unwanted
    }

    /// Cancels the tools and handlers of a turn that has ended. The server resolves the turn's other requests itself.
    pub fn cancel_host_work(&mut self, id: &Id, turn: &Id) {
        self.0.retain(|_, Entry { waiting, workers }| {
            let is_over = waiting.conversation == *id && waiting.request.turn.as_ref() == Some(turn);
            workers.retain(|_| !is_over);
            !is_over || !waiting.request.is_tool_call()
        });
    }
}
