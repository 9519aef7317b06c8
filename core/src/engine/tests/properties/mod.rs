//! Seeded runs of the engine in which calls, responses, notifications and crashes interleave at random.

mod server;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use serde_json::json;
use server::Server;

use crate::Replica;
use crate::engine::{Engine, HostOptions, Pending, Prompt, Published};
use crate::model::*;
use crate::protocol::{Frame, ThreadOptions};
use crate::replica::{Followed, Store, outline};

struct Run {
    rng: Rng,
    engine: Engine,
    server: Server,
    now: Instant,
    ids: Vec<Id>,
    resuming: HashSet<Id>,
    calls: Vec<LocalBoxFuture<'static, Option<Id>>>,
    events: Vec<Published>,
    /// Taken along the way, for replicas to start from.
    snapshots: Vec<Snapshot>,
}

impl Run {
    fn play(seed: u64, steps: usize) -> Self {
        let (mut rng, now) = (Rng::with_seed(seed), Instant::now());
        let server = Server::with_threads(&[1, rng.usize(2..8), rng.usize(20..70)]);
        let strategy = if rng.u8(..4) == 0 { LoadingStrategy::Eager } else { LoadingStrategy::Lazy };
        let engine = Engine::new(Arc::new(SurfaceOptions::new().loading_strategy(strategy)), now);
        let ids: Vec<Id> = server.threads.keys().map(|id| id.as_str().into()).collect();
        let snapshots = ids.iter().map(|id| engine.store().snapshot(Some(id))).collect();
        let mut run = Self {
            rng,
            engine,
            server,
            now,
            ids,
            resuming: HashSet::new(),
            calls: Vec::new(),
            events: Vec::new(),
            snapshots,
        };
        run.engine.gain_link().unwrap();
        run.server.fails_pages = true;
        (0..steps).for_each(|_| run.step());
        run.server.fails_pages = false;
        run.come_to_rest();
        run.events.append(run.engine.output().events);
        run
    }

    fn step(&mut self) {
        let id = self.ids[self.rng.usize(..self.ids.len())].clone();
        match self.rng.u8(..100) {
            0..55 => self.deliver(),
            55..78 => self.server.work(&id, &mut self.rng),
            78..97 => self.act(&id),
            97..99 => self.snapshots.push(self.engine.store().snapshot(Some(&id))),
            _ if self.rng.bool() => {}
            _ => {
                println!("crash");
                self.server.crash();
                self.engine.lose_link(&Error::new(ErrorCode::ConnectionLost, "crashed"));
                self.engine.gain_link().unwrap();
            }
        }
        self.exchange();
    }

    fn exchange(&mut self) {
        self.now += Duration::from_millis(1);
        self.engine.begin(Origin::Action, self.now, Timestamp::from_unix_millis(self.engine.store().seq() as i64));
        self.engine.tick();
        for frame in std::mem::take(self.engine.output().frames) {
            println!("> {frame:.160}");
            self.server.handle(&serde_json::from_str(&frame).unwrap(), &mut self.rng);
        }
        let mut resumed = Vec::new();
        self.calls.retain_mut(|call| call.now_or_never().map(|id| resumed.extend(id)).is_none());
        for id in resumed {
            self.resuming.remove(&id);
            self.engine.conversation(&id).finish_loading();
        }
    }

    fn deliver(&mut self) {
        let Server { notifications, responses, .. } = &mut self.server;
        let frame = match responses.len() {
            waiting if waiting > 0 && (notifications.is_empty() || self.rng.bool()) => {
                Some(responses.remove(self.rng.usize(..waiting)))
            }
            _ => notifications.pop_front(),
        };
        if let Some(frame) = frame {
            println!("< {:.160}", frame.to_string());
            self.engine.receive(&Frame::Whole(frame.to_string().as_bytes()));
        }
    }

