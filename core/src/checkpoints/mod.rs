//! Records a directory's files around each turn, and puts them back. Everything here blocks.
//!
//! The contents of files are kept by git, in a repository of our own that has no work tree. We read and write the
//! user's files ourselves, so no attribute, filter or line-ending setting bears on them. The user's repositories are
//! only asked which files they ignore.
//!
//! | File | Job |
//! |---|---|
//! | `store` | The operations, and the locks that order them between processes |
//! | `shelf` | What is kept for one directory: its contents, its latest checkpoint and each conversation's log |
//! | `running` | Which turns run now, in any process |
//! | `prune` | The size limit |
//! | `scan`, `ignores` | Taking a checkpoint, and what it leaves out |
//! | `files` | A checkpoint, and the changes between two |
//! | `plan`, `write` | What a restore has to do, and doing it |
//! | `objects`, `git` | The repository of contents, and running git |
//! | `system` | What differs between operating systems |

mod files;
mod git;
mod ignores;
mod objects;
mod plan;
mod prune;
mod running;
mod scan;
mod shelf;
mod store;
mod system;
#[cfg(all(test, unix))]
mod tests;
mod write;

use std::io;
use std::path::Path;

pub(crate) use store::{Recording, Store, Target, overlap, running_in};

use crate::model::{Error, ErrorCode, Result};

fn failed(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::CheckpointFailed, message)
}

trait AtPath<T> {
    /// Names the file that an error concerns.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| failed(format!("{}: {error}", path.display())))
    }
}

/// Gives `None` in place of the error for a file that is not there.
fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
