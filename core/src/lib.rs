//! Drives OpenAI's `codex app-server` and reports what it does as ordered, typed events.

#![warn(missing_docs)]

#[macro_use]
mod model;
#[cfg(any(feature = "client", feature = "schema"))]
#[macro_use]
mod action_table;

#[cfg(feature = "client")]
mod actions;
#[cfg(feature = "client")]
mod actor;
mod bus;
#[cfg(feature = "client")]
mod engine;
#[cfg(feature = "ffi")]
#[doc(hidden)]
pub mod json_replica;
#[cfg(all(feature = "client", feature = "ffi"))]
#[doc(hidden)]
pub mod port;
#[cfg(feature = "client")]
mod project;
mod replica;
#[cfg(feature = "schema")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod schema;
#[cfg(feature = "client")]
mod surface;
#[cfg(feature = "client")]
mod transport;
#[cfg(feature = "client")]
mod wire;

pub use bus::{Subscription, TypedEventBus};
pub use model::*;
pub use replica::Replica;
#[cfg(feature = "client")]
pub use surface::{ApprovalAnswer, Conversation, Events, RunHandlers, Surface, SurfaceBuilder, TurnStream};
#[cfg(feature = "client")]
pub use transport::{codex_path_entries, find_codex};
