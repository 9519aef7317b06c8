//! Approval requests and their replies.

use serde_json::json;

use super::read::{Loose, without_nulls};
use super::{files, shell};
use crate::*;

const COMMAND: &str = "item/commandExecution/requestApproval";
const FILE_CHANGE: &str = "item/fileChange/requestApproval";
const PERMISSIONS: &str = "item/permissions/requestApproval";
const LEGACY_COMMAND: &str = "execCommandApproval";
const LEGACY_FILE_CHANGE: &str = "applyPatchApproval";

/// The approval that a server request asks for, if it is one and names its conversation. A file change's
/// request does not say what would change; `changes` are those of its item.
pub(crate) fn approval(id: Id, method: &str, params: &Json, changes: &[Json]) -> Option<Approval> {
    let (kind, title) = match method {
        COMMAND | LEGACY_COMMAND => (ApprovalKind::Command, "Run command"),
        FILE_CHANGE | LEGACY_FILE_CHANGE => (ApprovalKind::FileChange, "Apply file changes"),
        PERMISSIONS => (ApprovalKind::Permissions, "Grant additional permissions"),
        _ => return None,
    };
    let command = match &params["command"] {
        Json::Array(argv) => Some(argv.iter().map(Loose::text).collect::<Vec<_>>().join(" ")),
        command => command.owned(),
    };
    // An approval to type into a terminal names the command that runs there, which is not what it would allow.
    let runs_command = matches!(params["kind"].text(), "" | "command");
    let bare_command = command.as_ref().filter(|_| runs_command).map(|command| {
        let argv = params["command"].typed().or_else(|| shlex::split(command)).unwrap_or_default();
        shell::script_in(&argv).unwrap_or(command).to_owned()
    });
    let legacy_changes = legacy_changes(&params["fileChanges"]);
    let changes = Some(if legacy_changes.is_empty() { changes } else { &legacy_changes }).filter(|it| !it.is_empty());
    let grant = || params["grantRoot"].filled().map(|root| format!("Allow writing under {root}"));
    let profile = &params[if method == PERMISSIONS { "permissions" } else { "additionalPermissions" }];
    let permissions = requested_permissions(profile, &params["networkApprovalContext"]);
    let offers = |wanted: &[&str]| {
        params["availableDecisions"].as_array().map(|offered| offered.iter().any(|one| wanted.contains(&one.text())))
    };
    // The server takes `acceptForSession` without listing it.
    let scopes = [(ApprovalScope::Once, &["accept"][..]), (ApprovalScope::Session, &["accept", "acceptForSession"])];
    let scopes = scopes.into_iter().filter(|(_, wanted)| offers(wanted) == Some(true)).map(|(scope, _)| scope);
    Some(Approval {
        id,
        kind,
        conversation_id: params["threadId"].id().or_else(|| params["conversationId"].id())?,
        turn_id: params["turnId"].id(),
        item_id: params["itemId"].id().or_else(|| params["callId"].id()).unwrap_or_default(),
        title: title.to_owned(),
        description: params["reason"].owned().or_else(grant),
        command,
        cwd: params["cwd"].owned(),
        requested_permissions: (!permissions.is_empty()).then_some(permissions),
        allowed_scopes: params["availableDecisions"].is_array().then(|| scopes.collect()),
        can_deny: offers(&["decline", "cancel"]),
        bare_command,
        paths: changes.map(files::changed_paths),
        diff: changes.map(files::unified_diff),
    })
}

/// The older request's map of changes, in the shape of an item's.
fn legacy_changes(by_path: &Json) -> Vec<Json> {
    let change = |(path, change): (&String, &Json)| {
        let diff = change.get("unified_diff").unwrap_or(&change["content"]);
        json!({ "path": path, "kind": { "type": change["type"], "move_path": change["move_path"] }, "diff": diff })
    };
    by_path.as_object().into_iter().flatten().map(change).collect()
}

/// The result with which to answer an approval request.
pub(crate) fn approval_reply(method: &str, params: &Json, decision: ApprovalDecision, scope: ApprovalScope) -> Json {
    let granted = (decision == ApprovalDecision::Approve).then_some(scope);
    let legacy = matches!(method, LEGACY_COMMAND | LEGACY_FILE_CHANGE);
    match granted {
        None if method == PERMISSIONS => json!({ "permissions": {}, "scope": "turn" }),
        Some(scope) if method == PERMISSIONS => json!({
            "permissions": without_nulls(params["permissions"].clone()),
            "scope": if scope == ApprovalScope::Session { "session" } else { "turn" },
        }),
        None if legacy => json!({ "decision": { "denied": { "rejection": "The user denied this request." } } }),
        Some(ApprovalScope::Once) if legacy => json!({ "decision": "approved" }),
        Some(ApprovalScope::Session) if legacy => json!({ "decision": "approved_for_session" }),
        // `cancel` would end the turn too.
        None => json!({ "decision": "decline" }),
        Some(ApprovalScope::Once) => json!({ "decision": "accept" }),
        Some(ApprovalScope::Session) => json!({ "decision": "acceptForSession" }),
    }
}

fn requested_permissions(profile: &Json, context: &Json) -> Vec<RequestedPermission> {
    let enabled = if context.is_object() { Some(true) } else { profile["network"]["enabled"].as_bool() };
    let network = enabled.map(|enabled| NetworkPermission {
        enabled,
        host: context["host"].owned(),
        protocol: context["protocol"].owned(),
    });
    let files = &profile["fileSystem"];
    let paths = |key: &str, access| files[key].list().iter().map(move |path| (access, path.text().to_owned()));
    // An access that this release does not know is shown as the widest, never left out.
    let entry = |entry: &Json| (entry["access"].typed().unwrap_or(FileAccess::Write), place(&entry["path"]));
    let entries = files["entries"].list().iter().map(entry);

    let mut permissions = Vec::from_iter(network.map(RequestedPermission::Network));
    for (access, path) in paths("read", FileAccess::Read).chain(paths("write", FileAccess::Write)).chain(entries) {
        // The server repeats each plain path among the entries.
        let permission = RequestedPermission::Filesystem(FilesystemPermission { access, path });
        if !permissions.contains(&permission) {
            permissions.push(permission);
        }
    }
    permissions
}

fn place(path: &Json) -> String {
    if let Some(plain) = path["path"].owned().or_else(|| path["pattern"].owned()) {
        return plain;
    }
    let special = &path["value"];
    let name = match special["kind"].text() {
        "root" => "the whole file system",
        "minimal" => "essential system files",
        "project_roots" => "the project roots",
        "tmpdir" => "the temporary directory",
        "slash_tmp" => "/tmp",
        "" => return path.to_string(),
        other => special["path"].filled().unwrap_or(other),
    };
    special["subpath"].filled().map_or_else(|| name.to_owned(), |subpath| format!("{subpath} in {name}"))
}
