//! The host's code as the actor calls it. Every call returns at once and never panics.

use std::fmt::Display;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use once_cell::sync::OnceCell;
use tokio::sync::mpsc;

use super::pool::{self, HOST};
use crate::model::*;
use crate::transport::ProcessHooks;

/// Host code that answers, or fails with a message.
pub(crate) type Callback<A, T> = Arc<dyn Fn(A) -> BoxFuture<'static, Result<T, String>> + Send + Sync>;

/// Host code that is told something.
pub(super) type Notify<A> = Arc<dyn Fn(A) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    pub tools: Vec<HostTool>,
    pub configurers: Vec<Callback<ConfigureContext, ConversationConfig>>,
    pub on_unknown_notification: Option<Notify<UnknownNotification>>,
    pub process: ProcessHooks,
}

#[derive(Clone)]
pub(crate) struct HostTool {
    pub definition: ToolDefinition,
    pub run: Callback<ToolCall, ToolResult>,
}

/// Moves a function that may block to the host's threads.
pub(super) fn blocking<A: Send + 'static, T: Send + 'static, R: Into<T>, E: Display>(
    function: impl Fn(A) -> Result<R, E> + Send + Sync + 'static,
) -> Callback<A, T> {
    let function = Arc::new(function);
    Arc::new(move |argument| {
        let function = function.clone();
        let call = move || function(argument).map(Into::into).map_err(|error| error.to_string());
        pool::run(call).map(Result::flatten).boxed()
    })
}

/// Moves an async function there too. It keeps a thread while it waits, so that one that blocks delays nothing else.
pub(super) fn awaiting<
    A: Send + 'static,
    T: Send + 'static,
    R: Into<T>,
    E: Display,
    F: Future<Output = Result<R, E>>,
>(
    function: impl Fn(A) -> F + Send + Sync + 'static,
) -> Callback<A, T> {
    blocking(move |argument| HOST.block_on(function(argument)))
}

/// Where the failures of listeners and handlers go.
#[derive(Clone, Default)]
pub(super) struct Reporter(pub Option<Notify<Error>>);

impl Reporter {
    /// Runs the host's code, so call it on the host's threads.
    pub fn report(&self, what: &str, cause: &str) {
        let error = Error::new(ErrorCode::CallbackFailed, format!("{what} {cause}"));
        match &self.0 {
            Some(report) => drop(pool::guarded(|| report(error))),
            None => tracing::warn!("{error}"),
        }
    }
}

type Notice = Box<dyn FnOnce() + Send>;

/// Runs one surface's notices in order.
pub(super) struct Notices {
    reporter: Reporter,
    waiting: OnceCell<mpsc::Sender<Notice>>,
}

impl Notices {
    const LIMIT: usize = 4096;
    /// Room that only exits may use, so that a flood of stderr cannot push one out.
    const RESERVED: usize = 64;

    pub fn new(reporter: Reporter) -> Arc<Self> {
        Arc::new(Self { reporter, waiting: OnceCell::new() })
    }

    pub fn wrap<A: Send + 'static>(self: &Arc<Self>, name: &'static str, vital: bool, hook: Notify<A>) -> Notify<A> {
        let notices = self.clone();
        Arc::new(move |argument| {
            let (hook, reporter) = (hook.clone(), notices.reporter.clone());
            let notice = move || pool::guarded(|| hook(argument)).unwrap_or_else(|cause| reporter.report(name, &cause));
            let waiting = notices.waiting.get_or_init(Self::start);
            if !(vital || waiting.capacity() > Self::RESERVED) || waiting.try_send(Box::new(notice)).is_err() {
                tracing::warn!("{name} is too far behind, and misses a call");
            }
        })
    }

    fn start() -> mpsc::Sender<Notice> {
        let (sender, mut receiver) = mpsc::channel::<Notice>(Self::LIMIT);
        HOST.spawn(async move {
            while let Some(notice) = receiver.recv().await {
                let _ = pool::run(notice).await;
            }
        });
        sender
    }
}
