//! How much a remote client may send, and how far the serving side runs ahead of it.

use std::collections::VecDeque;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::frames::ServerFrame;
use super::redact;
use crate::model::*;

/// A message stops growing here, and the client is asked to acknowledge each time this much has been sent.
const MESSAGE_BYTES: usize = 256 << 10;
/// Nothing more is sent while this much is unacknowledged. Events then wait in the journal, which has its own bound.
const WINDOW_BYTES: usize = 1 << 20;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub(super) struct Options {
    max_frame_bytes: Option<usize>,
    max_calls_per_second: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub max_frame_bytes: usize,
    calls_per_second: f64,
}

impl Limits {
    pub fn new(options: Options) -> Result<Self> {
        match (options.max_frame_bytes.unwrap_or(4 << 20), options.max_calls_per_second.unwrap_or(100)) {
            (..1024, _) => Err(Error::invalid("`maxFrameBytes` must be at least 1024")),
            (_, 0) => Err(Error::invalid("`maxCallsPerSecond` must be above 0")),
            (max_frame_bytes, calls) => Ok(Self { max_frame_bytes, calls_per_second: calls.into() }),
        }
    }

    /// Past this a call is refused.
    pub fn call_rate(self) -> Rate {
        Rate::new(self.calls_per_second)
    }

    /// Past this the connection ends. It leaves room for as many watches as are allowed.
    pub fn frame_rate(self) -> Rate {
        Rate::new((self.calls_per_second * 10.0).max(1000.0))
    }
}

/// Admits so many a second, and twice that many at once.
pub(super) struct Rate {
    per_second: f64,
    left: f64,
    at: Instant,
}

impl Rate {
    fn new(per_second: f64) -> Self {
        Self { per_second, left: 2.0 * per_second, at: Instant::now() }
    }

    pub fn admits(&mut self, now: Instant) -> bool {
        let earned =
            now.saturating_duration_since(std::mem::replace(&mut self.at, now)).as_secs_f64() * self.per_second;
        self.left = (self.left + earned).min(2.0 * self.per_second);
        let is_admitted = self.left >= 1.0;
        self.left -= f64::from(u8::from(is_admitted));
        is_admitted
    }
}

/// Frames that go to the client together, as a JSON array.
#[derive(Default)]
pub(super) struct Message(String);

impl Message {
    /// `None` if it is empty.
    pub fn into_text(self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.0 + "]")
    }

    /// Every frame has a JSON form: its only paths came as JSON.
    pub fn push(&mut self, frame: &impl Serialize) {
        self.0.push(if self.0.is_empty() { '[' } else { ',' });
        self.0 += &redact::secret_answers(serde_json::to_string(frame).unwrap_or_else(|_| "{}".into()));
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MESSAGE_BYTES
    }
}

/// What the client has not acknowledged. A channel tells nothing of its buffers, so this is the only back-pressure.
#[derive(Default)]
pub(super) struct Window {
    /// Each token is random, so a client cannot acknowledge what it has not read.
    pings: VecDeque<(String, usize)>,
    bytes_since_ping: usize,
}

impl Window {
    pub fn is_full(&self) -> bool {
        self.pings.iter().map(|(_, bytes)| bytes).sum::<usize>() >= WINDOW_BYTES
    }

    /// The text of a message, unless it is empty.
    pub fn send(&mut self, mut message: Message) -> Option<String> {
        self.bytes_since_ping += message.0.len();
        if self.bytes_since_ping >= MESSAGE_BYTES {
            let token = uuid::Uuid::new_v4().to_string();
            message.push(&ServerFrame::Ping { token: &token });
            self.pings.push_back((token, std::mem::take(&mut self.bytes_since_ping)));
        }
        message.into_text()
    }

    pub fn acknowledge(&mut self, token: &str) -> bool {
        self.pings.pop_front_if(|(due, _)| due == token).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_rate_admits_a_burst_and_then_what_time_has_earned() {
        let mut rate = Rate::new(5.0);
        let start = rate.at;
        let mut admitted = |millis| (0..100).filter(|_| rate.admits(start + Duration::from_millis(millis))).count();
        assert_eq!([admitted(0), admitted(100), admitted(1050), admitted(60_000)], [10, 0, 5, 10]);
    }

    #[test]
    fn only_the_token_that_was_sent_opens_a_full_window() {
        let mut window = Window::default();
        let mut message = Message::default();
        message.push(&"x".repeat(WINDOW_BYTES));
        let sent: Json = serde_json::from_str(&window.send(message).unwrap()).unwrap();
        assert!(!window.acknowledge("guess") && window.is_full());
        assert!(window.acknowledge(sent[1]["token"].as_str().unwrap()) && !window.is_full());
    }
}
