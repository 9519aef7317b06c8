//! Joins the engine, the transport, the journal and the host's code, on one thread for each surface.

mod actor;
pub(crate) mod burst;
mod contents;
mod cursor;
pub(crate) mod idle;
mod notifications;
mod recordings;
mod refreshes;
pub(crate) mod shared_calls;
mod task;

pub(crate) use actor::Actor;
pub(crate) use contents::{Content, Contents};
pub(crate) use cursor::{Cursor, Follower, Progress};
pub(crate) use notifications::NotificationCursor;
pub(crate) use recordings::{Location, Slot};
pub(crate) use refreshes::Subject;
pub(crate) use task::Task;
