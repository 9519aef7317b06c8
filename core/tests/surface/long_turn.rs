//! Long turns, plans and queues: every reader agrees, and what is sent and kept follows what changed.

use std::sync::{Arc, Mutex};

use codex_surface::*;

use crate::support::*;

/// A replica that follows a subscription, and the size of the JSON that it was given.
struct Follower {
    state: Arc<Mutex<(Option<Replica>, usize)>>,
    subscription: Subscription,
}

impl Follower {
    fn new(chat: &Conversation, compact: bool) -> Self {
        let state = Arc::<Mutex<(Option<Replica>, usize)>>::default();
        let shared = state.clone();
        let follow = move |notification| {
            let (replica, bytes) = &mut *shared.lock().unwrap();
            match notification {
                Notification::Snapshot(first) => *replica = Replica::new(*first.snapshot).ok(),
                Notification::Event(next) => {
                    assert!(!next.event.event_type().ends_with("resynchronized"));
                    *bytes += if compact { json!(next.event).to_string().len() } else { 0 };
                    replica.as_mut().unwrap().apply(&next.event).unwrap();
                }
                _ => unreachable!(),
            }
        };
        Self { state, subscription: chat.subscribe(follow, SubscribeOptions::new().compact(compact)) }
    }

    /// Checks that it agrees with the conversation, and gives its bytes.
    fn finish(&self, chat: &Conversation) -> usize {
        wait(self.subscription.caught_up());
        let (replica, bytes) = &*self.state.lock().expect("every event was applied");
        let [own, real] = [replica.as_ref().unwrap().snapshot(), &chat.snapshot()]
            .map(|state| (state.messages.clone(), state.queued_prompts.clone(), state.turn_git_diff.clone()));
        assert!(own == real, "the replica differs");
        *bytes
    }
}

fn written(rig: &Rig<Fake>) -> usize {
    wait(rig.surface.request("kit/written", None)).unwrap()["bytes"].as_u64().unwrap() as usize
}

fn position(chat: &Conversation) -> Position {
    let Snapshot { stream_id, seq, .. } = chat.snapshot();
    Position::new(stream_id.unwrap(), seq)
}

#[test]
fn three_hundred_steps_on_the_real_codex_reach_a_listener_a_view_and_replicas_alike() {
    let lab = Lab::start();
    let rig = Rig::new(Surface::new(lab_options(&lab).approval_preset(ApprovalPreset::FullAccess)), lab);
    let followers = [false, true].map(|compact| Follower::new(&rig.chat, compact));
    let viewed = Arc::<Mutex<Vec<Arc<Message>>>>::default();
    let shared = viewed.clone();
    let view = rig.chat.on_state_change(move |state| {
        if !state.busy {
            *shared.lock().unwrap() = state.messages.clone();
        }
    });
    // Each event has a deadline of its own, since the whole turn may outlast one on a busy machine.
    let mut stream = rig.chat.stream("scenario:long:300", None);
    while wait(stream.next()).is_some() {}
    let result = wait(stream.result()).unwrap();

    let parts = &result.messages[1].parts;
    let count = |kind: &str| parts.iter().filter(|part| json!(part)["type"] == kind).count();
    assert_eq!(["reasoning", "text", "tool", "media"].map(count), [300, 301, 300, 100]);
    followers.iter().for_each(|follower| _ = follower.finish(&rig.chat));
    wait(view.caught_up());
    assert!(*viewed.lock().unwrap() == result.messages, "the view differs");
}

#[test]
fn compact_events_cost_about_what_the_server_wrote() {
    for (prompt, most) in [("long:100:0", 0.75), ("patches:100", 0.75), ("plan:30000", 1.5)] {
        let rig = fake();
        let (follower, before) = (Follower::new(&rig.chat, true), written(&rig));
        rig.run(prompt);
        let ratio = follower.finish(&rig.chat) as f64 / (written(&rig) - before) as f64;
        assert!(ratio < most, "{prompt}: {ratio}");
    }
}

#[test]
fn a_queued_prompt_is_not_sent_again_with_each_change_of_the_queue() {
    let (rig, prompt) = (fake(), "word ".repeat(10_000));
    let followers = [false, true].map(|compact| Follower::new(&rig.chat, compact));
    wait(rig.chat.send_message("wait", None)).unwrap();
    (0..30).for_each(|_| wait(rig.chat.send_message(&prompt, None)).unwrap());
    let queue = rig.chat.snapshot().queued_prompts;
    wait(rig.chat.delete_queued_prompt(&queue[3].id)).unwrap();
    wait(rig.chat.update_queued_prompt(&queue[7].id, "edited", None)).unwrap();
    followers[0].finish(&rig.chat);
    assert!(followers[1].finish(&rig.chat) < 31 * prompt.len());
}

