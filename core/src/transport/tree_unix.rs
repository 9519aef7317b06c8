//! A child process and everything that it starts, on Unix.
//!
//! A watchdog process does the killing, so closing, dropping and the death of the host all take one path.

use std::io::{self, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use nix::sys::signal::{SigSet, SigmaskHow, Signal};
use socket2::{Domain, Socket, Type};
use tokio::process::{Child, ChildStderr, ChildStdout, Command};

/// How long a dropped tree's processes are waited for, so that they leave no zombie.
const REAP_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) type Stdin = tokio::net::UnixStream;

pub(super) struct Tree {
    /// The server, then the watchdog. Taken on drop.
    children: Option<[Child; 2]>,
    /// The watchdog acts when this ends.
    leash: UnixStream,
}

impl Tree {
    /// Starts `command`, whose stdout and stderr are piped.
    ///
    /// A thread inherits its creator's blocked signals and a child its parent's, and Swift's worker threads block
    /// nearly all. So the children start with none blocked, and this thread stays open to the news of their exit.
    pub(super) fn spawn(command: Command) -> io::Result<(Self, Stdin, ChildStdout, ChildStderr)> {
        let mut blocked = SigSet::empty().thread_swap_mask(SigmaskHow::SIG_SETMASK)?;
        let spawned = Self::spawn_watched(command);
        blocked.remove(Signal::SIGCHLD);
        blocked.thread_set_mask()?;
        spawned
    }

    fn spawn_watched(mut command: Command) -> io::Result<(Self, Stdin, ChildStdout, ChildStderr)> {
        // The id is in the name so that the marks of nested surfaces add up.
        let mark = format!("CODEX_SURFACE_{:X}", uuid::Uuid::new_v4().simple());
        let mut path = std::ffi::OsString::from("/usr/bin:/bin:");
        path.push(std::env::var_os("PATH").unwrap_or_default());
        let (mut leash, collar) = input_pair()?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", "eval \"$WATCHDOG\"", "codex-surface-watchdog", &mark])
            .env_clear()
            .env("WATCHDOG", include_str!("watchdog.sh"))
            .env("PATH", path)
            .current_dir("/")
            .stdin(collar)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(|error| io::Error::other(format!("its watchdog, /bin/sh, did not start: {error}")))?;

        let (stdin, theirs) = input_pair()?;
        stdin.set_nonblocking(true)?;
        // In a group of its own, the server does not get the Ctrl-C that is meant for the host.
        let mut server = command.env(mark, "1").stdin(theirs).process_group(0).spawn()?;
        let (Some(group), Some(stdout), Some(stderr)) = (server.id(), server.stdout.take(), server.stderr.take())
        else {
            return Err(io::Error::other("its output is not piped"));
        };
        leash.write_all(format!("{group}\n").as_bytes())?;
        Ok((Self { children: Some([server, watchdog]), leash }, Stdin::from_std(stdin)?, stdout, stderr))
    }

    /// Waits for the server alone.
    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.children.as_mut().ok_or(io::ErrorKind::NotFound)?[0].wait().await
    }

    /// Sends SIGTERM and, a second later, SIGKILL to whatever is left.
    pub(super) async fn end(&mut self) {
        let _ = self.leash.shutdown(Shutdown::Write);
        if let Some([server, watchdog]) = &mut self.children {
            // Reaping the server lets the watchdog see its group empty.
            let _ = tokio::select! {
                _ = server.wait() => watchdog.wait().await,
                _ = watchdog.wait() => server.kill().await.map(|()| ExitStatus::default()),
            };
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        let _ = self.leash.shutdown(Shutdown::Write);
        let Some(mut children) = self.children.take() else { return };
        let mut running = move || children.each_mut().map(Child::try_wait).iter().any(|it| matches!(it, Ok(None)));
        if running() {
            // The runtime, which would reap them, is often dropped next.
            let _ = std::thread::Builder::new().name("codex-reaper".into()).spawn(move || {
                let started = Instant::now();
                while running() && started.elapsed() < REAP_TIMEOUT {
                    std::thread::sleep(Duration::from_millis(10));
                }
            });
        }
    }
}

/// Our end and a child's end of its stdin. Writing to a dead child's pipe raises SIGPIPE, which kills a host that
/// does not ignore it, as a Swift program does not. These sockets return an error instead.
fn input_pair() -> io::Result<(UnixStream, OwnedFd)> {
    let (ours, theirs) = Socket::pair(Domain::UNIX, Type::STREAM, None)?;
    Ok((ours.into(), theirs.into()))
}

pub(super) fn signal_name(status: ExitStatus) -> Option<String> {
    status.signal().map(|number| Signal::try_from(number).map_or_else(|_| format!("SIG{number}"), |it| it.to_string()))
}
