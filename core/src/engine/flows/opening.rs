//! Resuming a conversation, and reading the first page of a resumed or forked one.

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::not_found;
use crate::engine::parts::{HostOptions, OwnTools, publish_settings};
use crate::model::*;
use crate::protocol::{ItemsView, ListTurns, Page, ResumeThread, ThreadOpened, ThreadOptions, TurnsWanted, unreadable};

const FIRST_PAGE_TURNS: u32 = 5;

/// What a resume or fork said, held until the first page of turns is here too.
pub(crate) struct Opened {
    reason: HistoryReason,
    pub(super) summary: ConversationSummary,
    pub(super) settings: SettingsChanged,
    pub(super) status: Option<ThreadStatus>,
}

impl Conversation<'_> {
    /// Takes what a start, resume or fork response says of the conversation.
    pub(super) fn adopt(&mut self, method: &str, response: &ThreadOpened, reason: HistoryReason) -> Result<Opened> {
        let wire = &response.thread;
        let summary = wire.summary().ok_or_else(|| unreadable(method, "it names no thread"))?;
        let (own, scope) = &mut self.split();
        own.reverts.set_supported(wire.can_revert());
        own.settings.set_cwd(&summary.cwd);
        let mut status = wire.status.known();
        // What was seen live while the request was out is newer than the response's account of it.
        if own.turns.any_open() || !own.reads.seen_live().is_empty() {
            status = scope.view().thread_status.clone().or(status);
        } else {
            own.turns.set_running(matches!(status, Some(ThreadStatus::Active(_))));
        }
        Ok(Opened { settings: own.settings.confirm(scope, &response.settings), reason, summary, status })
    }

    /// Shows the conversation as loading while its hooks run and its settings are read. `end_preparing` must follow.
    pub fn prepare_to_resume(&mut self) {
        self.own_mut().presence.recall();
        self.begin_reading();
        if self.query().is_listed() {
            self.pager().update_state(|state| state.history_loading = true);
        }
    }

    pub fn end_preparing<T>(&mut self, plan: Result<T>) -> Result<T> {
        let plan = plan.and_then(|plan| self.check_wanted().map(|()| plan));
        plan.inspect(|_| self.end_reading()).inspect_err(|error| self.fail_opening(error))
    }

    /// Gives `Some` when the response held no turns that will do, and `read_first_page` must follow.
    pub fn resume(
        &mut self,
        options: ThreadOptions,
        host: HostOptions,
        reason: HistoryReason,
    ) -> Pending<Option<Opened>> {
        let view = host.reading(&self.engine.cx.options).view;
        let initial_turns_page = TurnsWanted::newest_first(FIRST_PAGE_TURNS, view.into());
        let request = ResumeThread { thread_id: self.id.clone(), exclude_turns: true, initial_turns_page, options };
        self.own_mut().settings.set_host(host);
        self.prepare_to_resume();
        self.request(request, move |it, response| {
            let result = response.and_then(|response| {
                it.check_wanted()?;
                if response.thread.id.as_ref() != Some(it.id) {
                    return Err(unreadable(ResumeThread::METHOD, "it is about another thread"));
                }
                let opened = it.adopt(ResumeThread::METHOD, &response, reason)?;
                Ok(match response.initial_turns_page.map(|page| Page::read_as(page, view)).transpose()? {
                    Some(page) if it.unsettled_turns(&page) == 0 => {
                        it.finish_opening(opened, page);
                        None
                    }
                    _ => Some(opened),
                })
            });
            result.inspect_err(|error| it.fail_opening(error))
        })
    }

    pub fn read_first_page(&mut self, opened: Opened) -> Pending<()> {
        // The server lists no turns of an ephemeral fork, although its model has them.
        if self.query().is_ephemeral() {
            self.finish_opening(opened, Page::default());
            return Pending::ready(Ok(()));
        }
        let (caller, pending) = Pending::channel();
        self.read_latest(move |it, page| {
            let page = page.and_then(|page| it.check_wanted().map(|()| page));
            caller.send(page.map(|page| it.finish_opening(opened, page)).inspect_err(|error| it.fail_opening(error)));
        });
        pending
    }

    /// Reads the first page as the host wants it, but for the turns that a summary will not do for.
    fn read_latest(&mut self, then: impl FnOnce(&mut Conversation<'_>, Result<Page>) + Send + 'static) {
        let view = self.query().reading().view;
        self.submit(self.latest_turns(view.into()), move |it, response| {
            let (count, mut page) = match response.and_then(|page| Page::read_as(page, view)) {
                Ok(page) if it.unsettled_turns(&page) > 0 => (it.unsettled_turns(&page), page),
                page => return then(it, page),
            };
            it.submit(ListTurns::newest_first(it.id, None, count as u32, ItemsView::Full), move |it, response| {
                let whole = match response.and_then(Page::read) {
                    Ok(whole) => whole,
                    Err(error) => return then(it, Err(error)),
                };
                // A turn that began between the two requests has pushed another out of the second.
                if whole.turns.last().map(|turn| &turn.id) != page.turns.last().map(|turn| &turn.id) {
                    let request = it.latest_turns(ItemsView::Full);
                    return it.submit(request, |it, response| then(it, response.and_then(Page::read)));
                }
                page.turns.truncate(page.turns.len().saturating_sub(whole.turns.len()));
                page.turns.extend(whole.turns);
                then(it, Ok(page));
            });
        });
    }

    /// How many of the page's latest turns it takes to reach each summary of a turn that runs, or that we saw in part.
    fn unsettled_turns(&self, page: &Page) -> usize {
        let is_running = |turn: &Turn| turn.status == TurnStatus::InProgress;
        let is_unsettled = |turn: Turn| {
            is_running(&turn)
                || self.state().turn(&turn.id).is_some_and(|held| is_running(held))
                || self.own().reads.seen_live().contains(&turn.id)
        };
        let oldest = page.turns.iter().position(|wire| wire.is_summary() && wire.turn().is_some_and(is_unsettled));
        oldest.map_or(0, |place| page.turns.len() - place)
    }

    fn latest_turns(&self, items_view: ItemsView) -> ListTurns {
        ListTurns::newest_first(self.id, None, FIRST_PAGE_TURNS, items_view)
    }

    fn check_wanted(&self) -> Result<()> {
        if self.is_known() && !self.own().presence.is_forgotten() {
            return Ok(());
        }
        Err(not_found(format!("conversation {} was forgotten or removed while it was loading", self.id)))
    }

    fn finish_opening(&mut self, opened: Opened, page: Page) {
        let Opened { reason, summary, settings, status } = opened;
        self.engine.cx.events.departures().unsilence(self.id);
        self.own_mut().reads.note_fit();
        self.replace_history(reason, page, Some(summary), status);
        publish_settings(&mut self.scope(), settings);
        self.end_reading();
    }

    fn fail_opening(&mut self, error: &Error) {
        self.end_reading();
        if self.engine.store().conversation(self.id).is_none() {
            self.engine.conversations.remove(self.id);
        } else if self.check_wanted().is_ok() {
            self.pager()
                .update_state(|state| (state.history_loading, state.error) = (false, Some(error.message.clone())));
        }
    }

    /// The last step of opening, once the conversation's catalogs and goal are known.
    pub fn finish_loading(&mut self) {
        if self.query().is_loaded() {
            self.engine.catalogs().load_plugins_if_directories_changed();
            self.continue_eagerly();
            self.drain_queue();
        }
    }

    pub fn take_load_options(&mut self, options: LoadOptions) -> Result<()> {
        self.query().check_loaded()?;
        let host = self.query().host_options().clone().with(options);
        self.own_mut().settings.set_host(host);
        self.pager().update_state(|_| {});
        self.continue_eagerly();
        Ok(())
    }

    pub fn set_tools(&mut self, tools: OwnTools) {
        // A released conversation that has left the list gets its other options back only once it is known again.
        let settings = &mut self.own_mut().settings;
        settings.set_host(HostOptions { tools: Some(tools), ..settings.host().clone() });
    }

    /// Tells why the conversation did not come back after a reconnect, and ends its turn if the server says that the
    /// crash did. Turns can be listed without resuming.
    pub fn fail_to_restore(&mut self, error: &Error) {
        if !self.engine.cx.link.is_up() || !self.own().presence.is_held() {
            return;
        }
        let message = format!("did not load the conversation again: {}", error.message);
        self.engine.cx.events.warn_about(self.id, "load_failed", message);
        if self.view().turns.last().is_some_and(|turn| turn.status == TurnStatus::InProgress) {
            let error = error.clone();
            self.submit(self.latest_turns(ItemsView::NotLoaded), move |it, response| {
                if let Some(page) = response.and_then(Page::read).ok().filter(|_| it.query().is_unloaded()) {
                    it.confirm_cut_turns(&page.turns);
                    it.set_error(&error);
                }
            });
        }
    }

    /// Reads the latest turns again, after another client has changed them.
    pub(super) fn resync(&mut self) {
        self.begin_reading();
        self.read_latest(|it, page| {
            match page {
                _ if !it.query().is_loaded() => {}
                Ok(page) => it.replace_history(HistoryReason::Resync, page, None, None),
                Err(error) => {
                    // The transcript is out of date, so the next action loads it again.
                    it.own_mut().presence.unload();
                    it.set_error(&error);
                }
            }
            it.end_reading();
        });
    }
}
