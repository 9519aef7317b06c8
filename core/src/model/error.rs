//! The one error type.

use std::fmt;
use std::sync::Arc;

use super::{ExecutionUsage, Id, Message, TokenUsage, TurnError};

/// The outcome of anything that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

records! {
    /// Why a call failed.
    pub struct Error {
        /// What kind of failure it is; stable across releases.
        code: ErrorCode,
        /// The cause, for people.
        message: String,
        /// The turn's own error, when the code is `turn_failed`.
        turn_error?: Box<TurnError>,
        /// The JSON-RPC code, when the server refused the request.
        rpc_code?: i64,
        /// The turn that it concerns, when `run` had started one.
        turn_id?: Id,
        /// For a failure of `run` or `stream`, the tokens that its last turn has used.
        usage?: Box<ExecutionUsage>,
        /// For a failure of `run` or `stream`, all tokens so far, with those of sub-agents and of earlier tries.
        total_usage?: Box<TokenUsage>,
        /// For a failure of `run` or `stream`, its messages so far, its prompt first.
        messages?: Vec<Arc<Message>>,
        /// What the model answered, when that is not the answer that was asked for.
        text?: Box<String>,
    }
}

choices! {
    /// The kinds of failure, named for what the host does next.
    pub enum ErrorCode {
        /// Correct the argument or option that the message names. Nothing changed.
        InvalidArgument = "invalid_argument",
        /// The conversation, turn, request or queued prompt is unknown or already settled. Refresh your view.
        NotFound = "not_found",
        /// A turn is running. Wait for it or interrupt it, then call again.
        Busy = "busy",
        /// The action does not apply now, such as a steer with no turn. Read the snapshot.
        InvalidState = "invalid_state",
        /// The conversation's queue is full. Wait, or delete a queued prompt.
        QueueFull = "queue_full",
        /// Time ran out, and the server may still act. Read the conversation before you try again.
        Timeout = "timeout",
        /// The host cancelled the call.
        Cancelled = "cancelled",
        /// The server did not take the request. Sending it again later is safe.
        Overloaded = "overloaded",
        /// The server is gone or out of reach, and may or may not have acted. Read the conversation before you retry.
        ConnectionLost = "connection_lost",
        /// Install Codex, or say where it is.
        CodexNotFound = "codex_not_found",
        /// Sign in, or give the right bearer token.
        AuthenticationRequired = "authentication_required",
        /// The surface is closed. Create another.
        Closed = "closed",
        /// The server refused the request. Show the message.
        Rejected = "rejected",
        /// The server's answer could not be read. Check that its version is supported.
        ProtocolError = "protocol_error",
        /// The server's answer is past a size limit. Ask for less, or raise the limit.
        TooLarge = "too_large",
        /// The turn failed; the error carries the turn's own. The conversation takes another prompt.
        TurnFailed = "turn_failed",
        /// The prompt started no turn: it was a command, or it left the queue by another way.
        NoTurn = "no_turn",
        /// The answer is missing, or is not the JSON that was asked for. Ask again.
        InvalidOutput = "invalid_output",
        /// The replica missed an event and is unchanged. Replace it with a fresh snapshot.
        SequenceGap = "sequence_gap",
        /// The host's own callback failed. Mend it.
        CallbackFailed = "callback_failed",
        /// A fault in this library. Please report it.
        Internal = "internal",
        /// Another process has the conversation open. Close it there, or only read its history.
        ConversationLocked = "conversation_locked",
        /// The codex that was found is too old. Update it.
        UnsupportedVersion = "unsupported_version",
        /// The turn was interrupted before it gave the answer that was asked for.
        Interrupted = "interrupted",
        /// The side that serves a remote surface does not allow this. Nothing changed.
        Forbidden = "forbidden",
        /// The turn used more tokens than `maxTokens`, and was stopped. The conversation takes another prompt.
        BudgetExceeded = "budget_exceeded",
        /// No checkpoint could be taken, so the turn was not started, or the store or a file could not be read or written.
        CheckpointFailed = "checkpoint_failed",
        /// Restoring files would lose somebody's work. Ask `restoreFiles` which, and whether to force it.
        FileConflict = "file_conflict",
    }
}

impl Error {
    /// An error with no details beyond its message.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            turn_error: None,
            rpc_code: None,
            turn_id: None,
            usage: None,
            total_usage: None,
            messages: None,
            text: None,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidArgument, message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
