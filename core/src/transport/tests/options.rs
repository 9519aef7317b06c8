use super::*;
use crate::{UnixSocketTransport, WebSocketTransport};

#[track_caller]
fn refused(options: impl IntoValue<TransportOptions>, home: Option<&str>, words: &str) {
    let error = check(&options.into_value(), home.map(Path::new)).unwrap_err();
    assert!(error.code == ErrorCode::InvalidArgument && error.message.contains(words), "{error:?}");
    assert!(!error.message.contains("hunter2"), "{error:?}");
}

#[test]
fn codex_home_is_absolute_and_unambiguous() {
    for home in ["", " ", "relative", "~/.codex"] {
        refused(StdioTransport::new(), Some(home), "`codexHome` must be an absolute path");
        refused(UnixSocketTransport::new().codex_home(home), None, "`transport.codexHome` must be");
    }
    refused(StdioTransport::new().codex_home("/a"), Some("/b"), "set only one");
    check(&StdioTransport::new().codex_home("/a/").into_value(), Some(Path::new("/a"))).unwrap();
}

#[test]
fn a_bad_option_is_named_and_not_quoted() {
    refused(StdioTransport::new().config_overrides(["a=1", "hunter2"]), None, "configOverrides[1]");
    refused(StdioTransport::new().env([("KEY=hunter2", "")]), None, "`transport.env`");
    refused(StdioTransport::new().env([("KEY", "hunter2\0")]), None, "`transport.env.KEY`");
    refused(StdioTransport::new().max_output_line_chars(0_usize), None, "maxOutputLineChars");
    refused(UnixSocketTransport::new().socket_path(" "), None, "socketPath");
    for url in ["", "localhost:1", "http://localhost/?t=hunter2", "ws://", "ws://me:hunter2@localhost"] {
        refused(WebSocketTransport::new(url), None, "`transport.url`");
    }
    for token in ["", "\n", "hunter2\r\nOrigin: x", "hunter2é"] {
        refused(WebSocketTransport::new("ws://localhost").bearer_token(token), None, "`transport.bearerToken`");
    }
    refused(WebSocketTransport::new("ws://localhost").ca_certificate("ca.pem"), None, "caCertificate");
}

/// `check` opens no connection, so none of these hosts is looked up or contacted.
#[test]
fn a_token_leaves_loopback_unencrypted_only_by_consent() {
    let with_token = |url: &str| WebSocketTransport::new(url).bearer_token("hunter2");
    for url in ["ws://LOCALHOST:1", " ws://127.0.0.2:1/rpc\n", "ws://[::1]:1", "ws://[::ffff:127.0.0.1]"] {
        check(&with_token(url).into_value(), None).unwrap();
    }
    for url in ["ws://host.invalid", "ws://localhost.invalid", "ws://127.0.0.1.invalid", "ws://192.0.2.1"] {
        refused(with_token(url), None, "allowInsecureToken");
        check(&with_token(url).allow_insecure_token(true).into_value(), None).unwrap();
        check(&WebSocketTransport::new(url).into_value(), None).unwrap();
    }
    assert_eq!(check(&with_token("wss://host.invalid").into_value(), None).is_ok(), cfg!(feature = "tls"));
}
