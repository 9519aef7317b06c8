//! Drives OpenAI's `codex app-server` and reports what it does as ordered, typed events.

#![warn(missing_docs)]

#[macro_use]
mod model;
#[cfg(any(feature = "client", feature = "schema"))]
#[macro_use]
mod action_table;

#[cfg(feature = "schema")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod schema;
#[cfg(feature = "client")]
mod transport;

pub use model::*;
