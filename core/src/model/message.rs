//! Messages and their parts.

use serde::{Serialize, Serializer};

use super::{
    ChangedFile, ClientRequest, CommandDetails, ContentReference, Id, ImageDetail, Json, JsonObject, Timestamp,
};

records! {
    /// One row of a transcript. An assistant message holds all output between two breaks, in arrival order.
    pub struct Message {
        /// Unique within its conversation, and the same after a reload.
        id: Id,
        /// Set for a steer or a compaction marker.
        kind?: MessageKind,
        /// Who wrote it.
        role: Role,
        /// Whether it may still grow.
        status: MessageStatus,
        /// Its content.
        parts: Vec<Part>,
        /// When it was made.
        created_at?: Timestamp,
        /// Its turn. A prompt has none until the server accepts it.
        turn_id?: Id,
        /// `conversationId`, `turnId` and facts particular to the message.
        metadata?: JsonObject,
    }

    /// Text, in Markdown.
    pub struct TextPart {
        /// The text so far.
        text: String,
        /// The server item that it comes from.
        item_id?: Id,
        /// Whether it is commentary or the answer.
        phase?: Phase,
    }

    /// A summary of the model's reasoning.
    pub struct ReasoningPart {
        /// The summary; empty while the model is still thinking.
        summary: String,
        /// The server item that it comes from.
        item_id: Id,
        /// Its place among that item's summaries.
        summary_index: u32,
    }

    /// A note of the host's own. The surface never makes one.
    pub struct StatusPart {
        /// The note.
        text: String,
    }

    /// A question that the agent asked without waiting for the answer.
    pub struct QuestionPart {
        /// The request, always of kind `ask_user`.
        request: ClientRequest,
        /// True when it was read from history and can no longer be answered.
        historical?: bool,
    }

    /// A file that the user attached.
    pub struct AttachmentPart {
        /// The file.
        attachment: MessageAttachment,
    }

    /// An attached file as a transcript shows it.
    pub struct MessageAttachment {
        /// Whether it is an image.
        kind: AttachmentKind,
        /// The name to show.
        name: String,
        /// Where it is on the server's machine.
        path?: String,
        /// Where to load an image from or, with `contentByReference`, a reference for `resolveContent`.
        url?: String,
        /// Its media type.
        mime_type?: String,
        /// An image's width in pixels.
        width?: u32,
        /// An image's height in pixels.
        height?: u32,
        /// How closely the model was asked to look at an image.
        detail?: ImageDetail,
    }

    /// An image that the agent made or looked at.
    pub struct MediaPart {
        /// The image.
        media: Media,
        /// The server item that it comes from.
        item_id?: Id,
        /// `commentary` for an image that is not the answer.
        phase?: Phase,
    }

    /// An image.
    pub struct Media {
        /// A data or file URL or, with `contentByReference`, a reference for `resolveContent`.
        url: String,
        /// Text in its place.
        alt?: String,
        /// A caption.
        title?: String,
        /// Its media type.
        mime_type?: String,
        /// The prompt that generated it.
        prompt?: String,
        /// Its width in pixels.
        width?: u32,
        /// Its height in pixels.
        height?: u32,
    }

    /// A command, patch, tool call, search or plan.
    pub struct ToolPart {
        /// The server item's id.
        id: Id,
        /// One line that names it.
        title: String,
        /// `command`, `fileChange`, `mcp`, `dynamic`, `webSearch` or `generic`.
        kind?: String,
        /// Where it stands.
        status: ToolStatus,
        /// JSON text with `source`, `action`, `phase` and `params`, from which to word a label.
        status_text?: String,
        /// Its output as text. Past 1 MiB the middle is cut and `metadata.truncated` is true.
        body?: String,
        /// Its arguments.
        input?: Json,
        /// Its result.
        output?: Json,
        /// Facts particular to the kind.
        metadata?: JsonObject,
        /// For the kind `command`: what runs, where, and how it ended.
        command?: Box<CommandDetails>,
        /// For the kind `fileChange`: each file, with its diff.
        file_changes?: Vec<ChangedFile>,
        /// With `contentByReference`, the whole of a body past 64 KiB. `body` then holds its first 4 KiB.
        body_content?: Box<ContentReference>,
        /// With `contentByReference`, the JSON text of an `input` past 64 KiB, in its place.
        input_content?: Box<ContentReference>,
        /// With `contentByReference`, the JSON text of an `output` past 64 KiB, in its place.
        output_content?: Box<ContentReference>,
    }

    /// A change to a tool part. Fields that are given replace the part's.
    #[derive(Default)]
    pub struct ToolPartUpdate {
        /// The part's id.
        item_id: Id,
        /// A new title.
        title?: String,
        /// A new status.
        status?: ToolStatus,
        /// A new status text; null clears it.
        #[serde(deserialize_with = "super::json::present")]
        status_text?: Option<String>,
        /// A new body.
        body?: String,
        /// Text to join to the body.
        body_delta?: String,
        /// A line to add to the body.
        body_append?: String,
        /// New arguments.
        input?: Json,
        /// A new result.
        output?: Json,
        /// Keys to merge into the metadata.
        metadata?: JsonObject,
        /// The part to start from when the message lacks it.
        #[serde(serialize_with = "tagged_if_some")]
        fallback_tool_part?: Box<ToolPart>,
        /// The files of a patch, as far as the model has written it.
        file_changes?: Vec<ChangedFile>,
    }
}

