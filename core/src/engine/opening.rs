//! Starting, resuming and forking: the responses that make a conversation loaded.

use serde_json::json;

use super::history::{Page, page_params};
use super::{Engine, HistorySize, HostOptions, Pending, not_found, unreadable};
use crate::model::*;
use crate::project;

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
    pub access: Option<super::Access>,
    /// The response cannot show it yet: the server takes it only in a later update.
    pub effort: Option<String>,
}

impl Engine {
    pub fn start_thread(&mut self, params: Json, choices: Choices, lends_access: bool) -> Pending<Id> {
        self.request("thread/start", params, move |engine, response| {
            let Opened { id, summary, settings, status, .. } = engine.adopt_new("thread/start", &response?, choices)?;
            let thread = engine.thread(&id);
            (thread.held, thread.loaded, thread.token_totals) = (true, true, Some(TokenUsage::default()));
            engine.take_summary(summary, SummaryReason::Created);
            engine.select(Some(&id), lends_access);
            engine.update_activity(&id, |activity| activity.thread_status = status);
            engine.publish_settings(&id, settings);
            engine.update_history_state(&id, |state| state.history_state.fully_loaded = true);
            Ok(id)
        })
    }

    pub fn fork_thread(&mut self, params: Json, choices: Choices) -> Pending<Opened> {
        self.request("thread/fork", params, move |engine, response| {
            let opened = engine.adopt_new("thread/fork", &response?, choices)?;
            engine.take_summary(opened.summary.clone(), SummaryReason::Created);
            engine.begin_reading(&opened.id);
            Ok(opened)
        })
    }

    fn adopt_new(&mut self, method: &str, response: &Json, choices: Choices) -> Result<Opened> {
        let mut opened = self.adopt(method, response, HistoryReason::Fork)?;
        let preset = choices.access.as_ref().and_then(|access| access.preset);
        let thread = self.thread(&opened.id);
        (thread.host, thread.is_driven) = (choices.host, true);
        thread.has_raw_modes = choices.access.is_some() && preset.is_none();
        opened.settings.approval_preset = opened.settings.approval_preset.or(preset);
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
    pub fn move_to(&mut self, id: &Id, cwd: String) -> Pending<()> {
        let id = id.clone();
        self.request("thread/settings/update", json!({ "threadId": id, "cwd": cwd }), move |engine, response| {
            response.and_then(|_| engine.check_loaded(&id))?;
            engine.update_summary(&id, |summary| summary.cwd.clone_from(&cwd));
            engine.thread(&id).cwd = cwd;
            Ok(())
        })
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
