//! Commands, patches and the server's other tools, with the file activity that they cause.

use crate::harness::*;

fn label(part: &Json) -> Json {
    serde_json::from_str(part["statusText"].as_str().unwrap()).unwrap()
}

/// Each `file.activity` as "action path status", with paths relative to the workspace.
fn activity(scene: &Scene) -> Vec<String> {
    let line = |one: &Json| {
        let path = text(&one["path"]).strip_prefix(&scene.path("")).expect("an absolute path");
        format!("{} {path} {}", text(&one["action"]), text(&one["status"]))
    };
    scene.payloads("file.activity").iter().map(line).collect()
}

#[test]
fn commands_stream_output_and_report_the_files_they_read() {
    let scene = Scene::real();
    scene.play("scenario:shell");

    let tools = scene.parts("tool");
    assert_like!(tools, [
        {"kind": "command", "status": "completed", "body": "line 1\nline 2\nline 3\n", "output": {"exitCode": 0}},
        {"status": "completed", "body": "one\ntwo\n"},
        {"status": "completed", "body": "one\ninner\n", "input": {"cwd": scene.path("sub")}},
        {"status": "failed", "output": {"exitCode": 1}},
        {"status": "completed"},
    ]);
    assert_like!(tools.iter().map(label).collect::<Json>(), [
        {"source": "codex", "action": "run", "phase": "completed"},
        {"action": "read", "params": {"names": ["notes.txt"], "target": "notes.txt"}},
        {"action": "read", "params": {"target": "notes.txt, inner.txt"}},
        {"action": "read", "phase": "failed"},
        {"action": "explore", "params": {"actions": ["listFiles", "search"], "target": "sub, notes.txt"}},
    ]);
    assert_eq!(scene.types(&["tool.started", "tool.completed"]), ["tool.started", "tool.completed"].repeat(5));
    let updates = scene.payloads("tool.updated");
    let streamed: Vec<_> = updates.into_iter().filter(|one| one["update"]["itemId"] == tools[0]["id"]).collect();
    // How much of the output's start the server leaves unstreamed depends on the machine's speed.
    assert!(text(&tools[0]["body"]).ends_with(&column(&streamed, "/update/bodyDelta").concat()), "{streamed:?}");
    assert_eq!(
        activity(&scene),
        [
            "read notes.txt running",
            "read notes.txt completed",
            "read notes.txt running",
            "read sub/inner.txt running",
            "read notes.txt completed",
            "read sub/inner.txt completed",
            "read missing.txt running",
            "read missing.txt failed",
        ]
    );
}

#[test]
fn a_background_command_reports_after_its_turn_without_reopening_it() {
    let scene = Scene::real();
    let turn = scene.play("scenario:background");
    let late = scene.next("tool.completed");

    assert_like!(late, {"turnId": turn, "payload": {"messageId": format!("assistant-{turn}")}});
    assert_like!(scene.parts("tool"), [{"status": "completed", "body": "early\nlate\n", "output": {"exitCode": 0}}]);
    assert_eq!(scene.outline()[1], "assistant: <command completed> | Done.");
    assert_eq!(scene.types(&["turn."]), ["turn.started", "turn.completed"]);
    assert_like!(scene.state(), {"busy": false, "activeTurnId": null, "turns": [{"status": "completed"}]});
}

#[test]
fn an_interactive_command_is_one_part() {
    let scene = Scene::real();
    scene.play("scenario:stdin");

    assert!(text(&scene.next("tool.completed")["payload"]["toolPart"]["body"]).contains("hello you"));
    assert_eq!(scene.outline()[1], "assistant: <command completed> | Done.");
}

#[test]
fn an_interrupt_fails_the_running_command_and_keeps_its_output() {
    let scene = Scene::real();
    scene.send("scenario:sleep");
    assert!(text(&scene.next("tool.updated")["payload"]["update"]["bodyDelta"]).starts_with("waiting\n"));
    scene.chat().interrupt().done();

    assert_like!(scene.next("turn.completed"), {"payload": {"status": "interrupted"}});
    assert_like!(scene.parts("tool"), [{"status": "failed"}]);
    let mut lines = Vec::from_iter(text(&scene.parts("tool")[0]["body"]).lines().map(str::to_owned));
    lines.dedup();
    assert_eq!(lines, ["waiting"]);
    assert_eq!(label(&scene.parts("tool")[0])["phase"], "failed");

    // The server reports the command's end before or after the turn's.
    let completed = scene.find("the command's end", |event| event["type"] == "tool.completed");
    assert_like!(completed, {"payload": {"toolPart": {"status": "failed"}}});
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "interrupted"}]});
}

#[test]
fn a_write_that_the_sandbox_refuses_changes_no_file() {
    let scene = Setup::real().create(CreateOptions::new().permission_mode(PermissionMode::ReadOnly)).start();
    scene.play("scenario:write");

    assert!(!scene.exists("made.txt"));
    assert!(scene.types(&["approval.", "file."]).is_empty());
    // The server makes an item only if the refusal is slow.
    assert!(scene.parts("tool").iter().all(|part| part["status"] == "failed"));
    assert_like!(scene.parts("text"), [{"text": "Done."}]);
}

