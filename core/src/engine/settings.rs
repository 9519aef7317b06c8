//! A conversation's model settings and goal, and the checks of what the host asks for.

use std::path::Path;

use serde_json::json;

use super::access::check_offered;
use super::setup::NamedModel;
use super::{Choice, Engine, Pending, compact, id_at, unreadable};
use crate::model::*;
use crate::project::UserConfig;

/// The model settings that a call names. For a tier, `Some(None)` clears it.
#[derive(Clone, Copy)]
pub(crate) struct ModelChoice<'a> {
    pub model: &'a Option<String>,
    pub effort: &'a Option<String>,
    pub tier: &'a Option<Option<String>>,
}

impl NamedModel {
    /// Notes what a call named. `settings` has it as the catalog spells it.
    fn take(&mut self, choice: ModelChoice<'_>, settings: &SettingsChanged) {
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
    fn keep_only(&self, settings: &mut SettingsChanged) {
        settings.selected_model_id.take_if(|held| Some(&*held) != self.id.as_ref());
        settings.selected_reasoning_effort.take_if(|held| Some(&*held) != self.effort.as_ref());
        settings.selected_service_tier.take_if(|held| Some(&*held) != self.tier.as_ref());
    }
}

fn settings_in(snapshot: &Snapshot) -> SettingsChanged {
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

impl Engine {
    pub fn settings(&self, id: &str) -> SettingsChanged {
        settings_in(self.view(id))
    }

    pub(super) fn model(&self, id_or_name: &str) -> Option<&Model> {
        let models = &self.store.surface().models;
        let by_id = models.iter().find(|model| model.id == id_or_name);
        by_id.or_else(|| models.iter().find(|model| model.model == id_or_name))
    }

    /// The name by which the server knows the settings' model.
    pub fn model_name(&self, settings: &SettingsChanged) -> Option<String> {
        let id = settings.selected_model_id.as_ref()?;
        Some(self.model(id).map_or(id, |model| &model.model).clone())
    }

    /// Lays a choice over settings, checking it against the catalog where that is loaded.
    fn choose(
        &self,
        mut settings: SettingsChanged,
        choice: ModelChoice<'_>,
        config: &UserConfig,
    ) -> Result<SettingsChanged> {
        let models = &self.store.surface().models;
        let old_model = settings.selected_model_id.clone();
        if let Some(name) = choice.model.as_deref().map(str::trim) {
            settings.selected_model_id = Some(match self.model(name) {
                Some(model) => model.id.clone(),
                None if self.may_be_unlisted(name, &settings, config) => name.into(),
                None => return Err(not_listed("model", name, models.iter().map(|model| &model.id))),
            });
        }
        let model = match &settings.selected_model_id {
            Some(id) => self.model(id),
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
        !name.is_empty() && (self.store.surface().models.is_empty() || is_in_use || config.may_have_model(name))
    }

    /// The model settings of a new conversation in `cwd`, or of a fork of `source`, and those that the host named.
    pub fn opening_settings(
        &self,
        source: Option<&Id>,
        choice: ModelChoice<'_>,
        cwd: Option<&str>,
        config: &UserConfig,
    ) -> Result<(SettingsChanged, NamedModel)> {
        let (base, mut named) = match source {
            Some(id) => (self.settings(id), self.setup(id).named),
            None => self.default_settings(cwd, config)?,
        };
        let settings = self.choose(base, choice, config)?;
        named.take(choice, &settings);
        Ok((settings, named))
    }

    fn default_settings(&self, cwd: Option<&str>, config: &UserConfig) -> Result<(SettingsChanged, NamedModel)> {
        let surface = self.store.surface();
        let (base, mut named) = match &surface.active_conversation_id {
            Some(selected) => {
                let mut settings = SettingsChanged { plan_mode: false, ..self.settings(selected) };
                let named = self.setup(selected).named;
                let provider = self.threads.get(selected).and_then(|thread| thread.confirmed.provider.as_deref());
                // What one directory's config or one provider gave is not for another.
                if cwd != Some(self.cwd(selected)) || provider != Some(config.provider()) {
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
        let defaults = self.options.conversation_defaults.clone().unwrap_or_default();
        let tier = &defaults.service_tier.map(Some);
        let choice = ModelChoice { model: &defaults.model, effort: &defaults.reasoning_effort, tier };
        let settings = self.choose(base, choice, config)?;
        named.take(choice, &settings);
        Ok((settings, named))
    }

    fn config_of(&self, id: &Id) -> &UserConfig {
        self.threads.get(id).map_or(&self.catalog.config, |thread| &thread.setup.config)
    }

    pub fn check_send(&self, id: &Id, options: &SendOptions) -> Result<()> {
        self.check_loaded(id)?;
        self.check_send_options(id, options)
    }

    pub(super) fn check_send_options(&self, id: &Id, options: &SendOptions) -> Result<()> {
        self.choose(self.settings(id), send_choice(options), self.config_of(id))?;
        check_attachments(options.attachments.as_deref().unwrap_or_default())?;
        let enabled = &self.view(id).skills;
        let mut skills = options.skills.iter().flatten();
        match skills.find(|asked| !enabled.iter().any(|it| (&it.name, &it.path) == (&asked.name, &asked.path))) {
            Some(skill) => {
                Err(Error::invalid(format!("skills: no enabled skill `{}` is at {}", skill.name, skill.path)))
            }
            None => Ok(()),
        }
    }

    /// The members of `turn/start` other than its input.
    pub(super) fn turn_settings(&mut self, id: &Id, options: &SendOptions) -> Json {
        // A queued prompt was checked against the catalog of its day; now the server may judge.
        let chosen = self.choose(self.settings(id), send_choice(options), self.config_of(id));
        let mut settings = chosen.unwrap_or_else(|_| self.settings(id));
        settings.plan_mode = options.plan_mode.unwrap_or(settings.plan_mode);
        let mut params = self.settings_params(id, &settings);
        let surface_options = self.options.clone();
        let setup = &mut self.thread(id).setup;
        setup.named.take(send_choice(options), &settings);
        // The server keeps a turn's value for later ones, so each turn names its own.
        params["summary"] = json!(options.reasoning_summary.unwrap_or(setup.reasoning_summary(&surface_options)));
        params
    }

    fn settings_params(&self, id: &Id, settings: &SettingsChanged) -> Json {
        let (model, effort) = (self.model_name(settings), &settings.selected_reasoning_effort);
        let mode = model.as_ref().map(|model| {
            json!({
                "mode": if settings.plan_mode { "plan" } else { "default" },
                "settings": { "model": model, "reasoning_effort": effort, "developer_instructions": null },
            })
        });
        let mut params =
            compact(json!({ "threadId": id, "model": model, "effort": effort, "collaborationMode": mode }));
        if settings.selected_service_tier.is_some() || self.view(id).selected_service_tier.is_some() {
            params["serviceTier"] = json!(settings.selected_service_tier);
        }
        params
    }

    /// The model settings and plan mode after a change.
    fn changed(&self, old: &Snapshot, change: &ConversationSettings, config: &UserConfig) -> Result<SettingsChanged> {
        let (models, old) = (&self.store.surface().models, settings_in(old));
        if let Some(id) = change.model_id.as_deref().map(str::trim)
            && !models.iter().any(|model| model.id == id)
            && !self.may_be_unlisted(id, &old, config)
        {
            return Err(not_listed("modelId", id, models.iter().map(|model| &model.id)));
        }
        let settings = self.choose(old, change_choice(change), config)?;
        Ok(SettingsChanged { plan_mode: change.plan_mode.unwrap_or(settings.plan_mode), ..settings })
    }

    pub fn update_default_settings(&mut self, change: &ConversationSettings) -> Result<()> {
        let surface = self.store.surface();
        let mut settings = self.changed(surface, change, &self.catalog.config)?;
        change.approval_preset.map(|preset| check_offered(preset, &surface.approval_presets)).transpose()?;
        settings.approval_preset = change.approval_preset.or(settings.approval_preset);
        if settings != settings_in(surface) {
            self.emit_surface(Payload::SurfaceSettingsChanged(settings.into()));
        }
        Ok(())
    }

    pub fn update_settings(&mut self, id: &Id, change: ConversationSettings) -> Result<Pending<()>> {
        self.send_settings(id, change, true)
    }

    /// Sets what a start, fork or resume cannot.
    pub fn complete_settings(&mut self, id: &Id, effort: Option<String>, plan_mode: bool) -> Result<Pending<()>> {
        let change =
            ConversationSettings { reasoning_effort: effort, plan_mode: Some(plan_mode), ..Default::default() };
        self.send_settings(id, change, false)
    }

    fn send_settings(&mut self, id: &Id, change: ConversationSettings, is_hosts: bool) -> Result<Pending<()>> {
        self.check_loaded(id)?;
        let settings = self.changed(self.view(id), &change, self.config_of(id))?;
        let access = change.approval_preset.map(|preset| {
            check_offered(preset, &self.view(id).approval_presets)?;
            let choice = Choice::own_preset(preset);
            self.setup(id).update_to(&choice).map(|access| (choice, access))
        });
        let mut params = self.settings_params(id, &settings);
        if change.model_id.is_none() && change.reasoning_effort.is_none() && change.plan_mode.is_none() {
            params = json!({ "threadId": id });
        }
        if change.service_tier.is_some() {
            params["serviceTier"] = json!(settings.selected_service_tier);
        }
        let own = id.clone();
        Ok(self.update_thread(id, params, access.transpose()?, move |engine, result| {
            result?;
            if is_hosts {
                engine.thread(&own).setup.named.take(change_choice(&change), &settings);
            }
            // Laid over the present settings, so that two updates in flight do not undo each other.
            if let Ok(settings) = engine.changed(engine.view(&own), &change, engine.config_of(&own)) {
                engine.publish_settings(&own, settings);
            }
            Ok(())
        }))
    }

    pub(super) fn publish_settings(&mut self, id: &Id, settings: SettingsChanged) {
        if settings != self.settings(id) {
            self.emit(id, Payload::ConversationSettingsChanged(settings.into()));
        }
    }

    /// Sends a request whose response holds the conversation's goal, or none.
    pub fn request_goal(&mut self, id: &Id, method: &'static str, params: Json) -> Pending<()> {
        let id = id.clone();
        self.request(method, params, move |engine, response| {
            let goal = json::decode(response?["goal"].clone()).map_err(|cause| unreadable(method, cause))?;
            if engine.is_loaded(&id) {
                engine.publish_goal(&id, None, goal);
            }
            Ok(())
        })
    }

    pub(super) fn on_goal(&mut self, id: &Id, params: &Json) {
        match json::decode(params["goal"].clone()) {
            Ok(goal) => self.publish_goal(id, id_at(params, "turnId"), goal),
            Err(_) => self.malformed("thread/goal/updated"),
        }
    }

    pub(super) fn publish_goal(&mut self, id: &Id, turn: Option<Id>, goal: Option<Goal>) {
        if goal != self.view(id).goal {
            self.publish(Some(id.clone()), turn, Payload::ConversationGoalChanged(GoalChanged { goal }.into()));
        }
    }
}

fn change_choice(change: &ConversationSettings) -> ModelChoice<'_> {
    ModelChoice { model: &change.model_id, effort: &change.reasoning_effort, tier: &change.service_tier }
}

fn send_choice(options: &SendOptions) -> ModelChoice<'_> {
    ModelChoice { model: &options.model, effort: &options.reasoning_effort, tier: &options.service_tier }
}

pub(crate) fn check_attachments(attachments: &[Attachment]) -> Result<()> {
    // The server may be a unix machine reached from Windows.
    let is_usable = |path: &Path| path.to_str().is_some_and(|text| path.is_absolute() || text.starts_with('/'));
    match attachments.iter().find(|attachment| !is_usable(&attachment.path)) {
        Some(it) => Err(Error::invalid(format!("attachments: {} is not an absolute UTF-8 path", it.path.display()))),
        None => Ok(()),
    }
}
