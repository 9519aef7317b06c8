//! The directories that a terminal has on its `PATH` and an app opened from a desktop lacks.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs};

use nix::errno::Errno;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use once_cell::sync::{Lazy, OnceCell};

use super::discovery::{home, variable};
use crate::StdioTransport;

const DEFAULT_TIMEOUT_MS: u64 = 5000;
/// Starts the line with the answer, which tells it from whatever a profile prints.
const MARK: &[u8] = b"codex-surface:";
/// Leaves the expansion to `sh`, so the same words work in bash, zsh, fish, csh and nu.
const PRINT_PATH: &str = r#"/bin/sh -c 'printf "\ncodex-surface:%s\n" "$PATH"'"#;
const PRINT_NODE: &str =
    r#"export NVM_DIR="$0"; . "$0/nvm.sh" >/dev/null; printf '\ncodex-surface:%s\n' "$(nvm which current)""#;
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// Where tools that only an interactive shell sets up put their programs, under the home directory.
const TOOL_DIRECTORIES: [&str; 9] = [
    ".volta/bin",
    ".bun/bin",
    ".local/share/fnm/aliases/default/bin",
    "Library/Application Support/fnm/aliases/default/bin",
    ".fnm/aliases/default/bin",
    "Library/pnpm",
    ".npm-global/bin",
    ".local/share/mise/shims",
    ".asdf/shims",
];

/// What was found in one environment.
#[derive(Default)]
struct Known {
    login: OnceCell<Vec<PathBuf>>,
    interactive: OnceCell<Vec<PathBuf>>,
}

type Cache = HashMap<[Option<OsString>; 5], Arc<Known>>;

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: Lazy<Mutex<Cache>> = Lazy::new(Mutex::default);
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn cache_key(options: &StdioTransport) -> [Option<OsString>; 5] {
    ["SHELL", "PATH", "HOME", "NVM_DIR", "ZDOTDIR"].map(|name| variable(options, name))
}

fn known(options: &StdioTransport) -> Arc<Known> {
    Arc::clone(cache().entry(cache_key(options)).or_default())
}

/// The login shell's `PATH`, the usual install directories, then nvm's. Worked out once for each environment.
pub(super) fn entries(options: &StdioTransport) -> Vec<PathBuf> {
    known(options).login.get_or_init(|| gather(options)).clone()
}

/// The `PATH` of a shell that has also read `.zshrc` or its like, then the tools' own directories, for a shell that
/// does not answer. Worked out once for each environment.
pub(super) fn interactive_entries(options: &StdioTransport) -> Vec<PathBuf> {
    let gather = || {
        let tools = home(options).into_iter().flat_map(|home| TOOL_DIRECTORIES.map(|tool| home.join(tool)));
        shell_entries(&["-l", "-i"], options).into_iter().chain(tools.filter(|tool| tool.is_dir())).collect()
    };
    known(options).interactive.get_or_init(gather).clone()
}

/// Makes the next search ask the shell again.
pub(super) fn forget(options: &StdioTransport) {
    cache().remove(&cache_key(options));
}

fn shell_entries(flags: &[&str], options: &StdioTransport) -> Vec<PathBuf> {
    let shell = variable(options, "SHELL").unwrap_or_else(|| "/bin/bash".into());
    // csh and tcsh refuse `-l` beside any other flag, and read their `rc` file without it.
    let flags = if shell.as_bytes().ends_with(b"csh") { &[] } else { flags };
    let path = ask(Command::new(shell).args(flags).args(["-c", PRINT_PATH]), options);
    path.iter().flat_map(env::split_paths).collect()
}

