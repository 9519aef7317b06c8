//! The host's hooks into the agent's work.

use std::sync::Arc;

use tokio::sync::OnceCell;

use super::hooks::Callback;
use crate::model::*;
use crate::protocol::HookPoint;
use crate::transport::relay::Relay;

/// What a hook is asked. Each point has its own one of these.
#[derive(serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Hooked {
    Tool(HookedTool),
    Prompt(HookedPrompt),
    Stop(HookedStop),
}

impl Hooked {
    pub(super) fn tool(self) -> Option<HookedTool> {
        if let Self::Tool(it) = self { Some(it) } else { None }
    }

    pub(super) fn prompt(self) -> Option<HookedPrompt> {
        if let Self::Prompt(it) = self { Some(it) } else { None }
    }

    pub(super) fn stop(self) -> Option<HookedStop> {
        if let Self::Stop(it) = self { Some(it) } else { None }
    }
}

#[derive(Clone, Default)]
pub(crate) struct AgentHooks {
    /// At most one for each point.
    pub callbacks: Vec<(HookPoint, Callback<Hooked, HookAnswer>)>,
    /// It starts when the first conversation opens.
    pub relay: OnceCell<Arc<Relay>>,
}
