//! Joins the engine, the transport, the journal and the host's code, on one thread for each surface.

mod actor;
pub(crate) mod burst;
mod cursor;
mod notifications;
mod refreshes;
pub(crate) mod shared_calls;
mod task;

pub(crate) use actor::Actor;
pub(crate) use cursor::{Cursor, Follower, Progress};
pub(crate) use notifications::NotificationCursor;
pub(crate) use refreshes::Subject;
pub(crate) use task::Task;
