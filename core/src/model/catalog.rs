//! What the server offers: models, skills, plugins and access.

use std::path::PathBuf;

use super::JsonObject;

records! {
    /// A model that conversations can use.
    pub struct Model {
        /// Its id in the catalog.
        id: String,
        /// Its name at the provider.
        model: String,
        /// The name to show.
        display_name: String,
        /// What it is good for.
        description?: String,
        /// Whether pickers should leave it out.
        hidden?: bool,
        /// Whether it is the server's default.
        is_default?: bool,
        /// The efforts that it takes.
        supported_reasoning_efforts?: Vec<ReasoningEffortOption>,
        /// The effort used when none is given.
        default_reasoning_effort?: String,
        /// The service tiers that it takes.
        service_tiers?: Vec<ServiceTier>,
        /// The tier used when none is given.
        default_service_tier?: String,
        /// The server's `inputModalities`, `serviceTiers`, `supportsPersonality`, `upgrade` and `upgradeInfo`.
        provider_metadata?: JsonObject,
    }

    /// A reasoning effort on offer.
    pub struct ReasoningEffortOption {
        /// The value to pass, such as `medium`.
        reasoning_effort: String,
        /// What it means.
        #[serde(default)]
        description: String,
    }

    /// A service tier on offer.
    pub struct ServiceTier {
        /// The value to pass.
        id: String,
        /// The name to show.
        #[serde(default)]
        name: String,
        /// What it means.
        #[serde(default)]
        description: String,
    }

    /// An enabled skill.
    pub struct Skill {
        /// Its name.
        name: String,
        /// Its file.
        path: String,
        /// Always true: disabled skills are not listed.
        enabled: bool,
        /// What it does.
        description?: String,
        /// The same in a line.
        short_description?: String,
        /// The name to show.
        display_name?: String,
        /// Its colour.
        brand_color?: String,
        /// A prompt to suggest with it.
        default_prompt?: String,
        /// Where it is installed, such as `user` or `repo`.
        scope?: String,
        /// A data URL of its small icon, with `catalogIcons`.
        icon_small?: String,
        /// A data URL of its large icon, with `catalogIcons`.
        icon_large?: String,
    }

    /// An installed plugin.
    pub struct Plugin {
        /// Its id.
        id: String,
        /// Its name.
        name: String,
        /// The name to show.
        display_name: String,
        /// Whether it is on.
        enabled: bool,
        /// What it does, in a line.
        short_description?: String,
        /// What it does.
        long_description?: String,
        /// Its colour.
        brand_color?: String,
        /// An https or data URL of its icon.
        icon_url?: String,
        /// The same for dark backgrounds.
        icon_url_dark?: String,
    }

    /// The access that is in force, as the server confirmed it.
    pub struct ConversationAccess {
        /// Whether the agent may ask for more.
        approval_mode: ApprovalMode,
        /// The sandbox.
        permission_mode: PermissionMode,
        /// The permission profile that defines the sandbox, if one does.
        profile?: String,
        /// Where it may write besides its directory.
        writable_roots: Vec<String>,
        /// Whether its commands may use the network.
        network: bool,
    }

    /// A named level of access.
    pub struct PermissionProfile {
        /// Its id, such as `:workspace`.
        id: String,
        /// What it allows.
        description: Option<String>,
        /// Whether this installation may use it.
        allowed: bool,
    }
}

inputs! {
    /// Options of `listModels`.
    pub struct ListModelsOptions {
        /// Also list hidden models.
        include_hidden: bool,
        /// Ask the server even if the catalog is loaded. Default true.
        force_reload: bool,
    }

    /// Options of `listSkills`.
    pub struct ListSkillsOptions {
        /// The directory whose skills to list. By default the surface's.
        cwd: PathBuf,
        /// Make the server scan its disk again.
        force_reload: bool,
    }
}

choices! {
    /// How much the agent may do, and who decides on the rest.
    pub enum ApprovalPreset {
        /// It may write in its directory, and asks the host for more.
        AskForApproval = "ask-for-approval",
        /// It may write in its directory, and an automatic reviewer decides on more.
        ApproveForMe = "approve-for-me",
        /// It may do anything, unasked.
        FullAccess = "full-access",
    }

    /// Whether the agent may ask for more access, in place of a preset.
    pub enum ApprovalMode {
        /// It may ask.
        Ask = "ask",
        /// It never asks; what the sandbox forbids fails.
        Never = "never",
    }

    /// How much of its reasoning a model sums up.
    pub enum ReasoningSummary {
        /// As the model sees fit.
        Auto = "auto",
        /// Briefly.
        Concise = "concise",
        /// At length.
        Detailed = "detailed",
        /// Not at all.
        None = "none",
    }

    /// The sandbox, in place of a preset.
    pub enum PermissionMode {
        /// Reading only.
        ReadOnly = "read-only",
        /// Writing in the conversation's directory.
        WorkspaceWrite = "workspace-write",
        /// No sandbox.
        FullAccess = "full-access",
    }
}
