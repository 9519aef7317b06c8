//! Forwards what a surface's thread logs to its host, as `log` notices.

use std::fmt::{Debug, Write};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::Interest;
use tracing::{Event, Level, Metadata, Subscriber};

use super::outbox::Outbox;
use crate::runtime::Actor;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

pub(super) struct Logs {
    level: Level,
    outbox: Arc<Outbox>,
}

impl Logs {
    pub fn new(level: LogLevel, outbox: Arc<Outbox>) -> Self {
        let level = match level {
            LogLevel::Error => Level::ERROR,
            LogLevel::Warn => Level::WARN,
            LogLevel::Info => Level::INFO,
            LogLevel::Debug => Level::DEBUG,
        };
        Self { level, outbox }
    }

    /// Makes this the subscriber of the surface's thread for the rest of its life, so each host gets its own logs.
    pub fn install(self, actor: &Actor) {
        actor.spawn(async move { std::mem::forget(tracing::subscriber::set_default(self)) });
    }
}

impl Subscriber for Logs {
    fn register_callsite(&self, _: &'static Metadata<'static>) -> Interest {
        Interest::sometimes()
    }

    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= self.level && metadata.target().starts_with("codex_surface")
    }

    fn event(&self, event: &Event<'_>) {
        let mut message = String::new();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(message, "{value:?} "),
                name => write!(message, "{name}={value:?} "),
            };
        });
        let level = event.metadata().level().as_str().to_lowercase();
        self.outbox.notice(&json!({"name": "log", "level": level, "message": message.trim_end()}), false);
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
