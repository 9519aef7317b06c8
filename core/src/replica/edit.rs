//! The few ways in which a snapshot may change. Each reports itself, so a host view can repeat it.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::state::{State, distinct};
use super::{kept, shapes, stand_ins};
use crate::model::*;

pub(super) struct Edit<'a> {
    pub state: &'a mut State,
    changes: Option<&'a mut Vec<Change>>,
    /// Whether a change may refer to what its reader has, by `kept` and `keeps_body`.
    pub is_compact: bool,
}

/// Declares a setter for each plain field, and a function that sets all of a group from another snapshot.
macro_rules! setters {
    ($($copy:ident { $($field:ident $key:literal: $type:ty,)* })*) => {
        impl Edit<'_> {$(
            $(pub fn $field(&mut self, value: $type) {
                if self.state.snapshot.$field != value {
                    self.report(|| Change::FieldSet(field_set($key, &value)));
                    self.state.snapshot.$field = value;
                }
            })*

            pub fn $copy(&mut self, other: &Snapshot) {
                $(self.$field(Clone::clone(&other.$field));)*
            }
        )*}
    };
}

setters! {
    copy_selection {
        active_conversation_id "activeConversationId": Option<Id>,
    }
    copy_surface_fields {
        status "status": SurfaceStatus,
        authentication "authentication": Authentication,
        models "models": Vec<Model>,
        model_catalog_status "modelCatalogStatus": CatalogStatus,
        plugins "plugins": Vec<Plugin>,
        plugin_catalog_status "pluginCatalogStatus": CatalogStatus,
        rate_limits "rateLimits": Option<RateLimits>,
    }
    copy_conversation_fields {
        active_turn_id "activeTurnId": Option<Id>,
        queued_prompts "queuedPrompts": Vec<QueuedPrompt>,
        history_loading "historyLoading": bool,
        history_state "historyState": HistoryState,
        busy "busy": bool,
        thread_status "threadStatus": Option<ThreadStatus>,
        error "error": Option<String>,
        approvals "approvals": Vec<Approval>,
        client_requests "clientRequests": Vec<ClientRequest>,
        answered_client_request_ids "answeredClientRequestIds": Vec<Id>,
        approval_preset "approvalPreset": Option<ApprovalPreset>,
        selected_model_id "selectedModelId": Option<String>,
        selected_reasoning_effort "selectedReasoningEffort": Option<String>,
        selected_service_tier "selectedServiceTier": Option<String>,
        plan_mode "planMode": bool,
        access "access": Option<ConversationAccess>,
        skills "skills": Vec<Skill>,
        skill_catalog_status "skillCatalogStatus": CatalogStatus,
        permission_profiles "permissionProfiles": Vec<PermissionProfile>,
        approval_presets "approvalPresets": Vec<ApprovalPreset>,
        execution_plan "executionPlan": Option<ExecutionPlan>,
        context_usage "contextUsage": Option<ContextUsage>,
        goal "goal": Option<Goal>,
        turn_git_diff "turnGitDiff": Option<TurnGitDiff>,
        subagent_requests "subagentRequests": Option<SubagentRequests>,
    }
}

impl<'a> Edit<'a> {
    pub fn new(state: &'a mut State, changes: Option<&'a mut Vec<Change>>) -> Self {
        Self { state, changes, is_compact: true }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.state.snapshot
    }

    pub fn reports_changes(&self) -> bool {
        self.changes.is_some()
    }

    fn report(&mut self, change: impl FnOnce() -> Change) {
        if let Some(changes) = &mut self.changes {
            changes.push(change());
        }
    }

    pub fn become_like(&mut self, other: &Snapshot) {
        self.copy_shared(other);
        self.copy_selection(other);
        self.copy_conversation(other);
    }

    /// Copies the fields that a surface's snapshot and each conversation's have in common.
    pub fn copy_shared(&mut self, other: &Snapshot) {
        self.state.snapshot.stream_id.clone_from(&other.stream_id);
        self.copy_surface_fields(other);
        let (run, new) = difference(&self.snapshot().conversations, &other.conversations);
        self.splice_conversations(run, new);
    }

    /// Sets or removes one conversation's entry in `conversation_activity`.
    pub fn activity(&mut self, id: &str, activity: Option<ConversationActivity>) {
        if self.activity_of(id) == activity.as_ref() {
            return;
        }
        self.report(|| {
            Change::FieldSet(FieldSet { key: Some(id.into()), ..field_set("conversationActivity", &activity) })
        });
        let all = &mut self.state.snapshot.conversation_activity;
        match activity {
            Some(activity) => all.get_or_insert_default().insert(id.into(), activity),
            None => all.as_mut().and_then(|all| all.remove(id)),
        };
        all.take_if(|all| all.is_empty());
    }

