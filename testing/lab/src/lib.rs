//! A model for the real `codex` that is scripted, recorded or replayed, in a home and a workspace of its own.
//!
//! Every language's test kit is this crate. Rust tests use it through `codex-surface-testing`, and the other packages
//! carry its executable. It is not a stable API.

pub mod home;
pub mod http;
pub mod scratch;
pub mod wire;

mod lab;
mod model;
mod recording;
mod request;
mod step;
mod strict;
mod upstream;

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use lab::{Lab, LabOptions};
pub use request::ModelRequest;
pub use step::Step;

/// Why a lab did not start, or what went wrong while it ran.
#[derive(Clone, PartialEq, Eq)]
pub struct LabError(String);

impl fmt::Display for LabError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// A test that returns or unwraps the error prints this form, so it keeps the message's lines.
impl fmt::Debug for LabError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LabError {}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn pattern(source: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(source).expect("patterns are literals")
}

/// The elements of a JSON array, or none for any other value.
fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON string, or the empty one for any other value.
fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A text file without the byte order mark that an editor may have added.
fn read_text(path: &std::path::Path) -> std::io::Result<String> {
    Ok(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}').to_owned())
}
