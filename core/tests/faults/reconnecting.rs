//! Losing the fake server, at moments and in ways that the real one does not offer.

use codex_surface::*;

use crate::support::*;
use crate::watch::*;

fn prompts(fake: &Fake) -> Vec<String> {
    fake.received("turn/start").iter().map(|start| start.params["input"][0]["text"].as_str().unwrap().into()).collect()
}

#[test]
fn calls_and_turns_in_flight_say_how_the_server_ended_and_that_their_outcome_is_unknown() {
    let rig = puppet();
    let (mut watch, turn) = (Watch::surface(&rig.surface), Running::start(&rig.chat));
    rig.server.hold("x");
    let calls: Vec<_> = (0..100).map(|_| begin(rig.surface.request("x", None))).collect();
    let generation = begin(rig.surface.generate_text("quiet", None));
    // This waits behind the calls on the surface's thread, so they have all been made.
    wait(rig.surface.connect()).unwrap();
    rig.server.stdout("{\"id\":");
    rig.server.stderr("thread 'main' panicked\n");
    rig.server.exit(101);

    let errors = calls.into_iter().map(|call| wait(call).unwrap_err());
    for error in errors.chain([failure(turn.stream), wait(generation).unwrap_err()]) {
        assert_says(&error, ErrorCode::ConnectionLost, &["101", "panicked", "outcome is unknown"]);
    }
    assert!(watch.status(SurfaceStatus::Error).contains("panicked"));
    watch.status(SurfaceStatus::Ready);
    let sent = rig.server.received("x").len();
    assert_eq!(rig.run("Hi").text, "OK.");
    assert!(sent <= 48 && rig.server.received("x").len() == sent, "no call is sent to the next server");
}

#[test]
fn queued_prompts_survive_in_order_and_none_is_sent_twice() {
    let rig = puppet();
    let mut watch = Watch::chat(&rig.chat);
    rig.server.hold("turn/start");
    let lost = rig.chat.stream("lost", None);
    rig.server.expect("turn/start");
    for prompt in ["crash", "first"] {
        wait(rig.chat.send_message(prompt, None)).unwrap();
    }
    let run = begin(rig.chat.run("second", None));
    watch.until(|event| (json!(event)["payload"]["queuedPrompts"][2]["text"] == "second").then_some(()));
    rig.server.unhold("turn/start");
    rig.server.exit(1);

    assert_eq!(failure(lost).code, ErrorCode::ConnectionLost);
    assert_eq!(wait(run).unwrap().text, "OK.");
    assert_eq!(prompts(&rig.server), ["lost", "crash", "first", "second"]);
    assert_eq!(texts(&rig.chat), ["lost", "crash", "first", "OK.", "second", "OK."]);
    watch.assert_exact(&rig.chat);
}

#[test]
fn only_conversations_in_use_resume_and_one_that_fails_does_so_alone() {
    let rig = puppet();
    let [broken, watched, idle] =
        ["a", "b", "c"].map(|name| rig.surface.conversation(format!("history-2-{name}")).unwrap());
    for chat in [&broken, &watched, &idle] {
        wait(chat.load(None)).unwrap();
        rig.server.expect("thread/resume");
    }
    let (mut surface, mut watches) = (Watch::surface(&rig.surface), [&broken, &watched].map(Watch::chat));
    rig.server.hold("thread/resume");
    rig.server.exit(1);
    for request in [(); 3].map(|()| rig.server.expect("thread/resume")) {
        match request.params["threadId"].as_str().unwrap() {
            "history-2-a" => rig.server.error(&request, -32603, "the rollout is corrupt"),
            _ => rig.server.answer(&request),
        }
    }
    surface.status(SurfaceStatus::Ready);

    assert_eq!(rig.server.received("thread/resume").len(), 6);
    assert!(broken.snapshot().error.unwrap().contains("corrupt"));
    assert_eq!((watched.snapshot().error, rig.chat.snapshot().error), (None, None));
    rig.server.unhold("thread/resume");
    for chat in [&broken, &watched, &idle] {
        assert_eq!(wait(chat.run("Hi", None)).unwrap().text, "OK.");
        assert_eq!((texts(chat).len(), chat.snapshot().error), (6, None));
    }
    watches[0].assert_exact(&broken);
    watches[1].assert_exact(&watched);
}

#[test]
fn a_crash_at_any_step_of_reconnecting_is_survived() {
    for method in ["initialize", "account/read", "model/list", "thread/list", "thread/resume", "thread/goal/get"] {
        let rig = puppet();
        rig.run("Hi");
        let (mut surface, mut watch) = (Watch::surface(&rig.surface), Watch::chat(&rig.chat));
        let earlier = rig.server.received(method).len();
        rig.server.hold(method);
        rig.server.exit(1);
        (0..=earlier).for_each(|_| drop(rig.server.expect(method)));
        rig.server.unhold(method);
        rig.server.exit(2);
        surface.status(SurfaceStatus::Ready);

        let state = rig.chat.snapshot();
        assert_eq!((state.error, state.model_catalog_status), (None, CatalogStatus::Loaded), "{method}");
        assert_eq!(texts(&rig.chat), ["Hi", "OK."]);
        watch.assert_exact(&rig.chat);
    }
}

