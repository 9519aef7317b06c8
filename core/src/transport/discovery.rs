//! Finds `codex`, and the `PATH` that it runs with.

use std::collections::HashSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::version::is_fit;
use crate::{Error, ErrorCode, Result, StdioTransport};

const MACOS_APPS: [&str; 2] = ["ChatGPT.app", "Codex.app"];
/// Where an app keeps `codex`: now, and in earlier releases.
const IN_APP: [&str; 2] = ["Contents/Resources/codex-cli/bin", "Contents/Resources"];

/// The `codex` that a surface with these options runs: `command`, `CODEX_BIN`, the binary package, or the first one
/// in [`codex_path_entries`]. Among the last two, one that is too old or cannot run gives way to a later one.
///
/// It may block while a shell prints its `PATH` or a `codex` its version.
///
/// # Errors
///
/// [`ErrorCode::CodexNotFound`] if there is none, or if `command` or `CODEX_BIN` names no executable file.
pub fn find_codex(options: &StdioTransport) -> Result<PathBuf> {
    locate(options).map(|(program, _)| program)
}

/// The directories searched for `codex`, in order and without repeats. They become the child's `PATH`.
///
/// It may block as [`find_codex`] does.
pub fn codex_path_entries(options: &StdioTransport) -> Vec<PathBuf> {
    search_widely(options).0
}

/// The program to run and its `PATH`.
pub(super) fn locate(options: &StdioTransport) -> Result<(PathBuf, OsString)> {
    let (entries, found) = search_widely(options);
    // The user may be about to install or update it, and to change their shell's profile for that.
    #[cfg(unix)]
    if !matches!(found, Found::Fit(_)) {
        super::shell_path::forget(options);
    }
    match found {
        // Starting an unfit one gives the error that names its fault.
        Found::Fit(program) | Found::Unfit(program) => {
            let path = path_for(&program, &entries);
            Ok((program, path))
        }
        Found::Nothing(cause) => {
            let advice = "Install Codex with `npm install -g @openai/codex`, or give its path in `transport.command` \
                          or CODEX_BIN";
            Err(Error::new(ErrorCode::CodexNotFound, format!("{cause}. {advice}")))
        }
    }
}

enum Found {
    Fit(PathBuf),
    /// The first of several that are all too old or unable to run.
    Unfit(PathBuf),
    /// The cause.
    Nothing(String),
}

/// The directories that were searched, and the outcome.
fn search_widely(options: &StdioTransport) -> (Vec<PathBuf>, Found) {
    let mut entries = app_directories(options);
    entries.extend(variable(options, "PATH").iter().flat_map(env::split_paths));
    #[cfg(unix)]
    entries.extend(super::shell_path::entries(options));
    let entries = usable(entries);
    let found = find_among(options, &entries);
    // An interactive shell can take seconds to start, so it is asked only when it could change the outcome.
    #[cfg(unix)]
    if !matches!(found, Found::Fit(_))
        && named(options).is_none_or(|(_, name)| !name.as_encoded_bytes().contains(&b'/'))
    {
        let entries = usable([entries, super::shell_path::interactive_entries(options)].concat());
        let found = find_among(options, &entries);
        return (entries, found);
    }
    (entries, found)
}

fn app_directories(options: &StdioTransport) -> Vec<PathBuf> {
    let folders = ["/Applications".into()].into_iter().chain(home(options).map(|home| home.join("Applications")));
    let apps = folders.flat_map(|folder: PathBuf| MACOS_APPS.map(|app| folder.join(app)));
    let directories = apps.flat_map(|app| IN_APP.map(|directory| app.join(directory)));
    directories.filter(|directory| cfg!(unix) && directory.join("codex").is_file()).collect()
}

fn usable(mut entries: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = HashSet::new();
    // An empty entry would mean the working directory, and one with a separator cannot be part of a `PATH`.
    entries.retain(|entry| !is_blank(entry.as_ref()) && env::join_paths([entry]).is_ok() && seen.insert(entry.clone()));
    entries
}

fn path_for(program: &Path, entries: &[PathBuf]) -> OsString {
    // Version managers install the npm launcher beside the `node` that it needs.
    let beside = program.parent().map(Path::to_path_buf).filter(|directory| !entries.contains(directory));
    let beside = beside.filter(|directory| !search("node".as_ref(), std::slice::from_ref(directory)).is_empty());
    env::join_paths(entries.iter().chain(&beside)).unwrap_or_default()
}

pub(super) fn home(options: &StdioTransport) -> Option<PathBuf> {
    variable(options, "HOME").map(PathBuf::from).or_else(env::home_dir)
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

/// The program that the host or the user named, and where they named it.
fn named(options: &StdioTransport) -> Option<(&'static str, OsString)> {
    let command = options.command.clone().map(OsString::from).filter(|command| !is_blank(command));
    let command = command.map(|command| ("`transport.command`", command));
    command.or_else(|| Some(("CODEX_BIN", variable(options, "CODEX_BIN")?)))
}

fn find_among(options: &StdioTransport, entries: &[PathBuf]) -> Found {
    if let Some((source, name)) = named(options) {
        let spellings = [Some(&*name), name.to_str().map(|name| name.trim().as_ref())];
        return match spellings.into_iter().flatten().flat_map(|name| search(name, entries)).next() {
            Some(program) => Found::Fit(program),
            None => Found::Nothing(format!("{source} is {name:?}, which is not an executable file")),
        };
    }
    let package = options.executable_discovery.as_ref().and_then(|discovery| discovery.package_binary.as_ref());
    let names = package.map(|package| package.as_os_str()).into_iter().chain([OsStr::new("codex")]);
    let mut first = None;
    for program in names.flat_map(|name| search(name, entries)) {
        if is_fit(&program, &path_for(&program, entries), options) {
            return Found::Fit(program);
        }
        first.get_or_insert(program);
    }
    let package = package.map(|package| format!("the package's {package:?} is not an executable file, and "));
    let cause = format!("{}there is no `codex` in any of {entries:?}", package.unwrap_or_default());
    first.map_or(Found::Nothing(cause), Found::Unfit)
}

/// The results are absolute, so the child's working directory cannot change their meaning.
fn search(name: &OsStr, entries: &[PathBuf]) -> Vec<PathBuf> {
    let found = which::which_in_all(name, env::join_paths(entries).ok(), env::current_dir().unwrap_or_default());
    found.into_iter().flatten().filter_map(|program| std::path::absolute(program).ok()).collect()
}
