//! A loopback HTTP server on a thread of its own.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;
use std::{io, thread};

use http_body_util::channel::{Channel, Sender};
use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::sync::oneshot;

pub type Request = hyper::Request<Bytes>;
pub type Response = hyper::Response<Either<Full<Bytes>, Channel<Bytes>>>;

pub fn json(status: u16, body: &Value) -> Response {
    let response = hyper::Response::builder().status(status).header("content-type", "application/json");
    response.body(Either::Left(body.to_string().into())).expect("the status is valid")
}

/// A response of server-sent events, and the end that writes them.
pub fn event_stream() -> (Sender<Bytes>, Response) {
    let (sender, body) = Channel::new(64);
    let response = hyper::Response::builder().header("content-type", "text/event-stream");
    (sender, response.body(Either::Right(body)).expect("the header is valid"))
}

/// One event of the Responses API, as a server-sent event.
pub fn event(event: &Value) -> Bytes {
    format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap_or_default()).into()
}

/// Serves until it is dropped.
pub struct Server {
    pub url: String,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start<F>(handle: impl Fn(Request) -> F + Clone + Send + Sync + 'static) -> io::Result<Self>
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}", listener.local_addr()?);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, handle));
        let (stop, stopped) = oneshot::channel();
        thread::Builder::new().spawn(move || runtime.block_on(stopped))?;
        Ok(Self { url, _stop: stop })
    }
}

async fn accept<F>(
    listener: tokio::net::TcpListener,
    handle: impl Fn(Request) -> F + Clone + Send + Sync + 'static,
) -> Infallible
where
    F: Future<Output = Response> + Send + 'static,
{
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of file descriptors for a moment.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let handle = handle.clone();
        let service = service_fn(move |request: hyper::Request<Incoming>| {
            let handle = handle.clone();
            async move {
                let (head, body) = request.into_parts();
                let body = body.collect().await?.to_bytes();
                Ok::<_, hyper::Error>(handle(Request::from_parts(head, body)).await)
            }
        });
        tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
    }
}