    fn track<T: 'static>(&mut self, call: Result<Pending<T>>, resumed: Option<Id>) {
        if let Ok(call) = call {
            self.calls.push(Box::pin(call.map(|result| {
                assert_ne!(result.err().map(|error| error.code), Some(ErrorCode::Internal));
                resumed
            })));
        }
    }

    fn resume(&mut self, id: &Id) {
        if !self.engine.query(id).must_not_resume() && self.resuming.insert(id.clone()) {
            let call = self.engine.conversation(id).resume(
                ThreadOptions::default(),
                HostOptions::default(),
                HistoryReason::Resume,
            );
            self.track(Ok(call), Some(id.clone()));
        }
    }

    fn approve(&mut self, id: &Id) {
        if let Some(approval) = self.engine.view(id).approvals.first().cloned() {
            let approve = ApprovalDecision::Approve;
            self.engine.requests().resolve_approval(Some(id), &approval.id, approve, None, None).unwrap();
        }
    }

    fn load_older(&mut self, id: &Id) {
        let call = self.engine.conversation(id).load_older();
        self.track(call, None);
    }

    fn act(&mut self, id: &Id) {
        // As in the actions, a call waits for a load that is under way.
        let call = match self.rng.u8(..14) {
            _ if !self.engine.query(id).is_loaded() || self.resuming.contains(id) => return self.resume(id),
            0 => return self.resume(id),
            1..4 => return self.load_older(id),
            4..7 => return self.approve(id),
            7 => Ok(self.engine.conversation(id).interrupt(false)),
            8 | 9 => {
                let Some(turn) = self.rng.choice(self.engine.view(id).turn_ids.iter().rev().take(8)).cloned() else {
                    return;
                };
                self.engine.conversation(id).revert(&turn, |_| Ok(()))
            }
            _ => self.engine.conversation(id).send(Prompt::new(
                format!("prompt {}", self.rng.u32(..)),
                SendOptions::new(),
                None,
            )),
        };
        self.track(call, None);
    }

    /// Lets every turn end, every queue drain and every page load.
    fn come_to_rest(&mut self) {
        for _ in 0..5000 {
            let mut is_at_rest = self.server.notifications.is_empty() && self.server.responses.is_empty();
            for id in self.ids.clone() {
                let view = self.engine.view(&id);
                let is_done = !view.busy && view.queued_prompts.is_empty() && view.history_state.fully_loaded;
                is_at_rest &= is_done
                    && self.engine.query(&id).is_loaded()
                    && self.server.threads[id.as_str()].running().is_none();
                if !self.engine.query(&id).is_loaded() {
                    self.resume(&id);
                } else if !self.engine.view(&id).history_state.loading_older {
                    self.load_older(&id);
                }
                self.approve(&id);
                self.server.work(&id, &mut self.rng);
                self.deliver();
                self.exchange();
            }
            if is_at_rest && self.calls.is_empty() {
                return;
            }
        }
        panic!("the run never came to rest");
    }

    /// A conversation's events after a snapshot, by way of JSON.
    fn events_after(&self, snapshot: &Snapshot) -> Vec<Event> {
        let events = self.events.iter().filter(|event| event.seq > snapshot.seq);
        let own = events.filter(|event| event.conversation_id == snapshot.active_conversation_id);
        own.map(|event| json::decode(json!(event.compact)).unwrap()).collect()
    }
}

/// Runs `check` on many runs. A failure names its seed, and the test's output ends with that run's frames.
fn for_seeds(seeds: u64, steps: usize, check: fn(&Run)) {
    for seed in 0..seeds {
        println!("seed {seed}");
        let outcome = std::panic::catch_unwind(|| check(&Run::play(seed, steps)));
        assert!(outcome.is_ok(), "seed {seed} fails");
    }
}

fn conversation_fields(snapshot: &Snapshot) -> Snapshot {
    Snapshot { seq: 0, status: SurfaceStatus::Idle, conversations: Vec::new(), ..snapshot.clone() }
}

