//! What each row of the action table does. These run on the surface's thread. They check arguments and put requests
//! in sequence; every change of state happens in the engine.

pub(crate) mod account;
pub(crate) mod account_usage;
mod agent_hooks;
pub(crate) mod catalog;
pub(crate) mod checkpoints;
mod checks;
pub(crate) mod codex_config;
mod config;
pub(crate) mod connection;
pub(crate) mod content;
pub(crate) mod create;
pub(crate) mod details;
mod extensions;
pub(crate) mod generate;
pub(crate) mod history;
mod images;
pub(crate) mod list;
pub(crate) mod mcp;
pub(crate) mod open;
pub(crate) mod prompts;
pub(crate) mod realtime;
mod refresh;
pub(crate) mod remote_control;
pub(crate) mod requests;
mod resume;
pub(crate) mod settings;
pub(crate) mod stop;
pub(crate) mod tools;
pub(crate) mod windows_sandbox;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use checks::checked_id;

use crate::engine::{Engine, Job};
use crate::host::hooks::Hooks;
use crate::journal::Journal;
use crate::model::*;
use crate::protocol::{PagedRequest, Request, unreadable};
use crate::runtime::{Actor, Subject};

impl Actor {
    fn act<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.with(Origin::Action, work)
    }

    fn look<T>(&self, look: impl FnOnce(&Engine) -> T) -> T {
        self.read(|engine, _| look(engine))
    }

    fn check_link(&self) -> Result<()> {
        self.look(|engine| engine.link().check())
    }

    /// Sends a request whose response changes no state.
    async fn call<R: Request>(&self, request: R) -> Result<R::Response> {
        self.act(|engine| engine.request(request, |_, response| response)).await
    }

    /// Gathers the entries of each page of a list, until there are `limit` or no more pages.
    async fn call_pages<R: PagedRequest + Clone>(&self, mut request: R, limit: usize) -> Result<Vec<R::Entry>> {
        let (mut entries, mut cursors) = (Vec::new(), HashSet::new());
        while entries.len() < limit {
            let page = self.call(request.clone()).await?;
            entries.extend(page.data.into_iter().flatten());
            let Some(cursor) = page.next_cursor else { break };
            if !cursors.insert(cursor.clone()) {
                return Err(unreadable(request.method(), "its cursor leads back to an earlier page"));
            }
            request.set_cursor(cursor);
        }
        Ok(entries)
    }
}

/// Makes the runtime of a surface, whose engine has its jobs done here.
pub(crate) fn new_actor(options: SurfaceOptions, hooks: Hooks, journal: Journal) -> Result<Arc<Actor>> {
    let options = checks::checked_options(options, &hooks)?;
    let handled = hooks.server_requests.iter().map(|(method, _)| method.clone()).collect();
    let actor = Actor::new(options, hooks, journal, |actor, job| Box::pin(run_job(actor, job)))?;
    actor.act(|engine| engine.requests().set_handled(handled));
    crate::runtime::idle::start(&actor);
    Ok(actor)
}

async fn run_job(actor: Arc<Actor>, job: Job) {
    match job {
        Job::RefreshAccount => refresh::run(&actor, Subject::Account).await,
        Job::RefreshList => refresh::run(&actor, Subject::List).await,
        Job::ReloadDirectories => refresh::run(&actor, Subject::Directories).await,
        Job::Load(id) => drop(open::loaded(&actor, &id).await),
        Job::CallTool(request_id, call) => tools::call(&actor, &request_id, *call).await,
        Job::CallHandler(request_id, method, params) => tools::call_handler(&actor, &request_id, &method, params).await,
        Job::EndWork(work) => stop::end_work(&actor, work).await,
        Job::Checkpoint(id, step) => checkpoints::take_step(&actor, &id, step).await,
        Job::CheckCommands(id, items) => stop::check_commands(&actor, &id, &items).await,
        Job::FinishPlugins(epoch, plugins) => images::finish_plugins(&actor, epoch, *plugins).await,
        Job::ShowImages(id, texts) => images::show_in_markdown(&actor, &id, texts).await,
        Job::TellUnknown(notification) => {
            actor.hooks.on_unknown_notification.iter().for_each(|tell| tell(notification.clone()));
        }
    }
}
