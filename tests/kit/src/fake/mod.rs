//! A fake app-server: on its own, driven by the prompt, or as a puppet that a test scripts.

mod catalog;
mod puppet;
mod relay;
mod server;
mod steps;
mod threads;
mod turns;

use std::io::{self, BufRead, Write};

use server::{Server, Wire};

pub use puppet::{Fake, Request};

/// Serves stdio until stdin closes, and gives the exit code.
pub fn serve() -> io::Result<i32> {
    if let Ok(address) = std::env::var(relay::ADDRESS) {
        return relay::run(&address);
    }
    let server = Server::new(Stdio);
    for line in io::stdin().lock().split(b'\n') {
        // Like the real server, it does not answer a line that is not JSON.
        if let Ok(frame) = serde_json::from_slice(&line?) {
            server.lock().unwrap().handle(&frame);
        }
    }
    Ok(0)
}

struct Stdio;

impl Wire for Stdio {
    fn stdout(&self, bytes: &[u8]) {
        let mut stdout = io::stdout().lock();
        if stdout.write_all(bytes).and_then(|()| stdout.flush()).is_err() {
            // The client has gone.
            self.exit(0);
        }
    }

    fn stderr(&self, bytes: &[u8]) {
        let _ = io::stderr().write_all(bytes);
    }

    fn exit(&self, code: i32) {
        std::process::exit(code);
    }
}