#[test]
fn the_transcript_ends_up_as_the_server_has_it() {
    for_seeds(80, 600, |run| {
        for (id, thread) in &run.server.threads {
            let view = run.engine.view(id);
            let stored =
                thread.turns.iter().map(|turn| (turn["id"].as_str().unwrap(), turn["status"].as_str().unwrap()));
            let held = view.turns.iter().map(|turn| (turn.id.as_str(), turn.status.as_str()));
            assert_eq!(held.collect::<Vec<_>>(), stored.collect::<Vec<_>>());

            let items = thread.turns.iter().flat_map(|turn| turn["items"].as_array().into_iter().flatten());
            let stored = items.map(|item| item["text"].as_str().or(item["content"][0]["text"].as_str()).unwrap());
            // A prompt that was lost with the link stays in the transcript, with no turn.
            let texts = view.messages.iter().filter(|message| message.turn_id.is_some()).map(|message| message.text());
            assert_eq!(texts.collect::<Vec<_>>().join("\n\n"), stored.collect::<Vec<_>>().join("\n\n"));
            assert!(view.messages.iter().all(|message| message.status != MessageStatus::Streaming));
        }
    });
}

#[test]
fn nothing_happens_twice() {
    for_seeds(30, 600, |run| {
        let mut seen = HashSet::new();
        for event in &run.events {
            let subject = match &event.payload {
                Payload::TurnStarted(_) | Payload::TurnCompleted(_) => event.turn_id.clone().unwrap(),
                Payload::ApprovalResolved(resolved) => resolved.approval.id.clone(),
                Payload::MessageAppended(appended) => appended.message.id.clone(),
                _ => continue,
            };
            assert!(seen.insert((event.event_type(), subject)), "{:?}", event.compact);
        }
        let items = run
            .server
            .threads
            .values()
            .flat_map(|thread| &thread.turns)
            .flat_map(|turn| turn["items"].as_array().into_iter().flatten());
        let mut prompts = HashSet::new();
        assert!(items.filter_map(|item| item["content"][0]["text"].as_str()).all(|prompt| prompts.insert(prompt)));
    });
}

#[test]
fn a_replica_from_any_snapshot_ends_up_equal_and_ignores_repeats() {
    for_seeds(20, 400, |run| {
        for start in &run.snapshots {
            let mut replica = Replica::new(json::decode(json!(start)).unwrap()).unwrap();
            let events = run.events_after(start);
            for (place, event) in events.iter().enumerate() {
                replica.apply(event).unwrap();
                assert_eq!(replica.apply_all([event, &events[place / 2]]).unwrap(), []);
            }
            let end = run.engine.store().snapshot(start.active_conversation_id.as_ref());
            assert_eq!(conversation_fields(replica.snapshot()), conversation_fields(&end));
        }
    });
}

#[test]
fn dropping_any_event_that_has_a_successor_is_reported() {
    for_seeds(10, 300, |run| {
        for start in &run.snapshots[..run.ids.len()] {
            let mut replica = Replica::new(start.clone()).unwrap();
            for pair in run.events_after(start).windows(2) {
                let before = replica.snapshot().clone();
                assert_eq!(replica.apply(&pair[1]).unwrap_err().code, ErrorCode::SequenceGap);
                assert_eq!(*replica.snapshot(), before);
                replica.apply(&pair[0]).unwrap();
            }
        }
    });
}

#[test]
fn the_outline_keeps_a_surface_replica_exact_and_each_activity_equal_to_its_conversation() {
    for_seeds(20, 400, |run| {
        let mut store = Store::new(run.engine.store().stream_id().clone());
        let mut replica = Followed::new(store.surface().clone(), None);
        for event in &run.events {
            store.apply(event);
            replica.apply_all(outline::TYPES.contains(&event.event_type()).then_some(&*event.compact));
            assert_eq!(Snapshot { seq: event.seq, ..replica.snapshot().clone() }, *store.surface());

            let Some(id) = &event.conversation_id else { continue };
            let own = &store.state(id).snapshot;
            let activity = store.surface().conversation_activity.as_ref().and_then(|all| all.get(id.as_str()));
            let shown = activity.map(|it| (it.busy, it.active_turn_id.clone(), it.error.clone(), it.requests.len()));
            let waiting = own.approvals.len() + own.client_requests.len();
            let held = (own.busy, own.active_turn_id.clone(), own.error.clone(), waiting);
            assert_eq!(shown.unwrap_or_default(), held, "after {:?}", event.compact);
        }
    });
}
