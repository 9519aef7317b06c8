//! The public handles, with their listeners, `run` and `stream`.

#[cfg(any(feature = "ffi", feature = "schemars"))]
mod answer_type;
mod filter;
mod handles;
mod listener;
mod methods;
mod own_tools;
mod requests;
pub(crate) mod retry;
mod run;
mod stream;
mod turn;
#[cfg(feature = "schemars")]
mod typed;

pub use handles::{Conversation, Surface};
pub use requests::{ApprovalAnswer, RunHandlers};
pub use stream::{Events, TurnStream};
#[cfg(feature = "schemars")]
pub use typed::{TypedResult, TypedTurnStream};
#[cfg(feature = "ffi")]
pub(crate) use {
    answer_type::AnswerType,
    requests::Responder,
    run::{RunReport, reported_run},
    stream::TurnEvents,
};
