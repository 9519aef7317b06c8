//! What the transport hands to the engine.

/// One message from the server, without its line ending.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame<'a> {
    Whole(&'a [u8]),
    /// A line past the limit. Its two ends are kept because a response has its id at one of them.
    Oversized {
        head: &'a [u8],
        tail: &'a [u8],
        bytes: usize,
    },
}
