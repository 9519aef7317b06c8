//! Reading models, skills and permissions.

use std::sync::Arc;

use serde_json::json;

use super::checks::checked_cwd;
use super::connection::ready;
use crate::actor::Actor;
use crate::engine::{DirectoryCatalog, Engine, compact};
use crate::model::*;
use crate::project;

/// The start-up loads. A catalog that fails says so in its status.
pub(super) async fn load(actor: &Actor) {
    let models = async {
        actor.act(|engine| engine.publish_models(Vec::new(), CatalogStatus::Loading));
        let (models, status) = with_status(read_models(actor, false).await);
        actor.act(|engine| engine.publish_models(models, status));
    };
    let directory = async {
        let cwd = actor.look(Engine::surface_cwd);
        let loading = SkillsChanged { cwd: cwd.clone(), skills: Vec::new(), status: CatalogStatus::Loading };
        actor.act(|engine| engine.emit_surface(Payload::CatalogSkillsChanged(loading.into())));
        let DirectoryCatalog { skills, permissions } = read_directory(actor, cwd, false).await;
        actor.act(|engine| {
            engine.emit_surface(Payload::CatalogSkillsChanged(skills.into()));
            engine.emit_surface(Payload::CatalogPermissionsChanged(permissions.into()));
        });
    };
    tokio::join!(models, directory);
}

fn with_status<T>(result: Result<Vec<T>>) -> (Vec<T>, CatalogStatus) {
    result.map_or((Vec::new(), CatalogStatus::Error), |list| (list, CatalogStatus::Loaded))
}

pub(crate) async fn list_models(actor: Arc<Actor>, options: Option<ListModelsOptions>) -> Result<Vec<Model>> {
    let options = options.unwrap_or_default();
    let include_hidden = options.include_hidden == Some(true);
    ready(&actor).await?;
    let held = actor.look(|engine| {
        let surface = engine.store().surface();
        (surface.model_catalog_status == CatalogStatus::Loaded).then(|| surface.models.clone())
    });
    if let Some(models) = held.filter(|_| options.force_reload == Some(false) && !include_hidden) {
        return Ok(models);
    }
    let models = read_models(&actor, include_hidden).await?;
    if !include_hidden {
        actor.act(|engine| engine.publish_models(models.clone(), CatalogStatus::Loaded));
    }
    Ok(models)
}

async fn read_models(actor: &Actor, include_hidden: bool) -> Result<Vec<Model>> {
    Ok(project::models(&actor.call_pages("model/list", json!({ "includeHidden": include_hidden }), usize::MAX).await?))
}

pub(crate) async fn list_skills(actor: Arc<Actor>, options: Option<ListSkillsOptions>) -> Result<Vec<Skill>> {
    let options = options.unwrap_or_default();
    let cwd = checked_cwd(&actor.options, options.cwd.as_deref())?.or_else(|| actor.look(Engine::surface_cwd));
    ready(&actor).await?;
    let response = read_skills(&actor, &cwd, options.force_reload == Some(true)).await?;
    let skills = project::skills(&response);
    let changed = SkillsChanged { cwd, skills: skills.clone(), status: CatalogStatus::Loaded };
    actor.act(|engine| engine.publish_skills(changed, response["data"][0]["cwd"].as_str()));
    Ok(skills)
}

async fn read_skills(actor: &Actor, cwd: &Option<String>, force_reload: bool) -> Result<Json> {
    actor.call("skills/list", json!({ "cwds": cwd.as_slice(), "forceReload": force_reload })).await
}

pub(crate) async fn read_config_requirements(actor: Arc<Actor>) -> Result<Json> {
    ready(&actor).await?;
    Ok(actor.call("configRequirements/read", Json::Null).await?["requirements"].clone())
}

/// A directory's skills and permissions, read from the server the first time.
pub(super) async fn directory(actor: &Actor, cwd: Option<String>) -> DirectoryCatalog {
    match actor.look(|engine| engine.directory(&cwd)) {
        Some(catalog) => catalog,
        None => read_directory(actor, cwd, false).await,
    }
}

async fn read_directory(actor: &Actor, cwd: Option<String>, force_reload: bool) -> DirectoryCatalog {
    let (skills, profiles, requirements) = tokio::join!(
        read_skills(actor, &cwd, force_reload),
        actor.call_pages("permissionProfile/list", compact(json!({ "cwd": cwd })), usize::MAX),
        actor.call("configRequirements/read", Json::Null),
    );
    let is_complete = skills.is_ok() && profiles.is_ok() && requirements.is_ok();
    let (skills, status) = with_status(skills.map(|response| project::skills(&response)));
    let (permission_profiles, approval_presets) = match (profiles, requirements) {
        (Ok(profiles), Ok(requirements)) => {
            let profiles = project::permission_profiles(&profiles);
            let presets = project::offered_presets(&profiles, &requirements);
            (profiles, presets)
        }
        _ => Default::default(),
    };
    let catalog = DirectoryCatalog {
        skills: SkillsChanged { cwd: cwd.clone(), skills, status },
        permissions: PermissionsChanged { cwd, permission_profiles, approval_presets },
    };
    if is_complete {
        actor.act(|engine| engine.remember_directory(catalog.clone()));
    }
    catalog
}

/// The server says that some skill changed, and not where.
pub(super) async fn reload_directories(actor: &Actor) {
    let _gate = actor.account_gate.lock().await;
    if actor.look(|engine| engine.check_link().is_err() || engine.is_signed_out()) {
        return;
    }
    actor.act(Engine::forget_directories);
    let skills = read_directory(actor, actor.look(Engine::surface_cwd), true).await.skills;
    actor.with(Origin::Notification, |engine| engine.emit_surface(Payload::CatalogSkillsChanged(skills.into())));
    for cwd in actor.look(Engine::loaded_directories) {
        let catalog = directory(actor, Some(cwd.clone())).await;
        actor.with(Origin::Notification, |engine| {
            engine.loaded_in(&cwd).iter().for_each(|id| engine.publish_directory(id, catalog.clone()));
        });
    }
}
