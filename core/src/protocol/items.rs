//! The items of a turn. To take a new type of item, add a row to one of the two enums here.

use serde::Deserializer;
use serde::de::Error as _;

use super::notifications::Empty;
use super::prompts::UserMessage;
use super::questions::AsyncQuestion;
use super::read::{Read, Record, skip, view};
use super::subagents::{AgentActivity, AgentToolCall};
use super::tools::{CommandExecution, DynamicToolCall, ImageGeneration, ImageView, McpToolCall, Patch, WebSearch};
use super::values::{filled, text_of};
use crate::model::*;

alternatives! {
    enum ItemKind {
        "userMessage" => UserMessage(UserMessage),
        "agentMessage" => AgentMessage(AgentMessage),
        "reasoning" => Reasoning(Reasoning),
        "plan" => Plan(PlanDocument),
        "enteredReviewMode" => EnteredReview(Review),
        "exitedReviewMode" => ExitedReview(Review),
        "contextCompaction" => Compaction(Empty),
        "collabAgentToolCall" => AgentToolCall(Box<AgentToolCall>),
        "subAgentActivity" => AgentActivity(AgentActivity),
        "hookPrompt" => HookPrompt(HookPrompt),
        "functionCallOutput" => ToolOutput(Box<ToolOutput>),
        "sleep" => Sleep(Sleep),
        ..Tool(ToolItem),
    }

    /// An item that shows as a tool part.
    enum ToolItem {
        "commandExecution" => Command(Box<CommandExecution>),
        "fileChange" => Patch(Box<Patch>),
        "mcpToolCall" => Mcp(Box<McpToolCall>),
        "dynamicToolCall" => Dynamic(Box<DynamicToolCall>),
        "webSearch" => WebSearch(Box<WebSearch>),
        "imageGeneration" => ImageGeneration(Box<ImageGeneration>),
        "imageView" => ImageView(Box<ImageView>),
    }
}

incoming! {
    struct Item {
        id: Id,
        started_at_ms: Option<i64>,
        ..body: ItemBody,
    }

    /// A stored item, in a list.
    struct ItemEntry {
        turn_id: Id,
        item: Item,
    }

    struct AgentMessage {
        text: Option<String>,
        phase: Option<Phase>,
        delivery: String,
        questions: Vec<AsyncQuestion>,
    }

    /// Raw reasoning is never read.
    struct Reasoning {
        summary: Vec<String>,
    }

    struct PlanDocument {
        text: String,
    }

    struct Review {
        /// What is to be reviewed at the start, and the verdict at the end.
        review: Option<String>,
    }

    struct HookPrompt {
        fragments: Vec<Option<HookPromptFragment>>,
    }

    struct ToolOutput {
        name: String,
        namespace: String,
        /// A string, or a list of entries.
        output: Json => Vec<OutputEntry>,
    }

    struct OutputEntry {
        text: Option<String>,
    }

    struct Sleep {
        duration_ms: u64,
    }
}

outgoing! {
    struct ListItems {
        thread_id: Id,
        turn_id: Id,
        limit: u32,
        sort_direction: &'static str,
        cursor?: String,
    }

    struct ReadItems {
        thread_id: Id,
        turn_id: Id,
        item_ids: Vec<Id>,
    }
}

impl ListItems {
    pub fn oldest_first(id: &Id, turn: &Id, limit: u32) -> Self {
        Self { thread_id: id.clone(), turn_id: turn.clone(), limit, sort_direction: "asc", cursor: None }
    }
}

read_as_in_model!(Phase, HookPromptFragment);

/// The members of an item that depend on its `type`.
#[derive(Clone)]
pub(crate) enum ItemBody {
    /// No `type` has come. These are the members that came before it.
    Untyped(Vec<(String, Json)>),
    Known(ItemKind),
    /// The name of a type that this release does not know.
    Unknown(String),
}

impl Default for ItemBody {
    fn default() -> Self {
        Self::Untyped(Vec::new())
    }
}

impl<'de> Record<'de> for ItemBody {
    fn read_member<D: Deserializer<'de>>(&mut self, key: &str, value: D) -> Result<(), D::Error> {
        match self {
            Self::Known(kind) => kind.read_member(key, value)?,
            Self::Unknown(_) => skip(value)?,
            Self::Untyped(early) if key != "type" => early.push((key.into(), Json::read(value)?.unwrap_or_default())),
            Self::Untyped(early) => {
                let Some(name) = std::borrow::Cow::read(value)? else { return Ok(()) };
                let early = std::mem::take(early);
                *self = ItemKind::named(&name).map_or_else(|| Self::Unknown(name.into_owned()), Self::Known);
                if let Self::Known(kind) = self {
                    for (key, value) in early {
                        kind.read_member(&key, value).map_err(D::Error::custom)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Item {
    /// `None` for an item with no type, or with one that is not known.
    pub fn kind(&self) -> Option<&ItemKind> {
        match &self.body {
            ItemBody::Known(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn user_message(&self) -> Option<&UserMessage> {
        match self.kind()? {
            ItemKind::UserMessage(message) => Some(message),
            _ => None,
        }
    }

    pub fn into_agent_message(self) -> Option<AgentMessage> {
        match self.body {
            ItemBody::Known(ItemKind::AgentMessage(message)) => Some(message),
            _ => None,
        }
    }
}

impl Reasoning {
    /// A part for each summary that is not blank.
    pub fn parts(self, item_id: &Id) -> Vec<ReasoningPart> {
        let part = |(summary, summary_index): (String, u32)| {
            Some(ReasoningPart { summary: filled(summary)?.trim().to_owned(), item_id: item_id.clone(), summary_index })
        };
        self.summary.into_iter().zip(0..).filter_map(part).collect()
    }
}

impl HookPrompt {
    pub fn into_model(self, item_id: Id) -> HookPrompted {
        HookPrompted { item_id, fragments: self.fragments.into_iter().flatten().collect() }
    }
}

impl ToolOutput {
    pub fn into_model(self, item_id: Id) -> ToolOutputReceived {
        let (text, content) = match self.output {
            Json::Array(entries) => {
                let texts: Vec<String> = entries.iter().filter_map(|entry| view::<OutputEntry>(entry).text).collect();
                (texts.join("\n"), Some(entries))
            }
            output => (text_of(&output).to_owned(), None),
        };
        ToolOutputReceived { item_id, name: self.name, namespace: filled(self.namespace), text, content }
    }
}
