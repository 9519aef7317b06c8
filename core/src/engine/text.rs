//! What the agent writes: text, reasoning summaries and plans.

use super::{Engine, Whole, id_at, text_at};
use crate::model::*;
use crate::project::{self, PlanPieces, PlanSplitter};
use crate::replica::shapes;
use crate::wire::TextDelta;

/// A message item that has begun and not completed.
pub(super) struct OpenText {
    item_id: Id,
    message_id: Id,
    phase: Option<Phase>,
    /// Set where the text may hold a `<proposed_plan>`.
    splitter: Option<PlanSplitter>,
}

impl Engine {
    pub(super) fn on_text_delta(&mut self, delta: TextDelta<'_>) {
        let route = self.threads.get_key_value(&*delta.thread_id).and_then(|(id, thread)| {
            let turn = thread.open_turns.iter().find(|turn| turn.id == *delta.turn_id)?;
            let text = turn.texts.iter().find(|text| text.item_id == *delta.item_id && text.splitter.is_none())?;
            Some((id.clone(), turn.id.clone(), text.message_id.clone(), text.item_id.clone(), text.phase))
        });
        if let Some((id, turn, message_id, item_id, phase)) = route {
            let delta = MessageDelta { message_id, item_id, delta: delta.delta, phase };
            return self.publish(Some(id), Some(turn), Payload::MessageDelta(delta));
        }
        let [id, turn, item_id] = [&delta.thread_id, &delta.turn_id, &delta.item_id].map(|id| Id::from(&**id));
        if self.follows(&id) && self.enter_turn(&id, &turn) {
            // A client that joins mid-message gets deltas with no start.
            self.open_text(&id, &turn, &item_id, None);
            self.add_text(&id, &turn, &item_id, delta.delta);
        }
    }

    fn open_text(&mut self, id: &Id, turn: &Id, item_id: &Id, phase: Option<Phase>) {
        let message_id = self.owner(id, turn, item_id);
        if let Some(open) = self.open_turn(id, turn)
            && !open.texts.iter().any(|text| text.item_id == *item_id)
        {
            let splitter = (open.plan_mode && phase == Some(Phase::FinalAnswer)).then(PlanSplitter::default);
            open.texts.push(OpenText { item_id: item_id.clone(), message_id, phase, splitter });
        }
    }

    fn add_text(&mut self, id: &Id, turn: &Id, item_id: &Id, text: String) {
        let open =
            self.open_turn(id, turn).and_then(|open| open.texts.iter_mut().find(|text| text.item_id == *item_id));
        let phase = open.as_ref().and_then(|open| open.phase);
        let pieces = match open.and_then(|open| open.splitter.as_mut()) {
            Some(splitter) => splitter.push(&text),
            None => PlanPieces { text, plan: String::new() },
        };
        self.emit_pieces(id, turn, item_id, phase, pieces);
    }

    fn emit_pieces(&mut self, id: &Id, turn: &Id, item_id: &Id, phase: Option<Phase>, pieces: PlanPieces) {
        if !pieces.text.is_empty() {
            let message_id = self.owner(id, turn, item_id);
            let delta = MessageDelta { message_id, item_id: item_id.clone(), delta: pieces.text, phase };
            self.emit_in_turn(id, turn, Payload::MessageDelta(delta));
        }
        if !pieces.plan.is_empty() {
            self.grow_plan(id, turn, item_id, pieces.plan);
        }
    }

    /// Lets out what was held back as the possible start of a tag, for messages that will never complete.
    pub(super) fn flush_texts(&mut self, id: &Id, turn: &Id) {
        for text in self.open_turn(id, turn).map(|open| std::mem::take(&mut open.texts)).unwrap_or_default() {
            if let Some(mut splitter) = text.splitter {
                self.emit_pieces(id, turn, &text.item_id, text.phase, splitter.finish());
            }
        }
    }

    /// After a stream retry the model writes the message again, under another id.
    pub(super) fn discard_open_texts(&mut self, id: &Id, turn: &Id) {
        for text in self.open_turn(id, turn).map(|open| std::mem::take(&mut open.texts)).unwrap_or_default() {
            self.set_parts(id, turn, &text.item_id, Vec::new());
        }
    }

