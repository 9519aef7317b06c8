//! Whether the server runs on Windows, the state of its sandbox there, and the set-ups under way.

use crate::engine::context::{Context, Pending, Settle};
use crate::model::*;
use crate::protocol::{self, SandboxSetupEnded};

#[derive(Default)]
pub(crate) struct WindowsSandboxState {
    /// Unknown until a server has said.
    on_windows: Option<bool>,
    /// The status that the host was last told, unless it is `ready`.
    lacking: Option<WindowsSandboxStatus>,
    /// Whether a set-up has succeeded on this connection.
    was_set_up: bool,
    setups: Vec<(WindowsSandboxMode, Settle<()>)>,
}

impl WindowsSandboxState {
    pub fn on_windows(&self) -> Option<bool> {
        self.on_windows
    }
}

pub(crate) struct WindowsSandboxMut<'a> {
    state: &'a mut WindowsSandboxState,
    cx: &'a mut Context,
}

impl<'a> WindowsSandboxMut<'a> {
    pub(in crate::engine) fn new(state: &'a mut WindowsSandboxState, cx: &'a mut Context) -> Self {
        Self { state, cx }
    }

    pub fn set_on_windows(&mut self, on_windows: Option<bool>) {
        self.state.on_windows = on_windows;
    }

    /// Gives the true status. The server answers from the config that it started with, and so misses its own set-up.
    pub fn on_readiness(&mut self, reported: WindowsSandboxStatus) -> WindowsSandboxStatus {
        let status = if self.state.was_set_up { WindowsSandboxStatus::Ready } else { reported };
        self.set_status(status);
        status
    }

    /// Publishes a status that differs from the last. A sandbox that is ready from the start makes no event.
    fn set_status(&mut self, status: WindowsSandboxStatus) {
        let lacking = (status != WindowsSandboxStatus::Ready).then_some(status);
        if std::mem::replace(&mut self.state.lacking, lacking) == lacking {
            return;
        }
        self.cx.events.emit_surface(Payload::WindowsSandboxStatusChanged(WindowsSandbox { status }.into()));
        if lacking.is_some() {
            let message = "Codex's sandbox for Windows is not set up, so the agent needs approval to write even in \
                           its own directory, and `run` denies that unless it has a handler; see `setUpWindowsSandbox`";
            // A program that only calls `run` has no listener, but it may show the log's warnings.
            tracing::warn!("{message}");
            self.cx.events.warn("windows_sandbox_missing", message);
        }
    }

    /// Settles when the next set-up of this mode ends.
    pub fn await_setup(&mut self, mode: WindowsSandboxMode) -> Pending<()> {
        let (settle, ended) = Pending::channel();
        self.state.setups.retain(|(_, waiting)| waiting.is_awaited());
        self.state.setups.push((mode, settle));
        ended
    }

    pub fn on_setup_ended(&mut self, SandboxSetupEnded { mode, success, error }: SandboxSetupEnded) {
        let reason = protocol::filled(protocol::redact(&error, &[]));
        if let Some(reason) = &reason {
            self.cx.events.warn("server_warning", reason);
        }
        let outcome = if success {
            self.state.was_set_up = true;
            self.set_status(WindowsSandboxStatus::Ready);
            Ok(())
        } else {
            let reason = reason.as_deref().unwrap_or("the server gave no reason");
            Err(Error::new(ErrorCode::Rejected, format!("the sandbox for Windows was not set up: {reason}")))
        };
        let ended = self.state.setups.extract_if(.., |(own, _)| mode.is_none_or(|mode| mode == *own));
        ended.for_each(|(_, waiting)| waiting.send(outcome.clone()));
    }

    pub fn on_link_lost(&mut self, error: &Error) {
        self.state.was_set_up = false;
        self.state.setups.drain(..).for_each(|(_, waiting)| waiting.send(Err(error.clone())));
    }
}
