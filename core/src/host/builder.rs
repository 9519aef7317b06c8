//! Gathers the tools and hooks of a host that is written in Rust.

use std::fmt::{self, Display};
use std::sync::Arc;

use futures_util::FutureExt;

use super::agent_hooks::Hooked;
use super::configuring::Configuring;
use super::hooks::{self, Callback, Hooks, Reporter};
use super::listeners::{ListenerId, Listeners};
use super::notices::HookCalls;
use super::tool::Tool;
use crate::model::*;
use crate::protocol::HookPoint;

/// Its outer error is its panic, and the inner is the error that it returned.
pub(super) type Fallible<A, T> = Callback<A, Result<T, String>>;

/// Adds the host's code to a surface. Each callback runs on a thread of the library's, inside a tokio runtime, where
/// it may block and may call actions.
#[must_use]
pub struct SurfaceBuilder {
    options: SurfaceOptions,
    hooks: Hooks,
    tools: Vec<Tool>,
    handlers: Vec<(String, Fallible<Json, Json>)>,
    agent_hooks: Vec<(HookPoint, Fallible<Hooked, HookAnswer>)>,
    reporter: Reporter,
}

impl SurfaceBuilder {
    pub(crate) fn new(options: SurfaceOptions) -> Self {
        Self {
            options,
            hooks: Hooks::default(),
            tools: Vec::new(),
            handlers: Vec::new(),
            agent_hooks: Vec::new(),
            reporter: Reporter::default(),
        }
    }

    /// Offers the model a tool. An error or a panic is shown to the model as a failed call.
    pub fn tool<R: Into<ToolResult>, E: Display>(
        mut self,
        definition: ToolDefinition,
        run: impl Fn(ToolCall) -> Result<R, E> + Send + Sync + 'static,
    ) -> Self {
        self.tools.push(Tool { definition, is_typed: false, run: hooks::blocking(move |call| converted(run(call))) });
        self
    }

