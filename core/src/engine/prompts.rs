//! Starting and steering turns.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::clock::{Alarm, Timer};
use super::stop::Interrupter;
use super::{Engine, Pending, Ticket, TicketState, fresh_id, id_at, invalid_state, list_at, unreadable};
use crate::model::*;
use crate::project;
use crate::replica::shapes;

pub(crate) struct Prompt {
    pub text: String,
    pub options: SendOptions,
    pub message_id: Id,
    pub ticket: Option<Ticket>,
    /// The inputs of a stored prompt that `options` cannot express, when it is sent again.
    pub other_inputs: Vec<Json>,
}

impl Prompt {
    pub fn new(text: String, options: SendOptions, ticket: Option<Ticket>) -> Self {
        Self { text, options, message_id: fresh_id("user"), ticket, other_inputs: Vec::new() }
    }

    fn input(&self) -> Vec<Json> {
        [project::prompt_input(&self.text, &self.options), self.other_inputs.clone()].concat()
    }
}

/// A turn that was asked for and has no id yet.
#[derive(Default)]
pub(super) struct Start {
    pub message_id: Option<Id>,
    pub plan_mode: Option<bool>,
    pub ticket: Option<Ticket>,
    /// Tells this start's response from that of an earlier one.
    epoch: u64,
    /// The queue itself decides what follows the failure of a prompt that it sent.
    from_queue: bool,
    /// Callers of `interrupt`, who wait for the turn to get its id.
    interrupters: Vec<Interrupter>,
    /// Set by an interrupt. The response can still read it after the conversation is forgotten.
    is_unwanted: Arc<AtomicBool>,
    /// Set for a compaction, whose response names no turn: the next one to start is it.
    alarm: Option<Alarm>,
    pub is_review: bool,
}

impl Start {
    pub fn interrupt(&mut self, caller: Interrupter) {
        self.is_unwanted.store(true, Ordering::Relaxed);
        self.interrupters.push(caller);
    }
}

/// Runs after a start or steer has ended and its events are out.
pub(super) type Then = Box<dyn FnOnce(&mut Engine, &Result<()>) + Send>;

impl Engine {
    /// Sends a prompt, or queues it if the conversation is not free.
    pub fn send(&mut self, id: &Id, prompt: Prompt) -> Result<Pending<()>> {
        self.check_send(id, &prompt.options)?;
        prompt.ticket.as_ref().map(Ticket::check).transpose()?;
        Ok(self.send_or_queue(id, prompt, Box::new(|_, _| {})))
    }

    pub(super) fn send_or_queue(&mut self, id: &Id, prompt: Prompt, then: Then) -> Pending<()> {
        if !self.must_queue(id) {
            return self.start_prompt(id, prompt, false, then);
        }
        let result = self.enqueue(id, prompt);
        then(self, &result);
        Pending::ready(result)
    }

    pub(super) fn start_prompt(&mut self, id: &Id, prompt: Prompt, from_queue: bool, then: Then) -> Pending<()> {
        let (input, Prompt { text, options, message_id, ticket, other_inputs }) = (prompt.input(), prompt);
        let mut params = self.turn_settings(id, &options);
        params["input"] = input.into();
        params["clientUserMessageId"] = json!(message_id);
        if let Some(schema) = &options.output_schema {
            params["outputSchema"] = schema.clone();
        }
        let mut message = project::prompt_message(id, message_id.clone(), &text, &options, self.clock.wall);
        project::add_other_inputs(&mut message, &other_inputs);
        let start = Start {
            message_id: Some(message_id),
            plan_mode: options.plan_mode,
            ticket,
            from_queue,
            ..Start::default()
        };
        self.start(id, "turn/start", params, start, Some(message), then)
    }

    pub fn continue_interrupted(&mut self, id: &Id) -> Result<Pending<()>> {
        self.check_free(id)?;
        if self.view(id).turns.last().is_none_or(|turn| turn.status != TurnStatus::Interrupted) {
            return Err(invalid_state("the latest turn was not interrupted, so there is nothing to continue"));
        }
        let mut params = self.turn_settings(id, &SendOptions::default());
        params["input"] = json!([]);
        Ok(self.start(id, "turn/start", params, Start::default(), None, Box::new(|_, _| {})))
    }

    pub fn start_review(&mut self, id: &Id, target: &ReviewTarget, ticket: Option<Ticket>) -> Result<Pending<()>> {
        self.check_free(id)?;
        let params = json!({ "threadId": id, "target": target, "delivery": "inline" });
        let start = Start { ticket, is_review: true, ..Start::default() };
        Ok(self.start(id, "review/start", params, start, None, Box::new(|_, _| {})))
    }

