//! What a conversation's agent may do: what the host chose, what the user's settings make of that, and how it is
//! said to the server.

mod changes;

use crate::model::PermissionMode::{FullAccess, ReadOnly, WorkspaceWrite};
use crate::model::*;
use crate::protocol::{self, ReportedAccess, SandboxPolicy, StartTurn, ThreadOptions, UpdateSettings, UserConfig};

/// The access that a call or a surface asks for.
#[expect(clippy::large_enum_variant, reason = "it is passed once for each conversation, and never stored")]
pub(crate) enum Wanted {
    Chosen(Choice),
    /// Exactly what the user's settings give, which only the server can say.
    Configured,
}

/// A conversation's access, apart from the user's definition of the sandbox.
#[derive(Clone, PartialEq)]
pub(crate) struct Choice {
    level: PermissionMode,
    policy: Json,
    reviewer: Json,
    /// A profile that holds as it is, in place of the user's default one.
    profile: Option<String>,
    /// False for this library's default, which is only a ceiling.
    is_named: bool,
    changes: changes::Changes,
    /// The preset that the host named for this very conversation, which may pass to the next.
    lent_preset: Option<ApprovalPreset>,
}

/// Access as the server takes it.
#[derive(Clone)]
pub(crate) struct Access {
    policy: Json,
    reviewer: Json,
    sandbox: Sandbox,
}

/// A profile wherever one will do, because the server stores a profile with the conversation and forgets a policy.
#[derive(Clone)]
enum Sandbox {
    Profile(String),
    /// The user's `[sandbox_workspace_write]`, which no profile heeds.
    UsersPolicy(SandboxPolicy),
    /// A sandbox with roots or a network of the host's choosing.
    HostsPolicy(SandboxPolicy),
}

fn is_wider(level: PermissionMode, than: PermissionMode) -> bool {
    // The modes are declared from narrow to wide.
    level as u8 > than as u8
}

impl Choice {
    fn new(level: PermissionMode, policy: &str, reviewer: &str) -> Self {
        Self {
            level,
            policy: policy.into(),
            reviewer: reviewer.into(),
            profile: None,
            is_named: true,
            changes: changes::Changes::default(),
            lent_preset: None,
        }
    }

    pub fn preset(preset: ApprovalPreset) -> Self {
        match preset {
            ApprovalPreset::AskForApproval => Self::new(WorkspaceWrite, "on-request", "user"),
            ApprovalPreset::ApproveForMe => Self::new(WorkspaceWrite, "on-request", "auto_review"),
            ApprovalPreset::FullAccess => Self::new(FullAccess, "never", "user"),
        }
    }

    /// A preset that the host named for one conversation.
    pub fn own_preset(preset: ApprovalPreset) -> Self {
        Self { lent_preset: Some(preset), ..Self::preset(preset) }
    }

    /// This library's default, which the user's settings may narrow.
    pub fn ceiling() -> Self {
        Self { is_named: false, ..Self::preset(ApprovalPreset::AskForApproval) }
    }

    pub fn lent_preset(&self) -> Option<ApprovalPreset> {
        self.lent_preset
    }

    /// Whether the preset gives the same sandbox and approvals.
    pub fn is_preset(&self, preset: ApprovalPreset) -> bool {
        let Self { level, policy, reviewer, .. } = Self::preset(preset);
        (level, &policy, &reviewer) == (self.level, &self.policy, &self.reviewer)
    }

    /// The reviewer is named, or the user's configuration could have requests approved with no word to the host.
    pub fn modes(approval: Option<ApprovalMode>, permission: Option<PermissionMode>) -> Self {
        let policy = if approval == Some(ApprovalMode::Ask) { "on-request" } else { "never" };
        Self::new(permission.unwrap_or(ReadOnly), policy, "user")
    }

    /// What a start, resume or fork response, or a thread's settings, say is in force.
    pub fn confirmed(wire: &ReportedAccess) -> Option<Self> {
        let is_users = |id: &String| protocol::built_in_level(id).is_none() && !protocol::is_derived_profile(id);
        Some(Self {
            level: wire.in_force()?.permission_mode,
            policy: wire.policy.clone(),
            reviewer: wire.reviewer.as_str().unwrap_or("user").into(),
            profile: wire.active_profile().filter(is_users),
            is_named: true,
            changes: changes::Changes::default(),
            lent_preset: None,
        })
    }

