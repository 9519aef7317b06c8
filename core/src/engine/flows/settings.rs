//! Changing a conversation's settings, access, directory and goal.

use std::sync::Arc;

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::parts::{Access, AfterUpdate, Choice, Setup, check_offered, publish_goal, publish_settings};
use crate::model::*;
use crate::protocol::{AboutGoal, Request, ThreadSettings, UpdateSettings, UserConfig, unreadable};

impl Conversation<'_> {
    pub fn update_settings(&mut self, change: ConversationSettings) -> Result<Pending<()>> {
        self.send_settings(change, true)
    }

    /// Sets what a start, fork or resume cannot.
    pub fn complete_settings(&mut self, effort: Option<String>, plan_mode: bool) -> Result<Pending<()>> {
        let change =
            ConversationSettings { reasoning_effort: effort, plan_mode: Some(plan_mode), ..Default::default() };
        self.send_settings(change, false)
    }

    fn send_settings(&mut self, change: ConversationSettings, is_hosts: bool) -> Result<Pending<()>> {
        self.query().check_loaded()?;
        let (own, scope) = &mut self.split();
        let settings = own.settings.changed(scope, &change)?;
        change.approval_preset.map(|preset| check_offered(preset, &scope.view().approval_presets)).transpose()?;
        let access = match (change.approval_preset.map(Choice::own_preset), &change.access) {
            (base, Some(options)) => {
                let base = base.unwrap_or_else(|| own.settings.own_choice());
                Some(own.settings.changed_access(scope.view(), base, options))
            }
            (choice, None) => {
                choice.map(|choice| own.settings.setup().update_to(&choice).map(|access| (choice, access)))
            }
        };
        let request = own.settings.update_request(scope, &change, &settings);
        Ok(self.update_thread(request, access.transpose()?, move |it, result| {
            result?;
            let (own, scope) = &mut it.split();
            if is_hosts {
                own.settings.note_named((&change).into(), &settings);
            }
            // The change is laid over the present settings, so that two updates in flight do not undo each other.
            if let Ok(settings) = own.settings.changed(scope, &change) {
                publish_settings(scope, settings);
            }
            Ok(())
        }))
    }

    /// A resume leaves the directory of a conversation that the server already runs as it was.
    pub fn move_to(&mut self, cwd: String, choice: Option<Choice>, config: Arc<UserConfig>) -> Result<Pending<()>> {
        self.query().check_loaded()?;
        choice.as_ref().map(|choice| choice.check_profile(&config)).transpose()?;
        let setup = Setup { config: config.clone(), ..self.query().setup().clone() };
        let access = choice.map(|choice| setup.update_to(&choice).map(|access| (choice, access))).transpose()?;
        let request = UpdateSettings { cwd: Some(cwd.clone()), ..UpdateSettings::of(self.id) };
        Ok(self.update_thread(request, access, move |it, result| {
            result?;
            it.scope().update_summary(|summary| summary.cwd.clone_from(&cwd));
            it.own_mut().settings.move_to(cwd, config);
            Ok(())
        }))
    }

    /// Gives a conversation that has just been resumed its setup, and the access that the setup has. If that fails the
    /// conversation is unloaded, so that no turn runs with any other access.
    pub fn enforce_setup(&mut self, setup: Setup) -> Pending<()> {
        let wanted = setup.choice.clone().map(|choice| setup.update_to(&choice).map(|access| (choice, access)));
        self.own_mut().settings.set_setup(setup);
        let then = |it: &mut Conversation<'_>, result: Result<()>| match result {
            // Such a sub-agent takes no prompt from a client either, and has its access from its parent.
            Err(error) if error.message.contains("direct app-server input is not allowed") => Ok(()),
            result => result.inspect_err(|error| it.unload(error)),
        };
        match wanted {
            Some(Ok((choice, access))) if !access.is_in_force(self.query().confirmed_access()) => {
                self.update_thread(UpdateSettings::of(self.id), Some((choice, access)), then)
            }
            Some(Err(error)) => Pending::ready(then(self, Err(error))),
            _ => Pending::ready(Ok(())),
        }
    }

    /// Gives a fork the part of its access that the request for it could not name.
    pub fn complete_access(&mut self) -> Pending<()> {
        let setup = self.query().setup();
        match setup.choice.as_ref().is_some_and(|choice| choice.access(&setup.config).needs_update()) {
            true => self.enforce_setup(setup.clone()),
            false => Pending::ready(Ok(())),
        }
    }

    /// Sends `thread/settings/update`. With `access`, `then` runs once the server has also said that it is in force.
    pub(super) fn update_thread(
        &mut self,
        mut request: UpdateSettings,
        access: Option<(Choice, Access)>,
        then: impl FnOnce(&mut Conversation<'_>, Result<()>) -> Result<()> + Send + 'static,
    ) -> Pending<()> {
        let ((caller, pending), id) = (Pending::channel(), self.id.clone());
        let then: AfterUpdate =
            Box::new(move |engine, result| caller.send(then(&mut engine.conversation(&id), result)));
        access.as_ref().inspect(|(_, access)| access.add_to_update(&mut request));
        self.own_mut().settings.begin_update();
        self.submit(request, move |it, response| {
            it.engine.conversations.get_mut(it.id).into_iter().for_each(|own| own.settings.end_update());
            let result = response.and_then(|_| it.query().check_loaded());
            let due = match access.filter(|_| result.is_ok()) {
                Some((choice, access)) => {
                    let (own, scope) = &mut it.split();
                    own.settings.choose_access(choice);
                    own.settings.await_confirmation(scope, access, then)
                }
                None => Some(then),
            };
            if let Some(then) = due {
                then(it.engine, result);
            }
            it.restore_access();
        });
        pending
    }

    /// Takes back the access of turns that have started. They keep it, since an update reaches only later turns.
    pub(super) fn restore_access(&mut self) {
        let due = self.engine.conversations.get_mut(self.id).and_then(|own| own.settings.begin_restoring());
        let Some((access, count)) = due else { return };
        drop(self.update_thread(UpdateSettings::of(self.id), Some(access), move |it, result| {
            it.engine.conversations.get_mut(it.id).into_iter().for_each(|own| own.settings.end_restoring(count));
            match result {
                Ok(()) => {
                    let (own, scope) = &mut it.split();
                    own.settings.publish_access(scope);
                }
                // No later turn may run with that access, and the next load names the conversation's own.
                Err(error) if it.query().is_loaded() && (error.is_refusal() || error.code == ErrorCode::Timeout) => {
                    it.view().active_turn_id.clone().inspect(|turn| it.interrupt_unfollowed(turn));
                    it.unload(&error);
                }
                Err(_) => {}
            }
            Ok(())
        }));
    }

    /// Ends the wait for the server's word on new access. What the server last confirmed stays in the snapshot.
    pub(super) fn stop_awaiting_access(&mut self, result: Result<()>) {
        if self.is_known() {
            let (own, scope) = &mut self.split();
            let waiting = own.settings.stop_awaiting(scope);
            self.finish_updates(waiting, &result);
        }
    }

    pub(super) fn on_settings(&mut self, wire: &ThreadSettings) {
        let (own, scope) = &mut self.split();
        let confirmed = own.settings.on_updated(scope, wire);
        self.finish_updates(confirmed, &Ok(()));
    }

    fn finish_updates(&mut self, updates: Vec<AfterUpdate>, result: &Result<()>) {
        self.engine
            .with_origin(Origin::Action, |engine| updates.into_iter().for_each(|then| then(engine, result.clone())));
    }

    pub fn warn_of_ignored_config(&mut self) {
        for folder in self.query().setup().config.ignored_folders.clone() {
            let message = format!(
                "ignored the config, hooks and rules in the .codex folder of {folder}, which the user has not \
                 trusted; see `trustProject`"
            );
            self.engine.cx.events.warn_about(self.id, "project_config_ignored", message);
        }
    }

    /// Sends a request whose response holds the conversation's goal, or none.
    pub fn request_goal(&mut self, request: impl Request<Response = AboutGoal>) -> Pending<()> {
        let method = request.method().to_owned();
        self.request(request, move |it, response| {
            let goal = response?.goal().map_err(|cause| unreadable(&method, cause))?;
            if it.query().is_loaded() {
                publish_goal(&mut it.scope(), None, goal);
            }
            Ok(())
        })
    }
}
