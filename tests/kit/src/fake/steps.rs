//! The frames of each step of a turn in which the agent works.

use serde_json::{Value, json};

use crate::frames::{self, notification};
use crate::merged;

/// A command prints this many lines of 80 bytes in each of its deltas.
const LINES_PER_DELTA: usize = 50;
const DELTAS_PER_COMMAND: usize = 5;
/// The length of a screenshot in base64.
const SCREENSHOT_BYTES: usize = 100_000;
/// The first 12 bytes of a PNG file, in base64.
const PNG_START: &str = "iVBORw0KGgoAAAAN";

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// Reasoning, a command with its output, and a line of commentary.
    Commands,
    Screenshots,
    Patches,
}

impl Work {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "long" => Self::Commands,
            "screenshots" => Self::Screenshots,
            "patches" => Self::Patches,
            _ => return None,
        })
    }
}

pub struct Step<'a> {
    pub thread_id: &'a str,
    pub turn_id: &'a str,
    pub cwd: &'a str,
    /// Counted from 0.
    pub index: usize,
}

impl Step<'_> {
    pub fn frames(&self, work: Work) -> Vec<Value> {
        let mut frames = match work {
            Work::Commands => [self.reasoning(), self.command(), self.commentary()].into_iter().flatten().collect(),
            Work::Screenshots => self.screenshot(),
            Work::Patches => self.patch(),
        };
        frames.extend([self.token_usage(), self.rate_limits()]);
        frames
    }

    fn item_id(&self, prefix: &str) -> String {
        format!("{prefix}_{}{:06x}", self.turn_id.rsplit('-').next().unwrap_or_default(), self.index)
    }

    /// The start of `item`, the notifications of its `progress`, and its completion with the fields of `outcome`.
    fn item(&self, item: Value, progress: Vec<(&str, Value)>, outcome: Value) -> Vec<Value> {
        let item = merged(item, json!({"startedAtMs": frames::now_ms(), "completedAtMs": null}));
        let place = json!({"threadId": self.thread_id, "turnId": self.turn_id, "itemId": item["id"]});
        let mut frames = vec![frames::item_started(self.thread_id, self.turn_id, item.clone())];
        frames.extend(progress.into_iter().map(|(method, params)| notification(method, merged(place.clone(), params))));
        frames.push(frames::item_completed(self.thread_id, self.turn_id, merged(item, outcome)));
        frames
    }

    fn reasoning(&self) -> Vec<Value> {
        let summary =
            format!("**Testing module {}**\n\nIts tests will show whether the last change holds.", self.index);
        let progress = vec![
            ("item/reasoning/summaryPartAdded", json!({"summaryIndex": 0})),
            ("item/reasoning/summaryTextDelta", json!({"delta": summary, "summaryIndex": 0})),
        ];
        let item = json!({"type": "reasoning", "id": self.item_id("rs"), "summary": [], "content": []});
        self.item(item, progress, json!({"summary": [summary]}))
    }

    fn command(&self) -> Vec<Value> {
        let command = format!("cargo test module_{}", self.index);
        let line = |number| format!("{:.<76} ok\n", format!("test module_{}::case_{number} ", self.index));
        let deltas: Vec<String> = (0..DELTAS_PER_COMMAND)
            .map(|delta| (delta * LINES_PER_DELTA..).take(LINES_PER_DELTA).map(line).collect())
            .collect();
        let item = json!({
            "type": "commandExecution", "id": self.item_id("call"), "pluginId": null, "scriptPath": null,
            "command": format!("/bin/bash -c '{command}'"), "cwd": self.cwd, "processId": self.index.to_string(),
            "source": "unifiedExecStartup", "status": "inProgress",
            "commandActions": [{"type": "unknown", "command": command}],
            "aggregatedOutput": null, "exitCode": null, "durationMs": null,
        });
        let progress = deltas.iter().map(|delta| ("item/commandExecution/outputDelta", json!({"delta": delta})));
        let outcome =
            json!({"status": "completed", "aggregatedOutput": deltas.concat(), "exitCode": 0, "durationMs": 1});
        self.item(item, progress.collect(), outcome)
    }

    fn commentary(&self) -> Vec<Value> {
        let text = format!("Module {} passes, so I will go on to the next.", self.index);
        let item = merged(frames::agent_message(&self.item_id("msg"), ""), json!({"phase": "commentary"}));
        self.item(item, vec![("item/agentMessage/delta", json!({"delta": text}))], json!({"text": text}))
    }

    fn screenshot(&self) -> Vec<Value> {
        // Any eight digits are valid base64, and they make each image differ from the others.
        let data =
            format!("{PNG_START}{}", format!("{:08}", self.index).repeat((SCREENSHOT_BYTES - PNG_START.len()) / 8));
        let item = json!({
            "type": "mcpToolCall", "id": self.item_id("call"), "server": "browser", "environmentId": null,
            "tool": "screenshot", "status": "inProgress", "arguments": {"page": self.index}, "appContext": null,
            "mcpAppUi": null, "pluginId": null, "readOnlyHint": true, "result": null, "error": null, "durationMs": null,
        });
        let content = json!([{"type": "image", "data": data, "mimeType": "image/png"}]);
        let result = json!({"content": content, "structuredContent": null, "_meta": null});
        self.item(item, Vec::new(), json!({"status": "completed", "result": result, "durationMs": 1}))
    }

    /// Adds one file. As on the real server, the diff that follows is that of the whole turn.
    fn patch(&self) -> Vec<Value> {
        let path = format!("{}/file-{:06}.txt", self.cwd, self.index);
        let change = json!({"path": path, "kind": {"type": "add"}, "diff": format!("step {}\n", self.index)});
        let item =
            json!({"type": "fileChange", "id": self.item_id("call"), "changes": [change], "status": "inProgress"});
        let added = |index| {
            let name = format!("file-{index:06}.txt");
            let head = format!("diff --git a/{name} b/{name}\nnew file mode 100644\n--- /dev/null\n+++ b/{name}\n");
            format!("{head}@@ -0,0 +1 @@\n+step {index}\n")
        };
        let diff: String = (0..=self.index).map(added).collect();
        let mut frames = self.item(item, Vec::new(), json!({"status": "completed"}));
        let params = json!({"threadId": self.thread_id, "turnId": self.turn_id, "diff": diff});
        frames.push(notification("turn/diff/updated", params));
        frames
    }

    fn token_usage(&self) -> Value {
        let mut frame = frames::token_usage(self.thread_id, self.turn_id);
        for count in frame["params"]["tokenUsage"]["total"].as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
            *count = count.as_u64().map(|each| each * (self.index as u64 + 1)).into();
        }
        frame
    }

    /// The real server repeats the limits after every response of the model, and they seldom change.
    fn rate_limits(&self) -> Value {
        let used = (self.index / 100).min(100);
        let window = |minutes| json!({"usedPercent": used, "windowDurationMins": minutes, "resetsAt": 2_000_000_000});
        let limits = json!({
            "limitId": "codex", "limitName": null, "normalModelSlug": null, "primary": window(300),
            "secondary": window(10_080), "credits": null, "individualLimit": null, "spendControlReached": null,
            "planType": null, "rateLimitReachedType": null,
        });
        notification("account/rateLimits/updated", json!({"rateLimits": limits}))
    }
}

/// The items that `frames` complete, which are those that history keeps.
pub fn completed_items(frames: Vec<Value>) -> impl Iterator<Item = Value> {
    let completions = frames.into_iter().filter(|frame| frame["method"] == "item/completed");
    completions.map(|mut frame| frame["params"]["item"].take())
}
