//! Orders of frames that the protocol allows and the real server gives only by chance.

use std::time::Duration;

use super::rig::*;

#[test]
fn a_whole_turn_may_precede_the_response_that_names_it() {
    for echoes_id in [true, false] {
        let mut rig = Rig::new();
        let progress = rig.run("hello");
        let id = rig.request("turn/start")["params"]["clientUserMessageId"].clone();
        let echo = frames::user_message("u", "hello", id.as_str().filter(|_| echoes_id));
        rig.feed([
            turn_started(),
            completed(echo),
            completed(frames::agent_message("m", "Hi")),
            turn_completed("completed"),
        ]);
        rig.accept_start(TURN);

        assert_eq!(rig.types("turn."), ["turn.started", "turn.completed"]);
        assert_eq!(rig.outline(), ["user: hello", "assistant: Hi"]);
        assert_like!(rig.state(), {"busy": false, "activeTurnId": null, "messages": [{"id": id, "turnId": TURN}, {}]});
        assert_eq!(progress.ended_turn().unwrap().messages.len(), 2);
    }
}

#[test]
fn a_server_request_may_share_its_id_with_one_of_ours() {
    let mut rig = Rig::new();
    let sent = rig.send("hello");
    rig.feed([approval_request(&rig.request("turn/start")["id"])]);
    rig.accept_start(TURN);

    outcome(sent).unwrap();
    assert_like!(rig.state(), {"activeTurnId": TURN, "approvals": [{"itemId": "call"}], "messages": [{"turnId": TURN}, {}]});
}

#[test]
fn a_refused_prompt_stays_without_a_turn() {
    let mut rig = Rig::new();
    let sent = rig.send("hello");
    rig.refuse("turn/start", -32600, "Not now");

    let error = outcome(sent).unwrap_err();
    assert_like!(error, {"code": "rejected", "rpcCode": -32600});
    assert_like!(rig.state(), {
        "busy": false, "error": error.message, "turns": [], "messages": [{"turnId": null}], "conversations": [{"status": "error"}],
    });
}

#[test]
fn a_steer_follows_the_turn_that_the_server_names() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), delta("m", "Hi")]);
    rig.host(|it| it.steer(prompt("Be brief"))).unwrap();
    rig.reply("turn/steer", json!({"turnId": "other"}));

    let steer = rig.engine.view(THREAD).messages.iter().find(|message| message.kind == Some(MessageKind::Steer));
    assert_like!(steer, {"turnId": "other", "metadata": {"turnId": "other"}});
    assert_like!(rig.state(), {"activeTurnId": "other", "busy": true});
}

#[test]
fn a_refused_steer_leaves_the_turn_running() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    let steered = rig.host(|it| it.steer(prompt("Be brief"))).unwrap();
    rig.refuse("turn/steer", -32600, "Not now");

    assert_like!(rig.state(), {"activeTurnId": TURN, "busy": true, "error": outcome(steered).unwrap_err().message});
}

#[test]
fn nothing_reopens_a_finished_turn() {
    let (mut rig, end) = (Rig::new(), turn_completed("completed"));
    rig.feed([turn_started(), delta("m", "Hi"), end.clone(), delta("m", "!"), turn_started(), end]);

    assert_eq!(rig.types("turn."), ["turn.started", "turn.completed"]);
    assert_like!(rig.state(), {"busy": false, "messages": [{"status": "complete"}], "turns": [{"status": "completed"}]});
}

#[test]
fn an_idle_status_frees_the_conversation_but_ends_no_turn() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), idle()]);

    assert_eq!(rig.types("turn."), ["turn.started"]);
    assert_like!(rig.state(), {"busy": false, "activeTurnId": null, "turns": [{"status": "inProgress"}]});
}

#[test]
fn a_turn_that_goes_idle_unreported_ends_as_the_server_has_it() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), idle()]);
    rig.pass(Duration::from_millis(500));
    rig.refuse("thread/turns/list", -32603, "Not now");
    rig.pass(Duration::from_secs(1));
    rig.reply("thread/turns/list", json!({"data": [frames::turn(TURN, "failed")]}));
    rig.feed([turn_completed("completed")]);

    assert_like!(rig.payloads("turn.completed"), [{"status": "failed", "error": {"message": "Scripted failure."}}]);
}

#[test]
fn a_turn_whose_outcome_the_server_never_gives_is_an_error() {
    let mut rig = Rig::new();
    let progress = rig.run("hello");
    rig.accept_start(TURN);
    rig.feed([idle()]);
    for _ in 0..4 {
        progress.check().unwrap();
        rig.pass(Duration::from_secs(4));
        rig.reply("thread/turns/list", json!({"data": []}));
    }

    assert_eq!(progress.check().unwrap_err().code, ErrorCode::ProtocolError);
    assert_like!(rig.payloads("surface.diagnostic"), [{"code": "unreported_turn"}]);
    assert_eq!((rig.types("turn."), &rig.state()["busy"]), (vec!["turn.started"], &json!(false)));
}

#[test]
fn an_interrupt_that_comes_too_early_is_sent_again_when_the_turn_starts() {
    let mut rig = Rig::new();
    rig.send("hello");
    let interrupted = rig.host(|it| it.interrupt(false));
    rig.accept_start(TURN);
    rig.refuse("turn/interrupt", -32600, "no active turn to interrupt");
    rig.feed([turn_started()]);
    rig.reply("turn/interrupt", json!({}));

    outcome(interrupted).unwrap();
    assert_like!(rig.sent("turn/interrupt"), [{"turnId": TURN}, {"turnId": TURN}]);
}

#[test]
fn a_compaction_that_never_gets_a_turn_frees_the_queue() {
    let mut rig = Rig::new();
    rig.host(|it| it.compact(None)).unwrap();
    rig.reply("thread/compact/start", json!({}));
    rig.send("next");
    rig.pass(Duration::from_secs(29));
    assert_like!(rig.sent("turn/start"), []);

    rig.pass(Duration::from_secs(1));
    assert_like!(rig.sent("turn/start"), [{"input": [{"text": "next"}]}]);
}
