//! What every part of the engine may use.

mod clock;
mod departures;
mod diagnostics;
mod link;
mod pending;
mod published;
mod publisher;
mod scope;
mod shared;

use std::sync::Arc;
use std::time::Instant;

pub(crate) use clock::{Alarm, Clock, Timer};
pub(crate) use link::Link;
pub(crate) use pending::{Pending, Settle};
pub(crate) use published::{Published, Whole};
pub(crate) use publisher::Publisher;
pub(crate) use scope::{Scope, fill_preview};
pub(crate) use shared::{SharedList, SharedText};

use super::{Engine, Job};
use crate::model::*;
use crate::protocol::{self, Request, Unsubscribe};

pub(crate) struct Context {
    pub options: Arc<SurfaceOptions>,
    pub clock: Clock,
    pub events: Publisher,
    pub link: Link,
    pub jobs: Vec<Job>,
    epochs: u64,
}

impl Context {
    pub fn new(options: Arc<SurfaceOptions>, now: Instant) -> Self {
        let link = Link::new(options.request_timeout_ms);
        Self { options, clock: Clock::new(now), events: Publisher::new(now), link, jobs: Vec::new(), epochs: 0 }
    }

    pub fn begin(&mut self, origin: Origin, now: Instant, wall: Timestamp) {
        self.clock.advance_to(now);
        self.events.begin(origin, now, wall);
    }

    pub fn scope<'a>(&'a mut self, id: &'a Id) -> Scope<'a> {
        Scope { id, cx: self }
    }

    /// The surface's own fields.
    pub fn surface(&self) -> &Snapshot {
        self.events.store().surface()
    }

    /// A number that was never given before, with which a late response can tell that its subject was replaced.
    pub fn next_epoch(&mut self) -> u64 {
        self.epochs += 1;
        self.epochs
    }

    /// Sends a request, and gives its caller what `then` makes of the outcome.
    pub fn request<R: Request, T: Send + 'static>(
        &mut self,
        request: R,
        then: impl FnOnce(&mut Engine, Result<R::Response>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (settle, pending) = Pending::channel();
        self.submit(request, move |engine, result| settle.send(then(engine, result)));
        pending
    }

    /// Sends a request for which no caller waits.
    pub fn submit<R: Request>(
        &mut self,
        request: R,
        then: impl FnOnce(&mut Engine, Result<R::Response>) + Send + 'static,
    ) {
        self.link.submit(&mut self.clock, &request, self.events.origin(), then);
    }

    /// Sends a request whose outcome does not matter.
    pub fn send(&mut self, request: impl Request) {
        self.submit(request, |_, _| {});
    }

    pub fn unsubscribe(&mut self, id: &Id) {
        self.send(Unsubscribe { thread_id: id.clone() });
    }

    /// Adds to the error of a limit the time at which the limit ends, if that is known.
    pub fn with_reset(&self, error: TurnError) -> TurnError {
        let shares_clock = !matches!(self.options.transport, Some(TransportOptions::WebSocket(_)));
        let zone = shares_clock.then(jiff::tz::TimeZone::system);
        let limits = self.surface().rate_limits.as_ref();
        TurnError { resets_at: protocol::reset_time(&error, limits, self.events.wall(), zone), ..error }
    }
}

impl SurfaceOptions {
    /// Whether the surface starts the server, and so is its only client.
    pub(crate) fn owns_server(&self) -> bool {
        matches!(self.transport, None | Some(TransportOptions::Stdio(_)))
    }

    /// The surface's own directory, as the server takes it.
    pub(crate) fn cwd_text(&self) -> Option<String> {
        self.cwd.as_ref().map(|cwd| cwd.to_string_lossy().into())
    }
}
