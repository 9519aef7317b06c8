//! The public handles, with their listeners, `run` and `stream`.

mod handles;
mod listener;
mod methods;
mod requests;
mod run;
mod stream;
mod turn;

pub use handles::{Conversation, Surface};
pub use requests::{ApprovalAnswer, RunHandlers};
pub use stream::{Events, TurnStream};
#[cfg(feature = "ffi")]
pub(crate) use {requests::Responder, run::run, stream::TurnEvents};
