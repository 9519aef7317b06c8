//! What the user's own Codex settings say for one directory, with the host's `config` laid over them.

use super::config_edits::WireOrigin;
use super::notifications::Empty;
use super::paths;
use super::presets::SandboxPolicy;
use super::profiles::{Profile, built_in_level};
use super::read::{Members, view};
use super::requests::{ReadConfig, WriteConfig};
use super::rpc::unreadable;
use super::values::{filled, object, to_json};
use crate::model::*;

/// The feature that this library turns on in each server that it starts.
pub(crate) const OWN_FEATURE: &str = "default_mode_request_user_input";
const TRUSTED: &str = "trusted";

incoming! {
    struct ConfigRead {
        config: Json => Settings,
        /// Highest first.
        layers: Vec<Layer>,
        origins: Members<WireOrigin>,
    }

    struct Layer {
        name: LayerSource,
        config: LayerSettings,
        disabled_reason: Option<String>,
    }

    struct LayerSource {
        kind as "type": String,
        file: String,
        dot_codex_folder: String,
    }

    /// The settings for which it matters which layer gives them.
    struct LayerSettings {
        default_permissions as "default_permissions": Option<String>,
        sandbox_mode as "sandbox_mode": Option<String>,
        features: Members<bool>,
    }

    struct Settings {
        approval_policy as "approval_policy": Option<Json>,
        sandbox_workspace_write as "sandbox_workspace_write": WorkspaceTable,
        /// The definitions of the user's profiles, by id.
        permissions: Members<Json>,
        projects: Members<Project>,
        mcp_servers as "mcp_servers": Members<Empty>,
        model: String,
        model_provider as "model_provider": String,
        model_catalog_json as "model_catalog_json": Option<String>,
        model_reasoning_summary as "model_reasoning_summary": Option<ReasoningSummary>,
        ..layered: LayerSettings,
    }

    struct WorkspaceTable {
        writable_roots as "writable_roots": Vec<String>,
        network_access as "network_access": bool,
        exclude_tmpdir_env_var as "exclude_tmpdir_env_var": bool,
        exclude_slash_tmp as "exclude_slash_tmp": bool,
    }

    #[derive(serde::Serialize)]
    struct Project {
        trust_level as "trust_level": Option<String>,
    }
}

read_as_in_model!(ReasoningSummary);

#[derive(Default)]
pub(crate) struct UserConfig {
    /// The sandbox that the settings give, if they name one.
    pub level: Option<PermissionMode>,
    /// The profile that gives that sandbox, if it is not given by `sandbox_mode`.
    pub default_profile: Option<String>,
    /// The default profile, if the user wrote it.
    pub profile: Option<Profile>,
    /// The sandbox policy of `[sandbox_workspace_write]`, where that differs from the built-in profile.
    pub workspace: Option<SandboxPolicy>,
    /// The definitions of the user's profiles, by id.
    definitions: Members<Json>,
    pub approval_policy: Option<Json>,
    /// Each folder that the user has marked, and whether it is trusted.
    pub projects: Vec<(String, bool)>,
    /// The folders whose `.codex` the server does not load.
    pub ignored_folders: Vec<String>,
    /// The user's MCP servers, without the host's.
    pub mcp_servers: Vec<String>,
    pub model: Option<String>,
    pub provider: Option<String>,
    pub has_model_catalog: bool,
    pub reasoning_summary: Option<ReasoningSummary>,
    /// Whether a config file or the host's `config` turns on [`OWN_FEATURE`] too.
    pub wants_own_feature: bool,
}

impl UserConfig {
    /// Takes the result of `config/read` with its layers, and the overrides that go with a thread's request.
    pub fn read(result: ConfigRead, overrides: &JsonObject, cwd: &str) -> Result<Self> {
        let ConfigRead { config: mut merged, layers, .. } = result;
        if !merged.is_object() {
            return Err(unreadable(ReadConfig::METHOD, "it holds no settings"));
        }
        let mcp_servers = view::<Settings>(&merged).mcp_servers.0.into_iter().map(|(name, _)| name).collect();
        let overrides = nested(overrides);
        merge(&mut merged, &overrides);
        let (values, overrides): (Settings, LayerSettings) = (view(&merged), view(&overrides));
        let (ignored, layers): (Vec<Layer>, Vec<Layer>) =
            layers.into_iter().partition(|layer| layer.disabled_reason.is_some());

        // The first source that names a sandbox decides, and there a profile outranks a mode.
        let mut sources =
            [&overrides].into_iter().chain(layers.iter().map(|layer| &layer.config)).chain([&values.layered]);
        let deciding = sources.find(|source| source.default_permissions.is_some() || source.sandbox_mode.is_some());
        let default_profile = deciding.and_then(LayerSettings::profile).map(String::from);
        let profile = values.layered.profile().and_then(|id| Profile::read(id, &values.permissions));
        let level = match &default_profile {
            Some(id) => built_in_level(id).or(profile.as_ref().map(|profile| profile.level)),
            None => deciding.map(|source| match source.sandbox_mode.as_deref() {
                Some("danger-full-access") => PermissionMode::FullAccess,
                Some("workspace-write") => PermissionMode::WorkspaceWrite,
                _ => PermissionMode::ReadOnly,
            }),
        };

        let mark = |(folder, project): (String, Project)| Some((folder, project.trust_level? == TRUSTED));
        let folder = |layer: &Layer| layer.name.dot_codex_folder.strip_suffix(".codex").map(paths::directory);
        let files = layers.iter().filter(|layer| layer.name.kind != "sessionFlags");
        let mut features = files.map(|layer| &layer.config).chain([&overrides]).flat_map(|source| &source.features.0);
        Ok(Self {
            level,
            workspace: values.sandbox_workspace_write.policy(cwd).filter(|_| default_profile.is_none()),
            default_profile,
            profile,
            definitions: values.permissions,
            approval_policy: values.approval_policy,
            projects: values.projects.0.into_iter().filter_map(mark).collect(),
            ignored_folders: ignored.iter().filter_map(folder).collect(),
            mcp_servers,
            model: filled(values.model),
            provider: filled(values.model_provider),
            has_model_catalog: values.model_catalog_json.is_some(),
            reasoning_summary: values.model_reasoning_summary,
            wants_own_feature: features.any(|(name, is_on)| name == OWN_FEATURE && *is_on),
        })
    }

