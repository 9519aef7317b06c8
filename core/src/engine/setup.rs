//! What a conversation was opened with, and keeping the server to it.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::clock::{Alarm, Timer};
use super::{Access, Choice, Engine, Pending, invalid_state, text_at};
use crate::model::*;
use crate::project::{self, UserConfig};

/// The server accepts new settings first, and says what it made of them a moment later.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(2);

/// The server forgets most of this when it unloads the conversation, so it outlasts both the link and `forget`.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// `None` for a conversation that was already running for someone else, whose access is theirs to decide.
    pub choice: Option<Choice>,
    /// The instructions and settings of the call that created it.
    pub own_config: ConversationConfig,
    /// The whole `config` that the host gave when it was last opened, its hooks' included.
    pub overrides: Json,
    pub reasoning_summary: Option<ReasoningSummary>,
    /// The model settings that the host named, as opposed to those that some directory's config gave.
    pub named: NamedModel,
    /// The user's settings for its directory, as last read.
    pub config: Arc<UserConfig>,
    /// The profiles that the server's thread was given. It takes no others until it is loaded again.
    pub derived_profiles: JsonObject,
}

#[derive(Clone, Default)]
pub(crate) struct NamedModel {
    pub id: Option<String>,
    pub effort: Option<String>,
    pub tier: Option<String>,
}

/// What the server has said of a conversation's settings, and what it has yet to say.
#[derive(Default)]
pub(super) struct Confirmed {
    /// The members of its last word that describe access.
    pub access: Json,
    pub provider: Option<String>,
    /// The settings of a new conversation, held back until it has its access.
    pub unpublished: Option<SettingsChanged>,
    updates_in_flight: u32,
    waiting: Vec<(Access, Alarm, Then)>,
}

type Then = Box<dyn FnOnce(&mut Engine, Result<()>) + Send>;

impl Setup {
    /// The access for `choice`, as a thread that is loaded can take it.
    pub(super) fn update_to(&self, choice: &Choice) -> Result<Access> {
        let access = choice.access(&self.config);
        if access.is_derived() && self.derived_profiles != self.config.derived_profiles() {
            return Err(invalid_state(
                "that directory has another permission profile, which a loaded conversation cannot take at this \
                 level of access; fork the conversation into it",
            ));
        }
        Ok(access)
    }

    pub fn reasoning_summary(&self, options: &SurfaceOptions) -> ReasoningSummary {
        let default = options.conversation_defaults.as_ref().and_then(|defaults| defaults.reasoning_summary);
        self.reasoning_summary.or(default).or(self.config.reasoning_summary).unwrap_or(ReasoningSummary::Auto)
    }
}

impl Engine {
    pub fn setup(&self, id: &str) -> Setup {
        self.threads.get(id).map(|thread| thread.setup.clone()).unwrap_or_default()
    }

    pub fn set_setup(&mut self, id: &Id, setup: Setup) {
        self.thread(id).setup = setup;
    }

    /// What the server last said of the conversation's access, in the form of its responses.
    pub fn confirmed_access(&self, id: &str) -> Json {
        self.threads.get(id).map(|thread| thread.confirmed.access.clone()).unwrap_or_default()
    }

    /// Sends `thread/settings/update`. With `access`, `then` runs once the server has also said that it is in force.
    pub(super) fn update_thread<T: Send + 'static>(
        &mut self,
        id: &Id,
        mut params: Json,
        access: Option<(Choice, Access)>,
        then: impl FnOnce(&mut Engine, Result<()>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (settle, pending) = Pending::channel();
        let then: Then = Box::new(move |engine, result| drop(settle.send(then(engine, result))));
        access.as_ref().inspect(|(_, access)| access.add_to_update(&mut params));
        self.thread(id).confirmed.updates_in_flight += 1;
        let id = id.clone();
        let answered = move |engine: &mut Engine, response: Result<Json>| {
            if let Some(thread) = engine.threads.get_mut(&id) {
                thread.confirmed.updates_in_flight = thread.confirmed.updates_in_flight.saturating_sub(1);
            }
            let result = response.and_then(|_| engine.check_loaded(&id));
            let Some((choice, access)) = access.filter(|_| result.is_ok()) else { return then(engine, result) };
            let thread = engine.thread(&id);
            thread.setup.choice = Some(choice);
            if access.is_in_force(&thread.confirmed.access) && thread.confirmed.waiting.is_empty() {
                return then(engine, Ok(()));
            }
            let alarm = engine.clock.set(CONFIRMATION_TIMEOUT, Timer::Unconfirmed(id.clone()));
            engine.thread(&id).confirmed.waiting.push((access, alarm, then));
        };
        self.submit("thread/settings/update", params, Box::new(answered));
        pending
    }

