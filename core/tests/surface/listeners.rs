use std::sync::{Arc, OnceLock};

use codex_surface::*;

use crate::support::*;

/// Catalogs may still be loading while listeners are added, so they are compared from the prompt on.
fn from_prompt(events: impl IntoIterator<Item = Event>) -> Vec<Event> {
    events.into_iter().skip_while(|event| event.event_type() != "message.appended").collect()
}

fn turn(inbox: &Inbox<Event>) -> Vec<Event> {
    from_prompt(inbox.through(is("turn.completed")))
}

#[test]
fn a_panic_is_reported_and_costs_no_listener_an_event() {
    let (server, (report, errors)) = (Fake::start(), inbox());
    let rig = Rig::new(Surface::builder(options(server.launch())).on_listener_error(report).build(), server);
    let (send, own) = inbox();
    rig.chat.on_event(move |event| {
        send(event.clone());
        assert!(event.event_type() != "turn.started", "boom");
    });
    let other = listen(&rig.chat);
    rig.run("hi");
    let heard = turn(&own);
    assert_eq!((text_of(&heard).as_str(), &heard), ("OK.", &turn(&other)));
    let error = errors.next();
    assert_eq!((error.code, error.message.as_str()), (ErrorCode::CallbackFailed, "a listener panicked: boom"));
}

#[test]
fn blocked_listeners_hold_up_nobody_and_then_miss_nothing() {
    let rig = fake();
    let blocked: Vec<_> = (0..20)
        .map(|_| {
            let ((block, guard), (send, inbox)) = (gate(), inbox());
            rig.chat.on_event(move |event| {
                block();
                send(event.clone());
            });
            (guard, inbox)
        })
        .collect();
    let prompt = listen(&rig.chat);
    rig.run("burst:500");
    let expected = turn(&prompt);
    assert_eq!(text_of(&expected), "word ".repeat(500));
    for (guard, inbox) in blocked {
        drop(guard);
        assert_eq!(turn(&inbox), expected);
    }
}

#[test]
fn a_listener_can_wait_for_an_action_or_spawn_one() {
    let rig = fake();
    let (chat, events) = (rig.chat.clone(), listen(&rig.chat));
    rig.chat.on_event(move |event| {
        let chat = chat.clone();
        match event.event_type() {
            "message.delta" => wait(chat.interrupt()).unwrap(),
            "turn.completed" => drop(tokio::spawn(async move { chat.rename("Stopped").await })),
            _ => {}
        }
    });
    assert_eq!(rig.run("quiet").status, TurnStatus::Interrupted);
    events.through(
        |event| matches!(&event.payload, Payload::ConversationSummaryUpserted(new) if new.summary.title == "Stopped"),
    );
}

#[test]
fn a_listener_that_unsubscribes_itself_gets_no_more_and_is_dropped() {
    let rig = fake();
    let (own, (send, seen)) = (Arc::new(OnceLock::<Subscription>::new()), inbox());
    let inner = own.clone();
    let subscription = rig.chat.on_event(move |event| {
        if event.event_type() == "message.delta" {
            send(event.clone());
            inner.wait().unsubscribe();
        }
    });
    own.set(subscription.clone()).unwrap();
    rig.run("burst:100");
    assert_eq!(text_of(&seen.rest()), "word ");
    subscription.unsubscribe();
}

#[test]
fn a_handle_hears_only_its_own_conversation() {
    let rig = fake();
    let other = wait(rig.surface.start_conversation(None)).unwrap();
    let (own, theirs, mut all) = (listen(&rig.chat), listen(&other), rig.surface.events());
    let second = begin(other.run("burst:50:2", None));
    rig.run("burst:50:2");
    wait(second).unwrap();
    wait(rig.surface.close()).unwrap();

    let all: Vec<_> = std::iter::from_fn(|| wait(all.next())).collect();
    assert!(all.windows(2).all(|pair| pair[1].seq == pair[0].seq + 1));
    for (chat, inbox) in [(&rig.chat, own), (&other, theirs)] {
        let expected = all.iter().filter(|event| event.conversation_id.as_ref() == Some(chat.id()));
        let heard = from_prompt(inbox.rest());
        assert_eq!(text_of(&heard), "word ".repeat(50));
        assert_eq!(heard, from_prompt(expected.map(|event| (**event).clone())));
    }
}

#[test]
fn state_listeners_get_whole_snapshots() {
    let rig = fake();
    let ((send, states), (send_surface, surface_states)) = (inbox(), inbox());
    rig.chat.on_state_change(move |state| send(state.clone()));
    rig.surface.on_state_change(move |state| send_surface(state.clone()));
    rig.run("burst:100");
    let last =
        states.through(|state| state.turns.last().is_some_and(|turn| turn.status == TurnStatus::Completed)).pop();
    assert_eq!(last.unwrap().messages, rig.chat.snapshot().messages);

    let other = wait(rig.surface.create_conversation(None)).unwrap();
    let last = surface_states.through(|state| state.active_conversation_id.as_ref() == Some(&other)).pop();
    assert_eq!(last.unwrap().conversations.len(), 2);
}

#[test]
fn dropping_the_last_handle_stops_codex_and_ends_listeners() {
    let lab = Lab::start();
    let surface = Surface::new(lab_options(&lab)).unwrap();
    let chat = wait(surface.start_conversation(None)).unwrap();
    let ((send, events), mut stream) = (inbox(), chat.events());
    surface.on_event(move |event| send(event.clone()));
    drop(surface);
    assert_eq!(wait(chat.run("hi", None)).unwrap().text, "OK.");

    let pids = lab.pids();
    assert!(!pids.is_empty());
    drop(chat);
    let last = events.rest().pop().unwrap();
    assert!(matches!(&last.payload, Payload::SurfaceStatusChanged(now) if now.status == SurfaceStatus::Idle));
    while wait(stream.next()).is_some() {}
    codex_surface_kit::wait_for_exit(&pids);
}

#[test]
fn a_closed_surface_refuses_work_and_ends_new_subscribers() {
    let rig = fake();
    wait(rig.surface.close()).unwrap();
    assert_eq!(wait(rig.surface.connect()).unwrap_err().code, ErrorCode::Closed);
    assert_eq!(wait(rig.chat.run("hi", None)).unwrap_err().code, ErrorCode::Closed);
    assert_eq!(drain(rig.chat.stream("hi", None)), (vec![], Some(ErrorCode::Closed)));
    assert_eq!(wait(rig.surface.events().next()), None);
    assert_eq!(listen(&rig.chat).rest(), []);
    assert_eq!(rig.surface.conversation("  ").unwrap_err().code, ErrorCode::InvalidArgument);
}
