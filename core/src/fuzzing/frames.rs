//! The path from the server's bytes through the engine to replicas.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use serde_json::json;

use crate::Replica;
use crate::engine::{Engine, HostOptions, Job, Pending, Prompt};
use crate::model::*;
use crate::protocol::{Frame, StartThread, StartTurn, ThreadOptions};

/// Loads conversation `T`, which has older pages, with its turn `U` running.
const OPENING: &str = concat!(
    "!r\n",
    r#"={"thread":{"id":"T","cwd":"/w","historyMode":"paginated","status":{"type":"active","activeFlags":[]}},"#,
    r#""initialTurnsPage":{"data":[{"id":"U","status":"inProgress"},{"id":"S","status":"completed"}],"nextCursor":"c"}}"#,
);

/// Plays a script to an engine that has conversation `T` loaded and its turn `U` running.
///
/// | Line | Meaning |
/// |---|---|
/// | `=JSON`, `?JSON` | The result, or the error, of the latest unanswered request |
/// | `!LETTERS` | What the host or the clock does, one step for each letter; see `Run::act` |
/// | `+BYTES` | A frame past the size limit |
/// | `#TEXT` | A comment |
/// | Any other | A frame |
pub fn frames(script: &[u8]) {
    let now = Instant::now();
    let engine = Engine::new(Arc::new(SurfaceOptions::new().conversation_limit(3usize)), now);
    let mut run = Run { engine, now, unanswered: Vec::new(), calls: Vec::new(), replicas: HashMap::new() };
    run.engine.gain_link().unwrap();
    run.play(OPENING.as_bytes());
    assert_eq!(run.engine.view("T").active_turn_id.as_deref(), Some("U"));
    run.play(script);
    run.compare();
    run.engine.close();
    run.follow();
    run.compare();
    assert!(run.calls.into_iter().all(|call| call.now_or_never().is_some()), "a call outlived the surface");
}

struct Run {
    engine: Engine,
    now: Instant,
    unanswered: Vec<u64>,
    calls: Vec<LocalBoxFuture<'static, ()>>,
    replicas: HashMap<Id, Replica>,
}

impl Run {
    fn play(&mut self, script: &[u8]) {
        for line in script.split(|byte| *byte == b'\n') {
            match line {
                [] | [b'#', ..] => {}
                [b'=', json @ ..] => self.answer("result", json),
                [b'?', json @ ..] => self.answer("error", json),
                [b'!', steps @ ..] => steps.iter().take(8).for_each(|step| self.act(*step)),
                [b'+', rest @ ..] => self.engine.receive(&Frame::Oversized { head: rest, tail: rest, bytes: 1 << 30 }),
                _ => self.engine.receive(&Frame::Whole(line)),
            }
            self.follow();
        }
    }

