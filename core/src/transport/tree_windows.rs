//! A child process and everything that it starts, on Windows.
//!
//! They share a job object, which the system ends when its handle closes: on drop, or when the host dies.

use std::io;
use std::process::{ExitStatus, Stdio};

use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

/// Keeps a console window from opening beside a desktop app.
pub(crate) const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub(super) type Stdin = ChildStdin;

pub(super) struct Tree(Box<dyn ChildWrapper>);

impl Tree {
    /// Starts `command`, whose stdout and stderr are piped. The standard library quotes for a `.cmd` launcher.
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, Stdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped());
        let mut job = CommandWrap::from(command)
            .wrap(CreationFlags(CREATE_NO_WINDOW))
            .wrap(KillOnDrop)
            .wrap(JobObject)
            .spawn()?;
        match (job.stdin().take(), job.stdout().take(), job.stderr().take()) {
            (Some(stdin), Some(stdout), Some(stderr)) => Ok((Self(job), stdin, stdout, stderr)),
            _ => Err(io::Error::other("its output is not piped")),
        }
    }

    /// Waits for the server alone.
    pub(super) async fn wait(&mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait().await
    }

    /// Terminates whatever is left.
    pub(super) async fn end(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.wait().await;
    }
}

pub(super) fn signal_name(_: ExitStatus) -> Option<String> {
    None
}
