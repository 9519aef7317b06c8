//! Asks a `codex` for its version, so that the search can pass over one that would not work.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use crate::StdioTransport;
use crate::protocol::is_too_old;

const TIMEOUT: Duration = Duration::from_secs(3);
const MAX_LINE_BYTES: u64 = 4096;

/// False if the program gives a version that is too old, or ends without a word, as a launcher with no `node` does.
///
/// One that is slow passes, since a system may scan a large program before its first run.
pub(super) fn is_fit(program: &Path, path: &OsStr, options: &StdioTransport) -> bool {
    let mut command = Command::new(program);
    command
        .arg("--version")
        .envs(options.env.iter().flatten().map(|(name, value)| (name, value.expose())))
        .env("PATH", path)
        .envs(options.codex_home.as_ref().map(|home| ("CODEX_HOME", home)))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, super::tree::CREATE_NO_WINDOW);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let Ok(mut child) = command.spawn() else { return false };

    let (stdout, (answer, answered)) = (child.stdout.take(), channel());
    let read = move || {
        let mut line = Vec::new();
        let _ = stdout.map(|stdout| BufReader::new(stdout.take(MAX_LINE_BYTES)).read_until(b'\n', &mut line));
        let _ = answer.send(line);
    };
    let _ = thread::Builder::new().name("codex-surface-version".into()).spawn(read);
    let line = answered.recv_timeout(TIMEOUT).ok();
    #[cfg(unix)]
    super::shell_path::kill_group(&child);
    let _ = child.kill();
    let _ = child.wait();
    line.is_none_or(|line| {
        let line = String::from_utf8_lossy(&line);
        let version = line.strip_prefix("codex-cli ").unwrap_or_default().trim();
        !line.is_empty() && !is_too_old(version)
    })
}