    pub(super) fn on_agent_message(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json, lifecycle: Lifecycle) {
        if let Some(request) = project::async_question(id, turn, item) {
            return self.on_async_question(id, turn, item_id, request);
        }
        let (text, phase) = (item["text"].as_str().unwrap_or_default(), project::phase(item));
        let open = self.open_turn(id, turn);
        let may_hold_plan = open.as_ref().is_some_and(|open| open.plan_mode) && phase == Some(Phase::FinalAnswer);
        if open.is_some_and(|open| open.review_text.as_deref() == Some(text)) {
            return self.set_parts(id, turn, item_id, Vec::new());
        }
        if lifecycle == Lifecycle::Started {
            // A start that is repeated, or that follows its deltas, says nothing new.
            if self.text_parts(id, turn, item_id).is_empty() {
                self.open_text(id, turn, item_id, phase);
                self.set_text(id, turn, item_id, if may_hold_plan { "" } else { text }, phase);
                if may_hold_plan {
                    self.add_text(id, turn, item_id, text.into());
                }
            }
            return;
        }
        if let Some(open) = self.open_turn(id, turn) {
            open.texts.retain(|text| text.item_id != *item_id);
        }
        match may_hold_plan.then(|| project::split_plan(text)).flatten() {
            None => self.set_text(id, turn, item_id, text, phase),
            Some((rest, markdown)) => {
                let part = (!rest.is_empty()).then(|| text_part(item_id, rest, phase));
                self.set_parts(id, turn, item_id, Vec::from_iter(part));
                self.complete_plan(id, turn, item_id, markdown);
            }
        }
    }

    fn text_parts(&self, id: &Id, turn: &Id, item_id: &Id) -> Vec<&TextPart> {
        let parts = self.parts_of(id, &self.owner(id, turn, item_id), item_id).into_iter();
        let own = parts.filter_map(|(_, part)| match part {
            Part::Text(part) => Some(part),
            _ => None,
        });
        own.collect()
    }

    /// Makes the transcript agree with an item's text, by the smallest event that does.
    fn set_text(&mut self, id: &Id, turn: &Id, item_id: &Id, text: &str, phase: Option<Phase>) {
        let message_id = self.owner(id, turn, item_id);
        let parts = self.text_parts(id, turn, item_id);
        let shown_phase = parts.last().and_then(|part| part.phase);
        let phase = phase.or(shown_phase);
        let rest = parts.iter().try_fold(text, |rest, part| rest.strip_prefix(part.text.as_str()));
        // Text that streamed on around another part ends as one part, which is how history has it.
        match rest.filter(|_| parts.len() <= 1) {
            Some("") if phase == shown_phase => {}
            Some(rest) if !rest.is_empty() && self.state(id).message(&message_id).is_some() => {
                let delta = MessageDelta { message_id, item_id: item_id.clone(), delta: rest.into(), phase };
                self.emit_in_turn(id, turn, Payload::MessageDelta(delta));
            }
            _ => self.set_parts(id, turn, item_id, vec![text_part(item_id, text.into(), phase)]),
        }
    }

    pub(super) fn on_reasoning(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json) {
        let mut parts = project::reasoning_parts(item);
        if parts.is_empty() {
            parts.push(ReasoningPart { summary: String::new(), item_id: item_id.clone(), summary_index: 0 });
        }
        self.set_parts(id, turn, item_id, parts.into_iter().map(Part::Reasoning).collect());
    }

    pub(super) fn on_review(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json) {
        let verdict = text_at(item, "review").filter(|_| item["type"] == "exitedReviewMode");
        if let Some(open) = self.open_turn(id, turn) {
            open.is_review = true;
            open.review_text = verdict.clone().filter(|verdict| !verdict.is_empty());
        }
        // The response that holds the review's prompt has not come yet, and the prompt must precede the output.
        let is_early = self.thread(id).starting.as_ref().is_some_and(|start| start.is_review);
        if is_early && verdict.is_none() && !self.state(id).messages_in_turn(turn).any(|it| it.role == Role::User) {
            let prompt = project::review_prompt(id, turn, &item["review"], self.clock.wall);
            prompt.into_iter().for_each(|prompt| self.append_prompt(id, prompt));
        }
        if let Some(verdict) = verdict {
            self.set_text(id, turn, item_id, &verdict, None);
        }
    }