    pub fn compact(&mut self, id: &Id, ticket: Option<Ticket>) -> Result<Pending<()>> {
        const METHOD: &str = "thread/compact/start";
        self.check_free(id)?;
        let alarm = Some(self.clock.set(self.timeout_of(METHOD).saturating_mul(2), Timer::NoTurn(id.clone())));
        let start = Start { ticket, alarm, ..Start::default() };
        Ok(self.start(id, METHOD, json!({ "threadId": id }), start, None, Box::new(|_, _| {})))
    }

    pub fn check_free(&self, id: &Id) -> Result<()> {
        self.check_loaded(id)?;
        if self.view(id).busy || self.is_reverting(id) {
            return Err(Error::new(ErrorCode::Busy, "the conversation is busy; wait for its turn or interrupt it"));
        }
        Ok(())
    }

    fn start(
        &mut self,
        id: &Id,
        method: &'static str,
        params: Json,
        start: Start,
        message: Option<Message>,
        then: Then,
    ) -> Pending<()> {
        let (epoch, names_turn, from_queue) = (self.next_epoch(), start.alarm.is_none(), start.from_queue);
        let (is_unwanted, message_id) = (start.is_unwanted.clone(), start.message_id.clone());
        if let Some(ticket) = &start.ticket {
            ticket.set(TicketState::Starting { message_id: message_id.clone() });
        }
        let thread = self.thread(id);
        message_id.iter().for_each(|message_id| thread.unconfirmed.add(message_id));
        (thread.starting, thread.is_driven) = (Some(Start { epoch, ..start }), true);
        let (now, preview) = (self.clock.wall, message.as_ref().map(Message::text).unwrap_or_default());
        self.update_summary(id, |summary| {
            (summary.status, summary.updated_at) = (SummaryStatus::Active, now);
            super::summaries::fill_preview(summary, &preview);
        });
        if let Some(message) = message {
            self.append_prompt(id, message);
        }
        self.update_activity(id, |activity| activity.error = None);
        let id = id.clone();
        self.request(method, params, move |engine, response| {
            // The conversation may have been forgotten or removed meanwhile.
            let starting = engine.threads.get(&id).and_then(|thread| thread.starting.as_ref());
            let is_current = starting.is_some_and(|start| start.epoch == epoch);
            let is_unwanted = is_unwanted.load(Ordering::Relaxed);
            let result = response.and_then(|response| {
                if is_current && names_turn {
                    return engine.accept_start(&id, method, &response["turn"]);
                }
                if let Some(turn) = id_at(&response["turn"], "id").filter(|_| is_unwanted) {
                    engine.interrupt_unfollowed(&id, &turn);
                }
                Ok(())
            });
            let failure = result.as_ref().err().filter(|_| is_current);
            if let Some(error) = failure {
                engine.refuse_start(&id, error);
                message_id.iter().for_each(|message_id| engine.fail_prompt(&id, message_id, error));
                // After a time-out the turn may yet start.
                engine.thread(&id).unwanted_prompt = message_id.filter(|_| is_unwanted);
            }
            then(engine, &result);
            if failure.is_some() && !from_queue {
                engine.drain_queue(&id);
            }
            result
        })
    }

    fn accept_start(&mut self, id: &Id, method: &str, wire: &Json) -> Result<()> {
        let turn = project::turn(wire).ok_or_else(|| unreadable(method, "it names no turn"))?;
        let is_new = !self.has_seen_turn(id, &turn.id);
        if is_new {
            self.count_turn(id, &turn.id);
        }
        if let Some(message_id) = self.thread(id).starting.as_ref().and_then(|start| start.message_id.clone()) {
            self.assign_turn(id, &message_id, &turn.id);
        }
        if method == "review/start" && !self.state(id).messages_in_turn(&turn.id).any(|it| it.role == Role::User) {
            let prompts = list_at(wire, "items").iter().filter(|item| item["type"] == "userMessage");
            let prompts = prompts.filter_map(|item| project::user_message(id, &turn.id, item, self.clock.wall));
            for mut prompt in prompts.collect::<Vec<_>>() {
                project::as_review_prompt(&mut prompt);
                self.append_prompt(id, prompt);
            }
        }
        if is_new {
            self.start_turn(id, &turn.id, turn.started_at, true);
        }
        self.bind_start(id, &turn.id);
        if turn.status != TurnStatus::InProgress && wire["status"].is_string() {
            self.complete_turn(id, turn);
        } else if let Some(ended) = self.state(id).turn(&turn.id).filter(|it| it.status != TurnStatus::InProgress) {
            // The whole turn came before this response, while the start still kept the conversation busy.
            let error = ended.error.as_ref().map(|error| error.message.clone());
            let status = if ended.status == TurnStatus::Failed { SummaryStatus::Error } else { SummaryStatus::Idle };
            self.update_summary(id, |summary| summary.status = status);
            self.update_activity(id, |activity| {
                (activity.thread_status, activity.error) = (Some(ThreadStatus::Idle), error);
            });
            self.drain_queue(id);
        } else {
            self.update_activity(id, |_| {});
        }
        Ok(())
    }