unions! {
    /// A piece of a message.
    pub enum Part by "type" {
        /// Text.
        Text(TextPart) = "text",
        /// A reasoning summary.
        Reasoning(ReasoningPart) = "reasoning",
        /// A host's note.
        Status(StatusPart) = "status",
        /// An async question.
        Question(QuestionPart) = "question",
        /// An attached file.
        Attachment(AttachmentPart) = "attachment",
        /// An image.
        Media(MediaPart) = "media",
        /// A tool call.
        Tool(Box<ToolPart>) = "tool",
    }
}

choices! {
    /// Who wrote a message.
    pub enum Role {
        /// The person.
        User = "user",
        /// The agent.
        Assistant = "assistant",
        /// The host. The surface never makes such a message.
        System = "system",
    }

    /// The messages that break a turn's output in two.
    pub enum MessageKind {
        /// Marks where the context was compacted.
        Compaction = "compaction",
        /// A prompt sent into a running turn.
        Steer = "steer",
    }

    /// Whether a message may still grow.
    pub enum MessageStatus {
        /// It is finished.
        Complete = "complete",
        /// It is being written.
        Streaming = "streaming",
        /// Its turn failed.
        Error = "error",
    }

    /// The role of assistant text. A phase not listed here is left out.
    pub enum Phase {
        /// A remark made while working.
        Commentary = "commentary",
        /// A piece of the answer, with more work to come.
        PartialAnswer = "partial_answer",
        /// The answer.
        FinalAnswer = "final_answer",
    }

    /// Where a tool call stands.
    pub enum ToolStatus {
        /// It has not finished.
        Running = "running",
        /// It succeeded.
        Completed = "completed",
        /// It failed, or was declined or cancelled.
        Failed = "failed",
    }

    /// What an attachment is.
    pub enum AttachmentKind {
        /// A file that the agent is pointed to.
        File = "file",
        /// An image that the model sees.
        Image = "image",
    }
}

impl Message {
    /// The message's text parts, joined by blank lines.
    pub fn text(&self) -> String {
        let texts = self.parts.iter().filter_map(|part| match part {
            Part::Text(part) if !part.text.is_empty() => Some(part.text.as_str()),
            _ => None,
        });
        texts.collect::<Vec<_>>().join("\n\n")
    }
}

impl ToolPartUpdate {
    /// The text of an update that does nothing to a part but grow its body.
    pub(crate) fn only_output(&self) -> Option<&str> {
        match self {
            Self {
                item_id: _,
                body_delta: Some(text),
                title: None,
                status: None,
                status_text: None,
                body: None,
                body_append: None,
                input: None,
                output: None,
                metadata: None,
                fallback_tool_part: _,
                file_changes: None,
            } => Some(text),
            _ => None,
        }
    }
}

/// Writes a tool part with its `type`, as it would be inside a message.
pub(super) fn tagged<S: Serializer>(part: &ToolPart, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename_all = "lowercase")]
    enum Tagged<'a> {
        Tool(&'a ToolPart),
    }
    Tagged::Tool(part).serialize(serializer)
}

fn tagged_if_some<S: Serializer>(part: &Option<Box<ToolPart>>, serializer: S) -> Result<S::Ok, S::Error> {
    match part {
        Some(part) => tagged(part, serializer),
        None => serializer.serialize_none(),
    }
}
