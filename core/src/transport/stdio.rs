//! Runs `codex app-server` as a child process and exchanges lines with it.

use std::io;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::process::Stdio;
use std::time::Duration;

use futures_util::FutureExt;
use once_cell::sync::Lazy;
use regex_lite::Regex;
use tokio::io::{AsyncWriteExt, BufWriter};
use tokio::process::{ChildStderr, ChildStdout, Command};
use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::timeout;

use super::stderr::Tail;
use super::tree::{self, Tree};
use super::{Frame, ProcessHooks, check_limit, discovery, lines, lost, unblock};
use crate::protocol::{is_secret, pattern, redact};
use crate::{Error, ErrorCode, Result, ServerExit, StdioTransport};

const DEFAULT_SHUTDOWN_MS: u64 = 12_000;
const DEFAULT_LINE_BYTES: usize = 256 << 20;
const DEFAULT_STDERR_BYTES: usize = 64 << 10;
/// How long an exit may trail the closing of a pipe, or the reverse.
const GRACE: Duration = Duration::from_secs(1);
/// Covers the second after SIGTERM, the second after SIGKILL, and a busy machine.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);
/// How much of the end of stderr an error message quotes.
const QUOTED_BYTES: usize = 2000;

pub(super) struct Process {
    tree: Tree,
    stdin: tree::Stdin,
    stdout: ChildStdout,
    /// How many bytes `stdout` holds.
    pub room: usize,
    stderr: ChildStderr,
    program: PathBuf,
    options: StdioTransport,
    hooks: ProcessHooks,
}

/// Values may be secret, so no message quotes one.
pub(super) fn check(options: &StdioTransport) -> Result<()> {
    if cfg!(target_os = "ios") {
        return Err(Error::invalid("iOS cannot start codex; give `transport` the WebSocket address of a server"));
    }
    for (index, setting) in options.config_overrides.iter().flatten().enumerate() {
        let key = setting.split_once('=').map_or("", |(key, _)| key.trim());
        if key.is_empty() || key.starts_with('-') || setting.contains('\0') {
            return Err(Error::invalid(format!("`transport.configOverrides[{index}]` must have the form key=value")));
        }
    }
    for (name, value) in options.env.iter().flatten() {
        // Windows keeps each drive's working directory under a name such as `=C:`.
        if name.is_empty() || name.chars().skip(1).any(|c| c == '=') || name.contains('\0') {
            return Err(Error::invalid("`transport.env` has a name that is empty or contains `=` or NUL"));
        }
        if value.expose().contains('\0') {
            return Err(Error::invalid(format!("`transport.env.{name}` contains NUL")));
        }
    }
    check_limit("maxOutputLineChars", options.max_output_line_chars)
}

pub(super) async fn start(options: &StdioTransport, codex_home: Option<&Path>, hooks: ProcessHooks) -> Result<Process> {
    let codex_home = codex_home.or(options.codex_home.as_deref());
    let searched = StdioTransport { codex_home: codex_home.map(Into::into), ..options.clone() };
    let (program, path) = unblock(move || match &searched.cwd {
        Some(cwd) if !cwd.is_dir() => Err(Error::invalid(format!("`transport.cwd` is not a directory: {cwd:?}"))),
        _ => discovery::locate(&searched),
    })
    .await?;

    let mut command = Command::new(&program);
    command
        .args(["-c", "features.default_mode_request_user_input=true"])
        .args(options.config_overrides.iter().flatten().flat_map(|setting| ["-c", setting]))
        .args(["app-server", "--listen", "stdio://"])
        .envs(options.env.iter().flatten().map(|(name, value)| (name, value.expose())))
        .env("PATH", path)
        .envs(codex_home.map(|home| ("CODEX_HOME", home)))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if let Some(cwd) = &options.cwd {
        command.current_dir(cwd);
    }
    let (tree, stdin, stdout, stderr) = Tree::spawn(command).map_err(|error| start_error(&program, &error))?;
    let room = enlarge(&stdout);
    Ok(Process { tree, stdin, stdout, room, stderr, program, options: options.clone(), hooks })
}

