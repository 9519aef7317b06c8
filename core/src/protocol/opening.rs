//! Starting, resuming and forking a thread.

use super::config::{UserConfig, set_setting};
use super::host_tools::ToolSpec;
use super::presets::{SandboxPolicy, ThreadSettings};
use super::requests::{ListPage, TurnsWanted};
use super::rpc::unreadable;
use super::threads::WireThread;
use super::turns::WireTurn;
use crate::model::*;

/// The name under which the server records the threads that we start.
const SERVICE_NAME: &str = "codex_surface";

outgoing! {
    #[derive(Default)]
    struct StartThread {
        service_name?: &'static str,
        thread_source?: String,
        ephemeral?: bool,
        /// An empty list leaves the model without the tools that reach a machine.
        environments?: Vec<Json>,
        dynamic_tools?: Vec<ToolSpec>,
        ..options: ThreadOptions,
    }

    #[derive(Default)]
    struct ForkThread {
        thread_id: Id,
        thread_source?: String,
        ephemeral?: bool,
        exclude_turns: bool,
        defer_goal_continuation?: bool,
        last_turn_id?: Id,
        ..options: ThreadOptions,
    }

    struct ResumeThread {
        thread_id: Id,
        exclude_turns: bool,
        initial_turns_page: TurnsWanted,
        ..options: ThreadOptions,
    }

    /// The parameters that a start, a fork and a resume share.
    #[derive(Default)]
    struct ThreadOptions {
        cwd?: String,
        base_instructions?: String,
        developer_instructions?: String,
        /// Settings to lay over the user's. A key may be a dotted path.
        #[serde(skip_serializing_if = "JsonObject::is_empty")]
        config: JsonObject,
        model?: String,
        model_provider?: String,
        service_tier?: String,
        approval_policy?: Json,
        approvals_reviewer?: Json,
        permissions?: String,
        sandbox?: &'static str,
        runtime_workspace_roots?: Vec<String>,
        ..extra: JsonObject,
    }
}

incoming! {
    struct ThreadOpened {
        thread: WireThread,
        initial_turns_page: Option<ListPage<WireTurn>>,
        ..settings: ThreadSettings,
    }
}

impl ThreadOpened {
    /// The id of the thread that a request of this method opened.
    pub fn id(&self, method: &str) -> Result<Id> {
        self.thread.id.clone().ok_or_else(|| unreadable(method, "it names no thread"))
    }
}

impl StartThread {
    /// Starts a thread under this library's service name, unless the host gave another.
    pub fn new(options: ThreadOptions) -> Self {
        let service_name = (!options.extra.contains_key("serviceName")).then_some(SERVICE_NAME);
        Self { service_name, options, ..Self::default() }
    }
}

impl ThreadOptions {
    /// Adds the host's own parameters, last. A provider among them replaces ours.
    pub fn add_extra(&mut self, extra: Option<JsonObject>) {
        self.extra = extra.unwrap_or_default();
        self.model_provider.take_if(|_| self.extra.contains_key("modelProvider"));
    }

    pub fn set_reasoning_summary(&mut self, summary: ReasoningSummary) {
        set_setting(&mut self.config, &["model_reasoning_summary"], summary.as_str().into());
    }

    /// Defines the profiles that make the user's own hold at another level.
    pub fn add_profiles(&mut self, user: &UserConfig) {
        for (id, definition) in user.derived_profiles() {
            // The server applies the keys in no fixed order, so a whole table would replace a dotted key below it.
            match self.config.get_mut("permissions").and_then(Json::as_object_mut) {
                Some(table) => table.insert(id, definition),
                None => self.config.insert(format!("permissions.{id}"), definition),
            };
        }
    }

    /// Replaces the user's `[sandbox_workspace_write]` for this thread alone.
    pub fn set_workspace_table(&mut self, policy: &SandboxPolicy, cwd: Option<&str>) {
        const TABLE: &str = "sandbox_workspace_write";
        // Otherwise the server makes the table's roots workspace roots, which it stores and no later sandbox removes.
        self.runtime_workspace_roots = cwd.map(|cwd| vec![cwd.into()]);
        self.config.retain(|key, _| key.split('.').next() != Some(TABLE));
        let table = serde_json::json!({
            "writable_roots": policy.writable_roots,
            "network_access": policy.network_access,
            "exclude_tmpdir_env_var": policy.exclude_tmpdir_env_var,
            "exclude_slash_tmp": policy.exclude_slash_tmp,
        });
        self.config.insert(TABLE.into(), table);
    }

    /// Marks a folder as untrusted for this thread alone.
    pub fn distrust(&mut self, folder: &str) {
        set_setting(&mut self.config, &["projects", folder, "trust_level"], "untrusted".into());
    }

    /// Keeps a thread that is opened only for its response from starting MCP servers and from warning the user.
    pub fn for_trial(mut self, user: &UserConfig) -> Self {
        self.config.retain(|key, _| !key.starts_with("mcp_servers"));
        for name in user.mcp_servers.iter().filter(|name| !name.contains('.')) {
            self.config.insert(format!("mcp_servers.{name}.enabled"), false.into());
        }
        self.config.insert("suppress_unstable_features_warning".into(), true.into());
        self
    }
}
