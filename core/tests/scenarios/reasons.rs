//! Why things did not work: typed errors, and the reasons that the server gives beside a turn.

use crate::harness::*;

fn with_config(config: Json) -> Scene {
    Setup::real()
        .create(CreateOptions::new().config(object(merged(&json!({"bypass_hook_trust": true}), config))))
        .start()
}

fn hook(event: &str, command: &str) -> Json {
    json!({"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}})
}

fn told(scene: &Scene, code: &str) -> String {
    let [of_surface, own] = ["surface.diagnostic", "conversation.diagnostic"].map(|kind| {
        scene.find(kind, |event| event["type"] == kind && event["payload"]["code"] == code)["payload"].take()
    });
    assert_eq!((&of_surface, text(&own["conversationId"])), (&own, scene.id()));
    text(&own["message"]).to_owned()
}

#[test]
fn a_failed_run_has_a_kind_its_turn_and_the_reset_of_a_limit() {
    let scene = Scene::real();
    for (scenario, kind, resets_at) in [
        ("usage-limit", "usageLimit", json!("2033-05-18T03:33:20.000Z")),
        ("http:429", "rateLimit", Json::Null),
        ("failed:rate_limit_exceeded", "rateLimit", Json::Null),
        ("http:401", "authentication", Json::Null),
        ("http:500", "overloaded", Json::Null),
        ("failed:context_length_exceeded", "contextWindow", Json::Null),
    ] {
        let error = scene.chat().run(format!("scenario:{scenario}"), None).refused();
        let completed = scene.next("turn.completed");
        assert_like!(error, {"code": "turn_failed", "turnId": completed["turnId"], "turnError": completed["payload"]["error"]});
        assert_like!(error.turn_error, {"kind": kind, "resetsAt": resets_at});
    }
}

#[test]
fn a_prompt_that_a_hook_blocks_fails_with_the_hooks_reason() {
    let scene = with_config(hook("UserPromptSubmit", "echo no secrets >&2; exit 2")).without_reloading();
    let error = scene.chat().run("hello", None).refused();
    assert_like!(error, {"code": "turn_failed", "turnError": {"kind": "blocked", "message": "a userPromptSubmit hook objected: no secrets"}});
    assert!(told(&scene, "hook_blocked").ends_with("no secrets"));
    assert_like!(scene.lab().requests(), []);
}

#[test]
fn a_hook_that_blocks_a_command_or_fails_is_reported_and_the_turn_goes_on() {
    for (command, code, reason) in
        [("echo not that >&2; exit 2", "hook_blocked", "not that"), ("exit 7", "hook_failed", "7")]
    {
        let scene = with_config(hook("PreToolUse", command));
        assert_eq!(scene.chat().run("scenario:exec:true", None).done().status, TurnStatus::Completed);
        assert!(told(&scene, code).contains(reason));
    }
}

#[test]
fn an_mcp_server_that_does_not_start_is_reported() {
    let config = object(json!({"mcp_servers.broken": {"command": "/no/such/program"}}));
    let scene = Setup::real().connect();
    let chat = scene.surface.start_conversation(CreateOptions::new().config(config)).done();
    let told = scene.find("the failure", |event| event["payload"]["code"] == "mcp_server_failed")["payload"].take();
    assert_like!(told, {"conversationId": chat.id()});
    assert!(text(&told["message"]).contains("`broken`"), "{told}");
}

#[test]
fn the_automatic_reviewers_refusal_and_a_warning_name_their_conversation() {
    let scene = Scene::fake().beyond_the_schema();
    scene.feed([
        scene.note("item/autoApprovalReview/completed", json!({"review": {"status": "approved"}})),
        scene.note(
            "item/autoApprovalReview/completed",
            json!({"review": {"status": "denied", "rationale": "Too risky"}}),
        ),
        scene.note("warning", json!({"message": "Long thread"})),
    ]);
    assert!(told(&scene, "review_denied").ends_with("(denied): Too risky"));
    assert_eq!(told(&scene, "server_warning"), "Long thread");
}

#[test]
fn the_first_turn_after_a_fork_or_a_revert_has_its_usage() {
    let scene = Scene::real();
    let tokens = |chat: &Conversation, prompt: &str| {
        json!(chat.run(prompt, None).done().usage)["execution"]["totalTokens"].take()
    };
    let first = scene.play("hello");
    let second = scene.play("hello");
    assert_eq!(tokens(&scene.chat().fork(None).done(), "hello"), 120);
    assert_eq!(tokens(&scene.chat().fork_turn(first, None).done(), "scenario:update-plan"), 240);
    scene.chat().delete_turn(second).done();
    assert_eq!(tokens(scene.chat(), "hello"), 120);

    // A request that fails repeats the old totals, which are not this turn's.
    let fork = scene.chat().fork(None).done();
    fork.run("scenario:usage-limit", None).refused();
    assert_like!(fork.snapshot().turns.last().unwrap().execution_usage, {"execution": null});
    assert_eq!(tokens(&fork, "hello"), 120);
}
