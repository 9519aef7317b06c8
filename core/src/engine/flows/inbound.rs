//! Routes each frame from the server to its part or flow.

use serde::Deserialize;
use serde_json::error::Category;

use super::Conversation;
use crate::engine::{Engine, Job, id_at, text_at};
use crate::model::*;
use crate::project::{self, Frame};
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

type ThreadHandler = fn(&mut Conversation<'_>, &Json);
type TurnHandler = fn(&mut Conversation<'_>, &Id, &Json);

fn thread_handler(method: &str) -> Option<ThreadHandler> {
    Some(match method {
        "thread/status/changed" => |it, params| it.on_thread_status(params),
        "thread/name/updated" => |it, params| it.rename(params["threadName"].as_str()),
        "thread/settings/updated" => |it, params| it.on_settings(params),
        "thread/goal/updated" | "thread/goal/cleared" => |it, params| it.on_goal(params),
        "thread/reverted" => |it, _| it.on_reverted(),
        "thread/closed" => |it, _| it.on_closed(),
        "turn/started" => |it, params| it.on_turn_started(params),
        "turn/completed" => |it, params| it.on_turn_completed(params),
        _ => return None,
    })
}

fn turn_handler(method: &str) -> Option<TurnHandler> {
    Some(match method {
        "item/started" => |it, turn, params| it.on_item(turn, &params["item"], Lifecycle::Started),
        "item/completed" => |it, turn, params| it.on_item(turn, &params["item"], Lifecycle::Completed),
        "item/plan/delta" => |it, turn, params| it.on_plan_delta(turn, params),
        "item/commandExecution/outputDelta" => |it, turn, params| it.on_command_output(turn, params),
        "item/fileChange/patchUpdated" => |it, turn, params| it.on_patch_updated(turn, params),
        "item/mcpToolCall/progress" => |it, turn, params| it.on_tool_progress(turn, params),
        "turn/plan/updated" => |it, turn, params| it.on_steps(turn, params),
        "turn/diff/updated" => |it, turn, params| it.on_diff(turn, params),
        "thread/tokenUsage/updated" => |it, turn, params| it.on_token_usage(turn, params),
        "thread/compacted" => |it, turn, _| it.on_compacted(turn),
        "model/rerouted" => |it, turn, params| it.on_rerouted(turn, params),
        "error" => |it, turn, params| it.on_turn_error(turn, params),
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
        self.run_continuations();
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
            ErrorCode::TooLarge => self.cx.events.warn("oversized_frame", message),
            _ => self.cx.events.warn("unreadable_frame", message),
        }
        match (method.as_deref(), id.is_null()) {
            (None, false) => self.cx.link.on_unreadable_response(&mut self.cx.clock, &id, code, cause),
            (Some(_), false) => self.cx.link.refuse(&id, -32700, "the client cannot read this request"),
            (Some("turn/completed") | None, true) => self.doubt_open_turns(),
            (Some(_), true) => {}
        }
    }

    pub(super) fn malformed(&mut self, method: &str) {
        self.cx.events.malformed(method);
        if method == "turn/completed" {
            self.doubt_open_turns();
        }
    }

    /// A frame was skipped that may have ended any turn.
    fn doubt_open_turns(&mut self) {
        for id in self.conversations.ids_where(|own| own.turns.any_open()) {
            self.conversation(&id).expect_outcomes();
        }
    }

    fn route(&mut self, envelope: Envelope<'_>) {
        let Envelope { id, method, params, result, error, delta } = envelope;
        match (method, delta) {
            (_, Some(delta)) => self.on_text_delta(delta),
            (Some(method), _) if id.is_null() => self.on_notification(&method, params),
            (Some(method), _) => self.requests().on_request(id, &method, params),
            (None, _) => self.on_response(&id, result, &error),
        }
    }

    fn on_response(&mut self, id: &Json, result: Json, error: &Json) {
        let (conversations, cx) = (&self.conversations, &mut self.cx);
        let has_ended =
            |id: &str, turn: &str| conversations.peek(id).turns.has_ended(cx.events.store().state(id), turn);
        if !cx.link.on_response(&mut cx.clock, id, (result, error), has_ended) {
            cx.events.warn("unexpected_response", "skipped a response that is late, repeated or to no request");
        }
    }

    fn on_text_delta(&mut self, delta: TextDelta<'_>) {
        let plain = self.conversations.find(&delta.thread_id).and_then(|(id, own)| {
            let open = own.turns.get(&delta.turn_id)?;
            Some((open.draft.plain_delta(&delta.item_id)?, id.clone(), open.id().clone()))
        });
        if let Some((empty, id, turn)) = plain {
            let delta = MessageDelta { delta: delta.delta, ..empty };
            return self.cx.events.publish(Some(id), Some(turn), Payload::MessageDelta(delta));
        }
        let [id, turn, item_id] = [&delta.thread_id, &delta.turn_id, &delta.item_id].map(|id| Id::from(&**id));
        if self.list().follows(&id) {
            self.conversation(&id).write(&turn, |writer| writer.on_text_delta(&item_id, delta.delta));
        }
    }

    fn on_notification(&mut self, method: &str, params: Json) {
        match method {
            wire::TEXT_DELTA => match TextDelta::deserialize(&params) {
                Ok(delta) => self.on_text_delta(delta),
                Err(_) => self.malformed(method),
            },
            "thread/started" => self.list().on_thread_started(&params["thread"]),
            "thread/archived" | "thread/deleted" => {
                let reason = if method == "thread/deleted" { RemovalReason::Deleted } else { RemovalReason::Archived };
                self.conversation(&id_at(&params, "threadId").unwrap_or_default()).remove(reason);
            }
            "thread/unarchived" => self.list().on_unarchived(&id_at(&params, "threadId").unwrap_or_default()),
            "serverRequest/resolved" => self.requests().on_resolved(&params["requestId"]),
            "account/updated" => self.cx.jobs.push(Job::RefreshAccount),
            "account/login/completed" => self.account().on_login_completed(&params),
            "account/rateLimits/updated" => self.account().on_rate_limits(&params),
            "skills/changed" => self.cx.jobs.push(Job::ReloadDirectories),
            "remoteControl/status/changed" => match json::decode(params) {
                Ok(status) => {
                    let changed = RemoteControlStatusChanged { status };
                    self.cx.events.emit_surface(Payload::RemoteControlStatusChanged(changed.into()));
                }
                Err(_) => self.malformed(method),
            },
            "warning" | "guardianWarning" | "configWarning" | "deprecationNotice" => self.on_warning(&params),
            "hook/completed" => self.on_hook_completed(&params),
            _ if let Some((code, reason)) = project::failure_reason(method, &params) => {
                self.tell(&params, code, &reason)
            }
            _ => self.on_thread_notification(method, params),
        }
    }

    fn on_thread_notification(&mut self, method: &str, params: Json) {
        let (on_thread, on_turn) = (thread_handler(method), turn_handler(method));
        if on_thread.is_none() && on_turn.is_none() {
            if !IGNORED.iter().any(|known| method.starts_with(known)) {
                let message = format!("skipped the unknown {method}");
                self.cx.events.diagnose(DiagnosticLevel::Info, "unknown_notification", message);
                let params = Some(params).filter(|params| !params.is_null());
                self.cx.jobs.push(Job::TellUnknown(UnknownNotification { method: method.into(), params }));
            }
            return;
        }
        let Some(id) = id_at(&params, "threadId") else { return self.malformed(method) };
        if matches!(method, "turn/started" | "turn/completed") {
            self.cx.link.hurry_interrupts(&mut self.cx.clock, &id);
        }
        if self.generations.contains(&id) {
            return self.generations().on_notification(&id, method, &params);
        }
        let is_broadcast = matches!(method, "thread/status/changed" | "thread/name/updated" | "thread/closed");
        let is_unloading = method == "thread/closed" || params["status"]["type"] == "notLoaded";
        let concerns_us = match self.conversations.contains(&id) {
            true => is_broadcast || self.list().follows(&id),
            false => !is_unloading && self.list().follows(&id),
        };
        match (on_thread, on_turn, id_at(&params, "turnId")) {
            _ if !concerns_us => {}
            (Some(handle), ..) => handle(&mut self.conversation(&id), &params),
            (_, Some(handle), Some(turn)) => handle(&mut self.conversation(&id), &turn, &params),
            _ => self.malformed(method),
        }
    }

    fn on_warning(&mut self, params: &Json) {
        let texts = ["message", "summary", "details"].map(|key| text_at(params, key));
        let message = texts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if let Some(message) = self.catalogs().users_warning(message) {
            self.tell(params, "server_warning", &message);
        }
    }

    fn on_hook_completed(&mut self, params: &Json) {
        let Some(hook) = project::hook_report(&params["run"]) else { return };
        self.tell(params, hook.code, &hook.reason);
        if let (Some(id), Some(turn), true) = (id_at(params, "threadId"), id_at(params, "turnId"), hook.blocks_prompt)
            && let Some(open) = self.conversation(&id).open_turn(&turn)
        {
            open.block(project::redact(&hook.reason, &[]));
        }
    }

    /// Passes on the server's reason for something that did not work, with the conversation that it concerns.
    fn tell(&mut self, params: &Json, code: &'static str, reason: &str) {
        let reason = project::redact(reason, &[]);
        match id_at(params, "threadId").filter(|id| !self.generations.contains(id)) {
            Some(id) => self.cx.events.warn_about(&id, code, reason),
            None => self.cx.events.warn(code, reason),
        }
    }
}
