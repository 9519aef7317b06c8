//! A server on Windows, which the fake one plays, reached from another system.

use crate::harness::*;

const READINESS: &str = "windowsSandbox/readiness";
const SETUP: &str = "windowsSandbox/setupStart";

/// Connects to a server on Windows that answers `readiness` about its sandbox.
fn connected(readiness: Json) -> Scene {
    let scene = Setup::fake().unconnected();
    scene.puppet().hold(READINESS);
    scene.answering(
        "initialize",
        || scene.surface.connect().done(),
        |puppet, request| {
            let server = json!({
                "userAgent": "codex_surface/0.177.3", "codexHome": r"C:\Users\Zoë\.codex",
                "platformFamily": "windows", "platformOs": "windows",
            });
            puppet.reply(request, server);
            puppet.reply(&puppet.expect(READINESS), readiness);
        },
    );
    scene
}

fn statuses(scene: &Scene) -> Vec<String> {
    scene.payloads("windowsSandbox.statusChanged").iter().map(|sandbox| text(&sandbox["status"]).into()).collect()
}

/// Starts a set-up, which `end` then ends.
fn set_up(scene: &Scene, end: impl FnOnce()) -> Result<()> {
    let options = WindowsSandboxOptions::new().cwd(r"\\?\C:\my app\");
    let action = || scene.surface.set_up_windows_sandbox(WindowsSandboxMode::Elevated, options).outcome();
    scene.answering(SETUP, action, |puppet, request| {
        assert_eq!(request.params, json!({"mode": "elevated", "cwd": r"C:\my app"}));
        puppet.reply(request, json!({"started": true}));
        end();
    })
}

#[test]
fn the_host_is_told_of_a_missing_sandbox_and_sets_it_up() {
    let scene = connected(json!({"status": "notConfigured"}));
    assert_eq!(column(&scene.payloads("surface.diagnostic"), "/code"), ["windows_sandbox_missing"]);
    let read = || scene.surface.read_windows_sandbox().done().status;
    let status = scene.replying(READINESS, json!({"status": "notConfigured"}), read);
    assert_eq!(status, WindowsSandboxStatus::NotConfigured);
    assert!(scene.sent(SETUP).is_empty());

    let end = |outcome| scene.puppet().notify("windowsSandbox/setupCompleted", outcome);
    let declined = || end(json!({"mode": "elevated", "success": false, "error": "The user declined"}));
    let error = set_up(&scene, declined).unwrap_err();
    assert!(error.code == ErrorCode::Rejected && error.message.ends_with("The user declined"), "{error}");
    assert_eq!(statuses(&scene), ["notConfigured"]);

    let after_another = || {
        end(json!({"mode": "unelevated", "success": false, "error": null}));
        end(json!({"mode": "elevated", "success": true, "error": null}));
    };
    set_up(&scene, after_another).unwrap();
    // The real server gives its first answer until it is restarted.
    assert_eq!(scene.replying(READINESS, json!({"status": "notConfigured"}), read), WindowsSandboxStatus::Ready);
    assert_eq!(statuses(&scene), ["notConfigured", "ready"]);
}

#[test]
fn a_set_up_ends_if_it_never_starts_or_the_server_is_lost() {
    let scene = connected(json!({"status": "updateRequired"}));
    assert_eq!(statuses(&scene), ["updateRequired"]);
    let action = || scene.surface.set_up_windows_sandbox(WindowsSandboxMode::Unelevated, None).refused().code;
    assert_eq!(scene.replying(SETUP, json!({"started": false}), action), ErrorCode::Rejected);
    assert_eq!(set_up(&scene, || scene.puppet().exit(1)).unwrap_err().code, ErrorCode::ConnectionLost);
}

#[test]
fn a_status_from_a_newer_server_fails_only_the_reading() {
    let scene = connected(json!({"status": "newer"})).beyond_the_schema();
    let read = || scene.surface.read_windows_sandbox().refused().code;
    assert_eq!(scene.replying(READINESS, json!({"status": "newer"}), read), ErrorCode::ProtocolError);
    assert!(statuses(&scene).is_empty());
}

#[test]
fn a_server_on_another_system_needs_no_sandbox_and_has_no_windows_paths() {
    let scene = Scene::real();
    assert_eq!(scene.surface.read_windows_sandbox().done().status, WindowsSandboxStatus::NotNeeded);
    let error = scene.surface.set_up_windows_sandbox(WindowsSandboxMode::Elevated, None).refused();
    assert_eq!(error.code, ErrorCode::InvalidState);
    assert!(scene.sent(READINESS).is_empty() && scene.sent(SETUP).is_empty());

    let attached = SendOptions::new().attachments(vec![Attachment::file(r"C:\notes.txt")]);
    let start = scene.surface.start_conversation(CreateOptions::new().cwd(r"C:\app"));
    for error in [start.refused(), scene.chat().send_message("Read it", attached).refused()] {
        assert!(error.code == ErrorCode::InvalidArgument && error.message.contains("a Windows path"), "{error}");
    }
}

#[test]
fn directories_attachments_and_file_activity_keep_the_servers_spelling() {
    let scene = connected(json!({"status": "ready"})).without_reloading();
    let chat = scene.surface.start_conversation(CreateOptions::new().cwd(r"\\?\C:\my app\")).done();
    assert_eq!(scene.sent("thread/start")[0]["cwd"], r"C:\my app");

    let attached = SendOptions::new().attachments(vec![Attachment::image(r"D:\shots\é 1.png")]);
    let turn = frames::turn_started(chat.id(), TURN)["params"]["turn"].take();
    scene.replying("turn/start", json!({"turn": turn}), || chat.send_message("Look", attached).done());
    assert_eq!(scene.sent("turn/start")[0]["input"][1]["path"], r"D:\shots\é 1.png");
    let shown = json!(chat.snapshot().messages[0].parts).to_string();
    assert!(shown.contains("file:///D:/shots/%C3%A9%201.png") && shown.contains(r#""name":"é 1.png""#), "{shown}");

    let paths = [r"C:\my app\a.rs", "src/b.rs", r"..\c.rs", r"\\?\C:\my app\d.rs", r"\\nas\share\e.rs"];
    let changes = paths.map(|path| json!({"path": path, "kind": {"type": "add"}, "diff": "x\r\n"}));
    let patch = json!({"type": "fileChange", "id": "patch", "status": "completed", "changes": changes});
    scene.feed([
        frames::turn_started(chat.id(), TURN),
        frames::item_completed(chat.id(), TURN, patch),
        frames::turn_completed(chat.id(), TURN, "completed"),
    ]);
    let expected = [r"C:\my app\a.rs", r"C:\my app\src\b.rs", r"C:\c.rs", r"C:\my app\d.rs", r"\\nas\share\e.rs"];
    assert_eq!(column(&scene.payloads("file.activity"), "/path"), expected);
    assert!(statuses(&scene).is_empty() && scene.diagnostics().is_empty());
}
