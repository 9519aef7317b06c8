//! Forwards what a surface logs to its host, as `log` notices that begin with their spans.

use std::fmt::{Debug, Write};
use std::sync::Arc;

use once_cell::sync::Lazy;
use serde::Deserialize;
use serde_json::json;
use tracing::field::Field;
use tracing::span::{Attributes, Id};
use tracing::subscriber::NoSubscriber;
use tracing::{Dispatch, Event, Level, Metadata, dispatcher};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{Layer, Registry};

use super::notices::JsonNotices;
use crate::runtime::Actor;

/// While a process has only one subscriber, `tracing` turns a log statement off for good if the first thread to reach
/// it is not using that subscriber. A surface with no logs would so silence another's, unless a second one exists.
static SECOND_SUBSCRIBER: Lazy<Dispatch> = Lazy::new(|| Dispatch::new(NoSubscriber::new()));

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum LogLevel {
    Error,
    Warn,
    Info,
    Debug,
}

/// One surface's subscriber, if its host wants logs. Nothing is set for the process, so each host gets its own.
#[derive(Clone)]
pub(super) struct Logs(Option<Dispatch>);

impl Logs {
    pub fn new(level: Option<LogLevel>, notices: Arc<JsonNotices>) -> Self {
        Self(level.map(|level| {
            let level = match level {
                LogLevel::Error => Level::ERROR,
                LogLevel::Warn => Level::WARN,
                LogLevel::Info => Level::INFO,
                LogLevel::Debug => Level::DEBUG,
            };
            Lazy::force(&SECOND_SUBSCRIBER);
            Dispatch::new(Registry::default().with(Lines { level, notices }))
        }))
    }

    /// Makes this the subscriber of the surface's thread for the rest of its life.
    pub fn install(&self, actor: &Actor) {
        if let Some(dispatch) = self.0.clone() {
            actor.spawn(async move { std::mem::forget(dispatcher::set_default(&dispatch)) });
        }
    }

    /// Makes this the subscriber of one of the host's threads while it does `work`.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(dispatch) => dispatcher::with_default(dispatch, work),
            None => work(),
        }
    }
}

struct Lines {
    level: Level,
    notices: Arc<JsonNotices>,
}

/// A span as a line shows it: `name{field=value}: `.
struct Prefix(String);

impl Layer<Registry> for Lines {
    fn enabled(&self, metadata: &Metadata<'_>, _: Context<'_, Registry>) -> bool {
        *metadata.level() <= self.level && metadata.target().starts_with("codex_surface")
    }

    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, Registry>) {
        let Some(span) = context.span(id) else { return };
        let prefix = match text_of(attributes).as_str() {
            "" => format!("{}: ", span.name()),
            fields => format!("{}{{{fields}}}: ", span.name()),
        };
        span.extensions_mut().insert(Prefix(prefix));
    }

    fn on_event(&self, event: &Event<'_>, context: Context<'_, Registry>) {
        let mut message = String::new();
        for span in context.event_scope(event).into_iter().flat_map(|scope| scope.from_root()) {
            message.extend(span.extensions().get::<Prefix>().map(|prefix| prefix.0.as_str()));
        }
        message += &text_of(event);
        let level = event.metadata().level().as_str().to_lowercase();
        self.notices.push(&json!({"name": "log", "level": level, "message": message}), true);
    }
}

fn text_of(fields: &impl RecordFields) -> String {
    let mut text = String::new();
    fields.record(&mut |field: &Field, value: &dyn Debug| {
        let _ = match field.name() {
            "message" => write!(text, "{value:?} "),
            name => write!(text, "{name}={value:?} "),
        };
    });
    text.pop();
    text
}
