//! What the model says in each scenario.
//!
//! A script is a list of replies, and reply N answers the request that follows N tool results.

use serde_json::{Value, json};

use super::prompt::Prompt;
use super::reply::{
    PATIENCE_MS, Reply, Step, call, comment, freeform, held, message, paced, patch, plan, say, shell, shell_with,
    spawn_worker, think, web_search,
};

pub fn next_reply(prompt: &Prompt) -> Reply {
    if prompt.name == "long" {
        return long_turn(prompt);
    }
    let script = answers(prompt).map(|reply| vec![reply]).or_else(|| tools(prompt)).or_else(|| agents(prompt));
    let script = script.unwrap_or_else(|| vec![say([format!("Unknown scenario {}.", prompt.name)])]);
    script.into_iter().nth(prompt.results.len()).unwrap_or_else(|| say(["Done."]))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ')
}

/// Scenarios that take one response.
fn answers(prompt: &Prompt) -> Option<Reply> {
    Some(match prompt.name.as_str() {
        "" | "cut" | "flaky" | "rate-limits" => say(["O", "K."]),
        "text" => [comment(["Let me ", "look."]), say(["Hello", ", wörld 🌍"])].concat(),
        "no-phase" => message(None, ["No ", "phase."]),
        "stream" => say((0..prompt.arg.parse().unwrap_or(10_u32)).map(|n| format!("{n} "))),
        "hold" => held(),
        "reasoning" => [think(prompt, &["**Reading** the task", "**Choosing** a reply"]), say(["Chosen."])].concat(),
        "echo" => say(words(&prompt.text)),
        "json" if prompt.rest.is_empty() => say([r#"{"answer":"#, "42}"]),
        "json" => say(words(&prompt.rest)),
        "markup" => say([
            "<b>bold</b> &amp; <scr",
            "ipt>document.title = 'injected'</script> ",
            "<img src=x onerror=\"document.title = 'injected'\">",
        ]),
        "proposed-plan" => {
            say(["Intro.\n<propo", "sed_plan>\n# Plan\n", "- one\n- t", "wo\n</proposed", "_plan>\nOutro."])
        }
        "proposed-plan-only" => say(["<proposed_plan>\n", "# Plan\n", "</proposed_plan>"]),
        "web-search" => [web_search(), say(["Found it."])].concat(),
        "review" => say([json!({
            "findings": [], "overall_explanation": "Fine.",
            "overall_correctness": "patch is correct", "overall_confidence_score": 0.9,
        })
        .to_string()]),
        "verdict" => {
            let (outcome, risk) = if prompt.text.contains("harmless") { ("allow", "low") } else { ("deny", "high") };
            say([json!({"outcome": outcome, "risk_level": risk, "rationale": "Scripted verdict."}).to_string()])
        }
        "failed" => {
            let error = json!({"code": prompt.arg_or("server_error"), "message": "Scripted failure."});
            vec![Step::Event(json!({"type": "response.failed", "response": {"error": error}}))]
        }
        "misaligned" => {
            let steer = json!({"message": "/plan Stay inside the folder. "});
            let findings =
                json!({"error_type": "scope", "detailed_explanation": "It left the folder.", "steer": steer});
            let error =
                json!({"code": "misalignment_policy_violation", "message": "Stopped.", "misalignment": findings});
            vec![Step::Event(json!({"type": "response.failed", "response": {"error": error}}))]
        }
        "offline" => paced(say(words(
            "This answer came through the real codex, but from a scripted model that cannot read your prompt. \
             Add --live to ask your own Codex, or try the prompt scenario:demo, scenario:shell or scenario:patch.",
        ))),
        _ => return None,
    })
}

/// Scenarios that call tools.
fn tools(prompt: &Prompt) -> Option<Vec<Reply>> {
    Some(match prompt.name.as_str() {
        "demo" => demo(prompt),
        "shell" => vec![
            shell("for n in 1 2 3; do echo line $n; sleep 0.3; done"),
            shell("cat notes.txt"),
            shell_with("sed -n 1p ../notes.txt && cat inner.txt", json!({"workdir": "sub"})),
            shell("cat missing.txt"),
            shell("ls sub && grep -r one notes.txt"),
        ],
        "background" => vec![shell_with("echo early; sleep 2; echo late", json!({"yield_time_ms": 250}))],
        // Codex streams nothing from a command's first moments, however long they last, so the line is repeated.
        "sleep" => vec![shell("for n in $(seq 40); do sleep 0.5; echo waiting; done")],
        "stdin" => {
            let session = prompt.find_in_results(r"session ID (\d+)").and_then(|id| id.parse::<u64>().ok());
            // Typing into a command that runs outside the sandbox needs an approval of its own.
            let sandbox = if prompt.arg == "escalated" { "require_escalated" } else { "use_default" };
            let options = json!({"tty": true, "yield_time_ms": 250, "sandbox_permissions": sandbox});
            vec![
                shell_with("read name; echo hello $name", options),
                call(
                    "write_stdin",
                    json!({"session_id": session.unwrap_or(0), "chars": "you\n", "yield_time_ms": PATIENCE_MS}),
                ),
            ]
        }
        "pause" => vec![call("clock.sleep", json!({"duration_ms": 20}))],
        "spend" => {
            let requests = prompt.arg.parse().unwrap_or(2);
            [vec![plan("Spend", &[("Spend", "in_progress")]); requests], vec![held()]].concat()
        }
        "recover" => vec![shell("echo once"), say([r#"{"answer":42}"#])],
        "write" => vec![shell("echo x > made.txt")],
        "approval" => {
            let escalated = json!({"sandbox_permissions": "require_escalated", "justification": "Write a file?"});
            let count = prompt.arg.parse().unwrap_or(1_u32);
            (0..count).map(|_| shell_with("touch approved.txt", escalated.clone())).collect()
        }
        "ask" => {
            let escalated = json!({"sandbox_permissions": "require_escalated", "justification": "Run it?"});
            vec![shell_with(&prompt.rest, escalated), say(prompt.results.first())]
        }
        "exec" => vec![shell(&prompt.rest), say(prompt.results.first())],
        "patch" => vec![
            patch(&["*** Add File: new.txt", "+alpha"]),
            patch(&["*** Update File: new.txt", "@@", "-alpha", "+beta"]),
            patch(&["*** Update File: new.txt", "*** Move to: moved.txt", "@@", "-beta", "+pi"]),
            patch(&["*** Delete File: moved.txt"]),
        ],
        "patch-many" => vec![patch(&["*** Add File: z.txt", "+z", "*** Update File: notes.txt", "@@", "+end"])],
        "patch-invalid" => vec![patch(&["*** Update File: missing.txt", "@@", "-a", "+b"])],
        "permissions" => vec![call(
            "permissions.request_permissions",
            json!({"reason": "Write", "permissions": {"file_system": {"write": ["sub"]}}}),
        )],
        "update-plan" => {
            vec![plan("Three steps", &[("Read", "completed"), ("Write", "in_progress"), ("Test", "pending")])]
        }
        "question" => {
            let options = ["Red", "Blue"].map(|label| json!({"label": label, "description": format!("Use {label}")}));
            let question = json!({"id": "colour", "header": "Colour", "question": "Which colour?", "options": options});
            vec![call("message_user.request_user_input", json!({"questions": [question]}))]
        }
        "async-question" => {
            let questions = json!([{"title": "Which colour?", "options": ["Red", "Blue"]}, {"title": "Why?"}]);
            let ask = call("request_user_input_async", json!({"questions": questions}));
            if prompt.arg.is_empty() { vec![ask] } else { vec![ask, held()] }
        }
        "async-message" => vec![call("send_message_to_user_async", json!({"message": "Still working."}))],
        "mcp" => vec![call(&format!("mcp__demo.{}", prompt.arg_or("echo")), json!({"text": "hi"}))],
        "dynamic-tool" => vec![call("lookup", json!({"key": "answer"}))],
        "tool" => host_tool(prompt),
        "image" => vec![call("view_image", json!({"path": "pixel.png"}))],
        "code-mode" => vec![freeform(
            "exec",
            concat!(
                r#"text(await tools.exec_command({cmd: "cat notes.txt"})); "#,
                r#"await tools.apply_patch("*** Begin Patch\n*** Add File: js.txt\n+js\n*** End Patch");"#,
            ),
        )],
        "goal" => vec![call("goals.update_goal", json!({"status": "complete"}))],
        _ => return None,
    })
}

/// Scenarios that start a sub-agent, whose own scenario is the argument.
fn agents(prompt: &Prompt) -> Option<Vec<Reply>> {
    let task = format!("scenario:{}", prompt.arg_or("text"));
    Some(match prompt.name.as_str() {
        "subagent" => {
            let child = prompt.find_in_results("([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})").unwrap_or_default();
            vec![
                call("multi_agent_v1.spawn_agent", json!({"message": task})),
                call("multi_agent_v1.wait_agent", json!({"targets": [child]})),
                call("multi_agent_v1.close_agent", json!({"target": child})),
            ]
        }
        "subagent-v2" => vec![
            spawn_worker(&task),
            call("collaboration.wait_agent", json!({"timeout_ms": 10_000})),
            call("collaboration.send_message", json!({"target": "worker", "message": "Thanks."})),
            call("collaboration.interrupt_agent", json!({"target": "worker"})),
        ],
        "subagent-detached" => vec![spawn_worker(&format!("scenario:hold:{}", prompt.arg))],
        _ => return None,
    })
}

/// `tool:NAME[:JSON]` calls the tool, then gives its result as the answer.
fn host_tool(prompt: &Prompt) -> Vec<Reply> {
    let (name, arguments) = prompt.rest.split_once(':').unwrap_or((&prompt.rest, "{}"));
    match serde_json::from_str::<Value>(arguments) {
        Ok(arguments) => vec![call(name.trim(), arguments), say(prompt.results.first())],
        Err(error) => vec![say([format!("The arguments of scenario:tool are not JSON: {error}.")])],
    }
}

/// The reply of `long:COUNT` that is due.
///
/// Codex sends the whole transcript with each request, which is most of what a long turn costs, so a reply holds
/// several steps.
fn long_turn(prompt: &Prompt) -> Reply {
    const STEPS_PER_REPLY: usize = 10;
    let (done, count) = (prompt.results.len(), prompt.arg.parse().unwrap_or(3));
    if done >= count {
        return say([format!("Finished {count} steps.")]);
    }
    (done..count).take(STEPS_PER_REPLY).flat_map(|index| long_step(prompt, index)).collect()
}

fn long_step(prompt: &Prompt, index: usize) -> Reply {
    let tool = match index % 3 {
        0 => shell(&format!("echo step {index}")),
        1 => patch(&[&format!("*** Add File: steps/{index}.txt"), &format!("+step {index}")]),
        _ => call("view_image", json!({"path": "pixel.png"})),
    };
    [think(prompt, &[&format!("**Taking step {index}**")]), comment([format!("Step {index}.")]), tool].concat()
}

fn demo(prompt: &Prompt) -> Vec<Reply> {
    let steps = |read, write| plan("Read first, then write", &[("Read the notes", read), ("Write a summary", write)]);
    let opening = [
        think(prompt, &["**Finding the notes** before summarising them"]),
        comment(words("I'll read your notes first, then write the summary beside them.")),
        steps("in_progress", "pending"),
    ];
    let answer = "I added **SUMMARY.md**. Your notes have two entries, \"one\" and \"two\".\n\n\
                  The real codex ran that command and applied that patch in a scratch directory. \
                  Only the model was scripted.";
    [
        opening.concat(),
        // Codex streams nothing from a command's first moments, hence the pause.
        shell("sleep 0.3; cat notes.txt; sleep 0.2; wc -l notes.txt"),
        steps("completed", "in_progress"),
        patch(&["*** Add File: SUMMARY.md", "+# Summary", "+", "+The notes have two entries: one and two."]),
        steps("completed", "completed"),
        say(words(answer)),
    ]
    .map(paced)
    .into()
}
