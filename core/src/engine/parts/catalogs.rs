//! The catalogs of models and plugins, those of each working directory, and the surface's own settings.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Conversations, Models, check_offered, settings_in};
use crate::engine::Job;
use crate::engine::context::Context;
use crate::model::*;
use crate::protocol::{self, InstalledPlugins, ListPlugins, UserConfig};

const DIRECTORIES_KEPT: usize = 256;
const ICONS_KEPT: usize = 256;

#[derive(Default)]
pub(crate) struct Catalogs {
    start_up: StartUp,
    /// The user's settings for the surface's directory.
    config: Arc<UserConfig>,
    /// The user's settings turn on the feature that this library turns on too, so the warning about it is for them.
    user_wants_own_feature: bool,
    /// By directory; `None` is the server's own.
    directories: HashMap<Option<String>, DirectoryCatalog>,
    plugin_directories: BTreeSet<String>,
    plugins_epoch: u64,
    /// The data URL of each icon file that was read, or `None` for one that cannot be used.
    icons: HashMap<String, Option<String>>,
}

/// How far the start-up loads are for the present account.
#[derive(Default, PartialEq)]
enum StartUp {
    #[default]
    NotBegun,
    Begun,
    Done,
}

#[derive(Clone)]
pub(crate) struct DirectoryCatalog {
    pub skills: SkillsChanged,
    pub permissions: PermissionsChanged,
    /// Why the permissions are empty, if they could not be read.
    pub failure: Option<Error>,
}

pub(crate) struct CatalogsMut<'a> {
    own: &'a mut Catalogs,
    conversations: &'a Conversations,
    cx: &'a mut Context,
}

impl<'a> CatalogsMut<'a> {
    pub fn new(own: &'a mut Catalogs, conversations: &'a Conversations, cx: &'a mut Context) -> Self {
        Self { own, conversations, cx }
    }

    pub fn has_begun_loading(&self) -> bool {
        self.own.start_up != StartUp::NotBegun
    }

    /// Notes that the start-up loads are running, and says whether they have yet to succeed for this account.
    pub fn begin_loading(&mut self) -> bool {
        let is_first = self.own.start_up != StartUp::Done;
        if is_first {
            self.own.start_up = StartUp::Begun;
        }
        is_first
    }

    /// Returns whether this was their first success for this account.
    pub fn end_loading(&mut self) -> bool {
        std::mem::replace(&mut self.own.start_up, StartUp::Done) != StartUp::Done
    }

    pub fn set_surface_config(&mut self, config: Arc<UserConfig>) {
        self.own.config = config;
    }

    /// Takes what the user's settings for any directory say of the whole server.
    pub fn note_config(&mut self, config: &UserConfig) {
        self.own.user_wants_own_feature = config.wants_own_feature;
    }

    /// A warning of the server's, unless it is only about the feature that this library turned on.
    pub fn users_warning(&self, warning: String) -> Option<String> {
        let is_ours = match self.cx.options.transport.as_ref() {
            Some(TransportOptions::Stdio(stdio)) => {
                let mut overrides = stdio.config_overrides.iter().flatten();
                !self.own.user_wants_own_feature && !overrides.any(|setting| setting.contains(protocol::OWN_FEATURE))
            }
            _ => false,
        };
        if is_ours { protocol::without_own_feature(&warning) } else { Some(warning) }
    }

    pub fn update_default_settings(&mut self, change: &ConversationSettings) -> Result<()> {
        if change.access.is_some() {
            return Err(Error::invalid("access is a setting of one conversation; the default takes approvalPreset"));
        }
        let surface = self.cx.surface();
        let mut settings = Models(&surface.models).changed(surface, change, &self.own.config)?;
        change.approval_preset.map(|preset| check_offered(preset, &surface.approval_presets)).transpose()?;
        settings.approval_preset = change.approval_preset.or(settings.approval_preset);
        if settings != settings_in(surface) {
            self.cx.events.emit_surface(Payload::SurfaceSettingsChanged(settings.into()));
        }
        Ok(())
    }

    /// Tells why a catalog, or one of its entries, is missing. The loss of the link has events of its own.
    pub fn report_failure(&mut self, reason: &str) {
        if self.cx.link.is_up() {
            self.cx.events.warn("catalog_failed", protocol::redact(reason, &[]));
        }
    }

    pub fn publish_models(&mut self, models: Vec<Model>, status: CatalogStatus) {
        self.cx.events.emit_surface(Payload::CatalogModelsChanged(ModelsChanged { models, status }.into()));
    }

    pub fn directory(&self, cwd: &Option<String>) -> Option<DirectoryCatalog> {
        self.own.directories.get(cwd).cloned()
    }