#[test]
fn a_crash_loop_is_given_up_and_the_next_action_starts_afresh() {
    let rig = fake_with(|options| patient(options).reconnect_attempts(3_u32));
    let (mut watch, turn) = (Watch::surface(&rig.surface), Running::start(&rig.chat));
    wait(rig.chat.send_message("kept", None)).unwrap();
    let queued = rig.chat.stream("waited for", None);
    watch.until(|event| json!(event)["payload"]["queuedPrompts"].get(1).map(drop));
    rig.server.hold("initialize");
    for _ in 0..4 {
        rig.server.expect("initialize");
        rig.server.stderr("bad config\n");
        rig.server.exit(1);
    }
    assert_eq!(failure(turn.stream).code, ErrorCode::ConnectionLost);
    assert_says(&failure(queued), ErrorCode::ConnectionLost, &["gave up", "bad config"]);
    let last = watch.all("surface.statusChanged").pop().unwrap();
    assert!(last["status"] == "error" && last["error"].as_str().unwrap().contains("gave up"), "{last}");
    assert_eq!(rig.server.processes(), 4);

    rig.server.unhold("initialize");
    assert_eq!(rig.run("next").text, "OK.");
    assert_eq!(prompts(&rig.server), ["quiet", "kept", "next"]);
}

#[test]
fn a_server_that_dies_each_time_it_is_ready_is_given_up_too() {
    let rig = fake_with(|options| patient(options).reconnect_attempts(2_u32));
    let mut watch = Watch::surface(&rig.surface);
    // A link that a slow machine keeps up for 30 s starts the count again, so the number of rounds is not fixed.
    let gave_up = (0..10).any(|_| {
        rig.server.exit(1);
        watch.until(|event| match &event.payload {
            Payload::SurfaceStatusChanged(new) if new.status == SurfaceStatus::Ready => Some(false),
            Payload::SurfaceStatusChanged(new) => new.error.as_ref()?.contains("gave up").then_some(true),
            _ => None,
        })
    });
    assert!(gave_up);
}

#[test]
fn with_reconnecting_off_or_far_away_the_next_action_connects() {
    let settings: [fn(SurfaceOptions) -> SurfaceOptions; 2] =
        [|options| patient(options).reconnect(false), |options| patient(options).reconnect_delay_ms(3_600_000_u64)];
    for adjust in settings {
        let rig = fake_with(adjust);
        assert_eq!(wait(rig.chat.run("crash", None)).unwrap_err().code, ErrorCode::ConnectionLost);
        let state = rig.chat.snapshot();
        assert!(state.error.unwrap().contains("fake codex crashed"));
        assert_eq!((state.status, state.busy, state.active_turn_id), (SurfaceStatus::Error, false, None));
        assert_eq!((rig.run("Hi").text, rig.server.processes()), ("OK.".into(), 2));
        assert_eq!(statuses(&rig.chat), [TurnStatus::Interrupted, TurnStatus::Completed]);
    }
}

#[test]
fn closing_during_a_reconnect_ends_what_waits_for_it() {
    let rig = puppet();
    rig.server.expect("initialize");
    rig.server.hold("initialize");
    rig.server.exit(1);
    rig.server.expect("initialize");
    let (run, call) = (rig.chat.stream("Hi", None), begin(rig.surface.list_models(None)));
    wait(rig.surface.close()).unwrap();
    assert_eq!((failure(run).code, wait(call).unwrap_err().code), (ErrorCode::Closed, ErrorCode::Closed));
    assert_eq!((rig.surface.snapshot().status, rig.server.processes()), (SurfaceStatus::Idle, 2));
}

/// Each process numbers its requests from 0, so an answer meant for one must never reach the next.
#[test]
fn an_answer_for_a_lost_server_approves_nothing_on_the_next() {
    let rig = puppet();
    let (mut surface, mut watch) = (Watch::surface(&rig.surface), Watch::chat(&rig.chat));
    let mut ask = |command: &str| {
        let params = json!({"threadId": rig.chat.id(), "turnId": command, "itemId": "c", "command": command});
        let wire_id = rig.server.request("item/commandExecution/requestApproval", params);
        (wire_id, watch.next("approval.requested")["approval"]["id"].as_str().unwrap().to_owned())
    };
    let (old_wire_id, old) = ask("ls");
    rig.server.exit(1);
    surface.status(SurfaceStatus::Ready);
    let (wire_id, new) = ask("rm");
    assert_eq!(wire_id, old_wire_id);

    let stale = wait(rig.chat.resolve_approval(old, ApprovalDecision::Approve, None));
    assert_eq!(stale.unwrap_err().code, ErrorCode::NotFound);
    wait(rig.chat.resolve_approval(new, ApprovalDecision::Deny, None)).unwrap();
    assert_eq!(rig.server.response(&wire_id)["result"]["decision"], "decline");
}
