//! The public Rust API and the port, against the real codex and the fake server.

#![cfg(feature = "client")]

mod bus;
mod history;
mod hooks;
mod listeners;
mod opening;
mod paging;
#[cfg(feature = "ffi")]
mod port;
mod replica;
mod requests;
mod stored;
mod subscriptions;
mod support;
mod turns;
