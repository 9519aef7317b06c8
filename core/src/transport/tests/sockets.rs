use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::net::UnixListener;

use tokio_tungstenite::tungstenite::handshake::server::{Request, Response};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::*;
use crate::transport::websocket::Connection;
use crate::{UnixSocketTransport, WebSocketTransport};

const TOKEN: &str = "open-sesame";

/// Gives the first connection to a new loopback port to `serve`.
fn listen<T: Send + 'static>(serve: impl FnOnce(TcpStream) -> T + Send + 'static) -> (u16, JoinHandle<T>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    (listener.local_addr().unwrap().port(), std::thread::spawn(move || serve(listener.accept().unwrap().0)))
}

fn at(port: u16) -> WebSocketTransport {
    WebSocketTransport::new(format!("ws://127.0.0.1:{port}")).bearer_token(TOKEN)
}

/// Sends the request's path and credentials, then echoes. Returns whether the client said goodbye.
fn echo(stream: impl Read + Write) -> bool {
    let mut greeting = String::new();
    #[allow(clippy::result_large_err, reason = "the library sets the type")]
    let greet = |request: &Request, response: Response| {
        let credentials = request.headers().get("authorization").map_or("-", |value| value.to_str().unwrap());
        greeting = format!("{} {credentials}", request.uri());
        Ok(response)
    };
    let Some(mut socket) = tungstenite::accept_hdr(stream, greet).ok() else { return false };
    socket.send(greeting.into()).unwrap();
    loop {
        match socket.read() {
            Ok(message @ Message::Text(_)) => socket.send(message).unwrap(),
            Ok(_) => {}
            Err(error) => return matches!(error, tungstenite::Error::ConnectionClosed),
        }
    }
}

fn scripted(script: impl FnOnce(WebSocket<TcpStream>) + Send + 'static) -> WebSocketTransport {
    at(listen(|stream| script(tungstenite::accept(stream).unwrap())).0)
}

#[test]
fn messages_cross_in_order_and_closing_says_goodbye() {
    let (port, server) = listen(echo);
    let mut client = Client::start(at(port).bearer_token(format!("\u{feff}{TOKEN}\r\n")));
    assert_eq!(client.line(), "/ Bearer open-sesame");
    // Far more than the sockets hold, so this ends only if reading goes on while a write waits.
    let sent: Vec<_> = (0..300).map(|n| format!("{n}{}", "é".repeat(n * 200))).collect();
    sent.iter().for_each(|message| client.send(message));
    assert!(sent.iter().all(|message| client.line() == *message));
    client.send("last");
    client.close();
    assert_eq!(client.line(), "last");
    assert!(server.join().unwrap());
}

#[test]
fn the_default_unix_socket_is_in_the_codex_home_however_long_that_is() {
    let home = Home::new();
    let codex_home = home.path(&"long".repeat(40));
    let options = UnixSocketTransport::new().codex_home(&codex_home);
    Client::start(options.clone()).fails(ErrorCode::ConnectionLost, "app-server-control.sock");

    let listener = UnixListener::bind(home.path("s")).unwrap();
    fs::create_dir_all(codex_home.join("app-server-control")).unwrap();
    std::os::unix::fs::symlink(home.path("s"), codex_home.join("app-server-control/app-server-control.sock")).unwrap();
    std::thread::spawn(move || listener.incoming().take(2).for_each(|stream| _ = echo(stream.unwrap())));
    for options in [options, UnixSocketTransport::new().socket_path(home.path("s"))] {
        let mut client = Client::start(options);
        assert_eq!(client.line(), "/rpc -");
        client.close();
    }
}

#[test]
fn a_refusal_has_the_code_of_its_remedy() {
    use ErrorCode::{AuthenticationRequired, ConnectionLost};
    for (status, code) in [("401", AuthenticationRequired), ("403", AuthenticationRequired), ("502", ConnectionLost)] {
        let (port, _) = listen(move |mut stream| {
            assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
            stream.write_all(format!("HTTP/1.1 {status} No\r\n\r\n{TOKEN}").as_bytes()).unwrap();
            stream.read_to_end(&mut Vec::new())
        });
        assert!(!Client::start(at(port)).fails(code, status).message.contains(TOKEN));
    }
}

