//! Pure functions between the app-server's JSON and the model.
//!
//! They read loosely: a field that is missing, or of another type than expected, takes its default.

mod account;
mod approvals;
mod catalog;
mod commands;
mod config;
mod failures;
mod files;
mod frame;
mod history;
mod host_tools;
mod media;
mod plans;
mod presets;
mod profiles;
mod prompts;
mod questions;
mod read;
mod redact;
mod refusal;
mod shell;
mod status_text;
mod subagents;
#[cfg(test)]
mod tests;
mod text;
mod threads;
mod tools;
mod version;

pub(crate) use account::*;
pub(crate) use approvals::*;
pub(crate) use catalog::*;
pub(crate) use commands::*;
pub(crate) use config::*;
pub(crate) use failures::*;
pub(crate) use files::*;
pub(crate) use frame::*;
pub(crate) use history::*;
pub(crate) use host_tools::*;
pub(crate) use media::*;
pub(crate) use plans::*;
pub(crate) use presets::*;
pub(crate) use profiles::*;
pub(crate) use prompts::*;
pub(crate) use questions::*;
pub(crate) use redact::*;
pub(crate) use refusal::*;
pub(crate) use subagents::*;
pub(crate) use text::*;
pub(crate) use threads::*;
pub(crate) use tools::*;
pub(crate) use version::*;