#[test]
fn patches_report_creates_and_edits_but_not_deletes() {
    let scene = Scene::real();
    scene.play("scenario:patch");

    let (new, moved) = (scene.path("new.txt"), scene.path("moved.txt"));
    let tools = scene.parts("tool");
    let bodies = [format!("add {new}"), format!("update {new}"), format!("update {new}"), format!("delete {moved}")];
    assert_eq!(column(&tools, "/body"), bodies);
    assert_like!(tools[2], {"title": "1 file change", "input": {"changes": [{"kind": {"move_path": moved}}]}});
    assert_like!(tools.iter().map(label).collect::<Json>(), [
        {"action": "create", "params": {"addedLines": 1, "removedLines": 0, "path": new, "target": "new.txt"}},
        {"action": "edit", "params": {"addedLines": 1, "removedLines": 1}},
        {"action": "edit", "params": {"addedLines": 1, "removedLines": 1}},
        {"action": "delete", "params": {"addedLines": 0, "removedLines": 1}},
    ]);
    let edit = ["edit new.txt running", "edit new.txt completed"];
    let renaming = [edit[0], "create moved.txt running", edit[1], "create moved.txt completed"];
    assert_eq!(
        activity(&scene),
        [&["create new.txt running", "create new.txt completed"], &edit, &renaming[..]].concat()
    );
    assert_eq!(
        scene.types(&["tool.", "file."])[..4],
        ["tool.started", "file.activity", "tool.completed", "file.activity"]
    );
}

#[test]
fn the_diff_covers_one_turn_and_a_patch_that_does_not_apply_leaves_nothing() {
    let scene = Scene::real();
    let turn = scene.play("scenario:patch-many");

    let diff = json!({"turnId": turn, "addedLines": 2, "removedLines": 0});
    assert_like!(scene.next("conversation.diffUpdated"), {"payload": {"diff": diff}});
    assert_like!(scene.state(), {"turnGitDiff": diff});
    assert_like!(label(&scene.parts("tool")[0]), {"params": {"path": null, "target": "notes.txt, z.txt"}});

    scene.play("scenario:patch-invalid");
    assert_like!(scene.parts("tool"), [{"title": "2 file changes"}]);
    assert_like!(scene.state(), {"turnGitDiff": null});
}

#[test]
fn a_streamed_patch_shows_before_its_item_starts() {
    let config = json!({"features.apply_patch_streaming_events": true});
    let scene = Setup::real().create(CreateOptions::new().config(object(config))).start();
    scene.play("scenario:patch-many");

    assert_eq!(scene.types(&["tool."])[0], "tool.updated");
    assert_like!(scene.payloads("tool.updated")[0], {"update": {"fallbackToolPart": {"kind": "fileChange", "status": "running"}}});
    let mut seen = activity(&scene);
    seen.sort();
    assert_eq!(
        seen,
        ["create z.txt completed", "create z.txt running", "edit notes.txt completed", "edit notes.txt running"]
    );
    assert_like!(scene.parts("tool"), [{"title": "2 file changes", "status": "completed"}]);
}

#[test]
fn mcp_calls_show_their_result_or_their_failure() {
    let scene = Setup::with_mcp().start();
    scene.play("scenario:mcp:echo");
    scene.play("scenario:mcp:fail");

    assert_like!(scene.parts("tool"), [
        {
            "kind": "mcp", "title": "demo.echo", "status": "completed", "body": "hi", "input": {"text": "hi"},
            "output": {"content": [{"text": "hi"}]}, "metadata": {"server": "demo", "tool": "echo"},
        },
        {"title": "demo.fail", "status": "failed", "body": "hi"},
    ]);
    assert_eq!(scene.types(&["tool."]), ["tool.started", "tool.completed"].repeat(2));
}

#[test]
fn a_web_search_gains_its_query_when_it_ends() {
    let scene = Scene::real();
    scene.play("scenario:web-search");

    assert_like!(scene.payloads("tool.started"), [{"toolPart": {"title": "Web search", "body": "web search"}}]);
    assert_like!(scene.parts("tool"), [{"body": "rust event sdk", "input": {"type": "search"}}]);
    assert_eq!(scene.outline()[1], "assistant: <webSearch completed> | Found it.");
}

#[test]
fn a_viewed_image_follows_its_tool_part() {
    let scene = Scene::real();
    scene.play("scenario:image");

    assert!(
        scene.types(&["tool.", "message.updated"]).windows(2).any(|pair| pair == ["tool.completed", "message.updated"])
    );
    assert_eq!(scene.outline()[1], "assistant: <dynamic completed> | <media> | Done.");
    assert_like!(scene.parts("media"), [{"phase": "commentary", "media": {"title": "Viewed image"}}]);
    let url = url::Url::parse(text(&scene.parts("media")[0]["media"]["url"])).unwrap();
    assert_eq!(url.to_file_path().unwrap(), std::path::Path::new(&scene.path("pixel.png")));
}

#[test]
fn code_mode_shows_the_inner_tools() {
    let scene = Setup::real().create(CreateOptions::new().model("scripted-code-mode")).start();
    scene.play("scenario:code-mode");

    assert_eq!(scene.outline()[1], "assistant: <command completed> | <fileChange completed> | Done.");
    assert_eq!(
        activity(&scene),
        ["read notes.txt running", "read notes.txt completed", "create js.txt running", "create js.txt completed",]
    );
}
