//! Tests an app of `codex-surface` offline, on the real `codex` with a model that is scripted, recorded or replayed.
//!
//! Start a [`Lab`], and give its [`options`](Lab::options) to the surface under test.

#![warn(missing_docs)]

use std::path::Path;
use std::{fmt, fs, thread};

use codex_surface::SurfaceOptions;
pub use codex_surface_lab::{LabError, LabOptions, ModelRequest, Step};
use serde_json::Value;

/// A running model, and the directories of a codex that uses it.
///
/// Dropping it closes it, and panics with the error that [`close`](Self::close) would have given.
pub struct Lab(Option<codex_surface_lab::Lab>);

impl Lab {
    /// Starts the model. The surface under test starts codex.
    ///
    /// # Errors
    ///
    /// If a step or a recording is wrong, or the directories cannot be made.
    pub fn start(options: LabOptions) -> Result<Self, LabError> {
        codex_surface_lab::Lab::start(options).map(|lab| Self(Some(lab)))
    }

    /// The options of a surface that uses this lab. Add your own with their methods.
    pub fn options(&self) -> SurfaceOptions {
        serde_json::from_value(self.running().options()).expect("a lab's options are a surface's")
    }

    /// The working directory of conversations, which is empty at first.
    pub fn workspace(&self) -> &Path {
        self.running().workspace()
    }

    /// The bodies that the model has been sent, oldest first.
    ///
    /// # Panics
    ///
    /// If the lab's directory was removed.
    pub fn requests(&self) -> Vec<Value> {
        let log = fs::read(self.running().log()).expect("read the lab's log of requests");
        // A last body that does not parse is still being written.
        serde_json::Deserializer::from_slice(&log).into_iter().map_while(Result::ok).collect()
    }

    /// Writes the recording and removes the directories. Close the surface first.
    ///
    /// # Errors
    ///
    /// If the script ran out or panicked, or the app departed from the recording.
    pub fn close(mut self) -> Result<(), LabError> {
        self.end()
    }

    fn end(&mut self) -> Result<(), LabError> {
        let Some(lab) = self.0.take() else { return Ok(()) };
        for straggler in lab.stragglers() {
            thread::spawn(|| straggler.clean_up());
        }
        if thread::panicking() { Ok(()) } else { lab.close() }
    }

    fn running(&self) -> &codex_surface_lab::Lab {
        self.0.as_ref().expect("only closing takes the lab")
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        if let Err(error) = self.end() {
            panic!("{error}");
        }
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Lab").field("workspace", &self.workspace()).finish_non_exhaustive()
    }
}

/// Runs the Rust sample of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;
