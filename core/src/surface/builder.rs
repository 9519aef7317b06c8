//! Builds a surface that has the host's own tools and hooks.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::handles::Surface;
use crate::host::hooks::{self, Hooks, HostTool, Notices, Reporter};
use crate::model::*;

/// Adds the host's code to a surface. Each callback runs on a thread of the library's, inside a tokio runtime, where
/// it may block and may call actions.
#[must_use]
pub struct SurfaceBuilder {
    options: SurfaceOptions,
    hooks: Hooks,
    reporter: Reporter,
}

impl SurfaceBuilder {
    pub(super) fn new(options: SurfaceOptions) -> Self {
        Self { options, hooks: Hooks::default(), reporter: Reporter::default() }
    }

    /// Offers the model a tool. An error or a panic is shown to the model as a failed call.
    pub fn tool<R: Into<ToolResult>, E: Display>(
        mut self,
        definition: ToolDefinition,
        run: impl Fn(ToolCall) -> Result<R, E> + Send + Sync + 'static,
    ) -> Self {
        self.hooks.tools.push(HostTool { definition, run: hooks::blocking(run) });
        self
    }

    /// As [`tool`](Self::tool), for an async function. Its future is dropped when its turn ends, which is the way to
    /// make a tool that an interrupt stops. Async callbacks share a thread while they wait.
    pub fn async_tool<R: Into<ToolResult>, E: Display, F: Future<Output = Result<R, E>>>(
        mut self,
        definition: ToolDefinition,
        run: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self {
        self.hooks.tools.push(HostTool { definition, run: hooks::awaiting(run) });
        self
    }

    /// Adds instructions and settings to each conversation as it starts or loads. An error fails that action.
    pub fn configure<E: Display, F: Future<Output = Result<ConversationConfig, E>>>(
        mut self,
        configure: impl Fn(ConfigureContext) -> F + Send + Sync + 'static,
    ) -> Self {
        self.hooks.configurers.push(hooks::awaiting(configure));
        self
    }

    /// Gets a `callback_failed` error for each panic of a listener, hook or handler. By default it is logged.
    pub fn on_listener_error(mut self, hook: impl Fn(Error) + Send + Sync + 'static) -> Self {
        self.reporter = Reporter(Some(Arc::new(hook)));
        self
    }

    /// Gets what the server's process writes to stderr. A hook that falls 16 MiB behind misses some.
    pub fn on_stderr(mut self, hook: impl Fn(String) + Send + Sync + 'static) -> Self {
        self.hooks.process.on_stderr = Some(Arc::new(hook));
        self
    }

    /// Is told when the server's process ends.
    pub fn on_exit(mut self, hook: impl Fn(ServerExit) + Send + Sync + 'static) -> Self {
        self.hooks.process.on_exit = Some(Arc::new(hook));
        self
    }

    /// Gets the notifications that this release does not know.
    pub fn on_unknown_notification(mut self, hook: impl Fn(UnknownNotification) + Send + Sync + 'static) -> Self {
        self.hooks.on_unknown_notification = Some(Arc::new(hook));
        self
    }

    /// Checks the options and tools, and starts nothing.
    pub fn build(self) -> Result<Surface> {
        let Self { options, mut hooks, reporter } = self;
        let notices = Notices::new(reporter.clone());
        let of_unknown = |unknown: &UnknownNotification| Some(unknown.params.as_ref().map_or(0, size::of_value));
        let process = &mut hooks.process;
        process.on_stderr =
            process.on_stderr.take().map(|hook| notices.wrap("on_stderr", |text| Some(text.len()), hook));
        process.on_exit = process.on_exit.take().map(|hook| notices.wrap("on_exit", |_| None, hook));
        hooks.on_unknown_notification =
            hooks.on_unknown_notification.map(|hook| notices.wrap("on_unknown_notification", of_unknown, hook));
        Surface::assemble(options, hooks, reporter)
    }
}

impl fmt::Debug for SurfaceBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SurfaceBuilder").field("options", &self.options).finish_non_exhaustive()
    }
}
