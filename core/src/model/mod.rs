//! Events, snapshots, options and errors: the one source of every language's types.

#[macro_use]
mod declare;
#[macro_use]
mod event;

mod account;
mod catalog;
mod change;
mod conversation_events;
mod error;
mod event_types;
mod extension;
mod into_value;
pub(crate) mod json;
mod message;
mod options;
mod prompt;
mod remote_control;
mod request;
mod scalar;
#[cfg(feature = "client")]
pub(crate) mod size;
mod snapshot;
mod subagent;
mod surface_events;
mod transport;
mod turn;
mod turn_events;

pub use account::*;
pub use catalog::*;
pub use change::*;
pub use conversation_events::*;
pub use error::*;
pub use event::*;
pub use event_types::*;
pub use extension::*;
pub use into_value::IntoValue;
pub use json::{Json, JsonObject};
pub use message::*;
pub use options::*;
pub use prompt::*;
pub use remote_control::*;
pub use request::*;
pub use scalar::*;
pub use snapshot::*;
pub use subagent::*;
pub use surface_events::*;
pub use transport::*;
pub use turn::*;
pub use turn_events::*;
