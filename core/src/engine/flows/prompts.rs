//! Starting and steering turns.

use super::Conversation;
use super::turns::status_after;
use crate::engine::context::{Pending, Timer, fill_preview};
use crate::engine::invalid_state;
use crate::engine::parts::transcript::{append_prompt, assign_turn, has_prompt};
use crate::engine::parts::{Prompt, PromptProgress, Start, StartKind};
use crate::model::*;
use crate::protocol::{
    self, AboutTurn, Request, StartCompaction, StartReview, StartTurn, SteerTurn, WireTurn, unreadable,
};
use crate::replica::shapes;

/// Who sent a prompt, which decides what follows once its start or steer has ended.
pub(super) enum Sender {
    Host,
    /// A prompt that the server refuses goes back to its place.
    Queue {
        place: usize,
        queued_id: Id,
        copy: Box<Prompt>,
        is_steer: bool,
        is_followed: bool,
    },
    /// The prompt is the answer to an async question.
    Answer(ClientRequestResponse),
}

impl Conversation<'_> {
    /// Sends a prompt, or queues it if the conversation is not free.
    pub fn send(&mut self, prompt: Prompt) -> Result<Pending<()>> {
        self.query().check_send(&prompt.options)?;
        prompt.progress.as_ref().map(PromptProgress::check).transpose()?;
        Ok(self.send_or_queue(prompt, Sender::Host))
    }

    pub(super) fn send_or_queue(&mut self, prompt: Prompt, sender: Sender) -> Pending<()> {
        if !self.query().must_queue() {
            return self.start_prompt(prompt, sender);
        }
        let result = self.query().check_queue_room();
        if result.is_ok() {
            let (own, scope) = &mut self.split();
            own.queue.push(scope, prompt);
        }
        self.tell_sender(sender, &result);
        Pending::ready(result)
    }

    fn tell_sender(&mut self, sender: Sender, result: &Result<()>) {
        match (sender, result) {
            (Sender::Queue { place, queued_id, copy, is_steer, is_followed }, Err(error))
                if self.query().is_loaded() =>
            {
                // Only a refusal shows that the server did not act; otherwise the prompt might be sent twice.
                if error.is_refusal() && !is_followed {
                    let (own, scope) = &mut self.split();
                    own.queue.insert(scope, place, queued_id, *copy);
                    if !is_steer {
                        return self.fail_followed_prompts(error);
                    }
                }
                self.drain_queue();
            }
            (Sender::Answer(response), _) if self.is_known() => {
                let (own, scope) = &mut self.split();
                own.questions.end_answer(scope, response, result.is_ok());
            }
            _ => {}
        }
    }

    pub(super) fn start_prompt(&mut self, prompt: Prompt, sender: Sender) -> Pending<()> {
        self.supersede_retries();
        let (input, Prompt { text, options, message_id, progress, other_inputs }) = (prompt.input(), prompt);
        let (own, scope) = &mut self.split();
        let mut message = protocol::prompt_message(scope.id, message_id.clone(), &text, &options, scope.wall());
        protocol::add_other_inputs(&mut message, &other_inputs);
        own.unconfirmed.add(&message_id);
        options.output_schema.iter().for_each(|schema| own.output_schemas.add(&message_id, schema));
        let kind = StartKind::Prompt { message_id: message_id.clone(), plan_mode: options.plan_mode };
        let start = own.starts.begin(kind, progress);
        self.request_start(move |it| it.turn_request(input, Some(message_id), &options), start, Some(message), sender)
    }

    pub fn continue_interrupted(&mut self) -> Result<Pending<()>> {
        self.query().check_free()?;
        if self.view().turns.last().is_none_or(|turn| turn.status != TurnStatus::Interrupted) {
            return Err(invalid_state("the latest turn was not interrupted, so there is nothing to continue"));
        }
        self.supersede_retries();
        Ok(self.start_continuation(&SendOptions::default(), None, Vec::new()))
    }

    /// Starts a turn that has no prompt of the host's, with the settings that `options` name.
    pub(super) fn start_continuation(
        &mut self,
        options: &SendOptions,
        progress: Option<PromptProgress>,
        input: Vec<Json>,
    ) -> Pending<()> {
        let (start, options) = (self.own_mut().starts.begin(StartKind::Continuation, progress), options.clone());
        self.request_start(move |it| it.turn_request(input, None, &options), start, None, Sender::Host)
    }

    fn turn_request(&mut self, input: Vec<Json>, message_id: Option<Id>, options: &SendOptions) -> StartTurn {
        let (own, scope) = &mut self.split();
        StartTurn {
            input,
            client_user_message_id: message_id,
            output_schema: options.output_schema.clone(),
            extra: options.extra_params.clone().unwrap_or_default(),
            ..own.settings.turn_request(scope, options)
        }
    }

    pub fn start_review(&mut self, target: &ReviewTarget, progress: Option<PromptProgress>) -> Result<Pending<()>> {
        self.query().check_free()?;
        let request = StartReview { thread_id: self.id.clone(), target: target.clone(), delivery: "inline" };
        let start = self.own_mut().starts.begin(StartKind::Review, progress);
        Ok(self.request_start(|_| request, start, None, Sender::Host))
    }

    pub fn compact(&mut self, progress: Option<PromptProgress>) -> Result<Pending<()>> {
        self.query().check_free()?;
        let cx = &mut self.engine.cx;
        let alarm =
            cx.clock.set(cx.link.timeout_of(StartCompaction::METHOD).saturating_mul(2), Timer::NoTurn(self.id.clone()));
        let start = self.own_mut().starts.begin(StartKind::Compaction(alarm), progress);
        Ok(self.request_start(|it| StartCompaction { thread_id: it.id.clone() }, start, None, Sender::Host))
    }

    /// Shows the conversation as busy, with its prompt, and asks the server for the turn.
    fn request_start<R: Request<Response = AboutTurn>>(
        &mut self,
        request: impl FnOnce(&mut Conversation<'_>) -> R + Send + 'static,
        start: Start,
        prompt: Option<Message>,
        sender: Sender,
    ) -> Pending<()> {
        let (names_turn, message_id) = (!self.own().starts.is_compaction(), self.own().starts.message_id());
        let scope = &mut self.scope();
        let (now, preview) = (scope.wall(), prompt.as_ref().map(Message::text).unwrap_or_default());
        scope.update_summary(|summary| {
            (summary.status, summary.updated_at) = (SummaryStatus::Active, now);
            fill_preview(summary, &preview);
        });
        prompt.into_iter().for_each(|prompt| append_prompt(scope, prompt));
        self.update_activity(|activity| activity.error = None);
        self.request_after_checkpoint(&start.clone(), request, move |it, method, response| {
            it.engine.conversations.get_mut(it.id).into_iter().for_each(|own| own.settings.note_start_answered());
            it.restore_access();
            // The conversation may have been forgotten or removed meanwhile.
            let is_current = it.own().starts.is_current(&start);
            let result = response.and_then(|response| {
                if is_current && names_turn {
                    return it.accept_start(method, &response.turn);
                }
                if let Some(turn) = response.turn.id.filter(|_| start.is_unwanted()) {
                    it.interrupt_unfollowed(&turn);
                }
                Ok(())
            });
            if is_current && (it.own().starts.is_current(&start) || !it.own().starts.is_under_way()) {
                it.end_unused_recording(&result);
            }
            let failure = result.as_ref().err().filter(|_| is_current);
            if let Some(error) = failure {
                it.fail_start(error);
                let (own, scope) = &mut it.split();
                message_id.iter().for_each(|message_id| own.unconfirmed.fail(scope, message_id, error));
                // After a time-out the turn may yet start.
                own.starts.set_unwanted_prompt(message_id.filter(|_| start.is_unwanted()));
            }
            // The queue itself decides what follows the failure of a prompt that it sent.
            let should_drain = failure.is_some() && !matches!(sender, Sender::Queue { .. });
            it.tell_sender(sender, &result);
            if should_drain {
                it.drain_queue();
            }
            result
        })
    }

    fn accept_start(&mut self, method: &str, wire: &WireTurn) -> Result<()> {
        let turn = wire.turn().ok_or_else(|| unreadable(method, "it names no turn"))?;
        let is_new = !self.has_seen_turn(&turn.id);
        if is_new {
            self.count_turn(&turn.id);
        }
        let (own, scope) = &mut self.split();
        if let Some(message_id) = own.starts.message_id() {
            assign_turn(scope, &message_id, &turn.id);
        }
        if own.starts.is_review() && !has_prompt(scope.state(), &turn.id) {
            for item in &wire.items {
                if let Some(mut prompt) =
                    item.user_message().and_then(|it| it.message(scope.id, &turn.id, &item.id, scope.wall()))
                {
                    protocol::as_review_prompt(&mut prompt);
                    append_prompt(scope, prompt);
                }
            }
        }
        if is_new {
            self.start_turn(&turn.id, turn.started_at, true);
        }
        self.bind_start(&turn.id);
        if turn.status != TurnStatus::InProgress && wire.status.is_string() {
            self.complete_turn(turn);
        } else if let Some(ended) = self.state().turn(&turn.id).filter(|it| it.status != TurnStatus::InProgress) {
            // The whole turn came before this response, while the start still kept the conversation busy.
            let (status, error) = (status_after(ended), ended.error.as_ref().map(|error| error.message.clone()));
            self.scope().update_summary(|summary| summary.status = status);
            self.update_activity(|activity| {
                (activity.thread_status, activity.error) = (Some(ThreadStatus::Idle), error)
            });
            self.drain_queue();
        } else {
            self.refresh_activity();
        }
        Ok(())
    }

    /// The start has its turn, so whoever waited for the turn's id can go on.
    pub(super) fn bind_start(&mut self, turn: &Id) {
        let (own, scope) = &mut self.split();
        let (progress, interrupters) = own.starts.bind(&mut scope.cx.clock, turn);
        match (progress, own.turns.get_mut(turn)) {
            (Some(progress), Some(open)) => open.add_follower(progress),
            (Some(progress), None) => progress.end(scope.state(), turn),
            (None, _) => {}
        }
        if !interrupters.is_empty() {
            self.interrupt_turn(turn, interrupters);
        }
        // A report may have come before the turn was known to be a run's.
        self.count_usage(turn);
    }

    pub(super) fn give_up_on_compaction(&mut self) {
        if self.own().starts.is_compaction() {
            self.fail_start(&Error::new(ErrorCode::Timeout, "the server took the compaction but started no turn"));
            self.drain_queue();
        }
    }

    fn fail_start(&mut self, error: &Error) {
        let (own, scope) = &mut self.split();
        own.starts.fail(&mut scope.cx.clock, error);
        // The host stopped the start before it was sent, so nothing has gone wrong.
        if error.code == ErrorCode::Cancelled {
            scope.update_summary(|summary| summary.status = SummaryStatus::Idle);
            return self.refresh_activity();
        }
        scope.update_summary(|summary| summary.status = SummaryStatus::Error);
        self.set_error(error);
    }

    pub fn steer(&mut self, prompt: Prompt) -> Result<Pending<()>> {
        self.query().check_send(&prompt.options)?;
        check_steer(&prompt.options)?;
        let turn = self.steerable_turn()?;
        Ok(self.steer_turn(turn, prompt, Sender::Host))
    }

    pub(super) fn steerable_turn(&self) -> Result<Id> {
        self.view().active_turn_id.clone().ok_or_else(|| invalid_state("there is no running turn to steer"))
    }

    pub(super) fn steer_turn(&mut self, turn: Id, prompt: Prompt, sender: Sender) -> Pending<()> {
        let (input, Prompt { text, options, message_id, .. }) = (prompt.input(), prompt);
        let (own, scope) = &mut self.split();
        own.unconfirmed.add(&message_id);
        let mut message = protocol::prompt_message(scope.id, message_id.clone(), &text, &options, scope.wall());
        message.kind = Some(MessageKind::Steer);
        shapes::set_turn(&mut message, &turn);
        append_prompt(scope, message);
        let request = SteerTurn {
            thread_id: self.id.clone(),
            input,
            client_user_message_id: message_id.clone(),
            expected_turn_id: turn,
            extra: options.extra_params.unwrap_or_default(),
        };
        self.request(request, move |it, response| {
            let result = response.map(|response| {
                if let Some(turn) = response.turn_id.filter(|_| it.query().is_loaded()) {
                    assign_turn(&mut it.scope(), &message_id, &turn);
                    it.enter_turn(&turn);
                }
            });
            if let (true, Err(error)) = (it.query().is_loaded(), &result) {
                it.set_error(error);
                let (own, scope) = &mut it.split();
                own.unconfirmed.fail(scope, &message_id, error);
            }
            it.tell_sender(sender, &result);
            result
        })
    }
}

pub(super) fn check_steer(options: &SendOptions) -> Result<()> {
    match options.access {
        Some(_) => {
            Err(Error::invalid("access: a running turn keeps the access that it has, so a steer cannot name any"))
        }
        None => Ok(()),
    }
}
