//! Permission profiles that the user wrote, and copies of them that write less or more but deny the same.

use serde_json::json;

use super::config::merge;
use super::read::{Members, view};
use super::values::{to_json, without_nulls};
use crate::{Json, JsonObject, PermissionMode};

const READ_ONLY_COPY: &str = "codex-surface-read-only";
const WORKSPACE_COPY: &str = "codex-surface-workspace";
/// Guards against a loop of `extends`, which the server refuses.
const MAX_ANCESTORS: usize = 32;

incoming! {
    /// A profile as the user's config defines it.
    #[derive(serde::Serialize)]
    struct ProfileDefinition {
        extends: Option<String>,
        workspace_roots as "workspace_roots": Json,
        /// The access to each place, in tables of any depth.
        filesystem: Json,
    }
}

pub(crate) struct Profile {
    id: String,
    pub level: PermissionMode,
    /// False only if it is known to keep commands off the network.
    pub may_use_network: bool,
    /// The definitions of its copies, by id.
    pub(super) derived: JsonObject,
}

impl Profile {
    /// `None` for a built-in profile.
    pub(super) fn read(id: &str, definitions: &Members<Json>) -> Option<Self> {
        if built_in_level(id).is_some() {
            return None;
        }
        let defined = |id: &str| definitions.0.iter().find(|it| it.0 == id).map(|it| &it.1).filter(|it| it.is_object());
        let extends = |definition: &Json| view::<ProfileDefinition>(definition).extends;
        if defined(id).is_none() {
            // An administrator defined it where it cannot be read, so it can be named but not copied.
            let level = PermissionMode::WorkspaceWrite;
            return Some(Self { id: id.into(), level, may_use_network: true, derived: JsonObject::new() });
        }
        let parent = |child: &&Json| defined(&extends(child)?);
        let line: Vec<&Json> = std::iter::successors(defined(id), parent).take(MAX_ANCESTORS).collect();
        let base = line.last().and_then(|eldest| built_in_level(&extends(eldest)?));
        let mut whole = json!({ "filesystem": {} });
        line.iter().rev().for_each(|profile| merge(&mut whole, profile));

        let ProfileDefinition { workspace_roots, filesystem: mut entries, .. } = view(&whole);
        let writes_everywhere = view::<Members<String>>(&entries)
            .0
            .iter()
            .any(|(place, access)| matches!((&**place, &**access), (":root" | "/", "write")));
        let writes = forbid_writing(&mut entries) || base == Some(PermissionMode::WorkspaceWrite);
        let level = match (writes_everywhere, writes) {
            (true, _) => PermissionMode::FullAccess,
            (_, true) => PermissionMode::WorkspaceWrite,
            _ => PermissionMode::ReadOnly,
        };
        let read_only =
            ProfileDefinition { extends: base.map(|_| ":read-only".into()), workspace_roots, filesystem: entries };
        let workspace = ProfileDefinition {
            extends: Some(READ_ONLY_COPY.into()),
            workspace_roots: Json::Null,
            filesystem: json!({ ":workspace_roots": { ".": "write" } }),
        };
        let derived = [(READ_ONLY_COPY, read_only), (WORKSPACE_COPY, workspace)]
            .map(|(id, copy)| (id.to_owned(), without_nulls(to_json(copy)).into()));
        let may_use_network = whole["network"]["enabled"] == true;
        Some(Self { id: id.into(), level, may_use_network, derived: derived.into_iter().collect() })
    }

    /// The profile that gives `level` and keeps this one's limits.
    pub fn at(&self, level: PermissionMode) -> &str {
        match level {
            PermissionMode::FullAccess => built_in_profile(level),
            _ if level == self.level => &self.id,
            _ if self.derived.is_empty() => built_in_profile(level),
            PermissionMode::ReadOnly => READ_ONLY_COPY,
            PermissionMode::WorkspaceWrite => WORKSPACE_COPY,
        }
    }
}

/// Turns each `write` into `read`, and says whether there was one.
fn forbid_writing(entries: &mut Json) -> bool {
    match entries {
        Json::Object(entries) => entries.values_mut().map(forbid_writing).filter(|wrote| *wrote).count() > 0,
        access if *access == "write" => {
            *access = "read".into();
            true
        }
        _ => false,
    }
}

pub(crate) fn built_in_profile(level: PermissionMode) -> &'static str {
    match level {
        PermissionMode::ReadOnly => ":read-only",
        PermissionMode::WorkspaceWrite => ":workspace",
        PermissionMode::FullAccess => ":danger-full-access",
    }
}

pub(crate) fn built_in_level(id: &str) -> Option<PermissionMode> {
    match id {
        ":read-only" => Some(PermissionMode::ReadOnly),
        ":workspace" => Some(PermissionMode::WorkspaceWrite),
        ":danger-full-access" | ":danger-no-sandbox" => Some(PermissionMode::FullAccess),
        _ => None,
    }
}

pub(crate) fn is_derived_profile(id: &str) -> bool {
    [READ_ONLY_COPY, WORKSPACE_COPY].contains(&id)
}
