//! The option `access`: changes that the host lays over the access that a conversation would otherwise have.

use super::{Choice, Sandbox};
use crate::model::PermissionMode::{FullAccess, ReadOnly, WorkspaceWrite};
use crate::model::*;
use crate::protocol::{self, ReportedAccess, SandboxPolicy, UserConfig, paths};

/// What the host has changed of a choice, beyond its level, policy and profile.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Changes {
    /// The user's settings no longer narrow the approval policy.
    pub names_policy: bool,
    /// The user's settings no longer narrow the level.
    pub names_sandbox: bool,
    /// In place of the user's extra roots. They count only at the workspace level.
    writable_roots: Option<Vec<String>>,
    network: Option<bool>,
}

impl Choice {
    /// What is in force, down to the roots and the network of a sandbox that has no profile.
    pub fn exactly(wire: &ReportedAccess) -> Option<Self> {
        let (mut choice, held) = (Self::confirmed(wire)?, wire.in_force()?);
        if held.profile.is_none() && choice.level != FullAccess {
            (choice.changes.writable_roots, choice.changes.network) = (Some(held.writable_roots), Some(held.network));
        }
        Some(choice)
    }

    /// As [`with`](Self::with), but refuses changes that the server would not carry out as they are written.
    pub fn checked_with(self, options: &AccessOptions, config: &UserConfig) -> Result<Self> {
        let AccessOptions { permission_mode, profile, writable_roots, network, .. } = options;
        let (choice, roots) = (self.with(options, config), writable_roots.as_deref().unwrap_or_default());
        let fault = if profile.is_some() && (permission_mode.is_some() || writable_roots.is_some() || network.is_some())
        {
            "profile cannot be given beside permissionMode, writableRoots or network".into()
        } else if let Some(root) = roots.iter().find(|root| !root.to_str().is_some_and(paths::is_absolute)) {
            format!("writableRoots: {} is not an absolute UTF-8 path", root.display())
        } else if !roots.is_empty() && choice.level != WorkspaceWrite {
            format!("writableRoots need the permissionMode workspace-write, and it is {}", choice.level)
        } else if *network == Some(false) && choice.level == FullAccess {
            "network cannot be turned off under full-access".into()
        } else if writable_roots.is_some() || network.is_some() {
            return choice.check_profile(config).map(|()| choice);
        } else {
            return Ok(choice);
        };
        Err(Error::invalid(format!("access.{fault}")))
    }

    /// Refuses roots or a network beside a profile of the user's. The server takes them only in place of a profile,
    /// which would lift that profile's limits.
    pub fn check_profile(&self, config: &UserConfig) -> Result<()> {
        let Changes { writable_roots, network, .. } = &self.changes;
        let named = self.profile.as_ref().and_then(|id| config.profile_named(id));
        match named.as_ref().or(config.profile.as_ref()).filter(|_| self.level != FullAccess) {
            Some(profile) if writable_roots.is_some() || network.is_some_and(|on| on || profile.may_use_network) => {
                Err(Error::invalid(
                    "access: a permission profile of the user's sets the writableRoots and the network here; name \
                     another profile to change them",
                ))
            }
            _ => Ok(()),
        }
    }

    pub fn with(mut self, options: &AccessOptions, config: &UserConfig) -> Self {
        if options.approval_mode.is_some() {
            let Self { policy, reviewer, .. } = Self::modes(options.approval_mode, None);
            (self.policy, self.reviewer, self.changes.names_policy) = (policy, reviewer, true);
        }
        if let Some(id) = &options.profile {
            // A built-in profile stands for its mode, so that what the user's own profile denies still holds.
            let users = config.profile_named(id).map(|profile| profile.level);
            self.level = users.or(protocol::built_in_level(id)).unwrap_or(ReadOnly);
            self.profile = users.map(|_| id.clone());
            self.changes =
                Changes { names_policy: self.changes.names_policy, names_sandbox: true, ..Changes::default() };
        }
        if let Some(level) = options.permission_mode {
            (self.level, self.profile, self.changes.names_sandbox) = (level, None, true);
        }
        if let Some(roots) = &options.writable_roots {
            self.changes.writable_roots = Some(roots.iter().map(|root| root.to_string_lossy().into()).collect());
            self.changes.names_sandbox |= !roots.is_empty();
        }
        // What the level leaves no room for must not come back with a later change of level.
        self.changes.writable_roots.take_if(|_| self.level != WorkspaceWrite);
        self.changes.network = options.network.or(self.changes.network).filter(|_| self.level != FullAccess);
        Self { lent_preset: None, ..self }
    }

    pub fn names_roots(&self) -> bool {
        self.changes.writable_roots.is_some()
    }

    /// The sandbox, if the host's roots or network decide it.
    pub(super) fn hosts_sandbox(&self, config: &UserConfig) -> Option<Sandbox> {
        let Changes { writable_roots, network, .. } = &self.changes;
        let has_users_profile =
            config.profile.is_some() || self.profile.as_ref().is_some_and(|id| protocol::built_in_level(id).is_none());
        match self.level {
            _ if has_users_profile => None,
            ReadOnly if *network == Some(true) => Some(Sandbox::HostsPolicy(SandboxPolicy::read_only_with_network())),
            WorkspaceWrite if writable_roots.is_some() || network.is_some() => {
                let mut policy = config.workspace.clone().unwrap_or_else(SandboxPolicy::workspace);
                policy.writable_roots = writable_roots.clone().unwrap_or(policy.writable_roots);
                policy.network_access = network.unwrap_or(policy.network_access);
                Some(match policy == SandboxPolicy::workspace() {
                    true => Sandbox::Profile(protocol::built_in_profile(WorkspaceWrite).into()),
                    false => Sandbox::HostsPolicy(policy),
                })
            }
            _ => None,
        }
    }
}
