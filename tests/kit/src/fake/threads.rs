//! The fake server's threads: their settings and their stored turns.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::steps::{self, Step, Work};
use super::turns::Turn;
use crate::frames::{self, MODEL};
use crate::merged;

/// Older turns are forgotten, so that memory stays flat.
const KEPT_TURNS: usize = 100;
/// The start of a PNG file of 640 by 480 pixels, in base64.
const PNG_HEADER: &str = "iVBORw0KGgoAAAANSUhEUgAAAoAAAAHg";

/// The turns at the start of a thread that are made up on demand.
#[derive(Clone, Copy, Default)]
pub struct History {
    turns: usize,
    /// The steps of work in each, between its prompt and its answer.
    steps: usize,
    /// What makes each a megabyte long, if anything does.
    bulk: Option<Bulk>,
}

#[derive(Clone, Copy, PartialEq)]
enum Bulk {
    ImageInPrompt,
    CommandOutput,
}

impl History {
    /// The history of the thread `history-N`, `worked-N`, `pictured-N` or `printed-N`. With `-NAME` after it, an id
    /// names another such thread.
    pub fn named(id: &str) -> Option<Self> {
        let mut words = id.split('-');
        let (steps, bulk) = match words.next()? {
            "history" => (0, None),
            "worked" => (5, None),
            "pictured" => (0, Some(Bulk::ImageInPrompt)),
            "printed" => (1, Some(Bulk::CommandOutput)),
            _ => return None,
        };
        Some(Self { turns: words.next()?.parse::<u32>().ok()? as usize, steps, bulk })
    }
}

pub struct Thread {
    pub id: String,
    pub loaded: bool,
    pub running: Option<Turn>,
    pub summary: Value,
    pub settings: Value,
    invented: History,
    forgotten: usize,
    played: VecDeque<Value>,
}

impl Thread {
    pub fn new(id: &str, cwd: &str, invented: History) -> Self {
        let mode = json!({"model": MODEL, "reasoning_effort": null, "developer_instructions": null});
        let settings = json!({
            "cwd": cwd, "approvalPolicy": "on-request", "approvalsReviewer": "user", "model": MODEL,
            "modelProvider": MODEL, "serviceTier": null, "effort": null, "activePermissionProfile": null,
            "sandboxPolicy": sandbox("read-only"), "collaborationMode": {"mode": "default", "settings": mode},
            "disabledPluginIds": [], "multiAgentMode": "explicitRequestOnly",
        });
        let preview = if invented.turns > 0 { "Prompt 0" } else { "" };
        let summary = merged(frames::thread(id, cwd), json!({"preview": preview}));
        let played = VecDeque::new();
        Self { id: id.to_owned(), loaded: false, running: None, summary, settings, invented, forgotten: 0, played }
    }

    /// Takes whatever settings a request carries.
    pub fn configure(&mut self, params: &Value) {
        let names =
            ["cwd", "approvalPolicy", "approvalsReviewer", "model", "effort", "sandboxPolicy", "collaborationMode"];
        for name in names.into_iter().filter(|name| !params[name].is_null()) {
            self.settings[name] = params[name].clone();
        }
        if let Some(tier) = params.get("serviceTier") {
            self.settings["serviceTier"] = tier.clone();
        }
        if let Some(mode) = params["sandbox"].as_str().or(params["permissions"].as_str()) {
            self.settings["sandboxPolicy"] = sandbox(mode);
            self.settings["activePermissionProfile"] =
                params["permissions"].as_str().map(|id| json!({"id": id, "extends": null})).into();
        }
    }

    pub fn describe(&self, with_turns: bool) -> Value {
        let status = match (self.loaded, &self.running) {
            (_, Some(_)) => "active",
            (true, None) => "idle",
            (false, None) => "notLoaded",
        };
        let count = if with_turns { self.turn_count() } else { 0 };
        let turns: Vec<_> = (0..count).filter_map(|index| self.turn(index)).collect();
        let (cwd, model) = (&self.settings["cwd"], &self.settings["model"]);
        merged(
            self.summary.clone(),
            json!({"status": frames::thread_status(status), "cwd": cwd, "model": model, "turns": turns}),
        )
    }

    /// The result of `thread/start` and `thread/resume`.
    pub fn opened(&self, with_turns: bool) -> Value {
        let settings = &self.settings;
        let mut result = json!({
            "thread": self.describe(with_turns), "instructionSources": [], "runtimeWorkspaceRoots": [settings["cwd"]],
            "sandbox": settings["sandboxPolicy"], "reasoningEffort": settings["effort"],
        });
        for (name, value) in settings.as_object().into_iter().flatten() {
            if name != "sandboxPolicy" && name != "effort" {
                result[name] = value.clone();
            }
        }
        result
    }

    pub fn store(&mut self, turn: Value) {
        self.played.push_back(turn);
        if self.played.len() > KEPT_TURNS {
            self.played.pop_front();
            self.forgotten += 1;
        }
    }

    pub fn turn_count(&self) -> usize {
        self.invented.turns + self.forgotten + self.played.len() + usize::from(self.running.is_some())
    }