/// Gives how many bytes the pipe holds. In a larger one a burst comes in fewer batches, but the system may refuse.
#[cfg(target_os = "linux")]
fn enlarge(stdout: &ChildStdout) -> usize {
    use nix::fcntl::{FcntlArg, fcntl};
    let _ = fcntl(stdout, FcntlArg::F_SETPIPE_SZ(lines::READ_BYTES as i32));
    fcntl(stdout, FcntlArg::F_GETPIPE_SZ).map_or(0, |bytes| bytes as usize)
}

/// Only Linux can enlarge a pipe. Windows gives no room, since a pause there could last a whole tick of its clock.
#[cfg(not(target_os = "linux"))]
fn enlarge(_: &ChildStdout) -> usize {
    if cfg!(windows) { 0 } else { 16 << 10 }
}

impl Process {
    pub(super) async fn run(
        self,
        queue: UnboundedReceiver<String>,
        closed: impl Future<Output = ()>,
        mut receive: impl FnMut(&[Frame<'_>]) -> bool,
    ) -> Result<()> {
        let Self { tree, stdin, stdout, stderr, program, options, hooks, .. } = self;
        let mut tail = Tail::new(options.max_diagnostic_buffer_chars.unwrap_or(DEFAULT_STDERR_BYTES));
        let mut spoke = false;
        let (ending, status) = {
            let stdout_ended = Notify::new();
            let reading = async {
                lines::read(stdout, options.max_output_line_chars.unwrap_or(DEFAULT_LINE_BYTES), |frames| {
                    spoke = true;
                    receive(frames)
                })
                .await;
                stdout_ended.notify_one();
            };
            let mut pipes = pin!(async { tokio::join!(reading, tail.drain(stderr, hooks.on_stderr.as_deref())) });
            let patience = Duration::from_millis(options.shutdown_timeout_ms.unwrap_or(DEFAULT_SHUTDOWN_MS));
            let mut life = pin!(supervise(tree, write(stdin, queue), closed, stdout_ended.notified(), patience));
            tokio::select! {
                biased;
                outcome = &mut life => {
                    // The last words may be unread, and a process that escaped may hold the pipes for ever.
                    let _ = timeout(GRACE, pipes).await;
                    outcome
                }
                _ = &mut pipes => life.await,
            }
        };

        let status =
            status.ok_or_else(|| lost(format!("{} is still running after being killed", program.display())))?;
        let exit = ServerExit {
            code: status.as_ref().ok().and_then(std::process::ExitStatus::code),
            signal: status.ok().and_then(tree::signal_name),
            stderr: redact(&tail.into_text(), &secrets(&options)),
        };
        let outcome = match ending {
            Ending::Closed => Ok(()),
            _ if !spoke && lacks_node(&exit) => Err(missing_interpreter(&program, "node")),
            Ending::Exited => Err(lost(format!("codex {}", describe(&exit)))),
            Ending::HungUp => Err(lost(format!("codex closed its stdin or stdout, then {}", describe(&exit)))),
        };
        if let Some(on_exit) = hooks.on_exit {
            on_exit(exit);
        }
        outcome
    }
}

enum Ending {
    Closed,
    Exited,
    HungUp,
}

/// Waits for either side to end the link, then ends the tree. There is no status if the server could not be killed.
async fn supervise(
    mut tree: Tree,
    writing: impl Future<Output = io::Result<()>>,
    closed: impl Future<Output = ()>,
    stdout_ended: impl Future<Output = ()>,
    patience: Duration,
) -> (Ending, Option<io::Result<std::process::ExitStatus>>) {
    let mut writing = pin!(writing);
    let ending = tokio::select! {
        biased;
        () = closed => Ending::Closed,
        _ = tree.wait() => Ending::Exited,
        _ = &mut writing => Ending::HungUp,
        () = stdout_ended => Ending::HungUp,
    };
    let ending = match ending {
        Ending::Closed => {
            let flushing = writing.then(|_| std::future::pending());
            let _ = timeout(patience, async {
                tokio::select! { _ = tree.wait() => {}, () = flushing => {} }
            })
            .await;
            Ending::Closed
        }
        _ => timeout(GRACE, tree.wait()).await.map_or(Ending::HungUp, |_| Ending::Exited),
    };
    let _ = timeout(KILL_TIMEOUT, tree.end()).await;
    (ending, timeout(GRACE, tree.wait()).await.ok())
}

/// Writes until the queue ends, then ends stdin.
async fn write(stdin: tree::Stdin, mut queue: UnboundedReceiver<String>) -> io::Result<()> {
    let mut stdin = BufWriter::new(stdin);
    while let Some(message) = queue.recv().await {
        stdin.write_all(message.as_bytes()).await?;
        stdin.write_all(b"\n").await?;
        if queue.is_empty() {
            stdin.flush().await?;
        }
    }
    stdin.shutdown().await
}

/// The secret values among the child's variables and settings, longest first since one may contain another.
fn secrets(options: &StdioTransport) -> Vec<String> {
    let inherited =
        std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    let given = options.env.iter().flatten().map(|(name, value)| (name.as_str(), value.expose()));
    let settings = options.config_overrides.iter().flatten().filter_map(|setting| setting.split_once('='));
    let own = given.chain(settings).map(|(name, value)| (name.into(), value.trim().trim_matches(['"', '\'']).into()));
    let mut secrets: Vec<_> =
        inherited.chain(own).filter(|(name, value)| is_secret(name, value)).map(|it| it.1).collect();
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets
}

fn describe(exit: &ServerExit) -> String {
    let status = match (&exit.signal, exit.code) {
        (Some(signal), _) => format!("was ended by {signal}"),
        (None, Some(code)) => format!("exited with code {code}"),
        (None, None) => "exited".to_owned(),
    };
    let stderr = exit.stderr.trim();
    match &stderr[stderr.ceil_char_boundary(stderr.len().saturating_sub(QUOTED_BYTES))..] {
        "" => status,
        end => format!("{status}; its stderr ends: {end}"),
    }
}

/// Shells report an unknown command with code 127, and `cmd.exe` with 9009 or 1, in the user's own language.
fn lacks_node(exit: &ServerExit) -> bool {
    static NODE: Lazy<Regex> = Lazy::new(|| pattern(r"\bnode\b"));
    match exit.code {
        Some(127 | 9009) => NODE.is_match(&exit.stderr),
        Some(1) => cfg!(windows) && exit.stderr.contains("\"node\""),
        _ => false,
    }
}

fn missing_interpreter(program: &Path, interpreter: &str) -> Error {
    let message = format!(
        "{} is a launcher that needs `{interpreter}`, which was not found. Install it, add its directory to PATH in \
         `transport.env`, or give the path of the native codex binary in `transport.command`",
        program.display()
    );
    Error::new(ErrorCode::CodexNotFound, message)
}

fn start_error(program: &Path, error: &io::Error) -> Error {
    let message = format!("could not start {}: {error}", program.display());
    match error.kind() {
        // The file was there a moment ago, so what is missing is the program that runs it.
        io::ErrorKind::NotFound => interpreter(program).map_or_else(
            || Error::new(ErrorCode::CodexNotFound, message),
            |interpreter| missing_interpreter(program, &interpreter),
        ),
        io::ErrorKind::PermissionDenied => Error::new(ErrorCode::CodexNotFound, message),
        io::ErrorKind::InvalidInput | io::ErrorKind::ArgumentListTooLong => Error::invalid(message),
        _ => lost(message),
    }
}

/// What a script's `#!` line names, escaped so that a stray carriage return shows.
fn interpreter(script: &Path) -> Option<String> {
    let mut start = [0; 256];
    let count = io::Read::read(&mut std::fs::File::open(script).ok()?, &mut start).ok()?;
    let text = String::from_utf8_lossy(&start[..count]);
    Some(text.strip_prefix("#!")?.trim_start().split([' ', '\n']).next()?.escape_debug().to_string())
}