    pub fn remember_directory(&mut self, catalog: DirectoryCatalog) {
        if self.own.directories.len() >= DIRECTORIES_KEPT {
            self.forget_directories();
        }
        self.own.directories.insert(catalog.skills.cwd.clone(), catalog);
    }

    pub fn forget_directories(&mut self) {
        self.own.directories.clear();
        self.forget_icons();
    }

    pub fn icon(&self, path: &str) -> Option<Option<String>> {
        self.own.icons.get(path).cloned()
    }

    pub fn remember_icon(&mut self, path: &str, url: Option<String>) {
        if self.own.icons.len() >= ICONS_KEPT {
            self.forget_icons();
        }
        self.own.icons.insert(path.into(), url);
    }

    pub fn forget_icons(&mut self) {
        self.own.icons.clear();
    }

    pub fn publish_directory(&mut self, id: &Id, catalog: DirectoryCatalog) {
        if self.conversations.peek(id).presence.is_loaded() {
            self.cx.scope(id).emit(Payload::ConversationSkillsChanged(catalog.skills.into()));
            self.publish_permissions(id, catalog.permissions);
        }
    }

    pub fn publish_permissions(&mut self, id: &Id, permissions: PermissionsChanged) {
        if self.conversations.peek(id).presence.is_loaded() {
            self.cx.scope(id).emit(Payload::ConversationPermissionsChanged(permissions.into()));
        }
    }

    /// `listed` is the directory as the server resolved it.
    pub fn publish_skills(&mut self, changed: SkillsChanged, listed: Option<&str>) {
        let listed = listed.or(changed.cwd.as_deref());
        for (cwd, catalog) in &mut self.own.directories {
            if *cwd == changed.cwd || cwd.as_deref() == listed {
                catalog.skills = SkillsChanged { cwd: cwd.clone(), ..changed.clone() };
            }
        }
        for id in self.conversations.loaded_in(listed.unwrap_or_default()) {
            let own = SkillsChanged { cwd: listed.map(String::from), ..changed.clone() };
            self.cx.scope(&id).emit(Payload::ConversationSkillsChanged(own.into()));
        }
        self.cx.events.emit_surface(Payload::CatalogSkillsChanged(changed.into()));
    }

    pub fn load_plugins_if_directories_changed(&mut self) {
        if self.cx.link.is_ready() && !self.conversations.loaded_directories().is_subset(&self.own.plugin_directories) {
            self.load_plugins();
        }
    }

    /// Runs in the background.
    pub fn load_plugins(&mut self) {
        let mut directories = self.conversations.loaded_directories();
        directories.extend(self.cx.options.cwd_text());
        let request = ListPlugins { cwds: directories.iter().filter(|cwd| !cwd.is_empty()).cloned().collect() };
        let epoch = self.cx.next_epoch();
        (self.own.plugin_directories, self.own.plugins_epoch) = (directories, epoch);
        self.publish_plugins(None, CatalogStatus::Loading);
        self.cx.submit(request, move |engine, response| match response {
            Ok(plugins) if engine.cx.options.catalog_icons == Some(true) => {
                engine.cx.jobs.push(Job::FinishPlugins(epoch, plugins.into()));
            }
            response => engine.catalogs().take_plugins(epoch, response),
        });
    }

    pub fn take_plugins(&mut self, epoch: u64, response: Result<InstalledPlugins>) {
        match response {
            _ if self.own.plugins_epoch != epoch || self.cx.link.is_closed() => {}
            Ok(response) => {
                response.errors().for_each(|reason| self.report_failure(&reason));
                self.publish_plugins(Some(response.plugins()), CatalogStatus::Loaded);
            }
            Err(error) => {
                self.report_failure(&error.message);
                self.publish_plugins(None, CatalogStatus::Error);
            }
        }
    }

    /// `None` keeps the old list.
    fn publish_plugins(&mut self, plugins: Option<Vec<Plugin>>, status: CatalogStatus) {
        let plugins = plugins.unwrap_or_else(|| self.cx.surface().plugins.clone());
        self.cx.events.emit_surface(Payload::CatalogPluginsChanged(PluginsChanged { plugins, status }.into()));
    }

    pub fn clear(&mut self) {
        *self.own = Catalogs { user_wants_own_feature: self.own.user_wants_own_feature, ..Catalogs::default() };
        let (cwd, status) = (self.cx.options.cwd_text(), CatalogStatus::NotLoaded);
        self.publish_models(Vec::new(), status);
        self.publish_plugins(Some(Vec::new()), status);
        self.publish_skills(SkillsChanged { cwd: cwd.clone(), skills: Vec::new(), status }, None);
        let permissions = PermissionsChanged { cwd, permission_profiles: Vec::new(), approval_presets: Vec::new() };
        self.cx.events.emit_surface(Payload::CatalogPermissionsChanged(permissions.into()));
    }
}
