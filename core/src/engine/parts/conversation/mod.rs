//! What the engine knows of one conversation beyond its snapshot.

mod activity;
mod checkpoints;
mod commands;
mod idleness;
mod order;
mod outcome_poll;
mod output_schemas;
mod paging;
mod presence;
mod questions;
mod queue;
mod reads;
mod realtime;
mod reverts;
mod settings;
mod start;
mod stop;
mod stored;
mod turn_access;
mod turns;
mod unconfirmed;
mod usage;

pub(crate) use checkpoints::CheckpointStep;
pub(crate) use idleness::Lease;
pub(crate) use order::OrderGuard;
pub(crate) use paging::{PAGE_TURNS, Pager, Reading, prepend};
pub(crate) use questions::{
    check_answer, check_approval_options, pending_approval, pending_request, publish_approval_end, publish_request_end,
};
pub(crate) use queue::{Prompt, Queue};
pub(crate) use reads::HistorySize;
pub(crate) use settings::{AfterUpdate, HostOptions, OwnTools, Setup, publish_goal, publish_settings};
pub(crate) use start::{Start, StartKind};
pub(crate) use stop::{Interrupter, StoppedTurns, Work};
pub(crate) use stored::{StoredTurns, TurnWithMessages, arrange_messages, held_turn};
pub(crate) use turns::OpenTurn;
pub(crate) use usage::{TurnUsage, growth};

use super::Kept;
use super::transcript::ReportedFiles;

/// The parts of one conversation. Flows reach each through its methods.
#[derive(Default)]
pub(crate) struct ConversationState {
    pub presence: presence::Presence,
    pub settings: settings::Settings,
    pub activity: activity::Activity,
    pub idleness: idleness::Idleness,

    pub order: order::Order,
    pub queue: Queue,
    pub starts: start::Starts,
    pub unconfirmed: unconfirmed::Unconfirmed,
    pub output_schemas: output_schemas::OutputSchemas,

    pub turns: turns::Turns,
    pub outcome_poll: outcome_poll::OutcomePoll,
    pub usage: usage::Usage,
    pub commands: commands::Commands,
    pub checkpoints: checkpoints::Checkpoints,
    pub reported_files: ReportedFiles,
    pub questions: questions::AsyncQuestions,
    pub realtime: realtime::Realtime,

    pub paging: paging::Paging,
    pub reads: reads::Reads,
    pub reverts: reverts::Reverts,
}

impl ConversationState {
    /// Whether the server is working on the conversation, or has been asked to.
    pub fn is_working(&self) -> bool {
        self.turns.is_running() || self.starts.is_under_way()
    }

    /// Drops all but what a later resume needs.
    pub fn forget(&mut self) {
        let Self { settings, starts, .. } = std::mem::take(self);
        (self.settings, self.starts) = (settings.forgotten(), starts.forgotten());
        self.presence.forget();
    }

    /// As `forget`, but the host's options stay, and what the server says of the conversation is still followed.
    pub fn release(&mut self, kept: &Kept) {
        self.forget();
        self.presence.recall();
        self.settings.set_cwd(&kept.cwd);
        self.settings.set_host(kept.host.clone());
        self.settings.set_setup(kept.setup());
    }
}
