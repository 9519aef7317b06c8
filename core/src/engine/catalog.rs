//! The catalogs of models and plugins, and those of each working directory.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde_json::json;

use super::Engine;
use crate::model::*;
use crate::project::{self, UserConfig};

const DIRECTORIES_KEPT: usize = 256;

#[derive(Default)]
pub(super) struct Catalog {
    /// Whether the start-up loads have run for the present account.
    pub has_loaded: bool,
    /// Whether they have also come to their end.
    has_listed: bool,
    /// The user's settings for the surface's directory.
    pub config: Arc<UserConfig>,
    /// By directory; `None` is the server's own.
    directories: HashMap<Option<String>, DirectoryCatalog>,
    plugin_directories: BTreeSet<String>,
    plugins_epoch: u64,
}

#[derive(Clone)]
pub(crate) struct DirectoryCatalog {
    pub skills: SkillsChanged,
    pub permissions: PermissionsChanged,
    /// Why the permissions are empty, if they could not be read.
    pub failure: Option<Error>,
}

impl Engine {
    /// Notes that the start-up loads are running, and says whether they have yet to succeed for this account.
    pub fn begin_loading_catalogs(&mut self) -> bool {
        self.catalog.has_loaded = true;
        !self.catalog.has_listed
    }

    pub fn end_loading_catalogs(&mut self) {
        self.awaits_selection |= !std::mem::replace(&mut self.catalog.has_listed, true);
    }

    pub fn set_surface_config(&mut self, config: Arc<UserConfig>) {
        self.catalog.config = config;
    }

    /// Tells why a catalog, or an entry of it, is missing. The loss of the link has events of its own.
    pub fn warn_of_catalog(&mut self, reason: &str) {
        if self.check_link().is_ok() {
            self.warn("catalog_failed", crate::transport::redact(reason, &[]));
        }
    }

    pub fn surface_cwd(&self) -> Option<String> {
        self.options.cwd.as_ref().map(|cwd| cwd.to_string_lossy().into())
    }

    pub fn publish_models(&mut self, models: Vec<Model>, status: CatalogStatus) {
        self.emit_surface(Payload::CatalogModelsChanged(ModelsChanged { models, status }.into()));
    }

    pub fn directory(&self, cwd: &Option<String>) -> Option<DirectoryCatalog> {
        self.catalog.directories.get(cwd).cloned()
    }

    pub fn remember_directory(&mut self, catalog: DirectoryCatalog) {
        if self.catalog.directories.len() >= DIRECTORIES_KEPT {
            self.forget_directories();
        }
        self.catalog.directories.insert(catalog.skills.cwd.clone(), catalog);
    }

    pub fn forget_directories(&mut self) {
        self.catalog.directories.clear();
    }

    /// The directories of the loaded conversations, each once.
    pub fn loaded_directories(&self) -> BTreeSet<String> {
        self.threads.values().filter(|thread| thread.loaded).map(|thread| thread.cwd.clone()).collect()
    }

    pub fn loaded_in(&self, cwd: &str) -> Vec<Id> {
        self.conversation_ids().into_iter().filter(|id| self.is_loaded(id) && self.cwd(id) == cwd).collect()
    }

    pub fn publish_directory(&mut self, id: &Id, catalog: DirectoryCatalog) {
        if self.is_loaded(id) {
            self.emit(id, Payload::ConversationSkillsChanged(catalog.skills.into()));
            self.publish_permissions(id, catalog.permissions);
        }
    }

    pub fn publish_permissions(&mut self, id: &Id, permissions: PermissionsChanged) {
        if self.is_loaded(id) {
            self.emit(id, Payload::ConversationPermissionsChanged(permissions.into()));
        }
    }

    /// `listed` is the directory as the server resolved it.
    pub fn publish_skills(&mut self, changed: SkillsChanged, listed: Option<&str>) {
        let listed = listed.or(changed.cwd.as_deref());
        for (cwd, catalog) in &mut self.catalog.directories {
            if *cwd == changed.cwd || cwd.as_deref() == listed {
                catalog.skills = SkillsChanged { cwd: cwd.clone(), ..changed.clone() };
            }
        }
        for id in self.loaded_in(listed.unwrap_or_default()) {
            let own = SkillsChanged { cwd: listed.map(String::from), ..changed.clone() };
            self.emit(&id, Payload::ConversationSkillsChanged(own.into()));
        }
        self.emit_surface(Payload::CatalogSkillsChanged(changed.into()));
    }

    pub(super) fn load_plugins_if_directories_changed(&mut self) {
        if self.is_ready() && !self.loaded_directories().is_subset(&self.catalog.plugin_directories) {
            self.load_plugins();
        }
    }

    /// Runs in the background.
    pub fn load_plugins(&mut self) {
        let mut directories = self.loaded_directories();
        directories.extend(self.surface_cwd());
        let params = json!({ "cwds": directories.iter().filter(|cwd| !cwd.is_empty()).collect::<Vec<_>>() });
        let epoch = self.next_epoch();
        (self.catalog.plugin_directories, self.catalog.plugins_epoch) = (directories, epoch);
        self.publish_plugins(None, CatalogStatus::Loading);
        let then = move |engine: &mut Engine, response: Result<Json>| match response {
            _ if engine.catalog.plugins_epoch != epoch || engine.is_closed() => {}
            Ok(response) => {
                project::marketplace_errors(&response).iter().for_each(|reason| engine.warn_of_catalog(reason));
                engine.publish_plugins(Some(project::plugins(&response)), CatalogStatus::Loaded);
            }
            Err(error) => {
                engine.warn_of_catalog(&error.message);
                engine.publish_plugins(None, CatalogStatus::Error);
            }
        };
        self.submit("plugin/installed", params, Box::new(then));
    }

    /// `None` keeps the old list.
    fn publish_plugins(&mut self, plugins: Option<Vec<Plugin>>, status: CatalogStatus) {
        let plugins = plugins.unwrap_or_else(|| self.store.surface().plugins.clone());
        self.emit_surface(Payload::CatalogPluginsChanged(PluginsChanged { plugins, status }.into()));
    }

    pub(super) fn clear_catalogs(&mut self) {
        self.catalog = Catalog::default();
        let (cwd, status) = (self.surface_cwd(), CatalogStatus::NotLoaded);
        self.publish_models(Vec::new(), status);
        self.publish_plugins(Some(Vec::new()), status);
        self.publish_skills(SkillsChanged { cwd: cwd.clone(), skills: Vec::new(), status }, None);
        let permissions = PermissionsChanged { cwd, permission_profiles: Vec::new(), approval_presets: Vec::new() };
        self.emit_surface(Payload::CatalogPermissionsChanged(permissions.into()));
    }
}
