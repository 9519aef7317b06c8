//! What the host's hooks are asked as the agent works, and what they answer.

use super::*;

records! {
    /// A command, patch or tool call, before it runs or with its result.
    pub struct HookedTool {
        /// The conversation that makes the call, which may be a sub-agent's.
        conversation_id: Id,
        /// For a sub-agent, the conversation that the host started.
        root_conversation_id?: Id,
        /// The turn that makes the call.
        turn_id: Id,
        /// The call's id, which is the same before and after.
        call_id: Id,
        /// What kind of call it is.
        kind: HookedToolKind,
        /// The tool, as Codex names it to hooks: `Bash`, `apply_patch`, a host tool's name, and so on.
        name: String,
        /// The command line, or the text of the patch.
        command?: String,
        /// What the model passed.
        input: Json,
        /// After the call, what the model is about to be shown.
        output?: Json,
        /// What the host's conversation was created or loaded with.
        extension_context?: Json,
    }

    /// A prompt that the model has not seen yet.
    pub struct HookedPrompt {
        /// The conversation that gets it, which may be a sub-agent's.
        conversation_id: Id,
        /// For a sub-agent, the conversation that the host started.
        root_conversation_id?: Id,
        /// The turn that it starts or steers.
        turn_id: Id,
        /// Its text.
        prompt: String,
        /// What the host's conversation was created or loaded with.
        extension_context?: Json,
    }

    /// A turn that the agent wants to end.
    pub struct HookedStop {
        /// Its conversation.
        conversation_id: Id,
        /// The turn.
        turn_id: Id,
        /// The agent's last message, which may be empty.
        text: String,
        /// Whether a hook has sent the agent back to work in this turn already.
        was_sent_back: bool,
        /// What the conversation was created or loaded with.
        extension_context?: Json,
    }
}

inputs! {
    /// What a hook decides. With neither field, the agent goes on as it would have.
    pub struct HookAnswer {
        /// Why the call, the result, the prompt or the stop is refused.
        block: String,
        /// More for the model to know, as a developer message. Before a stop it is not used.
        context: String,
    }
}

choices! {
    /// The kinds of call that a hook sees.
    pub enum HookedToolKind {
        /// A shell command.
        Command = "command",
        /// A patch to files.
        Patch = "patch",
        /// Any other tool: the host's, an MCP server's or Codex's own.
        Tool = "tool",
    }
}

impl From<()> for HookAnswer {
    fn from((): ()) -> Self {
        Self::new()
    }
}
