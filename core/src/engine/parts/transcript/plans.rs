//! The plan that the agent proposes, and the steps that it ticks off.

use super::TurnWriter;
use crate::engine::context::Whole;
use crate::model::*;
use crate::protocol;

impl TurnWriter<'_> {
    pub fn grow_plan(&mut self, item_id: &Id, delta: String) {
        let shown =
            self.scope.state().plan_document(self.turn).and_then(|(.., part)| part.body.as_ref()).map(String::len);
        let Some(draft) = &mut self.draft else { return };
        let mut text = draft.plan.take().filter(|(writer, _)| writer == item_id).unwrap_or_default().1;
        let is_appended = text.len() > 0 && shown == Some(text.len());
        text.push(&delta);
        draft.plan = Some((item_id.clone(), text.clone()));
        let (markdown, appended) = if is_appended { (String::new(), Some(true)) } else { (text.text(), None) };
        let grown = PlanDelta { item_id: item_id.clone(), delta, markdown, appended };
        self.scope.emit_compact(Some(self.turn), Payload::PlanDelta(grown.into()), Whole::Plan(text), 0);
    }

    /// A plan item has completed. If it holds no text, its deltas do.
    pub fn on_plan_completed(&mut self, item_id: &Id, text: &str) {
        let streamed = self.draft.as_mut().and_then(|draft| draft.plan.take()).unwrap_or_default().1.text();
        let text = if text.trim().is_empty() { &streamed } else { text };
        self.complete_plan(item_id, text.trim().into());
    }

    pub(super) fn complete_plan(&mut self, item_id: &Id, markdown: String) {
        self.emit(Payload::PlanCompleted(PlanCompleted { item_id: item_id.clone(), markdown }.into()));
    }

    pub fn on_steps(&mut self, explanation: Option<String>, steps: Vec<PlanStep>) {
        let markdown = protocol::steps_markdown(explanation.as_deref(), &steps);
        self.emit(Payload::PlanUpdated(
            PlanUpdated { explanation, steps, markdown, status: ToolStatus::Completed }.into(),
        ));
    }
}
