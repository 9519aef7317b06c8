//! Splits a byte stream into batches of borrowed lines.
//!
//! A codec would hand over one line at a time and drop an oversized one whole, id included.

use memchr::{memchr, memchr_iter};
use tokio::io::{AsyncRead, AsyncReadExt};

use super::Frame;

/// The most taken in one read, and about what the buffer shrinks to after a longer line.
pub(super) const READ_BYTES: usize = 256 << 10;
/// How much of each end of an oversized line is kept.
const END_BYTES: usize = 512;
/// A read this large suggests that more is waiting.
const BUSY_BYTES: usize = 32 << 10;

/// Reads until the stream ends or fails. A last line needs no line ending.
///
/// Other tasks run after a batch for which `receive` gives true.
pub(super) async fn read(
    mut source: impl AsyncRead + Unpin,
    limit: usize,
    mut receive: impl FnMut(&[Frame<'_>]) -> bool,
) {
    let mut lines = Lines { buffer: Vec::new(), limit, dropped: 0 };
    loop {
        let known = lines.buffer.len();
        lines.buffer.reserve(READ_BYTES);
        match (&mut source).take(READ_BYTES as u64).read_buf(&mut lines.buffer).await {
            Ok(0) | Err(_) => {
                lines.buffer.push(b'\n');
                return lines.split(known, &mut |frames| _ = receive(frames));
            }
            Ok(count) => {
                let mut has_paused = false;
                lines.split(known, &mut |frames| has_paused = receive(frames));
                if has_paused || count >= BUSY_BYTES {
                    tokio::task::yield_now().await;
                }
            }
        }
    }
}

struct Lines {
    /// Starts at the start of a line.
    buffer: Vec<u8>,
    limit: usize,
    /// How many bytes were cut from the middle of the first line.
    dropped: usize,
}

impl Lines {
    /// Hands over and removes every complete line. The first `known` bytes hold no line ending.
    fn split(&mut self, known: usize, receive: &mut impl FnMut(&[Frame<'_>])) {
        if memchr(b'\n', &self.buffer[known..]).is_some() {
            let mut frames = Vec::new();
            let mut start = 0;
            for end in memchr_iter(b'\n', &self.buffer[known..]).map(|offset| known + offset) {
                frames.extend(frame(&self.buffer[start..end], std::mem::take(&mut self.dropped), self.limit));
                start = end + 1;
            }
            if !frames.is_empty() {
                receive(&frames);
            }
            self.buffer.drain(..start);
            self.buffer.shrink_to(2 * READ_BYTES);
        }
        // One byte of each bound is for a carriage return, which does not count.
        let length = self.buffer.len();
        if length > 2 * END_BYTES + 1 && self.dropped + length - 1 > self.limit {
            self.dropped += self.buffer.drain(END_BYTES..length - END_BYTES - 1).len();
            self.buffer.shrink_to(2 * READ_BYTES);
        }
    }
}

fn frame(line: &[u8], dropped: usize, limit: usize) -> Option<Frame<'_>> {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let bytes = line.len() + dropped;
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    if bytes > limit {
        let kept = END_BYTES.min(line.len());
        Some(Frame::Oversized { head: &line[..kept], tail: &line[line.len() - kept..], bytes })
    } else {
        (!line.trim_ascii_start().is_empty()).then_some(Frame::Whole(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(frame: &Frame<'_>) -> String {
        match frame {
            Frame::Whole(line) => line.escape_ascii().to_string(),
            Frame::Oversized { head, tail, bytes } => {
                format!("{bytes}: {}..{}", head[..4].escape_ascii(), tail[tail.len() - 4..].escape_ascii())
            }
        }
    }

    /// The lines found when `input` arrives in pieces, and the buffer's largest and last capacity.
    fn feed(input: &[u8], piece: usize, limit: usize) -> (Vec<String>, usize, usize) {
        let mut lines = Lines { buffer: Vec::new(), limit, dropped: 0 };
        let (mut found, mut peak) = (Vec::new(), 0);
        for piece in input.chunks(piece) {
            let known = lines.buffer.len();
            lines.buffer.extend_from_slice(piece);
            peak = peak.max(lines.buffer.capacity());
            lines.split(known, &mut |frames| found.extend(frames.iter().map(describe)));
        }
        (found, peak, lines.buffer.capacity())
    }

    #[test]
    fn lines_do_not_depend_on_where_reads_end() {
        let fits = "f".repeat(2000);
        let input = format!("\u{feff}one\r\n\n \t\r\n{fits}\r\n{fits}+\nhead{}tail\r\ntwo\n", "x".repeat(5000));
        for piece in [1, 2, 3, 511, 512, 1025, 2001, 4096, input.len()] {
            let expected = ["one", &fits, "2001: ffff..fff+", "5008: head..tail", "two"];
            assert_eq!(feed(input.as_bytes(), piece, 2000).0, expected, "pieces of {piece}");
        }
    }

    #[test]
    fn an_oversized_line_takes_bounded_memory() {
        let input = format!("head{}tail\nnext\n", "x".repeat(20_000_000));
        let (found, peak, _) = feed(input.as_bytes(), 65536, 100_000);
        assert_eq!(found, ["20000008: head..tail", "next"]);
        assert!(peak <= 2 * READ_BYTES, "{peak}");
    }

    #[test]
    fn the_buffer_shrinks_after_a_huge_line() {
        let (found, _, last) = feed(format!("{}\n", "x".repeat(3_000_000)).as_bytes(), 65536, usize::MAX);
        assert_eq!(found[0].len(), 3_000_000);
        assert!(last <= 2 * READ_BYTES, "{last}");
    }

    #[tokio::test]
    async fn other_tasks_run_after_a_pause_though_more_is_ready() {
        let (other, mut had_run) = (tokio::spawn(async {}), Vec::new());
        let receive = |frames: &[Frame<'_>]| {
            had_run.push(other.is_finished());
            frames == [Frame::Whole(b"pause")]
        };
        read((&b"a\n"[..]).chain(&b"pause\n"[..]).chain(&b"b\n"[..]), 100, receive).await;
        assert_eq!(had_run, [false, false, true]);
    }

    #[tokio::test]
    async fn one_read_is_one_batch_and_the_last_line_needs_no_ending() {
        let mut batches: Vec<Vec<String>> = Vec::new();
        let receive = |frames: &[Frame<'_>]| {
            batches.push(frames.iter().map(describe).collect());
            false
        };
        read(&b"a\n\xff\nb\xe2\x80\xa8c\nd"[..], 100, receive).await;
        assert_eq!(batches, [vec!["a", r"\xff", r"b\xe2\x80\xa8c"], vec!["d"]]);
    }
}
