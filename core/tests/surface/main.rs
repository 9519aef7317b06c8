//! The public Rust API and the port, against the real codex and the fake server.

#![cfg(feature = "client")]

mod access;
mod agent_hooks;
mod bus;
mod catching_up;
mod configuring;
mod history;
mod hooks;
mod interplay;
mod lifetime;
mod listeners;
mod long_turn;
mod models;
mod opening;
mod own_tools;
mod paging;
#[cfg(feature = "ffi")]
mod port;
#[cfg(feature = "ffi")]
mod port_logs;
#[cfg(feature = "ffi")]
mod port_policy;
mod reading;
mod replica;
mod requests;
mod stored;
mod stream_outcome;
mod subscriptions;
mod support;
mod turns;
#[cfg(feature = "schemars")]
mod typed;
#[cfg(unix)]
mod undo;
