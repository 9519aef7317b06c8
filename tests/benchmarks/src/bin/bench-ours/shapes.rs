//! `shape SHAPE SIZE MODE`: one shape of large work, read by one kind of consumer.

use std::hint::black_box;
use std::sync::{Arc, Condvar, Mutex};

use anyhow::{Context, Result, bail, ensure};
use codex_surface::*;
use codex_surface_benchmarks::{cpu_micros, status};
use serde_json::json;

const QUEUED_PROMPT_BYTES: usize = 50_000;

pub async fn measure(surface: &Surface, shape: &str, size: usize, mode: &str) -> Result<Json> {
    let (chat, stored_turns) = match shape {
        "history" => (surface.conversation(format!("worked-{size}"))?, size),
        _ => (surface.start_conversation(None).await?, 0),
    };
    let words = |bytes: usize| "word ".repeat(bytes / 5);
    let (prompt, plays) = match shape {
        "long" | "screenshots" | "plan" => (format!("{shape}:{size}"), 1),
        "prompt" => (words(size), 1),
        "queue" => (words(QUEUED_PROMPT_BYTES), 1),
        "runs" => ("hi".into(), size),
        "history" => ("hi".into(), 1),
        _ => bail!("there is no shape {shape}"),
    };
    let consumer = Consumer::attach(&chat, mode, stored_turns)?;
    let (written, memory, start) = (server_bytes(surface).await?, status("VmRSS")?, cpu_micros()?);

    let history = if shape == "history" { Some(chat.read_history().await?) } else { None };
    let earlier_turns = if shape == "queue" { size } else { 0 };
    if shape == "queue" {
        chat.send_message("wait", None).await?;
        for _ in 1..size {
            chat.send_message(prompt.as_str(), None).await?;
        }
        surface.request("kit/go", None).await?;
    }
    for play in 1..=plays {
        if let Some(consumer) = &consumer {
            chat.send_message(prompt.as_str(), None).await?;
            consumer.wait_for_turns(earlier_turns + play)?;
        } else {
            ensure!(chat.run(prompt.as_str(), None).await?.text == "OK.", "an answer is wrong");
        }
    }

    let (cpu, grown) = (cpu_micros()? - start, status("VmHWM")? - memory);
    let written = server_bytes(surface).await? - written;
    drop(history);
    let mut figures = json!({ "cpuUs": cpu, "grownKib": grown, "serverBytes": written });
    if let Some(consumer) = consumer {
        let seen = consumer.seen.lock().unwrap();
        let copy = seen.replica.as_ref().map(|replica| &replica.snapshot().messages).or(seen.view.as_ref());
        ensure!(copy.is_none_or(|messages| *messages == chat.snapshot().messages), "the consumer's messages differ");
        if mode == "bridge" {
            figures["bridgeBytes"] = seen.bridge_bytes.into();
        }
    }
    Ok(figures)
}

async fn server_bytes(surface: &Surface) -> Result<u64> {
    surface.request("kit/written", None).await?["bytes"].as_u64().context("the server did not count its bytes")
}

#[derive(Default)]
struct Consumer {
    seen: Mutex<Seen>,
    turn_ended: Condvar,
}

#[derive(Default)]
struct Seen {
    ended_turns: usize,
    failure: Option<String>,
    replica: Option<Replica>,
    /// The messages that a view last showed while no turn ran.
    view: Option<Vec<Arc<Message>>>,
    bridge_bytes: usize,
}

impl Consumer {
    /// `run` has no consumer. A view does not count the `stored_turns` among those that it sees end.
    fn attach(chat: &Conversation, mode: &str, stored_turns: usize) -> Result<Option<Arc<Self>>> {
        let consumer = Arc::new(Self::default());
        let this = consumer.clone();
        let is_bridge = mode == "bridge";
        match mode {
            "run" => return Ok(None),
            "listener" => chat.on_event(move |event| this.read(event)),
            "replica" => {
                this.seen.lock().unwrap().replica = Some(Replica::new(chat.snapshot())?);
                chat.on_event(move |event| this.read(event))
            }
            "view" => chat.on_state_change(move |snapshot| this.show(snapshot, stored_turns)),
            "compact" | "bridge" => chat.subscribe(
                move |notification| this.receive(notification, is_bridge),
                SubscribeOptions::new().compact(true),
            ),
            _ => bail!("there is no mode {mode}"),
        };
        Ok(Some(consumer))
    }

    /// Keeps a replica from a compact subscription. A bridge also encodes each notification.
    fn receive(&self, notification: Notification, is_bridge: bool) {
        if is_bridge {
            self.seen.lock().unwrap().bridge_bytes += serde_json::to_vec(&notification).expect("it is JSON").len();
        }
        match notification {
            Notification::Snapshot(first) => {
                self.seen.lock().unwrap().replica = Some(Replica::new(*first.snapshot).expect("it has a conversation"));
            }
            Notification::Event(next) => self.read(&next.event),
            _ => {}
        }
    }

    fn read(&self, event: &Event) {
        let mut seen = self.seen.lock().unwrap();
        if let Some(Err(error)) = seen.replica.as_mut().map(|replica| replica.apply(event)) {
            seen.failure = Some(error.to_string());
        }
        match &event.payload {
            Payload::MessageDelta(delta) => _ = black_box(delta.delta.len()),
            Payload::PlanDelta(delta) => _ = black_box(delta.delta.len()),
            Payload::MessageUpdated(update) => _ = black_box((update.message.parts.len(), update.message.parts.last())),
            Payload::ConversationQueueChanged(queue) => _ = black_box(queue.queued_prompts.len()),
            Payload::ConversationResynchronized(_) => seen.failure = Some("the listener was resynchronized".into()),
            Payload::TurnCompleted(_) => seen.ended_turns += 1,
            _ => {}
        }
        if seen.failure.is_some() || matches!(event.payload, Payload::TurnCompleted(_)) {
            self.turn_ended.notify_one();
        }
    }

    fn show(&self, snapshot: &Snapshot, stored_turns: usize) {
        black_box(snapshot.messages.last().map(|message| message.parts.len()));
        if snapshot.turns.last().is_some_and(|turn| turn.status != TurnStatus::InProgress) {
            let mut seen = self.seen.lock().unwrap();
            seen.ended_turns = snapshot.turns.len().saturating_sub(stored_turns);
            seen.view = Some(snapshot.messages.clone());
            self.turn_ended.notify_one();
        }
    }

    fn wait_for_turns(&self, count: usize) -> Result<()> {
        let is_early = |seen: &mut Seen| seen.ended_turns < count && seen.failure.is_none();
        let seen = self.turn_ended.wait_while(self.seen.lock().unwrap(), is_early).unwrap();
        seen.failure.as_ref().map_or(Ok(()), |failure| bail!("{failure}"))
    }
}
