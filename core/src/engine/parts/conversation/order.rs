//! Keeps an action that takes several requests from being overtaken by the actions made after it.

use futures_channel::oneshot;

#[derive(Default)]
pub(crate) struct Order {
    /// Is ready once the action that joined last is done.
    last: Option<oneshot::Receiver<()>>,
}

/// An action's place in the order. The next action goes on when this is dropped.
pub(crate) struct OrderGuard {
    previous: Option<oneshot::Receiver<()>>,
    _done: oneshot::Sender<()>,
}

impl Order {
    pub fn join(&mut self) -> OrderGuard {
        let (done, last) = oneshot::channel();
        OrderGuard { previous: self.last.replace(last), _done: done }
    }
}

impl OrderGuard {
    /// Waits for the earlier actions.
    pub async fn wait(mut self) -> Self {
        if let Some(previous) = self.previous.take() {
            let _ = previous.await;
        }
        self
    }
}
