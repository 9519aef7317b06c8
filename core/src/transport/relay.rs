//! The way by which the server reaches the host's hooks: an MCP server on loopback, which only that server can use.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::lock::lock;
use crate::model::*;

const SESSION: &str = "mcp-session-id";
const MAX_BODY_BYTES: usize = 64 << 20;
/// The pause after a failure to accept, as when the process has no descriptors left.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// How long a connection may stay open without having shown the token.
const TOKEN_WAIT: Duration = Duration::from_secs(30);

/// Takes the parameters of a `tools/call` and gives its result. The future is dropped if the server cancels the call.
type CallTool = Box<dyn Fn(Json) -> BoxFuture<'static, Result<Json, String>> + Send + Sync>;

/// It serves until the runtime on which it was started ends.
pub(crate) struct Relay {
    pub url: String,
    /// The header that each request must have. Only the server is told it.
    pub authorization: String,
    call_tool: CallTool,
    /// The calls in flight, by session and request id. Removing one cancels it.
    calls: Mutex<HashMap<String, oneshot::Sender<Infallible>>>,
}

impl Relay {
    pub async fn start(call_tool: CallTool) -> std::io::Result<Arc<Self>> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let (url, authorization) =
            (format!("http://{}/", listener.local_addr()?), format!("Bearer {}", Uuid::new_v4()));
        let relay = Arc::new(Self { url, authorization, call_tool, calls: Mutex::default() });
        tokio::spawn(relay.clone().accept(listener));
        Ok(relay)
    }

    async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_PAUSE).await;
                continue;
            };
            let _ = stream.set_nodelay(true);
            tokio::spawn(self.clone().converse(stream));
        }
    }

    /// The server's own connections have no time limit, since closing an idle one could lose a call that is on its way.
    async fn converse(self: Arc<Self>, stream: TcpStream) {
        let is_trusted = Arc::new(AtomicBool::new(false));
        let has_shown_token = is_trusted.clone();
        let service = service_fn(move |request| {
            has_shown_token.fetch_or(self.has_token(&request), Ordering::Relaxed);
            let relay = self.clone();
            async move { Ok::<_, Infallible>(relay.serve(request).await.unwrap_or_else(empty)) }
        });
        let mut connection = Box::pin(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        if tokio::time::timeout(TOKEN_WAIT, &mut connection).await.is_err() && is_trusted.load(Ordering::Relaxed) {
            let _ = connection.await;
        }
    }

    fn has_token(&self, request: &Request<Incoming>) -> bool {
        request.headers().get(AUTHORIZATION).is_some_and(|given| *given == self.authorization)
    }

    /// The error is the status of a response with no body.
    async fn serve(&self, request: Request<Incoming>) -> Result<Response<Full<Bytes>>, StatusCode> {
        let (has_token, (head, body)) = (self.has_token(&request), request.into_parts());
        if !has_token {
            return Err(StatusCode::FORBIDDEN);
        } else if head.method != Method::POST {
            return Err(StatusCode::METHOD_NOT_ALLOWED);
        }
        let body = Limited::new(body, MAX_BODY_BYTES).collect().await.map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
        let mut message: JsonObject = serde_json::from_slice(&body.to_bytes()).map_err(|_| StatusCode::BAD_REQUEST)?;
        let [method, id, params] = ["method", "id", "params"].map(|key| message.swap_remove(key).unwrap_or_default());
        let session = head.headers.get(SESSION).and_then(|it| it.to_str().ok()).unwrap_or_default();
        let outcome = match method.as_str().unwrap_or_default() {
            "notifications/cancelled" => {
                lock(&self.calls).remove(&format!("{session} {}", params["requestId"]));
                return Err(StatusCode::ACCEPTED);
            }
            _ if id.is_null() => return Err(StatusCode::ACCEPTED),
            "initialize" => Ok(json!({
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "codex-surface", "version": env!("CARGO_PKG_VERSION")},
            })),
            "ping" => Ok(json!({})),
            "tools/list" => Ok(json!({"tools": []})),
            "resources/list" => Ok(json!({"resources": []})),
            "resources/templates/list" => Ok(json!({"resourceTemplates": []})),
            "tools/call" => self.call(format!("{session} {id}"), params).await.map_err(|cause| (-32603, cause)),
            _ => Err((-32601, "there is no such method".into())),
        };
        let reply = match outcome {
            Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
            Err((code, message)) => json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}}),
        };
        let mut response = Response::new(Full::from(reply.to_string()));
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        // Each thread numbers its requests from the start, so a cancellation needs the session too.
        if let (true, Ok(session)) = (method == "initialize", Uuid::new_v4().to_string().parse()) {
            response.headers_mut().insert(SESSION, session);
        }
        Ok(response)
    }

    async fn call(&self, key: String, params: Json) -> Result<Json, String> {
        /// The future is also dropped when the server hangs up.
        struct InFlight<'a>(&'a Relay, String);

        impl Drop for InFlight<'_> {
            fn drop(&mut self) {
                lock(&self.0.calls).remove(&self.1);
            }
        }

        let (wanted, cancelled) = oneshot::channel();
        lock(&self.calls).insert(key.clone(), wanted);
        let _in_flight = InFlight(self, key);
        tokio::select! {
            outcome = (self.call_tool)(params) => outcome,
            _ = cancelled => Err("the call was cancelled".into()),
        }
    }
}

fn empty(status: StatusCode) -> Response<Full<Bytes>> {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    /// The status of the response to a request with no body.
    async fn status(stream: &mut TcpStream, authorization: &str) -> String {
        let request = format!("GET / HTTP/1.1\r\nhost: relay\r\nauthorization: {authorization}\r\n\r\n");
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            head.push(stream.read_u8().await.unwrap().into());
        }
        head.split(' ').nth(1).unwrap().into()
    }

    #[tokio::test]
    async fn only_a_connection_that_has_shown_the_token_stays_open() {
        let relay = Relay::start(Box::new(|params| Box::pin(async { Ok(params) }))).await.unwrap();
        let connect = async || TcpStream::connect(relay.url["http://".len()..].trim_end_matches('/')).await.unwrap();
        let (silent, mut stranger, mut server) = (connect().await, connect().await, connect().await);
        assert_eq!(status(&mut stranger, "Bearer wrong").await, "403");
        assert_eq!(status(&mut server, &relay.authorization).await, "405");

        tokio::time::pause();
        tokio::time::advance(TOKEN_WAIT * 2).await;
        tokio::time::resume();
        for mut stream in [silent, stranger] {
            assert_eq!(tokio::time::timeout(TOKEN_WAIT, stream.read(&mut [0])).await.unwrap().unwrap(), 0);
        }
        assert_eq!(status(&mut server, &relay.authorization).await, "405");
    }
}
