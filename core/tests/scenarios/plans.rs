//! Step lists, plan documents and goals.

use crate::harness::*;

const PLAN: &str = "# Plan\n- one\n- two";

#[test]
fn a_step_list_sets_the_execution_plan() {
    let scene = Scene::real();
    let turn = scene.play("scenario:update-plan");

    let steps = json!([
        {"step": "Read", "status": "completed"}, {"step": "Write", "status": "inProgress"}, {"step": "Test", "status": "pending"},
    ]);
    let markdown = "Three steps\n- [x] Read\n- [ ] Write\n- [ ] Test";
    assert_eq!(scene.types(&["plan.", "tool."]), ["plan.updated"]);
    let updated = scene.next("plan.updated");
    assert_like!(updated["payload"], {"explanation": "Three steps", "steps": steps, "markdown": markdown, "status": "completed"});
    assert_like!(scene.state()["executionPlan"], {"turnId": turn, "steps": steps, "updatedAt": updated["occurredAt"]});
    assert_like!(scene.parts("tool"), [{"id": format!("plan-progress-{turn}"), "body": markdown, "metadata": {"planProgress": true}}]);
}

#[test]
fn plan_mode_streams_the_plan_apart_from_the_text_and_holds_for_later_turns() {
    let scene = Scene::real();
    let turn = scene.play("/plan scenario:proposed-plan");

    assert_eq!(column(&scene.payloads("message.delta"), "/delta").concat(), "Intro.\nOutro.");
    let deltas = scene.payloads("plan.delta");
    assert_eq!(column(&deltas, "/delta").concat().trim(), PLAN);
    assert_eq!(text(&deltas.last().unwrap()["markdown"]).trim(), PLAN);
    assert_like!(scene.payloads("plan.completed"), [{"markdown": PLAN}]);
    assert!(scene.types(&["tool."]).is_empty());
    assert_eq!(scene.outline()[1], "assistant: Intro.\nOutro. | <generic completed>");
    assert_like!(scene.parts("tool"), [{"id": format!("plan-document-{turn}"), "title": "plan", "body": PLAN}]);

    scene.play("scenario:proposed-plan-only");
    assert_eq!(scene.outline()[3], "assistant: <generic completed>");
    assert_like!(scene.state(), {"planMode": true, "executionPlan": null});
}

#[test]
fn outside_plan_mode_the_tags_are_only_text() {
    // A stored answer does not say which mode it was written in.
    let scene = Scene::real()
        .reloading_as(&["user: scenario:proposed-plan", "assistant: Intro.\n\nOutro. | <generic completed>"]);
    scene.play("scenario:proposed-plan");

    assert!(scene.types(&["plan."]).is_empty());
    assert_like!(scene.parts("text"), [{"text": format!("Intro.\n<proposed_plan>\n{PLAN}\n</proposed_plan>\nOutro.")}]);
}

#[test]
fn tags_that_the_server_lets_through_in_plan_mode_become_the_plan() {
    let scene = Scene::fake();
    scene.chat().update_settings(ConversationSettings::new().plan_mode(true)).done();
    let deltas = ["Intro.\n<Propo", "sed_Plan>\n# Plan\n", "- one\n- t", "wo\n</proposed", "_plan>\nOutro."];
    scene.feed([scene.turn_started(), scene.started(frames::agent_message("m", ""))]);
    scene.feed(deltas.map(|delta| scene.delta("m", delta)));
    scene.feed([scene.completed(frames::agent_message("m", &deltas.concat())), scene.turn_completed("completed")]);

    assert_eq!(column(&scene.payloads("message.delta"), "/delta").concat(), "Intro.\n\nOutro.");
    assert_like!(scene.payloads("plan.completed"), [{"itemId": "m", "markdown": PLAN}]);
    assert_eq!(scene.outline(), ["assistant: Intro.\n\nOutro. | <generic completed>"]);
}

#[test]
fn a_goal_starts_a_turn_with_no_prompt() {
    let scene = Scene::real();
    scene.chat().set_goal("scenario:goal", 10_000).done();
    scene.next("turn.completed");

    let goal = json!({"objective": "scenario:goal", "tokenBudget": 10_000, "status": "active"});
    assert_like!(scene.next("conversation.goalChanged"), {"payload": {"goal": goal}});
    assert_like!(scene.state(), {"busy": false, "goal": {"status": "complete"}});
    assert_eq!(scene.outline(), ["assistant: Done."]);

    scene.send("/goal clear");
    let cleared = scene.payloads("conversation.goalChanged").into_iter().filter(|one| one["goal"].is_null());
    assert_eq!(cleared.count(), 1);
    assert_like!(scene.state(), {"goal": null});
}

#[test]
fn goal_commands_make_no_message() {
    let scene = Scene::real();
    scene.send("/goal");
    scene.send("/goal edit");
    assert!(scene.sent("thread/goal/set").is_empty());

    scene.play("/goal   scenario:goal");
    assert_like!(scene.sent("thread/goal/set"), [{"objective": "scenario:goal", "status": "active"}]);
    assert_eq!(scene.outline(), ["assistant: Done."]);
}
