//! Drives OpenAI's `codex app-server` and reports what it does as ordered, typed events.

#![warn(missing_docs)]

#[macro_use]
mod model;
#[cfg(feature = "client")]
mod transport;

pub use model::*;
