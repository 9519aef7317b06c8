//! What a conversation's agent may do: presets, raw modes, and which of them a new conversation gets.

use serde_json::json;

use super::{Engine, compact};
use crate::model::*;

/// The members that set access in `thread/start`, `thread/resume` and `thread/fork`.
#[derive(Clone)]
pub(crate) struct Access {
    params: Json,
    pub(super) preset: Option<ApprovalPreset>,
}

impl Access {
    pub(super) fn preset(preset: ApprovalPreset) -> Self {
        let (policy, reviewer, profile) = match preset {
            ApprovalPreset::AskForApproval => ("on-request", "user", ":workspace"),
            ApprovalPreset::ApproveForMe => ("on-request", "auto_review", ":workspace"),
            ApprovalPreset::FullAccess => ("never", "user", ":danger-full-access"),
        };
        let params = json!({ "approvalPolicy": policy, "approvalsReviewer": reviewer, "permissions": profile });
        Self { params, preset: Some(preset) }
    }

    fn raw(approval: Option<ApprovalMode>, permission: Option<PermissionMode>) -> Self {
        let policy = if approval == Some(ApprovalMode::Ask) { "on-request" } else { "never" };
        let sandbox = match permission.unwrap_or(PermissionMode::ReadOnly) {
            PermissionMode::FullAccess => "danger-full-access",
            mode => mode.as_str(),
        };
        // The reviewer is named, or the user's configuration could have requests approved with no word to the host.
        Self {
            params: json!({ "approvalPolicy": policy, "approvalsReviewer": "user", "sandbox": sandbox }),
            preset: None,
        }
    }

    /// From a start, resume or fork response, or from a thread's settings.
    pub(super) fn confirmed(settings: &Json) -> Option<Self> {
        let profile = &settings["activePermissionProfile"]["id"];
        let sandbox = match settings["sandbox"]["type"].as_str().or(settings["sandboxPolicy"]["type"].as_str()) {
            _ if !profile.is_null() => None,
            Some("workspaceWrite") => Some("workspace-write"),
            Some("dangerFullAccess") => Some("danger-full-access"),
            _ => Some("read-only"),
        };
        let params = compact(json!({
            "approvalPolicy": settings.get("approvalPolicy")?,
            "approvalsReviewer": settings["approvalsReviewer"],
            "permissions": profile,
            "sandbox": sandbox,
        }));
        Some(Self { params, preset: None })
    }

    pub fn add_to(&self, params: &mut Json) {
        for (key, value) in self.params.as_object().into_iter().flatten() {
            params[key] = value.clone();
        }
    }
}

pub(super) fn check_offered(preset: ApprovalPreset, offered: &[ApprovalPreset]) -> Result<()> {
    if offered.contains(&preset) {
        return Ok(());
    }
    let offered: Vec<&str> = offered.iter().map(|preset| preset.as_str()).collect();
    Err(Error::invalid(format!("approvalPreset `{preset}` is not offered here; those offered are {offered:?}")))
}

impl Engine {
    /// The access that the call itself asks for.
    pub fn requested_access(&self, options: &CreateOptions, offered: &[ApprovalPreset]) -> Result<Option<Access>> {
        Ok(match (options.approval_preset, options.approval_mode, options.permission_mode) {
            (Some(preset), ..) => check_offered(preset, offered).map(|()| Some(Access::preset(preset)))?,
            (None, None, None) => None,
            (None, approval, permission) => {
                Some(Access::raw(approval.or(self.options.approval_mode), permission.or(self.options.permission_mode)))
            }
        })
    }

    /// A snapshot shows the preset that a conversation resembles, which may be wider than what it has.
    fn true_preset(&self, id: &Id) -> Option<ApprovalPreset> {
        let access = self.threads.get(id).filter(|thread| !thread.has_raw_modes)?.access.as_ref()?;
        let preset = self.view(id).approval_preset?;
        (access.params["permissions"] == Access::preset(preset).params["permissions"]).then_some(preset)
    }

    /// The access of a new conversation whose call asks for none. It is never wider than the host chose.
    pub fn default_access(&self, offered: &[ApprovalPreset]) -> Access {
        let (approval, permission) = (self.options.approval_mode, self.options.permission_mode);
        let selected = self.store.surface().active_conversation_id.as_ref().filter(|_| self.selection_lends_access);
        let current = selected.and_then(|id| self.true_preset(id)).or(self.store.surface().approval_preset);
        let wanted = current.or(self.options.approval_preset).or(match (approval, permission) {
            (None, None) | (Some(ApprovalMode::Ask), Some(PermissionMode::WorkspaceWrite)) => {
                Some(ApprovalPreset::AskForApproval)
            }
            (None | Some(ApprovalMode::Never), Some(PermissionMode::FullAccess)) => Some(ApprovalPreset::FullAccess),
            _ => None,
        });
        // Presets are declared from narrow to wide.
        let fallback =
            offered.first().copied().filter(|first| wanted.is_some_and(|wanted| (*first as u8) < wanted as u8));
        match wanted.filter(|wanted| offered.contains(wanted)).or(fallback) {
            Some(preset) => Access::preset(preset),
            None => Access::raw(approval, permission),
        }
    }
}
