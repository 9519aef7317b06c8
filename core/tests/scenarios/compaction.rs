//! Turns that compact more than once, or fail to.

use crate::harness::*;

fn compaction(id: &str) -> Json {
    json!({"type": "contextCompaction", "id": id})
}

#[test]
fn each_compaction_of_a_turn_has_a_marker_of_its_own_live_and_reloaded() {
    let config = object(json!({"model_auto_compact_token_limit": 50}));
    let scene = Setup::real().create(CreateOptions::new().config(config)).start();
    scene.play("hello");
    // The turn compacts before its prompt, and again after its command.
    let turn = scene.play("scenario:exec:true");
    let markers = scene.payloads("context.compactionCompleted");
    assert_eq!(column(&markers, "/message/id"), [format!("compaction-{turn}"), format!("compaction-{turn}-1")]);
}

#[test]
fn a_compaction_that_fails_leaves_no_message_and_an_earlier_one_stays_complete() {
    let scene = Scene::fake().beyond_the_schema();
    scene.feed([
        scene.turn_started(),
        scene.started(compaction("first")),
        scene.note("thread/compacted", json!({})),
        scene.completed(compaction("first")),
        scene.completed(frames::agent_message("text", "Going on.")),
        scene.started(compaction("second")),
        scene.turn_completed("failed"),
    ]);
    assert_eq!(scene.outline(), ["assistant compaction: ", "assistant error: Going on."]);
}