    pub fn provider(&self) -> &str {
        self.provider.as_deref().unwrap_or("openai")
    }

    /// Whether a model may exist although `model/list` lacks it. That list holds OpenAI's models whatever the
    /// provider is, unless the user gave a catalog of their own.
    pub fn may_have_model(&self, name: &str) -> bool {
        self.model.as_deref() == Some(name) || (self.provider() != "openai" && !self.has_model_catalog)
    }

    /// Whether the user has marked this very folder as trusted or as untrusted.
    pub fn has_marked(&self, folder: &str) -> bool {
        self.projects.iter().any(|(marked, _)| paths::is_same(marked, folder))
    }

    /// Whether the nearest mark on this folder or above it says that it is untrusted.
    pub fn distrusts(&self, folder: &str) -> bool {
        let above = self.projects.iter().filter(|(marked, _)| paths::is_within(folder, marked));
        above.max_by_key(|(marked, _)| marked.len()).is_some_and(|(_, is_trusted)| !is_trusted)
    }

    /// `None` for a built-in profile.
    pub fn profile_named(&self, id: &str) -> Option<Profile> {
        Profile::read(id, &self.definitions)
    }

    pub fn defines_profile(&self, id: &str) -> bool {
        self.definitions.0.iter().any(|(defined, _)| defined == id)
    }

    /// The profiles that a thread must be given for the user's own to hold at another level.
    pub fn derived_profiles(&self) -> JsonObject {
        self.profile.as_ref().map(|profile| profile.derived.clone()).unwrap_or_default()
    }
}

impl LayerSettings {
    fn profile(&self) -> Option<&str> {
        filled(self.default_permissions.as_deref()?)
    }
}

impl WorkspaceTable {
    /// `None` if the table allows what the built-in profile does.
    fn policy(self, cwd: &str) -> Option<SandboxPolicy> {
        // The server has resolved the roots of the user's files, but not those of the host's `config`.
        let resolved = |root: String| paths::join(cwd, &root);
        let Self { writable_roots, network_access, exclude_tmpdir_env_var, exclude_slash_tmp } = self;
        let writable_roots: Vec<String> = writable_roots.into_iter().filter_map(filled).map(resolved).collect();
        let differs = !writable_roots.is_empty() || network_access || exclude_tmpdir_env_var || exclude_slash_tmp;
        let kind = "workspaceWrite";
        differs.then_some(SandboxPolicy {
            kind,
            writable_roots,
            network_access,
            exclude_tmpdir_env_var,
            exclude_slash_tmp,
        })
    }
}

impl WriteConfig {
    /// Marks folders as trusted in the user's config file.
    pub fn trusting(folders: &[&str]) -> Self {
        let mark = to_json(Project { trust_level: Some(TRUSTED.into()) });
        let value = folders.iter().map(|folder| (*folder, mark.clone())).collect();
        Self { key_path: "projects".into(), value, merge_strategy: "upsert" }
    }
}

/// Turns dotted keys into tables.
fn nested(overrides: &JsonObject) -> Json {
    let mut tables = JsonObject::new().into();
    for (key, value) in overrides {
        merge(&mut tables, &key.rsplit('.').fold(value.clone(), |inner, name| object([(name, inner)]).into()));
    }
    tables
}

/// Sets the value at a path of tables, and keeps whatever else those tables hold.
pub(super) fn set_setting(config: &mut JsonObject, path: &[&str], value: Json) {
    let setting = path.iter().rev().fold(value, |inner, name| object([(name, inner)]).into());
    merge_tables(config, &setting);
}

/// Lays tables over each other as the server does. A null is a setting that is not set.
pub(super) fn merge(base: &mut Json, over: &Json) {
    match (&mut *base, over) {
        (_, Json::Null) => {}
        (Json::Object(table), Json::Object(_)) => merge_tables(table, over),
        (_, Json::Object(_)) => {
            *base = JsonObject::new().into();
            merge(base, over);
        }
        (_, value) => *base = value.clone(),
    }
}

fn merge_tables(base: &mut JsonObject, over: &Json) {
    for (key, value) in over.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        merge(base.entry(key).or_insert(Json::Null), value);
    }
}

/// The server's warning about under-development features, less [`OWN_FEATURE`]. `None` if it named no other.
pub(crate) fn without_own_feature(warning: &str) -> Option<String> {
    const LEAD: &str = "Under-development features enabled: ";
    let Some((names, rest)) = warning.strip_prefix(LEAD).and_then(|text| text.split_once('.')) else {
        return Some(warning.into());
    };
    let others: Vec<&str> = names.split(", ").filter(|name| *name != OWN_FEATURE).collect();
    (!others.is_empty()).then(|| format!("{LEAD}{}.{rest}", others.join(", ")))
}
