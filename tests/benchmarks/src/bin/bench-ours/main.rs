//! One case of the benchmarks, through the public Rust API. docs/performance.md describes the cases.

mod checkpoints;
mod shapes;

use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, bail, ensure};
use codex_surface::*;
use codex_surface_benchmarks::{cpu_micros, fake_server, open_files, status};
use serde_json::json;

const DELTA_BYTES: usize = 5;
const IDLE_MS: u64 = 50;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut options = SurfaceOptions::new().transport(StdioTransport::new().command(fake_server()?));
    options.release_idle_after_ms = args.last().is_some_and(|last| last == "released").then_some(IDLE_MS);
    let surface = Surface::new(options)?;
    surface.connect().await?;
    let result = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["burst", deltas, thread, count] => burst(&surface, deltas.parse()?, thread, count.parse()?, false).await,
        ["burst-replica", deltas, thread, count] => {
            burst(&surface, deltas.parse()?, thread, count.parse()?, true).await
        }
        ["grow", bytes, deltas, consumer] => {
            grow(&surface, bytes.parse()?, deltas.parse()?, consumer == "replica").await
        }
        ["shape", shape, size, mode] => shapes::measure(&surface, shape, size.parse()?, mode).await,
        ["checkpoint", files] => checkpoints::measure(files.parse()?).await,
        ["paced", deltas, rate] => paced(&surface, deltas.parse()?, rate).await,
        ["idle", seconds] => idle(&surface, seconds.parse()?).await,
        ["load", turns] => load(&surface, turns.parse()?).await,
        ["open", thread, turns, view] => open(&surface, thread, turns.parse()?, view).await,
        ["soak", turns, ending] => soak(&surface, turns.parse()?, ending == "forgotten").await,
        _ => bail!("there is no case {args:?}"),
    }?;
    println!("{result}");
    Ok(surface.close().await?)
}

/// Reads every delta. It reports the bytes seen when they first reach `mark`, and when the turn ends.
fn consume(chat: &Conversation, with_replica: bool, mark: usize) -> Result<mpsc::Receiver<usize>> {
    let (report, reports) = mpsc::channel();
    let (mut replica, mut bytes) = (with_replica.then(|| Replica::new(chat.snapshot())).transpose()?, 0);
    chat.on_event(move |event| {
        if let Some(replica) = &mut replica {
            replica.apply(event).expect("no event is missing");
        }
        let is_due = match &event.payload {
            Payload::MessageDelta(delta) => {
                bytes += delta.delta.len();
                bytes == mark
            }
            payload => matches!(payload, Payload::TurnCompleted(_)),
        };
        if is_due {
            let _ = report.send(bytes);
        }
    });
    Ok(reports)
}

async fn burst(surface: &Surface, deltas: usize, thread: &str, count: usize, with_replica: bool) -> Result<Json> {
    let mut chats = Vec::new();
    for _ in 0..count {
        let chat =
            if thread == "new" { surface.start_conversation(None).await? } else { surface.conversation(thread)? };
        chat.read_history().await?;
        chats.push((consume(&chat, with_replica, usize::MAX)?, chat));
    }
    let start = cpu_micros()?;
    for (_, chat) in &chats {
        chat.send_message(format!("burst:{}:{count}", deltas / count), None).await?;
    }
    let bytes = chats.iter().map(|(reports, _)| reports.recv()).sum::<Result<usize, _>>()?;
    let cpu = cpu_micros()? - start;
    ensure!(bytes == deltas * DELTA_BYTES, "deltas are missing");
    Ok(json!({ "cpuUs": cpu, "peakRssKib": status("VmHWM")? }))
}

async fn grow(surface: &Surface, first: usize, deltas: usize, with_replica: bool) -> Result<Json> {
    let chat = surface.start_conversation(None).await?;
    let reports = consume(&chat, with_replica, first)?;
    chat.send_message(format!("grow:{first}:{deltas}:wait"), None).await?;
    reports.recv()?;
    let start = cpu_micros()?;
    surface.request("kit/go", None).await?;
    ensure!(reports.recv()? == first + deltas * DELTA_BYTES, "deltas are missing");
    Ok(json!({ "cpuUs": cpu_micros()? - start }))
}

async fn paced(surface: &Surface, deltas: usize, rate: &str) -> Result<Json> {
    let chat = surface.start_conversation(None).await?;
    let (report, reports) = mpsc::channel();
    chat.on_event(move |event| {
        if let Payload::MessageDelta(delta) = &event.payload {
            let _ = report.send((SystemTime::now(), delta.delta.trim().parse()));
        }
    });
    chat.run(format!("paced:{deltas}:{rate}"), None).await?;
    let mut delays = Vec::new();
    for (arrived, written) in reports.iter().take(deltas) {
        delays.push(arrived.duration_since(SystemTime::UNIX_EPOCH + Duration::from_micros(written?))?.as_micros());
    }
    delays.sort_unstable();
    Ok(json!({ "p50Us": delays[deltas / 2], "p99Us": delays[deltas * 99 / 100] }))
}

async fn idle(surface: &Surface, seconds: u64) -> Result<Json> {
    let chat = surface.start_conversation(None).await?;
    let reports = consume(&chat, false, usize::MAX)?;
    chat.send_message("hi", None).await?;
    reports.recv()?;
    let start = cpu_micros()?;
    std::thread::sleep(Duration::from_secs(seconds));
    Ok(json!({ "cpuUs": cpu_micros()? - start }))
}

/// Pages a whole history into the surface.
async fn load(surface: &Surface, turns: usize) -> Result<Json> {
    let chat = surface.conversation(format!("history-{turns}"))?;
    let (start, before) = (Instant::now(), status("VmRSS")?);
    while chat.load_older_history().await?.has_older {}
    let (wall, grown) = (start.elapsed().as_micros(), status("VmHWM")? - before);
    ensure!(chat.snapshot().turns.len() == turns, "turns are missing");
    Ok(json!({ "wallUs": wall, "grownKib": grown }))
}

/// Opens a conversation with its content by reference, and pages back to its first turn.
async fn open(surface: &Surface, thread: &str, turns: usize, view: &str) -> Result<Json> {
    let chat = surface.conversation(format!("{thread}-{turns}"))?;
    let view: HistoryItemsView = serde_json::from_value(view.into())?;
    chat.load(LoadOptions::new().history_items_view(view).content_by_reference(true)).await?;
    while chat.load_older_history().await?.has_older {}
    ensure!(chat.snapshot().turns.len() == turns, "turns are missing");
    Ok(json!({ "peakRssKib": status("VmHWM")? }))
}

async fn soak(surface: &Surface, turns: usize, forgets: bool) -> Result<Json> {
    let (mut samples, mut first) = (Vec::new(), None);
    for turn in 1..=turns {
        let chat = surface.start_conversation(None).await?;
        ensure!(chat.run("hi", None).await?.text == "OK.", "an answer is wrong");
        if forgets {
            surface.forget_conversation(chat.id())?;
        }
        first.get_or_insert(chat);
        if turn % (turns / 10).max(1) == 0 {
            let (memory, threads) = (status("VmRSS")?, status("Threads")?);
            let loaded = surface.request("thread/loaded/list", None).await?["data"].as_array().map(Vec::len);
            let fds = open_files()?;
            samples.push(json!({ "turns": turn, "rssKib": memory, "threads": threads, "fds": fds, "loaded": loaded }));
        }
    }
    if let Some(first) = first {
        ensure!(first.run("hi", None).await?.text == "OK.", "the first handle no longer works");
    }
    Ok(json!({ "samples": samples }))
}
