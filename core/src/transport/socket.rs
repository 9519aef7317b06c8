//! Reaches a running server: checks its address, connects and upgrades to WebSocket.

use std::path::Path;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::handshake::client::Request;
use tokio_tungstenite::tungstenite::http::header::{AUTHORIZATION, HeaderValue};
use url::{Host, Url};

use super::discovery::is_blank;
use super::websocket::{Connection, Stream};
use super::{check_limit, lost};
use crate::{Error, Result, UnixSocketTransport, WebSocketTransport};

/// Covers the name look-up, the connection, TLS and the upgrade.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);

pub(super) fn check_unix(options: &UnixSocketTransport) -> Result<()> {
    if cfg!(not(unix)) {
        return Err(no_unix_sockets());
    }
    if options.socket_path.as_ref().is_some_and(|path| is_blank(path.as_ref())) {
        return Err(Error::invalid("`transport.socketPath` is blank"));
    }
    check_limit("maxFrameBytes", options.max_frame_bytes)
}

fn no_unix_sockets() -> Error {
    Error::invalid("`transport.type` unixSocket is not available on this system; use webSocket")
}

#[cfg(not(unix))]
pub(super) async fn join_unix(_: &UnixSocketTransport, _: Option<&Path>) -> Result<Connection> {
    Err(no_unix_sockets())
}

#[cfg(unix)]
pub(super) async fn join_unix(options: &UnixSocketTransport, codex_home: Option<&Path>) -> Result<Connection> {
    let default = || {
        let home = (codex_home.or(options.codex_home.as_deref()).map(Path::to_path_buf))
            .or_else(|| std::env::var_os("CODEX_HOME").filter(|home| !is_blank(home)).map(Into::into))
            .or_else(|| Some(std::env::home_dir()?.join(".codex")))?;
        Some(home.join("app-server-control/app-server-control.sock"))
    };
    let path = (options.socket_path.clone().or_else(default))
        .ok_or_else(|| Error::invalid("there is no home directory; set `transport.socketPath`"))?;
    let peer = path.display().to_string();
    let request = "ws://localhost/rpc".into_client_request().map_err(|error| Error::invalid(error.to_string()))?;
    in_time(&peer, async {
        // Codex links to its socket from a path that may be too long for a socket address.
        let stream = tokio::net::UnixStream::connect(path.canonicalize().unwrap_or(path)).await.map_err(|error| {
            lost(format!("could not connect to {peer}: {error}. Is `codex app-server --listen unix://` running?"))
        })?;
        Connection::upgrade(Box::new(stream), request, &peer, None, options.max_frame_bytes).await
    })
    .await
}

/// A checked address.
pub(super) struct Remote<'a> {
    host: String,
    port: u16,
    encrypted: bool,
    request: Request,
    token: Option<&'a str>,
}

/// A URL may hold a secret, so no message quotes more of it than the host.
pub(super) fn check_remote(options: &WebSocketTransport) -> Result<Remote<'_>> {
    let bad_url = |cause: &dyn std::fmt::Display| Error::invalid(format!("`transport.url` {cause}"));
    let not_websocket = "must be a ws:// or wss:// URL";
    let url = Url::parse(clean(&options.url)).map_err(|error| bad_url(&format!("{not_websocket}: {error}")))?;
    let ("ws" | "wss", Some(host), Some(port)) = (url.scheme(), url.host(), url.port_or_known_default()) else {
        return Err(bad_url(&not_websocket));
    };
    if !url.username().is_empty() || url.password().is_some() {
        return Err(bad_url(&"must not hold a user name or password; use `transport.bearerToken`"));
    }
    let encrypted = url.scheme() == "wss";
    if encrypted && cfg!(not(feature = "tls")) {
        return Err(bad_url(&"is wss://, but codex-surface was built without its `tls` feature"));
    }
    if !encrypted && options.ca_certificate.is_some() {
        return Err(Error::invalid("`transport.caCertificate` needs a wss:// `transport.url`"));
    }
    check_limit("maxFrameBytes", options.max_frame_bytes)?;

    let (host, loopback) = match host {
        Host::Domain(name) => (name.to_owned(), name == "localhost"),
        Host::Ipv4(address) => (address.to_string(), address.is_loopback()),
        Host::Ipv6(address) => (address.to_string(), address.to_canonical().is_loopback()),
    };
    let mut request = url.as_str().into_client_request().map_err(|error| bad_url(&format!("is not valid: {error}")))?;
    let token = options.bearer_token.as_ref().map(|token| clean(token.expose()));
    if let Some(token) = token {
        if !encrypted && !loopback && options.allow_insecure_token != Some(true) {
            return Err(Error::invalid(format!(
                "`transport.bearerToken` would travel to {host} unencrypted; use wss://, or set \
                 `transport.allowInsecureToken` if the network is private"
            )));
        }
        let mut header = (HeaderValue::try_from(format!("Bearer {token}")).ok())
            .filter(|_| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()))
            .ok_or_else(|| Error::invalid("`transport.bearerToken` must be one word of printable ASCII"))?;
        header.set_sensitive(true);
        request.headers_mut().insert(AUTHORIZATION, header);
    }
    Ok(Remote { host, port, encrypted, request, token })
}

pub(super) async fn join_remote(options: &WebSocketTransport) -> Result<Connection> {
    let Remote { host, port, encrypted, request, token } = check_remote(options)?;
    let peer = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    in_time(&peer, async {
        let unreachable = |error| lost(format!("could not connect to {peer}: {error}"));
        let stream = TcpStream::connect((host.as_str(), port)).await.map_err(unreachable)?;
        stream.set_nodelay(true).map_err(unreachable)?;
        let stream: Box<dyn Stream> = match encrypted {
            #[cfg(feature = "tls")]
            true => super::tls::secure(stream, &host, options.ca_certificate.clone()).await?,
            _ => Box::new(stream),
        };
        Connection::upgrade(stream, request, &peer, token, options.max_frame_bytes).await
    })
    .await
}

async fn in_time(peer: &str, connecting: impl Future<Output = Result<Connection>>) -> Result<Connection> {
    let late = |_| lost(format!("could not connect to {peer}: no answer in {} s", CONNECT_TIMEOUT.as_secs()));
    tokio::time::timeout(CONNECT_TIMEOUT, connecting).await.map_err(late)?
}

/// Text without what a file or a paste adds around it.
fn clean(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}
