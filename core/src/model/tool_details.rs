//! What a command or a patch does, as typed fields of its tool part.

use super::{ContentReference, Id};

records! {
    /// The facts of a command. Its output is the part's `body`.
    pub struct CommandDetails {
        /// The command as the server runs it, inside its shell wrapper.
        command: String,
        /// The command without that wrapper, as the agent wrote it.
        bare_command: String,
        /// Where it runs.
        cwd?: String,
        /// How it ended; -1 if it was killed.
        exit_code?: i64,
        /// How long it ran.
        duration_ms?: u64,
        /// Each text that the agent typed into it, in order. The server does not store these.
        terminal_input?: Vec<String>,
    }

    /// What a patch does to one file.
    pub struct ChangedFile {
        /// Whether the file comes, changes or goes.
        kind: FileChangeKind,
        /// Its path, which is absolute once the model has finished writing the patch.
        path: String,
        /// Its new path, if it moves.
        moved_to?: String,
        /// Lines added.
        added_lines: u64,
        /// Lines removed.
        removed_lines: u64,
        /// A unified diff with its file header. It is left out of a patch of more than 1 MiB.
        diff?: String,
        /// With `contentByReference`, a diff past 64 KiB, in its place.
        diff_content?: ContentReference,
    }

    /// A command that the server still runs for a conversation.
    pub struct BackgroundCommand {
        /// The id of its tool part.
        item_id: Id,
        /// The command as the agent wrote it.
        command: String,
        /// Where it runs.
        cwd: String,
    }
}

choices! {
    /// What a patch does to a file. A kind not listed here reads as `update`.
    pub enum FileChangeKind {
        /// It writes the whole file.
        Add = "add",
        /// It edits or moves the file.
        Update = "update",
        /// It removes the file.
        Delete = "delete",
    }
}
