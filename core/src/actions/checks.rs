//! Checks of the host's arguments that need no state.

use std::collections::HashSet;
use std::path::Path;

use crate::model::*;
use crate::surface::Hooks;
use crate::{project, transport};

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
    let cwd = match options.transport {
        Some(TransportOptions::WebSocket(_)) => cwd.into(),
        _ => std::path::absolute(cwd).map_err(|error| Error::invalid(format!("cwd cannot be resolved: {error}")))?,
    };
    // Rebuilding it from its components drops a trailing slash, so that one directory has one name.
    let cwd = if cwd.is_absolute() { cwd.components().collect() } else { cwd };
    cwd.to_str().map(|cwd| Some(cwd.into())).ok_or_else(|| Error::invalid("cwd is not valid UTF-8"))
}

pub(crate) fn checked_options(mut options: SurfaceOptions, hooks: &Hooks) -> Result<SurfaceOptions> {
    transport::check(options.transport.get_or_insert_default(), options.codex_home.as_deref())?;
    project::check_mcp_servers(options.mcp_servers.as_deref().unwrap_or_default())?;
    options.cwd = checked_cwd(&options, options.cwd.as_deref())?.map(Into::into);
    if options.request_timeout_ms == Some(0) {
        return Err(Error::invalid("requestTimeoutMs must be positive"));
    }
    if let Some(client) = &options.client_info {
        checked_text("clientInfo.name", &client.name)?;
    }
    let mut names = HashSet::new();
    for tool in hooks.tools.iter().map(|tool| &tool.definition) {
        checked_text("a tool's name", &tool.name)?;
        if !names.insert(&tool.name) {
            return Err(Error::invalid(format!("two tools are named `{}`", tool.name)));
        }
    }
    Ok(options)
}
