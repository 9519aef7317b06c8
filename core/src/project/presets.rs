//! Permission profiles, and the presets that stand for them.

use super::read::Loose;
use crate::{ApprovalPreset, Json, PermissionProfile};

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

/// The preset that a start, resume or fork response, or a `threadSettings`, amounts to.
pub(crate) fn recognized_preset(settings: &Json) -> Option<ApprovalPreset> {
    let unsandboxed = ["sandbox", "sandboxPolicy"].iter().any(|&key| settings[key]["type"] == "dangerFullAccess")
        || UNSANDBOXED.contains(&settings["activePermissionProfile"]["id"].text());
    match settings["approvalPolicy"].text() {
        "on-request" if AUTOMATIC.contains(&settings["approvalsReviewer"].text()) => Some(ApprovalPreset::ApproveForMe),
        "on-request" => Some(ApprovalPreset::AskForApproval),
        "never" if unsandboxed => Some(ApprovalPreset::FullAccess),
        _ => None,
    }
}
