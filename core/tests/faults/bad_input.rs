//! Frames that are new, broken or too large.

use codex_surface::*;
use serde_json::Value;

use crate::support::*;
use crate::watch::*;

fn with_line_limit(bytes: usize) -> Rig<Fake> {
    fake_with(|options| {
        let Some(TransportOptions::Stdio(stdio)) = options.transport.clone() else { unreachable!() };
        patient(options).transport(stdio.max_output_line_chars(bytes))
    })
}

/// A frame as a line, with `bytes` in place of the text `HERE`.
fn spliced(frame: Value, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let line = format!("{frame}\n");
    let (before, after) = line.split_once("HERE").unwrap();
    [before.as_bytes(), bytes.as_ref(), after.as_bytes()].concat()
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn what_is_new_inside_the_end_of_a_turn_does_not_fail_it() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::surface(&rig.surface), Running::start(&rig.chat));
    let mut delta = turn.delta(" on");
    (delta["params"]["mood"], delta["trace"]) = (json!({"new": [1]}), json!(7));
    let mut end = turn.end();
    end["params"]["turn"]["items"] = json!([{"type": "hologram", "id": "h"}, 5, {"type": "agentMessage", "phase": 1}]);
    (end["params"]["turn"]["itemsView"], end["params"]["turn"]["cost"]) = (json!("sketch"), json!({"in": "joules"}));
    let mut flagged = frames::status(&turn.thread, "active");
    flagged["params"]["status"]["activeFlags"] = json!(["dreaming"]);
    for frame in [frames::status(&turn.thread, "hibernating"), flagged, delta, end] {
        rig.server.send(frame);
    }
    assert_eq!(turn.rest(), " on");
    assert_eq!(watch.diagnostics(), ["unknown_value"]);
}

#[test]
fn what_is_new_in_history_costs_only_itself() {
    let rig = puppet();
    let (mut watch, chat) = (Watch::surface(&rig.surface), rig.surface.conversation("old").unwrap());
    rig.server.hold("thread/resume");
    let load = begin(chat.load(None));
    let (mut first, mut second) = (frames::turn("1", "melted"), frames::turn("2", "completed"));
    let (mut prompt, mut answer) = (frames::user_message("u", "Hi", None), frames::agent_message("a", "Hello"));
    prompt["content"].as_array_mut().unwrap().push(json!({"type": "smell"}));
    (answer["phase"], answer["aura"]) = (json!("aside"), json!({}));
    first["items"] = json!([prompt, {"type": "hologram", "id": "h"}, null, answer]);
    first["error"] = json!({"message": "It melted.", "codexErrorInfo": {"meltdown": {}}});
    second["items"] = json!([frames::user_message("v", "Again", None)]);
    let mut thread = frames::thread("old", "/");
    (thread["status"], thread["source"]) = (json!({"type": "hibernating"}), json!({"oracle": 1}));
    let page = json!({"data": [second, "no turn", first], "nextCursor": null});
    rig.server.reply(&rig.server.expect("thread/resume"), json!({"thread": thread, "initialTurnsPage": page}));

    wait(load).unwrap();
    assert_eq!(texts(&chat), ["Hi", "Hello", "Again"]);
    assert_eq!(statuses(&chat), [TurnStatus::Failed, TurnStatus::Completed]);
    assert!(watch.diagnostics().contains(&"unknown_item".into()));
}

#[test]
fn a_line_that_is_no_frame_is_reported_without_being_quoted() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::surface(&rig.surface), Running::start(&rig.chat));
    let lines: [&[u8]; 7] = [
        b"hunter2",
        b"\"hunter2\"",
        b"[]",
        b"null",
        b"{\"method\":\"hunter2",
        b"{\"method\":[\"hunter2\"]}",
        b"\0\xff",
    ];
    for line in lines {
        rig.server.stdout([line, b"\n\n \r\n"].concat());
    }
    rig.server.stdout(format!("\u{feff}{}\r\n{}\r\n", turn.delta(" on"), turn.end()));
    assert_eq!(turn.rest(), " on");
    assert_eq!(watch.diagnostics(), ["unreadable_frame"; 7]);
    assert!(!json!(watch.seen).to_string().contains("hunter2"));
}

#[test]
fn a_flood_of_bad_lines_is_not_a_flood_of_events() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::surface(&rig.surface), Running::start(&rig.chat));
    rig.server.stdout("?\n".repeat(5000));
    rig.server.send(turn.end());
    turn.rest();
    assert!((10..100).contains(&watch.diagnostics().len()));
}

#[test]
fn broken_characters_are_replaced_and_the_rest_are_kept() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::chat(&rig.chat), Running::start(&rig.chat));
    let cases: [(&[u8], &str); 6] = [
        (b"a\xff\xc3b", "a\u{fffd}\u{fffd}b"),
        (br"\ud83d!", "\u{fffd}!"),
        (br"\uDC00\ud83d\ude00\\ud800", "\u{fffd}😀\\ud800"),
        (b"\xff\\ud800", "\u{fffd}\u{fffd}"),
        ("\u{2028}\u{2029}\u{85}".as_bytes(), "\u{2028}\u{2029}\u{85}"),
        (br"\u0000\r\n", "\0\r\n"),
    ];
    for (bytes, text) in cases {
        rig.server.stdout(spliced(turn.delta("HERE"), bytes));
        watch.until(|event| (text_of(&[event]) == text).then_some(()));
    }
    rig.server.stdout(spliced(turn.completed(frames::agent_message("other", "HERE")), br"x\ud800"));
    rig.server.send(turn.end());
    turn.rest();
    assert!(texts(&rig.chat)[1].ends_with("x\u{fffd}"));
    watch.assert_exact(&rig.chat);
}

