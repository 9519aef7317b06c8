//! Work on the surface's own thread, awaited from any executor.

use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::task::JoinHandle;

use super::Actor;
use crate::engine::closed;
use crate::host::configuring::Configuring;
use crate::{Error, ErrorCode, Result};

/// It starts when it is made. Dropping it stops the work only if that is cancellable.
pub(crate) struct Task<T> {
    handle: JoinHandle<Result<T>>,
    cancellable: bool,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(actor: &Actor, cancellable: bool, work: impl Future<Output = Result<T>> + Send + 'static) -> Self {
        Self { handle: actor.spawn(Configuring::current().around(super::idle::with_leases(work))), cancellable }
    }
}

impl<T> Future for Task<T> {
    type Output = Result<T>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        Pin::new(&mut self.handle).poll(context).map(|joined| match joined {
            Ok(outcome) => outcome,
            Err(error) if error.is_cancelled() => Err(closed()),
            Err(error) => Err(Error::new(ErrorCode::Internal, error.to_string())),
        })
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if self.cancellable {
            self.handle.abort();
        }
    }
}
