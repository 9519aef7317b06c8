//! What the server reports inside a turn: items, their progress, the diff and the usage.

use super::Conversation;
use crate::engine::parts::transcript::{self, TurnWriter};
use crate::engine::{id_at, text_at};
use crate::model::*;
use crate::project;

impl Conversation<'_> {
    /// Writes to a turn, starting the turn if need be, unless the turn is over and no longer loaded.
    pub(super) fn write<T>(&mut self, turn: &Id, write: impl FnOnce(&mut TurnWriter<'_>) -> T) {
        if self.enter_turn(turn) {
            write(&mut self.writer(turn));
        }
    }

    pub(super) fn on_item(&mut self, turn: &Id, item: &Json, lifecycle: Lifecycle) {
        let (Some(item_id), Some(kind)) = (id_at(item, "id"), item["type"].as_str()) else {
            return self.malformed("an item");
        };
        if !self.enter_turn(turn) {
            return;
        }
        match kind {
            "userMessage" => self.on_user_message(turn, &item_id, item),
            "agentMessage" => self.writer(turn).on_agent_message(&item_id, item, lifecycle),
            "reasoning" => self.writer(turn).on_reasoning(&item_id, item),
            "plan" if lifecycle == Lifecycle::Started => {}
            "plan" => self.writer(turn).on_plan_completed(&item_id, item["text"].as_str()),
            "enteredReviewMode" | "exitedReviewMode" => {
                let is_early = self.own().starts.is_review();
                self.writer(turn).on_review(&item_id, item, is_early);
            }
            "contextCompaction" => transcript::publish_compaction(&mut self.scope(), turn, Some(item_id), lifecycle),
            "collabAgentToolCall" => {
                let changed = SubagentToolCallChanged { lifecycle, tool_call: project::subagent_tool_call(item) };
                if let (SubagentTool::SpawnAgent, Some(open)) = (&changed.tool_call.tool, self.open_turn(turn)) {
                    open.stop.note_agents(changed.tool_call.receiver_conversation_ids.clone());
                }
                self.scope().emit_in_turn(turn, Payload::SubagentToolCallChanged(changed.into()));
            }
            "subAgentActivity" => {
                let changed = SubagentActivityChanged { lifecycle, activity: project::subagent_activity(item) };
                if let (SubagentActivityKind::Started, Some(open)) = (&changed.activity.kind, self.open_turn(turn)) {
                    open.stop.note_agents([changed.activity.agent_conversation_id.clone()]);
                }
                self.scope().emit_in_turn(turn, Payload::SubagentActivity(changed.into()));
            }
            _ => match project::tool_part(item, Some(self.query().cwd())) {
                Some(part) => {
                    self.writer(turn).on_tool(part, item, lifecycle);
                    if kind == "commandExecution" {
                        self.track_command(turn, &item_id, !item["processId"].is_null(), lifecycle);
                    }
                }
                None if project::is_silent_item(kind) => {}
                None => self.engine.cx.events.unknown_item(kind),
            },
        }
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
    fn on_user_message(&mut self, turn: &Id, item_id: &Id, item: &Json) {
        let (own, scope) = &mut self.split();
        let Some(mut message) = project::user_message(scope.id, turn, item, scope.wall()) else { return };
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
        if item["clientId"].is_null() {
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

    pub(super) fn on_plan_delta(&mut self, turn: &Id, params: &Json) {
        match (id_at(params, "itemId"), text_at(params, "delta")) {
            (Some(item_id), Some(delta)) => self.write(turn, |writer| writer.grow_plan(&item_id, delta)),
            _ => self.malformed("item/plan/delta"),
        }
    }

    pub(super) fn on_steps(&mut self, turn: &Id, params: &Json) {
        match json::decode(params["plan"].clone()) {
            Ok(steps) => self.write(turn, |writer| writer.on_steps(text_at(params, "explanation"), steps)),
            Err(_) => self.malformed("turn/plan/updated"),
        }
    }

    pub(super) fn on_command_output(&mut self, turn: &Id, params: &Json) {
        let (Some(item_id), Some(delta)) = (id_at(params, "itemId"), text_at(params, "delta")) else {
            return self.malformed("item/commandExecution/outputDelta");
        };
        self.own_mut().commands.note_process(&item_id);
        self.write(turn, |writer| writer.update_tool(project::output_update(item_id, delta)));
    }

    pub(super) fn on_tool_progress(&mut self, turn: &Id, params: &Json) {
        let (Some(item_id), Some(line)) = (id_at(params, "itemId"), text_at(params, "message")) else {
            return self.malformed("item/mcpToolCall/progress");
        };
        self.write(turn, |writer| writer.update_tool(project::progress_update(item_id, line)));
    }

    pub(super) fn on_patch_updated(&mut self, turn: &Id, params: &Json) {
        match id_at(params, "itemId") {
            Some(item_id) => self.write(turn, |writer| writer.on_patch_updated(&item_id, &params["changes"])),
            None => self.malformed("item/fileChange/patchUpdated"),
        }
    }

    pub(super) fn on_diff(&mut self, turn: &Id, params: &Json) {
        transcript::publish_diff(&mut self.scope(), turn, text_at(params, "diff").unwrap_or_default());
    }

    pub(super) fn on_compacted(&mut self, turn: &Id) {
        if self.enter_turn(turn) {
            transcript::publish_compaction(&mut self.scope(), turn, None, Lifecycle::Completed);
        }
    }

    pub(super) fn on_token_usage(&mut self, turn: &Id, params: &Json) {
        let (own, scope) = &mut self.split();
        own.usage.on_report(scope, turn, own.turns.get_mut(turn).map(|open| &mut open.usage), params);
    }

    pub(super) fn on_rerouted(&mut self, turn: &Id, params: &Json) {
        let [from_model, to_model, reason] =
            ["fromModel", "toModel", "reason"].map(|key| text_at(params, key).unwrap_or_default());
        let rerouted = ModelRerouted { from_model, to_model, reason };
        self.scope().emit_in_turn(turn, Payload::TurnModelRerouted(rerouted.into()));
    }
}
