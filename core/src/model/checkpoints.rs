//! Undoing what turns did to files.

use std::path::PathBuf;

inputs! {
    /// Where checkpoints are kept, and how much of them.
    pub struct CheckpointStoreOptions {
        /// The directory in which the folder `codex-surface-checkpoints` is made. By default the server's Codex home.
        directory: PathBuf,
        /// The size past which the oldest checkpoints are dropped. Default 2 GiB.
        max_bytes: u64,
    }

    /// Options of `restoreFiles` and `undoRestore`.
    pub struct RestoreOptions {
        /// Give the result that the call would give, and change no file.
        dry_run: bool,
        /// Go on despite conflicts. `undoRestore` brings back what that overwrites.
        force: bool,
    }

    /// Options of `deleteTurn` and `retryTurn`.
    pub struct RewindOptions {
        /// First undo what the deleted turns did to files. A conflict fails with `file_conflict` and changes nothing.
        restore_files: bool,
    }
}

records! {
    /// What a restore did. Paths are sorted, start from the conversation's directory and have `/` between their parts.
    pub struct RestoreResult {
        /// What was put back or removed. It is empty if there are conflicts and no `force`.
        restored: Vec<String>,
        /// What somebody else may have changed, and what cannot be put back.
        conflicts: Vec<String>,
    }

    /// Everything that changed in the conversation's directory during one turn, by patches and by commands.
    pub struct TurnDiff {
        /// What was made, changed or removed, as in a restore's result.
        paths: Vec<String>,
        /// A unified diff in git's format. It names a binary file without showing it.
        diff: String,
    }
}
