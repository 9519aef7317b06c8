use codex_surface::*;

use crate::support::*;

fn queue_length(length: usize) -> impl Fn(&Event) -> bool {
    move |event| matches!(&event.payload, Payload::ConversationQueueChanged(now) if now.queued_prompts.len() == length)
}

#[test]
fn run_gives_the_answer_with_its_messages_and_usage() {
    let rig = real();
    assert_eq!(rig.run("scenario:no-phase").text, "No phase.");
    let result = rig.run("scenario:text");
    assert_eq!((result.status, result.text.as_str(), result.output), (TurnStatus::Completed, "Hello, wörld 🌍", None));
    let texts: Vec<_> = result.messages.iter().map(|message| message.text()).collect();
    assert_eq!(texts, ["scenario:text", "Let me look.\n\nHello, wörld 🌍"]);
    assert_eq!(rig.chat.snapshot().turn_ids[1], result.turn_id);
    assert!(result.usage.unwrap().execution.unwrap().total_tokens > 0);
}

#[test]
fn run_parses_the_answer_given_a_schema() {
    let rig = real();
    let options = TurnOptions::new().output_schema(json!({"type": "object"}));
    assert_eq!(wait(rig.chat.run("scenario:json", options.clone())).unwrap().output, Some(json!({"answer": 42})));
    assert_eq!(wait(rig.chat.run("scenario:text", options)).unwrap_err().code, ErrorCode::InvalidOutput);
}

#[test]
fn a_failed_turn_fails_run_and_ends_a_stream() {
    let rig = real();
    let error = wait(rig.chat.run("scenario:failed:invalid_prompt", None)).unwrap_err();
    assert_eq!(error.code, ErrorCode::TurnFailed);
    assert!(error.turn_error.unwrap().message.contains("Scripted failure."));
    let (events, code) = drain(rig.chat.stream("scenario:failed:invalid_prompt", None));
    assert_eq!((end_status(events.last().unwrap()), code), (TurnStatus::Failed, None));
    assert_eq!(rig.run("hi").text, "OK.");
}

#[test]
fn a_stream_is_the_prompt_and_then_every_event_of_its_turn() {
    let rig = real();
    let all = listen(&rig.chat);
    let (events, code) = drain(rig.chat.stream("scenario:text", None));
    assert_eq!(code, None);
    assert!(matches!(&events[0].payload, Payload::MessageAppended(new) if new.message.text() == "scenario:text"));
    let of_turn = all.through(is("turn.completed")).into_iter().filter(|event| event.turn_id.is_some());
    assert_eq!(Vec::from_iter(events[1..].iter().map(|event| (**event).clone())), Vec::from_iter(of_turn));
}

#[test]
fn queued_prompts_each_get_their_own_turn() {
    let rig = real();
    let events = listen(&rig.chat);
    let first = begin(rig.chat.run("scenario:hold:first", None));
    let second = rig.chat.stream("scenario:stream:3", None);
    let third = begin(rig.chat.run("scenario:no-phase", None));
    events.through(queue_length(2));
    rig.server.release("first");
    assert_eq!(wait(third).unwrap().text, "No phase.");
    let (second, code) = drain(second);
    assert_eq!((text_of(&second).as_str(), code), ("0 1 2 ", None));
    assert_eq!(wait(first).unwrap().turn_id, rig.chat.snapshot().turn_ids[0]);
}

#[test]
fn leaving_early_interrupts_the_turn() {
    let rig = real();
    let events = listen(&rig.chat);
    let mut stream = rig.chat.stream("scenario:hold:never", None);
    stream_through(&mut stream, "message.delta");
    drop(stream);
    assert_eq!(end_status(&events.through(is("turn.completed")).pop().unwrap()), TurnStatus::Interrupted);

    let run = begin(rig.chat.run("scenario:hold:never", None));
    events.through(is("message.delta"));
    drop(run);
    assert_eq!(end_status(&events.through(is("turn.completed")).pop().unwrap()), TurnStatus::Interrupted);
}

#[test]
fn leaving_while_queued_removes_only_that_prompt() {
    let rig = fake();
    let events = listen(&rig.chat);
    let mut running = rig.chat.stream("quiet", None);
    stream_through(&mut running, "message.delta");
    let (left, deleted) = (rig.chat.stream("left", None), rig.chat.stream("deleted", None));
    events.through(queue_length(2));
    drop(left);
    let queue = rig.chat.snapshot().queued_prompts;
    assert_eq!(Vec::from_iter(queue.iter().map(|queued| queued.text.as_str())), ["deleted"]);
    wait(rig.chat.delete_queued_prompt(&queue[0].id)).unwrap();
    assert_eq!(drain(deleted), (vec![], Some(ErrorCode::NoTurn)));
    assert!(rig.server.received("turn/interrupt").is_empty());
}

#[test]
fn leaving_during_the_start_interrupts_once_the_turn_is_known() {
    let rig = fake();
    rig.server.hold("turn/start");
    let mut stream = rig.chat.stream("quiet", None);
    assert_eq!(wait(stream.next()).unwrap().unwrap().event_type(), "message.appended");
    let start = rig.server.expect("turn/start");
    drop(stream);
    rig.server.answer(&start);
    assert_eq!(rig.server.expect("turn/interrupt").params["threadId"], rig.chat.id().as_str());
}