    /// Gives a conversation that has just been resumed the access that it should have. If that fails it is unloaded,
    /// so that no turn runs with any other.
    pub fn enforce_access(&mut self, id: &Id, choice: Choice) -> Pending<()> {
        let thread = self.thread(id);
        let access = thread.setup.update_to(&choice);
        thread.setup.choice = Some(choice.clone());
        let own = id.clone();
        let then = move |engine: &mut Engine, result: Result<()>| match result {
            // Such a sub-agent takes no prompt from a client either, and has its access from its parent.
            Err(error) if error.message.contains("direct app-server input is not allowed") => Ok(()),
            result => result.inspect_err(|error| engine.unload(&own, error)),
        };
        match access {
            Ok(access) if access.is_in_force(&thread.confirmed.access) => Pending::ready(Ok(())),
            Ok(access) => self.update_thread(id, json!({ "threadId": id }), Some((choice, access)), then),
            Err(error) => Pending::ready(then(self, Err(error))),
        }
    }

    /// Ends the wait for the server's word on new access. What it last confirmed stays in the snapshot.
    pub(super) fn stop_awaiting_access(&mut self, id: &Id, result: Result<()>) {
        let count = self.threads.get(id).map_or(0, |thread| thread.confirmed.waiting.len());
        self.release_waiting(id, count, &result);
    }

    fn release_waiting(&mut self, id: &Id, count: usize, result: &Result<()>) {
        let waiting = self.threads.get_mut(id).map(|thread| thread.confirmed.waiting.drain(..count).collect());
        for (_, alarm, then) in waiting.unwrap_or_else(Vec::new) {
            self.clock.cancel(Some(&alarm));
            self.with_origin(Origin::Action, |engine| then(engine, result.clone()));
        }
    }

    /// Reads a start, resume or fork response, or a thread's settings.
    pub(super) fn confirm_settings(&mut self, id: &Id, wire: &Json) -> SettingsChanged {
        let thread = self.thread(id);
        if project::access_in_force(wire).is_some() {
            thread.confirmed.access = project::access_members(wire);
        }
        thread.confirmed.provider = text_at(wire, "modelProvider").or(thread.confirmed.provider.take());
        thread.cwd = text_at(wire, "cwd").unwrap_or(std::mem::take(&mut thread.cwd));
        let (access, old) = (self.confirmed_access(id), self.settings(id));
        let model = text_at(wire, "model").map(|name| self.model(&name).map_or(name, |model| model.id.clone()));
        SettingsChanged {
            approval_preset: project::recognized_preset(&access),
            selected_model_id: model.or(old.selected_model_id),
            selected_reasoning_effort: text_at(wire, "reasoningEffort").or(text_at(wire, "effort")),
            selected_service_tier: text_at(wire, "serviceTier"),
            plan_mode: wire["collaborationMode"]["mode"].as_str().map_or(old.plan_mode, |mode| mode == "plan"),
            access: project::access_in_force(&access),
        }
    }

    pub(super) fn on_settings(&mut self, id: &Id, params: &Json) {
        let wire = &params["threadSettings"];
        if !wire.is_object() {
            return self.malformed("thread/settings/updated");
        }
        let before = self.confirmed_access(id);
        let settings = self.confirm_settings(id, wire);
        let thread = self.thread(id);
        let (setup, confirmed) = (&mut thread.setup, &mut thread.confirmed);
        let answered = confirmed.waiting.iter().rposition(|(access, ..)| access.is_in_force(wire));
        // A change by a raw request or by another client must outlast a reconnect too.
        if confirmed.access != before
            && confirmed.updates_in_flight == 0
            && confirmed.waiting.is_empty()
            && setup.choice.as_ref().is_some_and(|choice| !choice.access(&setup.config).is_in_force(wire))
        {
            setup.choice = Choice::confirmed(wire);
        }
        match &mut confirmed.unpublished {
            Some(unpublished) => *unpublished = settings,
            None if answered.is_some() => self.with_origin(Origin::Action, |it| it.publish_settings(id, settings)),
            None => self.publish_settings(id, settings),
        }
        self.release_waiting(id, answered.map_or(0, |last| last + 1), &Ok(()));
    }

    pub fn warn_of_ignored_config(&mut self, id: &Id) {
        for folder in self.setup(id).config.ignored_folders.clone() {
            let message = format!(
                "ignored the config, hooks and rules in the .codex folder of {folder}, which the user has not \
                 trusted; see `trustProject`"
            );
            self.warn_about(id, "project_config_ignored", message);
        }
    }

    /// A warning of the server's, unless it is only about the feature that this library turned on.
    pub(super) fn users_warning(&self, warning: String) -> Option<String> {
        let is_ours = match self.options.transport.as_ref() {
            Some(TransportOptions::Stdio(stdio)) => {
                let mut overrides = stdio.config_overrides.iter().flatten();
                !self.user_wants_own_feature && !overrides.any(|setting| setting.contains(project::OWN_FEATURE))
            }
            _ => false,
        };
        if is_ours { project::without_own_feature(&warning) } else { Some(warning) }
    }
}
