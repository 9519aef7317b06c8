//! Starting, resuming and forking: the responses that make a conversation loaded.

use std::sync::Arc;

use serde_json::json;

use super::history::{Page, page_params};
use super::{Access, Choice, Engine, HistorySize, HostOptions, Pending, Setup, compact, id_at, not_found, unreadable};
use crate::model::*;
use crate::project::{self, UserConfig};

const FIRST_PAGE_TURNS: u32 = 5;

/// What a resume or fork said, held until the first page of turns is here too.
pub(crate) struct Opened {
    pub id: Id,
    reason: HistoryReason,
    summary: ConversationSummary,
    settings: SettingsChanged,
    status: Option<ThreadStatus>,
}

/// What the host chose for a new conversation, beyond the request's parameters.
pub(crate) struct Choices {
    pub host: HostOptions,
    pub setup: Setup,
    /// The response cannot show it yet: the server takes it only in a later update.
    pub effort: Option<String>,
}

impl Engine {
    /// Gives the new conversation's id, and then the outcome of the steps that follow its start.
    pub fn start_thread(
        &mut self,
        mut params: Json,
        choices: Choices,
        lends_access: bool,
    ) -> Pending<(Id, Pending<()>)> {
        let Setup { choice, config, .. } = &choices.setup;
        let access = choice.clone().map(|choice| (choice.clone(), choice.access(config)));
        // A start that can write in a folder with no mark has the server trust that folder for good, and load its
        // config. The update that follows does neither.
        let is_unmarked = params["cwd"].as_str().is_some_and(|cwd| !config.has_marked(cwd));
        match &access {
            Some((choice, access)) if is_unmarked && choice.can_write() => {
                access.read_only().add_to_opening(&mut params)
            }
            Some((_, access)) => access.add_to_opening(&mut params),
            None => {}
        }
        self.request("thread/start", params, move |engine, response| {
            let effort = choices.effort.clone();
            let Opened { id, summary, settings, status, .. } = engine.adopt_new("thread/start", &response?, choices)?;
            let thread = engine.thread(&id);
            (thread.held, thread.loaded, thread.token_totals) = (true, true, Some(TokenUsage::default()));
            thread.confirmed.unpublished = Some(settings);
            engine.take_summary(summary, SummaryReason::Created);
            engine.select(Some(&id), lends_access);
            engine.update_activity(&id, |activity| activity.thread_status = status);
            let settled = engine.complete_start(&id, access, effort);
            Ok((id, settled))
        })
    }

    /// Has a new thread written to disk, and then gives it its access, which is so recorded with it.
    ///
    /// The server keeps a thread in memory until its first message, and would lose it in a crash. Moving it to no
    /// section changes nothing but has it written, and it stays out of every list until it has a message.
    fn complete_start(&mut self, id: &Id, access: Option<(Choice, Access)>, effort: Option<String>) -> Pending<()> {
        // The conversation has been announced, so a prompt for it may be on its way.
        let order = self.order(id).try_lock_owned();
        let ((settle, settled), own) = (Pending::channel(), id.clone());
        let update = compact(json!({ "threadId": id, "effort": effort }));
        let updated = move |engine: &mut Engine, result: Result<()>| {
            if let Some(mut settings) = engine.threads.get_mut(&own).and_then(|it| it.confirmed.unpublished.take()) {
                settings.selected_reasoning_effort = effort.or(settings.selected_reasoning_effort);
                engine.publish_settings(&own, settings);
                engine.update_history_state(&own, |state| state.history_state.fully_loaded = true);
            }
            drop((order, settle.send(result)));
            Ok(())
        };
        let own = id.clone();
        // A server that refuses to write it can still run it.
        let stored = move |engine: &mut Engine, _| match engine.check_loaded(&own) {
            Ok(()) => drop(engine.update_thread(&own, update, access, updated)),
            lost => drop(updated(engine, lost)),
        };
        self.submit("thread/section/move", json!({ "threadId": id, "sectionId": null }), Box::new(stored));
        settled
    }

    pub fn fork_thread(&mut self, mut params: Json, choices: Choices) -> Pending<Opened> {
        let Setup { choice, config, .. } = &choices.setup;
        choice.as_ref().inspect(|choice| choice.access(config).add_to_opening(&mut params));
        self.request("thread/fork", params, move |engine, response| {
            let opened = engine.adopt_new("thread/fork", &response?, choices)?;
            engine.take_summary(opened.summary.clone(), SummaryReason::Created);
            engine.begin_reading(&opened.id);
            Ok(opened)
        })
    }

