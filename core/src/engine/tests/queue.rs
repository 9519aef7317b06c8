//! When a queued prompt is sent, and what happens if the server refuses it.

use super::rig::*;

fn queued_ids(rig: &Rig) -> Vec<Id> {
    rig.engine.view(THREAD).queued_prompts.iter().map(|prompt| prompt.id.clone()).collect()
}

fn steer_first(rig: &mut Rig) {
    let first = queued_ids(rig).remove(0);
    rig.host(|it| it.steer_queued(&first, None, SendOptions::new())).unwrap();
}

#[test]
fn the_queue_waits_for_the_end_of_the_turn_and_not_for_the_idle_status() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    rig.send("next");
    rig.feed([idle()]);
    assert_like!(rig.sent("turn/start"), []);

    rig.feed([turn_completed("completed")]);
    assert_like!(rig.sent("turn/start"), [{"input": [{"text": "next"}]}]);
}

#[test]
fn an_approval_that_resolves_after_its_turn_holds_the_queue_until_then() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), approval_request(&json!(0))]);
    rig.send("next");
    rig.feed([turn_completed("interrupted")]);
    assert_like!(rig.state(), {"busy": true, "queuedPrompts": [{}]});

    rig.feed([note("serverRequest/resolved", json!({"requestId": 0}))]);
    assert_like!(rig.sent("turn/start"), [{"input": [{"text": "next"}]}]);
    assert_like!(rig.payloads("approval.resolved"), [{"reason": "server"}]);
    assert_like!(rig.replies(), []);
}

#[test]
fn a_queued_prompt_that_the_server_refuses_goes_back_in_front() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    rig.send("one");
    rig.send("two");
    let ids = queued_ids(&rig);

    steer_first(&mut rig);
    rig.refuse("turn/steer", -32600, "Not now");
    assert_eq!(queued_ids(&rig), ids);

    rig.feed([turn_completed("completed")]);
    rig.refuse("turn/start", -32600, "Not now");
    assert_eq!((queued_ids(&rig), rig.sent("turn/start").len()), (ids, 1));
    assert_like!(rig.state(), {"busy": false});
}

#[test]
fn the_queue_goes_on_when_the_start_ahead_of_it_is_refused() {
    let mut rig = Rig::new();
    rig.send("one");
    rig.send("two");
    rig.refuse("turn/start", -32600, "Not now");
    rig.accept_start(TURN);

    assert_eq!(rig.outline(), ["user: one", "user: two", "assistant streaming: "]);
    assert_like!(rig.state(), {"queuedPrompts": [], "messages": [{"turnId": null}, {"turnId": TURN}, {}]});
}

#[test]
fn a_queued_prompt_whose_steer_is_refused_after_the_turn_gets_a_turn_of_its_own() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    rig.send("one");
    steer_first(&mut rig);
    rig.feed([completed(frames::agent_message("m", "Before.")), turn_completed("completed")]);
    rig.refuse("turn/steer", -32600, "No active turn");
    rig.accept_start("next");

    assert_eq!(rig.outline(), ["user steer: one", "assistant: Before.", "user: one", "assistant streaming: "]);
}

#[test]
fn a_prompt_that_its_caller_has_left_leaves_the_queue_alone() {
    let mut rig = Rig::new();
    rig.feed([turn_started()]);
    let left = rig.run("one");
    rig.send("two");
    rig.host(|it| it.abandon(&left));

    assert_like!(rig.state(), {"busy": true, "queuedPrompts": [{"text": "two"}]});
    assert_like!(rig.sent("turn/interrupt"), []);
}
