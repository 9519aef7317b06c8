//! A prompt as a rich editor holds it: text, with mentions in their places.

inputs! {
    /// Plain text between mentions.
    pub struct PromptText(
        /// The text.
        text: String,
    ) {}

    /// Something that the user picked while typing.
    pub struct PromptMention(
        /// What it names.
        kind: MentionKind,
        /// The path of a skill or a file, the id of a plugin, or an id of the host's own.
        id: String,
        /// What the user sees, exactly as it is to be shown.
        label: String,
        /// The name that the model reads. For a skill it is the skill's name.
        value: String,
    ) {
        /// The host's group for it. It is not sent to the server.
        group_id: String,
    }
}

unions! {
    /// One piece of a prompt's `content`.
    pub enum PromptPart by "type" {
        /// Text.
        Text(PromptText) = "text",
        /// A mention.
        Mention(PromptMention) = "mention",
    }
}

choices! {
    /// What a mention names.
    pub enum MentionKind {
        /// An enabled skill, which the agent is given.
        Skill = "skill",
        /// An installed plugin.
        Plugin = "plugin",
        /// A file, whose path the model reads.
        File = "file",
        /// Something that only the host knows, such as a person or a ticket.
        Custom = "custom",
    }
}

impl PromptPart {
    /// What the user sees of the part. A prompt is these texts, joined with nothing between them.
    pub fn visible_text(&self) -> &str {
        match self {
            Self::Text(part) => &part.text,
            Self::Mention(mention) => &mention.label,
        }
    }
}
