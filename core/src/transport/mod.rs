//! Carries messages to and from a server: a child process over stdio, or a WebSocket over a unix socket or TCP.

mod discovery;
mod lines;
pub(crate) mod relay;
#[cfg(unix)]
mod shell_path;
mod socket;
mod stderr;
mod stdio;
#[cfg(all(test, unix))]
mod tests;
#[cfg(feature = "tls")]
mod tls;
#[cfg_attr(unix, path = "tree_unix.rs")]
#[cfg_attr(windows, path = "tree_windows.rs")]
mod tree;
mod version;
mod websocket;

use std::path::Path;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

pub use self::discovery::{codex_path_entries, find_codex};
#[cfg(windows)]
pub(crate) use self::tree::CREATE_NO_WINDOW;
use crate::protocol::Frame;
use crate::{Error, ErrorCode, Result, ServerExit, TransportOptions};

/// Told about a child process. They are called on the transport's task and must not block.
#[derive(Clone, Default)]
pub(crate) struct ProcessHooks {
    pub on_stderr: Option<Arc<dyn Fn(String) + Send + Sync>>,
    pub on_exit: Option<Arc<dyn Fn(ServerExit) + Send + Sync>>,
}

/// An open connection. Dropping it, or the future of [`Link::run`], ends every process that it started.
pub(crate) struct Link(Kind);

enum Kind {
    Process(Box<stdio::Process>),
    Socket(Box<websocket::Connection>),
}

/// Refuses options that can never work, without touching the disk or the network.
pub(crate) fn check(options: &TransportOptions, codex_home: Option<&Path>) -> Result<()> {
    let own_home = match options {
        TransportOptions::Stdio(options) => stdio::check(options).map(|()| options.codex_home.as_deref()),
        TransportOptions::UnixSocket(options) => socket::check_unix(options).map(|()| options.codex_home.as_deref()),
        TransportOptions::WebSocket(options) => socket::check_remote(options).map(|_| None),
    }?;
    for (name, home) in [("codexHome", codex_home), ("transport.codexHome", own_home)] {
        if let Some(home) = home.filter(|home| !home.is_absolute()) {
            return Err(Error::invalid(format!("`{name}` must be an absolute path, not {home:?}")));
        }
    }
    match codex_home.zip(own_home) {
        Some((outer, own)) if outer != own => {
            Err(Error::invalid(format!("`codexHome` is {outer:?} but `transport.codexHome` is {own:?}; set only one")))
        }
        _ => Ok(()),
    }
}

/// Starts or joins the server, in bounded time.
pub(crate) async fn open(options: &TransportOptions, codex_home: Option<&Path>, hooks: ProcessHooks) -> Result<Link> {
    Ok(Link(match options {
        TransportOptions::Stdio(options) => Kind::Process(Box::new(stdio::start(options, codex_home, hooks).await?)),
        TransportOptions::UnixSocket(options) => Kind::Socket(Box::new(socket::join_unix(options, codex_home).await?)),
        TransportOptions::WebSocket(options) => Kind::Socket(Box::new(socket::join_remote(options).await?)),
    }))
}

impl Link {
    /// How many bytes the server can write before it must wait for a read, as far as that is known.
    pub(crate) fn room(&self) -> usize {
        match &self.0 {
            Kind::Process(process) => process.room,
            Kind::Socket(_) => 0,
        }
    }

    /// Sends each `outgoing` message and gives `receive` the frames of each read as one batch.
    ///
    /// `receive` says whether it paused the thread, and the thread's other tasks then run first. The server has usually
    /// written more by then, so no read would wait and give them a turn.
    ///
    /// Dropping every sender shuts the link down in order, which gives `Ok`. Any other end is an error.
    pub(crate) async fn run(
        self,
        mut outgoing: UnboundedReceiver<String>,
        receive: impl FnMut(&[Frame<'_>]) -> bool + Send,
    ) -> Result<()> {
        // A channel reports its end only once it is empty. Emptying it into a second one shows that the host has
        // closed even while a write is stuck.
        let (relay, queue) = unbounded_channel();
        let closed = async move {
            while let Some(message) = outgoing.recv().await {
                let _ = relay.send(message);
            }
        };
        match self.0 {
            Kind::Process(process) => process.run(queue, closed, receive).await,
            Kind::Socket(connection) => connection.run(queue, closed, receive).await,
        }
    }
}

fn lost(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::ConnectionLost, message)
}

fn check_limit(name: &str, limit: Option<usize>) -> Result<()> {
    if limit == Some(0) { Err(Error::invalid(format!("`transport.{name}` must be above 0"))) } else { Ok(()) }
}

/// Runs work that may block off the surface's thread.
async fn unblock<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::new(ErrorCode::Internal, error.to_string()))?
}
