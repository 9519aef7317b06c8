//! Models, skills and plugins. An entry without its name or id is left out.

use std::collections::HashSet;

use serde::de::DeserializeOwned;

use super::read::Loose;
use crate::{Json, Model, Plugin, Skill};

pub(crate) fn models(data: &[Json]) -> Vec<Model> {
    fn options<T: DeserializeOwned>(list: &Json) -> Option<Vec<T>> {
        list.as_array().map(|list| list.iter().filter_map(Loose::typed).collect())
    }
    const PROVIDER_KEYS: &[&str] =
        &["inputModalities", "serviceTiers", "supportsPersonality", "upgrade", "upgradeInfo"];
    let model = |entry: &Json| {
        let id = entry["id"].filled().or(entry["model"].filled())?;
        Some(Model {
            id: id.to_owned(),
            model: entry["model"].filled().unwrap_or(id).to_owned(),
            display_name: entry["displayName"].filled().unwrap_or(id).to_owned(),
            description: entry["description"].owned(),
            hidden: entry["hidden"].as_bool(),
            is_default: entry["isDefault"].as_bool(),
            supported_reasoning_efforts: options(&entry["supportedReasoningEfforts"]),
            default_reasoning_effort: entry["defaultReasoningEffort"].owned(),
            service_tiers: options(&entry["serviceTiers"]),
            default_service_tier: entry["defaultServiceTier"].owned(),
            provider_metadata: Some(entry.pick(PROVIDER_KEYS)),
        })
    };
    data.iter().filter_map(model).collect()
}

/// The enabled skills in a result of `skills/list`.
pub(crate) fn skills(result: &Json) -> Vec<Skill> {
    let skill = |entry: &Json| {
        let interface = &entry["interface"];
        Some(Skill {
            name: entry["name"].owned()?,
            path: entry["path"].owned()?,
            enabled: true,
            description: entry["description"].owned(),
            short_description: interface["shortDescription"].owned().or_else(|| entry["shortDescription"].owned()),
            display_name: interface["displayName"].owned(),
            brand_color: interface["brandColor"].owned(),
            default_prompt: interface["defaultPrompt"].owned(),
            scope: entry["scope"].owned(),
        })
    };
    let mut seen = HashSet::new();
    let entries = result["data"].list().iter().flat_map(|directory| directory["skills"].list());
    let enabled = entries.filter(|entry| entry["enabled"] != false).filter_map(skill);
    enabled.filter(|skill| seen.insert((skill.name.clone(), skill.path.clone()))).collect()
}

/// The plugins in a result of `plugin/installed`.
pub(crate) fn plugins(result: &Json) -> Vec<Plugin> {
    let icon = |url: &Json| url.owned().filter(|url| url.starts_with("https://") || url.starts_with("data:image/"));
    let plugin = |entry: &Json| {
        let (id, interface) = (entry["id"].filled()?, &entry["interface"]);
        let name = entry["name"].filled().unwrap_or(id);
        Some(Plugin {
            id: id.to_owned(),
            name: name.to_owned(),
            display_name: interface["displayName"].filled().unwrap_or(name).to_owned(),
            enabled: entry["enabled"] == true,
            short_description: interface["shortDescription"].owned(),
            long_description: interface["longDescription"].owned(),
            brand_color: interface["brandColor"].owned(),
            icon_url: icon(&interface["composerIconUrl"]).or_else(|| icon(&interface["logoUrl"])),
            icon_url_dark: icon(&interface["logoUrlDark"]),
        })
    };
    let mut seen = HashSet::new();
    let entries = result["marketplaces"].list().iter().flat_map(|marketplace| marketplace["plugins"].list());
    let installed = entries.filter(|entry| entry["installed"] != false).filter_map(plugin);
    installed.filter(|plugin| seen.insert(plugin.id.clone())).collect()
}

/// Why skills in a result of `skills/list` could not be loaded.
pub(crate) fn skill_errors(result: &Json) -> Vec<String> {
    let errors = result["data"].list().iter().flat_map(|directory| directory["errors"].list());
    errors.map(|error| format!("skipped the skill {}: {}", error["path"].text(), error["message"].text())).collect()
}

/// Why marketplaces in a result of `plugin/installed` could not be loaded.
pub(crate) fn marketplace_errors(result: &Json) -> Vec<String> {
    let describe = |error: &Json| {
        format!("skipped the plugins of {}: {}", error["marketplacePath"].text(), error["message"].text())
    };
    result["marketplaceLoadErrors"].list().iter().map(describe).collect()
}
