//! A tool that is written in Rust, as a value.

use std::fmt::{self, Display};

use futures_util::FutureExt;

use super::builder::{Fallible, converted, reporting};
use super::hooks::{self, HostTool, Reporter};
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
            async { converted::<ToolResult, _, _>(running.map_err(|cause| format!("invalid arguments: {cause}"))?.await) }
        };
        Self { is_typed: true, ..Self::new(definition, checked) }
    }

    /// Keeps it out of the prompt until the model searches for it.
    pub fn defer_loading(mut self, defer: bool) -> Self {
        self.definition.defer_loading = Some(defer);
        self
    }

    pub(crate) fn into_host_tool(self, reporter: &Reporter) -> HostTool {
        HostTool { definition: self.definition, is_typed: self.is_typed, run: reporting("a tool", reporter, self.run) }
    }
}

impl fmt::Debug for Tool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Tool").field("definition", &self.definition).finish_non_exhaustive()
    }
}
