use std::sync::Arc;

use codex_surface::*;

use crate::support::*;

fn settled(adjust: impl FnOnce(SurfaceOptions) -> SurfaceOptions) -> Rig<Fake> {
    let rig = fake_with(adjust);
    settle(|| wait(rig.surface.read_config_requirements()).map(|_| rig.surface.snapshot().seq).unwrap());
    rig
}

fn position(snapshot: &Snapshot) -> Position {
    Position::new(snapshot.stream_id.as_ref().unwrap(), snapshot.seq)
}

fn subscribe(chat: &Conversation, since: Position) -> Inbox<Notification> {
    let (send, inbox) = inbox();
    chat.subscribe(send, SubscribeOptions::new().since(since));
    inbox
}

fn event(notification: Notification) -> Arc<Event> {
    let Notification::Event(next) = notification else { panic!("not an event") };
    next.event
}

#[track_caller]
fn assert_exact(replica: &Replica, chat: &Conversation) {
    let (ours, theirs) = (replica.snapshot(), chat.snapshot());
    assert_eq!((&ours.messages, &ours.turns, ours.busy), (&theirs.messages, &theirs.turns, theirs.busy));
}

#[test]
fn subscribing_in_mid_stream_leaves_no_gap_or_overlap() {
    let rig = settled(|options| options);
    let heard = listen(&rig.chat);
    let deltas = format!("{}\n", frames::delta(rig.chat.id(), "turn", "item", "word ")).repeat(4000);
    rig.server.stdout(deltas.clone());
    heard.through(is("message.delta"));
    // Each subscription races with deltas that are being read, and more deltas follow the last.
    let inboxes = [(); 5].map(|()| {
        let (send, inbox) = inbox();
        rig.chat.subscribe(send, None);
        rig.server.stdout(deltas.clone());
        inbox
    });
    rig.server.send(frames::turn_completed(rig.chat.id(), "turn", "completed"));
    heard.through(is("turn.completed"));
    assert_eq!(rig.chat.snapshot().messages[0].text(), "word ".repeat(24_000));
    wait(rig.surface.close()).unwrap();
    for inbox in inboxes {
        let Notification::Snapshot(first) = inbox.next() else { panic!("a snapshot comes first") };
        assert_eq!(first.conversation_id.as_ref(), Some(rig.chat.id()));
        assert!(
            first.snapshot.busy && (1..=20_000).contains(&first.snapshot.messages[0].text().matches("word").count())
        );
        let mut replica = Replica::new(*first.snapshot).unwrap();
        for event in inbox.rest().into_iter().map(event) {
            assert!(event.seq > replica.snapshot().seq);
            replica.apply(&event).unwrap();
        }
        assert_exact(&replica, &rig.chat);
    }
}

#[test]
fn a_few_deltas_amid_a_burst_arrive_though_nothing_follows_them() {
    let rig = settled(|options| options);
    let noisy = wait(rig.surface.start_conversation(None)).unwrap();
    let heard = listen(&rig.chat);
    let line = |chat: &Conversation| format!("{}\n", frames::delta(chat.id(), "turn", "item", "word "));
    rig.server.stdout(line(&noisy) + &line(&rig.chat));
    heard.through(is("message.delta"));
    for burst in [300, 300, 3000, 30_000] {
        rig.server.stdout(line(&rig.chat) + &line(&noisy).repeat(burst) + &line(&rig.chat));
        assert_eq!(text_of(&[(); 2].map(|()| heard.through(is("message.delta"))).concat()), "word word ");
    }
}

#[test]
fn since_replays_what_was_missed_and_goes_on() {
    let rig = settled(|options| options);
    let (since, live) = (position(&rig.surface.snapshot()), listen(&rig.chat));
    rig.run("hi");
    let (send, of_surface) = inbox();
    rig.surface.subscribe(send, SubscribeOptions::new().since(since.clone()));
    let of_chat = subscribe(&rig.chat, since.clone());
    rig.run("again");
    wait(rig.surface.close()).unwrap();

    let replayed: Vec<_> = of_chat.rest().into_iter().map(event).map(Arc::unwrap_or_clone).collect();
    assert_eq!(text_of(&replayed), "OK.OK.");
    assert_eq!(replayed, live.rest());
    let seqs = of_surface.rest().into_iter().map(|next| event(next).seq);
    assert!(seqs.eq(since.seq + 1..=rig.surface.snapshot().seq));
}

