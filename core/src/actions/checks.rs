//! Checks of the host's arguments that need no request.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::host::hooks::{Hooks, HostTool};
use crate::model::*;
use crate::protocol::paths;
use crate::runtime::Actor;
use crate::{protocol, transport};

/// Trims text, and a byte-order mark left by reading it from a file, and refuses it if nothing is left.
pub(super) fn checked_text(name: &str, text: &str) -> Result<String> {
    match text.trim_matches(|it: char| it.is_whitespace() || it == '\u{feff}') {
        "" => Err(Error::invalid(format!("{name} is blank"))),
        text => Ok(text.into()),
    }
}

pub(crate) fn checked_id(name: &str, id: &str) -> Result<Id> {
    checked_text(name, id).map(Id::from)
}

/// A directory as the server takes it. A relative one starts from the host's, unless the server is elsewhere.
pub(super) fn checked_cwd(options: &SurfaceOptions, cwd: Option<&Path>) -> Result<Option<String>> {
    let Some(cwd) = cwd else { return Ok(None) };
    checked_text("cwd", &cwd.to_string_lossy())?;
    // A command such as `ssh` may lead to a server on Windows.
    let is_elsewhere = matches!(options.transport, Some(TransportOptions::WebSocket(_)))
        || cwd.to_str().is_some_and(paths::is_on_windows);
    let cwd = if is_elsewhere { Ok(cwd.into()) } else { std::path::absolute(cwd) };
    let cwd = cwd.map_err(|error| Error::invalid(format!("cwd cannot be resolved: {error}")))?;
    cwd.to_str().map(|cwd| Some(paths::directory(cwd))).ok_or_else(|| Error::invalid("cwd is not valid UTF-8"))
}

/// Refuses a path that the server's system cannot have, or that is not on its disk where that disk is ours too. It
/// needs a connection to know.
fn check_path(actor: &Actor, name: &str, path: &Path, is_directory: Option<bool>) -> Result<()> {
    let text = path.to_string_lossy();
    if paths::is_on_windows(&text) && actor.look(|engine| engine.is_server_on_windows()) == Some(false) {
        return Err(Error::invalid(format!("{name}: {text} is a Windows path, and the server is not on Windows")));
    }
    if actor.shares_disk.load(Ordering::Relaxed) { check_local_path(name, path, is_directory) } else { Ok(()) }
}

pub(super) fn check_local_path(name: &str, path: &Path, is_directory: Option<bool>) -> Result<()> {
    let fault = match (path.metadata().map(|found| found.is_dir()), is_directory) {
        (Err(error), _) if error.kind() == std::io::ErrorKind::NotFound => "does not exist".into(),
        (Err(error), _) => format!("cannot be reached: {error}"),
        (Ok(false), Some(true)) => "is not a directory".into(),
        (Ok(true), Some(false)) => "is a directory".into(),
        _ => return Ok(()),
    };
    Err(Error::invalid(format!("{name}: {} {fault}", path.display())))
}

pub(super) fn check_directory(actor: &Actor, name: &str, path: Option<&str>) -> Result<()> {
    path.map_or(Ok(()), |path| check_path(actor, name, path.as_ref(), Some(true)))
}

pub(super) fn check_mcp_directories(actor: &Actor, servers: Option<&Vec<McpServer>>) -> Result<()> {
    servers.into_iter().flatten().try_for_each(|server| match &server.transport {
        McpTransport::Stdio(McpStdio { cwd: Some(cwd), .. }) => {
            check_path(actor, &format!("the cwd of MCP server {:?}", server.name), cwd, Some(true))
        }
        _ => Ok(()),
    })
}

/// A file attachment may be a directory. A relative path is refused elsewhere, for being relative.
fn check_attached(actor: &Actor, attachments: Option<&Vec<Attachment>>) -> Result<()> {
    let mut absolute = attachments.into_iter().flatten().filter(|it| paths::is_absolute(&it.path.to_string_lossy()));
    absolute.try_for_each(|attachment| {
        check_path(actor, "attachments", &attachment.path, (attachment.kind == AttachmentKind::Image).then_some(false))
    })
}

