//! Lets concurrent calls share one connect, or one load of a conversation.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use crate::actor::Actor;
use crate::bus::lock;
use crate::engine::closed;
use crate::model::*;

type Callers = Vec<oneshot::Sender<Result<()>>>;

/// The callers of each flight, by conversation; `None` is connecting.
#[derive(Default)]
pub(crate) struct Flights(Mutex<HashMap<Option<Id>, Callers>>);

impl Flights {
    pub(super) fn is_under_way(&self, key: &Id) -> bool {
        lock(&self.0).contains_key(&Some(key.clone()))
    }
}

/// Waits for the flight of `key`, starting `work` as that if there is none. Callers wake in the order in which they
/// came, so prompts sent one after another keep their order through a connect and a load.
pub(super) async fn share(actor: &Arc<Actor>, key: Option<Id>, work: BoxFuture<'static, Result<()>>) -> Result<()> {
    let (settle, outcome) = oneshot::channel();
    let is_first = {
        let mut flights = lock(&actor.flights.0);
        let callers = flights.entry(key.clone()).or_default();
        callers.push(settle);
        callers.len() == 1
    };
    if is_first {
        let own = actor.clone();
        actor.spawn(async move {
            let panicked = |_| Err(Error::new(ErrorCode::Internal, "connecting or loading panicked"));
            let result = AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(panicked);
            let callers = lock(&own.flights.0).remove(&key);
            callers.into_iter().flatten().for_each(|settle| drop(settle.send(result.clone())));
        });
    }
    outcome.await.unwrap_or_else(|_| Err(closed()))
}
