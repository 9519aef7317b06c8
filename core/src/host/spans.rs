//! Logs each call of a tool, a hook or a handler. Arguments, results and error messages stay out of it.

use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;
use tracing::Span;

use super::hooks::{Callback, Hooks, HostTool};

impl HostTool {
    pub fn traced(self) -> Self {
        Self { run: traced("tool", &self.definition.name, self.run), ..self }
    }
}

impl Hooks {
    pub fn traced(mut self) -> Self {
        self.tools = self.tools.into_iter().map(HostTool::traced).collect();
        for (point, hook) in &mut self.agent.callbacks {
            *hook = traced("hook", point.name(), hook.clone());
        }
        for configurer in &mut self.configurers {
            *configurer = traced("hook", "configure", configurer.clone());
        }
        for (method, handler) in &mut self.server_requests {
            *handler = traced("handler", method, handler.clone());
        }
        self
    }
}

pub(crate) fn traced<A: 'static, T: 'static>(
    kind: &'static str,
    name: &str,
    callback: Callback<A, T>,
) -> Callback<A, T> {
    let name = name.to_owned();
    Arc::new(move |argument| {
        let span = tracing::info_span!("callback", kind, name);
        tracing::debug!(parent: &span, "callback started");
        let call = Call { span, began: Instant::now(), outcome: "cancelled" };
        callback(argument).inspect(move |answer| call.end(answer.is_ok())).boxed()
    })
}

/// Logs the end of a call when it is dropped, because that is all that a cancelled call does.
struct Call {
    span: Span,
    began: Instant,
    outcome: &'static str,
}

impl Call {
    fn end(mut self, has_answered: bool) {
        self.outcome = if has_answered { "answered" } else { "failed" };
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let millis = self.began.elapsed().as_millis();
        tracing::info!(parent: &self.span, millis, outcome = self.outcome, "callback ended");
    }
}
