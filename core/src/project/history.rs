//! Stored turns as a transcript, with the ids and parts that they had live.

use std::collections::HashMap;

use super::questions::answered_questions;
use super::read::Loose;
use super::*;
use crate::replica::shapes::{
    compaction_marker, is_marker, new_message, plan_part, plan_part_id, segment_id, set_tool_status,
};
use crate::*;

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
    turns_oldest_first: &[Json],
    thread_is_active: bool,
    began: Option<Timestamp>,
) -> Transcript {
    let places: HashMap<&str, usize> =
        turns_oldest_first.iter().enumerate().map(|(place, stored)| (stored["id"].text(), place)).collect();
    let mut transcript = Transcript::default();
    let mut folded: HashMap<&str, Vec<&Json>> = HashMap::new();
    for (place, stored) in turns_oldest_first.iter().enumerate() {
        // A review's stray turn comes before its root. A root that comes earlier, or not at all, is a parent agent's.
        let root = stored["rootTurnId"].text();
        if places.get(root).is_some_and(|&root_place| root_place > place) {
            folded.entry(root).or_default().extend(stored["items"].list());
            continue;
        }
        let Some(mut turn) = turn(stored) else { continue };
        if turn.status == TurnStatus::InProgress && !(thread_is_active && place + 1 == turns_oldest_first.len()) {
            turn.status = TurnStatus::Interrupted;
        }
        let mut items = folded.remove(turn.id.as_str()).unwrap_or_default();
        items.extend(stored["items"].list());
        let first = transcript.messages.len();
        let first_item = items.iter().find_map(|item| item["startedAtMs"].as_i64()).map(Timestamp::from_unix_millis);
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
    review: Option<&'a str>,
}

impl<'a> TurnReader<'a> {
    fn read(mut self, mut items: Vec<&'a Json>) {
        // The server stores items as they complete, whereas a live transcript shows them as they start.
        if items.iter().all(|item| item["startedAtMs"].is_i64()) {
            items.sort_by_key(|item| (item["startedAtMs"].as_i64(), item["type"] == "plan"));
        }
        if let Some(entered) = items.iter().find(|item| item["type"] == "enteredReviewMode") {
            let prompt = review_prompt(self.conversation, &self.turn.id, &entered["review"], self.created_at);
            self.transcript.messages.extend(prompt);
            // That is the reviewer's own prompt, which the server words anew.
            if let Some(place) = items.iter().position(|item| item["type"] == "userMessage") {
                items.remove(place);
            }
        }
        for item in items {
            self.item(item);
        }
        if self.turn.status == TurnStatus::InProgress {
            self.segment().status = MessageStatus::Streaming;
        }
    }

    fn item(&mut self, item: &'a Json) {
        match item["type"].text() {
            "userMessage" => self.user(item),
            "agentMessage" => self.agent(item),
            "reasoning" => reasoning_parts(item).into_iter().for_each(|part| self.push(Part::Reasoning(part))),
            "plan" => self.plan(item["text"].text().trim().to_owned()),
            "contextCompaction" => self.compaction(),
            "exitedReviewMode" => {
                self.review = item["review"].filled();
                self.text(item, item["review"].text().to_owned());
            }
            "collabAgentToolCall" | "subAgentActivity" => {}
            kind if is_silent_item(kind) => {}
            kind => match tool_part(item, None) {
                Some(part) => self.tool(part, item),
                None if self.transcript.unknown_item_types.iter().any(|known| known == kind) => {}
                None => self.transcript.unknown_item_types.push(kind.to_owned()),
            },
        }
    }

    fn user(&mut self, item: &Json) {
        let Some(mut message) = user_message(self.conversation, &self.turn.id, item, self.created_at) else { return };
        self.transcript.answered.extend(answered_questions(&message));

        let has_prompt = self.messages().iter().any(|earlier| earlier.role == Role::User);
        if self.segments == 0 && !has_prompt {
            // The server may compact before it stores the prompt.
            return self.transcript.messages.insert(self.first, message);
        }
        // A steer can cut the model off before any of its output is stored; only a client gives an id.
        if self.segments > 0 || item["clientId"].is_string() {
            message.kind = Some(MessageKind::Steer);
        } else if self.messages().first().is_some_and(|prompt| prompt.parts == message.parts) {
            return;
        }
        self.open = false;
        self.transcript.messages.push(message);
    }

    fn agent(&mut self, item: &Json) {
        if let Some(request) = async_question(self.conversation, &self.turn.id, item) {
            return self.push(Part::Question(QuestionPart { request, historical: Some(true) }));
        }
        let text = item["text"].text();
        if self.review.is_some_and(|review| review.trim() == text.trim()) {
            return;
        }
        match (phase(item) == Some(Phase::FinalAnswer)).then(|| split_plan(text)).flatten() {
            Some((text, plan)) => {
                self.text(item, text);
                self.plan(plan);
            }
            None => self.text(item, text.to_owned()),
        }
    }

    fn text(&mut self, item: &Json, text: String) {
        if !text.is_empty() {
            self.push(Part::Text(TextPart { text, item_id: item["id"].id(), phase: phase(item) }));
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

    fn tool(&mut self, mut part: ToolPart, item: &Json) {
        if part.status == ToolStatus::Running && self.turn.status != TurnStatus::InProgress {
            let completed = self.turn.status == TurnStatus::Completed;
            set_tool_status(&mut part, if completed { ToolStatus::Completed } else { ToolStatus::Failed });
        }
        self.push(Part::Tool(Box::new(part)));
        media_parts(item).into_iter().for_each(|part| self.push(Part::Media(part)));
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
