//! Requests that time out or are refused as overload, and the loss of the link.

use std::time::Duration;

use super::rig::*;
use crate::engine::Pending;
use crate::protocol::RawRequest;

const TIMEOUT: Duration = Duration::from_secs(15);

fn call(rig: &mut Rig, params: Json) -> Pending<Json> {
    rig.step(Origin::Action, |engine| engine.request(RawRequest { method: "x".into(), params }, |_, response| response))
}

#[test]
fn a_start_that_times_out_frees_the_conversation_and_a_late_turn_still_shows() {
    let mut rig = Rig::new();
    let sent = rig.send("Hi");
    let id = rig.request("turn/start")["params"]["clientUserMessageId"].clone();
    rig.pass(TIMEOUT);
    assert_eq!(outcome(sent).unwrap_err().code, ErrorCode::Timeout);
    assert_like!(rig.state(), {"busy": false, "messages": [{"metadata": {"unconfirmed": true}}]});

    rig.accept_start(TURN);
    rig.feed([turn_started(), completed(frames::user_message("u", "Hi", id.as_str())), delta("m", "OK.")]);
    assert_eq!(rig.outline(), ["user: Hi", "assistant streaming: OK."]);
    assert_like!(rig.state()["messages"][0], {"turnId": TURN, "metadata": {"unconfirmed": null}});
    assert_like!(rig.payloads("surface.diagnostic"), [{"code": "unexpected_response"}]);
}

#[test]
fn calls_behind_a_silent_server_fail_together_and_unsent() {
    let mut rig = Rig::new();
    let calls: Vec<_> = (0..200).map(|_| call(&mut rig, json!({}))).collect();
    rig.pass(TIMEOUT);

    let codes: Vec<_> = calls.into_iter().map(|call| outcome(call).unwrap_err().code).collect();
    assert_eq!(codes, [vec![ErrorCode::Timeout; 48], vec![ErrorCode::Overloaded; 152]].concat());
    assert_eq!(rig.sent("x").len(), 48);
}

#[test]
fn requests_in_flight_are_bounded_but_an_interrupt_goes_ahead() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    let calls: Vec<_> = (0..100).map(|n| call(&mut rig, json!(n))).collect();
    rig.host(|it| it.interrupt(false));
    assert_eq!((rig.sent("x").len(), rig.sent("turn/interrupt").len()), (48, 1));

    for (n, call) in calls.into_iter().enumerate() {
        rig.reply("x", rig.request("x")["params"].clone());
        assert_eq!(outcome(call).unwrap(), n);
    }
}

#[test]
fn a_prompt_refused_as_overload_is_sent_again_and_shows_once() {
    let mut rig = Rig::new();
    let sent = rig.send("Hi");
    for wait in [50, 100, 200] {
        rig.refuse("turn/start", -32001, "Server overloaded; retry later.");
        rig.pass(Duration::from_millis(wait));
    }
    rig.accept_start(TURN);

    outcome(sent).unwrap();
    assert_eq!(
        (rig.outline(), rig.sent("turn/start").len()),
        (vec!["user: Hi".into(), "assistant streaming: ".into()], 4)
    );
}

#[test]
fn overload_that_lasts_is_reported() {
    let mut rig = Rig::new();
    let call = call(&mut rig, json!({}));
    for _ in 0..8 {
        rig.refuse("x", -32001, "Server overloaded; retry later.");
        rig.pass(Duration::from_secs(4));
    }
    assert_like!(outcome(call).unwrap_err(), {"code": "overloaded", "rpcCode": -32001});
}

#[test]
fn a_turn_cut_by_the_loss_of_the_link_ends_as_stored_and_the_queue_goes_on() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), approval_request(&json!(0))]);
    rig.send("next");
    rig.step(Origin::Lifecycle, |engine| engine.lose_link(&Error::new(ErrorCode::ConnectionLost, "lost")));
    assert_like!(rig.state(), {"busy": false, "error": "lost", "approvals": [], "queuedPrompts": [{}]});
    assert_eq!(outcome(call(&mut rig, json!({}))).unwrap_err().code, ErrorCode::ConnectionLost);

    rig.engine.gain_link().unwrap();
    rig.resume(json!([frames::turn(TURN, "interrupted")]));
    assert_like!(rig.payloads("turn.completed"), [{"status": "interrupted"}]);
    assert_like!(rig.sent("turn/start"), [{"input": [{"text": "next"}]}]);
}