    pub fn copy_conversation(&mut self, other: &Snapshot) {
        self.copy_conversation_fields(other);
        self.messages(&other.messages);
        self.turns(&other.turns);
    }

    /// Replaces the transcript. A message that stays is left alone or edited in place, so that a view keeps its row.
    pub fn messages(&mut self, messages: &[Arc<Message>]) {
        let (run, new) = difference(&self.snapshot().messages, &distinct(messages, |message| &message.id));
        let (mut old, mut added) = (run, Vec::new());
        for message in new {
            let Some(place) = self.state.message_index(&message.id).filter(|place| old.contains(place)) else {
                added.push(message);
                continue;
            };
            let (index, left) = (old.start + added.len(), old.end - place - 1);
            self.remove_messages(old.start..place);
            self.insert_messages(old.start, std::mem::take(&mut added));
            self.replace_message(index, message);
            old = index + 1..index + 1 + left;
        }
        self.remove_messages(old.clone());
        self.insert_messages(old.start, added);
    }

    pub fn turns(&mut self, turns: &[Arc<Turn>]) {
        let (run, new) = difference(&self.snapshot().turns, &distinct(turns, |turn| &turn.id));
        self.splice_turns(run, new);
    }

    pub fn insert_messages(&mut self, index: usize, messages: Vec<Arc<Message>>) {
        if !messages.is_empty() {
            self.report(|| Change::MessagesInserted(MessagesInserted { index, messages: messages.clone() }));
            self.state.splice_messages(index..index, messages);
        }
    }

    pub fn remove_messages(&mut self, run: Range<usize>) {
        if !run.is_empty() {
            self.report(|| Change::MessagesRemoved(MessagesRemoved { index: run.start, count: run.len() }));
            self.state.splice_messages(run, Vec::new());
        }
    }

    pub fn replace_message(&mut self, index: usize, message: Arc<Message>) {
        let old = &self.state.snapshot.messages[index];
        if stand_ins::is_same_message(old, &message) {
            return;
        }
        if let Some(changes) = &mut self.changes {
            let (old, new) = (if self.is_compact { &old.parts[..] } else { &[] }, &message.parts);
            let matching = |from: usize, to: usize| stand_ins::is_same_part(&old[from], &new[to]).into();
            let kept = kept::if_any(kept::shared(old.len(), new.len(), matching));
            let partial = kept.as_ref().map(|kept| {
                let others = kept::other_places(kept, new.len()).map(|place| new[place].clone());
                Arc::new(shapes::with_parts(&message, others.collect()))
            });
            let message = partial.unwrap_or_else(|| message.clone());
            changes.push(Change::MessageReplaced(MessageReplaced { index, message, kept }));
        }
        self.state.splice_messages(index..index + 1, vec![message]);
    }

    /// Replaces a message with `partial`, which holds only the parts that are not among the runs kept.
    pub fn patch_message(&mut self, index: usize, partial: Arc<Message>, kept: &[KeptRun]) {
        let old = &self.snapshot().messages[index];
        let length = partial.parts.len() + kept.iter().map(|run| run.count).sum::<usize>();
        if length == old.parts.len()
            && kept.iter().all(|run| run.index == run.source)
            && kept::other_places(kept, length)
                .zip(&partial.parts)
                .all(|(place, part)| stand_ins::is_same_part(&old.parts[place], part))
            && shapes::differ_only_in_parts(old, &partial)
        {
            return;
        }
        self.state.patch_message(index, &partial, kept);
        let (message, kept) = match self.is_compact {
            true => (partial, kept::if_any(kept.to_vec())),
            false => (self.snapshot().messages[index].clone(), None),
        };
        self.report(|| Change::MessageReplaced(MessageReplaced { index, message, kept }));
    }

    pub fn message_status(&mut self, index: usize, status: MessageStatus) {
        let message = &self.snapshot().messages[index];
        let (partial, kept) = (shapes::with_parts(message, Vec::new()), kept::all(message.parts.len()));
        self.patch_message(index, Arc::new(Message { status, ..partial }), &kept);
    }

    /// Sets the part at `part_index`, or adds one when that is `None`.
    pub fn set_part(&mut self, index: usize, part_index: Option<usize>, part: Part) {
        let parts = &self.snapshot().messages[index].parts;
        let part_index = part_index.unwrap_or(parts.len());
        let added = match (parts.get(part_index), &part) {
            (Some(old), new) if stand_ins::is_same_part(old, new) => return,
            (Some(Part::Tool(old)), Part::Tool(new)) => stand_ins::added_to_body(old, new).map(String::from),
            _ => None,
        };
        self.state.set_part(index, part_index, part);
        self.report_part(index, part_index, added.is_some());
        if let Some(text) = added.filter(|text| self.is_compact && !text.is_empty()) {
            self.report(|| Change::TextAppended(TextAppended { index, part_index, text }));
        }
    }

