//! What the server reports inside a turn: items, their progress, the diff and the usage.

use super::Conversation;
use crate::engine::parts::transcript::{self, TurnWriter};
use crate::model::*;
use crate::protocol::{self, Item, ItemBody, ItemKind, ToolItem, UserMessage};

impl Conversation<'_> {
    /// Writes to a turn, starting the turn if need be, unless the turn is over and no longer loaded.
    pub(super) fn write<T>(&mut self, turn: &Id, write: impl FnOnce(&mut TurnWriter<'_>) -> T) {
        if self.enter_turn(turn) {
            write(&mut self.writer(turn));
        }
    }

    pub(super) fn on_item(&mut self, turn: &Id, Item { id: item_id, body, .. }: Item, lifecycle: Lifecycle) {
        let kind = match body {
            ItemBody::Known(kind) if !item_id.is_empty() => Ok(kind),
            ItemBody::Unknown(name) if !item_id.is_empty() => Err(name),
            _ => return self.malformed("an item"),
        };
        if self.enter_turn(turn) {
            match kind {
                Ok(kind) => self.on_known_item(turn, item_id, kind, lifecycle),
                Err(name) => self.engine.cx.events.unknown_item(&name),
            }
        }
    }

    fn on_known_item(&mut self, turn: &Id, item_id: Id, kind: ItemKind, lifecycle: Lifecycle) {
        match kind {
            ItemKind::UserMessage(item) => self.on_user_message(turn, &item_id, &item),
            ItemKind::AgentMessage(item) => {
                self.writer(turn).on_agent_message(&item_id, item, lifecycle);
                if lifecycle == Lifecycle::Completed {
                    self.find_images_in_commentary(turn, &item_id);
                }
            }
            ItemKind::Reasoning(item) => self.writer(turn).on_reasoning(&item_id, item.parts(&item_id)),
            ItemKind::Plan(_) if lifecycle == Lifecycle::Started => {}
            ItemKind::Plan(item) => self.writer(turn).on_plan_completed(&item_id, &item.text),
            ItemKind::EnteredReview(item) => self.on_review(turn, &item_id, &item, None),
            ItemKind::ExitedReview(item) => self.on_review(turn, &item_id, &item, item.review.as_deref()),
            ItemKind::Compaction(_) => {
                transcript::publish_compaction(&mut self.scope(), turn, Some(item_id), lifecycle)
            }
            ItemKind::AgentToolCall(item) => {
                let changed = SubagentToolCallChanged { lifecycle, tool_call: item.into_model(item_id) };
                if let (SubagentTool::SpawnAgent, Some(open)) = (&changed.tool_call.tool, self.open_turn(turn)) {
                    open.stop.note_agents(changed.tool_call.receiver_conversation_ids.clone());
                }
                self.scope().emit_in_turn(turn, Payload::SubagentToolCallChanged(changed.into()));
            }
            ItemKind::AgentActivity(item) => {
                let changed = SubagentActivityChanged { lifecycle, activity: item.into_model(item_id) };
                if let (SubagentActivityKind::Started, Some(open)) = (&changed.activity.kind, self.open_turn(turn)) {
                    open.stop.note_agents([changed.activity.agent_conversation_id.clone()]);
                }
                self.scope().emit_in_turn(turn, Payload::SubagentActivity(changed.into()));
            }
            ItemKind::Tool(item) => {
                let has_process = match &item {
                    ToolItem::Command(command) => Some(!command.process_id.is_null()),
                    _ => None,
                };
                self.writer(turn).on_tool(&item_id, item, lifecycle);
                if let Some(has_process) = has_process {
                    self.track_command(turn, &item_id, has_process, lifecycle);
                }
            }
            ItemKind::HookPrompt(_) | ItemKind::ToolOutput(_) if lifecycle == Lifecycle::Started => {}
            ItemKind::HookPrompt(item) => {
                self.scope().emit_in_turn(turn, Payload::TurnHookPrompted(item.into_model(item_id).into()));
            }
            ItemKind::ToolOutput(item) => {
                self.scope().emit_in_turn(turn, Payload::TurnToolOutputReceived(item.into_model(item_id).into()));
            }
            ItemKind::Sleep(item) => {
                let changed = SleepChanged { lifecycle, item_id, duration_ms: item.duration_ms };
                self.scope().emit_in_turn(turn, Payload::TurnSleepChanged(changed.into()));
            }
        }
    }

    fn on_review(&mut self, turn: &Id, item_id: &Id, item: &protocol::Review, verdict: Option<&str>) {
        let is_early = self.own().starts.is_review();
        self.writer(turn).on_review(item_id, item, verdict, is_early);
    }

    fn track_command(&mut self, turn: &Id, item_id: &Id, has_process: bool, lifecycle: Lifecycle) {
        let own = self.own_mut();
        if lifecycle == Lifecycle::Completed {
            return own.commands.complete(item_id);
        }
        own.commands.start(item_id, turn, own.turns.get(turn).and_then(|open| open.root().cloned()), has_process);
        self.end_commands_if_stopped(turn);
    }

    /// The message is one of our own prompts coming back, or another client's.
    fn on_user_message(&mut self, turn: &Id, item_id: &Id, item: &UserMessage) {
        self.note_prompt_shown();
        let (own, scope) = &mut self.split();
        let Some(mut message) = item.message(scope.id, turn, item_id, scope.wall()) else { return };
        if let Some(known) = scope.state().message(&message.id) {
            if known.turn_id.is_none() {
                transcript::assign_turn(scope, &message.id, turn);
            }
            own.unconfirmed.note_echo(&message.id);
            if own.starts.take_unwanted(&message.id) {
                self.interrupt_unfollowed(turn);
            }
            return;
        }
        let is_review = own.turns.get(turn).is_some_and(|open| open.draft.is_review());
        let (state, text) = (scope.state(), message.text());
        // With no client id, only the content says whose prompt it is.
        if item.client_id.is_none() {
            let is_same = |starting: &Id| state.message(starting).is_some_and(|prompt| prompt.text() == text);
            if let Some(starting) = own.starts.message_id().filter(is_same) {
                own.unconfirmed.note_echo(&starting);
                return transcript::assign_turn(scope, &starting, turn);
            }
            let mut prompts = state.messages_in_turn(turn).filter(|message| message.role == Role::User);
            // A review repeats its prompt in other words.
            if prompts.any(|prompt| is_review || prompt.text() == text) {
                return;
            }
        }
        if transcript::has_output(state, turn) {
            message.kind = Some(MessageKind::Steer);
        } else if !own.starts.is_under_way() && !is_review {
            own.starts.set_driven(false);
        }
        own.questions.resolve_answered_by(scope, &message);
        message.metadata.get_or_insert_default().insert("itemId".into(), item_id.as_str().into());
        transcript::append_prompt(scope, message);
    }

    pub(super) fn on_command_output(&mut self, turn: &Id, item_id: Id, delta: String) {
        self.own_mut().commands.note_process(&item_id);
        self.write(turn, |writer| writer.update_tool(protocol::output_update(item_id, delta)));
    }

    pub(super) fn on_compacted(&mut self, turn: &Id) {
        if self.enter_turn(turn) {
            transcript::publish_compaction(&mut self.scope(), turn, None, Lifecycle::Completed);
        }
    }

    pub(super) fn on_token_usage(&mut self, turn: &Id, total: TokenUsage, last: TokenUsage, window: Option<i64>) {
        let (own, scope) = &mut self.split();
        own.usage.on_report(scope, turn, own.turns.get_mut(turn).map(|open| &mut open.usage), total, last, window);
        self.count_usage(turn);
    }
}
