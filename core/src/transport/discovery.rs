//! Finds `codex`, and the `PATH` that it runs with.

use std::collections::HashSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorCode, Result, StdioTransport};

const MACOS_APPS: [&str; 2] =
    ["/Applications/ChatGPT.app/Contents/Resources", "/Applications/Codex.app/Contents/Resources"];

/// The `codex` that a surface with these options runs: `command`, `CODEX_BIN`, the binary package, or the first one
/// in [`codex_path_entries`].
///
/// The first call may block while a login shell prints its `PATH`.
///
/// # Errors
///
/// [`ErrorCode::CodexNotFound`] if there is none, or if `command` or `CODEX_BIN` names no executable file.
pub fn find_codex(options: &StdioTransport) -> Result<PathBuf> {
    find_among(options, &codex_path_entries(options))
}

/// The directories searched for `codex`, in order and without repeats. They become the child's `PATH`.
///
/// The first call may block while a login shell prints its `PATH`.
pub fn codex_path_entries(options: &StdioTransport) -> Vec<PathBuf> {
    let apps = MACOS_APPS.iter().map(PathBuf::from);
    let mut entries: Vec<_> = apps.filter(|app| cfg!(target_os = "macos") && app.join("codex").is_file()).collect();
    entries.extend(variable(options, "PATH").iter().flat_map(env::split_paths));
    #[cfg(unix)]
    entries.extend(super::shell_path::entries(options));
    let mut seen = HashSet::new();
    // An empty entry would mean the working directory, and one with a separator cannot be part of a `PATH`.
    entries.retain(|entry| !is_blank(entry.as_ref()) && env::join_paths([entry]).is_ok() && seen.insert(entry.clone()));
    entries
}

/// The program to run and its `PATH`.
pub(super) fn locate(options: &StdioTransport) -> Result<(PathBuf, OsString)> {
    let mut entries = codex_path_entries(options);
    let program = find_among(options, &entries)?;
    // Version managers install the npm launcher beside the `node` that it needs.
    let beside = program.parent().map(Path::to_path_buf).filter(|directory| !entries.contains(directory));
    entries.extend(beside.filter(|directory| search("node".as_ref(), std::slice::from_ref(directory)).is_some()));
    Ok((program, env::join_paths(entries).unwrap_or_default()))
}

/// A variable as the child would see it, unless it is blank.
pub(super) fn variable(options: &StdioTransport, name: &str) -> Option<OsString> {
    let matches = |key: &str| if cfg!(windows) { key.eq_ignore_ascii_case(name) } else { key == name };
    let given = options.env.iter().flatten().find(|(key, _)| matches(key));
    given.map(|(_, value)| value.expose().into()).or_else(|| env::var_os(name)).filter(|value| !is_blank(value))
}

pub(super) fn is_blank(text: &OsStr) -> bool {
    text.as_encoded_bytes().trim_ascii().is_empty()
}

fn find_among(options: &StdioTransport, entries: &[PathBuf]) -> Result<PathBuf> {
    let command = options.command.clone().map(OsString::from).filter(|command| !is_blank(command));
    let named = command.map(|command| ("`transport.command`", command));
    let found = match named.or_else(|| Some(("CODEX_BIN", variable(options, "CODEX_BIN")?))) {
        Some((source, name)) => search(&name, entries)
            .or_else(|| search(name.to_str()?.trim().as_ref(), entries))
            .ok_or_else(|| format!("{source} is {name:?}, which is not an executable file")),
        None => (options.executable_discovery.as_ref())
            .and_then(|discovery| search(discovery.package_binary.as_ref()?.as_ref(), entries))
            .or_else(|| search("codex".as_ref(), entries))
            .ok_or_else(|| format!("there is no `codex` in any of {entries:?}")),
    };
    found.map_err(|cause| {
        // The user may be about to install it, and to change their shell's profile for that.
        #[cfg(unix)]
        super::shell_path::forget(options);
        let advice = "Install Codex with `npm install -g @openai/codex`, or give its path in `transport.command` or \
                      CODEX_BIN";
        Error::new(ErrorCode::CodexNotFound, format!("{cause}. {advice}"))
    })
}

/// The result is absolute, so the child's working directory cannot change its meaning.
fn search(name: &OsStr, entries: &[PathBuf]) -> Option<PathBuf> {
    let found = which::which_in(name, env::join_paths(entries).ok(), env::current_dir().unwrap_or_default());
    std::path::absolute(found.ok()?).ok()
}
