//! The steps of a script.

use serde_json::{Value, json};

use crate::model::Answer;
use crate::{request, wire};

/// The key that names each kind of step, and the other keys that it may have.
const KINDS: [(&str, &[&str]); 6] =
    [("say", &[]), ("think", &[]), ("shell", &["escalate"]), ("patch", &[]), ("tool", &["arguments"]), ("fail", &[])];
/// The longest that codex waits for a command before it asks the model again.
const COMMAND_WAIT_MS: u32 = 30_000;

/// What the model does in answer to one request.
#[derive(Clone, Debug, PartialEq)]
pub struct Step(Value);

impl Step {
    /// Answers, which ends the turn. Any value but a string is written as JSON.
    pub fn say(answer: impl Into<Value>) -> Self {
        Self(json!({"say": answer.into()}))
    }

    /// Sums up its reasoning. It goes [`together`](Self::together) with another step.
    pub fn think(summary: impl Into<String>) -> Self {
        Self(json!({"think": summary.into()}))
    }

    /// Runs a command.
    pub fn shell(command: impl Into<String>) -> Self {
        Self(json!({"shell": command.into()}))
    }

    /// Makes a [`shell`](Self::shell) step ask to leave the sandbox, which needs approval.
    #[must_use]
    pub fn escalate(self) -> Self {
        Self(wire::merged(self.0, json!({"escalate": true})))
    }

    /// Applies a patch in Codex's format, such as `*** Add File: a.txt\n+one`.
    pub fn patch(patch: impl Into<String>) -> Self {
        Self(json!({"patch": patch.into()}))
    }

    /// Calls a tool, written `name` or `namespace.name`.
    pub fn tool(name: impl Into<String>, arguments: Value) -> Self {
        Self(json!({"tool": name.into(), "arguments": arguments}))
    }

    /// Fails with an HTTP status such as 429, or with an error code of the API such as `context_length_exceeded`.
    pub fn fail(cause: impl Into<Value>) -> Self {
        Self(json!({"fail": cause.into()}))
    }

    /// Does several things in one response.
    pub fn together(steps: impl IntoIterator<Item = Self>) -> Self {
        Self(steps.into_iter().map(|step| step.0).collect())
    }

    /// For the executable, whose steps come from another process.
    #[doc(hidden)]
    pub fn from_json(step: &Value) -> Self {
        Self(step.clone())
    }

    /// Checks the step. An error completes a sentence about it.
    pub(crate) fn read(&self) -> Result<Actions, String> {
        let steps = self.0.as_array().map_or(std::slice::from_ref(&self.0), Vec::as_slice);
        let actions = steps.iter().map(Action::read).collect::<Result<Vec<_>, _>>()?;
        match &actions[..] {
            [] => Err("is an empty list".into()),
            [_, _, ..] if actions.iter().any(|action| matches!(action, Action::Refuse(_))) => {
                Err("has an HTTP status among other steps, but a request that is refused has no response".into())
            }
            _ => Ok(Actions(actions)),
        }
    }
}

/// A step that was checked.
pub(crate) struct Actions(Vec<Action>);

enum Action {
    Say(String),
    Think(String),
    Call { tool: String, arguments: Value },
    Patch(String),
    Refuse(u16),
    Fail(String),
}

