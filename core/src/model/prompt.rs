//! What goes with a prompt, and what actions on a conversation return.

use std::path::PathBuf;
use std::sync::Arc;

use super::*;

inputs! {
    /// What to send with a prompt. Model settings given here hold for later turns too.
    pub struct SendOptions {
        /// Files and images.
        attachments: Vec<Attachment>,
        /// Skills to use.
        skills: Vec<SkillRef>,
        /// A model's id or name.
        model: String,
        /// One of that model's efforts.
        reasoning_effort: String,
        /// One of that model's tiers, or `default`.
        #[serde(deserialize_with = "super::json::present")]
        service_tier: Option<String>,
        /// Whether to plan instead of acting.
        plan_mode: bool,
        /// A JSON Schema that the answer must fit.
        output_schema: Json,
        /// How the user entered the prompt; not sent to the server.
        input_method: InputMethod,
        /// Send the prompt as it is, even if it reads as a slash command.
        literal: bool,
        /// How much of its reasoning the model is asked to sum up.
        reasoning_summary: ReasoningSummary,
        /// More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option.
        extra_params: JsonObject,
        /// Changes to the conversation's access, for this turn alone. A steer cannot have any.
        access: AccessOptions,
        /// Images and audio that are not attached files, and mentions of apps.
        inputs: Vec<PromptInput>,
        /// The prompt as text and mentions. The prompt itself is then their visible text.
        content: Vec<PromptPart>,
        /// For `editTurn` alone: first undo what the deleted turns did to files, as the other rewinding actions can.
        restore_files: bool,
    }

    /// Options of `run` and `stream`: those of `sendMessage`, and how to wait.
    pub struct TurnOptions {
        /// Files and images.
        attachments: Vec<Attachment>,
        /// Skills to use.
        skills: Vec<SkillRef>,
        /// A model's id or name.
        model: String,
        /// One of that model's efforts.
        reasoning_effort: String,
        /// One of that model's tiers, or `default`.
        #[serde(deserialize_with = "super::json::present")]
        service_tier: Option<String>,
        /// Whether to plan instead of acting.
        plan_mode: bool,
        /// A JSON Schema that the answer must fit.
        output_schema: Json,
        /// How the user entered the prompt; not sent to the server.
        input_method: InputMethod,
        /// Interrupt the turn and fail with `timeout` after this long. By default there is no limit.
        #[serde(deserialize_with = "super::json::millis")]
        timeout_ms: u64,
        /// Who answers the requests that no handler takes. Default `deny` for `run` and `host` for `stream`.
        requests: RequestPolicy,
        /// Send the prompt as it is, even if it reads as a slash command.
        literal: bool,
        /// How much of its reasoning the model is asked to sum up.
        reasoning_summary: ReasoningSummary,
        /// More parameters for `turn/start` or `turn/steer`, untouched. None may bear on access or have an option.
        extra_params: JsonObject,
        /// Changes to the conversation's access, for this turn alone. A steer cannot have any.
        access: AccessOptions,
        /// Images and audio that are not attached files, and mentions of apps.
        inputs: Vec<PromptInput>,
        /// Stop the turn and fail with `budget_exceeded` once it has used more tokens than this, with its sub-agents.
        max_tokens: u64,
        /// Wait and go on after a usage limit, an overload or a lost server. A prompt is never repeated.
        #[serde(deserialize_with = "super::retry::options_or_flag")]
        retry: RetryOptions,
        /// The prompt as text and mentions. The prompt itself is then their visible text.
        content: Vec<PromptPart>,
    }

    /// The findings of a safety review, as a person has read them.
    pub struct SafetyReview(
        /// The turn that the review stopped.
        turn_id: Id,
        /// The `misalignment` of that turn's error.
        findings: MisalignmentErrorDetails,
    ) {}

    /// Options of `interrupt`.
    pub struct InterruptOptions {
        /// Leave the turn's commands and sub-agents running.
        keep_commands: bool,
    }

    /// A file to send with a prompt.
    pub struct Attachment(
        /// Whether the model should see it as an image.
        kind as "type": AttachmentKind,
        /// Its absolute path on the server's machine.
        path: PathBuf,
    ) {
        /// The name to show. By default the file's.
        name: String,
        /// Its media type.
        mime_type: String,
        /// How closely the model looks at an image.
        detail: ImageDetail,
        /// The URL that the transcript shows an image by. By default a file URL.
        preview_url: String,
    }

    /// Names an enabled skill.
    pub struct SkillRef(
        /// Its name.
        name: String,
        /// Its file.
        path: String,
    ) {}

    /// Options of `generateText`.
    pub struct GenerateTextOptions {
        /// A model's id or name.
        model: String,
        /// One of that model's efforts.
        reasoning_effort: String,
        /// One of that model's tiers, or `default`.
        #[serde(deserialize_with = "super::json::present")]
        service_tier: Option<String>,
        /// The working directory.
        cwd: PathBuf,
        /// Replaces the server's system prompt.
        base_instructions: String,
        /// Adds to the system prompt.
        developer_instructions: String,
        /// A JSON Schema that the answer must fit.
        output_schema: Json,
        /// Images; other files are refused.
        attachments: Vec<Attachment>,
        /// Lets the model read files. Either way it has the MCP servers and web search of the user's configuration.
        tools: GenerateTextTools,
        /// Interrupt and fail with `timeout` after this long. Default 120,000.
        #[serde(deserialize_with = "super::json::millis")]
        timeout_ms: u64,
        /// Images and audio that are not attached files.
        inputs: Vec<PromptInput>,
    }

    /// Options of `startReview`.
    pub struct ReviewOptions {
        /// What to review. By default the uncommitted changes.
        target: ReviewTarget,
    }

    /// The changes since a branch.
    pub struct BaseBranchReview(
        /// The branch to compare with.
        branch: String,
    ) {}

    /// The changes of one commit.
    pub struct CommitReview(
        /// The commit.
        sha: String,
    ) {
        /// Its subject, for display.
        title: String,
    }

    /// A review in the host's own words.
    pub struct CustomReview(
        /// What to look at.
        instructions: String,
    ) {}
}

