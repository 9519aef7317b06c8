//! What events do to a surface's `conversation_activity`. An entry moves with the conversation's own fields.

use super::edit::Edit;
use crate::model::*;

impl Edit<'_> {
    pub fn activity_of(&self, id: &str) -> Option<&ConversationActivity> {
        self.snapshot().conversation_activity.as_ref()?.get(id)
    }

    pub fn copy_activity(&mut self, other: &Snapshot) {
        let ids = [self.snapshot(), other].into_iter().flat_map(|it| it.conversation_activity.iter().flatten());
        for id in ids.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
            self.activity(&id, other.conversation_activity.as_ref().and_then(|all| all.get(&id)).cloned());
        }
    }

    pub fn reduce_activity(&mut self, event: &Event) {
        let Some(id) = &event.conversation_id else { return };
        let turn = &event.turn_id;
        match &event.payload {
            Payload::ConversationSummaryRemoved(_) => self.activity(id, None),
            Payload::ConversationActivityChanged(changed) => self.update_activity(id, |it| {
                (it.busy, it.error) = (changed.busy, changed.error.clone());
                it.active_turn_id.take_if(|_| !changed.busy);
            }),
            Payload::ConversationHistoryReplaced(history) => self.update_activity(id, |it| {
                let Some(state) = &history.state else { return };
                (it.busy, it.error) = (state.busy, state.error.clone());
                it.active_turn_id.clone_from(&state.active_turn_id);
            }),
            Payload::ConversationHistoryStateChanged(changed) => {
                self.update_activity(id, |it| it.error.clone_from(&changed.error));
            }
            Payload::TurnStarted(_) => {
                self.update_activity(id, |it| (it.busy, it.error, it.active_turn_id) = (true, None, turn.clone()));
            }
            Payload::TurnError(errored) => self.update_activity(id, |it| {
                it.error = Some(errored.error.message.clone());
                if !errored.will_retry && it.active_turn_id == *turn {
                    deactivate(it, id);
                }
            }),
            Payload::TurnCompleted(completed) => self.update_activity(id, |it| {
                if it.active_turn_id == *turn {
                    it.error = completed.error.as_ref().map(|error| error.message.clone());
                    deactivate(it, id);
                }
            }),
            Payload::ApprovalRequested(requested) => self.add_request(id, of_approval(&requested.approval)),
            Payload::ApprovalResolved(resolved) => self.remove_request(id, &resolved.approval.id),
            Payload::ClientRequestRequested(requested) => self.add_request(id, of_client_request(&requested.request)),
            Payload::ClientRequestResolved(resolved) => self.remove_request(id, resolved.request.id()),
            Payload::ConversationSubagentRequestsChanged(changed) => self.update_activity(id, |it| {
                it.requests.retain(|request| request.conversation_id == *id);
                it.requests.extend(changed.approvals.iter().map(of_approval));
                it.requests.extend(changed.client_requests.iter().map(of_client_request));
            }),
            _ => {}
        }
    }

    fn add_request(&mut self, id: &Id, request: PendingRequest) {
        self.update_activity(id, |it| {
            if !it.requests.contains(&request) {
                it.requests.push(request);
            }
        });
    }

    fn remove_request(&mut self, id: &Id, request: &Id) {
        self.update_activity(id, |it| it.requests.retain(|other| other.id != *request));
    }

    fn update_activity(&mut self, id: &Id, update: impl FnOnce(&mut ConversationActivity)) {
        let mut activity = self.activity_of(id).cloned().unwrap_or(ConversationActivity {
            status: ActivityStatus::Busy,
            busy: false,
            active_turn_id: None,
            error: None,
            requests: Vec::new(),
        });
        update(&mut activity);
        self.activity(id, status_of(&activity).map(|status| ConversationActivity { status, ..activity }));
    }
}

/// `None` for a conversation that is idle.
fn status_of(activity: &ConversationActivity) -> Option<ActivityStatus> {
    if activity.requests.iter().any(|request| request.kind == PendingRequestKind::Approval) {
        Some(ActivityStatus::WaitingForApproval)
    } else if !activity.requests.is_empty() {
        Some(ActivityStatus::WaitingForAnswer)
    } else if activity.busy || activity.active_turn_id.is_some() {
        Some(ActivityStatus::Busy)
    } else {
        activity.error.as_ref().map(|_| ActivityStatus::Failed)
    }
}

/// With no turn, a conversation is busy only while the server waits for an answer in it.
fn deactivate(activity: &mut ConversationActivity, id: &Id) {
    let mut own = activity.requests.iter().filter(|request| request.conversation_id == *id);
    activity.busy = own.any(|request| request.kind != PendingRequestKind::AsyncQuestion);
    activity.active_turn_id = None;
}

fn of_approval(approval: &Approval) -> PendingRequest {
    let (id, conversation_id) = (approval.id.clone(), approval.conversation_id.clone());
    PendingRequest { id, conversation_id, kind: PendingRequestKind::Approval }
}

fn of_client_request(request: &ClientRequest) -> PendingRequest {
    let kind = if request.is_async() { PendingRequestKind::AsyncQuestion } else { PendingRequestKind::ClientRequest };
    PendingRequest { id: request.id().clone(), conversation_id: request.conversation_id().clone(), kind }
}
