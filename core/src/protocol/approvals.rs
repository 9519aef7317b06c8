//! Requests for approval.

use std::borrow::Cow;

use super::decisions::HostRule;
use super::files::{self, ChangeKind, FileChange};
use super::read::{Members, view};
use super::server_requests::{Ask, ServerRequest};
use super::shell;
use super::values::{filled, text_of};
use crate::model::*;

incoming! {
    /// The members of all five requests for approval.
    struct ApprovalParams {
        item_id: Option<Id>,
        call_id: Option<Id>,
        kind: String,
        reason: String,
        /// A string, or in the legacy request a list of arguments.
        command: Json,
        cwd: String,
        grant_root: String,
        file_changes: Members<LegacyChange>,
        permissions: Json => WantedPermissions,
        additional_permissions: WantedPermissions,
        network_approval_context: Option<NetworkContext>,
        /// Each is a name, or an object that holds a rule.
        available_decisions: Option<Vec<Json>> => Vec<super::decisions::RuleDecision>,
        proposed_execpolicy_amendment: Vec<String>,
        proposed_network_policy_amendments: Vec<HostRule>,
    }

    struct LegacyChange {
        verb as "type": String,
        content: String,
        unified_diff as "unified_diff": Option<String>,
        move_path as "move_path": String,
    }

    struct NetworkContext {
        host: String,
        protocol: String,
    }

    struct WantedPermissions {
        network: WantedNetwork,
        file_system: WantedFiles,
    }

    struct WantedNetwork {
        enabled: Option<bool>,
    }

    struct WantedFiles {
        read: Vec<String>,
        write: Vec<String>,
        entries: Vec<WantedEntry>,
    }

    struct WantedEntry {
        access: Option<FileAccess>,
        path: Json => Place,
    }

    struct Place {
        path: String,
        pattern: String,
        value: SpecialPlace,
    }

    struct SpecialPlace {
        kind: String,
        path: String,
        subpath: String,
    }
}

read_as_in_model!(FileAccess);

impl ServerRequest {
    fn approval_params(&self) -> Option<(ApprovalKind, &ApprovalParams)> {
        Some(match self.ask.as_ref()? {
            Ask::CommandApproval(params) | Ask::LegacyCommandApproval(params) => (ApprovalKind::Command, params),
            Ask::FileChangeApproval(params) | Ask::LegacyFileChangeApproval(params) => {
                (ApprovalKind::FileChange, params)
            }
            Ask::PermissionsApproval(params) => (ApprovalKind::Permissions, params),
            _ => return None,
        })
    }

    /// The item that an approval is for.
    pub fn approved_item(&self) -> Option<&Id> {
        self.approval_params()?.1.item_id.as_ref()
    }

    /// The approval that the request asks for, if it is one and names its conversation. A patch's request does not
    /// say what would change, so `changes` are those of its item.
    pub fn approval(&self, id: Id, changes: Option<&Json>) -> Option<Approval> {
        let (kind, params) = self.approval_params()?;
        let (title, wanted) = match kind {
            ApprovalKind::Command => ("Run command", Cow::Borrowed(&params.additional_permissions)),
            ApprovalKind::FileChange => ("Apply file changes", Cow::Borrowed(&params.additional_permissions)),
            ApprovalKind::Permissions => ("Grant additional permissions", Cow::Owned(view(&params.permissions))),
        };
        let permissions = wanted.listed(params.network_approval_context.as_ref());
        let changes = params.legacy_changes().or_else(|| changes.map(view)).filter(|changes| !changes.is_empty());
        let grant = || filled(&params.grant_root).map(|root| format!("Allow writing under {root}"));
        let offered = params.available_decisions.as_ref();
        // The server takes `acceptForSession` without listing it.
        let scopes =
            [(ApprovalScope::Once, &["accept"][..]), (ApprovalScope::Session, &["accept", "acceptForSession"])];
        let scopes =
            scopes.into_iter().filter(|(_, wanted)| params.offers(wanted) == Some(true)).map(|(scope, _)| scope);
        Some(Approval {
            id,
            kind,
            conversation_id: self.conversation.clone()?,
            turn_id: self.turn.clone(),
            item_id: params.item_id.clone().or_else(|| params.call_id.clone()).unwrap_or_default(),
            title: title.to_owned(),
            description: filled(&params.reason).cloned().or_else(grant),
            command: params.command_line(),
            cwd: filled(&params.cwd).cloned(),
            requested_permissions: (!permissions.is_empty()).then_some(permissions),
            allowed_scopes: offered.map(|_| scopes.collect()),
            can_deny: params.offers(&["decline", "cancel"]),
            bare_command: params.bare_command(),
            types_into_terminal: (params.kind == "writeStdin").then_some(true),
            paths: changes.as_deref().map(files::changed_paths),
            diff: changes.as_deref().map(files::unified_diff),
            rules: Some(params.rules()).filter(|rules| !rules.is_empty()),
        })
    }
}

