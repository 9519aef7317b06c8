//! Prompts that wait for their conversation to be free.

use super::{Engine, Pending, Prompt, Ticket, Whole, fresh_id, not_found};
use crate::model::*;
use crate::project;
use crate::replica::kept;

const MAX_QUEUED: usize = 100;

/// What a queued prompt has that the snapshot does not show.
pub(super) struct QueuedExtras {
    /// Kept through a refusal, so that sending it again does not show it twice.
    message_id: Id,
    ticket: Option<Ticket>,
}

impl Engine {
    pub(super) fn must_queue(&self, id: &Id) -> bool {
        let view = self.view(id);
        // Between the status that frees a conversation and the end of its turn, the queue has not had its go, and a
        // failing turn would still take a new prompt as a steer.
        let is_ending =
            self.threads.get(id).is_some_and(|thread| thread.outcome_requests == 0 && thread.outcome_alarm.is_some());
        view.busy
            || self.is_reverting(id)
            || (is_ending && (!view.queued_prompts.is_empty() || view.thread_status != Some(ThreadStatus::Idle)))
    }

    pub fn check_queue_room(&self, id: &Id) -> Result<()> {
        if self.view(id).queued_prompts.len() >= MAX_QUEUED && self.must_queue(id) {
            return Err(Error::new(ErrorCode::QueueFull, format!("the queue already holds {MAX_QUEUED} prompts")));
        }
        Ok(())
    }

    pub(super) fn enqueue(&mut self, id: &Id, prompt: Prompt) -> Result<()> {
        self.check_queue_room(id)?;
        self.insert_queued(id, self.view(id).queued_prompts.len(), fresh_id("queued-prompt"), prompt);
        Ok(())
    }

    fn insert_queued(&mut self, id: &Id, place: usize, queued_id: Id, prompt: Prompt) {
        let Prompt { text, options, message_id, ticket, .. } = prompt;
        self.thread(id).queued.insert(queued_id.clone(), QueuedExtras { message_id, ticket });
        let queued = QueuedPrompt { id: queued_id, text, options: stored(options) };
        self.edit_queue(id, &[], Some((place.min(self.view(id).queued_prompts.len()), queued)));
    }

    /// Takes out the prompts at the ascending places `removed`, and puts one in before a place.
    fn edit_queue(&mut self, id: &Id, removed: &[usize], added: Option<(usize, QueuedPrompt)>) {
        let queue = &self.view(id).queued_prompts;
        let (place, queued_prompts) = added.map_or((0, Vec::new()), |(place, prompt)| (place, vec![prompt]));
        if removed.iter().map(|place| &queue[*place]).eq(&queued_prompts) {
            return;
        }
        let kept = kept::around(queue.len(), removed, place, queued_prompts.len());
        let shared = &mut self.thread(id).shared_queue;
        *shared = shared.edited(&queued_prompts, &kept);
        let (whole, changed) =
            (Whole::Queue(shared.clone()), QueueChanged { queued_prompts, kept: kept::if_any(kept) });
        self.emit_compact(id, None, Payload::ConversationQueueChanged(changed.into()), whole, 0);
    }

    fn place_in_queue(&self, id: &Id, queued_id: &Id) -> Result<usize> {
        let place = self.view(id).queued_prompts.iter().position(|queued| queued.id == *queued_id);
        place.ok_or_else(|| not_found(format!("the queue has no prompt {queued_id}")))
    }

    fn take_queued(&mut self, id: &Id, place: usize) -> (Id, Prompt) {
        let queued = self.view(id).queued_prompts[place].clone();
        self.edit_queue(id, &[place], None);
        let mut prompt = Prompt::new(queued.text, queued.options.unwrap_or_default(), None);
        if let Some(extras) = self.thread(id).queued.remove(&queued.id) {
            (prompt.message_id, prompt.ticket) = (extras.message_id, extras.ticket);
        }
        (queued.id, prompt)
    }

    /// Sends the head of the queue if the conversation is free and no turn is about to be reported as ended.
    pub(super) fn drain_queue(&mut self, id: &Id) {
        let thread = self.thread(id);
        if thread.outcome_alarm.is_none() || thread.outcome_requests > 0 {
            self.send_next_queued(id);
        }
    }

    pub(super) fn send_next_queued(&mut self, id: &Id) {
        let view = self.view(id);
        if !view.busy && !view.queued_prompts.is_empty() && self.is_loaded(id) && !self.is_reverting(id) {
            self.with_origin(Origin::Notification, |engine| drop(engine.send_queued(id, 0, None)));
        }
    }

