//! What an interrupt ends, and what it leaves running.

use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::sync::mpsc;

use crate::harness::*;

/// Keeps the pipe `alive` open in a shell and its child for as long as either lives.
const HOLD_PIPE: &str = "exec 3>alive; sleep 300";

fn unsandboxed(model: &str) -> Scene {
    let scene =
        Setup::real().create(CreateOptions::new().approval_preset(ApprovalPreset::FullAccess).model(model)).start();
    assert!(Command::new("mkfifo").arg(scene.path("alive")).status().unwrap().success());
    scene
}

fn within_deadline<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(DEADLINE).expect(what)
}

/// Waits until [`HOLD_PIPE`] runs, and returns a function that waits until its processes are gone.
fn running_command(scene: &Scene) -> impl FnOnce() + use<> {
    let path = scene.path("alive");
    let mut pipe = within_deadline("the command starts", move || File::open(path).unwrap());
    scene.find("the command's part", |event| event["payload"]["toolPart"]["title"].to_string().contains("alive"));
    move || drop(within_deadline("the command ends", move || pipe.read_to_end(&mut Vec::new())))
}

fn terminals(scene: &Scene, id: &str) -> Vec<Json> {
    list(&scene.surface.request("thread/backgroundTerminals/list", json!({"threadId": id})).done()["data"]).to_vec()
}

fn child_of(scene: &Scene, kind: &str) -> Json {
    scene.find(kind, |event| event["type"] == kind && event["conversationId"] != scene.id())
}

#[test]
fn it_ends_the_turns_commands_and_leaves_those_of_earlier_turns() {
    let scene = unsandboxed("scripted").without_reloading();
    scene.play(r#"scenario:tool:exec_command:{"cmd":"sleep 301","yield_time_ms":250}"#);
    scene.send(&format!("scenario:exec:{HOLD_PIPE}"));
    let has_ended = running_command(&scene);
    scene.chat().interrupt().done();

    assert_like!(terminals(&scene, scene.id()), [{"command": "sleep 301"}]);
    assert_like!(scene.next("turn.completed")["payload"], {"status": "interrupted", "runningItemIds": null});
    assert_like!(scene.parts("tool"), [{"status": "running"}, {"status": "failed"}]);
    has_ended();
    scene.next("tool.completed");
}

#[test]
fn a_time_out_and_a_dropped_stream_end_the_command_too() {
    // The server reports the second command's end in its own time, or never if the time-out came before the command.
    let scene = unsandboxed("scripted").without_reloading();
    let stream = scene.chat().stream(format!("scenario:exec:{HOLD_PIPE}"), None);
    let has_ended = running_command(&scene);
    drop(stream);
    has_ended();
    scene.next("turn.completed");
    scene.next("tool.completed");

    let error = scene.chat().run("scenario:exec:sleep 302", TurnOptions::new().timeout_ms(1500_u64)).refused();
    assert_eq!(error.code, ErrorCode::Timeout);
    assert_like!(scene.next("turn.completed")["payload"], {"status": "interrupted"});
    assert_like!(terminals(&scene, scene.id()), []);
}

#[test]
fn a_command_that_was_approved_is_ended() {
    let scene = Scene::real();
    assert!(Command::new("mkfifo").arg(scene.path("alive")).status().unwrap().success());
    scene.send(&format!("scenario:ask:{HOLD_PIPE}"));
    let approval = scene.next("approval.requested")["payload"]["approval"].take();
    scene.chat().resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None).done();
    let has_ended = running_command(&scene);
    scene.chat().interrupt().done();
    has_ended();
    for kind in ["tool.completed", "turn.completed"] {
        scene.find(kind, |event| event["type"] == kind);
    }
}

#[test]
fn a_command_that_is_kept_runs_on_and_its_part_says_so_until_it_ends() {
    let scene = unsandboxed("scripted");
    scene.send(&format!("scenario:exec:{HOLD_PIPE}"));
    let has_ended = running_command(&scene);
    scene.chat().interrupt_with(InterruptOptions::new().keep_commands(true)).done();
    let running = scene.next("turn.completed")["payload"]["runningItemIds"].take();

    assert_like!(terminals(&scene, scene.id()), [{"itemId": running[0]}]);
    assert_like!(scene.parts("tool"), [{"id": running[0], "status": "running"}]);
    scene.surface.request("thread/backgroundTerminals/clean", json!({"threadId": scene.id()})).done();
    has_ended();
    scene.next("tool.completed");
    assert_like!(scene.parts("tool"), [{"status": "failed"}]);
}

