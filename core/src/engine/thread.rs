//! What the engine knows of a conversation beyond its snapshot.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::clock::Alarm;
use super::commands::Commands;
use super::paging::Paging;
use super::parts::SharedParts;
use super::prompts::Start;
use super::queue::QueuedExtras;
use super::shared::{SharedList, SharedText};
use super::stop::Stop;
use super::text::OpenText;
use super::unconfirmed::Unconfirmed;
use super::usage::Baseline;
use super::setup::{Confirmed, Setup};
use super::{Engine, HistorySize, Ticket};
use crate::model::*;

const ENDED_TURNS_KEPT: usize = 64;

#[derive(Default)]
pub(super) struct Thread {
    /// The host opened it and has not forgotten it, so it stays in the list.
    pub held: bool,
    /// It was started or resumed on the present link.
    pub loaded: bool,
    /// The host forgot it, so what the server had already sent about it is dropped.
    pub forgotten: bool,
    /// It came to light without a summary, and none is being read.
    pub lacks_summary: bool,
    /// Changes when the transcript is replaced, so that a page asked for earlier is not added to it.
    pub epoch: u64,
    pub cwd: String,
    pub host: HostOptions,
    pub setup: Setup,
    pub confirmed: Confirmed,
    pub can_revert: bool,
    /// Reverts of ours whose notification has not come yet.
    pub own_reverts: u32,
    pub reverting: bool,
    pub paging: Paging,
    pub history_size: HistorySize,

    /// The server is working on it, as far as we know.
    pub running: bool,
    pub starting: Option<Start>,
    /// This surface created it or asked for its latest turn, as opposed to another client of the same server.
    pub is_driven: bool,
    /// An interrupted prompt whose start got no answer.
    pub unwanted_prompt: Option<Id>,
    /// Turns whose `turn.completed` is still to come. Nearly always there is at most one.
    pub open_turns: Vec<OpenTurn>,
    /// The latest turns that ended, which late items must not reopen even if they are no longer loaded.
    pub ended_turns: VecDeque<Id>,
    /// While history is being read, the turns seen live, which outrank the copy read.
    pub seen_while_reading: HashSet<Id>,
    pub reads_in_flight: u32,
    pub outcome_alarm: Option<Alarm>,
    pub outcome_requests: u32,
    /// For a sub-agent, the turn of another conversation that it works for.
    pub root_turn: Option<Id>,
    pub commands: Commands,
    pub unconfirmed: Unconfirmed,
    /// Held by an action that others made after it must not overtake.
    pub order: Arc<tokio::sync::Mutex<()>>,
    pub token_totals: Option<TokenUsage>,
    pub reported_files: HashSet<(Id, String, FileAction, ToolStatus)>,

    pub queued: HashMap<Id, QueuedExtras>,
    /// The queue as its last event holds it.
    pub shared_queue: SharedList<QueuedPrompt>,
    /// Async questions whose answer is on its way to the server.
    pub answering: HashSet<Id>,
    pub last_activity: Option<ActivityChanged>,
}

/// What the host gave for a conversation that must be given to the server again on each resume.
#[derive(Clone, Default)]
pub(crate) struct HostOptions {
    pub mcp_servers: Option<Vec<McpServer>>,
    pub extension_context: Option<Json>,
    pub loading_strategy: Option<LoadingStrategy>,
}

#[derive(Default)]
pub(super) struct OpenTurn {
    pub id: Id,
    /// The id under which the server announced a review's turn.
    pub stray_id: Option<Id>,
    pub observed_start: bool,
    /// For a sub-agent's, the turn that it works for.
    pub root: Option<Id>,
    pub baseline: Baseline,
    pub stop: Stop,
    /// Why a hook turned its prompt away.
    pub blocked: Option<String>,
    /// The `changes` of each file change that has begun and not completed, for an approval to show.
    pub patches: HashMap<Id, Json>,
    pub plan_mode: bool,
    pub is_review: bool,
    pub review_text: Option<String>,
    pub texts: Vec<OpenText>,
    /// The plan item being written and its text so far.
    pub plan: Option<(Id, SharedText)>,
    pub shared_parts: SharedParts,
    pub tickets: Vec<Ticket>,
}

impl Thread {
    pub fn note_ended(&mut self, turn: &Id) {
        if self.ended_turns.len() == ENDED_TURNS_KEPT {
            self.ended_turns.pop_front();
        }
        self.ended_turns.push_back(turn.clone());
    }
}

impl HostOptions {
    pub fn with(self, options: LoadOptions) -> Self {
        Self {
            mcp_servers: options.mcp_servers.or(self.mcp_servers),
            extension_context: options.extension_context.or(self.extension_context),
            loading_strategy: options.loading_strategy.or(self.loading_strategy),
        }
    }
}

impl Engine {
    pub(super) fn thread(&mut self, id: &Id) -> &mut Thread {
        self.threads.entry(id.clone()).or_default()
    }

    pub(super) fn open_turn(&mut self, id: &str, turn: &str) -> Option<&mut OpenTurn> {
        self.threads.get_mut(id)?.open_turns.iter_mut().find(|open| open.id == turn)
    }

    /// The conversation's directory, or nothing if it is not known yet.
    pub fn cwd(&self, id: &str) -> &str {
        self.threads.get(id).map_or("", |thread| &thread.cwd)
    }

    pub fn is_loaded(&self, id: &str) -> bool {
        self.threads.get(id).is_some_and(|thread| thread.loaded)
    }

    pub fn order(&self, id: &str) -> Arc<tokio::sync::Mutex<()>> {
        self.threads.get(id).map(|thread| thread.order.clone()).unwrap_or_default()
    }

    pub fn host_options(&self, id: &str) -> HostOptions {
        self.threads.get(id).map(|thread| thread.host.clone()).unwrap_or_default()
    }

    /// Whether another client of the same server may be the one that a conversation's requests are meant for.
    pub(super) fn is_anothers(&self, id: &Id) -> bool {
        let works_for =
            |root: &Id| self.view(root).active_turn_id.as_ref().is_some_and(|turn| self.serves_turn(id, root, turn));
        !matches!(self.options.transport, None | Some(TransportOptions::Stdio(_)))
            && !self.generations.contains_key(id)
            && !self.threads.iter().any(|(root, thread)| thread.is_driven && (root == id || works_for(root)))
    }

    /// Whether a conversation is a sub-agent working for that turn of another.
    pub fn serves_turn(&self, conversation: &Id, root_conversation: &Id, root_turn: &Id) -> bool {
        let mut id = conversation;
        // The bound guards against a loop of parents; real trees are a few levels deep.
        for _ in 0..16 {
            if id == root_conversation {
                // An agent left over from an earlier turn asks on behalf of whichever turn is running now.
                return id != conversation && self.view(id).active_turn_id.as_ref() == Some(root_turn);
            }
            if self.threads.get(id).is_some_and(|thread| thread.root_turn.as_ref() == Some(root_turn)) {
                return true;
            }
            match self.summary(id).and_then(|summary| summary.parent_conversation_id.as_ref()) {
                Some(parent) => id = parent,
                None => break,
            }
        }
        false
    }
}