#[test]
fn a_whole_turn_may_precede_its_start_response() {
    let rig = fake();
    rig.server.hold("turn/start");
    let (stream, events, id) = (rig.chat.stream("hi", None), listen(&rig.chat), rig.chat.id());
    let start = rig.server.expect("turn/start");
    rig.server.send(frames::turn_started(id, "t"));
    rig.server.send(frames::delta(id, "t", "item", "early"));
    rig.server.send(frames::turn_completed(id, "t", "completed"));
    events.through(is("turn.completed"));
    rig.server.reply(&start, json!({"turn": frames::turn("t", "inProgress")}));
    let (events, code) = drain(stream);
    assert_eq!((text_of(&events).as_str(), code), ("early", None));
    assert_eq!(end_status(events.last().unwrap()), TurnStatus::Completed);
}

#[test]
fn a_time_out_needs_no_word_from_the_server() {
    let options = TurnOptions::new().timeout_ms(200);
    let rig = fake();
    assert_eq!(wait(rig.chat.run("mute", options.clone())).unwrap_err().code, ErrorCode::Timeout);
    rig.server.expect("turn/interrupt");

    let rig = fake();
    let unread = rig.chat.stream("mute", options);
    rig.server.expect("turn/interrupt");
    assert_eq!(drain(unread).1, Some(ErrorCode::Timeout));
}

#[test]
fn a_prompt_that_cannot_start_is_a_coded_error() {
    let rig = fake();
    assert_eq!(wait(rig.chat.run("  ", None)).unwrap_err().code, ErrorCode::InvalidArgument);
    assert_eq!(drain(rig.chat.stream("hi", TurnOptions::new().timeout_ms(0))).1, Some(ErrorCode::InvalidArgument));
    assert_eq!(wait(rig.chat.run("/plan", None)).unwrap_err().code, ErrorCode::NoTurn);
    assert!(rig.server.received("turn/start").is_empty());

    rig.server.hold("turn/start");
    let stream = rig.chat.stream("hi", None);
    rig.server.error(&rig.server.expect("turn/start"), -32600, "no");
    assert_eq!(drain(stream).1, Some(ErrorCode::Rejected));
}

#[test]
fn losing_the_server_or_closing_ends_a_turn_with_its_cause() {
    let rig = fake();
    let mut stream = rig.chat.stream("quiet", None);
    stream_through(&mut stream, "message.delta");
    rig.server.exit(3);
    assert_eq!(drain(stream).1, Some(ErrorCode::ConnectionLost));

    let rig = fake();
    let events = listen(&rig.chat);
    let (run, queued) = (begin(rig.chat.run("quiet", None)), rig.chat.stream("next", None));
    events.through(queue_length(1));
    wait(rig.surface.close()).unwrap();
    assert_eq!(wait(run).unwrap_err().code, ErrorCode::Closed);
    assert_eq!(drain(queued).1, Some(ErrorCode::Closed));
}

#[test]
fn a_stream_that_fell_behind_finds_its_end_in_the_snapshot() {
    let rig = fake_with(|options| options.max_lag_bytes(1000));
    let stream = rig.chat.stream("burst:3000", None);
    rig.run("after");
    let (events, code) = drain(stream);
    let Payload::ConversationResynchronized(resync) = &events.last().unwrap().payload else { panic!("{events:?}") };
    assert_eq!((resync.snapshot.messages[1].text(), code), ("word ".repeat(3000), None));
}

#[test]
fn run_keeps_its_answer_when_a_listener_forgets_the_conversation_at_once() {
    let rig = fake();
    let surface = rig.surface.clone();
    rig.surface.on_event(move |event| {
        if event.event_type() == "turn.completed" {
            surface.forget_conversation(event.conversation_id.as_ref().unwrap()).unwrap();
        }
    });
    for _ in 0..30 {
        let chat = wait(rig.surface.start_conversation(None)).unwrap();
        assert_eq!(wait(chat.run("hi", None)).unwrap().text, "OK.");
    }
}

/// The real server refuses an interrupt for some time after it has named the turn.
#[test]
fn an_interrupt_before_the_first_word_stops_the_real_turn() {
    let leave: [fn(&Rig<Lab>, &Conversation); 4] = [
        |_, chat| {
            let send = begin(chat.send_message("scenario:hold:never", None));
            wait(chat.interrupt()).and(wait(send)).unwrap();
        },
        |_, chat| wait(chat.send_message("scenario:hold:never", None)).and_then(|()| wait(chat.interrupt())).unwrap(),
        |_, chat| drop(stream_through(&mut chat.stream("scenario:hold:never", None), "message.appended")),
        |rig, chat| {
            stream_through(&mut chat.stream("scenario:hold:never", None), "message.appended");
            rig.surface.forget_conversation(chat.id()).unwrap();
        },
    ];
    let rig = real();
    for leave in leave {
        let chat = wait(rig.surface.start_conversation(None)).unwrap();
        let events = listen(&chat);
        leave(&rig, &chat);
        // A forgotten conversation reports nothing but its status.
        let reached =
            |status: &'static str| move |event: &Event| json!(event)["payload"]["threadStatus"]["type"] == status;
        events.through(reached("active"));
        events.through(reached("idle"));
        let turns = wait(rig.surface.request("thread/turns/list", json!({"threadId": chat.id()}))).unwrap();
        assert_eq!(turns["data"][0]["status"], "interrupted");
    }
}
