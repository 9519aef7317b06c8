//! The one boundary between the core and every other language: JSON text, pulled by the host.
//!
//! No Rust thread ever enters the host. docs/bindings.md describes the protocol.

mod arguments;
mod batch;
mod callbacks;
mod calls;
mod converters;
mod cursors;
mod deferred;
mod guest;
mod heads;
mod last_tool;
mod logs;
pub mod mirror;
mod notices;
mod outbox;
mod remote;
mod schemas;
mod turns;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Wake, Waker, ready};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use futures_util::FutureExt;

use self::arguments::{Arguments, to_json};
use self::callbacks::{Callbacks, Host, Toolset};
use self::logs::Logs;
use self::notices::JsonNotices;
use self::outbox::Outbox;
use self::remote::Connections;
use self::remote::handshake::Handshake;
pub use self::turns::KeptResult;
use crate::actions::checked_id;
use crate::host::hooks::{HostTool, Reporter};
use crate::host::listeners::{ListenerId, Listeners};
use crate::host::pool::guarded;
use crate::lock::lock;
use crate::model::*;
use crate::runtime::Actor;
use crate::runtime::Progress;
use crate::surface::Surface;
use crate::{protocol, transport};

/// One message for the host.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delivery {
    /// The call, cursor or callback that it belongs to; 0 for a notice.
    pub id: u64,
    /// What it holds.
    pub kind: DeliveryKind,
    /// Its content.
    pub json: String,
}

/// What a delivery holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeliveryKind {
    /// A call's result.
    Result,
    /// The failure of a call or a cursor.
    Error,
    /// A cursor's next batch.
    Batch,
    /// A cursor has no more.
    End,
    /// A callback or a notice.
    Callback,
}

/// Gives a call's result, or a cursor's next batch and `None` at its end.
///
/// Sources are polled by the host's own threads, so encoding costs the surface's thread nothing.
type Source = Box<dyn FnMut(&Waker) -> Poll<Result<Option<String>>> + Send>;

/// A call or cursor that is open.
struct Channel {
    /// Absent for a call.
    progress: Option<Progress>,
    waker: Waker,
    /// The source until it ends, and how many deliveries the host has asked for.
    state: Mutex<(Option<Source>, u32)>,
    /// The thread that last called `wait`, which must learn when the channel is taken away.
    waiter: Mutex<Option<Thread>>,
}

impl Channel {
    fn wake_waiter(&self) {
        lock(&self.waiter).iter().for_each(Thread::unpark);
    }
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// A surface as other languages see it. Only `next` and the two waits block. Dropping it closes the surface.
pub struct Port {
    channels: Mutex<HashMap<u64, Arc<Channel>>>,
    /// For each call of `run`, what its `cancelled` error is to tell.
    reports: Mutex<HashMap<u64, crate::surface::RunReport>>,
    streams: turns::Streams,
    outbox: Arc<Outbox>,
    callbacks: Arc<Callbacks>,
    notices: Arc<JsonNotices>,
    listeners: Arc<Listeners>,
    logs: Logs,
    has_unordered_keys: bool,
    surface: Surface,
    connections: Connections,
    /// It serves a remote client, and leaves the surface open when it stops.
    is_guest: bool,
}

impl Port {
    /// Checks `SurfaceOptions` and the description of the host's callbacks, and starts nothing.
    pub fn new(options_json: &str, host_json: &str) -> Result<Self> {
        contained(|| {
            let host: Host = arguments::parse("host", host_json)?;
            let outbox = Arc::new(Outbox::default());
            let callbacks = Callbacks::new(outbox.clone());
            let listeners = Arc::new(Listeners::default());
            let notices = JsonNotices::new(outbox.clone(), listeners.clone());
            let (logs, has_unordered_keys) = (Logs::new(host.log_level, notices.clone()), host.unordered_keys);
            let (options, hooks) = (arguments::parse("options", options_json)?, callbacks.hooks(host, &notices));
            let surface = Surface::assemble(options, hooks, Reporter::default(), listeners.clone())?;
            logs.install(surface.actor());
            Ok(Self {
                channels: Mutex::default(),
                reports: Mutex::default(),
                streams: turns::Streams::default(),
                outbox,
                callbacks,
                notices,
                listeners,
                logs,
                has_unordered_keys,
                surface,
                connections: Connections::default(),
                is_guest: false,
            })
        })
    }

    /// Starts an action. Exactly one `Result` or `Error` follows under `id`.
    pub fn call(&self, id: u64, name: &str, conversation: Option<&str>, args_json: &str) {
        let added = self.add(id, || {
            let (conversation, mut given) = (checked(conversation)?, self.arguments(args_json)?);
            let caller = self.callbacks.configuring(given.optional("from_callback")?);
            let mut call = caller.during(|| calls::start(self, id, name, conversation, given))?;
            let source = move |waker: &Waker| call.poll_unpin(&mut std::task::Context::from_waker(waker)).map_ok(Some);
            Ok((Box::new(source), None))
        });
        match added {
            Ok(()) => self.pull(id),
            Err(error) => self.fail(id, &error),
        }
    }

