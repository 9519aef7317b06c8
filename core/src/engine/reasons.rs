//! Passes on the server's reasons for things that did not work, with the conversation that each concerns.

use super::{Engine, id_at, text_at};
use crate::model::*;
use crate::{project, transport};

impl Engine {
    pub(super) fn on_warning(&mut self, params: &Json) {
        let texts = ["message", "summary", "details"].map(|key| text_at(params, key));
        let message = texts.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if let Some(message) = self.users_warning(message) {
            self.tell(params, "server_warning", &message);
        }
    }

    /// Publishes a reason from the notification that has these parameters.
    pub(super) fn tell(&mut self, params: &Json, code: &'static str, reason: &str) {
        let reason = transport::redact(reason, &[]);
        match id_at(params, "threadId").filter(|id| !self.generations.contains_key(id)) {
            Some(id) => self.warn_about(&id, code, reason),
            None => self.warn(code, reason),
        }
    }

    pub(super) fn on_hook_completed(&mut self, params: &Json) {
        let Some(hook) = project::hook_report(&params["run"]) else { return };
        self.tell(params, hook.code, &hook.reason);
        if let (Some(id), Some(turn), true) = (id_at(params, "threadId"), id_at(params, "turnId"), hook.blocks_prompt)
            && let Some(open) = self.open_turn(&id, &turn)
        {
            open.blocked = Some(transport::redact(&hook.reason, &[]));
        }
    }

    /// The server calls a turn completed although a hook kept its prompt from the model.
    pub(super) fn fail_if_blocked(&mut self, id: &Id, turn: &mut Turn) {
        let Some(message) = self.open_turn(id, &turn.id).and_then(|open| open.blocked.take()) else { return };
        if turn.status == TurnStatus::Completed && !self.has_output(id, &turn.id) {
            let error = TurnError { message, kind: Some(TurnErrorKind::Blocked), ..TurnError::default() };
            (turn.status, turn.error) = (TurnStatus::Failed, Some(error.clone()));
            self.emit_in_turn(id, &turn.id, Payload::TurnError(TurnErrored { error, will_retry: false }.into()));
        }
    }

    /// Adds to the error of a limit the time at which that ends, if it is known.
    pub(super) fn with_reset(&self, error: TurnError) -> TurnError {
        let shares_clock = !matches!(self.options.transport, Some(TransportOptions::WebSocket(_)));
        let zone = shares_clock.then(jiff::tz::TimeZone::system);
        let limits = self.store.surface().rate_limits.as_ref();
        TurnError { resets_at: project::reset_time(&error, limits, self.clock.wall, zone), ..error }
    }
}