    /// Exactly the user's settings. `implied` is what the server gave a thread for which they were left to decide.
    pub fn configured(implied: Self, config: &UserConfig) -> Self {
        Self { level: config.level.unwrap_or(implied.level), profile: config.default_profile.clone(), ..implied }
    }

    /// The access of a conversation that this surface did not open before. `wire` is what the server made of it.
    pub fn stored(wire: &ReportedAccess, surface: &Self, config: &UserConfig) -> Option<Self> {
        let (mut stored, profile) = (Self::confirmed(wire)?, wire.active_profile());
        let is_default_profile = profile.is_some() && profile == config.default_profile;
        if is_default_profile {
            stored.level = config.level.unwrap_or(stored.level);
            stored.profile = stored.profile.filter(|_| stored.level == FullAccess);
        }
        // A conversation with no profile on record gets the user's settings, which nobody chose for it.
        let is_on_record = profile.is_some() && !is_default_profile;
        if profile.is_none() && config.workspace.is_some() {
            stored = stored.at_most(WorkspaceWrite);
        }
        if is_on_record && stored.level == FullAccess && surface.is_named && surface.level != FullAccess {
            return Some(Self { lent_preset: None, ..surface.clone() });
        }
        if surface.is_named || !is_on_record {
            stored = stored.at_most(surface.level);
        }
        if surface.is_named && surface.level != FullAccess {
            if surface.policy == "never" {
                stored.policy = surface.policy.clone();
            }
            if surface.reviewer == "user" {
                stored.reviewer = surface.reviewer.clone();
            }
        }
        stored.is_named = surface.is_named || stored.level == FullAccess;
        Some(stored.under(config))
    }

    pub fn at_most(self, level: PermissionMode) -> Self {
        if is_wider(self.level, level) { Self { level, profile: None, lent_preset: None, ..self } } else { self }
    }

    pub fn is_wider_than(&self, other: &Self) -> bool {
        is_wider(self.level, other.level)
    }

    /// Narrows the default to the user's settings. What the host named stays.
    pub fn under(mut self, config: &UserConfig) -> Self {
        if self.is_named {
            return self;
        }
        // `never` beside full access means that nothing needs asking, not that nothing more may be had.
        let policy = config.approval_policy.as_ref().filter(|it| **it != "never" || config.level != Some(FullAccess));
        if let Some(policy) = policy.filter(|_| self.policy == "on-request" && !self.changes.names_policy) {
            self.policy = policy.clone();
        }
        let limit = config.level.filter(|_| !self.changes.names_sandbox);
        self.at_most(limit.unwrap_or(FullAccess))
    }

    /// Whether the server may have a stricter policy for the directory than the settings show. It asks before each
    /// command in a folder that the user marked as untrusted, and only it knows which mark covers a directory.
    pub fn may_be_distrusted(&self, config: &UserConfig) -> bool {
        let is_open = !self.is_named && !self.changes.names_policy && config.approval_policy.is_none();
        is_open && config.projects.iter().any(|(_, is_trusted)| !is_trusted)
    }

    /// Takes the policy of `implied` if that is the one for untrusted folders.
    pub fn with_distrust_of(self, implied: &Self) -> Self {
        let is_stricter = implied.policy == "untrusted" && self.policy == "on-request";
        if is_stricter { Self { policy: implied.policy.clone(), ..self } } else { self }
    }

    pub fn access(&self, config: &UserConfig) -> Access {
        let sandbox =
            self.hosts_sandbox(config).unwrap_or_else(|| match (&self.profile, &config.profile, &config.workspace) {
                (Some(id), ..) => Sandbox::Profile(id.clone()),
                (_, Some(users), _) => Sandbox::Profile(users.at(self.level).into()),
                (.., Some(policy)) if self.level == WorkspaceWrite => Sandbox::UsersPolicy(policy.clone()),
                _ => Sandbox::Profile(protocol::built_in_profile(self.level).into()),
            });
        Access { policy: self.policy.clone(), reviewer: self.reviewer.clone(), sandbox }
    }

