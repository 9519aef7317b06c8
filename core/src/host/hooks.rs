//! The host's code as the actor calls it. Every call returns at once and never panics.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use once_cell::sync::OnceCell;
use tokio::sync::mpsc;

use super::async_pool;
use super::pool::{self, HOST};
use crate::model::*;
use crate::transport::ProcessHooks;

/// Host code that answers, or fails with a message. Dropping the future cancels it, as far as it can be.
pub(crate) type Callback<A, T> = Arc<dyn Fn(A) -> BoxFuture<'static, Result<T, String>> + Send + Sync>;

/// Host code that is told something.
pub(crate) type Notify<A> = Arc<dyn Fn(A) + Send + Sync>;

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
pub(crate) fn blocking<A: Send + 'static, T: Send + 'static, R: Into<T>, E: Display>(
    function: impl Fn(A) -> Result<R, E> + Send + Sync + 'static,
) -> Callback<A, T> {
    let function = Arc::new(function);
    Arc::new(move |argument| {
        let function = function.clone();
        let call = move || function(argument).map(Into::into).map_err(|error| error.to_string());
        pool::run(call).map(Result::flatten).boxed()
    })
}

/// Moves an async function there too. It holds no thread of its own while it waits.
pub(crate) fn awaiting<
    A: Send + 'static,
    T: Send + 'static,
    R: Into<T>,
    E: Display,
    F: Future<Output = Result<R, E>>,
>(
    function: impl Fn(A) -> F + Send + Sync + 'static,
) -> Callback<A, T> {
    let function = Arc::new(function);
    Arc::new(move |argument| {
        let function = function.clone();
        let call = move || async move { function(argument).await.map(Into::into).map_err(|error| error.to_string()) };
        async_pool::run(call).map(Result::flatten).boxed()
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
}

/// Past this many bytes of notices that the host has not dealt with, it misses all but the server's exit.
pub(crate) const MAX_NOTICE_BYTES: usize = 16 << 20;
/// What a notice costs besides its content.
pub(crate) const NOTICE_OVERHEAD: usize = 128;

type Notice = Box<dyn FnOnce() + Send>;

/// Runs one surface's notices in order.
pub(crate) struct Notices {
    reporter: Reporter,
    waiting: OnceCell<mpsc::UnboundedSender<Notice>>,
    bytes: Arc<AtomicUsize>,
}

impl Notices {
    pub fn new(reporter: Reporter) -> Arc<Self> {
        Arc::new(Self { reporter, waiting: OnceCell::new(), bytes: Arc::default() })
    }

    /// `size` gives the bytes of a notice that may be dropped, and `None` for one that may not.
    pub fn wrap<A: Send + 'static>(
        self: &Arc<Self>,
        name: &'static str,
        size: fn(&A) -> Option<usize>,
        hook: Notify<A>,
    ) -> Notify<A> {
        let notices = self.clone();
        Arc::new(move |argument| {
            let (hook, reporter, bytes) = (hook.clone(), notices.reporter.clone(), notices.bytes.clone());
            let size = size(&argument).map_or(0, |size| size + NOTICE_OVERHEAD);
            if size > 0 && bytes.load(Ordering::Relaxed) > MAX_NOTICE_BYTES {
                return tracing::warn!("{name} is too far behind, and misses a call");
            }
            bytes.fetch_add(size, Ordering::Relaxed);
            let notice = move || {
                pool::guarded(|| hook(argument)).unwrap_or_else(|cause| reporter.report(name, &cause));
                bytes.fetch_sub(size, Ordering::Relaxed);
            };
            let _ = notices.waiting.get_or_init(Self::start).send(Box::new(notice));
        })
    }

    fn start() -> mpsc::UnboundedSender<Notice> {
        let (sender, mut receiver) = mpsc::unbounded_channel::<Notice>();
        HOST.spawn(async move {
            while let Some(notice) = receiver.recv().await {
                let _ = pool::run(notice).await;
            }
        });
        sender
    }
}
