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
mod action_table;

#[cfg(feature = "client")]
mod actions;
#[cfg(feature = "client")]
mod actor;
mod bus;
#[cfg(feature = "client")]
mod engine;
#[cfg(all(feature = "client", any(fuzzing, test)))]
#[doc(hidden)]
pub mod fuzzing;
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

/// Compiles the Rust samples of the manual.
#[cfg(all(doctest, feature = "client"))]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/rust.md"))]
#[doc = include_str!("../../docs/testing.md")]
struct Manual;
