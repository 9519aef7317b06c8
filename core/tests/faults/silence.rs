//! A server that does not answer.

use std::sync::mpsc::channel;

use codex_surface::*;

use crate::support::*;
use crate::watch::*;

/// A surface whose requests time out soon. A machine too slow to start up in that time gets a longer one.
fn hasty() -> Rig<Fake> {
    let start = |millis: u64| {
        let server = Fake::start();
        let surface = Surface::new(options(server.launch()).request_timeout_ms(millis)).unwrap();
        let chat = wait(surface.start_conversation(None)).ok()?;
        Some(Rig { surface, chat, server })
    };
    [500, 2000, 10_000].into_iter().find_map(start).expect("the fake server starts")
}

/// As `assert_works`, for a surface on which a slow machine can cause a time-out.
fn assert_answers(surface: &Surface) {
    assert!((0..50).any(|_| wait(surface.request("model/list", None)).is_ok()));
}

#[test]
fn a_request_times_out_and_its_late_response_is_skipped() {
    let rig = hasty();
    let mut watch = Watch::surface(&rig.surface);
    rig.server.hold("x");
    assert_says(&wait(rig.surface.request("x", None)).unwrap_err(), ErrorCode::Timeout, &["may or may not"]);
    rig.server.reply(&rig.server.expect("x"), json!({}));
    assert_eq!(watch.next("surface.diagnostic")["code"], "unexpected_response");
    assert_answers(&rig.surface);
}

#[test]
fn a_server_that_never_greets_fails_connect_and_is_replaced() {
    let fake = Fake::start();
    fake.hold("initialize");
    let surface = Surface::new(options(fake.launch()).request_timeout_ms(100_u64)).unwrap();
    for _ in 0..2 {
        assert_says(&wait(surface.connect()).unwrap_err(), ErrorCode::Timeout, &["initialize"]);
        assert_eq!(surface.snapshot().status, SurfaceStatus::Error);
    }
    wait(surface.close()).unwrap();
}

#[test]
fn an_interrupt_during_the_start_takes_effect() {
    let rig = puppet();
    rig.server.hold("turn/start");
    let run = begin(rig.chat.run("quiet", None));
    let start = rig.server.expect("turn/start");
    let interrupt = begin(rig.chat.interrupt());
    assert_answers(&rig.surface);
    rig.server.answer(&start);
    wait(interrupt).unwrap();
    assert_eq!(wait(run).unwrap().status, TurnStatus::Interrupted);
}

#[test]
fn closing_needs_no_word_from_the_server() {
    let (fake, (exited, exit)) = (Fake::start(), channel());
    let options = patient(options(fake.launch()));
    let Some(TransportOptions::Stdio(stdio)) = options.transport.clone() else { unreachable!() };
    let builder = Surface::builder(options.transport(stdio.shutdown_timeout_ms(50_u64)));
    let rig = Rig::new(builder.on_exit(move |exit| drop(exited.send(exit))).build(), fake);
    rig.server.linger();
    let mut stream = rig.chat.stream("mute", None);
    stream_through(&mut stream, "turn.started");
    let call = begin(rig.surface.request("model/list", None));
    wait(rig.surface.close()).unwrap();
    assert_eq!((failure(stream).code, wait(call).unwrap_err().code), (ErrorCode::Closed, ErrorCode::Closed));
    assert!(exit.recv_timeout(DEADLINE).unwrap().signal.is_some());
}

#[test]
fn a_turn_left_during_its_start_is_interrupted_even_if_the_conversation_is_forgotten() {
    let rig = puppet();
    rig.server.hold("turn/start");
    let run = begin(rig.chat.run("Hi", None));
    let request = rig.server.expect("turn/start");
    drop(run);
    rig.surface.forget_conversation(rig.chat.id()).unwrap();
    rig.server.hold("turn/interrupt");
    rig.server.reply(&request, json!({"turn": frames::turn("late", "inProgress")}));
    assert_eq!(rig.server.expect("turn/interrupt").params["turnId"], "late");
}

#[test]
fn a_turn_left_during_a_start_that_fails_is_interrupted_if_it_shows_after_all() {
    let rig = puppet();
    let mut watch = Watch::chat(&rig.chat);
    rig.server.hold("turn/start");
    let run = begin(rig.chat.run("Hi", None));
    let request = rig.server.expect("turn/start");
    drop(run);
    rig.server.hold("turn/interrupt");
    rig.server.reply(&request, json!({}));
    watch.until(|event| json!(event)["payload"]["error"].is_string().then_some(()));
    let (client_id, content) = (&request.params["clientUserMessageId"], &request.params["input"]);
    let echo = json!({"type": "userMessage", "id": "u", "clientId": client_id, "content": content});
    rig.server.send(frames::item_started(rig.chat.id(), "late", echo));
    assert_eq!(rig.server.expect("turn/interrupt").params["turnId"], "late");
}
