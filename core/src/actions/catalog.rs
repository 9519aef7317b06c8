//! Reading models, skills and permissions.

use std::sync::Arc;

use super::checks::{check_directory, checked_cwd};
use super::connection::ready;
use super::{config, images};
use crate::engine::DirectoryCatalog;
use crate::model::*;
use crate::protocol::{ListModels, ListProfiles, ListSkills, ReadRequirements, SkillList, WireModel, WireProfile};
use crate::runtime::Actor;

/// The start-up loads. A catalog that fails says so in its status.
pub(super) async fn load(actor: &Actor) {
    let models = async {
        actor.act(|engine| engine.catalogs().publish_models(Vec::new(), CatalogStatus::Loading));
        let (models, status) = with_status(actor, read_models(actor, false).await);
        actor.act(|engine| engine.catalogs().publish_models(models, status));
    };
    let directory = async {
        let cwd = actor.look(|engine| engine.defaults().cwd());
        let loading = SkillsChanged { cwd: cwd.clone(), skills: Vec::new(), status: CatalogStatus::Loading };
        actor.act(|engine| engine.events().emit_surface(Payload::CatalogSkillsChanged(loading.into())));
        let DirectoryCatalog { skills, permissions, .. } = read_directory(actor, cwd, false).await;
        actor.act(|engine| {
            engine.events().emit_surface(Payload::CatalogSkillsChanged(skills.into()));
            engine.events().emit_surface(Payload::CatalogPermissionsChanged(permissions.into()));
        });
    };
    let settings = async {
        match config::read(actor, actor.look(|engine| engine.defaults().cwd()).as_deref(), &JsonObject::new()).await {
            Ok(config) => actor.act(|engine| engine.catalogs().set_surface_config(config)),
            Err(error) => warn(actor, &error),
        }
    };
    tokio::join!(models, directory, settings);
}

fn warn(actor: &Actor, error: &Error) {
    actor.act(|engine| engine.catalogs().report_failure(&error.message));
}

fn with_status<T>(actor: &Actor, result: Result<Vec<T>>) -> (Vec<T>, CatalogStatus) {
    let result = result.inspect_err(|error| warn(actor, error));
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
        actor.act(|engine| engine.catalogs().publish_models(models.clone(), CatalogStatus::Loaded));
    }
    Ok(models)
}

async fn read_models(actor: &Actor, include_hidden: bool) -> Result<Vec<Model>> {
    let models = actor.call_pages(ListModels { include_hidden, cursor: None }, usize::MAX).await?;
    Ok(models.into_iter().filter_map(WireModel::into_model).collect())
}

pub(crate) async fn list_skills(actor: Arc<Actor>, options: Option<ListSkillsOptions>) -> Result<Vec<Skill>> {
    let options = options.unwrap_or_default();
    let cwd =
        checked_cwd(&actor.options, options.cwd.as_deref())?.or_else(|| actor.look(|engine| engine.defaults().cwd()));
    ready(&actor).await?;
    check_directory(&actor, "cwd", cwd.as_deref())?;
    let response = read_skills(&actor, &cwd, options.force_reload == Some(true)).await?;
    let (listed_cwd, skills) = (response.cwd(), response.enabled_skills());
    let changed = SkillsChanged { cwd, skills: skills.clone(), status: CatalogStatus::Loaded };
    actor.act(|engine| engine.catalogs().publish_skills(changed, listed_cwd.as_deref()));
    Ok(skills)
}

async fn read_skills(actor: &Actor, cwd: &Option<String>, force_reload: bool) -> Result<SkillList> {
    let mut response = actor.call(ListSkills { cwds: Vec::from_iter(cwd.clone()), force_reload }).await?;
    if actor.options.catalog_icons == Some(true) {
        if force_reload {
            actor.act(|engine| engine.catalogs().forget_icons());
        }
        images::read_icons(actor, response.icon_paths()).await;
    }
    actor.act(|engine| response.errors().for_each(|reason| engine.catalogs().report_failure(&reason)));
    Ok(response)
}

pub(crate) async fn read_config_requirements(actor: Arc<Actor>) -> Result<Json> {
    ready(&actor).await?;
    Ok(actor.call(ReadRequirements(())).await?.requirements)
}

/// A directory's skills and permissions, read from the server the first time.
pub(super) async fn directory(actor: &Actor, cwd: Option<String>) -> DirectoryCatalog {
    match actor.act(|engine| engine.catalogs().directory(&cwd)) {
        Some(catalog) => catalog,
        None => read_directory(actor, cwd, false).await,
    }
}

/// The presets that a directory allows. Access is never chosen without knowing them.
pub(super) async fn offered_presets(actor: &Actor, cwd: Option<String>) -> Result<Vec<ApprovalPreset>> {
    permissions(actor, cwd).await.map(|permissions| permissions.approval_presets)
}

pub(super) async fn permissions(actor: &Actor, cwd: Option<String>) -> Result<PermissionsChanged> {
    let DirectoryCatalog { permissions, failure, .. } = directory(actor, cwd).await;
    failure.map_or(Ok(permissions), Err)
}

async fn read_directory(actor: &Actor, cwd: Option<String>, force_reload: bool) -> DirectoryCatalog {
    let (skills, profiles, requirements) = tokio::join!(
        read_skills(actor, &cwd, force_reload),
        actor.call_pages(ListProfiles { cwd: cwd.clone(), cursor: None }, usize::MAX),
        actor.call(ReadRequirements(())),
    );
    let is_complete = skills.is_ok() && profiles.is_ok() && requirements.is_ok();
    let failure = profiles.as_ref().err().or(requirements.as_ref().err()).cloned();
    failure.as_ref().inspect(|error| warn(actor, error));
    let (skills, status) = with_status(actor, skills.map(SkillList::enabled_skills));
    let (permission_profiles, approval_presets) = match (profiles, requirements) {
        (Ok(profiles), Ok(requirements)) => {
            let profiles: Vec<_> = profiles.into_iter().filter_map(WireProfile::into_model).collect();
            let presets = requirements.offered_presets(&profiles);
            (profiles, presets)
        }
        _ => Default::default(),
    };
    let catalog = DirectoryCatalog {
        skills: SkillsChanged { cwd: cwd.clone(), skills, status },
        permissions: PermissionsChanged { cwd, permission_profiles, approval_presets },
        failure,
    };
    if is_complete {
        actor.act(|engine| engine.catalogs().remember_directory(catalog.clone()));
    }
    catalog
}

/// The server says that some skill changed, and not where.
pub(super) async fn reload_directories(actor: &Actor) {
    let _gate = actor.account_gate.lock().await;
    if actor.act(|engine| !engine.link().is_up() || engine.account().is_signed_out()) {
        return;
    }
    actor.act(|engine| engine.catalogs().forget_directories());
    let skills = read_directory(actor, actor.look(|engine| engine.defaults().cwd()), true).await.skills;
    actor.with(Origin::Notification, |engine| {
        engine.events().emit_surface(Payload::CatalogSkillsChanged(skills.into()))
    });
    for cwd in actor.look(|engine| engine.conversations().loaded_directories()) {
        let catalog = directory(actor, Some(cwd.clone())).await;
        actor.with(Origin::Notification, |engine| {
            engine
                .conversations()
                .loaded_in(&cwd)
                .iter()
                .for_each(|id| engine.catalogs().publish_directory(id, catalog.clone()));
        });
    }
}
