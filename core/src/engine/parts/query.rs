//! Questions about one conversation, and the checks that come before acting on it. Nothing here changes anything.

use std::path::Path;

use super::{ConversationState, HistorySize, HostOptions, Models, Reading, Setup, settings_in};
use crate::engine::context::Context;
use crate::engine::{invalid_state, not_found};
use crate::model::*;
use crate::protocol::ReportedAccess;
use crate::replica::State;

const MAX_QUEUED: usize = 100;

pub(crate) struct Query<'a> {
    id: &'a str,
    own: &'a ConversationState,
    cx: &'a Context,
}

impl<'a> Query<'a> {
    pub(super) fn new(id: &'a str, own: &'a ConversationState, cx: &'a Context) -> Self {
        Self { id, own, cx }
    }

    fn state(&self) -> &'a State {
        self.cx.events.store().state(self.id)
    }

    fn view(&self) -> &'a Snapshot {
        &self.state().snapshot
    }

    pub fn is_listed(&self) -> bool {
        self.cx.events.summary(self.id).is_some()
    }

    /// A sub-agent has a transcript although the host never opened it.
    pub fn is_open(&self) -> bool {
        self.own.presence.is_held() || !self.view().turns.is_empty()
    }

    pub fn is_loaded(&self) -> bool {
        self.own.presence.is_loaded()
    }

    pub fn is_ephemeral(&self) -> bool {
        self.cx.events.summary(self.id).is_some_and(|summary| summary.ephemeral == Some(true))
    }

    /// Refuses what only a stored conversation can do, which `deed` names.
    pub fn check_stored(&self, deed: &str) -> Result<()> {
        match self.is_ephemeral() {
            true => Err(invalid_state(format!("conversation {} is ephemeral, so it cannot {deed}", self.id))),
            false => Ok(()),
        }
    }

    /// Whether the host has the conversation open, though it is not loaded on this link.
    pub fn is_unloaded(&self) -> bool {
        self.own.presence.is_held() && !self.is_loaded()
    }

    /// The conversation's directory, or nothing if that is not known yet.
    pub fn cwd(&self) -> &'a str {
        self.own.settings.cwd()
    }

    pub fn host_options(&self) -> &'a HostOptions {
        self.own.settings.host()
    }

    pub fn has_checkpoints(&self) -> bool {
        self.host_options().checkpoints.or(self.cx.options.checkpoints) == Some(true)
    }

    pub fn setup(&self) -> &'a Setup {
        self.own.settings.setup()
    }

    pub fn settings(&self) -> SettingsChanged {
        settings_in(self.view())
    }

    /// What the server last said of the conversation's access.
    pub fn confirmed_access(&self) -> &'a ReportedAccess {
        self.own.settings.confirmed_access()
    }

    /// The schema that a prompt was sent with, if this surface sent it and has held the conversation since.
    pub fn output_schema_of(&self, message_id: &Id) -> Option<&'a Json> {
        self.own.output_schemas.get(message_id)
    }

    pub fn reading(&self) -> Reading {
        self.host_options().reading(&self.cx.options)
    }

    pub fn history_size(&self) -> HistorySize {
        self.own.reads.size()
    }

    pub fn running_commands(&self, turn: &Id) -> Vec<Id> {
        self.own.commands.running(turn)
    }

    /// Changes whenever the transcript is replaced.
    pub fn transcript_epoch(&self) -> Result<u64> {
        self.check_loaded().map(|()| self.own.paging.epoch())
    }

    /// Whether resuming would lose something: a running turn's text, or a conversation that is not on disk yet.
    pub fn must_not_resume(&self) -> bool {
        let view = self.view();
        let is_blank = view.turns.is_empty() && !view.history_state.has_older;
        self.is_loaded() && (view.busy || is_blank || self.is_ephemeral())
    }

    /// The settings of a conversation that was lost with the server before any turn was stored with them.
    pub fn unstored_settings(&self) -> Option<SettingsChanged> {
        let view = self.view();
        let is_blank = view.turns.iter().all(|turn| turn.status == TurnStatus::InProgress);
        (self.is_unloaded() && is_blank && !view.history_state.has_older).then(|| self.settings())
    }

    pub fn check_loaded(&self) -> Result<()> {
        self.cx.link.check()?;
        self.is_loaded().then_some(()).ok_or_else(|| not_found(format!("conversation {} is no longer loaded", self.id)))
    }

    pub fn check_free(&self) -> Result<()> {
        self.check_loaded()?;
        if self.view().busy || self.own.reverts.is_under_way() {
            return Err(Error::new(ErrorCode::Busy, "the conversation is busy; wait for its turn or interrupt it"));
        }
        Ok(())
    }

    /// Checks that a turn can be deleted. The caller has loaded every page if the turn is not among those held.
    pub fn check_revert(&self, turn: &Id) -> Result<()> {
        self.check_free()?;
        self.check_stored("have turns deleted, edited or retried")?;
        if !self.own.reverts.is_supported() {
            return Err(invalid_state("this conversation is stored in an older format, whose turns cannot be deleted"));
        }
        self.state().turn(turn).map(drop).ok_or_else(|| not_found(format!("the conversation has no turn {turn}")))
    }

    pub fn check_send(&self, options: &SendOptions) -> Result<()> {
        self.check_loaded()?;
        self.check_send_options(options)
    }

    pub fn check_send_options(&self, options: &SendOptions) -> Result<()> {
        if options.restore_files == Some(true) {
            return Err(Error::invalid(
                "restoreFiles is an option of editTurn alone, since no other prompt deletes turns",
            ));
        }
        Models(&self.cx.surface().models).choose(self.settings(), options.into(), &self.setup().config)?;
        check_attachments(options.attachments.as_deref().unwrap_or_default())?;
        crate::protocol::check_inputs(options.inputs.as_deref().unwrap_or_default())?;
        crate::protocol::check_content(options.content.as_deref().unwrap_or_default())?;
        self.check_access(options)?;
        let enabled = &self.view().skills;
        let mut skills = crate::protocol::asked_skills(options);
        match skills.find(|asked| !enabled.iter().any(|it| (&it.name, &it.path) == (&asked.name, &asked.path))) {
            Some(skill) => {
                Err(Error::invalid(format!("skills: no enabled skill `{}` is at {}", skill.name, skill.path)))
            }
            None => Ok(()),
        }
    }

    pub fn check_access(&self, options: &SendOptions) -> Result<()> {
        let (settings, Some(access)) = (&self.own.settings, &options.access) else { return Ok(()) };
        settings.changed_access(self.view(), settings.own_choice(), access).map(drop)
    }

    /// Whether a new prompt has to wait in the queue.
    pub fn must_queue(&self) -> bool {
        let view = self.view();
        // Between the status that frees a conversation and the end of its turn, the queue has not sent its head yet,
        // and a failing turn would still take a new prompt as a steer.
        let is_ending = self.own.outcome_poll.is_in_grace()
            && (!view.queued_prompts.is_empty() || view.thread_status != Some(ThreadStatus::Idle));
        view.busy || self.own.reverts.is_under_way() || is_ending
    }

    pub fn check_queue_room(&self) -> Result<()> {
        if self.view().queued_prompts.len() >= MAX_QUEUED && self.must_queue() {
            return Err(Error::new(ErrorCode::QueueFull, format!("the queue already holds {MAX_QUEUED} prompts")));
        }
        Ok(())
    }
}

pub(crate) fn check_attachments(attachments: &[Attachment]) -> Result<()> {
    let is_usable = |path: &Path| path.to_str().is_some_and(crate::protocol::paths::is_absolute);
    match attachments.iter().find(|attachment| !is_usable(&attachment.path)) {
        Some(it) => Err(Error::invalid(format!("attachments: {} is not an absolute UTF-8 path", it.path.display()))),
        None => Ok(()),
    }
}
