//! Live events and actions through the public API: on the real codex, or on the fake one for what cannot happen offline.
//!
//! Every scenario also ends with the checks in `harness::checks`.

#![cfg(unix)]

mod content;
mod converters;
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
#[cfg(feature = "ffi")]
mod dropped_output;
mod ephemeral;
mod errors;
mod every_option;
mod extensions;
mod images;
mod inputs;
mod items;
mod listing;
mod mcp;
mod mentions;
mod oversight;
mod plans;
mod prompts;
mod questions;
mod queue;
mod raw;
mod realtime;
mod reasons;
mod recording;
mod refusals;
mod release;
mod resending;
mod stop;
mod subagents;
mod summaries;
mod text;
mod tools;
mod unattended;
mod usage_and_safety;
mod windows;