    /// Sends a queued prompt as a new turn or into `turn`.
    fn send_queued(&mut self, id: &Id, place: usize, turn: Option<Id>) -> Pending<()> {
        let (queued_id, prompt) = self.take_queued(id, place);
        let Prompt { text, options, message_id, ticket, .. } = &prompt;
        // A refused steer's message stays inside its turn, so the prompt needs another for a turn of its own.
        let (is_steer, copy) = (turn.is_some(), Prompt::new(text.clone(), options.clone(), None));
        let copy = if is_steer { copy } else { Prompt { message_id: message_id.clone(), ..copy } };
        let (conversation, ticket) = (id.clone(), ticket.clone());
        if let (Some(ticket), Some(_)) = (&ticket, &turn) {
            ticket.fail(&Error::new(ErrorCode::NoTurn, "the queued prompt was steered into another turn"));
        }
        let put_back = Box::new(move |engine: &mut Engine, result: &Result<()>| {
            let Err(error) = result else { return };
            // Only a refusal shows that the server did not act; otherwise the prompt might be sent twice.
            let was_refused = error.rpc_code.is_some() || error.code == ErrorCode::Overloaded;
            if !engine.is_loaded(&conversation) {
                return;
            }
            if was_refused && ticket.is_none() {
                engine.insert_queued(&conversation, place, queued_id, copy);
                if !is_steer {
                    return engine.fail_queued_tickets(&conversation, error);
                }
            }
            engine.drain_queue(&conversation);
        });
        match turn {
            Some(turn) => self.steer_turn(id, turn, prompt, put_back),
            None => self.start_prompt(id, prompt, true, put_back),
        }
    }

    pub fn update_queued(&mut self, id: &Id, queued_id: &Id, text: Option<String>, new: SendOptions) -> Result<()> {
        let place = self.place_in_queue(id, queued_id)?;
        let old = self.view(id).queued_prompts[place].options.clone().unwrap_or_default();
        let options = SendOptions {
            attachments: new.attachments.or(old.attachments),
            skills: new.skills.or(old.skills),
            model: new.model.or(old.model),
            reasoning_effort: new.reasoning_effort.or(old.reasoning_effort),
            service_tier: new.service_tier.or(old.service_tier),
            plan_mode: new.plan_mode.or(old.plan_mode),
            output_schema: new.output_schema.or(old.output_schema),
            input_method: new.input_method.or(old.input_method),
            literal: new.literal.or(old.literal),
            reasoning_summary: new.reasoning_summary.or(old.reasoning_summary),
        };
        self.check_send_options(id, &options)?;
        let text = text.unwrap_or_else(|| self.view(id).queued_prompts[place].text.clone());
        project::check_prompt(&text, &options)?;
        let queued = QueuedPrompt { id: queued_id.clone(), text, options: stored(options) };
        self.edit_queue(id, &[place], Some((place, queued)));
        Ok(())
    }

    pub fn delete_queued(&mut self, id: &Id, queued_id: &Id) -> Result<()> {
        let (_, prompt) = self.take_queued(id, self.place_in_queue(id, queued_id)?);
        prompt.ticket.inspect(|ticket| ticket.fail(&Error::new(ErrorCode::NoTurn, "the queued prompt was deleted")));
        Ok(())
    }

    pub fn steer_queued(
        &mut self,
        id: &Id,
        queued_id: &Id,
        text: Option<String>,
        new: SendOptions,
    ) -> Result<Pending<()>> {
        self.check_loaded(id)?;
        let place = self.place_in_queue(id, queued_id)?;
        let turn = self.view(id).busy.then(|| self.steerable_turn(id)).transpose()?;
        self.update_queued(id, queued_id, text, new)?;
        Ok(self.send_queued(id, place, turn))
    }

    /// The queue is stuck for now, so `run` and `stream` must not wait on it. Other prompts keep their places.
    pub fn fail_queued_tickets(&mut self, id: &Id, error: &Error) {
        if self.threads.contains_key(id) && !self.view(id).busy {
            self.unqueue_tickets(id, |ticket| {
                ticket.fail(error);
                true
            });
        }
    }

    pub(super) fn unqueue_tickets(&mut self, id: &Id, leaves: impl Fn(&Ticket) -> bool) {
        let extras = self.thread(id).queued.extract_if(|_, extras| extras.ticket.as_ref().is_some_and(&leaves));
        let left: Vec<Id> = extras.map(|(queued_id, _)| queued_id).collect();
        let queue = self.view(id).queued_prompts.iter().enumerate();
        let places: Vec<usize> =
            queue.filter(|(_, queued)| left.contains(&queued.id)).map(|(place, _)| place).collect();
        self.edit_queue(id, &places, None);
    }

    pub(super) fn clear_queue(&mut self, id: &Id, error: &Error) {
        let extras = std::mem::take(&mut self.thread(id).queued);
        extras.into_values().filter_map(|extras| extras.ticket).for_each(|ticket| ticket.fail(error));
        self.edit_queue(id, &Vec::from_iter(0..self.view(id).queued_prompts.len()), None);
    }
}

/// A null tier becomes its other spelling, which every language can store.
fn stored(mut options: SendOptions) -> Option<SendOptions> {
    options.service_tier = options.service_tier.map(|tier| tier.or_else(|| Some("default".into())));
    Some(options).filter(|options| *options != SendOptions::default())
}