    pub(super) fn on_plan_delta(&mut self, id: &Id, turn: &Id, params: &Json) {
        let (Some(item_id), Some(delta)) = (id_at(params, "itemId"), text_at(params, "delta")) else {
            return self.malformed("item/plan/delta");
        };
        if self.enter_turn(id, turn) {
            self.grow_plan(id, turn, &item_id, delta);
        }
    }

    fn grow_plan(&mut self, id: &Id, turn: &Id, item_id: &Id, delta: String) {
        let shown = self.state(id).plan_document(turn).and_then(|(.., part)| part.body.as_ref()).map(String::len);
        let Some(open) = self.open_turn(id, turn) else { return };
        let mut text = open.plan.take().filter(|(writer, _)| writer == item_id).unwrap_or_default().1;
        let is_appended = text.len() > 0 && shown == Some(text.len());
        text.push(&delta);
        open.plan = Some((item_id.clone(), text.clone()));
        let (markdown, appended) = if is_appended { (String::new(), Some(true)) } else { (text.text(), None) };
        let grown = PlanDelta { item_id: item_id.clone(), delta, markdown, appended };
        self.emit_compact(id, Some(turn), Payload::PlanDelta(grown.into()), Whole::Plan(text), 0);
    }

    pub(super) fn on_plan(&mut self, id: &Id, turn: &Id, item_id: &Id, item: &Json, lifecycle: Lifecycle) {
        if lifecycle == Lifecycle::Completed {
            let streamed = self.open_turn(id, turn).and_then(|open| open.plan.take()).unwrap_or_default().1.text();
            let text = item["text"].as_str().filter(|text| !text.trim().is_empty()).unwrap_or(&streamed);
            self.complete_plan(id, turn, item_id, text.trim().into());
        }
    }

    fn complete_plan(&mut self, id: &Id, turn: &Id, item_id: &Id, markdown: String) {
        self.emit_in_turn(
            id,
            turn,
            Payload::PlanCompleted(PlanCompleted { item_id: item_id.clone(), markdown }.into()),
        );
    }

    pub(super) fn on_steps(&mut self, id: &Id, turn: &Id, params: &Json) {
        let Ok(steps) = json::decode::<Vec<PlanStep>>(params["plan"].clone()) else {
            return self.malformed("turn/plan/updated");
        };
        if self.enter_turn(id, turn) {
            let explanation = text_at(params, "explanation");
            let markdown = project::steps_markdown(explanation.as_deref(), &steps);
            let updated = PlanUpdated { explanation, steps, markdown, status: ToolStatus::Completed };
            self.emit_in_turn(id, turn, Payload::PlanUpdated(updated.into()));
        }
    }

    pub(super) fn on_compaction(&mut self, id: &Id, turn: &Id, item_id: Option<Id>, lifecycle: Lifecycle) {
        if !self.enter_turn(id, turn) {
            return;
        }
        let payload = if lifecycle == Lifecycle::Started {
            Payload::ContextCompactionStarted(CompactionStarted { item_id }.into())
        } else {
            let messages: Vec<_> = self.state(id).messages_in_turn(turn).collect();
            let markers = || messages.iter().filter(|message| shapes::is_marker(message));
            let unfinished = markers().find(|marker| marker.status == MessageStatus::Streaming);
            // Some servers report one compaction both as an item and by its own notification.
            if item_id.is_none() && unfinished.is_none() && markers().next().is_some() {
                return;
            }
            let status = MessageStatus::Complete;
            let marker = match unfinished.or(messages.last().filter(|last| shapes::is_marker(last))) {
                Some(held) => Message { status, ..Message::clone(held) },
                None => shapes::compaction_marker(id, turn, markers().count(), status, self.clock.wall),
            };
            Payload::ContextCompactionCompleted(CompactionCompleted { item_id, message: marker.into() }.into())
        };
        self.emit_in_turn(id, turn, payload);
    }
}

fn text_part(item_id: &Id, text: String, phase: Option<Phase>) -> Part {
    Part::Text(TextPart { text, item_id: Some(item_id.clone()), phase })
}
