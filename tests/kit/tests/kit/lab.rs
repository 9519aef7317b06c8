use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use codex_surface_kit::{Lab, LabOptions, Listen, Side, validate};
use serde_json::{Value, json};

use crate::client::{Client, text};

#[test]
fn the_real_codex_plays_the_scripts() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    assert_eq!(client.run(&thread, "scenario:text"), "Hello, wörld 🌍");
    assert_eq!(client.run(&thread, "anything else"), "OK.");
    assert_eq!(client.run(&thread, "say \"é\"\nscenario:echo"), "say \"é\"\nscenario:echo");
    assert_eq!(client.run(&thread, r#"scenario:json:{"a": ["b c"]}"#), r#"{"a": ["b c"]}"#);
    assert_eq!(client.run(&thread, "scenario:json"), r#"{"answer":42}"#);
    assert!(client.run(&thread, "scenario:markup").contains("<script>"));
    assert_eq!(client.run(&thread, "scenario:nope"), "Unknown scenario nope.");
    assert_eq!(lab.requests().len(), 7);
    assert_eq!(lab.requests()[0]["model"], "scripted");
}

#[test]
fn the_demo_runs_a_command_and_applies_a_patch() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    assert!(client.run(&thread, "scenario:demo").starts_with("I added"));
    let items = client.seen("item/completed");
    let kinds: Vec<_> = items.iter().map(|params| params["item"]["type"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["userMessage", "reasoning", "agentMessage", "commandExecution", "fileChange", "agentMessage"]);
    assert_eq!(items[3]["item"]["exitCode"], 0);
    assert_eq!(client.seen("turn/plan/updated").len(), 3);
    assert!(lab.workspace().join("SUMMARY.md").exists());
}

#[test]
fn the_tap_records_frames_that_validate() {
    let lab = Lab::with(LabOptions {
        with_mcp: true,
        config: vec!["model_reasoning_effort = \"low\"".into()],
        ..LabOptions::default()
    });
    let mut client = Client::connect(lab.tap(), lab.workspace());
    let tool = json!({"type": "function", "name": "find", "description": "Find", "inputSchema": {}});
    let started = client.call("thread/start", json!({"dynamicTools": [tool]}));
    assert_eq!(started["reasoningEffort"], "low");
    let thread = &started["thread"]["id"];
    client.begin(thread, r#"scenario:tool:find:{"key":"a:b"}"#);
    let call = client.wait("item/tool/call");
    assert_eq!(call["params"]["arguments"], json!({"key": "a:b"}));
    let result = json!({"success": true, "contentItems": [{"type": "inputText", "text": "42"}]});
    client.send(json!({"id": call["id"], "result": result}));
    assert_eq!(client.answer(), "42");
    client.run(thread, "scenario:mcp");
    assert!(client.seen("item/completed").iter().any(|params| params["item"]["result"]["content"][0]["text"] == "hi"));

    let mut frames = lab.tapped();
    let sent = |frames: &[codex_surface_kit::Frame]| {
        frames.iter().filter(|frame| frame.from == Side::Client).cloned().collect::<Vec<_>>()
    };
    assert_eq!(sent(&frames), sent(&client.log));
    validate::check(&frames).unwrap();
    let reply = frames.iter_mut().find(|frame| frame.message["result"] == result).unwrap();
    reply.message["result"]["success"] = "yes".into();
    assert!(validate::check_client(&frames).unwrap_err().contains("/success"));
    assert!(client.close().status.success());
}

#[test]
fn a_hold_lasts_until_its_release() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let (held, other) = (client.thread(), client.thread());
    client.begin(&held, "scenario:hold:key");
    assert_eq!(client.wait("item/agentMessage/delta")["params"]["delta"], "Working");
    assert_eq!(client.run(&other, "hello"), "OK.");
    lab.release("key");
    assert_eq!(client.answer(), "Working finished.");
}

#[test]
fn kill_ends_codex_and_its_commands_in_one_lab_only() {
    let (lab, other) = (Lab::start(), Lab::start());
    let bystander = other.listen(Listen::Ws);
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    client.begin(&thread, "scenario:sleep");
    client.take(|message| message["params"]["item"]["type"] == "commandExecution");
    let killed = lab.kill();
    assert!(killed.contains(&client.child.id()) && killed.len() > 1, "{killed:?}");
    assert!(!client.close().status.success());
    assert!(lab.pids().is_empty());
    assert!(other.pids().contains(&bystander.pid));
}

#[cfg(unix)]
#[test]
fn kill_ends_the_processes_that_a_command_starts_meanwhile() {
    let lab = Lab::start();
    let mut shell = Command::new("sh");
    shell.args(["-c", "echo; for n in $(seq 300); do sleep 60 & done; wait"]);
    let mut shell = shell.envs(lab.env()).env("CODEX_THREAD_ID", "t").stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(lab.kill().contains(&shell.id()));
    assert!(!shell.wait().unwrap().success());
    assert_eq!(lab.pids(), [0; 0]);
}

#[test]
fn listeners_accept_connections_again_after_a_kill() {
    let lab = Lab::start();
    let (unix, ws) = (lab.listen(Listen::Unix), lab.listen(Listen::WsWithToken));
    assert!(unix.socket_path.as_ref().unwrap().exists());
    lab.kill();
    let (unix, again) = (lab.listen_again(&unix), lab.listen_again(&ws));
    assert_eq!((&again.url, again.token.as_ref().unwrap()), (&ws.url, ws.token.as_ref().unwrap()));
    TcpStream::connect(again.url.trim_start_matches("ws://")).unwrap();
    assert!(lab.pids().contains(&unix.pid));
}

#[test]
fn the_lab_command_cleans_up_when_its_stdin_closes() {
    let mut command = Command::new(codex_surface_kit::binary());
    let mut lab = command.args(["lab", "--require-auth"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(lab.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let info: Value = serde_json::from_str(&line).unwrap();
    let workspace = Path::new(info["workspace"].as_str().unwrap());
    let env = serde_json::from_value(info["env"].clone()).unwrap();
    let launch = codex_surface_kit::Launch { command: info["codex"].as_str().unwrap().into(), env };
    let mut client = Client::connect(launch, workspace);
    assert_eq!(client.call("account/read", json!({}))["requiresOpenaiAuth"], true);
    assert!(lab.wait().unwrap().success());
    assert!(!client.close().status.success(), "the lab kills the codex that is left");
    assert!(!workspace.parent().unwrap().exists());
}

#[test]
fn a_long_turn_reasons_and_uses_a_tool_at_each_step() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    assert_eq!(client.run(&thread, "scenario:long:13"), "Finished 13 steps.");
    let items = client.seen("item/completed");
    let kinds: Vec<_> = items.iter().map(|params| params["item"]["type"].as_str().unwrap()).collect();
    let count = |wanted| kinds.iter().filter(|kind| **kind == wanted).count();
    assert_eq!(
        ["reasoning", "agentMessage", "commandExecution", "fileChange", "imageView"].map(count),
        [13, 14, 5, 4, 4]
    );
    assert!(lab.workspace().join("steps/1.txt").exists());
}

#[test]
fn a_test_chooses_the_command_that_needs_approval() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    client.begin(&thread, "scenario:ask:echo a; echo b");
    let request = client.wait("item/commandExecution/requestApproval");
    assert!(request["params"]["command"].as_str().unwrap().ends_with("'echo a; echo b'"), "{request}");
    client.send(json!({"id": request["id"], "result": {"decision": "accept"}}));
    assert!(client.answer().ends_with("a\nb\n"));
    assert!(client.run(&thread, "scenario:exec:cat notes.txt").ends_with("one\ntwo\n"));
}

#[test]
fn the_model_sums_up_its_reasoning_only_when_asked() {
    let lab = Lab::start();
    let mut client = Client::connect(lab.launch(), lab.workspace());
    let thread = client.thread();
    for summary in [None, Some("auto"), Some("none")] {
        client.call("turn/start", json!({"threadId": thread, "input": text("scenario:reasoning"), "summary": summary}));
        client.answer();
    }
    let items = client.seen("item/completed");
    let summaries: Vec<_> =
        items.iter().filter_map(|params| params["item"]["summary"].as_array()).map(Vec::len).collect();
    assert_eq!(summaries, [0, 2, 0]);
}

#[test]
fn the_catalog_has_every_value_on_which_the_real_models_agree() {
    let lab = Lab::start();
    let listed = |options: &[&str]| {
        let output =
            Command::new(lab.codex()).args(["debug", "models"]).args(options).envs(lab.env()).output().unwrap();
        let catalog: Value = serde_json::from_slice(&output.stdout).unwrap();
        let models = catalog["models"].as_array().unwrap().iter();
        models.filter(|model| model["visibility"] == "list").cloned().collect::<Vec<_>>()
    };
    let (real, scripted) = (listed(&["--bundled"]), listed(&[]).remove(0));
    assert_eq!(scripted["slug"], "scripted");
    let fields = real[0].as_object().unwrap().iter();
    let agreed: Vec<_> = fields.filter(|(key, value)| real.iter().all(|model| model[key] == **value)).collect();
    assert!(agreed.iter().any(|(key, _)| *key == "default_reasoning_summary"));
    for (key, value) in agreed {
        assert_eq!(scripted[key], *value, "{key}");
    }
}

#[test]
#[should_panic(expected = "saw no server")]
fn a_lab_that_never_saw_the_server_does_not_say_that_none_is_left() {
    let (lab, other) = (Lab::start(), Lab::start());
    std::fs::copy(lab.home().join("config.toml"), other.home().join("config.toml")).unwrap();
    let mut client = Client::connect(other.launch(), other.workspace());
    let thread = client.thread();
    assert_eq!(client.run(&thread, "Hi"), "OK.");
    lab.pids();
}
