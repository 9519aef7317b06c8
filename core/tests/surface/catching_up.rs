//! Waiting for a listener, and async callbacks that wait without a thread each.

use std::collections::HashSet;
use std::sync::{Arc, Barrier, OnceLock};

use codex_surface::*;

use crate::support::*;

#[test]
fn it_waits_for_a_listener_that_is_behind_and_for_no_other() {
    let rig = fake();
    let ((blocked, guard), (send, heard)) = (gate(), inbox());
    let slow = rig.chat.on_event(move |event| {
        blocked();
        send(event.clone());
    });
    let prompt = rig.chat.on_event(|_| {});
    rig.run("burst:5000");

    let caught_up = begin(slow.caught_up());
    wait(prompt.caught_up());
    drop(guard);
    wait(caught_up);
    slow.unsubscribe();
    assert!(heard.rest().iter().any(is("turn.completed")));
    wait(slow.caught_up());
}

#[test]
fn it_does_not_hang_inside_the_listener_after_a_gap_or_after_the_close() {
    let rig = fake_with(|options| options.max_lag_bytes(1000_usize));
    let (own, (blocked, guard)) = (Arc::new(OnceLock::<Subscription>::new()), gate());
    let inside = own.clone();
    let subscription = rig.chat.on_event(move |_| {
        blocked();
        wait(inside.wait().caught_up());
    });
    own.set(subscription.clone()).unwrap();
    rig.run("hello");
    let caught_up = begin(subscription.caught_up());
    rig.run("burst:5000");
    drop(guard);
    wait(caught_up);
    wait(rig.surface.close()).unwrap();
    wait(subscription.caught_up());
}

/// Has the fake server call the host's tool `count` times at once, and gives the answers.
fn call_at_once<F: Future<Output = String>>(count: usize, tool: impl Fn() -> F + Send + Sync + 'static) -> Vec<Json> {
    let (fake, definition) = (Fake::start(), ToolDefinition::new("wait", "Waits", json!({"type": "object"})));
    let run = move |_| futures_util::FutureExt::map(tool(), Ok::<_, String>);
    let rig = Rig::new(Surface::builder(options(fake.launch())).async_tool(definition, run).build(), fake);
    let call = |n| json!({"threadId": rig.chat.id(), "turnId": "t", "callId": format!("c{n}"), "tool": "wait", "arguments": {}});
    let ids: Vec<Json> = (0..count).map(|n| rig.server.request("item/tool/call", call(n))).collect();
    ids.iter().map(|id| rig.server.response(id)["result"]["contentItems"][0]["text"].take()).collect()
}

#[test]
fn async_tools_that_wait_share_threads() {
    let all_began = Arc::new(tokio::sync::Barrier::new(300));
    let threads = call_at_once(300, move || {
        let all_began = all_began.clone();
        async move {
            all_began.wait().await;
            format!("{:?}", std::thread::current().id())
        }
    });
    assert!(threads.iter().map(|thread| thread.as_str().unwrap()).collect::<HashSet<_>>().len() < 100);
}

#[test]
fn async_tools_that_block_do_not_keep_others_from_starting() {
    let all_began = Arc::new(Barrier::new(8));
    let answers = call_at_once(8, move || {
        all_began.wait();
        async { "done".to_owned() }
    });
    assert_eq!(answers, ["done"; 8]);
}

#[test]
fn a_time_may_have_a_fraction() {
    let read =
        |millis: Json| serde_json::from_value::<TurnOptions>(json!({"timeoutMs": millis})).map(|it| it.timeout_ms);
    assert_eq!(
        [json!(1500.5), json!(0.2), json!(7), Json::Null].map(|it| read(it).unwrap()),
        [Some(1501), Some(1), Some(7), None]
    );
    assert!(read(json!(-1)).is_err() && read(json!("1")).is_err());
}
