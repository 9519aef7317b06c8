//! Models, skills and plugins. An entry without its name or id is left out.

use std::collections::HashSet;

use super::read::view;
use super::values::{filled, object};
use crate::model::*;

incoming! {
    struct WireModel {
        id: String,
        model: String,
        display_name: String,
        description: String,
        hidden: Option<bool>,
        is_default: Option<bool>,
        supported_reasoning_efforts: Option<Vec<Option<ReasoningEffortOption>>>,
        default_reasoning_effort: String,
        service_tiers: Json => Vec<ServiceTier>,
        default_service_tier: String,
        input_modalities: Json,
        supports_personality: Json,
        upgrade: Json,
        upgrade_info: Json,
    }

    struct SkillList {
        data: Vec<SkillDirectory>,
    }

    struct SkillDirectory {
        cwd: Option<String>,
        skills: Vec<WireSkill>,
        errors: Vec<SkillError>,
    }

    struct WireSkill {
        name: String,
        path: String,
        enabled: Option<bool>,
        description: String,
        short_description: String,
        scope: String,
        interface: SkillInterface,
    }

    struct SkillInterface {
        display_name: String,
        short_description: String,
        brand_color: String,
        default_prompt: String,
        icon_small: String,
        icon_large: String,
    }

    struct SkillError {
        path: String,
        message: String,
    }

    struct InstalledPlugins {
        marketplaces: Vec<Marketplace>,
        marketplace_load_errors: Vec<MarketplaceError>,
    }

    struct Marketplace {
        plugins: Vec<WirePlugin>,
    }

    struct WirePlugin {
        id: String,
        name: String,
        installed: Option<bool>,
        enabled: bool,
        interface: PluginInterface,
    }

    struct PluginInterface {
        display_name: String,
        short_description: String,
        long_description: String,
        brand_color: String,
        composer_icon_url: String,
        logo_url: String,
        logo_url_dark: String,
        composer_icon: String,
        logo: String,
        logo_dark: String,
    }

    struct MarketplaceError {
        marketplace_path: String,
        message: String,
    }
}

read_as_in_model!(ReasoningEffortOption, ServiceTier);

impl WireModel {
    pub fn into_model(self) -> Option<Model> {
        fn readable<T>(options: Option<Vec<Option<T>>>) -> Option<Vec<T>> {
            options.map(|options| options.into_iter().flatten().collect())
        }
        let id = filled(self.id).or_else(|| filled(self.model.clone()))?;
        Some(Model {
            model: filled(self.model).unwrap_or_else(|| id.clone()),
            display_name: filled(self.display_name).unwrap_or_else(|| id.clone()),
            id,
            description: filled(self.description),
            hidden: self.hidden,
            is_default: self.is_default,
            supported_reasoning_efforts: readable(self.supported_reasoning_efforts),
            default_reasoning_effort: filled(self.default_reasoning_effort),
            service_tiers: readable(view(&self.service_tiers)),
            default_service_tier: filled(self.default_service_tier),
            provider_metadata: Some(object([
                ("inputModalities", self.input_modalities),
                ("serviceTiers", self.service_tiers),
                ("supportsPersonality", self.supports_personality),
                ("upgrade", self.upgrade),
                ("upgradeInfo", self.upgrade_info),
            ])),
        })
    }
}

impl SkillList {
    /// The first directory, as the server resolved it.
    pub fn cwd(&self) -> Option<String> {
        self.data.first()?.cwd.clone()
    }

