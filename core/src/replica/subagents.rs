//! Works out which pending requests of sub-agents each root conversation has to show.

use std::collections::{BTreeMap, HashMap};

use super::Store;
use crate::model::*;

/// Real trees are a few levels deep. The bound guards against a loop of parents.
const MAX_DEPTH: usize = 16;

/// Whether the event can change what a root has to show. A sub-agent's parent is known only from its summary, which may
/// come after its first request.
pub(crate) fn are_moved_by(payload: &Payload) -> bool {
    use Payload::*;
    matches!(
        payload,
        ApprovalRequested(_)
            | ApprovalResolved(_)
            | ClientRequestRequested(_)
            | ClientRequestResolved(_)
            | ConversationSummaryUpserted(_)
    )
}

/// The conversations whose `subagent_requests` are out of date, each with the right ones.
pub(crate) fn requests_due(store: &Store) -> Vec<(Id, SubagentRequests)> {
    let surface = store.surface();
    let waiting = surface.conversation_activity.iter().flatten().filter(|(_, it)| !it.requests.is_empty());
    if waiting.clone().next().is_none() {
        return Vec::new();
    }
    let parents: HashMap<&str, &Id> =
        surface.conversations.iter().filter_map(|it| Some((&*it.id, it.parent_conversation_id.as_ref()?))).collect();
    let mut due = BTreeMap::<Id, SubagentRequests>::new();
    for (id, _) in waiting {
        let own = &store.state(id).snapshot;
        if own.subagent_requests.is_some() {
            due.entry(id.as_str().into()).or_default();
        }
        let ancestors = std::iter::successors(parents.get(id.as_str()), |parent| parents.get(parent.as_str()));
        if let Some(root) = ancestors.take(MAX_DEPTH).last().filter(|root| root.as_str() != id) {
            let requests = due.entry(Id::clone(root)).or_default();
            requests.approvals.extend_from_slice(&own.approvals);
            requests.client_requests.extend_from_slice(&own.client_requests);
        }
    }
    let changed = due.into_iter().filter_map(|(root, mut requests)| {
        let shown = store.conversation(&root)?.subagent_requests.clone().unwrap_or_default();
        keep_order(&mut requests.approvals, &shown.approvals, |approval| &approval.id);
        keep_order(&mut requests.client_requests, &shown.client_requests, ClientRequest::id);
        (requests != shown).then_some((root, requests))
    });
    changed.collect()
}

/// A new request goes last, so that it never takes the place of one that the user is reading.
fn keep_order<T>(requests: &mut [T], shown: &[T], id: fn(&T) -> &Id) {
    requests.sort_by_cached_key(|new| shown.iter().position(|old| id(old) == id(new)).unwrap_or(usize::MAX));
}
