//! The real codex with a scripted model, in a home and a workspace of its own.

mod control;
mod home;
mod listener;
mod processes;
pub mod tap;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;
use tempfile::TempDir;

use crate::model::Model;
use crate::{Frame, Launch, http};

pub use listener::{Listen, Listener};
pub use processes::wait_for_exit;

#[derive(Clone, Debug, Default)]
pub struct LabOptions {
    /// Make the model's provider need a login.
    pub require_auth: bool,
    /// Configure the MCP server `demo`.
    pub with_mcp: bool,
    /// Lines to add to `config.toml`, such as `features.instant_interrupt = false`.
    pub config: Vec<String>,
    /// The scenario for prompts that name none. If it is empty, they are answered "OK.".
    pub default_scenario: String,
}

/// A running scripted model, and the directories for a codex that uses it.
///
/// The lab starts no codex unless asked to [`listen`](Self::listen): the client under test does, with
/// [`env`](Self::env). Dropping the lab kills what still uses its home and removes its directories.
pub struct Lab {
    state: Arc<State>,
    server: http::Server,
    _dir: TempDir,
}

struct State {
    model: Model,
    codex: PathBuf,
    root: PathBuf,
    home: PathBuf,
    workspace: PathBuf,
    listeners: Mutex<Vec<Child>>,
    /// Whether a server could be found when the model was first asked, when one must have been running.
    saw_server: OnceLock<bool>,
}

pub(crate) fn scratch_dir() -> TempDir {
    codex_surface_lab::scratch::new_dir().unwrap_or_else(|problem| panic!("{problem}"))
}

impl Lab {
    pub fn start() -> Self {
        Self::with(LabOptions::default())
    }

    pub fn with(options: LabOptions) -> Self {
        let dir = scratch_dir();
        let state = Arc::new(State {
            model: Model::new(options.default_scenario.clone()),
            codex: crate::codex(),
            root: dir.path().to_owned(),
            home: dir.path().join("codex-home"),
            workspace: dir.path().join("workspace"),
            listeners: Mutex::default(),
            saw_server: OnceLock::new(),
        });
        let served = state.clone();
        let server =
            http::Server::start(move |request| control::route(served.clone(), request)).expect("serve on loopback");
        home::write_home(&state.home, &server.url, &options).expect("write the lab's home");
        home::write_workspace(&state.workspace).expect("write the lab's workspace");
        Self { state, server, _dir: dir }
    }

    /// The real codex executable.
    pub fn codex(&self) -> &Path {
        &self.state.codex
    }

    /// The directory that is both `CODEX_HOME` and `HOME`.
    pub fn home(&self) -> &Path {
        &self.state.home
    }

    /// A directory that holds `notes.txt`, `sub/inner.txt` and `pixel.png`.
    pub fn workspace(&self) -> &Path {
        &self.state.workspace
    }

    /// The address of the model and of the lab's HTTP controls.
    pub fn url(&self) -> &str {
        &self.server.url
    }

    /// The variables to add to codex's environment.
    pub fn env(&self) -> BTreeMap<String, String> {
        self.state.env()
    }

    /// The real codex, with [`env`](Self::env).
    pub fn launch(&self) -> Launch {
        Launch { command: self.codex().to_owned(), env: self.env() }
    }

    /// As [`launch`](Self::launch), behind a proxy that records stdio for [`tapped`](Self::tapped).
    pub fn tap(&self) -> Launch {
        let mut env = self.env();
        env.insert(tap::LOG.to_owned(), self.state.root.join("tap").display().to_string());
        env.insert(tap::CODEX.to_owned(), self.codex().display().to_string());
        Launch { command: crate::binary(), env }
    }

    /// What every process started by [`tap`](Self::tap) has been sent and has answered so far.
    pub fn tapped(&self) -> Vec<Frame> {
        tap::read(&self.state.root.join("tap"))
    }

    /// Lets `scenario:hold:KEY` finish, now or whenever it is played.
    pub fn release(&self, key: &str) {
        self.state.model.release(key);
    }

    /// The requests that the model has received, oldest first.
    pub fn requests(&self) -> Vec<Value> {
        self.state.model.requests()
    }

    /// The running app-servers that use this home, and everything they started. It panics if the model was asked by a
    /// server that the lab could not see, since an empty list would then prove nothing.
    pub fn pids(&self) -> Vec<u32> {
        self.state.pids()
    }

    /// Sends SIGKILL to [`pids`](Self::pids), and returns them once they are gone.
    pub fn kill(&self) -> Vec<u32> {
        self.state.kill()
    }

    /// Starts the real codex as a listener.
    pub fn listen(&self, kind: Listen) -> Listener {
        self.state.listen(Listener::plan(kind, &self.state.root))
    }

    /// Starts a new codex at the address, and with the token, of one that was killed.
    pub fn listen_again(&self, killed: &Listener) -> Listener {
        self.state.listen(killed.clone())
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.kill();
    }
}

impl State {
    fn env(&self) -> BTreeMap<String, String> {
        codex_surface_lab::home::env(&self.home)
    }

    fn listen(&self, mut listener: Listener) -> Listener {
        let mut codex = Command::new(&self.codex);
        codex.envs(self.env()).current_dir(&self.workspace);
        let child = listener.spawn(codex, &self.root);
        self.listeners.lock().unwrap().push(child);
        listener
    }

    fn pids(&self) -> Vec<u32> {
        assert_ne!(self.saw_server.get(), Some(&false), "the model was asked, but the lab saw no server on its home");
        processes::find(&self.home)
    }

    fn kill(&self) -> Vec<u32> {
        let pids = processes::kill(&self.home);
        self.listeners.lock().unwrap().retain_mut(|child| matches!(child.try_wait(), Ok(None)));
        pids
    }
}
