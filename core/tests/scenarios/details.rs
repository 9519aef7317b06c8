//! The typed details of commands and patches, typing into a command, and the commands that outlive a turn.

use crate::harness::*;

/// Has the agent leave a command running, and returns the id of its part.
fn leave_running(scene: &Scene, command: &str) -> Id {
    scene.play(&format!("scenario:tool:exec_command:{}", json!({"cmd": command, "tty": true, "yield_time_ms": 250})));
    text(&scene.parts("tool").pop().unwrap()["id"]).into()
}

#[test]
fn a_command_says_what_ran_where_and_how_it_ended() {
    let scene = Scene::real();
    let script = r#"echo "it's" | tr a-z A-Z; exit 3"#;
    scene.play(&format!("scenario:exec:{script}"));

    let part = scene.parts("tool").remove(0);
    let cwd = scene.lab().workspace();
    assert_like!(part["command"], {"command": part["title"], "bareCommand": script, "cwd": cwd, "exitCode": 3});
    assert_ne!(part["title"], script);
    assert!(part["command"]["durationMs"].is_u64());
    assert_eq!(part.to_string().matches("IT'S").count(), 1, "the output is in the body alone: {part}");
    assert_like!(scene.payloads("tool.started"), [{"toolPart": {"command": {"bareCommand": script, "exitCode": null}}}]);
}

#[test]
fn a_patch_lists_its_files_with_their_diffs() {
    let scene = Scene::real();
    scene.play("scenario:patch");

    let (new, moved) = (scene.path("new.txt"), scene.path("moved.txt"));
    let files: Json = scene.parts("tool").iter().map(|part| part["fileChanges"].clone()).collect();
    assert_eq!(
        files,
        json!([
            [{"kind": "add", "path": new, "addedLines": 1, "removedLines": 0,
              "diff": format!("--- /dev/null\n+++ {new}\n@@ -0,0 +1,1 @@\n+alpha\n")}],
            [{"kind": "update", "path": new, "addedLines": 1, "removedLines": 1,
              "diff": format!("--- {new}\n+++ {new}\n@@ -1 +1 @@\n-alpha\n+beta\n")}],
            [{"kind": "update", "path": new, "movedTo": moved, "addedLines": 1, "removedLines": 1,
              "diff": format!("--- {new}\n+++ {moved}\n@@ -1 +1 @@\n-beta\n+pi\n")}],
            [{"kind": "delete", "path": moved, "addedLines": 0, "removedLines": 1,
              "diff": format!("--- {moved}\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-pi\n")}],
        ])
    );
}

#[test]
fn a_patch_shows_its_files_while_it_is_written() {
    let config = vec!["features.apply_patch_streaming_events = true".into()];
    let scene = Setup::lab(LabOptions { config, ..LabOptions::default() }).start();
    scene.play("scenario:patch-many");
    assert_like!(scene.payloads("tool.updated")[0]["update"]["fileChanges"], [{"kind": "add", "path": "z.txt"}]);
    assert_like!(scene.parts("tool"), [{"fileChanges": [{"path": scene.path("notes.txt")}, {"path": scene.path("z.txt")}]}]);
}

#[test]
fn typing_into_a_command_is_approved_as_such_and_shown_on_its_part() {
    let scene = Scene::real();
    scene.send("scenario:stdin:escalated");
    let [run, typing] = [(); 2].map(|()| {
        let approval = scene.next("approval.requested")["payload"]["approval"].take();
        scene.chat().resolve_approval(text(&approval["id"]), ApprovalDecision::Approve, None).done();
        approval
    });
    scene.next("tool.completed");
    scene.next("turn.completed");

    assert_like!(run, {"typesIntoTerminal": null, "bareCommand": "read name; echo hello $name"});
    assert_like!(typing, {"typesIntoTerminal": true, "bareCommand": null, "itemId": run["itemId"]});
    assert_like!(scene.payloads("terminal.input"), [{"itemId": run["itemId"], "input": "you\n"}]);
    assert_like!(scene.parts("tool"), [{"command": {"terminalInput": ["you\n"], "exitCode": 0}}]);
}

#[test]
fn what_a_later_turn_types_goes_to_the_part_of_the_turn_that_began_the_command() {
    let scene = Scene::real();
    let item = leave_running(&scene, "read name; echo hello $name");
    let session: u64 = text(&scene.parts("tool")[0]["metadata"]["processId"]).parse().unwrap();
    scene.play(&format!("scenario:tool:write_stdin:{}", json!({"session_id": session, "chars": "late\n"})));
    scene.next("tool.completed");

    assert_like!(scene.all("terminal.input"), [{"turnId": scene.state()["turnIds"][0]}]);
    assert_like!(scene.parts("tool"), [{"id": item, "status": "completed", "command": {"terminalInput": ["late\n"]}}]);
}

#[test]
fn background_commands_are_listed_and_ended() {
    let scene = Scene::real();
    let [first, second, third] = ["sleep 301", "sleep 302", "sleep 303"].map(|command| leave_running(&scene, command));
    let listed = || {
        let mut listed = scene.chat().list_background_commands().done();
        listed.sort_by(|one, other| one.command.cmp(&other.command));
        listed
    };
    assert_like!(listed(), [
        {"itemId": first, "command": "sleep 301", "cwd": scene.lab().workspace()}, {"itemId": second}, {"itemId": third},
    ]);

    scene.chat().end_background_commands(vec![]).done();
    scene.chat().end_background_commands(vec![second, "ended-long-ago".into()]).done();
    assert_like!(listed(), [{"itemId": first}, {"itemId": third}]);
    assert_eq!(column(&scene.parts("tool"), "/status"), ["running", "failed", "running"]);

    scene.chat().end_background_commands(None).done();
    assert_like!(listed(), []);
    assert_eq!(column(&scene.parts("tool"), "/status"), ["failed"; 3]);
    (0..3).for_each(|_| drop(scene.next("tool.completed")));
}
