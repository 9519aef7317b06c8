//! The transports against small scripts and loopback servers.

mod discovery;
mod options;
mod process;
mod sockets;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use tempfile::TempDir;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::{Frame, ProcessHooks, check, open};
use crate::{Error, ErrorCode, IntoValue, Result, StdioTransport, TransportOptions};

const DEADLINE: Duration = Duration::from_secs(60);

/// A home directory with a space and an accent in its name.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::with_prefix("café x").unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Written by a child: a file that is open here while another test forks cannot be run (ETXTBSY).
        let write = ["-c", r#"printf %s "$1" > "$0""#, path.to_str().unwrap(), text];
        assert!(std::process::Command::new("/bin/sh").args(write).status().unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    fn script(&self, name: &str, body: &str) -> PathBuf {
        self.file(name, &format!("#!/bin/sh\n{body}\n"))
    }

    /// Options that hide the machine's own shell, home and Codex.
    fn options(&self, env: &[(&str, &str)]) -> StdioTransport {
        let home = self.0.path().to_str().unwrap();
        let base = [("HOME", home), ("PATH", "/usr/bin:/bin"), ("SHELL", "false"), ("CODEX_BIN", ""), ("NVM_DIR", "")];
        let mut options = StdioTransport::new();
        options.env = Some(base.iter().chain(env).map(|&(name, value)| (name.into(), value.into_value())).collect());
        options
    }

    fn server(&self, body: &str) -> StdioTransport {
        self.options(&[]).command(self.script("server", body))
    }
}

fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap()
}

/// A link that runs as a surface runs it: on a runtime of its own, which ends with it.
struct Client {
    sender: Option<UnboundedSender<String>>,
    lines: Receiver<String>,
    outcome: Receiver<Result<()>>,
    abandon: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl Client {
    fn start(options: impl IntoValue<TransportOptions>) -> Self {
        Self::with(options.into_value(), None, ProcessHooks::default())
    }

    fn with(options: TransportOptions, home: Option<&Path>, hooks: ProcessHooks) -> Self {
        let home = home.map(Path::to_path_buf);
        let (sender, outgoing) = unbounded_channel();
        let ((heard, lines), (done, outcome), (abandon, abandoned)) = (channel(), channel(), oneshot::channel());
        let link = async move {
            check(&options, home.as_deref())?;
            let link = open(&options, home.as_deref(), hooks).await?;
            let receive = move |frames: &[Frame<'_>]| {
                frames.iter().for_each(|frame| drop(heard.send(text(frame))));
                false
            };
            link.run(outgoing, receive).await
        };
        let thread = std::thread::spawn(move || {
            runtime().block_on(async {
                tokio::select! { result = link => drop(done.send(result)), _ = abandoned => {} }
            });
        });
        Self { sender: Some(sender), lines, outcome, abandon, thread }
    }

    fn send(&self, message: impl Into<String>) {
        self.sender.as_ref().unwrap().send(message.into()).unwrap();
    }

    #[track_caller]
    fn line(&self) -> String {
        self.lines.recv_timeout(DEADLINE).unwrap_or_else(|_| panic!("no line: {:?}", self.outcome.try_recv()))
    }

    #[track_caller]
    fn close(&mut self) {
        self.sender = None;
        self.outcome.recv_timeout(DEADLINE).unwrap().unwrap();
    }

    #[track_caller]
    fn fails(&self, code: ErrorCode, words: &str) -> Error {
        let error = self.outcome.recv_timeout(DEADLINE).unwrap().unwrap_err();
        assert!(error.code == code && error.message.contains(words), "{error:?}");
        error
    }

    fn drop_link(self) {
        drop(self.abandon);
        self.thread.join().unwrap();
    }
}

fn text(frame: &Frame<'_>) -> String {
    match frame {
        Frame::Whole(line) => String::from_utf8_lossy(line).into_owned(),
        Frame::Oversized { bytes, .. } => format!("oversized {bytes}"),
    }
}