records! {
    /// A finished turn.
    pub struct RunResult {
        /// The turn.
        turn_id: Id,
        /// `completed` or `interrupted`; a failed turn is an error.
        status: TurnStatus,
        /// The final answer.
        text: String,
        /// The answer parsed as JSON, when an output schema was given.
        output?: Json,
        /// The turn's messages, its prompt first.
        messages: Vec<Arc<Message>>,
        /// The tokens that it used.
        usage: Option<ExecutionUsage>,
        /// All tokens, with those of sub-agents and of earlier tries. Always sent; a recording may lack it.
        total_usage?: TokenUsage,
    }

    /// The answer to a prompt outside any conversation.
    pub struct GeneratedText {
        /// The model's last message.
        text: String,
    }

    /// A conversation's whole transcript.
    pub struct History {
        /// The conversation.
        conversation_id: Id,
        /// Its messages, oldest first.
        messages: Vec<Arc<Message>>,
        /// The server's view of it.
        thread_status: Option<ThreadStatus>,
    }

    /// One older page.
    pub struct HistoryPage {
        /// The conversation.
        conversation_id: Id,
        /// The messages that the page added, oldest first.
        messages: Vec<Arc<Message>>,
        /// Whether there are more.
        has_older: bool,
    }

    /// What the user typed in a conversation's last 100 turns.
    pub struct PromptHistory {
        /// The conversation.
        conversation_id: Id,
        /// The prompts, oldest first.
        prompts: Vec<String>,
    }
}

unions! {
    /// What a review looks at.
    pub enum ReviewTarget by "type" {
        /// Staged, unstaged and untracked files.
        UncommittedChanges = "uncommittedChanges",
        /// The changes since a branch.
        BaseBranch(BaseBranchReview) = "baseBranch",
        /// One commit.
        Commit(CommitReview) = "commit",
        /// Whatever the instructions say.
        Custom(CustomReview) = "custom",
    }
}

choices! {
    /// How a prompt was entered.
    pub enum InputMethod {
        /// By keyboard.
        Typed = "typed",
        /// By voice.
        Dictated = "dictated",
    }

    /// How closely the model looks at an image.
    pub enum ImageDetail {
        /// As the model sees fit.
        Auto = "auto",
        /// At low resolution.
        Low = "low",
        /// At high resolution.
        High = "high",
        /// At its own resolution.
        Original = "original",
    }

    /// Who answers the approvals, tool questions and confirmations of a turn and its sub-agents.
    pub enum RequestPolicy {
        /// Each is denied or cancelled at once.
        Deny = "deny",
        /// Each waits for the host.
        Host = "host",
    }

    /// The tools that `generateText` can offer.
    pub enum GenerateTextTools {
        /// Commands that only read.
        ReadOnly = "read-only",
    }
}

impl Attachment {
    /// An image that the model sees.
    pub fn image(path: impl IntoValue<PathBuf>) -> Self {
        Self::new(AttachmentKind::Image, path)
    }

    /// A file that the agent is pointed to.
    pub fn file(path: impl IntoValue<PathBuf>) -> Self {
        Self::new(AttachmentKind::File, path)
    }
}

impl From<TurnOptions> for SendOptions {
    fn from(options: TurnOptions) -> Self {
        Self {
            attachments: options.attachments,
            skills: options.skills,
            model: options.model,
            reasoning_effort: options.reasoning_effort,
            service_tier: options.service_tier,
            plan_mode: options.plan_mode,
            output_schema: options.output_schema,
            input_method: options.input_method,
            literal: options.literal,
            reasoning_summary: options.reasoning_summary,
            access: options.access,
            inputs: options.inputs,
            content: options.content,
            extra_params: options.extra_params,
            restore_files: None,
        }
    }
}