#[test]
fn a_replay_from_anywhere_in_a_turn_gives_the_events_that_a_listener_got() {
    let rig = fake();
    let (start, heard) = (position(&rig.chat), listen(&rig.chat));
    rig.run("long:4:0");
    rig.run("plan:40");
    let events = [(); 2].map(|()| heard.through(is("turn.completed"))).concat();
    for (place, event) in events.iter().enumerate() {
        let (send, replayed) = inbox();
        let since = Position::new(&start.stream_id, event.seq);
        let subscription = rig.chat.subscribe(send, SubscribeOptions::new().since(since));
        for expected in &events[place + 1..] {
            assert!(matches!(replayed.next(), Notification::Event(next) if *next.event == *expected), "from {place}");
        }
        subscription.unsubscribe();
    }
}

#[test]
fn a_listener_that_joins_late_in_a_turn_gets_whole_messages_though_the_journal_has_kept_nothing() {
    let rig = fake_with(|options| options.replay_bytes(0_usize));
    let (send, joined) = inbox();
    let mut stream = rig.chat.stream("long:100000", None);
    (0..10).for_each(|_| _ = stream_through(&mut stream, "tool.completed"));
    rig.chat.on_event(move |event| {
        if let Payload::MessageUpdated(updated) = &event.payload {
            send((event.seq, updated.message.clone()));
        }
    });
    let (seq, message) = joined.next();
    let same = std::iter::from_fn(|| wait(stream.next())).map(Result::unwrap).find(|event| event.seq == seq).unwrap();
    assert!(matches!(&same.payload, Payload::MessageUpdated(updated) if updated.message == message));
    assert!(message.parts.len() >= 30);
}

#[test]
fn a_long_turn_counts_once_in_the_journal_and_a_slow_listener_is_not_resynchronized() {
    // The turn's whole messages add up to 200 MB, and the server writes 5 MB.
    let rig = fake_with(|options| options.max_lag_bytes(8_usize << 20));
    let (start, mut events) = (position(&rig.chat), rig.chat.events());
    let result = rig.run("long:100:0");

    let (send, replayed) = inbox();
    rig.chat.subscribe(send, SubscribeOptions::new().since(start).compact(true));
    assert!(matches!(replayed.next(), Notification::Event(_)));
    let mut last_parts = 0;
    loop {
        match &wait(events.next()).unwrap().payload {
            Payload::MessageUpdated(updated) => last_parts = updated.message.parts.len(),
            Payload::ConversationResynchronized(_) => panic!("the listener fell too far behind"),
            Payload::TurnCompleted(_) => break,
            _ => {}
        }
    }
    assert_eq!(last_parts, result.messages[1].parts.len());
}

#[test]
fn the_parts_of_a_whole_event_are_not_copied_again_once_the_last_one_is_dropped() {
    let rig = fake();
    let (send, addresses) = inbox();
    rig.chat.on_event(move |event| {
        if let Payload::MessageUpdated(updated) = &event.payload
            && let Some(Part::Tool(first)) = updated.message.parts.get(1)
        {
            send(first.body.as_ref().unwrap().as_ptr() as usize);
        }
    });
    rig.run("long:5:0");
    let first = addresses.next();
    assert_eq!([(); 7].map(|()| addresses.next()), [first; 7]);
}

#[test]
fn a_compact_event_that_does_not_fit_is_an_error_until_the_replica_is_replaced() {
    let snapshot: Snapshot = serde_json::from_value(json!({"activeConversationId": "c"})).unwrap();
    let event = |kind: &str, payload| {
        let event = json!({"seq": 1, "occurredAt": "2026-01-31T09:30:00Z", "origin": "notification", "type": kind,
            "conversationId": "c", "turnId": "t", "prevSeq": 0, "payload": payload});
        serde_json::from_value::<Event>(event).unwrap()
    };
    let kept = json!([{"index": 0, "source": 0, "count": 1}]);
    let message = json!({"id": "m", "role": "assistant", "status": "streaming", "parts": []});
    let whole = event("message.updated", json!({"message": message}));
    for unfit in [
        event("message.updated", json!({"message": message, "kept": kept})),
        event("conversation.queueChanged", json!({"queuedPrompts": [], "kept": kept})),
        event("conversation.diffUpdated", json!({"diff": null, "kept": kept})),
        event("plan.delta", json!({"itemId": "i", "delta": "x", "markdown": "", "appended": true})),
    ] {
        let mut replica = Replica::new(snapshot.clone()).unwrap();
        assert_eq!([&unfit, &whole].map(|event| replica.apply(event).unwrap_err().code), [ErrorCode::SequenceGap; 2]);
        replica.replace(snapshot.clone()).unwrap();
        assert_eq!(replica.apply(&whole).unwrap().len(), 1);
    }
}
