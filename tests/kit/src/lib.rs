//! Test a Codex client with no account and no network.
//!
//! A [`Lab`] runs the real `codex` against a scripted model. A [`Fake`] stands in for `codex` itself, to produce
//! the faults and races that the real one cannot.
//!
//! This is test support: calls block, and they panic when they fail or wait longer than [`DEADLINE`].

mod fake;
pub mod frames;
mod lab;
pub mod matching;
mod model;
mod transcript;
#[cfg(feature = "validate")]
pub mod validate;

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use codex_surface_lab::http;
use codex_surface_lab::wire::merged;

pub use fake::{Fake, Request};
pub use lab::{Lab, LabOptions, Listen, Listener, wait_for_exit};
pub use transcript::{Frame, Side};

/// What the `codex-surface-kit` binary runs.
#[doc(hidden)]
pub mod programs {
    pub use crate::fake::serve as fake;
    pub use crate::lab::tap::run as tap;
    pub use crate::model::mcp::serve as mcp;
}

/// How long any wait may last. It guards against hangs and says nothing about speed.
pub const DEADLINE: Duration = Duration::from_secs(60);

/// What to run in place of `codex`, and the variables to add to its environment.
#[derive(Clone, Debug)]
pub struct Launch {
    pub command: PathBuf,
    pub env: BTreeMap<String, String>,
}

/// The real codex executable, from `CODEX_BIN`.
pub fn codex() -> PathBuf {
    path_from("CODEX_BIN")
}

/// The npm package's launcher script for the real codex, from `CODEX_LAUNCHER`.
pub fn launcher() -> PathBuf {
    path_from("CODEX_LAUNCHER")
}

/// The kit's own binary: this process if it is the one, or else `CODEX_SURFACE_KIT`.
pub fn binary() -> PathBuf {
    let this = env::current_exe().ok().filter(|path| path.file_stem().is_some_and(|name| name == "codex-surface-kit"));
    this.unwrap_or_else(|| path_from("CODEX_SURFACE_KIT"))
}

fn path_from(variable: &str) -> PathBuf {
    let value = env::var_os(variable)
        .filter(|value| !value.is_empty())
        .unwrap_or_else(|| panic!("{variable} is not set: run `cargo xtask test`, or `eval \"$(cargo xtask env)\"`"));
    std::path::absolute(value).unwrap_or_else(|error| panic!("{variable} is not a path: {error}"))
}

/// Polls for a condition that nothing announces.
#[track_caller]
fn poll_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < DEADLINE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
