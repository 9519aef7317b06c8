//! The outcome of work that the engine has taken on.

use std::pin::Pin;
use std::task::{Context, Poll};

use futures_channel::oneshot;

use crate::model::{Error, ErrorCode, Result};

/// The caller's end. The work goes on if this is dropped.
pub(crate) struct Pending<T>(oneshot::Receiver<Result<T>>);

/// The engine's end.
pub(crate) struct Settle<T>(oneshot::Sender<Result<T>>);

impl<T> Pending<T> {
    pub fn channel() -> (Settle<T>, Self) {
        let (settle, outcome) = oneshot::channel();
        (Settle(settle), Self(outcome))
    }

    pub fn ready(result: Result<T>) -> Self {
        let (settle, pending) = Self::channel();
        settle.send(result);
        pending
    }
}

impl<T> Settle<T> {
    pub fn send(self, result: Result<T>) {
        let _ = self.0.send(result);
    }

    /// Whether the caller still waits.
    pub fn is_awaited(&self) -> bool {
        !self.0.is_canceled()
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let dropped = |_| Err(Error::new(ErrorCode::Internal, "the call was dropped before it settled"));
        Pin::new(&mut self.0).poll(context).map(|result| result.unwrap_or_else(dropped))
    }
}
