//! A tool that is written in Rust, as a value.

use std::fmt::{self, Display};
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::builder::{Fallible, converted, reporting};
use super::hooks::{self, HostTool, Reporter};
use super::pool::HOST;
use crate::model::*;

/// An async function that the model may call. An error or a panic is shown to the model as a failed call. Its future
/// is dropped when its turn ends.
#[derive(Clone)]
#[must_use]
pub struct Tool {
    pub(super) definition: ToolDefinition,
    pub(super) is_typed: bool,
    pub(super) run: Fallible<ToolCall, ToolResult>,
}

impl Tool {
    /// A tool whose schema is written out. Its function gets the model's arguments unchecked.
    pub fn new<R: Into<ToolResult>, E: Display, F: Future<Output = Result<R, E>>>(
        definition: ToolDefinition,
        run: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self {
        Self { definition, is_typed: false, run: hooks::awaiting(move |call| run(call).map(converted)) }
    }

    /// A tool whose arguments are an `A`, which gives their schema too. Arguments that do not fit go back to the model
    /// with the cause, and the function is not called.
    #[cfg(feature = "schemars")]
    pub fn typed<A, R, E, F>(
        name: impl Into<String>,
        description: impl Into<String>,
        run: impl Fn(A, ToolCall) -> F + Send + Sync + 'static,
    ) -> Self
    where
        A: schemars::JsonSchema + serde::de::DeserializeOwned,
        R: Into<ToolResult>,
        E: Display,
        F: Future<Output = Result<R, E>>,
    {
        let definition = ToolDefinition::new(name.into(), description.into(), schemars::schema_for!(A).to_value());
        let checked = move |call: ToolCall| {
            let running = json::decode(call.arguments.clone()).map(|arguments| run(arguments, call));
            async {
                converted::<ToolResult, _, _>(running.map_err(|cause| format!("invalid arguments: {cause}"))?.await)
            }
        };
        Self { is_typed: true, ..Self::new(definition, checked) }
    }

    /// Keeps it out of the prompt until the model searches for it.
    pub fn defer_loading(mut self, defer: bool) -> Self {
        self.definition.defer_loading = Some(defer);
        self
    }

    /// How long a call may take. After that its future is dropped, and the model is told so.
    pub fn timeout_ms(mut self, millis: u64) -> Self {
        self.definition.timeout_ms = Some(millis);
        self
    }

    /// As a conversation's own tool, which the engine lets go of under its lock.
    pub(crate) fn into_own_tool(self, reporter: &Reporter) -> HostTool {
        let function = DroppedByHost(self.run.clone());
        Self { run: Arc::new(move |call| function.call(call)), ..self }.into_host_tool(reporter)
    }

    pub(super) fn into_host_tool(self, reporter: &Reporter) -> HostTool {
        HostTool { definition: self.definition, is_typed: self.is_typed, run: reporting("a tool", reporter, self.run) }
    }
}

/// Dropping a function drops what it has captured, and that runs the host's code.
struct DroppedByHost(Fallible<ToolCall, ToolResult>);

impl DroppedByHost {
    fn call(&self, call: ToolCall) -> BoxFuture<'static, Result<Result<ToolResult, String>, String>> {
        (self.0)(call)
    }
}

impl Drop for DroppedByHost {
    fn drop(&mut self) {
        let function = std::mem::replace(&mut self.0, Arc::new(|_| std::future::pending().boxed()));
        HOST.spawn_blocking(|| drop(function));
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tool").field("definition", &self.definition).finish_non_exhaustive()
    }
}
