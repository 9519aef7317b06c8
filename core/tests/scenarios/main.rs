//! Live events and actions through the public API: on the real codex, or on the fake one for what cannot happen offline.
//!
//! Every scenario also ends with the checks in `harness::checks`.

#![cfg(unix)]

mod harness;

mod account;
mod approvals;
mod bundling;
mod catalogs;
mod commands;
mod compaction;
mod config;
mod conversations;
mod decisions;
mod details;
mod ephemeral;
mod errors;
mod every_option;
mod extensions;
mod inputs;
mod items;
mod listing;
mod mcp;
mod oversight;
mod plans;
mod prompts;
mod questions;
mod queue;
mod raw;
mod reasons;
mod recording;
mod refusals;
mod resending;
mod stop;
mod subagents;
mod text;
mod tools;
mod windows;
