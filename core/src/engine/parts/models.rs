//! Checks the host's choice of model, effort and tier against the catalog.

use crate::model::*;
use crate::protocol::UserConfig;

/// The model settings that a call names. For a tier, `Some(None)` clears it.
#[derive(Clone, Copy)]
pub(crate) struct ModelChoice<'a> {
    pub model: &'a Option<String>,
    pub effort: &'a Option<String>,
    pub tier: &'a Option<Option<String>>,
}

impl<'a> From<&'a ConversationSettings> for ModelChoice<'a> {
    fn from(change: &'a ConversationSettings) -> Self {
        Self { model: &change.model_id, effort: &change.reasoning_effort, tier: &change.service_tier }
    }
}

impl<'a> From<&'a SendOptions> for ModelChoice<'a> {
    fn from(options: &'a SendOptions) -> Self {
        Self { model: &options.model, effort: &options.reasoning_effort, tier: &options.service_tier }
    }
}

/// The model settings that the host named, as opposed to those that some directory's config gave.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct NamedModel {
    pub id: Option<String>,
    pub effort: Option<String>,
    pub tier: Option<String>,
}

impl NamedModel {
    /// Notes what a call named. `settings` has it as the catalog spells it.
    pub fn take(&mut self, choice: ModelChoice<'_>, settings: &SettingsChanged) {
        if choice.model.is_some() {
            self.id.clone_from(&settings.selected_model_id);
        }
        if choice.effort.is_some() {
            self.effort.clone_from(choice.effort);
        }
        if let Some(tier) = choice.tier {
            self.tier.clone_from(tier);
        }
    }

    /// Drops from the settings whatever the host did not name.
    pub fn keep_only(&self, settings: &mut SettingsChanged) {
        settings.selected_model_id.take_if(|held| Some(&*held) != self.id.as_ref());
        settings.selected_reasoning_effort.take_if(|held| Some(&*held) != self.effort.as_ref());
        settings.selected_service_tier.take_if(|held| Some(&*held) != self.tier.as_ref());
    }
}

pub(crate) fn settings_in(snapshot: &Snapshot) -> SettingsChanged {
    SettingsChanged {
        approval_preset: snapshot.approval_preset,
        selected_model_id: snapshot.selected_model_id.clone(),
        selected_reasoning_effort: snapshot.selected_reasoning_effort.clone(),
        selected_service_tier: snapshot.selected_service_tier.clone(),
        plan_mode: snapshot.plan_mode,
        access: snapshot.access.clone(),
    }
}

fn not_listed<'a>(option: &str, value: &str, listed: impl Iterator<Item = &'a String>) -> Error {
    Error::invalid(format!("{option} `{value}` is not on offer; the choices are {:?}", listed.collect::<Vec<_>>()))
}

/// The catalog, which is empty until it has loaded.
#[derive(Clone, Copy)]
pub(crate) struct Models<'a>(pub &'a [Model]);

impl Models<'_> {
    pub fn find(&self, id_or_name: &str) -> Option<&Model> {
        let by_id = self.0.iter().find(|model| model.id == id_or_name);
        by_id.or_else(|| self.0.iter().find(|model| model.model == id_or_name))
    }

    /// The name by which the server knows the settings' model.
    pub fn server_name(&self, settings: &SettingsChanged) -> Option<String> {
        let id = settings.selected_model_id.as_ref()?;
        Some(self.find(id).map_or(id, |model| &model.model).clone())
    }

    /// Lays a choice over settings, checking it against the catalog where that is loaded.
    pub fn choose(
        &self,
        mut settings: SettingsChanged,
        choice: ModelChoice<'_>,
        config: &UserConfig,
    ) -> Result<SettingsChanged> {
        let models = self.0;
        let old_model = settings.selected_model_id.clone();
        if let Some(name) = choice.model.as_deref().map(str::trim) {
            settings.selected_model_id = Some(match self.find(name) {
                Some(model) => model.id.clone(),
                None if self.may_be_unlisted(name, &settings, config) => name.into(),
                None => return Err(not_listed("model", name, models.iter().map(|model| &model.id))),
            });
        }
        let model = match &settings.selected_model_id {
            Some(id) => self.find(id),
            None => models.iter().find(|model| model.is_default == Some(true)),
        };
        let efforts = model.and_then(|model| model.supported_reasoning_efforts.as_ref()).into_iter().flatten();
        let efforts: Vec<&String> = efforts.map(|option| &option.reasoning_effort).collect();
        let tiers = model.and_then(|model| model.service_tiers.as_ref()).into_iter().flatten();
        let tiers: Vec<&String> = tiers.map(|tier| &tier.id).collect();
        let default_effort = model.and_then(|model| model.default_reasoning_effort.clone());
        let default_tier = model.and_then(|model| model.default_service_tier.clone());
        let takes_effort =
            |it: &String| efforts.is_empty() || efforts.contains(&it) || Some(it) == default_effort.as_ref();
        let takes_tier = |it: &String| {
            tiers.is_empty() || tiers.contains(&it) || it == "default" || Some(it) == default_tier.as_ref()
        };

        let is_new_model = settings.selected_model_id != old_model;
        let (effort, tier) = (&mut settings.selected_reasoning_effort, &mut settings.selected_service_tier);
        match choice.effort {
            Some(new) if !takes_effort(new) => return Err(not_listed("reasoningEffort", new, efforts.iter().copied())),
            Some(new) => *effort = Some(new.clone()),
            None if is_new_model && !effort.as_ref().is_none_or(takes_effort) => effort.clone_from(&default_effort),
            None => {}
        }
        match choice.tier {
            Some(Some(new)) if !takes_tier(new) => return Err(not_listed("serviceTier", new, tiers.iter().copied())),
            Some(new) => tier.clone_from(new),
            None if is_new_model && tier.as_ref().is_some_and(|tier| !tiers.contains(&tier)) => {
                tier.clone_from(&default_tier);
            }
            None => {}
        }
        Ok(settings)
    }

    fn may_be_unlisted(&self, name: &str, settings: &SettingsChanged, config: &UserConfig) -> bool {
        let is_in_use = settings.selected_model_id.as_deref() == Some(name);
        !name.is_empty() && (self.0.is_empty() || is_in_use || config.may_have_model(name))
    }

    /// The model settings and plan mode after a change.
    pub fn changed(
        &self,
        old: &Snapshot,
        change: &ConversationSettings,
        config: &UserConfig,
    ) -> Result<SettingsChanged> {
        let old = settings_in(old);
        if let Some(id) = change.model_id.as_deref().map(str::trim)
            && !self.0.iter().any(|model| model.id == id)
            && !self.may_be_unlisted(id, &old, config)
        {
            return Err(not_listed("modelId", id, self.0.iter().map(|model| &model.id)));
        }
        let settings = self.choose(old, change.into(), config)?;
        Ok(SettingsChanged { plan_mode: change.plan_mode.unwrap_or(settings.plan_mode), ..settings })
    }
}
