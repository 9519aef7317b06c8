//! The public Rust API and the port, against the real codex and the fake server.

#![cfg(feature = "client")]

mod access;
mod bus;
mod catching_up;
mod history;
mod hooks;
mod listeners;
mod long_turn;
mod models;
mod opening;
mod paging;
#[cfg(feature = "ffi")]
mod port;
mod reading;
mod replica;
mod requests;
mod stored;
mod subscriptions;
mod support;
mod turns;
