//! The host's code as the actor calls it. Every call returns at once and never panics.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::agent_hooks::AgentHooks;
use super::{async_pool, pool};
use crate::model::*;
use crate::transport::ProcessHooks;

/// Host code that answers, or fails with a message. Dropping the future cancels it, as far as it can be.
pub(crate) type Callback<A, T> = Arc<dyn Fn(A) -> BoxFuture<'static, Result<T, String>> + Send + Sync>;

/// Host code that is told something.
pub(crate) type Notify<A> = Arc<dyn Fn(A) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub tools: Vec<HostTool>,
    pub agent: AgentHooks,
    pub configurers: Vec<Callback<ConfigureContext, ConversationConfig>>,
    /// Each method of the server's that the host answers itself, with what takes its parameters and gives its result.
    pub server_requests: Vec<(String, Callback<Json, Json>)>,
    pub on_unknown_notification: Option<Notify<UnknownNotification>>,
    pub process: ProcessHooks,
}

#[derive(Clone)]
pub(crate) struct HostTool {
    pub definition: ToolDefinition,
    /// Its schema was derived from a type, against which the host checks the arguments.
    pub is_typed: bool,
    pub run: Callback<ToolCall, ToolResult>,
}

/// Moves a function that may block to the host's threads. The callback fails only if the function panics.
pub(crate) fn blocking<A: Send + 'static, T: Send + 'static>(
    function: impl Fn(A) -> T + Send + Sync + 'static,
) -> Callback<A, T> {
    let function = Arc::new(function);
    Arc::new(move |argument| {
        let function = function.clone();
        pool::run(move || function(argument)).boxed()
    })
}

/// Moves an async function there too. It holds no thread of its own while it waits.
pub(crate) fn awaiting<A: Send + 'static, T: Send + 'static, F: Future<Output = T>>(
    function: impl Fn(A) -> F + Send + Sync + 'static,
) -> Callback<A, T> {
    let function = Arc::new(function);
    Arc::new(move |argument| {
        let function = function.clone();
        async_pool::run(move || async move { function(argument).await }).boxed()
    })
}

/// Where the failures of listeners and handlers go.
#[derive(Clone, Default)]
pub(crate) struct Reporter(pub Option<Notify<Error>>);

impl Reporter {
    /// Runs the host's code, so call it on the host's threads.
    pub fn report(&self, what: &str, cause: &str) {
        let error = Error::new(ErrorCode::CallbackFailed, format!("{what} {cause}"));
        match &self.0 {
            Some(report) => drop(pool::guarded(|| report(error))),
            None => tracing::warn!("{error}"),
        }
    }

    /// Tells the host's hook, from any thread. It says whether there is one.
    pub fn report_later(&self, what: &'static str, cause: &str) -> bool {
        let (reporter, cause) = (self.clone(), cause.to_owned());
        self.0.is_some().then(|| pool::HOST.spawn_blocking(move || reporter.report(what, &cause))).is_some()
    }
}
