//! The state machine between the server and the events. It does no I/O: it is given frames, calls and the time, and
//! leaves frames to send, events to publish and jobs to run. Its public state changes only by publishing events.
//!
//! | Folder | Holds |
//! |---|---|
//! | `context` | What every part may use: the clock, the link and the publisher of events |
//! | `parts` | The state, by topic. Each part's fields are private, and no part changes another |
//! | `flows` | The steps that involve several parts, such as ending a turn. They keep no state |

mod context;
mod flows;
mod parts;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Instant;

use context::Context;
pub(crate) use context::{Link, Pending, Published, Publisher, SharedList, SharedText, Whole};
pub(crate) use flows::{Choices, Conversation, List, Requests, Retry};
pub(crate) use parts::transcript::FinishedText;
use parts::{AccountMut, AccountState, Catalogs, CatalogsMut, Conversations, Generations, GenerationsMut};
pub(crate) use parts::{
    CheckpointStep, Choice, Defaults, DirectoryCatalog, EndedTurn, HistorySize, HostOptions, Lease, ModelChoice,
    Models, OrderGuard, OwnTools, PAGE_TURNS, Prompt, PromptProgress, PromptStage, Query, Run, RunSoFar, Setup,
    StoredTurns, Wanted, Work, check_attachments,
};
use parts::{Runs, Selection, ServerRequests, StoppedTurns, WindowsSandboxMut, WindowsSandboxState};

use crate::model::*;
use crate::protocol::Request;
use crate::replica::{State, Store};

pub(crate) struct Engine {
    cx: Context,
    account: AccountState,
    catalogs: Catalogs,
    conversations: Conversations,
    generations: Generations,
    runs: Runs,
    selection: Selection,
    server_requests: ServerRequests,
    stopped_turns: StoppedTurns,
    windows_sandbox: WindowsSandboxState,
}

/// What the engine has left for the runtime to carry out.
pub(crate) struct Output<'a> {
    /// Events not yet in the journal.
    pub events: &'a mut Vec<Published>,
    /// Frames not yet written.
    pub frames: &'a mut Vec<String>,
    pub jobs: &'a mut Vec<Job>,
}

/// Work that the engine cannot do itself, because it takes several requests or calls the host.
pub(crate) enum Job {
    RefreshAccount,
    RefreshList,
    ReloadDirectories,
    /// Nobody waits for this load, and its failure shows in the conversation.
    Load(Id),
    /// The result goes to [`Requests::reply_to_tool`] with the same request id.
    CallTool(Id, Box<ToolCall>),
    /// Calls the host's handler of a method with its parameters. The result goes to [`Requests::reply_raw`].
    CallHandler(Id, String, Json),
    TellUnknown(UnknownNotification),
    /// The outcome goes to [`Conversation::finish_stop`].
    EndWork(Work),
    /// These commands of a conversation seem to have outlived their turn.
    CheckCommands(Id, Vec<Id>),
    Checkpoint(Id, CheckpointStep),
    /// The plugins, whose icons are still to be read. They go to `take_plugins` with the same epoch.
    FinishPlugins(u64, Box<crate::protocol::InstalledPlugins>),
    /// These texts of a conversation may show image files. The outcome goes to [`Conversation::show_images`].
    ShowImages(Id, Vec<FinishedText>),
}

impl Engine {
    pub fn new(options: Arc<SurfaceOptions>, now: Instant) -> Self {
        Self {
            cx: Context::new(options, now),
            account: AccountState::default(),
            catalogs: Catalogs::default(),
            conversations: Conversations::default(),
            generations: Generations::default(),
            runs: Runs::default(),
            selection: Selection::default(),
            server_requests: ServerRequests::default(),
            stopped_turns: StoppedTurns::default(),
            windows_sandbox: WindowsSandboxState::default(),
        }
    }

    /// Says what causes the next events, and when.
    pub fn begin(&mut self, origin: Origin, now: Instant, wall: Timestamp) {
        self.cx.begin(origin, now, wall);
    }

