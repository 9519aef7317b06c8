//! The presets on offer, and the access that the server says is in force.

use std::collections::BTreeSet;

use super::paths;
use super::read::view;
use super::values::{filled, text_of};
use crate::model::*;

const WORKSPACE: &[&str] = &[":workspace"];
const UNSANDBOXED: &[&str] = &[":danger-full-access", ":danger-no-sandbox"];
const USER: &[&str] = &["user"];
const AUTOMATIC: &[&str] = &["auto_review", "guardian_subagent"];

incoming! {
    struct WireProfile {
        id: String,
        description: String,
        allowed: Option<bool>,
    }

    struct RequirementsRead {
        requirements: Json => Requirements,
    }

    /// An administrator's rules. An empty list allows everything.
    struct Requirements {
        allowed_approval_policies: Vec<String>,
        allowed_approvals_reviewers: Vec<String>,
    }

    /// A thread's settings, from the response to a start, resume or fork, or from a notification. The two have
    /// different names for the effort and for the sandbox.
    struct ThreadSettings {
        model: Option<String>,
        model_provider: Option<String>,
        cwd: Option<String>,
        reasoning_effort: Option<String>,
        effort: Option<String>,
        service_tier: Option<String>,
        collaboration_mode: WireMode,
        approval_policy: Json,
        approvals_reviewer: Json,
        active_permission_profile: Json => ActiveProfile,
        sandbox: Option<Json> => WireSandbox,
        sandbox_policy: Json => WireSandbox,
        runtime_workspace_roots: Vec<String>,
        environments: Vec<WireEnvironment>,
    }

    struct WireEnvironment {
        runtime_workspace_roots: Vec<String>,
    }

    struct WireMode {
        mode: Option<String>,
    }

    struct ActiveProfile {
        id: String,
    }

    struct WireSandbox {
        kind as "type": Option<String>,
        writable_roots: Vec<String>,
        /// A flag, or for an external sandbox a word.
        network_access: Json,
    }
}

outgoing! {
    /// A sandbox that no profile gives: that of the user's `[sandbox_workspace_write]`, or one with the host's own
    /// roots or network.
    #[derive(Default, PartialEq)]
    struct SandboxPolicy {
        kind as "type": &'static str,
        writable_roots: Vec<String>,
        network_access: bool,
        exclude_tmpdir_env_var: bool,
        exclude_slash_tmp: bool,
    }
}

impl SandboxPolicy {
    /// What the built-in workspace profile allows.
    pub fn workspace() -> Self {
        Self { kind: "workspaceWrite", ..Self::default() }
    }

    pub fn read_only_with_network() -> Self {
        Self { kind: "readOnly", network_access: true, ..Self::default() }
    }

    pub fn can_write(&self) -> bool {
        self.kind == "workspaceWrite"
    }
}

impl WireProfile {
    pub fn into_model(self) -> Option<PermissionProfile> {
        let allowed = self.allowed != Some(false);
        Some(PermissionProfile { id: filled(self.id)?, description: filled(self.description), allowed })
    }
}

impl RequirementsRead {
    /// The presets that this installation may use.
    pub fn offered_presets(&self, profiles: &[PermissionProfile]) -> Vec<ApprovalPreset> {
        let Requirements { allowed_approval_policies, allowed_approvals_reviewers } = view(&self.requirements);
        let allows = |allowed: &[String], wanted: &[&str]| {
            allowed.is_empty() || allowed.iter().any(|one| wanted.contains(&one.as_str()))
        };
        let offered = |(preset, ids, policy, reviewers): (ApprovalPreset, &[&str], &str, &[&str])| {
            let has_profile = profiles.iter().any(|profile| profile.allowed && ids.contains(&profile.id.as_str()));
            (has_profile
                && allows(&allowed_approval_policies, &[policy])
                && allows(&allowed_approvals_reviewers, reviewers))
            .then_some(preset)
        };
        let presets = [
            (ApprovalPreset::AskForApproval, WORKSPACE, "on-request", USER),
            (ApprovalPreset::ApproveForMe, WORKSPACE, "on-request", AUTOMATIC),
            (ApprovalPreset::FullAccess, UNSANDBOXED, "never", USER),
        ];
        presets.into_iter().filter_map(offered).collect()
    }
}

