//! What a conversation was opened with, and what the server has confirmed of it.

use std::sync::Arc;
use std::time::Duration;

use super::Reading;
use super::turn_access::TurnAccesses;
use crate::engine::context::{Alarm, Scope, Timer};
use crate::engine::parts::{Access, Choice, ModelChoice, Models, NamedModel, settings_in};
use crate::engine::{Engine, invalid_state};
use crate::model::*;
use crate::protocol::{ModelSettings, ReportedAccess, StartTurn, ThreadSettings, UpdateSettings, UserConfig};

/// The server accepts new settings first, and says what it made of them a moment later.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Settings {
    cwd: String,
    host: HostOptions,
    setup: Setup,
    /// The server's last word on the conversation's access.
    confirmed_access: ReportedAccess,
    provider: Option<String>,
    /// The settings of a new conversation, held back until the conversation has its access.
    unpublished: Option<SettingsChanged>,
    updates_in_flight: u32,
    /// Updates that the server has accepted, and whose access it has yet to confirm.
    unconfirmed: Vec<(Access, Alarm, AfterUpdate)>,
    turn_accesses: TurnAccesses,
}

pub(crate) type AfterUpdate = Box<dyn FnOnce(&mut Engine, Result<()>) + Send>;

/// What the host gave for a conversation that must be given to the server again on each resume.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct HostOptions {
    pub mcp_servers: Option<Vec<McpServer>>,
    pub extension_context: Option<Json>,
    pub tools: Option<OwnTools>,
    pub loading_strategy: Option<LoadingStrategy>,
    pub checkpoints: Option<bool>,
    pub history_items_view: Option<HistoryItemsView>,
    pub content_by_reference: Option<bool>,
}

/// The tools of one conversation. They are the host's code, so the engine only keeps them.
#[derive(Clone)]
pub(crate) struct OwnTools(pub Arc<dyn std::any::Any + Send + Sync>);

impl PartialEq for OwnTools {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The server forgets most of this when it unloads the conversation, so it outlasts both the link and `forget`.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// `None` for a conversation that was already running for someone else, whose access is theirs to decide.
    pub choice: Option<Choice>,
    /// The instructions and settings of the call that created the conversation.
    pub own_config: ConversationConfig,
    /// The whole `config` that the host gave at the last opening, with what its hooks added.
    pub overrides: JsonObject,
    pub reasoning_summary: Option<ReasoningSummary>,
    pub named: NamedModel,
    /// The user's settings for the conversation's directory, as last read.
    pub config: Arc<UserConfig>,
    /// The profiles that the server's thread was given. The thread takes no others until it is loaded again.
    pub derived_profiles: JsonObject,
}

impl HostOptions {
    pub fn reading(&self, surface: &SurfaceOptions) -> Reading {
        Reading {
            strategy: self.loading_strategy.or(surface.loading_strategy).unwrap_or_default(),
            view: self.history_items_view.or(surface.history_items_view).unwrap_or_default(),
            by_reference: self.content_by_reference.or(surface.content_by_reference).unwrap_or_default(),
        }
    }

    pub fn with(self, options: LoadOptions) -> Self {
        Self {
            mcp_servers: options.mcp_servers.or(self.mcp_servers),
            extension_context: options.extension_context.or(self.extension_context),
            tools: self.tools,
            loading_strategy: options.loading_strategy.or(self.loading_strategy),
            checkpoints: options.checkpoints.or(self.checkpoints),
            history_items_view: options.history_items_view.or(self.history_items_view),
            content_by_reference: options.content_by_reference.or(self.content_by_reference),
        }
    }
}

