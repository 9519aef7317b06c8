//! `surface.diagnostic`, limited so that a flood of bad input is not a flood of events.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Engine;
use crate::model::*;

const WINDOW: Duration = Duration::from_secs(10);
const MAX_PER_CODE_IN_WINDOW: u32 = 10;
const MAX_MESSAGE_BYTES: usize = 1000;

/// For each code, when its window began and how many it has had.
#[derive(Default)]
pub(super) struct Diagnostics(HashMap<&'static str, (Instant, u32)>);

impl Engine {
    pub fn warn(&mut self, code: &'static str, message: impl Into<String>) {
        self.diagnose(DiagnosticLevel::Warning, code, message.into());
    }

    /// Tells of something that did not work in a conversation, both to the surface's listeners and to its own.
    pub fn warn_about(&mut self, id: &Id, code: &'static str, message: impl Into<String>) {
        let Some(diagnostic) = self.admit(DiagnosticLevel::Warning, code, message.into()) else { return };
        let diagnostic = Diagnostic { conversation_id: Some(id.clone()), ..diagnostic };
        self.emit_surface(Payload::SurfaceDiagnostic(diagnostic.clone().into()));
        if self.store.conversation(id).is_some() {
            let turn = self.view(id).active_turn_id.clone();
            self.publish(Some(id.clone()), turn, Payload::ConversationDiagnostic(diagnostic.into()));
        }
    }

    /// The message must not quote a frame: any of them may hold a secret.
    pub fn diagnose(&mut self, level: DiagnosticLevel, code: &'static str, message: String) {
        if let Some(diagnostic) = self.admit(level, code, message) {
            self.emit_surface(Payload::SurfaceDiagnostic(diagnostic.into()));
        }
    }

    /// `None` when there have been too many of its code lately.
    fn admit(&mut self, level: DiagnosticLevel, code: &'static str, mut message: String) -> Option<Diagnostic> {
        let now = self.clock.now;
        let (since, count) = self.diagnostics.0.entry(code).or_insert((now, 0));
        if now.duration_since(*since) >= WINDOW {
            (*since, *count) = (now, 0);
        }
        *count = count.saturating_add(1);
        if *count > MAX_PER_CODE_IN_WINDOW {
            return None;
        }
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
        if *count == MAX_PER_CODE_IN_WINDOW {
            message.push_str(" (more of these in the next seconds are not reported)");
        }
        tracing::info!("{code}: {message}");
        Some(Diagnostic { level, code: code.into(), message, conversation_id: None })
    }
}
