//! Turns that compact more than once.

use crate::harness::*;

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
