//! The real codex, listening for WebSocket clients on loopback.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    /// Always at the same path in one lab, so a client can reconnect to a new server after a kill.
    Unix,
    Ws,
    WsWithToken,
}

/// A codex that accepts connections until it is killed or its lab is dropped.
#[derive(Clone, Debug)]
pub struct Listener {
    /// `unix://PATH` or `ws://127.0.0.1:PORT`.
    pub url: String,
    pub socket_path: Option<PathBuf>,
    pub token: Option<String>,
    pub pid: u32,
}

/// A port below those that systems hand out, so that no other test is given it while codex starts or is down.
fn free_port() -> u16 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let next = || 20_000 + (std::process::id() % 600 * 20 + NEXT.fetch_add(1, Ordering::Relaxed)) % 12_000;
    let is_free = |port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, *port)).is_ok();
    (0..12_000).map(|_| next() as u16).find(is_free).expect("find a free port")
}

impl Listener {
    /// A listener that is yet to be started, with its files in `dir`.
    pub(super) fn plan(kind: Listen, dir: &Path) -> Self {
        let socket_path = (kind == Listen::Unix).then(|| dir.join("socket"));
        let url = match &socket_path {
            Some(path) => format!("unix://{}", path.display()),
            None => format!("ws://{}:{}", Ipv4Addr::LOCALHOST, free_port()),
        };
        Self { url, socket_path, token: (kind == Listen::WsWithToken).then(|| Uuid::new_v4().to_string()), pid: 0 }
    }

    /// Starts `codex` at this address and returns once it accepts connections.
    pub(super) fn spawn(&mut self, mut codex: Command, dir: &Path) -> Child {
        let name = dir.join(Uuid::new_v4().to_string());
        codex.args(["app-server", "--listen", &self.url]);
        if let Some(token) = &self.token {
            let file = name.with_extension("token");
            fs::write(&file, token).expect("write the token");
            codex.args(["--ws-auth", "capability-token", "--ws-token-file"]).arg(file);
        }
        let log = name.with_extension("log");
        codex.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&log).expect("create the log"));
        let mut child = codex.spawn().expect("start codex");
        self.pid = child.id();
        crate::poll_until("codex to listen", || {
            if let Ok(Some(status)) = child.try_wait() {
                panic!("codex ended with {status}: {}", fs::read_to_string(&log).unwrap_or_default());
            }
            self.accepts()
        });
        child
    }

    fn accepts(&self) -> bool {
        #[cfg(unix)]
        if let Some(path) = &self.socket_path {
            return std::os::unix::net::UnixStream::connect(path).is_ok();
        }
        TcpStream::connect(self.url.trim_start_matches("ws://")).is_ok()
    }
}
