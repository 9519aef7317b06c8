//! Drives OpenAI's `codex app-server` and reports what it does as ordered, typed events.
//!
//! A `Surface` owns one server, and a `Conversation` is a handle on one of its conversations. Both have actions,
//! a [`Snapshot`] of their state, and the [`Event`]s that change it. A [`Replica`] keeps a conversation's snapshot
//! exact from those events alone, with no surface. Whatever fails gives an [`Error`] with a stable [`ErrorCode`].

#![warn(missing_docs)]

#[macro_use]
mod model;
#[cfg(any(feature = "client", feature = "schema"))]
#[macro_use]
#[path = "actions/table.rs"]
mod action_table;

mod bus;
mod lock;
mod replica;

#[cfg(feature = "client")]
mod actions;
#[cfg(feature = "client")]
mod checkpoints;
#[cfg(feature = "client")]
mod engine;
#[cfg(feature = "client")]
mod host;
#[cfg(feature = "client")]
mod journal;
#[cfg(feature = "client")]
mod protocol;
#[cfg(feature = "client")]
mod runtime;
#[cfg(feature = "client")]
mod surface;
#[cfg(feature = "client")]
mod transport;

#[cfg(all(feature = "client", any(fuzzing, test)))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "ffi")]
#[doc(hidden)]
#[path = "port/json_replica.rs"]
pub mod json_replica;
#[cfg(all(feature = "client", feature = "ffi"))]
#[doc(hidden)]
pub mod port;
#[cfg(feature = "schema")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod schema;

pub use bus::{Subscription, TypedEventBus};
#[cfg(feature = "client")]
pub use host::builder::SurfaceBuilder;
#[cfg(feature = "client")]
pub use host::tool::Tool;
pub use model::*;
#[cfg(feature = "client")]
pub use protocol::{
    codex_item_to_media_part, codex_item_to_surface_message, codex_item_to_tool_part, codex_thread_to_surface_messages,
    codex_turn_to_surface_messages,
};
pub use replica::{Replica, SurfaceReplica};
#[cfg(feature = "client")]
pub use surface::{ApprovalAnswer, Conversation, Events, RunHandlers, Surface, TurnStream};
#[cfg(feature = "schemars")]
pub use surface::{TypedResult, TypedTurnStream};
#[cfg(feature = "client")]
pub use transport::{codex_path_entries, find_codex};

/// Compiles the Rust samples of the manual.
#[cfg(all(doctest, feature = "client"))]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/rust.md"))]
#[doc = include_str!("../../docs/test-servers.md")]
#[cfg_attr(feature = "schemars", doc = include_str!("../../docs/tools.md"))]
#[doc = include_str!("../README.md")]
struct Manual;