#[test]
fn a_line_of_50_mb_arrives_whole() {
    let rig = puppet();
    let (turn, text) = (Running::start(&rig.chat), "0123456789".repeat(5_000_000));
    rig.server.stdout(spliced(turn.delta("HERE"), &text));
    rig.server.send(turn.end());
    assert!(turn.rest() == text);
}

#[test]
fn megabytes_on_stderr_hold_up_no_turn() {
    let (fake, (blocked, _guard)) = (Fake::start(), gate());
    let rig = Rig::new(Surface::builder(patient(options(fake.launch()))).on_stderr(move |_| blocked()).build(), fake);
    let turn = Running::start(&rig.chat);
    rig.server.stderr(vec![b'x'; 4 << 20]);
    rig.server.stderr((0..=255).cycle().take(4 << 20).collect::<Vec<u8>>());
    rig.server.send(turn.end());
    turn.rest();
}

#[test]
fn a_response_that_is_repeated_or_to_no_request_is_skipped() {
    let rig = puppet();
    let mut watch = Watch::surface(&rig.surface);
    rig.server.hold("x");
    let call = begin(rig.surface.request("x", None));
    let request = rig.server.expect("x");
    for id in [json!(1_u64 << 40), json!(request.id.to_string()), json!(-1), json!(null)] {
        rig.server.send(json!({"id": id, "result": "stray"}));
    }
    rig.server.reply(&request, json!("first"));
    rig.server.error(&request, -32600, "second");
    assert_eq!(wait(call).unwrap(), "first");
    assert_works(&rig.surface);
    assert_eq!(watch.diagnostics(), ["unexpected_response"; 5]);
}

#[test]
fn a_response_that_is_skipped_fails_its_call_and_no_other() {
    let rig = with_line_limit(500_000);
    let turn = Running::start(&rig.chat);
    rig.server.hold("x");
    let cases = [
        (format!("\"{}\"", "x".repeat(2_000_000)), ErrorCode::TooLarge),
        (nested(200_000), ErrorCode::ProtocolError),
        (r#"{"id":1,"cut":}"#.into(), ErrorCode::ProtocolError),
    ];
    for (value, code) in cases {
        for line in [r#"{"id":ID,"result":{"id":1,"x":VALUE}}"#, r#"{"error":{"id":1,"data":VALUE},"id":ID}"#] {
            let call = begin(rig.surface.request("x", None));
            let line = line.replace("ID", &rig.server.expect("x").id.to_string()).replace("VALUE", &value);
            rig.server.stdout(line + "\n");
            assert_eq!(wait(call).unwrap_err().code, code);
        }
    }
    rig.server.send(turn.end());
    turn.rest();
}

#[test]
fn a_request_that_is_skipped_is_refused() {
    let rig = with_line_limit(100_000);
    let mut watch = Watch::surface(&rig.surface);
    let params = json!({"threadId": rig.chat.id(), "turnId": "t", "itemId": "c", "command": "x".repeat(200_000)});
    let id = rig.server.request("item/commandExecution/requestApproval", params);
    assert!(rig.server.response(&id)["error"].is_object());
    assert_eq!(watch.diagnostics(), ["oversized_frame"]);
}

#[test]
fn a_turn_whose_end_is_skipped_still_ends() {
    let ends: [fn(&Running) -> Vec<u8>; 3] = [
        |turn| {
            let mut end = turn.end();
            end["params"]["turn"]["items"] = json!([frames::agent_message("m", &"x".repeat(200_000))]);
            format!("{end}\n").into()
        },
        |turn| format!("{}\n", &turn.end().to_string()[20..]).into(),
        |_| format!("{}\n", frames::notification("turn/completed", json!({"turn": 5}))).into(),
    ];
    for end in ends {
        let rig = with_line_limit(100_000);
        let turn = Running::start(&rig.chat);
        rig.server.hold("thread/turns/list");
        rig.server.stdout(end(&turn));
        let page = json!({"data": [frames::turn(&turn.turn, "completed")]});
        rig.server.reply(&rig.server.expect("thread/turns/list"), page);
        turn.rest();
        assert!(!rig.chat.snapshot().busy);
    }
}

/// Events wrap a tool's arguments more deeply than frames do, and whoever reads them has a limit too.
#[test]
fn whatever_depth_is_taken_in_can_be_read_back() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::chat(&rig.chat), Running::start(&rig.chat));
    for depth in 90..130 {
        let call = json!({"type": "mcpToolCall", "id": depth.to_string(), "server": "s", "tool": "t", "arguments": {"a": "HERE"}});
        rig.server.stdout(format!("{}\n", turn.completed(call)).replace("\"HERE\"", &nested(depth)));
    }
    rig.server.send(turn.end());
    turn.rest();
    watch.assert_exact(&rig.chat);
    let snapshot = json!([{"payload": {"snapshot": rig.chat.snapshot()}}]).to_string();
    assert!(snapshot.contains(&nested(90)) && serde_json::from_str::<Value>(&snapshot).is_ok());
}

#[test]
fn a_latest_conversation_that_cannot_be_read_does_not_fail_connect() {
    let first = puppet();
    first.run("Hi");
    wait(first.surface.close()).unwrap();
    first.server.hold("thread/resume");
    let surface = Surface::new(patient(options(first.server.launch()))).unwrap();
    let (mut watch, connect) = (Watch::surface(&surface), begin(surface.connect()));
    first.server.error(&first.server.expect("thread/resume"), -32603, "the rollout is corrupt");
    wait(connect).unwrap();
    assert_eq!((watch.diagnostics(), surface.snapshot().active_conversation_id), (vec!["select_failed".into()], None));
    assert_works(&surface);
}