    /// Finishes the work since [`begin`](Self::begin). The caller empties the lists.
    pub fn output(&mut self) -> Output<'_> {
        self.run_continuations();
        let Context { events, link, jobs, .. } = &mut self.cx;
        Output { events: events.unjournaled(), frames: link.outbox(), jobs }
    }

    pub fn store(&self) -> &Store {
        self.cx.events.store()
    }

    pub fn state(&self, id: &str) -> &State {
        self.store().state(id)
    }

    /// A conversation's own fields.
    pub fn view(&self, id: &str) -> &Snapshot {
        &self.state(id).snapshot
    }

    pub fn link(&self) -> &Link {
        &self.cx.link
    }

    pub fn events(&mut self) -> &mut Publisher {
        &mut self.cx.events
    }

    pub fn account(&mut self) -> AccountMut<'_> {
        AccountMut::new(&mut self.account, &mut self.cx)
    }

    pub fn catalogs(&mut self) -> CatalogsMut<'_> {
        CatalogsMut::new(&mut self.catalogs, &self.conversations, &mut self.cx)
    }

    pub fn generations(&mut self) -> GenerationsMut<'_> {
        GenerationsMut::new(&mut self.generations, &mut self.cx)
    }

    pub fn windows_sandbox(&mut self) -> WindowsSandboxMut<'_> {
        WindowsSandboxMut::new(&mut self.windows_sandbox, &mut self.cx)
    }

    /// Whether the last server reached runs on Windows, if one has said.
    pub fn is_server_on_windows(&self) -> Option<bool> {
        self.windows_sandbox.on_windows()
    }

    pub fn conversations(&self) -> &Conversations {
        &self.conversations
    }

    /// The directories of the conversations in which a run waits to retry.
    pub fn directories_awaiting_retry(&self) -> Vec<String> {
        let waits = |id: &&Id| self.runs.of(id).iter().any(Run::is_waiting);
        self.conversations.ids().iter().filter(waits).map(|id| self.query(id).cwd().to_owned()).collect()
    }

    /// Reads and checks one conversation.
    pub fn query<'a>(&'a self, id: &'a str) -> Query<'a> {
        self.conversations.query(id, &self.cx)
    }

    /// Acts on one conversation.
    pub fn conversation<'a>(&'a mut self, id: &'a Id) -> Conversation<'a> {
        Conversation::new(self, id)
    }

    pub fn list(&mut self) -> List<'_> {
        List::new(self)
    }

    pub fn requests(&mut self) -> Requests<'_> {
        Requests::new(self)
    }

    pub fn models(&self) -> Models<'_> {
        Models(&self.store().surface().models)
    }

    /// What a new conversation gets where its call names nothing.
    pub fn defaults(&self) -> Defaults<'_> {
        Defaults::new(&self.cx, &self.conversations, &self.selection)
    }

    /// Sends a request. `then` runs when the request ends, in wire order with the notifications around its response.
    pub fn request<R: Request, T: Send + 'static>(
        &mut self,
        request: R,
        then: impl FnOnce(&mut Engine, Result<R::Response>) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.cx.request(request, then)
    }

    /// Tells the server that the handshake is complete.
    pub fn announce_initialized(&mut self) {
        self.cx.link.announce_initialized();
    }

    fn with_origin<T>(&mut self, origin: Origin, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.cx.events.replace_origin(origin);
        let result = run(self);
        self.cx.events.replace_origin(outer);
        result
    }

    /// Gives each request that has ended to the code that waits for it.
    fn run_continuations(&mut self) {
        while let Some(ended) = self.cx.link.next_ended() {
            self.with_origin(ended.origin, ended.then);
        }
    }
}

fn fresh_id(prefix: &str) -> Id {
    format!("{prefix}-{}", uuid::Uuid::new_v4()).into()
}

pub(crate) fn closed() -> Error {
    Error::new(ErrorCode::Closed, "the surface is closed")
}

fn invalid_state(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidState, message)
}

fn not_found(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::NotFound, message)
}