fn gather(options: &StdioTransport) -> Vec<PathBuf> {
    let (mut entries, home) = (shell_entries(&["-l"], options), home(options));
    entries.extend(home.iter().flat_map(|home| [home.join(".local/bin"), home.join("bin")]));
    entries.extend(["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from));
    if let Some(nvm) = variable(options, "NVM_DIR").map(PathBuf::from).or_else(|| Some(home?.join(".nvm"))) {
        entries.extend(nvm_current(&nvm, options));
        entries.extend(nvm_default(&nvm));
    }
    entries
}

fn nvm_current(nvm: &Path, options: &StdioTransport) -> Option<PathBuf> {
    let nvm = nvm.join("nvm.sh").is_file().then_some(nvm)?;
    let node = ask(Command::new("bash").args(["-c", PRINT_NODE]).arg(nvm), options)?;
    Path::new(&node).parent().filter(|directory| directory.is_absolute()).map(Path::to_path_buf)
}

/// The `bin` of the newest installed Node that the alias `default` allows.
fn nvm_default(nvm: &Path) -> Option<PathBuf> {
    let alias = |name: &str| {
        let text = fs::read_to_string(nvm.join("alias").join(name)).ok()?;
        Some(text.trim_start_matches('\u{feff}').trim().to_owned())
    };
    let numbers = |version: &str| -> Option<Vec<u32>> {
        version.trim_start_matches('v').split('.').map(|part| part.parse().ok()).collect()
    };
    // An alias may name another, as `lts/*` does, or itself.
    let target = std::iter::successors(alias("default"), |name| alias(name)).take(8).last()?;
    let wanted = if matches!(&*target, "node" | "stable") { Vec::new() } else { numbers(&target)? };
    let installed = fs::read_dir(nvm.join("versions/node")).ok()?.flatten();
    let versions = installed.filter_map(|entry| Some((numbers(entry.file_name().to_str()?)?, entry.path())));
    versions.filter(|(version, _)| version.starts_with(&wanted)).max().map(|(_, directory)| directory.join("bin"))
}

/// Runs a shell until it prints a marked line or its time is up.
fn ask(command: &mut Command, options: &StdioTransport) -> Option<OsString> {
    let timeout_ms = options.executable_discovery.as_ref().and_then(|discovery| discovery.shell_timeout_ms);
    // Unlike a pipe, a socket can be read with a time-out.
    let (output, theirs) = UnixStream::pair().ok()?;
    command.envs(options.env.iter().flatten().map(|(name, value)| (name, value.expose())));
    // In the host's session, an interactive shell would take over the host's terminal or be stopped for trying.
    // SAFETY: `setsid` takes no lock and allocates nothing, so it may run between `fork` and `exec`.
    unsafe { command.pre_exec(|| Ok(Errno::result(nix::libc::setsid()).map(drop)?)) };
    let spawned = command.stdin(Stdio::null()).stdout(OwnedFd::from(theirs)).stderr(Stdio::null()).spawn();
    // The command holds a copy of the socket, which would hide the shell's exit.
    command.stdout(Stdio::null());
    let mut shell = spawned.ok()?;
    let answer = read_answer(output, Duration::from_millis(timeout_ms.unwrap_or(DEFAULT_TIMEOUT_MS)));
    if answer.is_none() {
        kill_group(&shell);
    }
    let _ = shell.kill();
    let _ = shell.wait();
    answer
}

/// Ends a child that leads a process group, with the rest of that group.
pub(super) fn kill_group(leader: &Child) {
    let _ = killpg(Pid::from_raw(leader.id().cast_signed()), Signal::SIGKILL);
}

fn read_answer(mut source: UnixStream, timeout: Duration) -> Option<OsString> {
    let started = Instant::now();
    let (mut output, mut chunk) = (Vec::new(), [0; 16 << 10]);
    while output.len() < MAX_OUTPUT_BYTES {
        // macOS refuses the option once the peer has closed, and then the read cannot block.
        let _ = source.set_read_timeout(Some(timeout.checked_sub(started.elapsed()).filter(|left| !left.is_zero())?));
        match source.read(&mut chunk) {
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => break,
            Ok(count) => output.extend_from_slice(&chunk[..count]),
        }
        let mut lines = output.split_inclusive(|&byte| byte == b'\n');
        if let Some(answer) = lines.find_map(|line| line.strip_prefix(MARK)?.strip_suffix(b"\n")) {
            return Some(OsStr::from_bytes(answer).into());
        }
    }
    None
}