    fn answer(&mut self, member: &str, json: &[u8]) {
        let start = format!(r#"{{"id":{},"{member}":"#, self.unanswered.pop().unwrap_or_default());
        self.engine.receive(&Frame::Whole(&[start.as_bytes(), json, b"}"].concat()));
    }

    fn act(&mut self, step: u8) {
        let (engine, id) = (&mut self.engine, &Id::from("T"));
        let view = engine.view(id);
        let (approval, request) = (view.approvals.first().cloned(), view.client_requests.first().cloned());
        let (turn, queued) = (view.turn_ids.last().cloned(), view.queued_prompts.first().map(|it| it.id.clone()));
        let prompt = |plan_mode: bool| Prompt::new("Hi".into(), SendOptions::new().plan_mode(plan_mode), None);
        let call = match step {
            b's' | b'p' => settled(engine.conversation(id).send(prompt(step == b'p'))),
            b'e' => settled(engine.conversation(id).steer(prompt(false))),
            b'q' => queued
                .and_then(|queued| settled(engine.conversation(id).steer_queued(&queued, None, SendOptions::new()))),
            b'i' => settled(Ok(engine.conversation(id).interrupt(false))),
            b'c' => settled(engine.conversation(id).compact(None)),
            b'v' => settled(engine.conversation(id).start_review(&ReviewTarget::UncommittedChanges, None)),
            b'o' => settled(engine.conversation(id).load_older()),
            b'd' => turn.and_then(|turn| settled(engine.conversation(id).revert(&turn, |_| Ok(())))),
            b'g' => settled(Ok(engine.generations().start(StartThread::default(), StartTurn::default()))),
            b'r' if !engine.query(id).must_not_resume() => settled(Ok(engine.conversation(id).resume(
                ThreadOptions::default(),
                HostOptions::default(),
                HistoryReason::Resume,
            ))),
            b'n' => request.and_then(|request| {
                let cancelled = json::decode(json!({ "id": request.id(), "payload": { "cancelled": true } }));
                settled(engine.requests().respond(None, cancelled.unwrap()))
            }),
            _ => {
                match step {
                    b'a' => approval.iter().for_each(|approval| drop(engine.requests().deny_approval(approval, None))),
                    b'f' => engine.conversation(id).forget(),
                    b'x' => {
                        engine.lose_link(&Error::new(ErrorCode::ConnectionLost, "lost"));
                        engine.gain_link().unwrap();
                    }
                    b't' => self.now += Duration::from_secs(8),
                    _ => {}
                }
                engine.begin(Origin::Action, self.now, Timestamp::default());
                engine.tick();
                None
            }
        };
        self.calls.extend(call);
    }

    /// Takes what the engine has left behind. Events reach the replicas as they would another process: as JSON text.
    fn follow(&mut self) {
        while let Some(job) = self.engine.output().jobs.pop() {
            if let Job::EndWork(work) = job {
                self.engine.conversation(&work.conversation.clone()).finish_stop(work, Ok(()));
            }
        }
        for frame in self.engine.output().frames.drain(..) {
            let frame: Json = serde_json::from_str(&frame).expect("the server can read what is sent");
            self.unanswered.extend(frame["id"].as_u64().filter(|_| frame["method"].is_string()));
        }
        for event in self.engine.output().events.drain(..) {
            let text = serde_json::to_string(&event.compact).unwrap();
            let event: Event = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
            let Some(id) = event.conversation_id.clone() else { continue };
            let blank = |seq| Snapshot { seq, active_conversation_id: Some(id.clone()), ..Snapshot::default() };
            let replica = self.replicas.entry(id.clone()).or_insert_with(|| Replica::new(blank(0)).unwrap());
            replica.apply(&event).unwrap();
            if matches!(event.payload, Payload::ConversationSummaryRemoved(_)) {
                replica.replace(blank(event.seq)).unwrap();
            }
        }
    }

    fn compare(&self) {
        for id in self.engine.store().conversation_ids() {
            let own = |snapshot: &Snapshot| Snapshot {
                active_conversation_id: None,
                conversations: Vec::new(),
                ..snapshot.clone()
            };
            let (held, copy) = (self.engine.view(id), self.replicas[id].snapshot());
            assert_eq!(json!(own(copy)), json!(own(held)));
            assert_eq!(json!(copy.conversations.first()), json!(self.engine.store().summary(id)));
            let (mut messages, mut turns) = (HashSet::new(), HashSet::new());
            assert!(held.messages.iter().all(|message| messages.insert(&message.id)), "a message is held twice");
            assert!(held.turn_ids.iter().all(|turn| turns.insert(turn)), "a turn is held twice");
            assert!(held.turns.iter().map(|turn| &turn.id).eq(&held.turn_ids), "turns and turnIds differ");
            assert!(!(self.engine.link().is_closed() && held.busy), "a conversation is busy with no server");
        }
    }
}

fn settled<T: 'static>(call: Result<Pending<T>>) -> Option<LocalBoxFuture<'static, ()>> {
    let check = |result: Result<T>| assert_ne!(result.err().map(|error| error.code), Some(ErrorCode::Internal));
    Some(call.ok()?.map(check).boxed_local())
}
