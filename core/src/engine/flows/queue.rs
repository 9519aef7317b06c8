//! When a queued prompt is sent, and what the host can do to one meanwhile.

use super::Conversation;
use super::prompts::{Sender, check_steer};
use crate::engine::context::Pending;
use crate::engine::parts::{Prompt, Queue};
use crate::model::*;
use crate::protocol;

impl Conversation<'_> {
    /// Sends the head of the queue if the conversation is free and no turn is about to be reported as ended.
    pub(super) fn drain_queue(&mut self) {
        if !self.own().outcome_poll.is_in_grace() {
            self.send_next_queued();
        }
    }

    pub(super) fn send_next_queued(&mut self) {
        let (view, own) = (self.view(), self.own());
        if !view.busy && !view.queued_prompts.is_empty() && own.presence.is_loaded() && !own.reverts.is_under_way() {
            // The conversation's access may have changed, so that the prompt's own no longer fits it.
            let fits = view.queued_prompts[0].options.as_ref().map_or(Ok(()), |it| self.query().check_access(it));
            self.with_origin(Origin::Notification, |it| match fits {
                Ok(()) => drop(it.send_queued(0, None)),
                Err(error) => {
                    it.set_error(&error);
                    it.fail_followed_prompts(&error);
                }
            });
        }
    }

    /// Sends a queued prompt as a new turn, or into `turn`.
    fn send_queued(&mut self, place: usize, turn: Option<Id>) -> Pending<()> {
        let (own, scope) = &mut self.split();
        let (queued_id, prompt) = own.queue.take(scope, place);
        let mut copy = Box::new(Prompt::new(prompt.text.clone(), prompt.options.clone(), None));
        match (&turn, &prompt.progress) {
            // A refused steer's message stays inside its turn, so only a start's message can serve again.
            (None, _) => copy.message_id = prompt.message_id.clone(),
            (Some(_), Some(progress)) => {
                progress.fail(&Error::new(ErrorCode::NoTurn, "the queued prompt was steered into another turn"));
            }
            (Some(_), None) => {}
        }
        let (is_steer, is_followed) = (turn.is_some(), prompt.progress.is_some());
        let sender = Sender::Queue { place, queued_id, copy, is_steer, is_followed };
        match turn {
            Some(turn) => self.steer_turn(turn, prompt, sender),
            None => self.start_prompt(prompt, sender),
        }
    }

    pub fn update_queued(&mut self, queued_id: &Id, text: Option<String>, new: SendOptions) -> Result<()> {
        let place = Queue::place_of(self.view(), queued_id)?;
        let queued = &self.view().queued_prompts[place];
        // New parts that come with no text bring their own.
        let text = match (text, &new.content) {
            (None, Some(_)) => Some(protocol::visible_text(&queued.text, &new)),
            (Some(text), None) if text == queued.text => None,
            (text, _) => text,
        };
        let mut old = queued.options.clone().unwrap_or_default();
        // The old parts do not describe a new text.
        old.content.take_if(|_| text.is_some());
        let options = laid_over(new, old);
        self.query().check_send_options(&options)?;
        let text = text.unwrap_or_else(|| self.own().queue.text_of(queued));
        protocol::check_prompt(&text, &options)?;
        let (own, scope) = &mut self.split();
        own.queue.replace(scope, place, text, options);
        Ok(())
    }

    pub fn delete_queued(&mut self, queued_id: &Id) -> Result<()> {
        let place = Queue::place_of(self.view(), queued_id)?;
        let (own, scope) = &mut self.split();
        if let Some(progress) = own.queue.take(scope, place).1.progress {
            progress.fail(&Error::new(ErrorCode::NoTurn, "the queued prompt was deleted"));
        }
        Ok(())
    }

    pub fn steer_queued(&mut self, queued_id: &Id, text: Option<String>, new: SendOptions) -> Result<Pending<()>> {
        self.query().check_loaded()?;
        let place = Queue::place_of(self.view(), queued_id)?;
        let turn = self.view().busy.then(|| self.steerable_turn()).transpose()?;
        if turn.is_some() {
            self.view().queued_prompts[place].options.iter().chain([&new]).try_for_each(check_steer)?;
        }
        self.update_queued(queued_id, text, new)?;
        Ok(self.send_queued(place, turn))
    }

    /// The queue is stuck for now, so `run` and `stream` must not wait on it. Other prompts keep their places.
    pub fn fail_followed_prompts(&mut self, error: &Error) {
        if self.is_known() && !self.view().busy {
            let (own, scope) = &mut self.split();
            own.queue.remove_followed(scope, |progress| {
                progress.fail(error);
                true
            });
        }
    }
}

fn laid_over(new: SendOptions, old: SendOptions) -> SendOptions {
    SendOptions {
        attachments: new.attachments.or(old.attachments),
        skills: new.skills.or(old.skills),
        model: new.model.or(old.model),
        reasoning_effort: new.reasoning_effort.or(old.reasoning_effort),
        service_tier: new.service_tier.or(old.service_tier),
        plan_mode: new.plan_mode.or(old.plan_mode),
        output_schema: new.output_schema.or(old.output_schema),
        input_method: new.input_method.or(old.input_method),
        literal: new.literal.or(old.literal),
        extra_params: new.extra_params.or(old.extra_params),
        reasoning_summary: new.reasoning_summary.or(old.reasoning_summary),
        access: new.access.or(old.access),
        inputs: new.inputs.or(old.inputs),
        restore_files: new.restore_files,
        content: new.content.or(old.content),
    }
}
