use std::path::Path;

use codex_surface_kit::{Fake, frames, validate};
use serde_json::json;

use crate::client::{Client, text};

fn connect(fake: &Fake) -> Client {
    Client::connect(fake.launch(), Path::new("."))
}

#[test]
fn a_test_orders_the_frames_of_a_held_request() {
    let fake = Fake::start();
    let mut client = connect(&fake);
    let thread = client.thread();
    let id = thread.as_str().unwrap();
    fake.hold("turn/start");
    let first = client.ask("turn/start", json!({"threadId": id, "input": text("first")}));
    let request = fake.expect("turn/start");
    assert_eq!(request.params["input"][0]["text"], "first");
    fake.send(frames::turn_started(id, "t"));
    fake.send(frames::status(id, "systemError"));
    fake.send(frames::turn_completed(id, "t", "failed"));
    fake.reply(&request, json!({"turn": frames::turn("t", "inProgress")}));
    assert_eq!(client.response(first)["result"]["turn"]["id"], "t");
    assert_eq!(client.seen("turn/completed").len(), 1);
    client.wait("turn/completed");

    let second = client.ask("turn/start", json!({"threadId": id, "input": text("second")}));
    fake.error(&fake.expect("turn/start"), -32001, "busy");
    assert_eq!(client.response(second)["error"]["code"], -32001);
    client.ask("turn/start", json!({"threadId": id, "input": text("third")}));
    fake.answer(&fake.expect("turn/start"));
    assert_eq!(client.answer(), "OK.");

    let approval = json!({"threadId": id, "turnId": "t", "itemId": "i", "startedAtMs": 0});
    let asked = fake.request("item/fileChange/requestApproval", approval);
    let request = client.wait("item/fileChange/requestApproval");
    client.send(json!({"id": request["id"], "result": {"decision": "decline"}}));
    assert_eq!(fake.response(&asked)["result"]["decision"], "decline");
    assert_eq!(fake.received("turn/start").len(), 3);
    assert_eq!(fake.frames().len(), client.log.len());
    validate::check(&fake.frames()).unwrap();
    assert!(client.close().status.success());
}

#[test]
fn raw_bytes_precede_the_exit_and_the_next_process_has_the_history() {
    let fake = Fake::start();
    let mut client = connect(&fake);
    let thread = client.thread();
    client.begin(&thread, "quiet");
    client.wait("item/agentMessage/delta");
    fake.stdout(b"\xff not JSON\n");
    fake.stderr(b"\x00oops");
    fake.exit(7);
    let output = client.close();
    assert_eq!(output.status.code(), Some(7));
    assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"\xff not JSON"[..], &b"\x00oops"[..]));

    let mut client = connect(&fake);
    assert_eq!(fake.processes(), 2);
    let resumed = client.call("thread/resume", json!({"threadId": thread}));
    assert_eq!(resumed["thread"]["turns"][0]["status"], "interrupted");
    drop(fake);
    codex_surface_kit::wait_for_exit(&[client.child.id()]);
}
