//! The public handles, and everything between the engine's events and the host's code.

mod async_pool;
mod builder;
mod cursor;
pub(crate) mod flood;
mod handles;
mod hooks;
mod journal;
mod listener;
mod methods;
mod pool;
mod queue;
mod requests;
mod run;
mod stream;
mod task;
mod turn;
mod whole;

pub use builder::SurfaceBuilder;
pub use handles::{Conversation, Surface};
pub use requests::{ApprovalAnswer, RunHandlers};
pub use stream::{Events, TurnStream};

pub(crate) use hooks::Hooks;
pub(crate) use journal::Journal;
#[cfg(feature = "ffi")]
pub(crate) use {
    cursor::{Cursor, Follower, Progress},
    hooks::{Callback, HostTool, MAX_NOTICE_BYTES, NOTICE_OVERHEAD},
    journal::Scope,
    pool::guarded,
    requests::Responder,
    run::run,
    stream::TurnEvents,
    task::Task,
    whole::{ForReader, LastValues, ends_turn_values},
};