    pub fn can_write(&self) -> bool {
        self.level != ReadOnly
    }
}

impl Access {
    /// The same approvals in the built-in read-only sandbox.
    pub fn read_only(&self) -> Self {
        Self { sandbox: Sandbox::Profile(protocol::built_in_profile(ReadOnly).into()), ..self.clone() }
    }

    pub fn is_profile(&self) -> bool {
        matches!(self.sandbox, Sandbox::Profile(_))
    }

    /// For `thread/start`, `thread/resume` and `thread/fork` of a thread that works in `cwd`.
    pub fn add_to_opening(&self, params: &mut ThreadOptions, cwd: Option<&str>) {
        (params.approval_policy, params.approvals_reviewer) = (Some(self.policy.clone()), Some(self.reviewer.clone()));
        match &self.sandbox {
            Sandbox::Profile(id) => params.permissions = Some(id.clone()),
            Sandbox::UsersPolicy(_) => params.sandbox = Some("workspace-write"),
            Sandbox::HostsPolicy(policy) if policy.can_write() => {
                params.sandbox = Some("workspace-write");
                params.set_workspace_table(policy, cwd);
            }
            Sandbox::HostsPolicy(_) => params.permissions = Some(protocol::built_in_profile(ReadOnly).into()),
        }
    }

    /// Whether an opening gives less than this, so that an update must follow.
    pub fn needs_update(&self) -> bool {
        matches!(&self.sandbox, Sandbox::HostsPolicy(policy) if !policy.can_write())
    }

    /// For `thread/settings/update`.
    pub fn add_to_update(&self, params: &mut UpdateSettings) {
        (params.approval_policy, params.approvals_reviewer) = (Some(self.policy.clone()), Some(self.reviewer.clone()));
        (params.permissions, params.sandbox_policy) = self.profile_or_policy();
    }

    /// For `turn/start`.
    pub fn add_to_turn(&self, params: &mut StartTurn) {
        (params.approval_policy, params.approvals_reviewer) = (Some(self.policy.clone()), Some(self.reviewer.clone()));
        (params.permissions, params.sandbox_policy) = self.profile_or_policy();
    }

    fn profile_or_policy(&self) -> (Option<String>, Option<SandboxPolicy>) {
        match &self.sandbox {
            Sandbox::Profile(id) => (Some(id.clone()), None),
            Sandbox::UsersPolicy(policy) | Sandbox::HostsPolicy(policy) => (None, Some(policy.clone())),
        }
    }

    /// Whether it names a profile that the thread must have been given when it was opened.
    pub fn is_derived(&self) -> bool {
        matches!(&self.sandbox, Sandbox::Profile(id) if protocol::is_derived_profile(id))
    }

    /// Whether the server has taken this very access, and does not merely have its like under no name.
    pub fn is_confirmed(&self, wire: &ReportedAccess) -> bool {
        self.is_in_force(wire) && self.is_profile() == wire.active_profile().is_some()
    }

    pub fn is_in_force(&self, wire: &ReportedAccess) -> bool {
        let Some(held) = wire.in_force() else { return false };
        let has_sandbox = match (&self.sandbox, &held.profile) {
            (Sandbox::Profile(id), Some(active)) => id == active,
            (Sandbox::Profile(id), None) => {
                let is_plain = held.permission_mode == FullAccess || (!held.network && held.writable_roots.is_empty());
                protocol::built_in_level(id) == Some(held.permission_mode) && is_plain
            }
            (Sandbox::UsersPolicy(policy) | Sandbox::HostsPolicy(policy), _) => wire.has_policy(policy),
        };
        let is_users = |reviewer: &Json| reviewer.is_null() || *reviewer == "user";
        has_sandbox && wire.policy == self.policy && is_users(&wire.reviewer) == is_users(&self.reviewer)
    }
}

pub(crate) fn check_offered(preset: ApprovalPreset, offered: &[ApprovalPreset]) -> Result<()> {
    if offered.contains(&preset) {
        return Ok(());
    }
    let offered: Vec<&str> = offered.iter().map(|preset| preset.as_str()).collect();
    Err(Error::invalid(format!("approvalPreset `{preset}` is not offered here; those offered are {offered:?}")))
}
