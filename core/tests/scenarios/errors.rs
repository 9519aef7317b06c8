//! Turns that fail or retry, and what a newer or unhappy server sends.

use std::sync::mpsc;

use crate::harness::*;

#[test]
fn a_failed_turn_ends_once_and_the_next_one_works() {
    let scene = Scene::real();
    for status in [400, 401, 429, 500] {
        let turn = scene.play(&format!("scenario:http:{status}"));

        let of_turn = |kind| scene.all(kind).into_iter().filter(|event| event["turnId"] == turn).collect::<Vec<_>>();
        let last = of_turn("turn.error").pop().unwrap()["payload"].take();
        assert_like!(last, {"willRetry": false});
        assert_like!(of_turn("turn.completed"), [{"payload": {"status": "failed", "error": last["error"]}}]);
        assert_like!(scene.state(), {"busy": false, "error": last["error"]["message"], "conversations": [{"status": "error"}]});
    }
    assert_eq!(scene.outline().len(), 4, "a turn with no output leaves only its prompt");

    scene.play("hello");
    assert_like!(scene.state(), {"error": null, "threadStatus": {"type": "idle"}, "conversations": [{"status": "idle"}]});
}

#[test]
fn a_retried_stream_shows_its_answer_once() {
    let scene = Scene::real();
    scene.play("scenario:flaky");

    assert_like!(scene.payloads("turn.error"), [{"willRetry": true, "error": {"codexErrorInfo": {"responseStreamDisconnected": {}}}}]);
    assert_eq!(column(&scene.payloads("message.delta"), "/delta"), ["O", "O", "K."]);
    assert_eq!(scene.outline()[1], "assistant: OK.");
    assert_like!(scene.state(), {"error": null, "turns": [{"status": "completed", "error": null, "willRetry": false}]});
}

#[test]
fn a_stream_that_stays_cut_keeps_its_last_text_as_an_error() {
    let scene = Scene::real();
    scene.play("scenario:cut");
    assert_like!(scene.payloads("turn.error"), [{"willRetry": true}, {"willRetry": false}]);
    assert_eq!(scene.outline()[1], "assistant error: O");

    scene.play("scenario:failed:context_length_exceeded");
    assert_like!(scene.state()["turns"][1], {"status": "failed", "error": {"codexErrorInfo": "contextWindowExceeded"}});
}

#[test]
fn unknown_methods_items_and_values_never_fail_a_turn() {
    let (sender, unknown) = mpsc::channel();
    let scene = Setup::fake().host(|host| host.on_unknown_notification(move |note| sender.send(note).unwrap())).start();
    let scene = scene.beyond_the_schema();
    let mut message = frames::agent_message("m", "Hi");
    message["phase"] = "aside".into();
    scene.feed([
        scene.turn_started(),
        scene.note("item/hologram/delta", json!({"size": 3})),
        scene.started(json!({"type": "hologram", "id": "h"})),
        scene.note("item/agentMessage/delta", json!({"itemId": 7, "delta": null})),
        scene.completed(message),
        scene.turn_completed("melted"),
    ]);

    assert_like!(unknown.recv_timeout(DEADLINE).unwrap(), {"method": "item/hologram/delta", "params": {"size": 3}});
    assert!(scene.diagnostics().contains("hologram"));
    assert_like!(scene.parts("text"), [{"text": "Hi", "phase": null}]);
    assert_like!(scene.state(), {"busy": false, "turns": [{"status": "failed"}]});
}

#[test]
fn a_request_that_the_surface_cannot_serve_is_refused_at_once() {
    let scene = Scene::fake();
    let no_questions =
        json!({"threadId": scene.id(), "turnId": TURN, "itemId": "q", "questions": [], "isBlocking": true});
    let requests = [
        ("account/chatgptAuthTokens/refresh", json!({"reason": "unauthorized"})),
        ("item/tool/requestUserInput", no_questions),
        (
            "item/tool/call",
            json!({"threadId": scene.id(), "turnId": TURN, "callId": "c", "tool": "missing", "arguments": {}}),
        ),
    ];
    for (method, params) in requests {
        let id = scene.puppet().request(method, params);
        assert_like!(scene.puppet().response(&id), {"error": {"code": -32601}});
        assert!(scene.diagnostics().contains(method), "{method}");
    }
    assert_like!(scene.state(), {"clientRequests": []});
}
