//! Live events and actions through the public API: on the real codex, or on the fake one for what cannot happen offline.
//!
//! Every scenario also ends with the checks in `harness::checks`.

#![cfg(unix)]

mod harness;

mod account;
mod approvals;
mod catalogs;
mod commands;
mod compaction;
mod conversations;
mod errors;
mod extensions;
mod plans;
mod prompts;
mod questions;
mod queue;
mod reasons;
mod recording;
mod refusals;
mod resending;
mod stop;
mod subagents;
mod text;
mod tools;
