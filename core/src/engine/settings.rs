//! A conversation's model settings and goal, and the checks of what the host asks for.

use std::path::Path;

use serde_json::json;

use super::access::check_offered;
use super::{Access, Engine, Pending, compact, id_at, text_at, unreadable};
use crate::model::*;
use crate::project;

/// The model settings that a call names. For a tier, `Some(None)` clears it.
#[derive(Clone, Copy)]
pub(crate) struct ModelChoice<'a> {
    pub model: &'a Option<String>,
    pub effort: &'a Option<String>,
    pub tier: &'a Option<Option<String>>,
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

    fn model(&self, id_or_name: &str) -> Option<&Model> {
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
    pub fn choose(&self, mut settings: SettingsChanged, choice: ModelChoice<'_>) -> Result<SettingsChanged> {
        let models = &self.store.surface().models;
        let old_model = settings.selected_model_id.clone();
        if let Some(name) = choice.model.as_deref().map(str::trim) {
            settings.selected_model_id = Some(match self.model(name) {
                Some(model) => model.id.clone(),
                None if models.is_empty() && !name.is_empty() => name.into(),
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

    /// The model settings of a new conversation, before its own options.
    pub fn default_settings(&self) -> Result<SettingsChanged> {
        let surface = self.store.surface();
        let base = match &surface.active_conversation_id {
            Some(selected) => self.settings(selected),
            None if surface.selected_model_id.is_some() => return Ok(settings_in(surface)),
            None => settings_in(surface),
        };
        let plan_mode = surface.active_conversation_id.is_none() && base.plan_mode;
        let defaults = self.options.conversation_defaults.clone().unwrap_or_default();
        let tier = &defaults.service_tier.map(Some);
        let choice = ModelChoice { model: &defaults.model, effort: &defaults.reasoning_effort, tier };
        self.choose(SettingsChanged { plan_mode, ..base }, choice)
    }

    pub fn check_send(&self, id: &Id, options: &SendOptions) -> Result<()> {
        self.check_loaded(id)?;
        self.check_send_options(id, options)
    }

    pub(super) fn check_send_options(&self, id: &Id, options: &SendOptions) -> Result<()> {
        self.choose(self.settings(id), send_choice(options))?;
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
    pub(super) fn turn_settings(&self, id: &Id, options: &SendOptions) -> Json {
        // A queued prompt was checked against the catalog of its day; now the server may judge.
        let mut settings = self.choose(self.settings(id), send_choice(options)).unwrap_or_else(|_| self.settings(id));
        settings.plan_mode = options.plan_mode.unwrap_or(settings.plan_mode);
        self.settings_params(id, &settings)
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

    fn changed(&self, old: &Snapshot, change: &ConversationSettings) -> Result<SettingsChanged> {
        let models = &self.store.surface().models;
        if let Some(id) = change.model_id.as_deref().map(str::trim)
            && !models.is_empty()
            && !models.iter().any(|model| model.id == id)
        {
            return Err(not_listed("modelId", id, models.iter().map(|model| &model.id)));
        }
        change.approval_preset.map(|preset| check_offered(preset, &old.approval_presets)).transpose()?;
        let choice =
            ModelChoice { model: &change.model_id, effort: &change.reasoning_effort, tier: &change.service_tier };
        let settings = self.choose(settings_in(old), choice)?;
        Ok(SettingsChanged {
            approval_preset: change.approval_preset.or(settings.approval_preset),
            plan_mode: change.plan_mode.unwrap_or(settings.plan_mode),
            ..settings
        })
    }

    pub fn update_default_settings(&mut self, change: &ConversationSettings) -> Result<()> {
        let settings = self.changed(self.store.surface(), change)?;
        if settings != settings_in(self.store.surface()) {
            self.emit_surface(Payload::SurfaceSettingsChanged(settings.into()));
        }
        Ok(())
    }

    pub fn update_settings(&mut self, id: &Id, change: ConversationSettings) -> Result<Pending<()>> {
        self.check_loaded(id)?;
        let settings = self.changed(self.view(id), &change)?;
        let mut params = self.settings_params(id, &settings);
        if change.model_id.is_none() && change.reasoning_effort.is_none() && change.plan_mode.is_none() {
            params = json!({ "threadId": id });
        }
        if change.service_tier.is_some() {
            params["serviceTier"] = json!(settings.selected_service_tier);
        }
        let access = change.approval_preset.map(Access::preset);
        access.as_ref().inspect(|access| access.add_to(&mut params));
        let id = id.clone();
        Ok(self.request("thread/settings/update", params, move |engine, response| {
            response?;
            engine.check_loaded(&id)?;
            if access.is_some() {
                let thread = engine.thread(&id);
                (thread.access, thread.has_raw_modes) = (access, false);
            }
            // Laid over the present settings, so that two updates in flight do not undo each other.
            let settings = engine.changed(engine.view(&id), &change).unwrap_or(settings);
            engine.publish_settings(&id, settings);
            Ok(())
        }))
    }

    pub(super) fn publish_settings(&mut self, id: &Id, settings: SettingsChanged) {
        if settings != self.settings(id) {
            self.emit(id, Payload::ConversationSettingsChanged(settings.into()));
        }
    }

    /// Reads a start, resume or fork response, or a thread's settings.
    pub(super) fn confirm_settings(&mut self, id: &Id, wire: &Json) -> SettingsChanged {
        let thread = self.thread(id);
        thread.access = Access::confirmed(wire).or(thread.access.take());
        thread.cwd = text_at(wire, "cwd").unwrap_or(std::mem::take(&mut thread.cwd));
        let old = self.settings(id);
        let model = text_at(wire, "model").map(|name| self.model(&name).map_or(name, |model| model.id.clone()));
        SettingsChanged {
            approval_preset: project::recognized_preset(wire).or(old.approval_preset),
            selected_model_id: model.or(old.selected_model_id),
            selected_reasoning_effort: text_at(wire, "reasoningEffort").or(text_at(wire, "effort")),
            selected_service_tier: text_at(wire, "serviceTier"),
            plan_mode: wire["collaborationMode"]["mode"].as_str().map_or(old.plan_mode, |mode| mode == "plan"),
            access: old.access,
        }
    }

    pub(super) fn on_settings(&mut self, id: &Id, params: &Json) {
        if !params["threadSettings"].is_object() {
            return self.malformed("thread/settings/updated");
        }
        let settings = self.confirm_settings(id, &params["threadSettings"]);
        self.publish_settings(id, settings);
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
