//! Stored turns as a transcript, with the ids and parts that they had live.

use std::collections::HashMap;

use super::items::{AgentMessage, Item, ItemBody, ItemKind, ToolItem};
use super::plans::split_plan;
use super::prompts::{UserMessage, review_prompt};
use super::questions::answered_questions;
use super::turns::WireTurn;
use super::values::filled;
use crate::model::*;
use crate::replica::shapes::{
    compaction_marker, is_marker, new_message, plan_part, plan_part_id, segment_id, set_tool_status,
};

#[derive(Debug, Default)]
pub(crate) struct Transcript {
    pub turns: Vec<Turn>,
    pub messages: Vec<Message>,
    /// The async questions that these turns answer.
    pub answered: Vec<Id>,
    /// Each once.
    pub unknown_item_types: Vec<String>,
}

/// Reads consecutive turns. Only the last turn of an active thread can still be running. `began` is when the
/// conversation did, which stands in for the times that old sessions lack.
pub(crate) fn history(
    conversation: &Id,
    turns_oldest_first: Vec<WireTurn>,
    thread_is_active: bool,
    began: Option<Timestamp>,
) -> Transcript {
    let places = turns_oldest_first.iter().enumerate().filter_map(|(place, stored)| Some((stored.id.clone()?, place)));
    let (places, count): (HashMap<Id, usize>, _) = (places.collect(), turns_oldest_first.len());
    let mut transcript = Transcript::default();
    let mut folded: HashMap<Id, Vec<Item>> = HashMap::new();
    for (place, mut stored) in turns_oldest_first.into_iter().enumerate() {
        // A review's stray turn comes before its root. A root that comes earlier, or not at all, is a parent agent's.
        if let Some(root) = stored.root_turn_id.take_if(|root| places.get(root).is_some_and(|at| *at > place)) {
            folded.entry(root).or_default().extend(stored.items);
            continue;
        }
        let Some(mut turn) = stored.turn() else { continue };
        if turn.status == TurnStatus::InProgress && !(thread_is_active && place + 1 == count) {
            turn.status = TurnStatus::Interrupted;
        }
        turn.items_view = stored.is_summary().then_some(HistoryItemsView::Summary);
        let mut items = folded.remove(&turn.id).unwrap_or_default();
        items.extend(stored.items);
        let first = transcript.messages.len();
        let first_item = items.iter().find_map(|item| item.started_at_ms).map(Timestamp::from_unix_millis);
        let mut times = [turn.started_at, turn.completed_at, first_item, began].into_iter().flatten();
        let created_at = times.find(|time| time.unix_millis() > 0);
        TurnReader {
            conversation,
            created_at: created_at.unwrap_or_default(),
            turn: &turn,
            transcript: &mut transcript,
            first,
            segments: 0,
            open: false,
            review: None,
        }
        .read(items);
        transcript.messages[first..].iter_mut().for_each(|message| message.created_at = created_at);
        transcript.turns.push(turn);
    }
    transcript
}

/// Adds one turn's messages to a transcript.
struct TurnReader<'a> {
    conversation: &'a Id,
    created_at: Timestamp,
    turn: &'a Turn,
    transcript: &'a mut Transcript,
    /// Where the turn's messages begin.
    first: usize,
    segments: usize,
    /// Whether the last message is a segment that takes more output.
    open: bool,
    /// A review's verdict, which the server repeats as a message.
    review: Option<String>,
}

