//! The presets on offer, and the access that the server says is in force.

use super::read::Loose;
use crate::{ApprovalMode, ApprovalPreset, ConversationAccess, Json, PermissionMode, PermissionProfile};

const WORKSPACE: &[&str] = &[":workspace"];
const UNSANDBOXED: &[&str] = &[":danger-full-access", ":danger-no-sandbox"];
const USER: &[&str] = &["user"];
const AUTOMATIC: &[&str] = &["auto_review", "guardian_subagent"];

pub(crate) fn permission_profiles(data: &[Json]) -> Vec<PermissionProfile> {
    let profile = |entry: &Json| {
        Some(PermissionProfile {
            id: entry["id"].owned()?,
            description: entry["description"].owned(),
            allowed: entry["allowed"] != false,
        })
    };
    data.iter().filter_map(profile).collect()
}

/// The presets that this installation may use. Takes the result of `configRequirements/read` or its `requirements`.
pub(crate) fn offered_presets(profiles: &[PermissionProfile], requirements: &Json) -> Vec<ApprovalPreset> {
    let requirements = requirements.get("requirements").unwrap_or(requirements);
    let allows = |key: &str, wanted: &[&str]| {
        let allowed = requirements[key].list();
        allowed.is_empty() || allowed.iter().any(|one| wanted.contains(&one.text()))
    };
    let offered = |(preset, ids, policy, reviewers): (ApprovalPreset, &[&str], &str, &[&str])| {
        let has_profile = profiles.iter().any(|profile| profile.allowed && ids.contains(&profile.id.as_str()));
        (has_profile && allows("allowedApprovalPolicies", &[policy]) && allows("allowedApprovalsReviewers", reviewers))
            .then_some(preset)
    };
    let presets = [
        (ApprovalPreset::AskForApproval, WORKSPACE, "on-request", USER),
        (ApprovalPreset::ApproveForMe, WORKSPACE, "on-request", AUTOMATIC),
        (ApprovalPreset::FullAccess, UNSANDBOXED, "never", USER),
    ];
    presets.into_iter().filter_map(offered).collect()
}

/// The members that describe access in a start, resume or fork response, or in a `threadSettings`.
pub(crate) fn access_members(settings: &Json) -> Json {
    let mut members = settings.pick(&["approvalPolicy", "approvalsReviewer", "activePermissionProfile"]);
    members.insert("sandbox".into(), sandbox(settings).clone());
    members.into()
}

fn sandbox(settings: &Json) -> &Json {
    settings.get("sandbox").unwrap_or(&settings["sandboxPolicy"])
}

pub(crate) fn active_profile(settings: &Json) -> Option<&str> {
    settings["activePermissionProfile"]["id"].filled()
}

/// `None` if the settings do not say.
pub(crate) fn access_in_force(settings: &Json) -> Option<ConversationAccess> {
    let (policy, sandbox) = (settings["approvalPolicy"].given()?, sandbox(settings));
    let kind = sandbox["type"].as_str()?;
    Some(ConversationAccess {
        approval_mode: if policy == "never" { ApprovalMode::Never } else { ApprovalMode::Ask },
        permission_mode: match kind {
            "readOnly" => PermissionMode::ReadOnly,
            "workspaceWrite" => PermissionMode::WorkspaceWrite,
            // An external sandbox, or one of a kind that is not known here, may allow anything.
            _ => PermissionMode::FullAccess,
        },
        profile: active_profile(settings).map(String::from),
        writable_roots: sandbox["writableRoots"].list().iter().filter_map(Loose::owned).collect(),
        network: kind == "dangerFullAccess"
            || sandbox["networkAccess"] == true
            || sandbox["networkAccess"] == "enabled",
    })
}

/// The preset that describes the settings, if one does.
pub(crate) fn recognized_preset(settings: &Json) -> Option<ApprovalPreset> {
    let is_automatic = AUTOMATIC.contains(&settings["approvalsReviewer"].text());
    match (settings["approvalPolicy"].text(), access_in_force(settings)?.permission_mode) {
        ("on-request", PermissionMode::WorkspaceWrite) if is_automatic => Some(ApprovalPreset::ApproveForMe),
        ("on-request", PermissionMode::WorkspaceWrite) => Some(ApprovalPreset::AskForApproval),
        ("never", PermissionMode::FullAccess) => Some(ApprovalPreset::FullAccess),
        // A thread that is raised to full access keeps its profile's denials, in a sandbox that writes anywhere.
        ("never", _) if active_profile(settings).is_some_and(|id| UNSANDBOXED.contains(&id)) => {
            Some(ApprovalPreset::FullAccess)
        }
        _ => None,
    }
}
