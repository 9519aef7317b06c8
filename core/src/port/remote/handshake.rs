//! Who may open a WebSocket to a surface.

use serde::{Deserialize, Serialize};

use super::limits::{self, Limits};
use crate::model::*;

/// A page cannot set headers on a WebSocket, and an address ends up in logs, so the token comes as a subprotocol.
const TOKEN_PREFIX: &str = "codex-surface-token.";
const MIN_TOKEN_BYTES: usize = 16;

/// The host's options, and the headers of one request.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(in crate::port) struct Handshake {
    token: String,
    origins: Option<Vec<String>>,
    #[serde(default)]
    options: limits::Options,
    origin: Option<String>,
    host: Option<String>,
    protocols: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::port) struct Outcome {
    is_origin_allowed: bool,
    has_token: bool,
    max_frame_bytes: usize,
}

impl Handshake {
    /// It fails only on the host's options.
    pub fn check(self) -> Result<Outcome> {
        if self.token.len() < MIN_TOKEN_BYTES {
            return Err(Error::invalid(format!("`token` must have at least {MIN_TOKEN_BYTES} characters")));
        }
        if let Some(bad) = self.origins.iter().flatten().find(|given| origin_of(given).as_ref() != Some(given)) {
            return Err(Error::invalid(format!("`origins`: \"{bad}\" is not an origin such as https://example.com")));
        }
        // Only a browser names an origin, and it always does.
        let is_origin_allowed = self.origin.as_ref().is_none_or(|origin| match &self.origins {
            Some(origins) => origins.contains(origin),
            None => origin.split_once("://").is_some_and(|(_, host)| Some(host) == self.host.as_deref()),
        });
        let expected = self.token.bytes().fold(TOKEN_PREFIX.to_owned(), |text, byte| text + &format!("{byte:02x}"));
        let has_token = self.protocols.iter().flat_map(|all| all.split(',')).any(|it| is_same(it.trim(), &expected));
        Ok(Outcome { is_origin_allowed, has_token, max_frame_bytes: Limits::new(self.options)?.max_frame_bytes })
    }
}

/// A URL's scheme, host and port as a browser writes them. An app may have a scheme of its own.
fn origin_of(text: &str) -> Option<String> {
    let url = url::Url::parse(text).ok().filter(url::Url::has_host)?;
    Some(format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPort]))
}

/// Takes as long wherever the first difference is.
fn is_same(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().zip(b.bytes()).fold(0, |all, (a, b)| std::hint::black_box(all | (a ^ b))) == 0
}
