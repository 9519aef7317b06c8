//! Lets concurrent calls share one connect, or one load of a conversation.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use super::Actor;
use crate::engine::closed;
use crate::host::configuring::Configuring;
use crate::lock::lock;
use crate::model::*;

/// A hook may start an action that it does not wait for. One that is still running after this long is taken to wait.
const HOOK_GRACE: Duration = Duration::from_secs(1);

type Work = BoxFuture<'static, Result<()>>;
type Caller = (Needs, oneshot::Sender<Result<()>>);

#[derive(Default)]
pub(crate) struct SharedCalls(Mutex<State>);

#[derive(Default)]
struct State {
    /// The callers of each shared call, by conversation; `None` is connecting.
    callers: HashMap<Option<Id>, Vec<Caller>>,
    /// Connecting has only conversations left to load, so the server can take any request.
    is_restoring: bool,
    hooks_running: usize,
    hook_waits: Vec<Weak<HookWait>>,
}

/// An action that a configure hook called, and the conversation whose load it waits for.
struct HookWait {
    hook: Configuring,
    load: Id,
}

/// How much of connecting a caller waits for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Needs {
    /// A server that takes requests. A host's hook may be the caller, so this never waits for a hook.
    Server,
    Everything,
}

/// Marks a hook of the host's as running until it is dropped.
pub(crate) struct RunningHook<'a>(&'a SharedCalls);

impl Drop for RunningHook<'_> {
    fn drop(&mut self) {
        lock(&self.0.0).hooks_running -= 1;
    }
}

impl SharedCalls {
    pub fn is_under_way(&self, key: &Id) -> bool {
        lock(&self.0).callers.contains_key(&Some(key.clone()))
    }

    pub fn begin_restoring(&self) {
        self.change(|state| state.is_restoring = true);
    }

    pub fn end_restoring(&self) {
        self.change(|state| state.is_restoring = false);
    }

    pub fn begin_hook(&self) -> RunningHook<'_> {
        self.change(|state| state.hooks_running += 1);
        RunningHook(self)
    }

    pub fn waits_for_hook(&self) -> bool {
        lock(&self.0).waits_for_hook()
    }

    /// Once connecting waits for a hook, all who need only the server go on, so that none overtakes an earlier one.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = lock(&self.0);
        let result = change(&mut state);
        if state.waits_for_hook()
            && let Some(callers) = state.callers.get_mut(&None)
        {
            let served = callers.extract_if(.., |(needs, _)| *needs == Needs::Server);
            served.for_each(|(_, settle)| drop(settle.send(Ok(()))));
        }
        result
    }
}

impl State {
    fn waits_for_hook(&self) -> bool {
        self.is_restoring && self.hooks_running > 0
    }

    /// Whether the load waits for the very hook that waits for it, also through the hooks of other conversations.
    fn is_circular(&self, wait: &HookWait) -> bool {
        let mut others: Vec<_> = self.hook_waits.iter().filter_map(Weak::upgrade).collect();
        let mut loads = vec![wait.load.clone()];
        while let Some(load) = loads.pop() {
            let is_its_hook = |other: &HookWait| other.hook.conversation().as_ref() == Some(&load);
            if is_its_hook(wait) {
                return true;
            }
            loads.extend(others.extract_if(.., |other| is_its_hook(other)).map(|other| other.load.clone()));
        }
        false
    }
}

pub(crate) async fn connect(actor: &Arc<Actor>, needs: Needs, work: Work) -> Result<()> {
    share(actor, None, needs, work).await
}

pub(crate) async fn load(actor: &Arc<Actor>, id: &Id, work: Work) -> Result<()> {
    tokio::select! {
        biased;
        result = share(actor, Some(id.clone()), Needs::Everything, work) => result,
        error = circular_wait(&actor.shared_calls, id) => Err(error),
    }
}

/// Ends only if the caller is a configure hook that the load of `id` cannot do without.
async fn circular_wait(calls: &SharedCalls, id: &Id) -> Error {
    let wait = Arc::new(HookWait { hook: Configuring::current(), load: id.clone() });
    if wait.hook.conversation().is_none() {
        return std::future::pending().await;
    }
    calls.change(|state| {
        state.hook_waits.retain(|other| other.strong_count() > 0);
        state.hook_waits.push(Arc::downgrade(&wait));
    });
    loop {
        tokio::time::sleep(HOOK_GRACE).await;
        if lock(&calls.0).is_circular(&wait) {
            let message = format!("configureConversation cannot wait for conversation {id}, whose load waits for it");
            return Error::new(ErrorCode::InvalidState, message);
        }
    }
}

/// Waits for the shared call of `key`, starting `work` as that if there is none. Callers wake in the order in which they
/// came, so prompts sent one after another keep their order through a connect and a load.
async fn share(actor: &Arc<Actor>, key: Option<Id>, needs: Needs, work: Work) -> Result<()> {
    let (settle, outcome) = oneshot::channel();
    let is_first = actor.shared_calls.change(|state| {
        let is_first = !state.callers.contains_key(&key);
        state.callers.entry(key.clone()).or_default().push((needs, settle));
        is_first
    });
    if is_first {
        let own = actor.clone();
        actor.spawn(async move {
            let panicked = |_| Err(Error::new(ErrorCode::Internal, "connecting or loading panicked"));
            let result = AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(panicked);
            let callers = lock(&own.shared_calls.0).callers.remove(&key);
            callers.into_iter().flatten().for_each(|(_, settle)| drop(settle.send(result.clone())));
        });
    }
    outcome.await.unwrap_or_else(|_| Err(closed()))
}