#[test]
fn a_command_that_the_server_neither_completes_nor_lists_does_not_run_for_ever() {
    let scene = Scene::fake().beyond_the_schema();
    let command =
        json!({"type": "commandExecution", "id": "call", "command": "ls", "processId": "1", "status": "inProgress"});
    scene.feed([scene.turn_started(), scene.started(command), scene.turn_completed("completed")]);

    assert_like!(scene.next("tool.updated")["payload"], {"update": {"itemId": "call", "status": "completed"}});
    assert_like!(scene.parts("tool"), [{"status": "completed"}]);
}

#[test]
fn it_ends_sub_agents_and_resolves_their_approvals() {
    for (model, scenario) in [("scripted", "subagent"), ("scripted-agents-v2", "subagent-v2")] {
        let scene = Setup::real().create(CreateOptions::new().model(model)).start();
        scene.send(&format!("scenario:{scenario}:approval"));
        let approval = child_of(&scene, "approval.requested")["payload"]["approval"].take();
        scene.chat().interrupt().done();

        assert_like!(child_of(&scene, "turn.completed")["payload"], {"status": "interrupted"});
        assert_like!(child_of(&scene, "approval.resolved")["payload"], {"reason": "server"});
        let late = scene.surface.resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None);
        assert_eq!(late.refused().code, ErrorCode::NotFound);
        assert_like!(scene.next("turn.completed")["payload"], {"status": "interrupted"});
    }
}

#[test]
fn it_ends_a_sub_agents_command() {
    let scene = unsandboxed("scripted-agents-v2");
    scene.send("scenario:subagent-v2:sleep");
    let child = child_of(&scene, "tool.updated")["conversationId"].take();
    scene.chat().interrupt().done();

    assert_like!(terminals(&scene, text(&child)), []);
    assert_like!(child_of(&scene, "tool.completed")["payload"], {"toolPart": {"status": "failed"}});
    scene.next("turn.completed");
}

#[test]
fn a_sub_agent_that_starts_just_after_the_interrupt_is_stopped() {
    let scene = Scene::fake().beyond_the_schema();
    scene.feed([scene.turn_started()]);
    scene.replying("turn/interrupt", json!({}), || scene.chat().interrupt().done());
    let mut late = frames::turn_started("child", "child-turn");
    late["params"]["turn"]["rootTurnId"] = TURN.into();
    scene.feed([scene.turn_completed("interrupted"), late]);

    assert_like!(scene.sent("turn/interrupt")[..2], [{"turnId": TURN}, {"threadId": "child", "turnId": "child-turn"}]);
}

#[test]
fn an_interrupt_straight_after_the_start_is_answered_stops_the_turn() {
    let scene = Scene::real().without_reloading();
    for _ in 0..5 {
        scene.send("scenario:hold:never");
        scene.chat().interrupt().done();
        assert_like!(scene.next("turn.completed")["payload"], {"status": "interrupted"});
    }
}

/// Tells when it is made and when it is dropped.
struct Working(mpsc::Sender<&'static str>);

impl Working {
    async fn for_ever<T>(reports: mpsc::Sender<&'static str>) -> T {
        reports.send("began").unwrap();
        let _working = Self(reports);
        std::future::pending().await
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        self.0.send("cancelled").unwrap();
    }
}

#[test]
fn it_cancels_a_host_tool() {
    let (reports, heard) = mpsc::channel();
    let tool = ToolDefinition::new("lookup", "Looks up a key", json!({"type": "object"}));
    let run = move |_| Working::for_ever::<Result<String, String>>(reports.clone());
    let scene = Setup::real().host(|host| host.async_tool(tool, run)).start();
    scene.send("scenario:dynamic-tool");
    assert_eq!(heard.recv_timeout(DEADLINE), Ok("began"));
    scene.chat().interrupt().done();
    assert_eq!(heard.recv_timeout(DEADLINE), Ok("cancelled"));
    scene.next("turn.completed");
}

#[test]
fn it_cancels_a_handler_and_a_typed_run_says_that_it_was_interrupted() {
    let (scene, (reports, heard)) = (Scene::real(), mpsc::channel());
    let handlers = RunHandlers::new().on_approval(move |_| Working::for_ever::<ApprovalDecision>(reports.clone()));
    let options = TurnOptions::new().output_schema(json!({"type": "object"}));
    std::thread::scope(|scope| {
        let run = scope.spawn(|| scene.chat().run_with("scenario:approval", options, handlers).done());
        assert_eq!(heard.recv_timeout(DEADLINE), Ok("began"));
        scene.chat().interrupt().done();
        assert_eq!(heard.recv_timeout(DEADLINE), Ok("cancelled"));
        assert_like!(run.join().unwrap(), {"status": "interrupted", "output": null});
    });
    assert_like!(scene.next("approval.resolved")["payload"], {"reason": "server"});
}
