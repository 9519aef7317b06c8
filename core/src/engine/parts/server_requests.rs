//! The requests that the server waits for us to answer.

use std::collections::HashMap;

use futures_channel::oneshot;

use crate::model::{Id, Json};

pub(crate) const TOOL_CALL: &str = "item/tool/call";

/// By a public id that, unlike the server's own, is never reused.
#[derive(Default)]
pub(crate) struct ServerRequests(HashMap<Id, Entry>);

pub(crate) struct ServerRequest {
    pub wire_id: Json,
    pub conversation: Id,
    pub method: String,
    pub params: Json,
}

struct Entry {
    request: ServerRequest,
    /// Dropping one cancels the host code that works on an answer.
    workers: Vec<oneshot::Sender<()>>,
}

impl ServerRequests {
    pub fn contains(&self, wire_id: &Json, params: &Json) -> bool {
        self.0.values().any(|Entry { request, .. }| request.wire_id == *wire_id && request.params == *params)
    }

    pub fn conversation_of(&self, public_id: &Id) -> Option<&Id> {
        self.0.get(public_id).map(|entry| &entry.request.conversation)
    }

    pub fn insert(&mut self, public_id: Id, request: ServerRequest) {
        self.0.insert(public_id, Entry { request, workers: Vec::new() });
    }

    pub fn take(&mut self, public_id: &Id) -> Option<ServerRequest> {
        self.0.remove(public_id).map(|entry| entry.request)
    }

    /// Takes out the requests that `matches` picks, with their public ids.
    pub fn take_all(&mut self, matches: impl Fn(&ServerRequest) -> bool) -> impl Iterator<Item = (Id, ServerRequest)> {
        self.0.extract_if(move |_, entry| matches(&entry.request)).map(|(public_id, entry)| (public_id, entry.request))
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
        self.0.retain(|_, Entry { request, workers }| {
            let is_over = request.conversation == *id && request.params["turnId"] == turn.as_str();
            workers.retain(|_| !is_over);
            !is_over || request.method != TOOL_CALL
        });
    }
}
