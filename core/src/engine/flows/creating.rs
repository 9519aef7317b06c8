//! Starting and forking: the requests whose response names a new conversation.

use super::Conversation;
use super::opening::Opened;
use crate::engine::Engine;
use crate::engine::context::Pending;
use crate::engine::parts::{Access, Choice, HostOptions, Setup, publish_settings};
use crate::model::*;
use crate::protocol::{ForkThread, ModelSettings, MoveThread, Request, StartThread, ThreadOpened, UpdateSettings};

/// What the host chose for a new conversation, beyond the request's parameters.
pub(crate) struct Choices {
    pub host: HostOptions,
    pub setup: Setup,
    /// The response cannot show the effort yet, since the server takes it only in a later update.
    pub effort: Option<String>,
}

impl Engine {
    /// Gives the new conversation's id, and then the outcome of the steps that follow its start.
    pub fn start_thread(
        &mut self,
        mut request: StartThread,
        choices: Choices,
        lends_access: bool,
    ) -> Pending<(Id, Pending<()>)> {
        let Setup { choice, config, .. } = &choices.setup;
        let access = choice.clone().map(|choice| (choice.clone(), choice.access(config)));
        // A start that can write in a folder with no mark has the server trust that folder for good, and load its
        // config. The update that follows does neither.
        let is_unmarked = request.options.cwd.as_ref().is_some_and(|cwd| !config.has_marked(cwd));
        match &access {
            // A start with a sandbox policy would also keep that policy's roots writable under any later one.
            Some((choice, access)) if (is_unmarked && choice.can_write()) || !access.is_profile() => {
                access.read_only().add_to_opening(&mut request.options, None)
            }
            Some((_, access)) => access.add_to_opening(&mut request.options, None),
            None => {}
        }
        self.request(request, move |engine, response| {
            let (response, effort) = (response?, choices.effort.clone());
            let id = response.id(StartThread::METHOD)?;
            let mut conversation = engine.conversation(&id);
            conversation.announce_start(&response, choices, lends_access)?;
            let completed = conversation.complete_start(access, effort);
            Ok((id, completed))
        })
    }

    pub fn fork_thread(&mut self, mut request: ForkThread, choices: Choices) -> Pending<(Id, Opened)> {
        let Setup { choice, config, .. } = &choices.setup;
        let cwd = request.options.cwd.clone();
        choice.as_ref().inspect(|choice| choice.access(config).add_to_opening(&mut request.options, cwd.as_deref()));
        self.request(request, move |engine, response| {
            let response = response?;
            let id = response.id(ForkThread::METHOD)?;
            let mut conversation = engine.conversation(&id);
            let opened = conversation.adopt_new(ForkThread::METHOD, &response, choices)?;
            conversation.take_summary(opened.summary.clone(), SummaryReason::Created);
            conversation.begin_reading();
            Ok((id, opened))
        })
    }

    /// Starts or forks a thread only for the sake of the response. It makes no events.
    pub fn open_and_leave(&mut self, request: impl Request<Response = ThreadOpened>) -> Pending<ThreadOpened> {
        self.request(request, |engine, response| {
            if let Some(id) = response.as_ref().ok().and_then(|response| response.thread.id.clone()) {
                engine.conversation(&id).remove(RemovalReason::Deleted);
                engine.cx.unsubscribe(&id);
            }
            response
        })
    }
}

impl Conversation<'_> {
    fn adopt_new(&mut self, method: &str, response: &ThreadOpened, choices: Choices) -> Result<Opened> {
        let mut opened = self.adopt(method, response, HistoryReason::Fork)?;
        let own = self.own_mut();
        own.settings.set_host(choices.host);
        own.settings.set_setup(choices.setup);
        own.starts.set_driven(true);
        opened.settings.selected_reasoning_effort = choices.effort.or(opened.settings.selected_reasoning_effort);
        Ok(opened)
    }

    fn announce_start(&mut self, response: &ThreadOpened, choices: Choices, lends_access: bool) -> Result<()> {
        let Opened { summary, settings, status, .. } = self.adopt_new(StartThread::METHOD, response, choices)?;
        let own = self.own_mut();
        own.presence.load();
        own.usage.start_from_zero();
        own.settings.hold_back(settings);
        self.take_summary(summary, SummaryReason::Created);
        self.engine.list().select(Some(self.id), lends_access);
        self.update_activity(|activity| activity.thread_status = status);
        Ok(())
    }

    /// Has the new thread written to disk, and then gives it its access, which is so recorded with it.
    ///
    /// The server keeps a thread in memory until its first message, and would lose it in a crash. Moving the thread to
    /// no section changes nothing but has it written, and it stays out of every list until it has a message.
    fn complete_start(&mut self, access: Option<(Choice, Access)>, effort: Option<String>) -> Pending<()> {
        // The conversation has been announced, so a prompt for it may be on its way.
        let (order, (caller, completed)) = (self.join_order(), Pending::channel());
        let update = UpdateSettings {
            model: ModelSettings { effort: effort.clone(), ..ModelSettings::default() },
            ..UpdateSettings::of(self.id)
        };
        let updated = move |it: &mut Conversation<'_>, result: Result<()>| {
            it.publish_start(effort);
            caller.send(result);
            drop(order);
            Ok(())
        };
        // A server that refuses to write the thread can still run it.
        self.submit(MoveThread { thread_id: self.id.clone(), section_id: None }, move |it, _| {
            match it.query().check_loaded() {
                Ok(()) => drop(it.update_thread(update, access, updated)),
                lost => drop(updated(it, lost)),
            }
        });
        completed
    }

    fn publish_start(&mut self, effort: Option<String>) {
        let held_back = self.engine.conversations.get_mut(self.id).and_then(|own| own.settings.take_held_back());
        let Some(settings) = held_back else { return };
        let selected_reasoning_effort = effort.or(settings.selected_reasoning_effort.clone());
        publish_settings(&mut self.scope(), SettingsChanged { selected_reasoning_effort, ..settings });
        self.pager().update_state(|state| state.history_state.fully_loaded = true);
    }
}
