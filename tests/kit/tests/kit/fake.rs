use std::path::Path;

use codex_surface_kit::{Launch, validate};
use serde_json::{Value, json};

use crate::client::{Client, text};

const DELTA: &str = "item/agentMessage/delta";

fn connect() -> Client {
    Client::connect(Launch { command: codex_surface_kit::binary(), env: Default::default() }, Path::new("."))
}

#[test]
fn every_answer_matches_the_real_schema() {
    let mut client = connect();
    let thread = client.thread();
    assert_eq!(client.run(&thread, "hello"), "OK.");
    let turn = client.begin(&thread, "quiet");
    let on_thread = json!({"threadId": thread});
    for (method, params) in [
        ("experimentalFeature/list", json!({})),
        ("experimentalFeature/enablement/set", json!({"enablement": {"a": true}})),
        ("account/read", json!({})),
        ("model/list", json!({})),
        ("skills/list", json!({})),
        ("permissionProfile/list", json!({})),
        ("collaborationMode/list", json!({})),
        ("configRequirements/read", Value::Null),
        ("config/read", json!({})),
        ("plugin/installed", json!({})),
        ("plugin/list", json!({})),
        ("app/list", json!({})),
        ("remoteControl/status/read", Value::Null),
        ("thread/list", json!({})),
        ("thread/read", json!({"threadId": thread, "includeTurns": true})),
        ("thread/turns/list", on_thread.clone()),
        ("thread/goal/get", on_thread.clone()),
        ("thread/queue/list", on_thread.clone()),
        ("thread/backgroundTerminals/list", on_thread.clone()),
        ("thread/backgroundTerminals/clean", on_thread.clone()),
        ("thread/section/move", json!({"threadId": thread, "sectionId": null})),
        ("thread/name/set", json!({"threadId": thread, "name": "Named"})),
        ("thread/settings/update", json!({"threadId": thread, "effort": "low", "permissions": ":workspace"})),
        ("turn/steer", json!({"threadId": thread, "expectedTurnId": turn, "input": text("more")})),
        ("turn/interrupt", json!({"threadId": thread, "turnId": turn})),
        ("thread/resume", json!({"threadId": "history-3", "excludeTurns": true, "initialTurnsPage": {"limit": 2}})),
        ("thread/unsubscribe", on_thread),
    ] {
        client.call(method, params);
    }
    assert_eq!(client.wait("turn/completed")["params"]["turn"]["status"], "interrupted");
    let refused = client.ask("turn/start", json!({"threadId": thread, "input": text("after unsubscribing")}));
    assert_eq!(client.response(refused)["error"]["code"], -32600);
    validate::check(&client.log).unwrap();
    assert!(client.close().status.success());
}

#[test]
fn the_validator_refuses_bad_frames() {
    let check =
        |message| validate::check(&[codex_surface_kit::Frame { from: codex_surface_kit::Side::Client, message }]);
    check(json!({"id": 1, "method": "thread/read", "params": {"threadId": "a"}})).unwrap();
    assert!(check(json!({"id": 1, "method": "thread/read", "params": {}})).unwrap_err().contains("threadId"));
    assert!(
        check(json!({"id": 1, "method": "thread/nope", "params": {}})).unwrap_err().contains("not a ClientRequest")
    );
    assert!(check(json!({"id": 1, "result": {}})).unwrap_err().contains("answers no request"));
}

#[test]
fn floods_send_every_delta() {
    for (prompt, deltas, bytes) in [("burst:1001", 1001, 5005), ("burst:0", 0, 0), ("grow:1002:3", 4, 1017)] {
        let mut client = connect();
        let thread = client.thread();
        let answer = client.run(&thread, prompt);
        let seen: Vec<_> = client.seen(DELTA).iter().map(|params| params["delta"].as_str().unwrap()).collect();
        assert_eq!((seen.len(), answer.len()), (deltas, bytes));
        assert_eq!(seen.concat(), answer);
    }
}

#[test]
fn a_shared_burst_waits_for_every_turn_and_interleaves() {
    let mut client = connect();
    let (a, b) = (client.thread(), client.thread());
    client.begin(&a, "burst:2:2");
    client.run(&b, "burst:2:2");
    let order: Vec<_> = client.seen(DELTA).iter().map(|params| &params["threadId"]).collect();
    assert_eq!(order, [&a, &b, &a, &b]);
}

#[test]
fn grow_can_wait_before_its_burst() {
    let mut client = connect();
    let thread = client.thread();
    client.begin(&thread, "grow:10:2:wait");
    client.call("kit/go", json!({}));
    assert_eq!(client.seen(DELTA).len(), 1);
    assert_eq!(client.answer().len(), 20);
}

#[test]
fn paced_deltas_carry_the_time_and_stop_on_interrupt() {
    let mut client = connect();
    let thread = client.thread();
    let times: Vec<u64> =
        client.run(&thread, "paced:3:1000").split_whitespace().map(|time| time.parse().unwrap()).collect();
    assert!(times.len() == 3 && times.is_sorted() && times[0] > 1_700_000_000_000_000, "{times:?}");
    let turn = client.begin(&thread, "paced:1000000:100");
    client.call("turn/interrupt", json!({"threadId": thread, "turnId": turn}));
    assert_eq!(client.wait("turn/completed")["params"]["turn"]["status"], "interrupted");
}