    /// Starts or forks a thread only for the sake of the response. It makes no events.
    pub fn open_and_leave(&mut self, method: &str, params: Json) -> Pending<Json> {
        self.request(method, params, |engine, response| {
            if let Some(id) = response.as_ref().ok().and_then(|response| id_at(&response["thread"], "id")) {
                engine.remove(&id, RemovalReason::Deleted);
                engine.submit("thread/unsubscribe", json!({ "threadId": id }), Box::new(|_, _| {}));
            }
            response
        })
    }

    fn adopt_new(&mut self, method: &str, response: &Json, choices: Choices) -> Result<Opened> {
        let mut opened = self.adopt(method, response, HistoryReason::Fork)?;
        let thread = self.thread(&opened.id);
        (thread.host, thread.setup, thread.is_driven) = (choices.host, choices.setup, true);
        opened.settings.selected_reasoning_effort = choices.effort.or(opened.settings.selected_reasoning_effort);
        Ok(opened)
    }

    fn adopt(&mut self, method: &str, response: &Json, reason: HistoryReason) -> Result<Opened> {
        let wire = &response["thread"];
        let summary = project::summary(wire).ok_or_else(|| unreadable(method, "it names no thread"))?;
        let id = summary.id.clone();
        let held_status = self.view(&id).thread_status.clone();
        let thread = self.thread(&id);
        thread.can_revert = wire["historyMode"] == "paginated";
        thread.cwd.clone_from(&summary.cwd);
        // What was seen live while the request was out is newer than the response's account of it.
        let is_live = !thread.open_turns.is_empty() || !thread.seen_while_reading.is_empty();
        let status = project::thread_status(&wire["status"]);
        let status = if is_live { held_status.or(status) } else { status };
        if !is_live {
            thread.running = matches!(status, Some(ThreadStatus::Active(_)));
        }
        Ok(Opened { settings: self.confirm_settings(&id, response), id, reason, summary, status })
    }

    /// The settings of a conversation that was lost with the server before any turn of it was stored with them.
    pub fn unstored_settings(&self, id: &Id) -> Option<SettingsChanged> {
        let view = self.view(id);
        let is_blank = view.turns.iter().all(|turn| turn.status == TurnStatus::InProgress);
        let is_lost = self.is_held(id) && !self.is_loaded(id) && is_blank && !view.history_state.has_older;
        is_lost.then(|| self.settings(id))
    }

    /// Shows a conversation as loading while its hooks run and its settings are read. `end_preparing` must follow.
    pub fn prepare_to_resume(&mut self, id: &Id) {
        self.thread(id).forgotten = false;
        self.begin_reading(id);
        if self.summary(id).is_some() {
            self.update_history_state(id, |state| state.history_loading = true);
        }
    }

    pub fn end_preparing<T>(&mut self, id: &Id, plan: Result<T>) -> Result<T> {
        let plan = plan.and_then(|plan| self.check_wanted(id).map(|()| plan));
        plan.inspect(|_| self.end_reading(id)).inspect_err(|error| self.fail_opening(id, error))
    }

    /// Tells why a conversation did not come back after a reconnect, and ends its turn if the server says that the
    /// crash did. Turns can be listed without resuming.
    pub fn fail_to_restore(&mut self, id: &Id, error: &Error) {
        if self.check_link().is_err() || !self.is_held(id) {
            return;
        }
        self.warn_about(id, "load_failed", format!("did not load the conversation again: {}", error.message));
        if self.view(id).turns.last().is_some_and(|turn| turn.status == TurnStatus::InProgress) {
            let (mut params, id, error) = (page_params(id, None, FIRST_PAGE_TURNS), id.clone(), error.clone());
            params["itemsView"] = "notLoaded".into();
            let then = move |engine: &mut Engine, response: Result<Json>| {
                if let Ok(page) = response.and_then(Page::read)
                    && engine.is_held(&id)
                    && !engine.is_loaded(&id)
                {
                    engine.confirm_cut_turns(&id, &page.turns);
                    engine.set_error(&id, &error);
                }
            };
            self.submit("thread/turns/list", params, Box::new(then));
        }
    }

