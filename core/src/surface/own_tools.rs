//! Giving tools to one conversation.

use super::handles::{Conversation, Owner, Surface};
use crate::actions;
use crate::host::hooks::HostTool;
use crate::host::tool::Tool;
use crate::model::*;
use crate::runtime::Task;

impl Surface {
    /// As [`start_conversation`](Self::start_conversation), with tools that only this conversation and its forks
    /// have. One replaces a tool of the surface's that has its name.
    pub async fn start_conversation_with(
        &self,
        options: impl IntoValue<Option<CreateOptions>>,
        tools: impl IntoIterator<Item = Tool>,
    ) -> Result<Conversation> {
        let (actor, tools) = (self.actor(), own(tools, &self.owner));
        let start = actions::create::with_tools(actor.clone(), options.into_value(), tools, false);
        Ok(Conversation { id: Task::start(actor, false, start).await?, owner: self.owner.clone() })
    }
}

impl Conversation {
    /// As [`load`](Self::load), with the code of the conversation's own tools. The model keeps seeing the definitions
    /// that the conversation was started with.
    pub async fn load_with(
        &self,
        options: impl IntoValue<Option<LoadOptions>>,
        tools: impl IntoIterator<Item = Tool>,
    ) -> Result<()> {
        let (actor, tools) = (&self.owner.actor, own(tools, &self.owner));
        Task::start(actor, false, actions::tools::load(actor.clone(), self.id.clone(), options.into_value(), tools))
            .await
    }
}

fn own(tools: impl IntoIterator<Item = Tool>, owner: &Owner) -> Vec<HostTool> {
    tools.into_iter().map(|tool| tool.into_own_tool(&owner.reporter)).collect()
}