    /// Why skills could not be loaded.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let errors = self.data.iter().flat_map(|directory| &directory.errors);
        errors.map(|error| format!("skipped the skill {}: {}", error.path, error.message))
    }

    /// The paths of the icons. One that the caller replaces with a data URL goes into the catalog.
    pub fn icon_paths(&mut self) -> Vec<&mut String> {
        let skills = self.data.iter_mut().flat_map(|directory| &mut directory.skills);
        let enabled = skills.filter(|skill| skill.enabled != Some(false));
        enabled.flat_map(|skill| [&mut skill.interface.icon_small, &mut skill.interface.icon_large]).collect()
    }

    pub fn enabled_skills(self) -> Vec<Skill> {
        let skill = |entry: WireSkill| {
            Some(Skill {
                name: filled(entry.name)?,
                path: filled(entry.path)?,
                enabled: true,
                description: filled(entry.description),
                short_description: filled(entry.interface.short_description).or(filled(entry.short_description)),
                display_name: filled(entry.interface.display_name),
                brand_color: filled(entry.interface.brand_color),
                default_prompt: filled(entry.interface.default_prompt),
                scope: filled(entry.scope),
                icon_small: icon(entry.interface.icon_small),
                icon_large: icon(entry.interface.icon_large),
            })
        };
        let mut seen = HashSet::new();
        let entries = self.data.into_iter().flat_map(|directory| directory.skills);
        let enabled = entries.filter(|entry| entry.enabled != Some(false)).filter_map(skill);
        enabled.filter(|skill| seen.insert((skill.name.clone(), skill.path.clone()))).collect()
    }
}

impl InstalledPlugins {
    /// Why marketplaces could not be loaded.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let errors = self.marketplace_load_errors.iter();
        errors.map(|error| format!("skipped the plugins of {}: {}", error.marketplace_path, error.message))
    }

    fn interfaces(&mut self) -> impl Iterator<Item = &mut PluginInterface> {
        let plugins = self.marketplaces.iter_mut().flat_map(|marketplace| &mut marketplace.plugins);
        plugins.filter(|plugin| plugin.installed != Some(false)).map(|plugin| &mut plugin.interface)
    }

    /// The paths of the icons that no address makes needless, for the caller to replace with data URLs.
    pub fn icon_paths(&mut self) -> Vec<&mut String> {
        let needy = self.interfaces().filter(|it| icon(&it.composer_icon_url).or(icon(&it.logo_url)).is_none());
        needy.flat_map(|it| [&mut it.composer_icon, &mut it.logo, &mut it.logo_dark]).collect()
    }

    /// Gives each plugin the best icon that it has for either background, with addresses before files.
    pub fn use_icons(&mut self) {
        let first = |urls: &[&String]| urls.iter().find_map(icon).map(|url| url.to_string()).unwrap_or_default();
        for it in self.interfaces() {
            let (address, file) = (&it.composer_icon_url, &it.composer_icon);
            let light = first(&[address, &it.logo_url, file, &it.logo]);
            let dark = first(&[address, &it.logo_url_dark, &it.logo_url, file, &it.logo_dark, &it.logo]);
            (it.composer_icon_url, it.logo_url_dark) = (light, dark);
        }
    }

    pub fn plugins(self) -> Vec<Plugin> {
        let plugin = |WirePlugin { id, name, enabled, interface, .. }| {
            let id = filled(id)?;
            let name = filled(name).unwrap_or_else(|| id.clone());
            Some(Plugin {
                id,
                display_name: filled(interface.display_name).unwrap_or_else(|| name.clone()),
                name,
                enabled,
                short_description: filled(interface.short_description),
                long_description: filled(interface.long_description),
                brand_color: filled(interface.brand_color),
                icon_url: icon(interface.composer_icon_url).or(icon(interface.logo_url)),
                icon_url_dark: icon(interface.logo_url_dark),
            })
        };
        let mut seen = HashSet::new();
        let entries = self.marketplaces.into_iter().flat_map(|marketplace| marketplace.plugins);
        let installed = entries.filter(|entry| entry.installed != Some(false)).filter_map(plugin);
        installed.filter(|plugin| seen.insert(plugin.id.clone())).collect()
    }
}

/// The URL, if a page can show it as it is.
fn icon<T: AsRef<str>>(url: T) -> Option<T> {
    (url.as_ref().starts_with("https://") || url.as_ref().starts_with("data:image/")).then_some(url)
}
