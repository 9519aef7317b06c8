//! The payloads of events about the surface, its account and its catalogs.

use super::*;

records! {
    /// Connecting began, succeeded or failed, the link dropped, or the surface closed.
    pub struct StatusChanged {
        /// The new status.
        status: SurfaceStatus,
        /// The cause, when the status is `error`.
        error: Option<String>,
    }

    /// The server warned of something, or sent something that was skipped. Rate-limited and free of secrets.
    pub struct Diagnostic {
        /// How much it matters.
        level: DiagnosticLevel,
        /// What kind of thing it is, in snake case.
        code: String,
        /// The details, for people.
        message: String,
        /// The conversation that it concerns, whose own listeners get it as `conversation.diagnostic`.
        conversation_id?: Id,
    }

    /// This subscriber fell too far behind and missed events; the snapshot replaces what it knows.
    pub struct Resynchronized {
        /// The `seq` of the first event missed.
        missed_from: u64,
        /// The `seq` of the last event missed.
        missed_to: u64,
        /// The state after them.
        snapshot: Box<Snapshot>,
    }

    /// The account is being read or was read, or a sign-in moved a step.
    pub struct AuthenticationChanged {
        /// The new state.
        authentication: Authentication,
    }

    /// The model catalog is loading, has loaded or failed to.
    pub struct ModelsChanged {
        /// The models that are not hidden.
        models: Vec<Model>,
        /// Whether they are loaded.
        status: CatalogStatus,
    }

    /// The skills of a directory are loading, have loaded or failed to.
    pub struct SkillsChanged {
        /// The directory.
        cwd: Option<String>,
        /// Its enabled skills.
        skills: Vec<Skill>,
        /// Whether they are loaded.
        status: CatalogStatus,
    }

    /// The plugin catalog is loading, has loaded or failed to.
    pub struct PluginsChanged {
        /// The installed plugins.
        plugins: Vec<Plugin>,
        /// Whether they are loaded.
        status: CatalogStatus,
    }

    /// The access on offer in a directory was read.
    pub struct PermissionsChanged {
        /// The directory.
        cwd: Option<String>,
        /// Its permission profiles.
        permission_profiles: Vec<PermissionProfile>,
        /// The presets that those allow.
        approval_presets: Vec<ApprovalPreset>,
    }

    /// The usage limits were read, or the server updated them.
    pub struct RateLimitsChanged {
        /// The limits; null when they cannot be read.
        rate_limits: Option<RateLimits>,
    }

    /// The remote-control link changed. Snapshots do not hold it.
    pub struct RemoteControlStatusChanged {
        /// The new status.
        status: RemoteControlStatus,
    }

    /// Another conversation is selected. Handles do not receive this event.
    pub struct Selected {
        /// The conversation; null when the selected one is gone.
        conversation_id: Option<Id>,
    }
}

choices! {
    /// How much a diagnostic matters.
    pub enum DiagnosticLevel {
        /// Nothing was lost.
        Info = "info",
        /// Something was skipped or needs attention.
        Warning = "warning",
        /// Something failed with no caller to tell.
        Error = "error",
    }
}
