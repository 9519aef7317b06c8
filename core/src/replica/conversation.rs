//! What events do to a conversation's fields.

use std::sync::Arc;

use super::edit::Edit;
use super::shapes;
use super::state::distinct;
use crate::model::*;

impl Edit<'_> {
    pub fn reduce_conversation(&mut self, event: &Event) {
        match &event.payload {
            Payload::MessageDelta(delta) => self.grow_text(event, delta),
            Payload::MessageAppended(appended) => self.append_message(event, &appended.message),
            Payload::MessageUpdated(updated) => self.update_message(updated),
            Payload::ToolStarted(tool) => self.upsert_tool(event, &tool.message_id, &tool.tool_part),
            Payload::ToolCompleted(tool) => self.upsert_tool(event, &tool.message_id, &tool.tool_part),
            Payload::ToolUpdated(tool) => self.update_tool(event, &tool.message_id, &tool.update),
            Payload::ReasoningDelta(grown) => self.grow_reasoning(event, grown),
            Payload::TerminalInput(typed) => self.add_terminal_input(typed),

            Payload::ConversationSummaryRemoved(_) => self.copy_conversation(&Snapshot::default()),
            Payload::ConversationHistoryReplaced(history) => self.replace_history(history),
            Payload::ConversationHistoryPrepended(history) => self.prepend_history(history),
            Payload::ConversationHistoryStateChanged(changed) => {
                self.history_loading(changed.history_loading);
                self.history_state(changed.history_state);
                self.error(changed.error.clone());
            }
            Payload::ConversationActivityChanged(changed) => {
                self.thread_status(changed.thread_status.clone());
                self.busy(changed.busy);
                self.error(changed.error.clone());
                if !changed.busy {
                    self.active_turn_id(None);
                }
            }
            Payload::ConversationSettingsChanged(changed) => self.take_settings(changed),
            Payload::ConversationSkillsChanged(changed) => self.take_skills(changed),
            Payload::ConversationPermissionsChanged(changed) => self.take_permissions(changed),
            Payload::ConversationGoalChanged(changed) => self.goal(changed.goal.clone()),
            Payload::ConversationContextUsageChanged(changed) => self.context_usage(changed.context_usage.clone()),
            Payload::ConversationDiffUpdated(updated) => self.update_diff(updated),
            Payload::ConversationQueueChanged(changed) => self.update_queue(changed),
            Payload::ConversationPromptUnconfirmed(prompt) => self.mark_unconfirmed(&prompt.message_id),

            Payload::ApprovalRequested(requested) => {
                let approval = &requested.approval;
                self.approvals(upserted(&self.snapshot().approvals, approval, |other| other.id == approval.id));
            }
            Payload::ApprovalResolved(resolved) => {
                let others = self.snapshot().approvals.iter().filter(|other| other.id != resolved.approval.id);
                self.approvals(others.cloned().collect());
            }
            Payload::ClientRequestRequested(requested) => {
                let (request, pending) = (&requested.request, &self.snapshot().client_requests);
                self.client_requests(upserted(pending, request, |other| other.id() == request.id()));
            }
            Payload::ClientRequestResolved(resolved) => self.resolve_client_request(resolved),
            Payload::ConversationSubagentRequestsChanged(changed) => {
                let (approvals, client_requests) = (changed.approvals.clone(), changed.client_requests.clone());
                let requests = SubagentRequests { approvals, client_requests };
                self.subagent_requests((requests != SubagentRequests::default()).then_some(requests));
            }
            _ => {
                if let Some(turn) = &event.turn_id {
                    self.reduce_turn(event, turn);
                }
            }
        }
    }

    fn reduce_turn(&mut self, event: &Event, id: &Id) {
        match &event.payload {
            Payload::TurnStarted(started) => self.start_turn(event, id, started.started_at),
            Payload::TurnCompleted(completed) => self.complete_turn(id, completed),
            Payload::TurnError(errored) => {
                self.update_turn(id, |turn| {
                    turn.error = Some(errored.error.clone());
                    turn.will_retry = errored.will_retry;
                    if !errored.will_retry {
                        turn.status = TurnStatus::Failed;
                    }
                });
                self.error(Some(errored.error.message.clone()));
                if !errored.will_retry {
                    self.deactivate(id);
                }
            }
            Payload::ConversationExecutionUsageChanged(changed) if self.state.turn(id).is_some() => {
                self.update_turn(id, |turn| turn.execution_usage = Some(changed.usage.clone()));
            }
            Payload::PlanDelta(plan) if plan.appended == Some(true) => self.grow_plan(id, &plan.delta),
            Payload::PlanDelta(plan) => self.write_plan(event, id, &plan.markdown, ToolStatus::Running, false),
            Payload::PlanCompleted(plan) => self.write_plan(event, id, &plan.markdown, ToolStatus::Completed, false),
            Payload::PlanUpdated(plan) => {
                self.execution_plan(Some(ExecutionPlan {
                    turn_id: id.clone(),
                    explanation: plan.explanation.clone(),
                    steps: plan.steps.clone(),
                    markdown: plan.markdown.clone(),
                    updated_at: event.occurred_at,
                }));
                self.write_plan(event, id, &plan.markdown, plan.status, true);
            }
            Payload::ContextCompactionStarted(_) => {
                let (conversation, status) = (conversation_of(event), self.state.output_status(Some(id)));
                let is_done = |it: &&Arc<Message>| shapes::is_marker(it) && it.status != MessageStatus::Streaming;
                let earlier = self.state.messages_in_turn(id).filter(is_done).count();
                self.close_segment(id);
                let marker = shapes::compaction_marker(&conversation, id, earlier, status, event.occurred_at);
                self.upsert_message(&marker.into());
            }
            Payload::ContextCompactionCompleted(completed) => {
                if self.state.message_index(&completed.message.id).is_none() {
                    self.close_segment(id);
                }
                self.upsert_message(&completed.message);
            }
            _ => {}
        }
    }

    pub fn take_settings(&mut self, settings: &SettingsChanged) {
        self.approval_preset(settings.approval_preset);
        self.selected_model_id(settings.selected_model_id.clone());
        self.selected_reasoning_effort(settings.selected_reasoning_effort.clone());
        self.selected_service_tier(settings.selected_service_tier.clone());
        self.plan_mode(settings.plan_mode);
        self.access(settings.access.clone());
    }

    pub fn take_skills(&mut self, changed: &SkillsChanged) {
        self.skills(changed.skills.clone());
        self.skill_catalog_status(changed.status);
    }

    pub fn take_permissions(&mut self, changed: &PermissionsChanged) {
        self.permission_profiles(changed.permission_profiles.clone());
        self.approval_presets(changed.approval_presets.clone());
    }

    fn replace_history(&mut self, history: &HistoryReplaced) {
        self.update_messages(history);
        self.thread_status(history.thread_status.clone());
        let Some(state) = &history.state else { return };
        self.turns(&state.turns);
        self.active_turn_id(state.active_turn_id.clone());
        self.answered_client_request_ids(state.answered_client_request_ids.clone());
        self.busy(state.busy);
        self.context_usage(state.context_usage.clone());
        self.error(state.error.clone());
        self.execution_plan(state.execution_plan.clone());
        self.history_loading(state.history_loading);
        self.history_state(state.history_state);
        self.turn_git_diff(state.turn_git_diff.clone());
    }

    fn prepend_history(&mut self, history: &HistoryPrepended) {
        for message in &history.messages {
            if let Some(index) = self.state.message_index(&message.id) {
                self.remove_messages(index..index + 1);
            }
        }
        self.insert_messages(0, distinct(&history.messages, |message| &message.id));
        let Some(state) = &history.state else { return };
        for turn in &state.turns {
            if let Some(index) = self.state.turn_index(&turn.id) {
                self.splice_turns(index..index + 1, Vec::new());
            }
        }
        self.splice_turns(0..0, distinct(&state.turns, |turn| &turn.id));
        self.history_loading(state.history_loading);
        self.history_state(state.history_state);
    }

    fn update_turn(&mut self, id: &Id, update: impl FnOnce(&mut Turn)) {
        let end = self.snapshot().turns.len();
        let (run, mut turn) = match self.state.turn_index(id) {
            Some(index) => (index..index + 1, Turn::clone(&self.snapshot().turns[index])),
            None => (end..end, shapes::running_turn(id)),
        };
        update(&mut turn);
        self.splice_turns(run, vec![Arc::new(turn)]);
    }

    fn start_turn(&mut self, event: &Event, id: &Id, started_at: Timestamp) {
        if self.state.turn(id).is_some_and(|turn| turn.status != TurnStatus::InProgress) {
            return;
        }
        self.update_turn(id, |turn| turn.started_at = Some(started_at));
        self.active_turn_id(Some(id.clone()));
        self.busy(true);
        self.error(None);
        self.turn_git_diff(None);
        self.segment(event, &self.state.open_segment(id), started_at);
    }

    fn complete_turn(&mut self, id: &Id, completed: &TurnCompleted) {
        self.update_turn(id, |turn| {
            turn.status = completed.status;
            turn.error.clone_from(&completed.error);
            turn.will_retry = false;
            turn.started_at = completed.started_at.or(turn.started_at);
            turn.completed_at = completed.completed_at;
            turn.duration_ms = completed.duration_ms;
            turn.execution_usage = completed.execution_usage.clone().or(turn.execution_usage.take());
            turn.interruption = completed.interruption;
        });
        self.finish_messages(id, completed.status, completed.running_item_ids.as_deref().unwrap_or_default());
        if self.snapshot().active_turn_id.as_ref() == Some(id) {
            self.error(completed.error.as_ref().map(|error| error.message.clone()));
            self.deactivate(id);
        }
    }

    fn deactivate(&mut self, id: &Id) {
        if self.snapshot().active_turn_id.as_ref() == Some(id) {
            self.active_turn_id(None);
            self.busy(shapes::waits_for_host(self.snapshot()));
        }
    }

    fn resolve_client_request(&mut self, resolved: &ClientRequestResolved) {
        let (request, snapshot) = (&resolved.request, self.snapshot());
        let others = snapshot.client_requests.iter().filter(|other| other.id() != request.id()).cloned().collect();
        self.client_requests(others);
        self.add_answered_request(request.id());
        if let Some(response) = resolved.response.as_ref().filter(|_| !request.is_async()) {
            self.record_answer(request, &response.payload.clone().unwrap_or_default());
        }
    }
}

pub(super) fn conversation_of(event: &Event) -> Id {
    event.conversation_id.clone().unwrap_or_default()
}

fn upserted<T: Clone>(list: &[T], item: &T, is_same: impl Fn(&T) -> bool) -> Vec<T> {
    let mut list = list.to_vec();
    match list.iter_mut().find(|other| is_same(other)) {
        Some(old) => old.clone_from(item),
        None => list.push(item.clone()),
    }
    list
}
