//! Recorded traffic between a client and an app-server.

use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Client,
    Server,
}

/// One line that crossed the wire.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub from: Side,
    /// The parsed line, or a string holding it if it was not JSON.
    pub message: Value,
}

impl Frame {
    pub(crate) fn parse(from: Side, line: &[u8]) -> Self {
        let message = serde_json::from_slice(line).unwrap_or_else(|_| String::from_utf8_lossy(line).into());
        Self { from, message }
    }

    /// The method of a request or notification.
    pub fn method(&self) -> Option<&str> {
        self.message["method"].as_str()
    }
}