impl Action {
    fn read(step: &Value) -> Result<Self, String> {
        let keys = || step.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
        let Some((kind, others)) = KINDS.into_iter().find(|(kind, _)| keys().any(|key| key == *kind)) else {
            return Err(format!("is {step}, but a step has one of the keys {}", KINDS.map(|it| it.0).join(", ")));
        };
        if let Some(extra) = keys().find(|key| *key != kind && !others.contains(key)) {
            return Err(format!("has `{extra}` beside `{kind}`. To do two things in one response, list two steps"));
        }
        let value = &step[kind];
        let text = || {
            let text = value.as_str().filter(|text| !text.trim().is_empty());
            text.map(str::to_owned).ok_or_else(|| format!("has {value} as `{kind}`, which takes text"))
        };
        Ok(match kind {
            "say" => Self::Say(value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
            "think" => Self::Think(text()?),
            "shell" => match &step["escalate"] {
                Value::Null | Value::Bool(false) => Self::shell(&text()?, json!({})),
                Value::Bool(true) => {
                    let reason = "The script asks to run this outside the sandbox.";
                    Self::shell(&text()?, json!({"sandbox_permissions": "require_escalated", "justification": reason}))
                }
                other => return Err(format!("has {other} as `escalate`, which is true or false")),
            },
            "patch" => Self::Patch(whole_patch(&text()?)?),
            "tool" if step["arguments"].is_null() => Self::Call { tool: text()?, arguments: json!({}) },
            "tool" => Self::Call { tool: text()?, arguments: step["arguments"].clone() },
            _ => match value.as_u64() {
                Some(status @ 400..600) => Self::Refuse(status as u16),
                _ => Self::Fail(text().map_err(|problem| problem + " or an HTTP status from 400 to 599")?),
            },
        })
    }

    fn shell(command: &str, options: Value) -> Self {
        let arguments = wire::merged(json!({"cmd": command, "yield_time_ms": COMMAND_WAIT_MS}), options);
        Self::Call { tool: "exec_command".into(), arguments }
    }

    /// `is_last` says that the turn has nothing more to say or do after this action.
    fn events(&self, request: &Value, is_last: bool) -> Vec<Value> {
        match self {
            Self::Say(text) => {
                wire::message(Some(if is_last { "final_answer" } else { "commentary" }), wire::words(text))
            }
            Self::Think(summary) => wire::reasoning(&[summary]),
            // A string is sent as it is, so that a test can send arguments that are not JSON.
            Self::Call { tool, arguments: Value::String(arguments) } => wire::call(tool, arguments),
            Self::Call { tool, arguments } => wire::call(tool, &arguments.to_string()),
            Self::Patch(patch) if request::plain_tools(request).any(|tool| tool["name"] == "apply_patch") => {
                wire::freeform("apply_patch", patch)
            }
            // Not every model is offered that tool. Codex takes this command for the same.
            Self::Patch(patch) => {
                let command = format!("apply_patch <<'END_OF_PATCH'\n{patch}\nEND_OF_PATCH\n");
                Self::shell(&command, json!({})).events(request, is_last)
            }
            Self::Fail(code) => {
                vec![wire::failed(json!({"code": code, "message": format!("Scripted failure: {code}")}))]
            }
            Self::Refuse(_) => Vec::new(),
        }
    }
}

/// The patch with its first and last line, however its source code was indented or saved.
fn whole_patch(given: &str) -> Result<String, String> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut lines: Vec<_> = given.trim_start_matches('\u{feff}').lines().skip_while(is_blank).collect();
    while lines.pop_if(|line| is_blank(line)).is_some() {}
    let first = lines.first().copied().unwrap_or_default();
    if !first.trim_start().starts_with("*** ") {
        return Err("has a `patch` that is not in Codex's format, such as \"*** Add File: a.txt\\n+one\"".into());
    }
    let indent = &first[..first.len() - first.trim_start().len()];
    let body: Vec<_> = lines.iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
    let body = body.join("\n");
    let body = body.trim_start_matches("*** Begin Patch\n").trim_end_matches("\n*** End Patch");
    Ok(format!("*** Begin Patch\n{body}\n*** End Patch"))
}

impl Actions {
    pub fn answer(&self, request: &Value) -> Answer {
        if let [Action::Refuse(status)] = self.0[..] {
            return Answer::Refusal { status, body: json!({"error": {"message": "Scripted failure."}}) };
        }
        let goes_on = self.0.iter().any(|action| matches!(action, Action::Call { .. } | Action::Patch(_)));
        let (created, completed) = wire::frame(wire::scripted_usage());
        let mut events = vec![created];
        for (index, action) in self.0.iter().enumerate() {
            let is_last = !goes_on && !self.0[index + 1..].iter().any(|it| matches!(it, Action::Say(_)));
            events.extend(action.events(request, is_last));
        }
        events.push(completed);
        Answer::Events(Box::new(events.into_iter()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_is_the_same_however_it_was_typed() {
        for typed in [
            "*** Add File: a\n+  one",
            "*** Begin Patch\n*** Add File: a\n+  one\n*** End Patch\n",
            "\u{feff}*** Add File: a\r\n+  one\r\n\r\n",
            "\n    *** Begin Patch\n    *** Add File: a\n    +  one\n    *** End Patch\n  ",
        ] {
            assert_eq!(whole_patch(typed).unwrap(), "*** Begin Patch\n*** Add File: a\n+  one\n*** End Patch");
        }
        assert!(whole_patch("*** Add File: a\n+one  ").unwrap().contains("+one  \n"));
    }

    #[test]
    fn each_fault_of_a_step_is_named() {
        for (step, fault) in [
            (json!("hello"), "one of the keys say"),
            (json!({"sya": "x"}), "one of the keys say"),
            (json!({"say": "x", "shell": "ls"}), "`shell` beside `say`"),
            (json!({"tool": "x", "args": {}}), "`args` beside `tool`"),
            (json!({"shell": ["ls"]}), "takes text"),
            (json!({"shell": "ls", "escalate": "yes"}), "true or false"),
            (json!({"patch": "--- a/x\n+++ b/x"}), "Codex's format"),
            (json!({"fail": 200}), "from 400 to 599"),
            (json!([]), "empty list"),
            (json!([{"say": "x"}, {"fail": 500}]), "has no response"),
        ] {
            let problem = Step(step).read().err().unwrap();
            assert!(problem.contains(fault), "{problem}");
        }
    }
}
