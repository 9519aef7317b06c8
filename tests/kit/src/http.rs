//! A loopback HTTP server on a thread of its own.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use http_body_util::channel::Channel;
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

/// Serves until it is dropped.
pub struct Server {
    pub url: String,
    _stop: oneshot::Sender<()>,
}

impl Server {
    pub fn start<F>(handle: impl Fn(Request) -> F + Clone + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("bind a loopback port");
        listener.set_nonblocking(true).expect("make the port non-blocking");
        let url = format!("http://{}", listener.local_addr().expect("read the port"));
        let (stop, stopped) = oneshot::channel();
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("start tokio");
            runtime.spawn(accept(listener, handle));
            let _ = runtime.block_on(stopped);
        });
        Self { url, _stop: stop }
    }
}

async fn accept<F>(listener: TcpListener, handle: impl Fn(Request) -> F + Clone + Send + Sync + 'static) -> Infallible
where
    F: Future<Output = Response> + Send + 'static,
{
    let listener = tokio::net::TcpListener::from_std(listener).expect("register the port");
    loop {
        let (stream, _) = listener.accept().await.expect("accept a connection");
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
