//! Routes each frame from the server to its topic.

use serde::Deserialize;
use serde_json::error::Category;

use super::{Engine, Job, id_at};
use crate::model::*;
use crate::project;
use crate::transport::Frame;
use crate::wire::{self, Envelope, TextDelta};

/// Methods, or beginnings of methods, that are known and say nothing that an event carries.
const IGNORED: &[&str] = &[
    "account/gatewayOAuth/",
    "app/",
    "autoApprovalReview/",
    "command/exec/",
    "externalAgentConfig/",
    "fs/",
    "fuzzyFileSearch/",
    "hook/",
    "item/autoApprovalReview/",
    "item/commandExecution/terminalInteraction",
    "item/fileChange/outputDelta",
    "item/reasoning/",
    "mcpServer/",
    "model/safetyBuffering/",
    "model/verification",
    "modelProvider/",
    "process/",
    "project/",
    "rawResponse",
    "thread/attachment/",
    "thread/environment/",
    "thread/prediction/",
    "thread/project/",
    "thread/queue/",
    "thread/readState/",
    "thread/realtime/",
    "thread/sample/",
    "thread/search/",
    "thread/section/",
    "turn/moderationMetadata",
    "windows/",
    "windowsSandbox/",
];

type ThreadHandler = fn(&mut Engine, &Id, &Json);
type TurnHandler = fn(&mut Engine, &Id, &Id, &Json);

fn thread_handler(method: &str) -> Option<ThreadHandler> {
    Some(match method {
        "thread/status/changed" => Engine::on_thread_status,
        "thread/name/updated" => Engine::on_name,
        "thread/settings/updated" => Engine::on_settings,
        "thread/goal/updated" | "thread/goal/cleared" => Engine::on_goal,
        "thread/reverted" => Engine::on_reverted,
        "thread/closed" => Engine::on_closed,
        "turn/started" => Engine::on_turn_started,
        "turn/completed" => Engine::on_turn_completed,
        _ => return None,
    })
}

fn turn_handler(method: &str) -> Option<TurnHandler> {
    Some(match method {
        "item/started" => |engine, id, turn, params| engine.on_item(id, turn, &params["item"], Lifecycle::Started),
        "item/completed" => |engine, id, turn, params| engine.on_item(id, turn, &params["item"], Lifecycle::Completed),
        "item/plan/delta" => Engine::on_plan_delta,
        "item/commandExecution/outputDelta" => Engine::on_command_output,
        "item/fileChange/patchUpdated" => Engine::on_patch_updated,
        "item/mcpToolCall/progress" => Engine::on_tool_progress,
        "turn/plan/updated" => Engine::on_steps,
        "turn/diff/updated" => Engine::on_diff,
        "thread/tokenUsage/updated" => Engine::on_token_usage,
        "thread/compacted" => |engine, id, turn, _| engine.on_compaction(id, turn, None, Lifecycle::Completed),
        "model/rerouted" => Engine::on_rerouted,
        "error" => Engine::on_turn_error,
        _ => return None,
    })
}

impl Engine {
    pub fn receive(&mut self, frame: &Frame<'_>) {
        match *frame {
            Frame::Whole(bytes) => match std::str::from_utf8(bytes) {
                Ok(text) => self.read(text),
                Err(_) => self.read(&String::from_utf8_lossy(bytes)),
            },
            Frame::Oversized { head, tail, bytes } => {
                self.skip(head, tail, ErrorCode::TooLarge, &format!("its {bytes} bytes are past the size limit"));
            }
        }
    }

    fn read(&mut self, text: &str) {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let error = match serde_json::from_str(text) {
            Ok(envelope) => return self.route(envelope),
            Err(error) => error,
        };
        if let Some(mended) = wire::without_lone_surrogates(text)
            && let Ok(envelope) = serde_json::from_str(&mended)
        {
            return self.route(envelope);
        }
        // Only a data error quotes the frame.
        let cause =
            if error.classify() == Category::Data { "its shape or depth is wrong".into() } else { error.to_string() };
        self.skip(text.as_bytes(), text.as_bytes(), ErrorCode::ProtocolError, &cause);
    }

    /// Makes sure that nothing waits for ever on a frame that cannot be read.
    fn skip(&mut self, head: &[u8], tail: &[u8], code: ErrorCode, cause: &str) {
        let (id, method) = wire::salvage(head, tail);
        let message = format!("skipped {} from the server: {cause}", method.as_deref().unwrap_or("a frame"));
        match code {
            ErrorCode::TooLarge => self.warn("oversized_frame", message),
            _ => self.warn("unreadable_frame", message),
        }
        match (method.as_deref(), id.is_null()) {
            (None, false) => self.on_unreadable_response(&id, code, cause),
            (Some(_), false) => self.refuse(&id, -32700, "the client cannot read this request"),
            (Some("turn/completed") | None, true) => self.doubt_open_turns(),
            (Some(_), true) => {}
        }
    }

    fn route(&mut self, envelope: Envelope<'_>) {
        let Envelope { id, method, params, result, error, delta } = envelope;
        match (method, delta) {
            (_, Some(delta)) => self.on_text_delta(delta),
            (Some(method), _) if id.is_null() => self.on_notification(&method, params),
            (Some(method), _) => self.on_server_request(id, &method, params),
            (None, _) => self.on_response(&id, result, &error),
        }
    }

