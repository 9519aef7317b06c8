//! Threads, as a list shows them.

use super::notifications::AboutThread;
use super::rpc::unreadable;
use super::values::{filled, from_seconds};
use crate::model::*;

const MAX_TITLE_CHARS: usize = 200;
const MAX_PREVIEW_CHARS: usize = 1000;

incoming! {
    /// The times are seconds since the epoch.
    struct WireThread {
        id: Option<Id>,
        name: Option<String>,
        preview: String,
        cwd: Option<String>,
        status: WireStatus,
        created_at: Option<f64>,
        updated_at: Option<f64>,
        recency_at: Option<f64>,
        session_id: Option<Id>,
        parent_thread_id: Option<Id>,
        agent_nickname: String,
        agent_role: String,
        ephemeral: bool,
        history_mode: String,
        model_provider: String,
        git_info: Option<WireGit>,
        source: WireSource,
    }

    /// A list may name a sub-agent's parent only here.
    struct WireSource {
        sub_agent: AgentSource,
    }

    struct AgentSource {
        thread_spawn as "thread_spawn": Spawn,
    }

    struct Spawn {
        parent_thread_id as "parent_thread_id": Option<Id>,
    }

    struct WireGit {
        branch: Option<String>,
        sha: Option<String>,
        origin_url: Option<String>,
    }

    struct WireStatus {
        kind as "type": Option<String>,
        active_flags: Vec<Option<ActiveFlag>>,
    }
}

read_as_in_model!(ActiveFlag);

impl WireThread {
    /// The thread as a list shows it, with no turns counted.
    pub fn summary(&self) -> Option<ConversationSummary> {
        let created_at = self.created_at.map(from_seconds).unwrap_or_default();
        let spawned_by = self.source.sub_agent.thread_spawn.parent_thread_id.as_ref();
        Some(ConversationSummary {
            id: self.id.clone()?,
            title: title(self.name.as_deref(), &self.preview),
            preview: preview(&self.preview),
            cwd: self.cwd.clone().unwrap_or_default(),
            status: match self.status.known() {
                Some(ThreadStatus::Active(_)) => SummaryStatus::Active,
                Some(ThreadStatus::SystemError) => SummaryStatus::Error,
                _ => SummaryStatus::Idle,
            },
            turn_count: 0,
            created_at,
            updated_at: self.recency_at.or(self.updated_at).map_or(created_at, from_seconds),
            session_id: self.session_id.clone(),
            parent_conversation_id: self.parent_thread_id.as_ref().or(spawned_by).cloned(),
            agent_nickname: filled(&self.agent_nickname).cloned(),
            agent_role: filled(&self.agent_role).cloned(),
            model_provider: filled(&self.model_provider).cloned(),
            git: self.git_info.clone().map(|WireGit { branch, sha, origin_url }| GitInfo { branch, sha, origin_url }),
            ephemeral: self.ephemeral.then_some(true),
        })
    }

    /// The server cannot delete turns of a thread that is stored in its older format.
    pub fn can_revert(&self) -> bool {
        self.history_mode == "paginated"
    }
}

impl AboutThread {
    /// The summary in the response to `method`, which must be about the thread that was asked for.
    pub fn summary_of(&self, id: &Id, method: &str) -> Result<ConversationSummary> {
        let summary = self.thread.summary().filter(|summary| summary.id == *id);
        summary.ok_or_else(|| unreadable(method, "it is not about the thread asked for"))
    }
}

impl WireStatus {
    /// `None` for a status that this release does not know.
    pub fn known(&self) -> Option<ThreadStatus> {
        Some(match self.kind.as_deref()? {
            "notLoaded" => ThreadStatus::NotLoaded,
            "idle" => ThreadStatus::Idle,
            "systemError" => ThreadStatus::SystemError,
            "active" => ThreadStatus::Active(ActiveThread {
                active_flags: self.active_flags.iter().flatten().copied().collect(),
            }),
            _ => return None,
        })
    }

    /// Whether the server says that it has the thread in memory, in whatever status.
    pub fn is_loaded(&self) -> bool {
        self.kind.is_some() && self.known() != Some(ThreadStatus::NotLoaded)
    }
}

pub(crate) fn title(name: Option<&str>, preview: &str) -> String {
    let mut candidates = name.into_iter().chain(preview.lines()).map(str::trim);
    let title = candidates.find(|title| !title.is_empty()).unwrap_or("Untitled conversation");
    title.chars().take(MAX_TITLE_CHARS).collect()
}

pub(crate) fn preview(first_prompt: &str) -> String {
    first_prompt.chars().take(MAX_PREVIEW_CHARS).collect()
}