    /// The start has its turn: whoever waited for that can go on.
    fn bind_start(&mut self, id: &Id, turn: &Id) {
        let Some(start) = self.thread(id).starting.take() else { return };
        self.clock.cancel(start.alarm.as_ref());
        if let Some(ticket) = start.ticket {
            ticket.set(TicketState::Started { message_id: start.message_id, turn_id: turn.clone() });
            match self.open_turn(id, turn) {
                Some(open) => open.tickets.push(ticket),
                None => self.hand_over_turn(id, turn, &ticket),
            }
        }
        if !start.interrupters.is_empty() {
            self.interrupt_turn(id, turn, start.interrupters);
        }
    }

    pub(super) fn claim_turn_for_compaction(&mut self, id: &Id, turn: &Id) {
        if self.thread(id).starting.as_ref().is_some_and(|start| start.alarm.is_some()) {
            self.bind_start(id, turn);
        }
    }

    pub(super) fn give_up_on_start(&mut self, id: &Id) {
        if self.threads.get(id).and_then(|thread| thread.starting.as_ref()).is_some_and(|start| start.alarm.is_some()) {
            self.refuse_start(
                id,
                &Error::new(ErrorCode::Timeout, "the server took the compaction but started no turn"),
            );
            self.drain_queue(id);
        }
    }

    fn refuse_start(&mut self, id: &Id, error: &Error) {
        self.drop_start(id, error);
        self.update_summary(id, |summary| summary.status = SummaryStatus::Error);
        self.set_error(id, error);
    }

    pub(super) fn drop_start(&mut self, id: &Id, error: &Error) {
        let Some(start) = self.thread(id).starting.take() else { return };
        self.clock.cancel(start.alarm.as_ref());
        start.ticket.inspect(|ticket| ticket.fail(error));
        start.interrupters.into_iter().for_each(|caller| caller.answer(Ok(())));
    }

    pub fn steer(&mut self, id: &Id, prompt: Prompt) -> Result<Pending<()>> {
        self.check_send(id, &prompt.options)?;
        let turn = self.steerable_turn(id)?;
        Ok(self.steer_turn(id, turn, prompt, Box::new(|_, _| {})))
    }

    pub(super) fn steerable_turn(&self, id: &Id) -> Result<Id> {
        self.view(id).active_turn_id.clone().ok_or_else(|| invalid_state("there is no running turn to steer"))
    }

    pub(super) fn steer_turn(&mut self, id: &Id, turn: Id, prompt: Prompt, then: Then) -> Pending<()> {
        let (input, Prompt { text, options, message_id, .. }) = (prompt.input(), prompt);
        self.thread(id).unconfirmed.add(&message_id);
        let mut message = project::prompt_message(id, message_id.clone(), &text, &options, self.clock.wall);
        message.kind = Some(MessageKind::Steer);
        shapes::set_turn(&mut message, &turn);
        self.append_prompt(id, message);
        let params =
            json!({ "threadId": id, "input": input, "clientUserMessageId": message_id, "expectedTurnId": turn });
        let id = id.clone();
        self.request("turn/steer", params, move |engine, response| {
            let result = response.map(|response| {
                if let Some(turn) = id_at(&response, "turnId").filter(|_| engine.is_loaded(&id)) {
                    engine.assign_turn(&id, &message_id, &turn);
                    engine.enter_turn(&id, &turn);
                }
            });
            if let (true, Err(error)) = (engine.is_loaded(&id), &result) {
                engine.set_error(&id, error);
                engine.fail_prompt(&id, &message_id, error);
            }
            then(engine, &result);
            result
        })
    }
}
