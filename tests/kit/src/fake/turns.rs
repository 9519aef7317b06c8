//! The fake server's turns, which the prompt chooses.

use std::sync::{Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::server::{Outcome, Server};
use super::steps::{self, Step, Work};
use crate::{frames, merged};

/// The text of each delta of a burst.
const WORD: &str = "word ";
/// A burst is written in pieces of about this size, which is a pipe's capacity on Linux.
const CHUNK_BYTES: usize = 64 * 1024;
/// The pause before each step of work, in which a real server would wait for its model.
const STEP_PAUSE_MS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Play {
    Normal,
    /// `deltas` in each of `turns` turns, interleaved, once that many have started.
    Burst {
        deltas: usize,
        turns: usize,
    },
    Paced {
        deltas: usize,
        per_second: usize,
    },
    /// One delta of `bytes`, then a burst: at once, or on a steer or `kit/go`.
    Grow {
        bytes: usize,
        deltas: usize,
        wait: bool,
    },
    /// `count` steps of work, one at a time, and then the answer.
    Steps {
        work: Work,
        count: usize,
        pause_ms: usize,
    },
    /// A proposed plan in this many deltas, and then the answer.
    Plan {
        deltas: usize,
    },
    /// The answer, on a steer or `kit/go`.
    Wait,
    Quiet,
    Mute,
    /// Exits, after this many bytes on stderr and then its last words.
    Crash {
        bytes: usize,
    },
}

impl Play {
    fn parse(prompt: &str) -> Option<Self> {
        let number = |text: &str| text.parse::<usize>().ok();
        Some(match prompt.trim().split(':').collect::<Vec<_>>()[..] {
            ["burst", deltas] => Self::Burst { deltas: number(deltas)?, turns: 1 },
            ["burst", deltas, turns] => Self::Burst { deltas: number(deltas)?, turns: number(turns)? },
            ["paced", deltas, rate] => Self::Paced { deltas: number(deltas)?, per_second: number(rate)?.max(1) },
            ["grow", bytes, deltas] => Self::Grow { bytes: number(bytes)?, deltas: number(deltas)?, wait: false },
            ["grow", bytes, deltas, "wait"] => {
                Self::Grow { bytes: number(bytes)?, deltas: number(deltas)?, wait: true }
            }
            ["crash", bytes] => Self::Crash { bytes: number(bytes)? },
            ["plan", bytes] => Self::Plan { deltas: number(bytes)?.div_ceil(WORD.len()) },
            [work, count] => Self::Steps { work: Work::named(work)?, count: number(count)?, pause_ms: STEP_PAUSE_MS },
            [work, count, pause] => {
                Self::Steps { work: Work::named(work)?, count: number(count)?, pause_ms: number(pause)? }
            }
            ["wait"] => Self::Wait,
            ["quiet"] => Self::Quiet,
            ["mute"] => Self::Mute,
            ["crash"] => Self::Crash { bytes: 0 },
            _ => return None,
        })
    }
}

/// A running turn, which ends with one agent message.
pub struct Turn {
    id: String,
    message_id: String,
    text: String,
    completed_items: Vec<Value>,
    play: Play,
}

impl Turn {
    /// The turn as history has it.
    pub fn stored(&self, status: &str) -> Value {
        merged(frames::turn(&self.id, status), json!({"items": self.completed_items, "itemsView": "full"}))
    }
}

fn prompt_text(params: &Value) -> String {
    let parts = params["input"].as_array().into_iter().flatten();
    parts.filter_map(|part| part["text"].as_str()).collect::<Vec<_>>().join("\n")
}

impl Server {
    pub(super) fn start_turn(&mut self, id: &Value, thread_id: &str, params: &Value) -> Outcome {
        let (turn_id, message_id) = (self.new_id(), format!("msg_{}", &self.new_id()[24..]));
        let thread = self.loaded(thread_id)?;
        if let Some(running) = &thread.running {
            // As on the real server, a start during a turn steers it.
            let turn = frames::turn(&running.id, "inProgress");
            self.reply(id, json!({"turn": turn}));
            self.take_steer(thread_id, params);
            return Ok(());
        }
        let prompt = prompt_text(params);
        let play = Play::parse(&prompt).unwrap_or(Play::Normal);
        thread.configure(params);
        if thread.turn_count() == 0 {
            thread.summary["preview"] = prompt.into();
        }
        let turn = Turn { id: turn_id.clone(), message_id, text: String::new(), completed_items: Vec::new(), play };
        thread.running = Some(turn);
        self.reply(id, json!({"turn": frames::turn(&turn_id, "inProgress")}));
        self.send_status(thread_id, "active");
        self.send(&frames::turn_started(thread_id, &turn_id));
        self.add_prompt(thread_id, params);
        if !matches!(play, Play::Steps { .. } | Play::Plan { .. }) {
            self.start_message(thread_id);
        }
        self.play(thread_id, turn_id, play);
        Ok(())
    }

    fn play(&mut self, thread_id: &str, turn_id: String, play: Play) {
        match play {
            Play::Normal => self.answer(thread_id),
            Play::Burst { deltas, turns } => {
                let waiting = self.playing(|other| other == play);
                if waiting.len() >= turns {
                    self.burst(&waiting, deltas);
                }
            }
            Play::Grow { bytes, deltas, wait } => {
                self.say(thread_id, &WORD.repeat(bytes.div_ceil(WORD.len()))[..bytes]);
                if !wait {
                    self.burst(&[thread_id.to_owned()], deltas);
                }
            }
            Play::Paced { deltas, per_second } => {
                let (server, thread_id) = (self.this.clone(), thread_id.to_owned());
                thread::spawn(move || pace(&server, &thread_id, &turn_id, deltas, per_second));
            }
            Play::Steps { work, count, pause_ms } => {
                let (server, thread_id) = (self.this.clone(), thread_id.to_owned());
                let pause = Duration::from_millis(pause_ms as u64);
                thread::spawn(move || take_steps(&server, &thread_id, &turn_id, work, count, pause));
            }
            Play::Plan { deltas } => {
                self.propose_plan(thread_id, &turn_id, deltas);
                self.start_message(thread_id);
                self.answer(thread_id);
            }
            Play::Wait => {}
            Play::Quiet => self.say(thread_id, "Working"),
            Play::Mute => self.mute = true,
            Play::Crash { bytes } => {
                let lines: Vec<u8> = (0..bytes).rev().map(|left| if left % 80 == 0 { b'\n' } else { b'x' }).collect();
                self.wire.stderr(&lines);
                self.wire.stderr(b"fake codex crashed\n");
                self.wire.exit(3);
            }
        }
    }

    pub(super) fn steer(&mut self, id: &Value, thread_id: &str, params: &Value) -> Outcome {
        let turn_id = self.expect_turn(thread_id, &params["expectedTurnId"], "steer")?;
        self.reply(id, json!({"turnId": turn_id}));
        self.take_steer(thread_id, params);
        Ok(())
    }

    pub(super) fn interrupt(&mut self, id: &Value, thread_id: &str, params: &Value) -> Outcome {
        self.expect_turn(thread_id, &params["turnId"], "interrupt")?;
        self.reply(id, json!({}));
        self.finish(thread_id, "interrupted");
        Ok(())
    }

    /// Lets every turn that waits go on.
    pub(super) fn go(&mut self, id: &Value) -> Outcome {
        let waiting = self.playing(|play| matches!(play, Play::Grow { .. } | Play::Wait));
        if waiting.is_empty() {
            return Err("no turn is waiting for kit/go".into());
        }
        self.reply(id, json!({}));
        waiting.iter().for_each(|thread_id| self.end_wait(thread_id));
        Ok(())
    }

    fn expect_turn(&mut self, thread_id: &str, expected: &Value, verb: &str) -> Outcome<String> {
        let turn = self.loaded(thread_id)?.running.as_ref().ok_or_else(|| format!("no active turn to {verb}"))?;
        match expected.as_str().unwrap_or_default() {
            expected if expected == turn.id => Ok(turn.id.clone()),
            expected => Err(format!("expected active turn id `{expected}` but found `{}`", turn.id)),
        }
    }

    fn take_steer(&mut self, thread_id: &str, params: &Value) {
        self.add_prompt(thread_id, params);
        self.end_wait(thread_id);
    }

    fn end_wait(&mut self, thread_id: &str) {
        match self.turn(thread_id).play {
            Play::Grow { deltas, .. } => self.burst(&[thread_id.to_owned()], deltas),
            Play::Wait => self.answer(thread_id),
            _ => {}
        }
    }

    /// The ids of the threads whose running turn plays what is `wanted`.
    fn playing(&self, wanted: impl Fn(Play) -> bool) -> Vec<String> {
        let threads =
            self.threads.values().filter(|thread| thread.running.as_ref().is_some_and(|turn| wanted(turn.play)));
        threads.map(|thread| thread.id.clone()).collect()
    }

    fn running(&mut self, thread_id: &str) -> Option<&mut Turn> {
        self.threads.get_mut(thread_id)?.running.as_mut()
    }

    fn turn(&mut self, thread_id: &str) -> &mut Turn {
        self.running(thread_id).expect("the thread has a running turn")
    }

    fn add_prompt(&mut self, thread_id: &str, params: &Value) {
        let item = frames::user_message(&self.new_id(), &prompt_text(params), params["clientUserMessageId"].as_str());
        let started = frames::item_started(thread_id, &self.turn(thread_id).id, item.clone());
        self.send(&started);
        self.complete_item(thread_id, item);
    }

    fn complete_item(&mut self, thread_id: &str, item: Value) {
        let turn = self.turn(thread_id);
        let completed = frames::item_completed(thread_id, &turn.id, item);
        turn.completed_items.push(completed["params"]["item"].clone());
        self.send(&completed);
    }

    fn start_message(&mut self, thread_id: &str) {
        let turn = self.turn(thread_id);
        let started = frames::item_started(thread_id, &turn.id, frames::agent_message(&turn.message_id, ""));
        self.send(&started);
    }

    /// Says `OK.` and ends the turn.
    fn answer(&mut self, thread_id: &str) {
        self.say(thread_id, "O");
        self.say(thread_id, "K.");
        self.finish(thread_id, "completed");
    }

    fn propose_plan(&mut self, thread_id: &str, turn_id: &str, deltas: usize) {
        let id = self.new_id();
        let item =
            json!({"type": "plan", "id": id, "text": "", "startedAtMs": frames::now_ms(), "completedAtMs": null});
        self.send(&frames::item_started(thread_id, turn_id, item.clone()));
        let params = json!({"threadId": thread_id, "turnId": turn_id, "itemId": id, "delta": WORD});
        self.write_repeated(&format!("{}\n", frames::notification("item/plan/delta", params)), deltas);
        self.complete_item(thread_id, merged(item, json!({"text": WORD.repeat(deltas)})));
    }

    fn say(&mut self, thread_id: &str, text: &str) {
        let turn = self.turn(thread_id);
        turn.text.push_str(text);
        let delta = frames::delta(thread_id, &turn.id, &turn.message_id, text);
        self.send(&delta);
    }

    /// Sends `deltas` rounds of one delta for each thread, and ends their turns.
    fn burst(&mut self, thread_ids: &[String], deltas: usize) {
        let mut round = String::new();
        for thread_id in thread_ids {
            let turn = self.turn(thread_id);
            turn.text.push_str(&WORD.repeat(deltas));
            round += &format!("{}\n", frames::delta(thread_id, &turn.id, &turn.message_id, WORD));
        }
        self.write_repeated(&round, deltas);
        thread_ids.iter().for_each(|thread_id| self.finish(thread_id, "completed"));
    }

    fn write_repeated(&self, lines: &str, times: usize) {
        let times_per_chunk = (CHUNK_BYTES / lines.len()).max(1);
        let chunk = lines.repeat(times_per_chunk);
        for _ in 0..times / times_per_chunk {
            self.write(chunk.as_bytes());
        }
        self.write(&chunk.as_bytes()[..times % times_per_chunk * lines.len()]);
    }

    /// Ends the running turn. As on the real server, an interrupted turn never completes its message.
    fn finish(&mut self, thread_id: &str, status: &str) {
        let turn = self.turn(thread_id);
        let (turn_id, message) = (turn.id.clone(), frames::agent_message(&turn.message_id, &turn.text));
        let mut completed = frames::turn_completed(thread_id, &turn_id, status);
        if status == "completed" {
            self.complete_item(thread_id, message);
            self.send(&frames::token_usage(thread_id, &turn_id));
            completed["params"]["turn"]["items"] = json!([self.turn(thread_id).completed_items.last()]);
            completed["params"]["turn"]["itemsView"] = "summary".into();
        }
        let stored = self.turn(thread_id).stored(status);
        let thread = self.threads.get_mut(thread_id).expect("the thread has a running turn");
        thread.running = None;
        thread.store(stored);
        self.send_status(thread_id, "idle");
        self.send(&completed);
    }
}

/// Sends each step after a pause and then answers, unless the turn ends first.
fn take_steps(
    server: &Weak<Mutex<Server>>,
    thread_id: &str,
    turn_id: &str,
    work: Work,
    count: usize,
    pause: Duration,
) -> Option<()> {
    for index in 0..=count {
        thread::sleep(pause);
        let server = server.upgrade()?;
        let mut server = server.lock().unwrap();
        server.running(thread_id).filter(|turn| turn.id == turn_id)?;
        if index == count {
            server.start_message(thread_id);
            server.answer(thread_id);
        } else {
            let cwd = server.threads[thread_id].settings["cwd"].as_str()?;
            let frames = Step { thread_id, turn_id, cwd, index }.frames(work);
            frames.iter().for_each(|frame| server.send(frame));
            server.turn(thread_id).completed_items.extend(steps::completed_items(frames));
        }
    }
    Some(())
}

/// Sends deltas at a steady rate, each holding the Unix time in microseconds, unless the turn ends first.
fn pace(server: &Weak<Mutex<Server>>, thread_id: &str, turn_id: &str, deltas: usize, per_second: usize) -> Option<()> {
    let start = Instant::now();
    for sent in 0..=deltas {
        let due = Duration::from_secs_f64((sent + 1) as f64 / per_second as f64);
        thread::sleep(due.saturating_sub(start.elapsed()));
        let server = server.upgrade()?;
        let mut server = server.lock().unwrap();
        let turn = server.running(thread_id).filter(|turn| turn.id == turn_id)?;
        if sent == deltas {
            server.finish(thread_id, "completed");
        } else {
            // The frame is rendered before the clock is read, so that the delay measured is the client's.
            let frame = format!("{}\n", frames::delta(thread_id, turn_id, &turn.message_id, "TIME"));
            let (before, after) = frame.rsplit_once("TIME")?;
            let time = format!("{} ", frames::unix_time().as_micros());
            turn.text.push_str(&time);
            server.write([before, &time, after].concat().as_bytes());
        }
    }
    Some(())
}