#[test]
fn a_server_that_leaves_is_heard_out() {
    let client = Client::start(scripted(|mut socket| {
        socket.write("\r\n".into()).unwrap();
        socket.write(Message::binary(&b"last\r\n"[..])).unwrap();
        socket.close(Some(CloseFrame { code: 1008.into(), reason: format!("{TOKEN} expired").into() })).unwrap();
    }));
    client.fails(ErrorCode::ConnectionLost, "code 1008 <secret> expired");
    assert_eq!(client.line(), "last");
    Client::start(scripted(drop)).fails(ErrorCode::ConnectionLost, "lost the connection to 127.0.0.1:");
}

#[test]
fn a_message_past_the_limit_names_the_option() {
    let options = scripted(|mut socket| socket.send("x".repeat(1001).into()).unwrap());
    Client::start(options.max_frame_bytes(1000_usize)).fails(ErrorCode::TooLarge, "maxFrameBytes");
}

#[tokio::test(start_paused = true)]
async fn a_listener_that_never_answers_is_given_up() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let options = at(listener.local_addr().unwrap().port()).into_value();
    let error = open(&options, None, ProcessHooks::default()).await.err().unwrap();
    assert!(error.message.ends_with("no answer in 15 s"), "{error}");
}

#[tokio::test(start_paused = true)]
async fn pings_keep_a_quiet_peer_and_find_a_dead_one() {
    use futures_util::StreamExt;
    use tungstenite::client::IntoClientRequest;

    let (ours, theirs) = tokio::io::duplex(4096);
    let request = "ws://localhost".into_client_request().unwrap();
    let (client, server) = tokio::join!(
        Connection::upgrade(Box::new(ours), request, "peer", None, None),
        tokio_tungstenite::accept_async(theirs)
    );
    let (_sender, queue) = unbounded_channel();
    let running = tokio::spawn(client.unwrap().run(queue, std::future::pending(), |frames| panic!("{frames:?}")));
    // Reading is what answers a ping.
    let mut server = server.unwrap();
    for _ in 0..20 {
        assert!(server.next().await.unwrap().unwrap().is_ping());
    }
    assert!(!running.is_finished());
    assert_eq!(running.await.unwrap().unwrap_err().message, "lost the connection to peer: no answer for 45 s");
}

#[cfg(feature = "tls")]
#[test]
fn wss_needs_a_trusted_certificate_for_the_right_name() {
    use std::sync::Arc;

    use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
    use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned};

    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
    let serve = |name: &str| {
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
        #[allow(deprecated, reason = "ring is the only provider built")]
        let config =
            ServerConfig::builder().with_no_client_auth().with_single_cert(vec![certificate.into()], key.into());
        let tls = ServerConnection::new(Arc::new(config.unwrap())).unwrap();
        let (port, _) = listen(|stream| echo(StreamOwned::new(tls, stream)));
        WebSocketTransport::new(format!("wss://127.0.0.1:{port}/codex")).bearer_token(TOKEN)
    };

    let home = Home::new();
    let pem = authority.pem();
    for text in [pem.clone(), format!("\u{feff}{}", pem.replace('\n', " \r\n\r\n  ")), pem.trim().to_owned()] {
        let mut client = Client::start(serve("127.0.0.1").ca_certificate(home.file("ca.pem", &text)));
        assert_eq!(client.line(), "/codex Bearer open-sesame");
        client.send("hello");
        assert_eq!(client.line(), "hello");
        client.close();
    }
    for options in [serve("127.0.0.1"), serve("other.invalid").ca_certificate(home.path("ca.pem"))] {
        Client::start(options).fails(ErrorCode::ConnectionLost, "TLS with 127.0.0.1 failed");
    }
    for path in [home.path("gone"), home.file("empty.pem", "text")] {
        Client::start(serve("127.0.0.1").ca_certificate(path)).fails(ErrorCode::InvalidArgument, "caCertificate");
    }
}
