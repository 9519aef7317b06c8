//! Exchanges messages over a WebSocket, and notices when the peer falls silent.

use std::pin::pin;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::Request;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error as SocketError, Message};

use super::{Frame, lost};
use crate::protocol::redact;
use crate::{Error, ErrorCode, Result};

const DEFAULT_MESSAGE_BYTES: usize = 64 << 20;
/// The library clears its whole read buffer before each read, so a larger one slows small messages.
const READ_BYTES: usize = 32 << 10;
const MAX_BATCH: usize = 256;
/// A beat with no message brings a ping, and [`MAX_SILENT_BEATS`] in a row end the link.
const BEAT: Duration = Duration::from_secs(15);
const MAX_SILENT_BEATS: u32 = 3;
/// How long the last messages and the closing handshake may take.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(super) struct Connection {
    socket: WebSocketStream<Box<dyn Stream>>,
    peer: String,
    secrets: Vec<String>,
}

impl Connection {
    /// Sends `request`, which carries `token` if there is one. `peer` names the server in errors.
    pub(super) async fn upgrade(
        stream: Box<dyn Stream>,
        request: Request,
        peer: &str,
        token: Option<&str>,
        limit: Option<usize>,
    ) -> Result<Self> {
        let limit = Some(limit.unwrap_or(DEFAULT_MESSAGE_BYTES));
        let config =
            WebSocketConfig::default().read_buffer_size(READ_BYTES).max_message_size(limit).max_frame_size(limit);
        let secrets = Vec::from_iter(token.map(str::to_owned));
        match tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await {
            Ok((socket, _)) => Ok(Self { socket, peer: peer.to_owned(), secrets }),
            Err(SocketError::Http(response)) if matches!(response.status().as_u16(), 401 | 403) => {
                let advice = if token.is_some() { "check" } else { "set" };
                let message = format!("{peer} answered {}; {advice} `transport.bearerToken`", response.status());
                Err(Error::new(ErrorCode::AuthenticationRequired, message))
            }
            Err(error) => {
                Err(lost(format!("{peer} did not accept a WebSocket: {}", redact(&error.to_string(), &secrets))))
            }
        }
    }

    pub(super) async fn run(
        self,
        mut queue: UnboundedReceiver<String>,
        closed: impl Future<Output = ()>,
        mut receive: impl FnMut(&[Frame<'_>]) -> bool,
    ) -> Result<()> {
        let (mut sink, stream) = self.socket.split();
        let (silent_beats, ping) = (AtomicU32::new(0), Notify::new());

        let mut reading = pin!(async {
            let mut batches = stream.ready_chunks(MAX_BATCH);
            while let Some(batch) = batches.next().await {
                silent_beats.store(0, Relaxed);
                let frames: Vec<_> = batch.iter().flatten().filter_map(frame).collect();
                if !frames.is_empty() && receive(&frames) {
                    tokio::task::yield_now().await;
                }
                if let Some(cause) = batch.iter().find_map(ending) {
                    return cause;
                }
            }
            lost("the server closed it")
        });
        let mut writing = pin!(async {
            loop {
                let message = tokio::select! {
                    message = queue.recv() => match message {
                        Some(text) => Message::text(text),
                        None => return sink.close().await,
                    },
                    () = ping.notified() => Message::Ping(Default::default()),
                };
                sink.feed(message).await?;
                if queue.is_empty() {
                    sink.flush().await?;
                }
            }
        });
        let watching = async {
            loop {
                tokio::time::sleep(BEAT).await;
                match silent_beats.fetch_add(1, Relaxed) {
                    0 => {}
                    MAX_SILENT_BEATS => {
                        return lost(format!("no answer for {} s", (BEAT * MAX_SILENT_BEATS).as_secs()));
                    }
                    _ => ping.notify_one(),
                }
            }
        };

        let cause = tokio::select! {
            biased;
            () = closed => {
                let _ = tokio::time::timeout(CLOSE_TIMEOUT, async { tokio::join!(writing, reading) }).await;
                return Ok(());
            }
            Err(error) = &mut writing => {
                // What the server sent before it left is still to be read, and may say why.
                tokio::time::timeout(CLOSE_TIMEOUT, reading).await.unwrap_or_else(|_| lost(error.to_string()))
            }
            cause = &mut reading => cause,
            cause = watching => cause,
        };
        let message = format!("lost the connection to {}: {}", self.peer, redact(&cause.message, &self.secrets));
        Err(Error { message, ..cause })
    }
}

fn frame(message: &Message) -> Option<Frame<'_>> {
    let bytes: &[u8] = match message {
        Message::Text(text) => text.as_bytes(),
        Message::Binary(bytes) => bytes,
        _ => return None,
    };
    Some(bytes.trim_ascii()).filter(|bytes| !bytes.is_empty()).map(Frame::Whole)
}

/// Why the connection is over, if this says that it is.
fn ending(read: &Result<Message, SocketError>) -> Option<Error> {
    match read {
        Ok(Message::Close(Some(close))) => {
            Some(lost(format!("the server closed it with code {} {}", close.code, close.reason).trim_end()))
        }
        Ok(Message::Close(None)) => Some(lost("the server closed it")),
        Ok(_) => None,
        Err(SocketError::Capacity(error)) => {
            Some(Error::new(ErrorCode::TooLarge, format!("a message is past `transport.maxFrameBytes` ({error})")))
        }
        Err(error) => Some(lost(error.to_string())),
    }
}
