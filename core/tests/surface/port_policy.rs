//! What the port decides for its hosts, where it takes a host that is slower than the shared table can make one.

use codex_surface::port::DeliveryKind as Kind;
use codex_surface::*;

use crate::port::Host;
use crate::support::*;

fn fake_host(host: Json) -> (Host, Fake) {
    let fake = Fake::start();
    (Host::new(options(fake.launch()), host), fake)
}

/// Reads a cursor, without draining the port, until a batch has the text.
fn read_through(host: &Host, cursor: u64, text: &str) {
    let batches = std::iter::repeat_with(|| host.port.wait(cursor));
    assert!(batches.take_while(|it| it.kind == Kind::Batch).any(|batch| batch.json.contains(text)));
}

#[test]
fn a_callback_that_the_host_has_not_drained_is_withdrawn() {
    let lab = Lab::start();
    let lookup = json!({"name": "lookup", "description": "Looks up", "inputSchema": {"type": "object"}});
    let host = Host::new(lab_options(&lab), json!({"tools": [lookup], "logLevel": "debug"}));
    let chat = host.chat();
    // Reading notices needs no delivery, so the log shows when a callback has been asked for, or given up.
    let await_line = |text: &str| {
        let began = std::time::Instant::now();
        while !host.port.call_sync("next_notice", None, "{}").unwrap().contains(text) {
            assert!(began.elapsed() < DEADLINE, "`{text}` was not logged");
            std::thread::yield_now();
        }
    };
    for prompt in ["scenario:approval", "scenario:dynamic-tool"] {
        let events = host.open(json!({"kind": "events", "conversationId": chat}));
        let run = host.start("run", Some(&chat), json!({"prompt": prompt, "handlers": ["approval"]}));
        await_line("callback started");
        host.port.cancel(run);
        await_line("callback ended");
        read_through(&host, events, "turn.completed");
        let delivered = host.delivered();
        let mut callbacks = delivered.iter().filter(|it| it.kind == Kind::Callback);
        assert_eq!(callbacks.find(|it| it.json != r#"{"name":"notices"}"#), None, "{prompt}");
    }
    assert!(!lab.workspace().join("approved.txt").exists());
}

#[test]
fn close_waits_for_each_listener_until_the_host_ends_it() {
    let (host, _fake) = fake_host(json!({}));
    let [first, second, slow] = [(); 3].map(|()| host.open(json!({"kind": "events", "listener": true})));
    let end = |cursor| host.port.call_sync("end_listener", None, &json!({"cursor": cursor}).to_string()).unwrap();
    let is_answered = |call| host.delivered().iter().any(|it| it.id == call);
    let outside = host.start("close", None, json!({}));
    let inside = [first, second].map(|caller| host.start("close", None, json!({"caller": caller})));
    // A listener that has unsubscribed may still be in a call.
    host.port.cancel(slow);
    assert!(!inside.into_iter().any(is_answered));
    end(slow);
    assert_eq!(inside.map(|call| host.result(call)), [Json::Null, Json::Null]);
    assert!(!is_answered(outside), "listeners that close do not wait for each other, or for the time limit");
    [first, second].into_iter().for_each(|cursor| drop(end(cursor)));
    host.result(outside);
}

#[test]
fn notices_have_one_reader_that_an_event_loop_can_pause_and_that_outlasts_stop() {
    let (host, fake) = fake_host(json!({"notices": ["unknownNotification"]}));
    let round_trip = || host.result(host.start("request", None, json!({"method": "kit/written", "params": {}})));
    round_trip();
    (0..300).for_each(|n| fake.notify("novel/thing", json!(n)));
    // The first answer follows the notifications, and the second follows the jobs that they left.
    round_trip();
    round_trip();
    assert_eq!(host.delivered().len(), 1);
    let (first, second) = (host.notices(), host.notices());
    assert_eq!(first.len(), 256);
    let numbers = first.iter().chain(&second).map(|notice| notice["notification"]["params"].as_u64().unwrap());
    assert!(numbers.eq(0..300));

    fake.notify("novel/last", json!({}));
    host.callback("notices");
    host.port.stop();
    assert!(host.port.call_sync("next_notice", None, "{}").unwrap().contains("novel/last"));
}

#[test]
fn a_host_with_unordered_keys_gets_its_properties_in_the_order_of_required() {
    let inner = json!({"type": "object", "properties": {"x": {}, "y": {}}, "required": ["y", "x"]});
    let properties = json!({"answer": {"type": "array", "items": inner}, "extra": {}, "reason": {}});
    let schema = json!({"type": "object", "properties": properties, "required": ["reason", "answer"]});
    let names = |schema: &Json| schema["properties"].as_object().unwrap().keys().cloned().collect::<Vec<_>>().join(" ");
    for (unordered, outer, inner) in [(true, "reason answer extra", "y x"), (false, "answer extra reason", "x y")] {
        let tool = json!({"name": "lookup", "description": "Looks up", "inputSchema": schema});
        let (host, fake) = fake_host(json!({"tools": [tool], "unorderedKeys": unordered}));
        let arguments = json!({"prompt": "hi", "options": {"outputSchema": schema}});
        host.reply(host.start("run", Some(&host.chat()), arguments));
        let (start, turn) = (fake.received("thread/start").remove(0), fake.received("turn/start").remove(0));
        for sent in [&start.params["dynamicTools"][0]["inputSchema"], &turn.params["outputSchema"]] {
            assert_eq!([names(sent), names(&sent["properties"]["answer"]["items"])], [outer, inner]);
        }
    }
}
