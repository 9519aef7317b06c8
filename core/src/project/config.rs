//! What the user's own Codex settings say for one directory, with the host's `config` laid over them.

use std::path::Path;

use serde_json::json;

use super::profiles::{Profile, built_in_level};
use super::read::Loose;
use crate::{Json, JsonObject, PermissionMode, ReasoningSummary};

/// The feature that this library turns on in each server that it starts.
pub(crate) const OWN_FEATURE: &str = "default_mode_request_user_input";

#[derive(Default)]
pub(crate) struct UserConfig {
    /// The sandbox that the settings give, if they name one.
    pub level: Option<PermissionMode>,
    /// The profile that gives that sandbox, if it is not given by `sandbox_mode`.
    pub default_profile: Option<String>,
    /// The default profile, if the user wrote it.
    pub profile: Option<Profile>,
    /// The sandbox policy of `[sandbox_workspace_write]`, where that differs from the built-in profile.
    pub workspace: Option<Json>,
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
    pub fn read(result: &Json, overrides: &Json, cwd: &str) -> Self {
        let overrides = nested(overrides);
        let mut values = result["config"].clone();
        merge(&mut values, &overrides);
        let (ignored, layers): (Vec<&Json>, Vec<&Json>) =
            result["layers"].list().iter().partition(|layer| layer["disabledReason"].is_string());

        // Layers come highest first. The first that names a sandbox decides, and there a profile outranks a mode.
        let sources = layers.iter().map(|layer| &layer["config"]);
        let deciding = [&overrides]
            .into_iter()
            .chain(sources)
            .chain([&values])
            .find(|source| source["default_permissions"].is_string() || source["sandbox_mode"].is_string());
        let default_profile = deciding.and_then(|source| source["default_permissions"].owned());
        let profile = values["default_permissions"].filled().and_then(|id| Profile::read(id, &values["permissions"]));
        let level = match &default_profile {
            Some(id) => built_in_level(id).or(profile.as_ref().map(|profile| profile.level)),
            None => deciding.map(|source| match source["sandbox_mode"].text() {
                "danger-full-access" => PermissionMode::FullAccess,
                "workspace-write" => PermissionMode::WorkspaceWrite,
                _ => PermissionMode::ReadOnly,
            }),
        };

        let projects = values["projects"].as_object().into_iter().flatten();
        let folder = |layer: &&Json| {
            Some(layer["name"]["dotCodexFolder"].text().strip_suffix(".codex")?.to_owned())
                .map(|folder| Path::new(&folder).components().as_path().to_string_lossy().into_owned())
        };
        let files = layers.iter().filter(|layer| layer["name"]["type"] != "sessionFlags");
        let mut feature_sources = files.map(|layer| &layer["config"]).chain([&overrides]);
        Self {
            level,
            workspace: workspace_policy(&values["sandbox_workspace_write"], cwd).filter(|_| default_profile.is_none()),
            default_profile,
            profile,
            approval_policy: values["approval_policy"].given(),
            projects: projects
                .filter_map(|(folder, entry)| Some((folder.clone(), entry["trust_level"].as_str()? == "trusted")))
                .collect(),
            ignored_folders: ignored.iter().filter_map(folder).collect(),
            mcp_servers: result["config"]["mcp_servers"]
                .as_object()
                .into_iter()
                .flat_map(|it| it.keys().cloned())
                .collect(),
            model: values["model"].owned(),
            provider: values["model_provider"].owned(),
            has_model_catalog: values["model_catalog_json"].is_string(),
            reasoning_summary: values["model_reasoning_summary"].typed(),
            wants_own_feature: feature_sources.any(|source| source["features"][OWN_FEATURE] == true),
        }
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
        self.projects.iter().any(|(marked, _)| marked == folder)
    }

    /// Whether the nearest mark on this folder or above it says that it is untrusted.
    pub fn distrusts(&self, folder: &str) -> bool {
        let above = self.projects.iter().filter(|(marked, _)| Path::new(folder).starts_with(marked));
        above.max_by_key(|(marked, _)| marked.len()).is_some_and(|(_, is_trusted)| !is_trusted)
    }

    /// The profiles that a thread must be given for the user's own to hold at another level.
    pub fn derived_profiles(&self) -> JsonObject {
        self.profile.as_ref().map(|profile| profile.derived.clone()).unwrap_or_default()
    }
}

fn workspace_policy(table: &Json, cwd: &str) -> Option<Json> {
    let roots = table["writable_roots"].list().iter().filter_map(Loose::filled);
    // The server has resolved the roots of the user's files, but not those of the host's `config`.
    let resolved = |root: &str| if root.starts_with('/') { root.into() } else { Path::new(cwd).join(root) };
    let roots: Vec<_> = roots.map(resolved).collect();
    let flags = ["network_access", "exclude_tmpdir_env_var", "exclude_slash_tmp"].map(|key| table[key] == true);
    (!roots.is_empty() || flags.contains(&true)).then(|| {
        json!({
            "type": "workspaceWrite",
            "writableRoots": roots,
            "networkAccess": flags[0],
            "excludeTmpdirEnvVar": flags[1],
            "excludeSlashTmp": flags[2],
        })
    })
}

/// Turns dotted keys into tables.
fn nested(overrides: &Json) -> Json {
    let mut tables = json!({});
    for (key, value) in overrides.as_object().into_iter().flatten() {
        merge(&mut tables, &key.rsplit('.').fold(value.clone(), |inner, name| json!({ name: inner })));
    }
    tables
}

/// Lays tables over each other as the server does. A null is a setting that is not set.
pub(super) fn merge(base: &mut Json, over: &Json) {
    match over {
        Json::Null => {}
        Json::Object(entries) => {
            if !base.is_object() {
                *base = json!({});
            }
            for (key, value) in entries.iter().filter(|(_, value)| !value.is_null()) {
                merge(&mut base[key], value);
            }
        }
        value => *base = value.clone(),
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
