//! What we expect of the app-server: a struct for each frame that we read or write, and its mapping to the model.
//!
//! | To add | Start in |
//! |---|---|
//! | A notification | `notifications.rs` |
//! | A type of item | `items.rs` |
//! | A request of ours | `requests.rs` |
//! | A request of the server's | `server_requests.rs` |
//!
//! Reading is tolerant: a field that is missing, or of another type than expected, takes its default. A field is
//! `Json` only where its value is passed on. `tests/schema.rs` checks every name against the server's own schema.

#[macro_use]
mod declare;

mod account;
mod account_usage;
mod agent_hooks;
mod approvals;
mod catalog;
mod commands;
mod config;
mod config_edits;
mod convert;
mod decisions;
mod declared;
mod failures;
mod files;
mod frame;
mod history;
mod host_tools;
mod image_files;
mod image_size;
mod inputs;
mod items;
mod markdown_images;
mod mcp;
mod media;
mod mentions;
mod notifications;
mod opening;
mod oversight;
pub(crate) mod paths;
mod plans;
mod presets;
mod profiles;
mod prompts;
mod questions;
mod raw;
mod read;
mod realtime;
mod redact;
mod references;
mod repair;
mod requests;
mod rpc;
mod server_requests;
mod shell;
mod status_text;
#[cfg(any(test, feature = "ffi", feature = "schemars"))]
mod strict;
mod subagents;
#[cfg(test)]
mod tests;
mod threads;
mod tools;
mod turns;
mod usual_delta;
mod values;
mod version;
mod windows_sandbox;

pub(crate) use account::*;
pub(crate) use account_usage::{ConsumeResetCredit, ReadAccountUsage};
pub(crate) use agent_hooks::*;
pub(crate) use catalog::*;
pub(crate) use commands::*;
pub(crate) use config::*;
pub(crate) use config_edits::*;
pub use convert::*;
pub(crate) use declared::{describes_objects, drop_absent};
pub(crate) use failures::*;
pub(crate) use files::*;
pub(crate) use frame::*;
pub(crate) use history::*;
pub(crate) use host_tools::*;
pub(crate) use image_files::{ImageUse, InspectFile, ReadFile};
#[cfg(feature = "ffi")]
pub(crate) use image_size::image_size;
pub(crate) use inputs::*;
pub(crate) use items::*;
pub(crate) use markdown_images::{LocalImage, local_images};
pub(crate) use mcp::*;
pub(crate) use mentions::*;
pub(crate) use notifications::*;
pub(crate) use opening::*;
pub(crate) use oversight::*;
pub(crate) use plans::*;
pub(crate) use presets::*;
pub(crate) use profiles::*;
pub(crate) use prompts::*;
pub(crate) use questions::*;
pub(crate) use raw::*;
pub(crate) use realtime::{
    AppendAudio, AppendSpeech, AppendText, RealtimeNews, StartRealtime, StopRealtime, realtime_error,
};
pub(crate) use redact::*;
pub(crate) use references::*;
pub(crate) use requests::*;
pub(crate) use rpc::*;
pub(crate) use server_requests::*;
#[cfg(any(test, feature = "ffi", feature = "schemars"))]
pub(crate) use strict::*;
pub(crate) use threads::*;
pub(crate) use tools::*;
pub(crate) use turns::*;
pub(crate) use values::filled;
pub(crate) use version::is_too_old;
pub(crate) use windows_sandbox::*;
