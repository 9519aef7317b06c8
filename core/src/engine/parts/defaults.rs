//! What a new conversation gets where its call names nothing: from the selected conversation, or from the surface.

use super::{Choice, Conversations, ModelChoice, Models, NamedModel, Selection, Wanted, check_offered, settings_in};
use crate::engine::context::Context;
use crate::model::*;
use crate::protocol::UserConfig;

pub(crate) struct Defaults<'a> {
    cx: &'a Context,
    conversations: &'a Conversations,
    selection: &'a Selection,
}

impl<'a> Defaults<'a> {
    pub fn new(cx: &'a Context, conversations: &'a Conversations, selection: &'a Selection) -> Self {
        Self { cx, conversations, selection }
    }

    pub fn cwd(&self) -> Option<String> {
        self.cx.options.cwd_text()
    }

    /// The access that the call itself asks for.
    pub fn requested_access(&self, options: &CreateOptions, offered: &[ApprovalPreset]) -> Result<Option<Wanted>> {
        Ok(match (options.approval_preset, options.approval_mode, options.permission_mode) {
            (Some(preset), ..) => {
                check_offered(preset, offered)?;
                Some(Wanted::Chosen(Choice::own_preset(preset)))
            }
            (None, None, None) => (options.use_configured_access == Some(true)).then_some(Wanted::Configured),
            (None, approval, permission) => Some(Wanted::Chosen(Choice::modes(
                approval.or(self.cx.options.approval_mode),
                permission.or(self.cx.options.permission_mode),
            ))),
        })
    }

    /// The access of a new conversation whose call asks for none. It is never wider than the host chose.
    pub fn access(&self, options: &CreateOptions, offered: &[ApprovalPreset], borrows: bool) -> Wanted {
        let is_lent = borrows && self.selection.lends_access();
        let selected = self.cx.surface().active_conversation_id.as_ref().filter(|_| is_lent);
        let lent = selected.and_then(|id| self.conversations.peek(id).settings.setup().choice.as_ref()?.lent_preset());
        let wanted = match (lent, self.surface_access()) {
            (Some(preset), _) => Choice::own_preset(preset),
            (None, Wanted::Chosen(choice)) => choice,
            (None, Wanted::Configured) if options.use_configured_access == Some(false) => Choice::ceiling(),
            (None, Wanted::Configured) => return Wanted::Configured,
        };
        // Presets are declared from narrow to wide.
        let presets = [ApprovalPreset::AskForApproval, ApprovalPreset::ApproveForMe, ApprovalPreset::FullAccess];
        let preset = presets.into_iter().find(|preset| wanted.is_preset(*preset));
        Wanted::Chosen(match preset.filter(|preset| !offered.contains(preset)) {
            None => wanted,
            Some(refused) => match offered.first().filter(|first| (**first as u8) < refused as u8) {
                Some(narrower) => Choice::preset(*narrower),
                None => Choice::modes(self.cx.options.approval_mode, Some(PermissionMode::ReadOnly)),
            },
        })
    }

    /// What the host chose for the surface as a whole.
    pub fn surface_access(&self) -> Wanted {
        let SurfaceOptions { approval_preset, approval_mode, permission_mode, use_configured_access, .. } =
            *self.cx.options;
        Wanted::Chosen(match (self.cx.surface().approval_preset.or(approval_preset), approval_mode, permission_mode) {
            (Some(preset), ..) => Choice::preset(preset),
            (None, None, None) if use_configured_access == Some(true) => return Wanted::Configured,
            (None, None, None) => Choice::ceiling(),
            (None, approval, permission) => Choice::modes(approval, permission),
        })
    }

    /// The model settings of a new conversation in `cwd`, or of a fork of `source`, and those that the host named.
    pub fn opening_settings(
        &self,
        source: Option<&Id>,
        choice: ModelChoice<'_>,
        cwd: Option<&str>,
        config: &UserConfig,
    ) -> Result<(SettingsChanged, NamedModel)> {
        let base = match source {
            Some(id) => self.settings_of(id),
            None => self.settings(cwd, config)?,
        };
        self.with_choice(base, choice, config)
    }

    fn settings_of(&self, id: &Id) -> (SettingsChanged, NamedModel) {
        let query = self.conversations.query(id, self.cx);
        (query.settings(), query.setup().named.clone())
    }

    fn with_choice(
        &self,
        (base, mut named): (SettingsChanged, NamedModel),
        choice: ModelChoice<'_>,
        config: &UserConfig,
    ) -> Result<(SettingsChanged, NamedModel)> {
        let settings = Models(&self.cx.surface().models).choose(base, choice, config)?;
        named.take(choice, &settings);
        Ok((settings, named))
    }

    fn settings(&self, cwd: Option<&str>, config: &UserConfig) -> Result<(SettingsChanged, NamedModel)> {
        let surface = self.cx.surface();
        let base = match &surface.active_conversation_id {
            Some(selected) => {
                let ((mut settings, named), own) =
                    (self.settings_of(selected), &self.conversations.peek(selected).settings);
                settings.plan_mode = false;
                // What one directory's config or one provider gave is not for another.
                if cwd != Some(own.cwd()) || own.provider() != Some(config.provider()) {
                    named.keep_only(&mut settings);
                }
                (settings, named)
            }
            None => {
                let named = NamedModel {
                    id: surface.selected_model_id.clone(),
                    effort: surface.selected_reasoning_effort.clone(),
                    tier: surface.selected_service_tier.clone(),
                };
                if named.id.is_some() {
                    return Ok((settings_in(surface), named));
                }
                (settings_in(surface), named)
            }
        };
        let defaults = self.cx.options.conversation_defaults.clone().unwrap_or_default();
        let tier = &defaults.service_tier.map(Some);
        self.with_choice(base, ModelChoice { model: &defaults.model, effort: &defaults.reasoning_effort, tier }, config)
    }
}