    /// Gives `Some` when the response held no turns, and `read_first_page` must follow.
    pub fn resume(
        &mut self,
        id: &Id,
        mut params: Json,
        host: HostOptions,
        reason: HistoryReason,
    ) -> Pending<Option<Opened>> {
        params["excludeTurns"] = true.into();
        params["initialTurnsPage"] = json!({ "limit": FIRST_PAGE_TURNS, "sortDirection": "desc", "itemsView": "full" });
        let thread = self.thread(id);
        (thread.forgotten, thread.host) = (false, host);
        self.begin_reading(id);
        if self.summary(id).is_some() {
            self.update_history_state(id, |state| state.history_loading = true);
        }
        let id = id.clone();
        self.request("thread/resume", params, move |engine, response| {
            let result = response.and_then(|mut response| {
                engine.check_wanted(&id)?;
                if response["thread"]["id"] != id.as_str() {
                    return Err(unreadable("thread/resume", "it is about another thread"));
                }
                let opened = engine.adopt("thread/resume", &response, reason)?;
                Ok(match response.get_mut("initialTurnsPage").filter(|page| page.is_object()) {
                    Some(page) => {
                        engine.finish_opening(opened, Page::read(page.take())?);
                        None
                    }
                    None => Some(opened),
                })
            });
            result.inspect_err(|error| engine.fail_opening(&id, error))
        })
    }

    pub fn read_first_page(&mut self, opened: Opened) -> Pending<()> {
        let id = opened.id.clone();
        self.request("thread/turns/list", page_params(&id, None, FIRST_PAGE_TURNS), move |engine, response| {
            let page = response.and_then(Page::read).and_then(|page| engine.check_wanted(&id).map(|()| page));
            page.map(|page| engine.finish_opening(opened, page)).inspect_err(|error| engine.fail_opening(&id, error))
        })
    }

    /// Reads the latest turns again, after another client has changed them.
    pub(super) fn resync(&mut self, id: &Id) {
        self.begin_reading(id);
        let (params, id) = (page_params(id, None, FIRST_PAGE_TURNS), id.clone());
        let then = move |engine: &mut Engine, response: Result<Json>| {
            match response.and_then(Page::read) {
                _ if !engine.is_loaded(&id) => {}
                Ok(page) => engine.replace_history(&id, HistoryReason::Resync, page, None, None),
                Err(error) => {
                    // The transcript is out of date, so the next action loads it again.
                    engine.thread(&id).loaded = false;
                    engine.set_error(&id, &error);
                }
            }
            engine.end_reading(&id);
        };
        self.submit("thread/turns/list", params, Box::new(then));
    }

    fn check_wanted(&self, id: &Id) -> Result<()> {
        match self.threads.get(id) {
            Some(thread) if !thread.forgotten => Ok(()),
            _ => Err(not_found(format!("conversation {id} was forgotten or removed while it was loading"))),
        }
    }

    fn finish_opening(&mut self, opened: Opened, page: Page) {
        let Opened { id, reason, summary, settings, status } = opened;
        self.unsilence(&id);
        self.thread(&id).history_size = HistorySize::Fits;
        self.replace_history(&id, reason, page, Some(summary), status);
        self.publish_settings(&id, settings);
        self.end_reading(&id);
    }

    fn fail_opening(&mut self, id: &Id, error: &Error) {
        self.end_reading(id);
        if self.store.conversation(id).is_none() {
            self.threads.remove(id);
        } else if self.check_wanted(id).is_ok() {
            self.update_history_state(id, |state| {
                (state.history_loading, state.error) = (false, Some(error.message.clone()))
            });
        }
    }

    /// A resume leaves the directory of a conversation that the server already runs as it was.
    pub fn move_to(
        &mut self,
        id: &Id,
        cwd: String,
        choice: Option<Choice>,
        config: Arc<UserConfig>,
    ) -> Result<Pending<()>> {
        self.check_loaded(id)?;
        let setup = Setup { config: config.clone(), ..self.setup(id) };
        let access = choice.map(|choice| setup.update_to(&choice).map(|access| (choice, access))).transpose()?;
        let (params, own) = (json!({ "threadId": id, "cwd": cwd }), id.clone());
        Ok(self.update_thread(id, params, access, move |engine, result| {
            result?;
            engine.update_summary(&own, |summary| summary.cwd.clone_from(&cwd));
            let thread = engine.thread(&own);
            (thread.cwd, thread.setup.config) = (cwd, config);
            Ok(())
        }))
    }

    /// The last step of opening, once the conversation's catalogs and goal are known.
    pub fn settle_in(&mut self, id: &Id) {
        if self.is_loaded(id) {
            self.load_plugins_if_directories_changed();
            self.continue_eagerly(id);
            self.drain_queue(id);
        }
    }

    /// Whether resuming would lose something: a running turn's text, or a conversation that is not on disk yet.
    pub fn must_not_resume(&self, id: &Id) -> bool {
        let view = self.view(id);
        self.is_loaded(id) && (view.busy || (view.turns.is_empty() && !view.history_state.has_older))
    }

    pub fn select(&mut self, id: Option<&Id>, lends_access: bool) {
        (self.selection_lends_access, self.awaits_selection) = (lends_access, false);
        self.emit_surface(Payload::ConversationSelected(Selected { conversation_id: id.cloned() }.into()));
    }
}
