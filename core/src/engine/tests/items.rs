//! What a turn reports that the real server cannot be made to report on demand.

use super::rig::*;

fn compaction(id: &str) -> Json {
    json!({"type": "contextCompaction", "id": id})
}

#[test]
fn text_for_a_turn_and_item_never_announced_still_shows() {
    let mut rig = Rig::new();
    rig.feed([delta("m", " finished.")]);
    assert_eq!((rig.types("turn."), rig.types("message.")), (vec!["turn.started"], vec!["message.delta"]));

    rig.feed([completed(frames::agent_message("m", "Working finished.")), turn_completed("completed")]);
    assert_like!(rig.parts("text"), [{"text": "Working finished.", "phase": "final_answer"}]);
}

#[test]
fn a_completed_item_supplies_the_text_that_its_deltas_missed() {
    let (mut rig, whole) = (Rig::new(), completed(frames::agent_message("m", "Hello")));
    rig.feed([turn_started(), started(frames::agent_message("m", "")), delta("m", "Hel"), whole.clone(), whole]);

    assert_like!(rig.payloads("message.delta"), [{"delta": "Hel"}, {"delta": "lo"}]);
    assert_eq!(rig.outline(), ["assistant streaming: Hello"]);
}

#[test]
fn a_compaction_within_a_turn_breaks_its_output() {
    let mut rig = Rig::new();
    rig.feed([turn_started(), delta("a", "Before"), started(compaction("c"))]);
    assert_eq!(rig.outline(), ["assistant: Before", "assistant compaction streaming: "]);

    rig.feed([completed(compaction("c")), note("thread/compacted", json!({})), delta("b", "After")]);
    assert_eq!(rig.outline(), ["assistant: Before", "assistant compaction: ", "assistant streaming: After"]);
}

#[test]
fn a_compaction_that_fails_leaves_no_message_and_an_earlier_one_stays_complete() {
    let mut rig = Rig::new();
    rig.feed([
        turn_started(),
        started(compaction("first")),
        note("thread/compacted", json!({})),
        completed(compaction("first")),
    ]);
    rig.feed([
        completed(frames::agent_message("text", "Going on.")),
        started(compaction("second")),
        turn_completed("failed"),
    ]);

    assert_eq!(rig.outline(), ["assistant compaction: ", "assistant error: Going on."]);
}

#[test]
fn a_turn_stays_open_for_as_long_as_the_server_retries() {
    let mut rig = Rig::new();
    let retry = note("error", json!({"error": {"message": "Waiting for network"}, "willRetry": true}));
    rig.feed([turn_started(), retry.clone(), retry.clone(), retry]);

    assert_eq!(rig.types("turn."), ["turn.started", "turn.error", "turn.error", "turn.error"]);
    assert_like!(rig.state(), {"busy": true, "error": "Waiting for network", "turns": [{"status": "inProgress", "willRetry": true}]});
}

#[test]
fn a_rerouted_model_is_reported() {
    let (mut rig, reroute) = (Rig::new(), json!({"fromModel": "a", "toModel": "b", "reason": "highRiskCyberActivity"}));
    rig.feed([turn_started(), note("model/rerouted", reroute.clone())]);

    assert_eq!(rig.payloads("turn.modelRerouted"), [&reroute]);
}

#[test]
fn a_servers_warning_is_a_diagnostic() {
    let mut rig = Rig::new();
    rig.feed([frames::notification("configWarning", json!({"summary": "No bubblewrap on PATH"}))]);

    assert_like!(rig.payloads("surface.diagnostic"), [{"level": "warning", "code": "server_warning", "message": "No bubblewrap on PATH"}]);
}

#[test]
fn mcp_progress_adds_lines_to_the_body() {
    let mut rig = Rig::new();
    let progress = |message| note("item/mcpToolCall/progress", json!({"itemId": "call", "message": message}));
    rig.feed([turn_started(), progress("One"), progress("Two")]);

    assert_like!(rig.payloads("tool.updated"), [{"update": {"bodyAppend": "One"}}, {"update": {"bodyAppend": "Two"}}]);
    assert_like!(rig.parts("tool"), [{"id": "call", "title": "MCP tool", "status": "running", "body": "One\nTwo"}]);
}

#[test]
fn output_past_the_limit_is_not_forwarded() {
    let mut rig = Rig::new();
    let output = note("item/commandExecution/outputDelta", json!({"itemId": "call", "delta": "é".repeat(150_000)}));
    rig.feed([turn_started()].into_iter().chain(vec![output; 5]));

    let part = &rig.parts("tool")[0];
    assert_eq!((part["body"].as_str().unwrap().len(), &part["metadata"]["truncated"]), (1 << 20, &json!(true)));
    assert_eq!(rig.payloads("tool.updated").len(), 4);
}
