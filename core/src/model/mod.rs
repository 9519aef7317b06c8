//! Events, snapshots, options and errors: the one source of every language's types.

#[macro_use]
mod declare;
#[macro_use]
mod event;

mod account;
mod activity;
mod catalog;
mod change;
mod codex_config;
mod conversation_events;
mod error;
mod event_types;
mod extension;
mod input;
mod into_value;
pub(crate) mod json;
mod mcp;
mod message;
mod options;
mod oversight;
mod prompt;
mod raw;
mod remote_control;
mod request;
mod scalar;
#[cfg(feature = "client")]
pub(crate) mod size;
mod snapshot;
mod subagent;
mod surface_events;
mod tool_details;
mod transport;
mod turn;
mod turn_events;
mod windows_sandbox;

pub use account::*;
pub use activity::*;
pub use catalog::*;
pub use change::*;
pub use codex_config::*;
pub use conversation_events::*;
pub use error::*;
pub use event::*;
pub use event_types::*;
pub use extension::*;
pub use input::*;
pub use into_value::IntoValue;
pub use json::{Json, JsonObject};
pub use mcp::*;
pub use message::*;
pub use options::*;
pub use oversight::*;
pub use prompt::*;
pub use raw::*;
pub use remote_control::*;
pub use request::*;
pub use scalar::*;
pub use snapshot::*;
pub use subagent::*;
pub use surface_events::*;
pub use tool_details::*;
pub use transport::*;
pub use turn::*;
pub use turn_events::*;
pub use windows_sandbox::*;
