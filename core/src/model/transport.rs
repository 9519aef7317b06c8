//! How a surface reaches its server.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::Secret;

unions! {
    /// The way to the server.
    pub enum TransportOptions by "type" or "stdio" {
        /// Run `codex app-server` as a child process.
        Stdio(StdioTransport) = "stdio",
        /// Join a running server on this machine.
        UnixSocket(UnixSocketTransport) = "unixSocket",
        /// Join a running server at a `ws://` or `wss://` address.
        WebSocket(WebSocketTransport) = "webSocket",
    }
}

impl Default for TransportOptions {
    fn default() -> Self {
        Self::Stdio(StdioTransport::default())
    }
}

inputs! {
    /// A server that the surface starts and stops.
    pub struct StdioTransport {
        /// The `codex` to run. By default `CODEX_BIN`, the official binary package, or the first one found.
        command: PathBuf,
        /// Settings in the form `key=value`, each passed with `-c`.
        config_overrides: Vec<String>,
        /// The child's `CODEX_HOME`, an absolute path.
        codex_home: PathBuf,
        /// The child's working directory.
        cwd: PathBuf,
        /// Variables laid over the host's environment.
        env: BTreeMap<String, Secret>,
        /// Where to look for `codex`.
        executable_discovery: ExecutableDiscovery,
        /// How long the child has to exit by itself on close. Default 12,000.
        #[serde(deserialize_with = "super::json::millis")]
        shutdown_timeout_ms: u64,
        /// How much of the end of stderr is kept for errors. Default 64 KiB.
        max_diagnostic_buffer_chars: usize,
        /// The longest line read from the server; a longer one is skipped. Default 256 MiB.
        max_output_line_chars: usize,
    }

    /// The search for `codex`.
    pub struct ExecutableDiscovery {
        /// The binary of an installed Codex package. The Node and Python packages fill it in.
        package_binary: PathBuf,
        /// How long a login shell has to print its `PATH`. Default 5,000.
        #[serde(deserialize_with = "super::json::millis")]
        shell_timeout_ms: u64,
    }

    /// A running server's unix socket. The surface never starts or stops that server.
    pub struct UnixSocketTransport {
        /// The socket. By default `app-server-control/app-server-control.sock` in the Codex home.
        socket_path: PathBuf,
        /// The Codex home that holds the default socket.
        codex_home: PathBuf,
        /// The largest message read from the server. Default 64 MiB.
        max_frame_bytes: usize,
    }

    /// A running server's address. The surface never starts or stops that server.
    pub struct WebSocketTransport(
        /// A `ws://` or `wss://` URL.
        url: String,
    ) {
        /// Sent in the `Authorization` header.
        bearer_token: Secret,
        /// Allows the token to travel unencrypted beyond loopback.
        allow_insecure_token: bool,
        /// A PEM file with a certificate authority to trust besides the system's.
        ca_certificate: PathBuf,
        /// The largest message read from the server. Default 64 MiB.
        max_frame_bytes: usize,
    }
}

records! {
    /// How the child process ended.
    pub struct ServerExit {
        /// Its exit code, unless a signal ended it.
        code: Option<i32>,
        /// The name of that signal, such as `SIGKILL`.
        signal: Option<String>,
        /// The end of what it wrote to stderr.
        stderr: String,
    }
}
