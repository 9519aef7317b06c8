//! Drains a child's stderr and keeps the end of it.

use std::collections::VecDeque;

use tokio::io::{AsyncRead, AsyncReadExt};

const READ_BYTES: usize = 32 << 10;
/// No credential is longer than this.
const MAX_WORD_BYTES: usize = 4096;

/// The last bytes of a stream.
pub(super) struct Tail {
    bytes: VecDeque<u8>,
    limit: usize,
    cut: bool,
}

impl Tail {
    pub(super) fn new(limit: usize) -> Self {
        Self { bytes: VecDeque::new(), limit, cut: false }
    }

    /// Reads until the stream ends. `listener` gets the text as it comes, never split inside a character.
    pub(super) async fn drain(
        &mut self,
        mut source: impl AsyncRead + Unpin,
        listener: Option<&(dyn Fn(String) + Send + Sync)>,
    ) {
        let mut buffer = Vec::with_capacity(READ_BYTES);
        loop {
            let held = buffer.len();
            let ended = !matches!(source.read_buf(&mut buffer).await, Ok(1..));
            self.bytes.extend(&buffer[held..]);
            let excess = self.bytes.len().saturating_sub(self.limit);
            self.bytes.drain(..excess);
            self.cut |= excess > 0;

            let whole = buffer.len() - if ended { 0 } else { unfinished_character(&buffer) };
            if let Some(listener) = listener.filter(|_| whole > 0) {
                listener(String::from_utf8_lossy(&buffer[..whole]).into_owned());
            }
            buffer.drain(..whole);
            if ended {
                return;
            }
        }
    }

    /// What was kept, less a first word that was cut: half a secret could not be recognised as one.
    pub(super) fn into_text(mut self) -> String {
        let bytes = &*self.bytes.make_contiguous();
        let gap = bytes.trim_ascii_end().iter().take(MAX_WORD_BYTES).position(u8::is_ascii_whitespace);
        String::from_utf8_lossy(&bytes[gap.filter(|_| self.cut).map_or(0, |gap| gap + 1)..]).into_owned()
    }
}

/// How many bytes at the end may be the start of a character that the next read completes.
fn unfinished_character(bytes: &[u8]) -> usize {
    bytes[bytes.len().saturating_sub(3)..].utf8_chunks().last().map_or(0, |chunk| {
        let unfinished = std::str::from_utf8(chunk.invalid()).is_err_and(|error| error.error_len().is_none());
        if unfinished { chunk.invalid().len() } else { 0 }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[tokio::test]
    async fn a_character_split_between_reads_arrives_whole() {
        let bytes = "a🌍b".as_bytes();
        for at in 1..bytes.len() {
            let heard = Mutex::new(String::new());
            let source = bytes[..at].chain(&bytes[at..]).chain(&b"\xff\xe2"[..]);
            Tail::new(10).drain(source, Some(&|text| heard.lock().unwrap().push_str(&text))).await;
            assert_eq!(*heard.lock().unwrap(), "a🌍b\u{fffd}\u{fffd}");
        }
    }

    #[tokio::test]
    async fn a_cut_word_is_left_out() {
        for (limit, expected) in [(100, "sk-0123456789 refused"), (15, "refused"), (4, "used")] {
            let mut tail = Tail::new(limit);
            tail.drain(&b"sk-0123456789 refused"[..], None).await;
            assert_eq!(tail.into_text(), expected);
        }
    }
}
