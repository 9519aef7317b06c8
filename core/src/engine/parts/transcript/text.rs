//! What the agent writes as text: messages, reasoning summaries, a review's verdict and async questions.

use super::{Draft, Review, TurnWriter, append_prompt, has_prompt};
use crate::engine::parts::pending_request;
use crate::model::*;
use crate::protocol::{self, AgentMessage, PlanPieces, PlanSplitter};

/// A message item that has begun and not completed.
pub(super) struct OpenText {
    item_id: Id,
    message_id: Id,
    phase: Option<Phase>,
    /// Set where the text may hold a `<proposed_plan>`.
    splitter: Option<PlanSplitter>,
}

impl Draft {
    /// An empty delta for an open item whose text needs no reading. Nearly every delta takes this path.
    pub fn plain_delta(&self, item_id: &str) -> Option<MessageDelta> {
        let text = self.texts.iter().find(|text| text.item_id == item_id && text.splitter.is_none())?;
        let (message_id, item_id) = (text.message_id.clone(), text.item_id.clone());
        Some(MessageDelta { message_id, item_id, delta: String::new(), phase: text.phase })
    }
}

impl TurnWriter<'_> {
    pub fn on_text_delta(&mut self, item_id: &Id, delta: String) {
        // A client that joins mid-message gets deltas with no start.
        self.open_text(item_id, None);
        self.add_text(item_id, delta);
    }

    fn may_hold_plan(&self, phase: Option<Phase>) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.plan_mode) && phase == Some(Phase::FinalAnswer)
    }

    fn open_text(&mut self, item_id: &Id, phase: Option<Phase>) {
        let (message_id, splitter) = (self.owner(item_id), self.may_hold_plan(phase).then(PlanSplitter::default));
        if let Some(draft) = &mut self.draft
            && !draft.texts.iter().any(|text| text.item_id == *item_id)
        {
            draft.texts.push(OpenText { item_id: item_id.clone(), message_id, phase, splitter });
        }
    }

    fn add_text(&mut self, item_id: &Id, text: String) {
        let open = self.draft.as_mut().and_then(|draft| draft.texts.iter_mut().find(|text| text.item_id == *item_id));
        let phase = open.as_ref().and_then(|open| open.phase);
        let pieces = match open.and_then(|open| open.splitter.as_mut()) {
            Some(splitter) => splitter.push(&text),
            None => PlanPieces { text, plan: String::new() },
        };
        self.emit_pieces(item_id, phase, pieces);
    }

    fn emit_pieces(&mut self, item_id: &Id, phase: Option<Phase>, pieces: PlanPieces) {
        if !pieces.text.is_empty() {
            let message_id = self.owner(item_id);
            self.emit(Payload::MessageDelta(MessageDelta {
                message_id,
                item_id: item_id.clone(),
                delta: pieces.text,
                phase,
            }));
        }
        if !pieces.plan.is_empty() {
            self.grow_plan(item_id, pieces.plan);
        }
    }

    fn take_open_texts(&mut self) -> Vec<OpenText> {
        self.draft.as_mut().map(|draft| std::mem::take(&mut draft.texts)).unwrap_or_default()
    }

    /// Publishes what was held back as the possible start of a tag, for messages that will never complete.
    pub fn flush_texts(&mut self) {
        for text in self.take_open_texts() {
            if let Some(mut splitter) = text.splitter {
                self.emit_pieces(&text.item_id, text.phase, splitter.finish());
            }
        }
    }

    /// After a stream retry the model writes the message again, under another id.
    pub fn discard_open_texts(&mut self) {
        for text in self.take_open_texts() {
            self.set_parts(&text.item_id, Vec::new());
        }
    }

    pub fn on_agent_message(&mut self, item_id: &Id, item: AgentMessage, lifecycle: Lifecycle) {
        if let Some(request) = item.async_question(self.scope.id, self.turn, item_id) {
            return self.on_async_question(item_id, request);
        }
        let (text, phase) = (item.text.as_deref().unwrap_or_default(), item.phase);
        let may_hold_plan = self.may_hold_plan(phase);
        if self.draft.as_ref().and_then(|draft| draft.review.as_ref()?.verdict.as_deref()) == Some(text) {
            return self.set_parts(item_id, Vec::new());
        }
        if lifecycle == Lifecycle::Started {
            // A start that is repeated, or that follows its deltas, says nothing new.
            if self.text_parts(item_id).is_empty() {
                self.open_text(item_id, phase);
                self.set_text(item_id, if may_hold_plan { "" } else { text }, phase);
                if may_hold_plan {
                    self.add_text(item_id, text.into());
                }
            }
            return;
        }
        if let Some(draft) = &mut self.draft {
            draft.texts.retain(|text| text.item_id != *item_id);
        }
        match may_hold_plan.then(|| protocol::split_plan(text)).flatten() {
            None => self.set_text(item_id, text, phase),
            Some((rest, markdown)) => {
                let part = (!rest.is_empty()).then(|| text_part(item_id, rest, phase));
                self.set_parts(item_id, Vec::from_iter(part));
                self.complete_plan(item_id, markdown);
            }
        }
    }

    fn on_async_question(&mut self, item_id: &Id, request: ClientRequest) {
        let view = self.scope.view();
        if !view.answered_client_request_ids.contains(request.id()) && pending_request(view, request.id()).is_none() {
            self.set_parts(item_id, vec![Part::Question(QuestionPart { request: request.clone(), historical: None })]);
            self.emit(Payload::ClientRequestRequested(ClientRequestRequested { request }.into()));
        }
    }

    fn text_parts(&self, item_id: &Id) -> Vec<&TextPart> {
        let parts = self.parts_of(&self.owner(item_id), item_id).into_iter();
        let own = parts.filter_map(|(_, part)| match part {
            Part::Text(part) => Some(part),
            _ => None,
        });
        own.collect()
    }

    /// Makes the transcript agree with an item's text, by the smallest event that does.
    fn set_text(&mut self, item_id: &Id, text: &str, phase: Option<Phase>) {
        let (message_id, parts) = (self.owner(item_id), self.text_parts(item_id));
        let shown_phase = parts.last().and_then(|part| part.phase);
        let phase = phase.or(shown_phase);
        let rest = parts.iter().try_fold(text, |rest, part| rest.strip_prefix(part.text.as_str()));
        // Text that streamed on around another part ends as one part, which is how history has it.
        match rest.filter(|_| parts.len() <= 1) {
            Some("") if phase == shown_phase => {}
            Some(rest) if !rest.is_empty() && self.scope.state().message(&message_id).is_some() => {
                let delta = MessageDelta { message_id, item_id: item_id.clone(), delta: rest.into(), phase };
                self.emit(Payload::MessageDelta(delta));
            }
            _ => self.set_parts(item_id, vec![text_part(item_id, text.into(), phase)]),
        }
    }

    /// Gives an item's text another wording, if `old` is all that the item has.
    pub fn rewrite_text(&mut self, item_id: &Id, old: &TextPart, text: String) {
        if self.parts_of(&self.owner(item_id), item_id).len() == 1 {
            self.set_parts(item_id, vec![text_part(item_id, text, old.phase)]);
        }
    }

    pub fn on_reasoning_delta(&mut self, item_id: Id, summary_index: u32, delta: String) {
        if let Some(draft) = self.draft.as_mut().filter(|_| !delta.is_empty()) {
            draft.streamed_reasoning.insert(item_id.clone());
            let grown = ReasoningDelta { message_id: self.owner(&item_id), item_id, summary_index, delta };
            self.emit(Payload::ReasoningDelta(grown.into()));
        }
    }

    pub fn on_reasoning(&mut self, item_id: &Id, mut parts: Vec<ReasoningPart>) {
        if parts.is_empty() {
            parts.push(ReasoningPart { summary: String::new(), item_id: item_id.clone(), summary_index: 0 });
        }
        self.set_parts(item_id, parts.into_iter().map(Part::Reasoning).collect());
        if let Some(draft) = &mut self.draft {
            draft.streamed_reasoning.remove(item_id);
        }
    }

    /// `is_early` says that the response which holds the review's prompt has not come yet.
    pub fn on_review(&mut self, item_id: &Id, item: &protocol::Review, verdict: Option<&str>, is_early: bool) {
        if let Some(draft) = &mut self.draft {
            draft.review = Some(Review { verdict: verdict.filter(|verdict| !verdict.is_empty()).map(String::from) });
        }
        // The prompt must precede the output.
        if is_early && verdict.is_none() && !has_prompt(self.scope.state(), self.turn) {
            let prompt = protocol::review_prompt(self.scope.id, self.turn, item, self.scope.wall());
            prompt.into_iter().for_each(|prompt| append_prompt(&mut self.scope, prompt));
        }
        if let Some(verdict) = verdict {
            self.set_text(item_id, verdict, None);
        }
    }
}

fn text_part(item_id: &Id, text: String, phase: Option<Phase>) -> Part {
    Part::Text(TextPart { text, item_id: Some(item_id.clone()), phase })
}
