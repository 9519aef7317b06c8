//! Orders of frames that the protocol allows and the real server gives only by chance.

use crate::harness::*;

fn turn_result(id: &str) -> Json {
    json!({"turn": frames::turn(id, "inProgress")})
}

#[test]
fn a_whole_turn_may_precede_the_response_that_names_it() {
    for echoes_id in [true, false] {
        let scene = Scene::fake();
        scene.answering(
            "turn/start",
            || scene.send("hello"),
            |puppet, request| {
                let id = request.params["clientUserMessageId"].as_str().filter(|_| echoes_id);
                scene.feed([
                    scene.turn_started(),
                    scene.completed(frames::user_message("u", "hello", id)),
                    scene.completed(frames::agent_message("m", "Hi")),
                    scene.turn_completed("completed"),
                ]);
                puppet.reply(request, turn_result(TURN));
            },
        );

        assert_eq!(scene.types(&["turn."]), ["turn.started", "turn.completed"]);
        assert_eq!(scene.outline(), ["user: hello", "assistant: Hi"]);
        assert_like!(scene.state(), {"busy": false, "activeTurnId": null, "messages": [{"turnId": TURN}, {}]});
    }
}

#[test]
fn a_server_request_may_share_its_id_with_one_of_ours() {
    let scene = Scene::fake();
    scene.answering(
        "turn/start",
        || scene.send("hello"),
        |puppet, request| {
            let params = json!({"threadId": scene.id(), "turnId": TURN, "itemId": "call", "startedAtMs": 0});
            puppet.send(json!({"id": request.id, "method": "item/fileChange/requestApproval", "params": params}));
            puppet.reply(request, turn_result(TURN));
        },
    );

    assert_like!(scene.state(), {"activeTurnId": TURN, "approvals": [{"itemId": "call"}], "messages": [{"turnId": TURN}, {}]});
}

#[test]
fn a_refused_prompt_stays_without_a_turn() {
    let scene = Scene::fake();
    let send = || scene.chat().send_message("hello", None).refused();
    let error = scene.refusing("turn/start", send);

    assert_like!(error, {"code": "rejected", "rpcCode": -32600});
    assert_like!(scene.state(), {
        "busy": false, "error": error.message, "turns": [], "messages": [{"turnId": null}], "conversations": [{"status": "error"}],
    });
}

#[test]
fn a_steer_follows_the_turn_that_the_server_names() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started(), scene.delta("m", "Hi")]);
    let steer = || scene.chat().steer_message("Be brief", None).done();
    scene.replying("turn/steer", json!({"turnId": "other"}), steer);

    let state = scene.state();
    let steer = state["messages"].as_array().unwrap().iter().find(|message| message["kind"] == "steer");
    assert_like!(steer, {"turnId": "other", "metadata": {"turnId": "other"}});
    assert_like!(state, {"activeTurnId": "other", "busy": true});
}

#[test]
fn a_refused_steer_leaves_the_turn_running() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started()]);
    let steer = || scene.chat().steer_message("Be brief", None).refused();
    let error = scene.refusing("turn/steer", steer);

    assert_like!(scene.state(), {"activeTurnId": TURN, "busy": true, "error": error.message});
}

#[test]
fn text_for_a_turn_and_item_never_announced_still_shows() {
    let scene = Scene::fake();
    scene.feed([scene.delta("m", " finished.")]);
    assert_eq!(scene.types(&["turn.", "message."]), ["turn.started", "message.delta"]);

    scene.feed([scene.completed(frames::agent_message("m", "Working finished.")), scene.turn_completed("completed")]);
    assert_like!(scene.parts("text"), [{"text": "Working finished.", "phase": "final_answer"}]);
}

#[test]
fn a_completed_item_supplies_the_text_that_its_deltas_missed() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started(), scene.started(frames::agent_message("m", "")), scene.delta("m", "Hel")]);
    scene.feed([
        scene.completed(frames::agent_message("m", "Hello")),
        scene.completed(frames::agent_message("m", "Hello")),
    ]);

    assert_eq!(column(&scene.payloads("message.delta"), "/delta"), ["Hel", "lo"]);
    assert_eq!(scene.outline(), ["assistant streaming: Hello"]);
}

#[test]
fn nothing_reopens_a_finished_turn() {
    let scene = Scene::fake();
    let end = scene.turn_completed("completed");
    scene.feed([
        scene.turn_started(),
        scene.delta("m", "Hi"),
        end.clone(),
        scene.delta("m", "!"),
        scene.turn_started(),
        end,
    ]);

    assert_eq!(scene.types(&["turn."]), ["turn.started", "turn.completed"]);
    assert_like!(scene.state(), {"busy": false, "messages": [{"status": "complete"}], "turns": [{"status": "completed"}]});
}

#[test]
fn an_idle_status_frees_the_conversation_but_ends_no_turn() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started(), frames::status(scene.id(), "idle")]);

    assert_eq!(scene.types(&["turn."]), ["turn.started"]);
    assert_like!(scene.state(), {"busy": false, "activeTurnId": null, "turns": [{"status": "inProgress"}]});
}

#[test]
fn an_approval_that_resolves_after_its_turn_holds_the_queue_until_then() {
    let scene = Scene::fake();
    scene.feed([scene.turn_started()]);
    scene.ask_approval(json!({}));
    scene.send("next");
    scene.feed([scene.turn_completed("interrupted")]);
    assert_like!(scene.state(), {"busy": true, "queuedPrompts": [{}]});

    scene.feed([frames::notification("serverRequest/resolved", json!({"threadId": scene.id(), "requestId": 0}))]);
    assert_like!(scene.puppet().expect("turn/start").params, {"input": [{"text": "next"}]});
    assert_like!(scene.payloads("approval.resolved"), [{"reason": "server"}]);
    assert!(scene.replies().is_empty());
}

#[test]
fn a_compaction_within_a_turn_breaks_its_output() {
    let scene = Scene::fake();
    let item = json!({"type": "contextCompaction", "id": "c"});
    scene.feed([scene.turn_started(), scene.delta("a", "Before"), scene.started(item.clone())]);
    assert_eq!(scene.outline(), ["assistant: Before", "assistant compaction streaming: "]);

    scene.feed([scene.completed(item), scene.note("thread/compacted", json!({})), scene.delta("b", "After")]);
    assert_eq!(scene.outline(), ["assistant: Before", "assistant compaction: ", "assistant streaming: After"]);
}
