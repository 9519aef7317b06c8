//! The controls of the lab, which runs outside the emulator.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const DEADLINE: Duration = Duration::from_secs(60);

/// The servers that use the lab's home, and what they started.
pub fn pids() -> Vec<u32> {
    ask("GET /pids")
}

/// Kills those processes, and gives them.
pub fn kill() -> Vec<u32> {
    ask("POST /kill")
}

/// No event tells when another process's child ends, so this polls.
pub fn wait_for_no_server() {
    let start = Instant::now();
    while !pids().is_empty() {
        assert!(start.elapsed() < DEADLINE, "these processes are left: {:?}", kill());
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn ask(request: &str) -> Vec<u32> {
    let url = std::env::var("CODEX_SURFACE_LAB").expect("run this with `cargo xtask test-platforms`");
    let mut socket = TcpStream::connect(url.trim_start_matches("http://")).unwrap();
    // In this version of HTTP a body has no chunks, and ends with the connection.
    socket.write_all(format!("{request} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
    let mut response = String::new();
    socket.read_to_string(&mut response).unwrap();
    let pids = response.split_once("\r\n\r\n").and_then(|(_, body)| serde_json::from_str(body).ok());
    pids.unwrap_or_else(|| panic!("the lab answered `{request}` with: {response}"))
}