#[test]
fn history_pages_cover_each_turn_once() {
    let mut client = connect();
    let thread =
        client.call("thread/resume", json!({"threadId": "history-60", "excludeTurns": true}))["thread"]["id"].clone();
    let live = client.begin(&thread, "one more");
    let mut expected: Vec<Value> = (0..60).map(|n| format!("turn-{n}").into()).chain([live]).collect();
    for direction in ["asc", "desc"] {
        let (mut ids, mut cursor) = (Vec::new(), Value::Null);
        for _ in 0..3 {
            let page = client
                .call("thread/turns/list", json!({"threadId": thread, "cursor": cursor, "sortDirection": direction}));
            ids.extend(page["data"].as_array().unwrap().iter().map(|turn| turn["id"].clone()));
            cursor = page["nextCursor"].clone();
        }
        assert_eq!((&ids, cursor), (&expected, Value::Null));
        expected.reverse();
    }
}

#[test]
fn a_new_process_resumes_the_thread_of_one_that_crashed() {
    let mut client = connect();
    let thread = client.thread();
    client.begin(&thread, "crash");
    let output = client.close();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(3), &b"fake codex crashed\n"[..]));
    let mut client = connect();
    client.call("thread/resume", json!({"threadId": thread}));
    assert_eq!(client.run(&thread, "again"), "OK.");
}

#[test]
fn a_crash_can_first_fill_stderr() {
    let mut client = connect();
    let thread = client.thread();
    client.begin(&thread, "crash:83");
    assert_eq!(client.close().stderr, format!("xx\n{}\nfake codex crashed\n", "x".repeat(79)).as_bytes());
}

#[test]
fn mute_answers_nothing_more() {
    let mut client = connect();
    let thread = client.thread();
    client.begin(&thread, "mute");
    client.take(|message| message["params"]["item"]["type"] == "agentMessage");
    client.ask("model/list", json!({}));
    assert_eq!(client.close().stdout, b"");
}

/// The types of the items completed so far.
fn completed(client: &Client) -> Vec<&str> {
    client.seen("item/completed").iter().map(|params| params["item"]["type"].as_str().unwrap()).collect()
}

fn joined(client: &Client, method: &str) -> String {
    client.seen(method).iter().map(|params| params["delta"].as_str().unwrap()).collect()
}

#[test]
fn a_long_turn_streams_each_output_and_stores_its_items() {
    let mut client = connect();
    let thread = client.thread();
    assert_eq!(client.run(&thread, "long:2"), "OK.");
    let step = ["reasoning", "commandExecution", "agentMessage"];
    assert_eq!(completed(&client), [&["userMessage"][..], &step, &step, &["agentMessage"]].concat());
    let items: Vec<Value> = client.seen("item/completed").iter().map(|params| params["item"].clone()).collect();
    let outputs: Vec<_> = items.iter().filter_map(|item| item["aggregatedOutput"].as_str()).collect();
    assert_eq!((outputs[0].len(), outputs[1].len()), (20_000, 20_000));
    assert_ne!(outputs[0], outputs[1]);
    assert_eq!(joined(&client, "item/commandExecution/outputDelta"), outputs.concat());
    assert_eq!(client.seen("account/rateLimits/updated").len(), 2);
    let page = client.call("thread/turns/list", json!({"threadId": thread, "itemsView": "full"}));
    assert_eq!(page["data"][0]["items"], json!(items));
    validate::check(&client.log).unwrap();
}

#[test]
fn the_other_large_shapes_match_the_real_schema() {
    let mut client = connect();
    let thread = client.thread();
    for prompt in ["screenshots:2", "patches:2:0", "plan:50"] {
        assert_eq!(client.run(&thread, prompt), "OK.");
    }
    let work: Vec<_> = completed(&client).into_iter().filter(|kind| !kind.ends_with("Message")).collect();
    assert_eq!(work, ["mcpToolCall", "mcpToolCall", "fileChange", "fileChange", "plan"]);
    assert_eq!(
        client.seen("item/completed")[1]["item"]["result"]["content"][0]["data"].as_str().unwrap().len(),
        100_000
    );
    assert_eq!(client.seen("turn/diff/updated")[1]["diff"].as_str().unwrap().matches("diff --git").count(), 2);
    assert_eq!(joined(&client, "item/plan/delta"), "word ".repeat(10));
    let page = client.call("thread/turns/list", json!({"threadId": "worked-2", "itemsView": "full"}));
    assert_eq!(page["data"][1]["items"].as_array().unwrap().len(), 17);
    validate::check(&client.log).unwrap();
}

#[test]
fn an_interrupt_ends_the_steps() {
    let mut client = connect();
    let thread = client.thread();
    let turn = client.begin(&thread, "long:1000000");
    client.wait("account/rateLimits/updated");
    client.call("turn/interrupt", json!({"threadId": thread, "turnId": turn}));
    assert_eq!(client.wait("turn/completed")["params"]["turn"]["status"], "interrupted");
    assert_eq!(client.close().stdout, b"");
}

#[test]
fn a_waiting_turn_ends_on_go_and_the_server_counts_its_bytes() {
    let mut client = connect();
    let thread = client.thread();
    client.begin(&thread, "wait");
    client.call("model/list", json!({}));
    assert!(client.seen(DELTA).is_empty());
    client.call("kit/go", json!({}));
    assert_eq!(client.answer(), "OK.");
    let from_server = client.log.iter().filter(|frame| frame.from == codex_surface_kit::Side::Server);
    let read: usize = from_server.map(|frame| frame.message.to_string().len() + 1).sum();
    assert_eq!(client.call("kit/written", json!({}))["bytes"], read);
}