    /// Runs `snapshot`, `forget_conversation`, `check_id`, `next_notice`, `end_listener` or `remote_input`.
    pub fn call_sync(&self, name: &str, conversation: Option<&str>, args_json: &str) -> Result<String> {
        self.logs
            .during(|| contained(|| calls::run_sync(self, name, checked(conversation)?, Arguments::parse(args_json)?)))
    }

    /// Registers a cursor, which misses no later event.
    pub fn open(&self, id: u64, request_json: &str) -> Result<()> {
        self.add(id, || {
            let mut request = self.arguments(request_json)?;
            let feeds_listener = request.optional("listener")? == Some(true);
            let caller = self.callbacks.configuring(request.optional("from_callback")?);
            let (source, progress) = caller.during(|| cursors::open(self, id, request))?;
            if feeds_listener {
                self.listeners.begin(ListenerId(id));
            }
            Ok((source, Some(progress)))
        })
    }

    /// Asks a cursor for one delivery.
    pub fn pull(&self, id: u64) {
        self.serve(id, 1);
    }

    /// In place of `pull`, blocks for a cursor's next delivery, so that it does not pass through the host's pump.
    /// It is `End` for a cursor that is gone, as after `cancel` or `stop`.
    pub fn wait(&self, id: u64) -> Delivery {
        self.wait_for(id, None).unwrap_or_else(|| end(id))
    }

    /// As [`Self::wait`], but it gives `None` once the `limit` has passed, if there is one.
    pub fn wait_for(&self, id: u64, limit: Option<Duration>) -> Option<Delivery> {
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        let deadline = limit.map(|limit| Instant::now() + limit);
        while let Some(channel) = self.channel(id) {
            *lock(&channel.waiter) = Some(thread::current());
            if let Poll::Ready(delivery) = self.poll(id, &channel, &mut lock(&channel.state).0, &waker) {
                return Some(delivery);
            }
            // Whoever takes the channel away after this check finds the waiter, and unparks it.
            match (self.channel(id), deadline) {
                (None, _) => {}
                (Some(_), None) => thread::park(),
                (Some(_), Some(deadline)) => thread::park_timeout(deadline.checked_duration_since(Instant::now())?),
            }
        }
        Some(end(id))
    }

    /// Where the call `stream_ended` will put the result of that cursor's stream. Take it before making that call.
    pub fn kept_result(&self, cursor: u64) -> KeptResult {
        self.streams.kept_result(cursor)
    }

    /// Answers a call with `cancelled`, or drops a cursor silently.
    pub fn cancel(&self, id: u64) {
        let Some(channel) = lock(&self.channels).remove(&id) else { return };
        channel.wake_waiter();
        let Some(source) = lock(&channel.state).0.take() else { return };
        let (report, error) =
            (lock(&self.reports).remove(&id), Error::new(ErrorCode::Cancelled, "the call was cancelled"));
        let error = report.iter().fold(error, |error, report| report.add_to(error));
        self.discard(source);
        if channel.progress.is_none() {
            self.fail(id, &error);
        }
    }

    fn own_tools(&self, toolset: Toolset) -> Vec<HostTool> {
        self.callbacks.own_tools(toolset, self.has_unordered_keys)
    }

    fn keep_report(&self, id: u64, report: crate::surface::RunReport) {
        let mut reports = lock(&self.reports);
        reports.retain(|_, known| known.is_live());
        reports.insert(id, report);
    }

    /// Replies to a callback with `{"value": ...}` or `{"error": "message"}`.
    pub fn answer(&self, id: u64, json: &str) {
        self.callbacks.answer(id, json);
    }

    /// Blocks until there are deliveries. It returns none once the port is stopped.
    pub fn next(&self) -> Vec<Delivery> {
        while self.outbox.wait() {
            let deliveries = self.drain();
            if !deliveries.is_empty() {
                return deliveries;
            }
        }
        Vec::new()
    }

    /// Ends deliveries for good, and starts closing the surface.
    pub fn stop(&self) {
        self.outbox.stop();
        if !self.is_guest {
            self.logs.during(|| self.actor().begin_close());
        }
        let channels = std::mem::take(&mut *lock(&self.channels));
        channels.values().for_each(|channel| channel.wake_waiter());
        self.discard(channels);
    }

    /// Returns the deliveries that are ready, and lets the waker fire again.
    pub fn drain(&self) -> Vec<Delivery> {
        loop {
            match self.outbox.take() {
                outbox::Taken::Woken(ids) => ids.into_iter().for_each(|id| self.serve(id, 0)),
                outbox::Taken::Deliveries(deliveries) => return deliveries,
            }
        }
    }

    /// Sets what to call, from any thread and once until the next `drain`, when there is something to drain. It must
    /// return at once and not use the port.
    pub fn set_waker(&self, wake: Option<Box<dyn Fn() + Send + Sync>>) {
        self.outbox.set_alarm(wake.map(Arc::from));
    }

    pub(crate) fn actor(&self) -> &Arc<Actor> {
        self.surface.actor()
    }