    /// As [`tool`](Self::tool), for an async function. Its future is dropped when its turn ends, which is the way to
    /// make a tool that an interrupt stops. Async callbacks share a thread while they wait.
    pub fn async_tool<R: Into<ToolResult>, E: Display, F: Future<Output = Result<R, E>>>(
        self,
        definition: ToolDefinition,
        run: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self {
        self.tools([Tool::new(definition, run)])
    }

    /// Offers the model these tools in every conversation.
    pub fn tools(mut self, tools: impl IntoIterator<Item = Tool>) -> Self {
        self.tools.extend(tools);
        self
    }

    /// Adds instructions and settings to each conversation as it starts or loads. An error fails that action.
    pub fn configure<E: Display, F: Future<Output = Result<ConversationConfig, E>>>(
        mut self,
        configure: impl Fn(ConfigureContext) -> F + Send + Sync + 'static,
    ) -> Self {
        let configure = Arc::new(configure);
        let configure = hooks::awaiting(move |context: ConfigureContext| {
            let (configure, conversation) = (configure.clone(), context.conversation_id.clone().map(Arc::new));
            async move {
                let hook = async { converted(configure(context).await) };
                Configuring::of(conversation.as_ref()).around(hook).await
            }
        });
        self.hooks.configurers.push(Arc::new(move |context| configure(context).map(Result::flatten).boxed()));
        self
    }

    /// Sees each command, patch and tool call before it runs, and may block it. Here and in the other three hooks, an
    /// error, a panic or a time-out blocks too, and the future is dropped when its turn is interrupted.
    pub fn before_tool<R: Into<HookAnswer>, E: Display, F: Future<Output = Result<R, E>>>(
        self,
        hook: impl Fn(HookedTool) -> F + Send + Sync + 'static,
    ) -> Self {
        self.agent_hook(HookPoint::BeforeTool, move |asked| asked.tool().map(&hook))
    }

    /// Sees each call's result before the model does. Blocking shows the model the reason in its place.
    pub fn after_tool<R: Into<HookAnswer>, E: Display, F: Future<Output = Result<R, E>>>(
        self,
        hook: impl Fn(HookedTool) -> F + Send + Sync + 'static,
    ) -> Self {
        self.agent_hook(HookPoint::AfterTool, move |asked| asked.tool().map(&hook))
    }

    /// Sees each prompt before the model does, and may add context. Blocking fails the turn.
    pub fn before_prompt<R: Into<HookAnswer>, E: Display, F: Future<Output = Result<R, E>>>(
        self,
        hook: impl Fn(HookedPrompt) -> F + Send + Sync + 'static,
    ) -> Self {
        self.agent_hook(HookPoint::BeforePrompt, move |asked| asked.prompt().map(&hook))
    }

    /// Runs when the agent wants to end its turn. Blocking sends it back to work, with the reason as its prompt. A
    /// failure does that only if the agent has not been sent back in this turn.
    pub fn before_stop<R: Into<HookAnswer>, E: Display, F: Future<Output = Result<R, E>>>(
        self,
        hook: impl Fn(HookedStop) -> F + Send + Sync + 'static,
    ) -> Self {
        self.agent_hook(HookPoint::BeforeStop, move |asked| asked.stop().map(&hook))
    }

    fn agent_hook<R: Into<HookAnswer>, E: Display, F: Future<Output = Result<R, E>>>(
        mut self,
        point: HookPoint,
        hook: impl Fn(Hooked) -> Option<F> + Send + Sync + 'static,
    ) -> Self {
        let answer = move |asked| {
            let answer = hook(asked);
            async { converted(answer.ok_or("it was asked about something else")?.await) }
        };
        self.agent_hooks.push((point, hooks::awaiting(answer)));
        self
    }

    /// Answers the server's requests of a method that the surface does not serve. The handler gets the parameters and
    /// gives the result, both untouched; an error or a panic refuses the request. Its future is dropped when the
    /// request's turn ends, the request is withdrawn or the link is lost.
    pub fn server_request<E: Display, F: Future<Output = Result<Json, E>>>(
        mut self,
        method: impl Into<String>,
        handler: impl Fn(Json) -> F + Send + Sync + 'static,
    ) -> Self {
        self.handlers.push((method.into(), hooks::awaiting(move |params| handler(params).map(converted))));
        self
    }

    /// Gets a `callback_failed` error for each panic of a listener, tool, hook or handler. By default it is logged.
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

    /// What a surface is made of, with each callback wrapped so that its panic is reported.
    pub(crate) fn into_parts(self) -> (SurfaceOptions, Hooks, Reporter, Arc<Listeners>) {
        let Self { options, mut hooks, tools, handlers, agent_hooks, reporter } = self;
        hooks.tools.extend(tools.into_iter().map(|tool| tool.into_host_tool(&reporter)));
        for (point, hook) in agent_hooks {
            hooks.agent.callbacks.push((point, reporting("a hook", &reporter, hook)));
        }
        for (method, handler) in handlers {
            hooks.server_requests.push((method, reporting("a handler", &reporter, handler)));
        }
        let listeners = Arc::new(Listeners::default());
        let notices = Arc::new(HookCalls::new(listeners.clone(), ListenerId::unique()));
        let of_unknown = |unknown: &UnknownNotification| Some(unknown.params.as_ref().map_or(0, size::of_value));
        let process = &mut hooks.process;
        process.on_stderr =
            process.on_stderr.take().map(|hook| notices.wrap("on_stderr", |text| Some(text.len()), &reporter, hook));
        process.on_exit = process.on_exit.take().map(|hook| notices.wrap("on_exit", |_| None, &reporter, hook));
        hooks.on_unknown_notification = hooks
            .on_unknown_notification
            .map(|hook| notices.wrap("on_unknown_notification", of_unknown, &reporter, hook));
        (options, hooks, reporter, listeners)
    }
}

/// Reports a callback's panic, and then treats it as the callback's error.
pub(super) fn reporting<A: 'static, T: 'static>(
    what: &'static str,
    reporter: &Reporter,
    run: Fallible<A, T>,
) -> Callback<A, T> {
    let reporter = reporter.clone();
    Arc::new(move |argument| {
        let reporter = reporter.clone();
        let report = move |panic: &String| _ = reporter.report_later(what, panic);
        run(argument).map(|outcome| outcome.inspect_err(report).flatten()).boxed()
    })
}

pub(super) fn converted<T, R: Into<T>, E: Display>(outcome: Result<R, E>) -> Result<T, String> {
    outcome.map(Into::into).map_err(|error| error.to_string())
}

impl fmt::Debug for SurfaceBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SurfaceBuilder").field("options", &self.options).finish_non_exhaustive()
    }
}
