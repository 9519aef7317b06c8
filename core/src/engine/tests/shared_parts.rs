//! The parts that `message.updated` events share with the state stay as they were when each was published.

use fastrand::Rng;

use super::rig::*;
use crate::engine::{Engine, SharedList, Whole};
use crate::protocol::Frame;
use crate::replica::{PartVersion, Store};

/// Keeps the lists of the updates but not the events, as if each had left the journal at once.
struct Updates {
    rig: Rig,
    /// Follows event by event, to show the parts as they were at each.
    store: Store,
    seen: Vec<(Id, SharedList<PartVersion>, Vec<Part>)>,
}

impl Updates {
    fn new() -> Self {
        let mut rig = Rig::new();
        rig.feed([turn_started()]);
        Self { store: rig.engine.store().clone(), rig, seen: Vec::new() }
    }

    fn step(&mut self, work: impl FnOnce(&mut Engine)) {
        let events = self.rig.step(Origin::Notification, |engine| {
            work(engine);
            engine.output().events.clone()
        });
        for event in events {
            self.store.apply(&event);
            if let (Payload::MessageUpdated(updated), Some(Whole::Parts { list, .. })) =
                (&event.payload, event.whole.as_deref())
            {
                let message = self.store.state(THREAD).message(&updated.message.id).unwrap();
                self.seen.push((message.id.clone(), list.clone(), message.parts.clone()));
            }
        }
    }

    fn feed(&mut self, frame: &Json) {
        self.step(|engine| engine.receive(&Frame::Whole(frame.to_string().as_bytes())));
    }

    /// Checks the parts of every update, and gives how many of the last one's had to come from the state.
    fn check(&self) -> usize {
        let values = |list: &SharedList<PartVersion>| Vec::from_iter((0..list.len()).map(|it| list.get(it).get()));
        let missing = self.seen.last().map_or(0, |last| values(&last.1).iter().filter(|it| it.is_none()).count());
        for (message, list, expected) in &self.seen {
            self.rig.engine.store().state(THREAD).copy_parts(message);
            assert!(values(list).iter().map(Option::as_deref).eq(expected.iter().map(Some)));
        }
        missing
    }
}

fn command(id: &str, status: &str, output: &str) -> Json {
    json!({"type": "commandExecution", "id": id, "command": "ls", "status": status, "aggregatedOutput": output})
}

#[test]
fn only_the_state_keeps_finished_output_even_when_the_end_of_the_turn_moves_it() {
    let mut updates = Updates::new();
    updates.feed(&started(command("server", "inProgress", "")));
    for step in 0..40 {
        updates.feed(&completed(command(&format!("call{step}"), "completed", &"x".repeat(5000))));
        updates.feed(&started(frames::agent_message(&format!("text{step}"), "")));
    }
    updates.feed(&turn_completed("interrupted"));
    assert_eq!(updates.check(), 40);
}

#[test]
fn an_update_keeps_its_parts_whatever_happens_to_them_later() {
    let mut from_state = 0;
    for seed in 0..150 {
        let (mut random, mut updates) = (Rng::with_seed(seed), Updates::new());
        for step in 0..40 {
            let text = format!("{step:04} ").repeat(random.choice([1, 500]).unwrap());
            let [call, answer, thought] = ["call", "text", "thought"].map(|kind| format!("{kind}{}", random.u8(..4)));
            updates.feed(&match random.u8(..50) {
                0..5 => started(command(&call, "inProgress", "")),
                5..12 => note("item/commandExecution/outputDelta", json!({"itemId": call, "delta": text})),
                12..22 => completed(command(&call, "completed", &text)),
                22..27 => started(frames::agent_message(&answer, &text)),
                27..32 => delta(&answer, &text),
                32..37 => completed(frames::agent_message(&answer, &text)),
                // The number of its parts varies, which moves those after it.
                37..48 => completed(json!({"type": "reasoning", "id": thought, "summary": vec![text; step % 3]})),
                48 => completed(json!({"type": "contextCompaction", "id": format!("compaction{step}")})),
                _ => turn_completed("interrupted"),
            });
        }
        match random.u8(..4) {
            0 => updates.step(|engine| engine.conversation(&THREAD.into()).forget()),
            1 => updates.step(|engine| engine.conversation(&THREAD.into()).remove(RemovalReason::Deleted)),
            _ => {}
        }
        println!("seed {seed}");
        from_state += updates.check();
    }
    assert!(from_state > 100, "{from_state}");
}