#[test]
fn a_position_that_cannot_be_replayed_gives_a_snapshot() {
    let rig = settled(|options| options.replay_bytes(20_000));
    let evicted = position(&rig.chat.snapshot());
    rig.run("burst:1000");
    let now = position(&rig.chat.snapshot());
    let from_now = subscribe(&rig.chat, now.clone());
    for since in [evicted, Position::new("another surface", now.seq), Position::new(&now.stream_id, u64::MAX)] {
        assert!(matches!(subscribe(&rig.chat, since).next(), Notification::Snapshot(_)));
    }
    rig.run("hi");
    assert!(matches!(from_now.next(), Notification::Event(_)));
}

#[test]
fn a_quiet_conversation_replays_although_another_filled_the_journal() {
    let rig = settled(|options| options.replay_bytes(50_000));
    let noisy = wait(rig.surface.start_conversation(None)).unwrap();
    let before = rig.chat.snapshot();
    wait(noisy.run("burst:2000", None)).unwrap();
    assert!(matches!(subscribe(&noisy, position(&before)).next(), Notification::Snapshot(_)), "nothing was evicted");
    let with_none_waiting = subscribe(&rig.chat, position(&before));
    rig.run("hi");
    let with_some_waiting = subscribe(&rig.chat, position(&before));
    wait(rig.surface.close()).unwrap();
    for inbox in [with_none_waiting, with_some_waiting] {
        let mut replica = Replica::new(before.clone()).unwrap();
        replica.apply_all(inbox.rest().into_iter().map(event)).unwrap();
        assert_exact(&replica, &rig.chat);
    }
}

#[test]
fn a_stalled_subscriber_ends_exact_while_another_misses_nothing() {
    let rig = settled(|options| options.replay_bytes(1000).max_lag_bytes(50_000));
    let before = rig.chat.snapshot();
    let (mut stalled, mut stalled_surface, prompt) = (rig.chat.events(), rig.surface.events(), listen(&rig.chat));
    let mut heard = Vec::new();
    for _ in 0..20 {
        rig.run("burst:50");
        heard.extend(prompt.through(is("turn.completed")));
    }
    assert_eq!(text_of(&heard), "word ".repeat(1000));
    assert!(heard.windows(2).all(|pair| pair[1].prev_seq == Some(pair[0].seq)));

    let first = wait(stalled.next()).unwrap();
    let Payload::ConversationResynchronized(resync) = &first.payload else { panic!("{first:?}") };
    assert_eq!((resync.missed_from, first.seq), (heard[0].seq, resync.snapshot.seq));
    assert!((heard.last().unwrap().seq..=first.seq).contains(&resync.missed_to));
    let mut replica = Replica::new(before.clone()).unwrap();
    replica.apply(&first).unwrap();

    let [of_surface, of_chat] = [(); 2].map(|()| wait(stalled_surface.next()).unwrap());
    let Payload::SurfaceResynchronized(resync) = &of_surface.payload else { panic!("{of_surface:?}") };
    assert_eq!((resync.missed_from, resync.missed_to), (before.seq + 1, of_surface.seq));
    assert_eq!((of_chat.event_type(), of_chat.seq), ("conversation.resynchronized", of_surface.seq));
    assert_eq!(of_chat.conversation_id.as_ref(), Some(rig.chat.id()));

    rig.run("hi");
    wait(rig.surface.close()).unwrap();
    let later: Vec<_> = std::iter::from_fn(|| wait(stalled.next())).collect();
    assert_eq!(text_of(&later), "OK.");
    replica.apply_all(later).unwrap();
    assert_exact(&replica, &rig.chat);
}

#[test]
fn a_stalled_state_listener_ends_exact() {
    let rig = settled(|options| options.max_lag_bytes(1000));
    let ((block, guard), (send, states)) = (gate(), inbox());
    rig.chat.on_state_change(move |state| {
        block();
        send(state.clone());
    });
    assert_eq!(rig.run("burst:3000").text, "word ".repeat(3000));
    drop(guard);
    let expected = rig.chat.snapshot().messages;
    let seen = states.through(|state| state.messages == expected);
    assert!(seen.len() < 10, "the listener was never stalled");
}