    fn on_notification(&mut self, method: &str, params: Json) {
        match method {
            wire::TEXT_DELTA => match TextDelta::deserialize(&params) {
                Ok(delta) => self.on_text_delta(delta),
                Err(_) => self.malformed(method),
            },
            "thread/started" => self.on_thread_started(&params["thread"]),
            "thread/archived" | "thread/deleted" => {
                let reason = if method == "thread/deleted" { RemovalReason::Deleted } else { RemovalReason::Archived };
                self.remove(&id_at(&params, "threadId").unwrap_or_default(), reason);
            }
            "thread/unarchived" => self.on_unarchived(&id_at(&params, "threadId").unwrap_or_default()),
            "serverRequest/resolved" => self.on_request_resolved(&params["requestId"]),
            "account/updated" => self.jobs.push(Job::RefreshAccount),
            "account/login/completed" => self.on_login_completed(&params),
            "account/rateLimits/updated" => self.on_rate_limits(&params),
            "skills/changed" => self.jobs.push(Job::ReloadDirectories),
            "remoteControl/status/changed" => match json::decode(params) {
                Ok(status) => {
                    self.emit_surface(Payload::RemoteControlStatusChanged(
                        RemoteControlStatusChanged { status }.into(),
                    ));
                }
                Err(_) => self.malformed(method),
            },
            "warning" | "guardianWarning" | "configWarning" | "deprecationNotice" => self.on_warning(&params),
            "hook/completed" => self.on_hook_completed(&params),
            _ if let Some((code, reason)) = project::failure_reason(method, &params) => self.tell(&params, code, &reason),
            _ => self.on_thread_notification(method, params),
        }
    }

    fn on_thread_notification(&mut self, method: &str, params: Json) {
        let (on_thread, on_turn) = (thread_handler(method), turn_handler(method));
        if on_thread.is_none() && on_turn.is_none() {
            if !IGNORED.iter().any(|known| method.starts_with(known)) {
                self.diagnose(DiagnosticLevel::Info, "unknown_notification", format!("skipped the unknown {method}"));
                let params = Some(params).filter(|params| !params.is_null());
                self.jobs.push(Job::TellUnknown(UnknownNotification { method: method.into(), params }));
            }
            return;
        }
        let Some(id) = id_at(&params, "threadId") else { return self.malformed(method) };
        if matches!(method, "turn/started" | "turn/completed") {
            self.hurry_interrupts(&params["threadId"]);
        }
        if self.generations.contains_key(&id) {
            return self.on_generation(&id, method, &params);
        }
        let is_broadcast = matches!(method, "thread/status/changed" | "thread/name/updated" | "thread/closed");
        let is_unloading = method == "thread/closed" || params["status"]["type"] == "notLoaded";
        let concerns_us = match self.threads.get(&id) {
            Some(thread) => is_broadcast || !thread.forgotten,
            None => !is_unloading && self.meet(&id),
        };
        match (on_thread, on_turn, id_at(&params, "turnId")) {
            _ if !concerns_us => {}
            (Some(handle), ..) => handle(self, &id, &params),
            (_, Some(handle), Some(turn)) => handle(self, &id, &turn, &params),
            _ => self.malformed(method),
        }
    }

    pub(super) fn malformed(&mut self, method: &str) {
        self.warn("malformed_notification", format!("skipped {method}, which lacks a field that it needs"));
        if method == "turn/completed" {
            self.doubt_open_turns();
        }
    }

    fn on_item(&mut self, id: &Id, turn: &Id, item: &Json, lifecycle: Lifecycle) {
        let (Some(item_id), Some(kind)) = (id_at(item, "id"), item["type"].as_str()) else {
            return self.malformed("an item");
        };
        if !self.enter_turn(id, turn) {
            return;
        }
        match kind {
            "userMessage" => self.on_user_message(id, turn, &item_id, item),
            "agentMessage" => self.on_agent_message(id, turn, &item_id, item, lifecycle),
            "reasoning" => self.on_reasoning(id, turn, &item_id, item),
            "plan" => self.on_plan(id, turn, &item_id, item, lifecycle),
            "enteredReviewMode" | "exitedReviewMode" => self.on_review(id, turn, &item_id, item),
            "contextCompaction" => self.on_compaction(id, turn, Some(item_id), lifecycle),
            "collabAgentToolCall" => {
                let changed = SubagentToolCallChanged { lifecycle, tool_call: project::subagent_tool_call(item) };
                if changed.tool_call.tool == SubagentTool::SpawnAgent {
                    self.note_agents(id, turn, changed.tool_call.receiver_conversation_ids.clone());
                }
                self.emit_in_turn(id, turn, Payload::SubagentToolCallChanged(changed.into()));
            }
            "subAgentActivity" => {
                let changed = SubagentActivityChanged { lifecycle, activity: project::subagent_activity(item) };
                if changed.activity.kind == SubagentActivityKind::Started {
                    self.note_agents(id, turn, [changed.activity.agent_conversation_id.clone()]);
                }
                self.emit_in_turn(id, turn, Payload::SubagentActivity(changed.into()));
            }
            _ => match project::tool_part(item, Some(self.cwd(id))) {
                Some(part) => self.on_tool(id, turn, part, item, lifecycle),
                None if project::is_silent_item(kind) => {}
                None => self.unknown_item(kind),
            },
        }
    }

    pub(super) fn unknown_item(&mut self, kind: &str) {
        self.diagnose(DiagnosticLevel::Info, "unknown_item", format!("skipped an item of the unknown type {kind}"));
    }
}