impl ThreadSettings {
    pub fn effort(&self) -> Option<String> {
        self.reasoning_effort.as_ref().or(self.effort.as_ref()).cloned()
    }

    /// `None` if the settings name no mode.
    pub fn plan_mode(&self) -> Option<bool> {
        self.collaboration_mode.mode.as_ref().map(|mode| mode == "plan")
    }

    pub fn access(&self) -> ReportedAccess {
        let nested = self.environments.iter().flat_map(|environment| &environment.runtime_workspace_roots);
        ReportedAccess {
            policy: self.approval_policy.clone(),
            reviewer: self.approvals_reviewer.clone(),
            profile: self.active_permission_profile.clone(),
            sandbox: self.sandbox.as_ref().unwrap_or(&self.sandbox_policy).clone(),
            workspace_roots: self.cwd.iter().chain(&self.runtime_workspace_roots).chain(nested).cloned().collect(),
        }
    }
}

/// What the server said of a thread's access. The values are kept whole, so that they can be sent back, and so that
/// a change of any part of them is seen. The default says nothing.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ReportedAccess {
    pub policy: Json,
    pub reviewer: Json,
    profile: Json,
    sandbox: Json,
    /// The thread's directory, and any others that the server treats like it whatever the sandbox is.
    workspace_roots: BTreeSet<String>,
}

impl ReportedAccess {
    pub fn active_profile(&self) -> Option<String> {
        filled(view::<ActiveProfile>(&self.profile).id)
    }

    /// `None` if the server did not say.
    pub fn in_force(&self) -> Option<ConversationAccess> {
        let WireSandbox { kind, writable_roots, network_access } = view(&self.sandbox);
        let kind = kind.filter(|_| !self.policy.is_null())?;
        Some(ConversationAccess {
            approval_mode: if self.policy == "never" { ApprovalMode::Never } else { ApprovalMode::Ask },
            permission_mode: match &*kind {
                "readOnly" => PermissionMode::ReadOnly,
                "workspaceWrite" => PermissionMode::WorkspaceWrite,
                // An external sandbox, or one of a kind that is not known here, may allow anything.
                _ => PermissionMode::FullAccess,
            },
            profile: self.active_profile(),
            writable_roots: writable_roots.into_iter().filter_map(filled).collect(),
            network: kind == "dangerFullAccess" || network_access == true || network_access == "enabled",
        })
    }

    /// Whether the sandbox is this policy, and no profile.
    pub fn has_policy(&self, policy: &SandboxPolicy) -> bool {
        let WireSandbox { kind, writable_roots, network_access } = view(&self.sandbox);
        // The server tidies the roots, and leaves out the thread's own directory.
        let tidy = |root: &String| paths::resolve(["", root, "."]).unwrap_or_else(|| root.clone());
        let covers = |roots: &[String], others: &[String]| {
            let roots = roots.iter().chain(&self.workspace_roots);
            let is_among = |other| roots.clone().any(|root| paths::is_same(&tidy(root), &tidy(other)));
            others.iter().all(is_among)
        };
        self.active_profile().is_none()
            && kind.as_deref() == Some(policy.kind)
            && (network_access == true) == policy.network_access
            && covers(&writable_roots, &policy.writable_roots)
            && covers(&policy.writable_roots, &writable_roots)
    }

    /// The preset that describes this access, if one does.
    pub fn preset(&self) -> Option<ApprovalPreset> {
        let is_automatic = AUTOMATIC.contains(&text_of(&self.reviewer));
        match (text_of(&self.policy), self.in_force()?.permission_mode) {
            ("on-request", PermissionMode::WorkspaceWrite) if is_automatic => Some(ApprovalPreset::ApproveForMe),
            ("on-request", PermissionMode::WorkspaceWrite) => Some(ApprovalPreset::AskForApproval),
            ("never", PermissionMode::FullAccess) => Some(ApprovalPreset::FullAccess),
            // A thread that is raised to full access keeps its profile's denials, in a sandbox that writes anywhere.
            ("never", _) if self.active_profile().is_some_and(|id| UNSANDBOXED.contains(&&*id)) => {
                Some(ApprovalPreset::FullAccess)
            }
            _ => None,
        }
    }
}