    fn turn(&self, index: usize) -> Option<Value> {
        if index >= self.invented.turns {
            let index = index.checked_sub(self.invented.turns + self.forgotten)?;
            return self.played.get(index).cloned().or_else(|| Some(self.running.as_ref()?.stored("inProgress")));
        }
        let (turn_id, cwd) = (format!("turn-{index}"), self.summary["cwd"].as_str().unwrap_or_default());
        let mut items = vec![frames::user_message(&format!("user-{index}"), &format!("Prompt {index}"), None)];
        for index in 0..self.invented.steps {
            let step = Step { thread_id: &self.id, turn_id: &turn_id, cwd, index };
            items.extend(steps::completed_items(step.frames(Work::Commands)));
        }
        // Any eight digits are valid base64, and they make each turn differ from the others.
        let megabyte = || format!("{index:08}").repeat(125_000);
        match self.invented.bulk {
            Some(Bulk::ImageInPrompt) => {
                let image =
                    json!({"type": "image", "url": format!("data:image/png;base64,{PNG_HEADER}{}", megabyte())});
                items[0]["content"].as_array_mut().expect("a prompt has content").push(image);
            }
            Some(Bulk::CommandOutput) => items[2]["aggregatedOutput"] = megabyte().into(),
            None => {}
        }
        items.push(frames::agent_message(&format!("agent-{index}"), &format!("Answer {index}")));
        // Fixed times, so that a turn reads the same on every page.
        let time = 1_700_000_000 + index;
        let times = json!({"startedAtMs": time * 1000, "completedAtMs": time * 1000});
        let items: Vec<_> = items.into_iter().map(|item| merged(item, times.clone())).collect();
        let fields = json!({"items": items, "itemsView": "full", "startedAt": time, "completedAt": time});
        Some(merged(frames::turn(&turn_id, "completed"), fields))
    }

    /// One page of a turn's items, oldest first, or those of them that `itemIds` names.
    pub fn items(&self, params: &Value) -> Result<Value, String> {
        let id = &params["turnId"];
        let invented = id.as_str().and_then(|id| id.strip_prefix("turn-")?.parse().ok());
        let mut places = invented.into_iter().chain(self.invented.turns..self.turn_count());
        let turn = places.find_map(|at| self.turn(at).filter(|turn| turn["id"] == *id)).unwrap_or_default();
        let is_wanted = |item: &&Value| params["itemIds"].as_array().is_none_or(|ids| ids.contains(&item["id"]));
        let (skip, limit) = (cursor(params)?.unwrap_or(0), limit(params));
        let mut items = turn["items"].as_array().into_iter().flatten().filter(is_wanted).skip(skip);
        let data: Vec<_> = items.by_ref().take(limit).map(|item| json!({"turnId": id, "item": item})).collect();
        Ok(match items.next() {
            Some(_) => json!({"data": data, "nextCursor": (skip + limit).to_string()}),
            None => json!({"data": data}),
        })
    }

    /// One page of turns, newest first unless asked otherwise. A cursor is the position of its page's first turn.
    pub fn page(&self, params: &Value) -> Result<Value, String> {
        let count = self.turn_count();
        let from = cursor(params)?;
        let mut positions: Box<dyn Iterator<Item = usize>> = if params["sortDirection"] == "asc" {
            Box::new(from.unwrap_or(0)..count)
        } else {
            Box::new((0..from.map_or(count, |from| from.saturating_add(1).min(count))).rev())
        };
        let turns: Vec<_> =
            positions.by_ref().filter_map(|at| Some((at, self.turn(at)?))).take(limit(params)).collect();
        let backwards = turns.first().map(|(at, _)| at.to_string());
        let view = params["itemsView"].as_str().unwrap_or("summary");
        let data: Vec<_> = turns.into_iter().map(|(_, turn)| viewed(turn, view)).collect();
        Ok(json!({"data": data, "nextCursor": positions.next().map(|at| at.to_string()), "backwardsCursor": backwards}))
    }
}

pub fn cursor(params: &Value) -> Result<Option<usize>, String> {
    params["cursor"].as_str().map(|text| text.parse().map_err(|_| format!("invalid cursor: {text}"))).transpose()
}

pub fn limit(params: &Value) -> usize {
    params["limit"].as_u64().unwrap_or(25).clamp(1, 100) as usize
}

fn viewed(mut turn: Value, view: &str) -> Value {
    let items = turn["items"].as_array_mut().expect("a turn has items");
    match view {
        "notLoaded" => items.clear(),
        "summary" if items.len() > 2 => drop(items.drain(1..items.len() - 1)),
        _ => {}
    }
    merged(turn, json!({"itemsView": view}))
}

/// The policy for a sandbox mode or a permission profile.
fn sandbox(mode: &str) -> Value {
    match mode.trim_start_matches(':') {
        "workspace" | "workspace-write" => json!({
            "type": "workspaceWrite", "writableRoots": [], "networkAccess": false,
            "excludeTmpdirEnvVar": false, "excludeSlashTmp": false,
        }),
        "danger-full-access" => json!({"type": "dangerFullAccess"}),
        _ => json!({"type": "readOnly", "networkAccess": false}),
    }
}