impl ApprovalParams {
    fn command_line(&self) -> Option<String> {
        match &self.command {
            Json::Array(argv) => Some(argv.iter().map(text_of).collect::<Vec<_>>().join(" ")),
            command => filled(text_of(command)).map(str::to_owned),
        }
    }

    fn bare_command(&self) -> Option<String> {
        // An approval to type into a terminal names the command that runs there, which is not what it would allow.
        let command = self.command_line().filter(|_| matches!(&*self.kind, "" | "command"))?;
        let given = view::<Option<Vec<Option<String>>>>(&self.command).and_then(|argv| argv.into_iter().collect());
        let argv: Vec<String> = given.or_else(|| shlex::split(&command)).unwrap_or_default();
        Some(shell::script_in(&argv).map_or(command, str::to_owned))
    }

    /// The legacy request's map of changes, in the shape of an item's.
    fn legacy_changes(&self) -> Option<Vec<FileChange<'_>>> {
        let changes = self.file_changes.0.iter().map(|(path, change)| FileChange {
            path: path.into(),
            kind: ChangeKind { verb: (&change.verb).into(), move_path: (&change.move_path).into() },
            diff: change.unified_diff.as_ref().unwrap_or(&change.content).into(),
        });
        (!self.file_changes.0.is_empty()).then(|| changes.collect())
    }
}

impl WantedPermissions {
    fn listed(&self, context: Option<&NetworkContext>) -> Vec<RequestedPermission> {
        let enabled = if context.is_some() { Some(true) } else { self.network.enabled };
        let network = enabled.map(|enabled| NetworkPermission {
            enabled,
            host: context.and_then(|context| filled(context.host.clone())),
            protocol: context.and_then(|context| filled(context.protocol.clone())),
        });
        let WantedFiles { read, write, entries } = &self.file_system;
        let plain = |access| move |path: &String| FilesystemPermission { access, path: path.clone() };
        let (read, write) = (read.iter().map(plain(FileAccess::Read)), write.iter().map(plain(FileAccess::Write)));

        let mut permissions = Vec::from_iter(network.map(RequestedPermission::Network));
        for files in read.chain(write).chain(entries.iter().map(WantedEntry::permission)) {
            // The server repeats each plain path among the entries.
            let permission = RequestedPermission::Filesystem(files);
            if !permissions.contains(&permission) {
                permissions.push(permission);
            }
        }
        permissions
    }
}

impl WantedEntry {
    /// An access that this release does not know is shown as the widest, never left out.
    pub(super) fn permission(&self) -> FilesystemPermission {
        FilesystemPermission { access: self.access.unwrap_or(FileAccess::Write), path: place_name(&self.path) }
    }
}

/// A place of a form that is not known shows as its JSON.
fn place_name(place: &Json) -> String {
    let Place { path, pattern, value: special } = view(place);
    if let Some(plain) = filled(path).or(filled(pattern)) {
        return plain;
    }
    let name = match &*special.kind {
        "root" => "the whole file system",
        "minimal" => "essential system files",
        "project_roots" => "the project roots",
        "tmpdir" => "the temporary directory",
        "slash_tmp" => "/tmp",
        "" => return place.to_string(),
        other => filled(&*special.path).unwrap_or(other),
    };
    filled(&special.subpath).map_or_else(|| name.to_owned(), |subpath| format!("{subpath} in {name}"))
}
