//! Finding and running git, so that no setting or variable makes it run a program or touch another repository.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{env, thread};

use super::{AtPath, failed};
use crate::model::{Error, ErrorCode, Result};

const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const MAX_STDERR_BYTES: u64 = 2000;
/// The variables that say where the user's settings are. Those settings may name a file of patterns to ignore.
const SETTINGS_VARIABLES: [&str; 3] = ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

pub(super) struct Git {
    program: PathBuf,
    env: BTreeMap<OsString, OsString>,
}

/// One run of git.
pub(super) struct Call {
    command: Command,
    name: &'static str,
    time_limit: Duration,
}

impl Git {
    /// `overlay` is laid over this process's environment.
    pub fn find(overlay: &[(String, String)]) -> Result<Self> {
        let given = overlay.iter().map(|(name, value)| (OsString::from(name), OsString::from(value)));
        let normal = |name: OsString| if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        let mut env: BTreeMap<_, _> = env::vars_os().chain(given).map(|(name, value)| (normal(name), value)).collect();
        env.retain(|name, _| {
            !name.as_encoded_bytes().starts_with(b"GIT_") || SETTINGS_VARIABLES.iter().any(|kept| name == kept)
        });
        // A relative entry could lead to a program that the agent wrote.
        let directories = env.get(OsStr::new("PATH")).into_iter().flat_map(env::split_paths);
        let program = directories.filter(|it| it.is_absolute()).find_map(|it| which::which(it.join("git")).ok());
        let program = program.ok_or_else(|| failed("checkpoints need git, and it is not on PATH; install git"))?;
        Ok(Self { program, env })
    }

    fn command(&self, repository: &Path, settings: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.env_clear().envs(&self.env).env("GIT_DIR", repository);
        // A partial clone would fetch what it lacks, through programs that its settings name.
        command.envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "none"), ("GIT_OPTIONAL_LOCKS", "0")]);
        command.env("LC_ALL", "C");
        command.args(settings.iter().flat_map(|setting| ["-c", setting]));
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, crate::transport::CREATE_NO_WINDOW);
        command
    }

    /// A command that only reads a work tree, with the user's settings. It runs in `directory`.
    pub fn asking(&self, repository: &Path, work_tree: &Path, directory: &Path, arguments: &[&'static str]) -> Call {
        let mut command = self.command(repository, &["core.fsmonitor=", "core.untrackedCache=false"]);
        command.env("GIT_WORK_TREE", work_tree).env("GIT_FLUSH", "0").current_dir(directory).args(arguments);
        Call { command, name: arguments[0], time_limit: Duration::from_secs(60) }
    }

    /// A command on a repository of ours, with none of the user's settings.
    pub fn storing(&self, repository: &Path, arguments: &[&'static str]) -> Call {
        let settings = [
            "core.compression=1",
            "core.ignoreCase=false",
            "core.longPaths=true",
            "core.protectHFS=false",
            "core.protectNTFS=false",
            "core.quotePath=false",
            // Every object stays in a pack, so the packs' size is the repository's.
            "fastimport.unpackLimit=0",
        ];
        let mut command = self.command(repository, &settings);
        command.env_remove("GIT_CONFIG_GLOBAL").envs([("HOME", repository), ("XDG_CONFIG_HOME", repository)]);
        command.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_ATTR_NOSYSTEM", "1")]);
        command.current_dir(repository).args(arguments);
        Call { command, name: arguments[0], time_limit: Duration::from_secs(600) }
    }
}

impl Call {
    pub fn argument(mut self, argument: &str) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn output(self, input: &[u8]) -> Result<Vec<u8>> {
        self.run(|stdin| stdin.write_all(input), read_all).map(|((), output)| output)
    }

    /// Runs git while `write` gives it its input and `read` takes its output, each on a thread of its own.
    pub fn run<W: Send, R: Send>(
        mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<W> + Send,
        read: impl FnOnce(&mut dyn BufRead) -> Result<R> + Send,
    ) -> Result<(W, R)> {
        let program = PathBuf::from(self.command.get_program());
        // We keep the reading end open too, so that a git which fails early raises no SIGPIPE in the host.
        let (mut unread, stdin) = io::pipe().at(&program)?;
        self.command.stdin(unread.try_clone().at(&program)?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.command.spawn().at(&program)?;
        let (stdout, mut stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        let (is_reading, reading) = channel::<()>();
        thread::scope(|scope| {
            let writer = scope.spawn(move || {
                let mut stdin = BufWriter::new(stdin);
                write(&mut stdin).and_then(|written| stdin.flush().map(|()| written))
            });
            let reader = scope.spawn(move || {
                let _is_reading = is_reading;
                read(&mut BufReader::new(stdout))
            });
            let complaints = scope.spawn(move || {
                let mut text = Vec::new();
                let _ = stderr.by_ref().take(MAX_STDERR_BYTES).read_to_end(&mut text);
                let _ = io::copy(&mut stderr, &mut io::sink());
                String::from_utf8_lossy(&text).trim().to_owned()
            });
            let is_late = reading.recv_timeout(self.time_limit) == Err(RecvTimeoutError::Timeout);
            if is_late {
                let _ = child.kill();
            }
            let status = child.wait();
            let _ = io::copy(&mut unread, &mut io::sink());
            let (written, read, complaints) = (joined(writer), joined(reader), joined(complaints));
            let (name, status) = (self.name, status.at(&program)?);
            if is_late {
                return Err(failed(format!("git {name} did not end within {} s", self.time_limit.as_secs())));
            }
            // `check-ignore` exits with 1 when it ignores nothing.
            let is_success = status.success() || (name == "check-ignore" && status.code() == Some(1));
            match read {
                Ok(read) if is_success => Ok((written.at(&program)?, read)),
                // A reader that gives up makes git fail too.
                Err(error) if complaints.is_empty() || error.code != ErrorCode::CheckpointFailed => Err(error),
                _ => Err(failed(format!("git {name} failed ({status}): {complaints}"))),
            }
        })
    }
}

pub(super) fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub(super) fn read_all(stdout: &mut dyn BufRead) -> Result<Vec<u8>> {
    let mut output = Vec::new();
    stdout.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut output).at("git's output".as_ref())?;
    if output.len() as u64 > MAX_OUTPUT_BYTES {
        return Err(Error::new(ErrorCode::TooLarge, format!("git printed more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
    }
    Ok(output)
}