    /// Puts a stand-in for a finished tool's output, if this state keeps none.
    pub fn drop_output(&mut self, index: usize, id: &str) {
        if self.state.drops_output
            && let Some((place, _)) = self.state.tool_in(index, id).filter(|(_, tool)| stand_ins::can_drop_body(tool))
            && let Part::Tool(tool) = self.state.part_mut(index, place)
        {
            stand_ins::drop_body(tool);
        }
    }

    pub fn set_status_text(&mut self, index: usize, part_index: usize, text: String) {
        if let Part::Tool(part) = self.state.part_mut(index, part_index) {
            part.status_text = Some(text);
            self.report_part(index, part_index, true);
        }
    }

    fn report_part(&mut self, index: usize, part_index: usize, keeps_body: bool) {
        let Some(changes) = &mut self.changes else { return };
        let (part, keeps_body) = match &self.state.snapshot.messages[index].parts[part_index] {
            Part::Tool(tool) if keeps_body && self.is_compact => {
                (Part::Tool(shapes::without_body(tool).into()), Some(true))
            }
            part => (part.clone(), None),
        };
        changes.push(Change::PartSet(PartSet { index, part_index, part, keeps_body }));
    }

    /// Grows a text part or a tool part's body in place.
    pub fn append_text(&mut self, index: usize, part_index: usize, text: &str) {
        match self.state.part_mut(index, part_index) {
            Part::Text(part) => part.text.push_str(text),
            Part::Tool(part) => part.body.get_or_insert_default().push_str(text),
            _ => return,
        }
        match self.changes.as_mut().and_then(|changes| changes.last_mut()) {
            Some(Change::TextAppended(last)) if (last.index, last.part_index) == (index, part_index) => {
                last.text.push_str(text);
            }
            _ => self.report(|| Change::TextAppended(TextAppended { index, part_index, text: text.into() })),
        }
    }

    pub fn patch_queue(&mut self, given: Vec<QueuedPrompt>, kept: &[KeptRun]) {
        self.patch_list("queuedPrompts", |snapshot| &mut snapshot.queued_prompts, given, kept);
    }

    pub fn add_answered_request(&mut self, id: &Id) {
        let answered = &self.snapshot().answered_client_request_ids;
        if !answered.contains(id) {
            let (key, kept) = ("answeredClientRequestIds", kept::all(answered.len()));
            self.patch_list(key, |snapshot| &mut snapshot.answered_client_request_ids, vec![id.clone()], &kept);
        }
    }

    fn patch_list<T: Serialize>(
        &mut self,
        key: &str,
        field: fn(&mut Snapshot) -> &mut Vec<T>,
        given: Vec<T>,
        kept: &[KeptRun],
    ) {
        let list = field(&mut self.state.snapshot);
        if given.is_empty() && kept == kept::all(list.len()) {
            return;
        }
        let json = |items: &[T]| serde_json::to_value(items).unwrap_or_default();
        let compact = (self.changes.is_some() && self.is_compact).then(|| (json(&given), kept::if_any(kept.to_vec())));
        kept::restore(list, given, kept);
        if let Some(changes) = &mut self.changes {
            let (value, kept) = compact.unwrap_or_else(|| (json(list), None));
            changes.push(Change::FieldSet(FieldSet { field: key.into(), value, kept, key: None }));
        }
    }

    pub fn splice_turns(&mut self, run: Range<usize>, turns: Vec<Arc<Turn>>) {
        if self.snapshot().turns[run.clone()] != turns {
            let (index, removed) = (run.start, run.len());
            self.report(|| Change::TurnsSpliced(TurnsSpliced { index, removed, turns: turns.clone() }));
            self.state.splice_turns(run, turns);
        }
    }

    pub fn splice_conversations(&mut self, run: Range<usize>, summaries: Vec<Arc<ConversationSummary>>) {
        if self.snapshot().conversations[run.clone()] != summaries {
            let (index, removed) = (run.start, run.len());
            self.report(|| {
                Change::ConversationsSpliced(ConversationsSpliced { index, removed, conversations: summaries.clone() })
            });
            self.state.snapshot.conversations.splice(run, summaries);
        }
    }
}

fn field_set(field: &str, value: &impl Serialize) -> FieldSet {
    FieldSet { field: field.into(), value: serde_json::to_value(value).unwrap_or_default(), kept: None, key: None }
}

/// The run of `old` that differs from `new`, and what takes its place.
fn difference<T: PartialEq>(old: &[Arc<T>], new: &[Arc<T>]) -> (Range<usize>, Vec<Arc<T>>) {
    let same = |(a, b): &(&Arc<T>, &Arc<T>)| Arc::ptr_eq(a, b) || a == b;
    let start = old.iter().zip(new).take_while(same).count();
    let tail = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    (start..old.len() - tail, new[start..new.len() - tail].to_vec())
}
