//! A surface on a server of its own, with a record of its events.

mod checks;
mod matching;
mod puppet;
mod scene;
mod setup;

pub use checks::{apply_change, conversation_fields};
pub use codex_surface::*;
pub use codex_surface_kit::matching::{mismatch, outline};
pub use codex_surface_kit::{DEADLINE, LabOptions, assert_like, frames};
pub use matching::*;
pub use puppet::TURN;
pub use scene::Scene;
pub use serde_json::json;
pub use setup::Setup;

/// Waits for an action.
pub trait Wait<T>: Future<Output = Result<T>> + Sized {
    #[track_caller]
    fn outcome(self) -> Result<T> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async { tokio::time::timeout(DEADLINE, self).await }).expect("the action hangs")
    }

    #[track_caller]
    fn done(self) -> T {
        self.outcome().unwrap()
    }

    #[track_caller]
    fn refused(self) -> Error {
        self.outcome().err().expect("the action should fail")
    }
}

impl<T, F: Future<Output = Result<T>>> Wait<T> for F {}