impl Setup {
    /// The access for `choice`, as a thread that is loaded can take it.
    pub(in crate::engine) fn update_to(&self, choice: &Choice) -> Result<Access> {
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

impl Settings {
    pub(super) fn forgotten(self) -> Self {
        Self { cwd: self.cwd, setup: self.setup, turn_accesses: self.turn_accesses, ..Self::default() }
    }

    pub fn cwd(&self) -> &str {
        &self.cwd
    }

    pub fn set_cwd(&mut self, cwd: &str) {
        cwd.clone_into(&mut self.cwd);
    }

    pub fn move_to(&mut self, cwd: String, config: Arc<UserConfig>) {
        (self.cwd, self.setup.config) = (cwd, config);
    }

    pub fn host(&self) -> &HostOptions {
        &self.host
    }

    pub fn set_host(&mut self, host: HostOptions) {
        self.host = host;
    }

    pub fn load_lazily(&mut self) {
        self.host.loading_strategy = Some(LoadingStrategy::Lazy);
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn set_setup(&mut self, setup: Setup) {
        self.setup = setup;
    }

    pub fn choose_access(&mut self, choice: Choice) {
        self.setup.choice = Some(choice);
    }

    /// The conversation's own access. That of one which another client runs is what the server reports.
    pub fn own_choice(&self) -> Choice {
        let choice = self.setup.choice.clone().or_else(|| Choice::exactly(&self.confirmed_access));
        choice.unwrap_or_else(|| Choice::modes(None, None))
    }

    /// What the option `access` makes of a choice, if the loaded conversation can take that.
    pub fn changed_access(&self, view: &Snapshot, base: Choice, options: &AccessOptions) -> Result<(Choice, Access)> {
        if let Some(id) = &options.profile {
            let listed = view.permission_profiles.iter().find(|profile| profile.id == *id);
            if !listed.map_or_else(|| self.setup.config.defines_profile(id), |profile| profile.allowed) {
                return Err(Error::invalid(format!("access.profile `{id}` is not offered here")));
            }
        }
        let choice = base.checked_with(options, &self.setup.config)?;
        self.setup.update_to(&choice).map(|access| (choice, access))
    }

    /// Notes the model settings that a call of the host's named.
    pub fn note_named(&mut self, choice: ModelChoice<'_>, settings: &SettingsChanged) {
        self.setup.named.take(choice, settings);
    }

    pub fn confirmed_access(&self) -> &ReportedAccess {
        &self.confirmed_access
    }

    pub fn provider(&self) -> Option<&str> {
        self.provider.as_deref()
    }

    pub fn hold_back(&mut self, settings: SettingsChanged) {
        self.unpublished = Some(settings);
    }

    pub fn take_held_back(&mut self) -> Option<SettingsChanged> {
        self.unpublished.take()
    }

    /// The request for a turn with these options, with no input yet.
    pub fn turn_request(&mut self, scope: &Scope<'_>, options: &SendOptions) -> StartTurn {
        // A queued prompt was checked against the catalog of its day; now the server may judge.
        let chosen =
            Models(&scope.cx.surface().models).choose(settings_in(scope.view()), options.into(), &self.setup.config);
        let mut settings = chosen.unwrap_or_else(|_| settings_in(scope.view()));
        settings.plan_mode = options.plan_mode.unwrap_or(settings.plan_mode);
        let model = model_settings(scope, &settings);
        self.note_named(options.into(), &settings);
        // The server keeps a turn's value for later ones, so each turn names its own.
        let summary = Some(options.reasoning_summary.unwrap_or(self.setup.reasoning_summary(&scope.cx.options)));
        let mut request = StartTurn { thread_id: scope.id.clone(), summary, model, ..StartTurn::default() };
        self.add_turn_access(&mut request, options.access.as_ref());
        request
    }

    /// Names a turn's access if it has its own, or if an earlier turn's may still be in force.
    fn add_turn_access(&mut self, request: &mut StartTurn, options: Option<&AccessOptions>) {
        // The server may hold further workspace roots from an earlier opening. Only a turn can drop them.
        if options.is_some_and(|it| it.writable_roots.is_some())
            || self.setup.choice.as_ref().is_some_and(Choice::names_roots)
        {
            request.runtime_workspace_roots = Some(vec![self.cwd.clone()]);
        }
        if options.is_none() && self.turn_accesses.is_empty() {
            return;
        }
        let (own, config) = (self.own_choice(), &self.setup.config);
        let access =
            options.map_or_else(|| own.access(config), |options| own.clone().with(options, config).access(config));
        access.add_to_turn(request);
        self.turn_accesses.add(access);
        self.setup.choice = Some(own);
    }

    pub fn note_start_answered(&mut self) {
        self.turn_accesses.note_start_answered();
    }

    /// If it is time to give the conversation its own access again: that access, and the argument for `end_restoring`.
    pub fn begin_restoring(&mut self) -> Option<((Choice, Access), usize)> {
        // An update in flight may change what the conversation's own access is.
        let count = if self.updates_in_flight == 0 { self.turn_accesses.begin_restoring() } else { 0 };
        let choice = (count > 0).then(|| self.own_choice())?;
        let access = choice.access(&self.setup.config);
        Some(((choice, access), count))
    }

    pub fn end_restoring(&mut self, count: usize) {
        self.turn_accesses.end_restoring(count);
    }

    /// Shows the server's last word on the conversation's access, unless that may be about one turn's.
    pub fn publish_access(&self, scope: &mut Scope<'_>) {
        if self.turn_accesses.is_empty() {
            let (approval_preset, access) = (self.confirmed_access.preset(), self.confirmed_access.in_force());
            publish_settings(scope, SettingsChanged { approval_preset, access, ..settings_in(scope.view()) });
        }
    }

    /// The model settings and plan mode after a change.
    pub fn changed(&self, scope: &Scope<'_>, change: &ConversationSettings) -> Result<SettingsChanged> {
        Models(&scope.cx.surface().models).changed(scope.view(), change, &self.setup.config)
    }

    /// The request, with no access yet, for a change that leads to `settings`.
    pub fn update_request(
        &self,
        scope: &Scope<'_>,
        change: &ConversationSettings,
        settings: &SettingsChanged,
    ) -> UpdateSettings {
        let mut request = UpdateSettings::of(scope.id);
        if change.model_id.is_some() || change.reasoning_effort.is_some() || change.plan_mode.is_some() {
            request.model = model_settings(scope, settings);
        }
        if change.service_tier.is_some() {
            request.model.service_tier = Some(settings.selected_service_tier.clone());
        }
        request
    }

    pub fn begin_update(&mut self) {
        self.updates_in_flight += 1;
    }

    pub fn end_update(&mut self) {
        self.updates_in_flight = self.updates_in_flight.saturating_sub(1);
    }

    /// Keeps `then` until the server confirms the access, or gives it back if the access is in force already.
    pub fn await_confirmation(
        &mut self,
        scope: &mut Scope<'_>,
        access: Access,
        then: AfterUpdate,
    ) -> Option<AfterUpdate> {
        if access.is_confirmed(&self.confirmed_access) && self.unconfirmed.is_empty() {
            return Some(then);
        }
        let alarm = scope.cx.clock.set(CONFIRMATION_TIMEOUT, Timer::Unconfirmed(scope.id.clone()));
        self.unconfirmed.push((access, alarm, then));
        None
    }

    /// Gives back all that waits for a confirmation.
    pub fn stop_awaiting(&mut self, scope: &mut Scope<'_>) -> Vec<AfterUpdate> {
        self.release(scope, self.unconfirmed.len())
    }

    fn release(&mut self, scope: &mut Scope<'_>, count: usize) -> Vec<AfterUpdate> {
        let released = self.unconfirmed.drain(..count).inspect(|(_, alarm, _)| scope.cx.clock.cancel(alarm));
        released.map(|(.., then)| then).collect()
    }

    /// Reads a start, resume or fork response, or a thread's settings.
    pub fn confirm(&mut self, scope: &Scope<'_>, wire: &ThreadSettings) -> SettingsChanged {
        let access = wire.access();
        if access.in_force().is_some() {
            self.confirmed_access = access;
        }
        self.provider = wire.model_provider.clone().or(self.provider.take());
        self.cwd = wire.cwd.clone().unwrap_or(std::mem::take(&mut self.cwd));
        let (models, old) = (Models(&scope.cx.surface().models), settings_in(scope.view()));
        let model = wire.model.clone().map(|name| models.find(&name).map_or(name, |model| model.id.clone()));
        SettingsChanged {
            approval_preset: self.confirmed_access.preset(),
            selected_model_id: model.or(old.selected_model_id),
            selected_reasoning_effort: wire.effort(),
            selected_service_tier: wire.service_tier.clone(),
            plan_mode: wire.plan_mode().unwrap_or(old.plan_mode),
            access: self.confirmed_access.in_force(),
        }
    }

    /// Takes the server's word on the thread's settings, and gives back what waited for that word.
    pub fn on_updated(&mut self, scope: &mut Scope<'_>, wire: &ThreadSettings) -> Vec<AfterUpdate> {
        let before = self.confirmed_access.clone();
        let (mut settings, reported) = (self.confirm(scope, wire), &wire.access());
        let answered = self.unconfirmed.iter().rposition(|(access, ..)| access.is_confirmed(reported));
        if answered.is_none() && self.turn_accesses.explains(reported) {
            (settings.approval_preset, settings.access) = (scope.view().approval_preset, scope.view().access.clone());
        }
        // A change by a raw request or by another client must outlast a reconnect too.
        if self.confirmed_access != before
            && self.updates_in_flight == 0
            && self.turn_accesses.is_empty()
            && self.unconfirmed.is_empty()
            && self.setup.choice.as_ref().is_some_and(|choice| !choice.access(&self.setup.config).is_in_force(reported))
        {
            self.setup.choice = Choice::exactly(reported);
        }
        match &mut self.unpublished {
            Some(unpublished) => *unpublished = settings,
            None if answered.is_some() => scope.with_origin(Origin::Action, |scope| publish_settings(scope, settings)),
            None => publish_settings(scope, settings),
        }
        self.release(scope, answered.map_or(0, |last| last + 1))
    }
}

fn model_settings(scope: &Scope<'_>, settings: &SettingsChanged) -> ModelSettings {
    let model = Models(&scope.cx.surface().models).server_name(settings);
    let names_tier = settings.selected_service_tier.is_some() || scope.view().selected_service_tier.is_some();
    ModelSettings {
        service_tier: names_tier.then(|| settings.selected_service_tier.clone()),
        ..ModelSettings::new(model, settings.selected_reasoning_effort.clone(), settings.plan_mode)
    }
}

pub(crate) fn publish_settings(scope: &mut Scope<'_>, settings: SettingsChanged) {
    if settings != settings_in(scope.view()) {
        scope.emit(Payload::ConversationSettingsChanged(settings.into()));
    }
}

pub(crate) fn publish_goal(scope: &mut Scope<'_>, turn: Option<Id>, goal: Option<Goal>) {
    if goal != scope.view().goal {
        scope.publish(turn, Payload::ConversationGoalChanged(GoalChanged { goal }.into()));
    }
}
