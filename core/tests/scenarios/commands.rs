//! Slash commands: text that stays text, refusals that change nothing, and the order of what is not awaited.

use futures_util::future::try_join;

use crate::harness::*;

#[test]
fn run_refuses_a_command_that_starts_no_turn_and_does_not_carry_it_out() {
    let scene = Scene::real();
    for prompt in ["/goal x", "/goal clear", "/goal", "/plan"] {
        assert_eq!(scene.chat().run(prompt, None).refused().code, ErrorCode::NoTurn, "{prompt}");
    }
    assert_like!(scene.state(), {"goal": null, "planMode": false, "turns": []});
    assert_like!([scene.sent("thread/goal/set"), scene.sent("thread/goal/clear")], [[], []]);
}

#[test]
fn a_literal_prompt_reaches_the_model_as_it_is() {
    let scene = Scene::real();
    for prompt in ["/goal scenario:echo", "/plan scenario:echo", "/review scenario:echo"] {
        assert_eq!(scene.chat().run(prompt, TurnOptions::new().literal(true)).done().text, prompt);
    }
    assert_like!(scene.state(), {"goal": null, "planMode": false});
}

#[test]
fn a_plan_prompt_that_is_refused_leaves_the_mode_off() {
    let scene = Scene::fake();
    let send = || scene.chat().send_message("/plan A", None).refused();
    assert_eq!(scene.refusing("turn/start", send).code, ErrorCode::Rejected);
    assert_like!(scene.state(), {"planMode": false});

    scene.send("quiet");
    (0..100).for_each(|_| scene.send("queued"));
    assert_eq!(send().code, ErrorCode::QueueFull);
    assert_like!(scene.state(), {"planMode": false});
}

#[test]
fn prompts_that_are_not_awaited_keep_their_order_behind_a_change_of_mode() {
    let starts = |scene: &Scene| {
        let start = |start: &Json| {
            format!("{} {}", text(&start["input"][0]["text"]), text(&start["collaborationMode"]["mode"]))
        };
        scene.sent("turn/start").iter().map(start).collect::<Vec<_>>()
    };
    let scene = Scene::real();
    try_join(scene.chat().send_message("/plan A", None), scene.chat().send_message("B", None)).done();
    scene.next("turn.completed");
    scene.next("turn.completed");
    let leave = scene.chat().update_settings(ConversationSettings::new().plan_mode(false));
    try_join(leave, scene.chat().send_message("C", None)).done();
    scene.next("turn.completed");
    try_join(scene.chat().send_message("/plan", None), scene.chat().send_message("D", None)).done();
    scene.next("turn.completed");
    assert_eq!(starts(&scene), ["A plan", "B plan", "C default", "D plan"]);
}

#[test]
fn a_review_runs_to_its_end_wherever_its_response_falls_among_its_notifications() {
    for overtaking in 0..=5 {
        let scene = Scene::fake().beyond_the_schema();
        let mut stray = frames::turn_started(scene.id(), "stray");
        stray["params"]["turn"]["rootTurnId"] = TURN.into();
        let mut notifications = [
            stray,
            scene.completed(json!({"type": "enteredReviewMode", "id": "entered", "review": "the parser"})),
            scene.completed(frames::user_message("reworded", "Review the parser.", None)),
            scene.completed(json!({"type": "exitedReviewMode", "id": "exited", "review": "Fine."})),
            scene.turn_completed("completed"),
        ]
        .into_iter();
        let mut turn = frames::turn(TURN, "inProgress");
        turn["items"] = json!([frames::user_message(TURN, "the parser", None)]);
        let result = scene.answering(
            "review/start",
            || scene.chat().run("/review the parser", None).done(),
            |puppet, request| {
                scene.feed(notifications.by_ref().take(overtaking));
                puppet.reply(request, json!({"turn": turn, "reviewThreadId": scene.id()}));
                scene.feed(notifications);
            },
        );
        assert_like!(result, {"turnId": TURN, "text": "Fine."});
        assert_eq!(scene.outline(), ["user: the parser", "assistant: Fine."], "{overtaking}");
        assert_like!(scene.state(), {"busy": false, "turnIds": [TURN]});
    }
}