impl TurnReader<'_> {
    fn read(mut self, mut items: Vec<Item>) {
        // The server stores items as they complete, whereas a live transcript shows them as they start.
        if items.iter().all(|item| item.started_at_ms.is_some()) {
            items.sort_by_key(|item| (item.started_at_ms, matches!(item.kind(), Some(ItemKind::Plan(_)))));
        }
        let entered = items.iter().find_map(|item| match item.kind()? {
            ItemKind::EnteredReview(entered) => Some(entered),
            _ => None,
        });
        if let Some(entered) = entered {
            self.transcript.messages.extend(review_prompt(self.conversation, &self.turn.id, entered, self.created_at));
            // That is the reviewer's own prompt, which the server words anew.
            if let Some(place) = items.iter().position(|item| item.user_message().is_some()) {
                items.remove(place);
            }
        }
        for item in items {
            self.item(item);
        }
        if self.turn.status == TurnStatus::InProgress {
            self.segment().status = MessageStatus::Streaming;
        } else if self.turn.is_summary() && self.segments == 0 {
            // A host needs a row in which to offer the rest of the turn.
            self.segment();
        }
    }

    fn item(&mut self, Item { id, body, .. }: Item) {
        let kind = match body {
            ItemBody::Known(kind) => kind,
            ItemBody::Unknown(name) => return self.unknown(name),
            ItemBody::Untyped(_) => return self.unknown(String::new()),
        };
        match kind {
            ItemKind::UserMessage(item) => self.user(&id, &item),
            ItemKind::AgentMessage(item) => self.agent(id, item),
            ItemKind::Reasoning(item) => item.parts(&id).into_iter().for_each(|part| self.push(Part::Reasoning(part))),
            ItemKind::Plan(item) => self.plan(item.text.trim().to_owned()),
            ItemKind::Compaction(_) => self.compaction(),
            ItemKind::ExitedReview(item) => {
                self.review = item.review.clone().and_then(filled);
                self.text(id, item.review.unwrap_or_default(), None);
            }
            ItemKind::Tool(item) => self.tool(id, item),
            ItemKind::EnteredReview(_)
            | ItemKind::AgentToolCall(_)
            | ItemKind::AgentActivity(_)
            | ItemKind::HookPrompt(_)
            | ItemKind::ToolOutput(_)
            | ItemKind::Sleep(_) => {}
        }
    }

    fn unknown(&mut self, name: String) {
        if !self.transcript.unknown_item_types.contains(&name) {
            self.transcript.unknown_item_types.push(name);
        }
    }

    fn user(&mut self, id: &Id, item: &UserMessage) {
        let Some(mut message) = item.message(self.conversation, &self.turn.id, id, self.created_at) else { return };
        self.transcript.answered.extend(answered_questions(&message));

        let has_prompt = self.messages().iter().any(|earlier| earlier.role == Role::User);
        if self.segments == 0 && !has_prompt {
            // The server may compact before it stores the prompt.
            return self.transcript.messages.insert(self.first, message);
        }
        // A steer can cut the model off before any of its output is stored; only a client gives an id.
        if self.segments > 0 || item.client_id.is_some() {
            message.kind = Some(MessageKind::Steer);
        } else if self.messages().first().is_some_and(|prompt| prompt.parts == message.parts) {
            return;
        }
        self.open = false;
        self.transcript.messages.push(message);
    }

    fn agent(&mut self, id: Id, item: AgentMessage) {
        if let Some(request) = item.async_question(self.conversation, &self.turn.id, &id) {
            return self.push(Part::Question(QuestionPart { request, historical: Some(true) }));
        }
        let (text, phase) = (item.text.unwrap_or_default(), item.phase);
        if self.review.as_ref().is_some_and(|review| review.trim() == text.trim()) {
            return;
        }
        match (phase == Some(Phase::FinalAnswer)).then(|| split_plan(&text)).flatten() {
            Some((text, plan)) => {
                self.text(id, text, phase);
                self.plan(plan);
            }
            None => self.text(id, text, phase),
        }
    }

    fn text(&mut self, id: Id, text: String, phase: Option<Phase>) {
        if !text.is_empty() {
            self.push(Part::Text(TextPart { text, item_id: filled(id), phase }));
        }
    }

    /// Writes the turn's one plan document.
    fn plan(&mut self, markdown: String) {
        if markdown.is_empty() {
            return;
        }
        let plan = plan_part(plan_part_id(&self.turn.id, false), markdown, ToolStatus::Completed, false);
        let mut parts = self.messages().iter_mut().flat_map(|message| &mut message.parts);
        match parts.find(|part| matches!(part, Part::Tool(tool) if tool.id == plan.id)) {
            Some(earlier) => *earlier = Part::Tool(Box::new(plan)),
            None => self.push(Part::Tool(Box::new(plan))),
        }
    }

    fn tool(&mut self, id: Id, item: ToolItem) {
        let media = item.media_parts(&id);
        let mut part = item.into_part(id, None);
        if part.status == ToolStatus::Running && self.turn.status != TurnStatus::InProgress {
            let completed = self.turn.status == TurnStatus::Completed;
            set_tool_status(&mut part, if completed { ToolStatus::Completed } else { ToolStatus::Failed });
        }
        self.push(Part::Tool(Box::new(part)));
        media.into_iter().for_each(|part| self.push(Part::Media(part)));
    }

    fn compaction(&mut self) {
        self.open = false;
        let earlier = self.messages().iter().filter(|message| is_marker(message)).count();
        let marker =
            compaction_marker(self.conversation, &self.turn.id, earlier, MessageStatus::Complete, self.created_at);
        self.transcript.messages.push(marker);
    }

    fn push(&mut self, part: Part) {
        self.segment().parts.push(part);
    }

    /// The open segment, which is made if there is none.
    fn segment(&mut self) -> &mut Message {
        if !self.open {
            let status =
                if self.turn.status == TurnStatus::Failed { MessageStatus::Error } else { MessageStatus::Complete };
            let id = segment_id(&self.turn.id, self.segments);
            let segment =
                new_message(id, Role::Assistant, status, self.conversation, Some(&self.turn.id), self.created_at);
            self.transcript.messages.push(segment);
            self.segments += 1;
            self.open = true;
        }
        self.transcript.messages.last_mut().expect("an open segment is the last message")
    }

    fn messages(&mut self) -> &mut [Message] {
        &mut self.transcript.messages[self.first..]
    }
}
