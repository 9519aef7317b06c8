//! `burst N` through the crate codex-codes, which keeps no state.

use anyhow::{Context, Result, ensure};
use codex_codes::{AppServerBuilder, Notification, ServerMessage, SyncClient};
use codex_surface_benchmarks::{cpu_micros, fake_server};
use serde_json::{from_value, json};

fn main() -> Result<()> {
    let deltas: usize = std::env::args().nth(2).context("usage: burst N")?.parse()?;
    let mut client = SyncClient::start_with(AppServerBuilder::new().command(fake_server()?))?;
    let thread = client.thread_start(&from_value(json!({}))?)?.thread;
    let input = json!([{ "type": "text", "text": format!("burst:{deltas}") }]);
    let (start, mut bytes) = (cpu_micros()?, 0);
    client.turn_start(&from_value(json!({ "threadId": thread.id, "input": input }))?)?;
    for message in client.events() {
        match message? {
            ServerMessage::Notification(Notification::AgentMessageDelta(delta)) => bytes += delta.delta.len(),
            ServerMessage::Notification(Notification::TurnCompleted(_)) => break,
            _ => {}
        }
    }
    let cpu = cpu_micros()? - start;
    ensure!(bytes == deltas * 5, "deltas are missing");
    println!("{}", json!({ "cpuUs": cpu }));
    Ok(())
}
