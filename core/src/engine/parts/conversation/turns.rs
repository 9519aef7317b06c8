//! A conversation's open turns: those whose `turn.completed` is still to come. Nearly always there is at most one.

use std::collections::VecDeque;

use tracing::Span;
use uuid::Uuid;

use super::TurnUsage;
use super::stop::Stop;
use crate::engine::parts::PromptProgress;
use crate::engine::parts::transcript::Draft;
use crate::model::*;
use crate::replica::State;

const ENDED_TURNS_KEPT: usize = 64;

#[derive(Default)]
pub(crate) struct Turns {
    /// The server is working on the conversation, as far as we know.
    is_running: bool,
    open: Vec<OpenTurn>,
    /// The latest turns that ended, which late items must not reopen even if those turns are no longer loaded.
    ended: VecDeque<Id>,
    /// For a sub-agent, the turn of another conversation that it last worked for.
    latest_root: Option<Id>,
    /// The reason to give for each of these turns if it proves to have been interrupted.
    interruptions: Vec<(Id, Interruption)>,
}

pub(crate) struct OpenTurn {
    id: Id,
    /// The id under which the server announced a review's turn.
    stray_id: Option<Id>,
    /// For a sub-agent's turn, the turn that it works for.
    root: Option<Id>,
    /// Why a hook turned the prompt away.
    blocked: Option<String>,
    followers: Vec<PromptProgress>,
    span: Span,
    pub draft: Draft,
    pub usage: TurnUsage,
    pub stop: Stop,
}

impl OpenTurn {
    pub fn id(&self) -> &Id {
        &self.id
    }

    pub fn stray_id(&self) -> Option<&Id> {
        self.stray_id.as_ref()
    }

    pub fn set_stray_id(&mut self, stray_id: &Id) {
        self.stray_id = Some(stray_id.clone());
    }

    pub fn root(&self) -> Option<&Id> {
        self.root.as_ref()
    }

    pub fn set_root(&mut self, root: &Id) {
        self.root = Some(root.clone());
    }

    pub fn block(&mut self, reason: String) {
        self.blocked = Some(reason);
    }

    pub fn take_blocked(&mut self) -> Option<String> {
        self.blocked.take()
    }

    pub fn add_follower(&mut self, progress: PromptProgress) {
        self.followers.push(progress);
    }

    /// Tells the followers that no `turn.completed` will come.
    pub fn fail_followers(&mut self, error: &Error) {
        tracing::info!(parent: &self.span, error = error.code.as_str(), "turn lost");
        self.followers.drain(..).for_each(|progress| progress.fail(error));
    }

    /// Gives the followers the turn, whose `turn.completed` is out.
    pub fn finish(self, state: &State) {
        tracing::info!(parent: &self.span, status = state.turn(&self.id).map(|turn| turn.status.as_str()), "turn ended");
        self.followers.iter().for_each(|progress| progress.end(state, &self.id));
    }
}

impl Turns {
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
    }

    pub fn latest_root(&self) -> Option<&Id> {
        self.latest_root.as_ref()
    }

    pub fn set_latest_root(&mut self, root: &Id) {
        self.latest_root = Some(root.clone());
    }

    /// Says why an open turn, or with `None` each, is about to be interrupted. The first reason stands.
    pub fn expect_interruption(&mut self, turn: Option<&Id>, reason: Interruption) {
        for open in self.open.iter().filter(|open| turn.is_none_or(|turn| open.id == *turn)) {
            if self.interruption(&open.id).is_none() {
                self.interruptions.push((open.id.clone(), reason));
            }
        }
    }

    pub fn interruption(&self, turn: &Id) -> Option<Interruption> {
        self.interruptions.iter().find(|(id, _)| id == turn).map(|(_, reason)| *reason)
    }

    pub fn any_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn open(&self) -> impl Iterator<Item = &OpenTurn> {
        self.open.iter()
    }

    pub fn open_mut(&mut self) -> impl Iterator<Item = &mut OpenTurn> {
        self.open.iter_mut()
    }

    pub fn get(&self, turn: &str) -> Option<&OpenTurn> {
        self.open.iter().find(|open| open.id == turn)
    }

    pub fn get_mut(&mut self, turn: &str) -> Option<&mut OpenTurn> {
        self.open.iter_mut().find(|open| open.id == turn)
    }

    pub fn has_seen(&self, state: &State, turn: &Id) -> bool {
        self.get(turn).is_some()
            || self.ended.contains(turn)
            || state.turn(turn).is_some_and(|turn| turn.status != TurnStatus::InProgress)
    }

    /// Whether the server has reported the turn's end, though we may not have published that.
    pub fn has_ended(&self, state: &State, turn: &str) -> bool {
        self.get(turn).is_some_and(|open| open.stop.has_outcome())
            || state.turn(turn).is_some_and(|turn| turn.status != TurnStatus::InProgress)
    }

    /// Whether this is the first sign of a turn, and the turn is not on a page that has yet to load.
    pub fn is_new(&self, state: &State, turn: &Id) -> bool {
        // The server's turn ids are version 7 UUIDs, which sort by time.
        let timed = |id: &Id| Uuid::try_parse(id).ok().filter(|uuid| uuid.get_version_num() == 7);
        let is_on_older_page = || {
            let oldest = state.snapshot.turn_ids.first().filter(|_| state.snapshot.history_state.has_older);
            timed(turn).zip(oldest.and_then(timed)).is_some_and(|(turn, oldest)| turn < oldest)
        };
        !self.has_seen(state, turn) && !is_on_older_page()
    }

    pub fn add(&mut self, conversation: &Id, turn: &Id, plan_mode: bool, usage: TurnUsage) {
        let span =
            tracing::info_span!(parent: None, "turn", conversation = conversation.as_str(), turn = turn.as_str());
        tracing::info!(parent: &span, "turn started");
        let (id, draft, stop) = (turn.clone(), Draft::new(plan_mode), Stop::default());
        let followers = Vec::new();
        // By now every lost turn has had its end, or runs on as this one.
        self.interruptions.retain(|(id, _)| self.open.iter().any(|open| open.id == *id));
        self.open.push(OpenTurn { id, stray_id: None, root: None, blocked: None, followers, span, draft, usage, stop });
    }

    /// Takes an open turn out, as one that has ended.
    pub fn close(&mut self, turn: &Id) -> Option<OpenTurn> {
        let place = self.open.iter().position(|open| open.id == *turn)?;
        self.note_ended(turn);
        Some(self.open.remove(place))
    }

    /// A turn was deleted. If its end is still to be reported, the report must not bring it back.
    pub fn delete(&mut self, turn: &Id, error: &Error) {
        match self.close(turn) {
            Some(mut open) => open.fail_followers(error),
            None => self.note_ended(turn),
        }
    }

    /// We no longer follow the conversation, and make up no end for its turns.
    pub fn lose_all(&mut self, error: &Error) {
        self.is_running = false;
        self.open.drain(..).for_each(|mut open| open.fail_followers(error));
    }

    fn note_ended(&mut self, turn: &Id) {
        if self.ended.len() == ENDED_TURNS_KEPT {
            self.ended.pop_front();
        }
        self.ended.push_back(turn.clone());
    }
}