/// Checks the files of a prompt's attachments and inputs.
pub(super) fn check_files(actor: &Actor, options: &SendOptions) -> Result<()> {
    check_attached(actor, options.attachments.as_ref())?;
    let mut files = options.inputs.iter().flatten().filter_map(protocol::input_file);
    files.try_for_each(|path| check_path(actor, "inputs", path.as_ref(), Some(false)))
}

/// As [`check_files`], for an action that has not connected yet.
pub(super) async fn connect_and_check_attached(actor: &Arc<Actor>, options: &SendOptions) -> Result<()> {
    if options.attachments.is_some() || options.inputs.is_some() {
        super::connection::ready(actor).await?;
    }
    check_files(actor, options)
}

pub(super) fn check_configured_access(
    use_configured_access: Option<bool>,
    preset: Option<ApprovalPreset>,
    approval: Option<ApprovalMode>,
    permission: Option<PermissionMode>,
) -> Result<()> {
    let named = [
        ("approvalPreset", preset.is_some()),
        ("approvalMode", approval.is_some()),
        ("permissionMode", permission.is_some()),
    ];
    match named.into_iter().find(|(_, is_given)| *is_given && use_configured_access == Some(true)) {
        Some((name, _)) => Err(Error::invalid(format!("useConfiguredAccess cannot be given beside {name}"))),
        None => Ok(()),
    }
}

pub(super) fn check_tools(tools: &[HostTool]) -> Result<()> {
    let mut names = HashSet::new();
    for HostTool { definition: ToolDefinition { name, input_schema, timeout_ms, .. }, is_typed, .. } in tools {
        checked_text("a tool's name", name)?;
        if !names.insert(name) {
            return Err(Error::invalid(format!("two tools are named `{name}`")));
        }
        if *timeout_ms == Some(0) {
            return Err(Error::invalid(format!("the `timeoutMs` of tool `{name}` must be above 0")));
        }
        if *is_typed && !protocol::describes_objects(input_schema) {
            return Err(Error::invalid(format!("the arguments of tool `{name}` must be an object with named fields")));
        }
    }
    Ok(())
}

pub(super) fn checked_options(mut options: SurfaceOptions, hooks: &Hooks) -> Result<SurfaceOptions> {
    transport::check(options.transport.get_or_insert_default(), options.codex_home.as_deref())?;
    protocol::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    options.cwd = checked_cwd(&options, options.cwd.as_deref())?.map(Into::into);
    let SurfaceOptions { use_configured_access, approval_preset, approval_mode, permission_mode, .. } = options;
    check_configured_access(use_configured_access, approval_preset, approval_mode, permission_mode)?;
    protocol::check_capabilities(options.capabilities.as_ref())?;
    if options.request_timeout_ms == Some(0) {
        return Err(Error::invalid("requestTimeoutMs must be positive"));
    }
    if options.release_idle_after_ms == Some(0) {
        return Err(Error::invalid("releaseIdleAfterMs must be positive"));
    }
    if let Some(CheckpointStoreOptions { directory, max_bytes }) = &options.checkpoint_store {
        if directory.as_ref().is_some_and(|directory| !directory.is_absolute()) {
            return Err(Error::invalid("checkpointStore.directory must be an absolute path"));
        }
        if *max_bytes == Some(0) {
            return Err(Error::invalid("checkpointStore.maxBytes must be positive"));
        }
    }
    if let Some(client) = &options.client_info {
        checked_text("clientInfo.name", &client.name)?;
    }
    check_tools(&hooks.tools)?;
    super::agent_hooks::check(&options, &hooks.agent)?;
    let mut methods = HashSet::new();
    for (method, _) in &hooks.server_requests {
        checked_text("serverRequests: a method", method)?;
        protocol::check_handled_method(method)?;
        if !methods.insert(method) {
            return Err(Error::invalid(format!("serverRequests: `{method}` has two handlers")));
        }
    }
    Ok(options)
}