    /// Fires the host's waker.
    pub(crate) fn waker(&self) -> Waker {
        self.outbox.waker(0)
    }

    fn arguments(&self, json: &str) -> Result<Arguments> {
        let mut arguments = Arguments::parse(json)?;
        if self.has_unordered_keys {
            arguments.order_output_schema();
        }
        Ok(arguments)
    }

    /// Drops sources. Dropping one may abandon its prompt, which runs the engine on this thread.
    fn discard<T>(&self, sources: T) {
        let _ = self.logs.during(|| guarded(|| drop(sources)));
    }

    /// `None` once the cursor is gone.
    fn progress_of(&self, cursor: u64) -> Option<Progress> {
        lock(&self.channels).get(&cursor)?.progress.clone()
    }

    fn add(&self, id: u64, open: impl FnOnce() -> Result<(Source, Option<Progress>)>) -> Result<()> {
        if lock(&self.channels).contains_key(&id) {
            return Err(Error::invalid(format!("id {id} is in use")));
        }
        let (source, progress) = self.logs.during(|| contained(open))?;
        let state = Mutex::new((Some(source), 0));
        let channel = Channel { progress, waker: self.outbox.waker(id), state, waiter: Mutex::default() };
        lock(&self.channels).insert(id, Arc::new(channel));
        Ok(())
    }

    fn channel(&self, id: u64) -> Option<Arc<Channel>> {
        lock(&self.channels).get(&id).cloned()
    }

    fn serve(&self, id: u64, more_credit: u32) {
        let Some(channel) = self.channel(id) else { return };
        let (source, credit) = &mut *lock(&channel.state);
        *credit = credit.saturating_add(more_credit);
        while *credit > 0
            && let Poll::Ready(Delivery { kind, json, .. }) = self.poll(id, &channel, source, &channel.waker)
        {
            *credit -= 1;
            self.outbox.push(id, kind, json);
        }
    }

    /// A channel's next delivery. After its last the channel is gone, and nothing more is ever ready.
    fn poll(&self, id: u64, channel: &Channel, source: &mut Option<Source>, waker: &Waker) -> Poll<Delivery> {
        let Some(poll) = source else { return Poll::Pending };
        let polled = match channel.progress {
            // Reading a cursor logs nothing, and is the path that every delta takes.
            Some(_) => guarded(|| poll(waker)),
            None => self.logs.during(|| guarded(|| poll(waker))),
        };
        let outcome = ready!(polled.unwrap_or_else(|cause| Poll::Ready(Err(internal(cause)))));
        if channel.progress.is_none() || !matches!(outcome, Ok(Some(_))) {
            lock(&self.channels).remove(&id);
            self.discard(source.take());
        }
        Poll::Ready(match outcome {
            Ok(Some(json)) if channel.progress.is_none() => Delivery { id, kind: DeliveryKind::Result, json },
            Ok(Some(json)) => Delivery { id, kind: DeliveryKind::Batch, json },
            Ok(None) => end(id),
            Err(error) => Delivery { id, kind: DeliveryKind::Error, json: serde_json::json!(error).to_string() },
        })
    }

    fn fail(&self, id: u64, error: &Error) {
        self.outbox.push(id, DeliveryKind::Error, serde_json::json!(error).to_string());
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Runs a converter, `find_codex`, `codex_path_entries`, `version`, `strict_schema` or `check_handshake`.
pub fn call_static(name: &str, args_json: &str) -> Result<String> {
    contained(|| {
        if name == "check_handshake" {
            return to_json(&arguments::parse::<Handshake>("options", args_json)?.check()?);
        }
        let mut arguments = Arguments::parse(args_json)?;
        if name == "strict_schema" {
            let schema = arguments.required("schema")?;
            arguments.finish()?;
            return to_json(&protocol::strict_schema(&schema, protocol::Optional::Required)?);
        }
        if let Some(converted) = converters::call(name, &mut arguments)? {
            return arguments.finish().map(|()| converted);
        }
        let transport = match arguments.optional("transport")? {
            None => StdioTransport::new(),
            Some(TransportOptions::Stdio(stdio)) => stdio,
            Some(_) => return Err(Error::invalid("`transport` must be a stdio transport")),
        };
        arguments.finish()?;
        match name {
            "find_codex" => to_json(&transport::find_codex(&transport)?.to_string_lossy()),
            "codex_path_entries" => {
                let entries = transport::codex_path_entries(&transport);
                to_json(&entries.iter().map(|entry| entry.to_string_lossy()).collect::<Vec<_>>())
            }
            "version" => to_json(&env!("CARGO_PKG_VERSION")),
            _ => Err(calls::unknown(name, false)),
        }
    })
}

fn end(id: u64) -> Delivery {
    Delivery { id, kind: DeliveryKind::End, json: "null".into() }
}

fn checked(conversation: Option<&str>) -> Result<Option<Id>> {
    conversation.map(|id| checked_id("conversationId", id)).transpose()
}

/// Keeps a panic from reaching the host.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    guarded(work).map_err(internal)?
}

fn internal(cause: String) -> Error {
    Error::new(ErrorCode::Internal, format!("codex-surface {cause}"))
}
