//! Changing a transcript as a whole: by turns read from the server, by older pages, or by deleting turns.

use super::Conversation;
use crate::engine::context::Pending;
use crate::engine::not_found;
use crate::engine::parts::{StoredTurns, TurnUsage, TurnWithMessages, arrange_messages, held_turn, prepend};
use crate::model::*;
use crate::protocol::{Page, Revert, WireTurn};

/// Stored turns that are to become the transcript, and what came with them.
struct Replacement {
    reason: HistoryReason,
    read: StoredTurns,
    /// Where the turns before these are.
    next_cursor: Option<String>,
    summary: Option<ConversationSummary>,
    status: Option<ThreadStatus>,
    /// Whether the conversation is loaded by this.
    loads: bool,
}

impl Conversation<'_> {
    /// Until `end_reading`, what is seen live is kept over what the server's pages say.
    pub fn begin_reading(&mut self) {
        self.own_mut().reads.begin();
    }

    pub fn end_reading(&mut self) {
        self.engine.conversations.get_mut(self.id).into_iter().for_each(|own| own.reads.end());
    }

    /// Reads stored turns, oldest first. `is_latest` says that no turn follows them.
    pub fn read_turns(&mut self, turns: Vec<WireTurn>, is_latest: bool, began: Option<Timestamp>) -> StoredTurns {
        let is_active = is_latest && self.own().turns.is_running();
        let reading = self.query().reading();
        StoredTurns::read(&mut self.scope(), turns, is_active, began, reading)
    }

    /// Puts in front the turns that come before those held.
    pub fn prepend(&mut self, read: &StoredTurns) {
        prepend(&mut self.scope(), read);
    }

    pub fn load_older(&mut self) -> Result<Pending<HistoryPage>> {
        self.query().check_loaded().map(|()| self.pager().load_older())
    }

    pub(in crate::engine) fn on_older_page(&mut self, epoch: u64, page: Result<Page>) {
        if self.is_known() && self.own().paging.epoch() == epoch && self.pager().take_page(page) {
            self.continue_eagerly();
        }
    }

    pub(super) fn continue_eagerly(&mut self) {
        if self.pager().wants_more() {
            drop(self.load_older());
        }
    }

    /// Publishes the latest turns as the transcript, together with older ones already held and whatever is live.
    pub(super) fn replace_history(
        &mut self,
        reason: HistoryReason,
        Page { turns, next_cursor }: Page,
        summary: Option<ConversationSummary>,
        status: Option<ThreadStatus>,
    ) {
        self.confirm_cut_turns(&turns);
        let read = self.read_turns(turns, true, summary.as_ref().map(|summary| summary.created_at));
        self.replace(Replacement { reason, read, next_cursor, summary, status, loads: true });
    }

    /// Publishes every stored turn as the transcript. The conversation need not be loaded, and is not by this.
    pub fn replace_whole_history(&mut self, read: StoredTurns, summary: ConversationSummary) {
        // Reading an archived conversation must not put it back in the list.
        let summary = Some(summary).filter(|_| self.query().is_loaded() || self.query().is_listed());
        let reason = HistoryReason::Resync;
        self.replace(Replacement { reason, read, next_cursor: None, summary, status: None, loads: false });
    }

    fn replace(&mut self, Replacement { reason, read, next_cursor, summary, status, loads }: Replacement) {
        let (own, scope) = &mut self.split();
        let (is_active, was_loaded, view) = (own.turns.is_running(), own.presence.is_loaded(), scope.view());
        let first_held = read.list().first().and_then(|(turn, _)| scope.state().turn_index(&turn.id));
        let older_kept = first_held.filter(|_| own.presence.is_held() && next_cursor.is_some()).unwrap_or(0);
        let mut answered = view.answered_client_request_ids.clone();
        answered.extend(read.answered().iter().filter(|id| !view.answered_client_request_ids.contains(id)).cloned());
        let live = own.turns.open().map(|open| open.id()).chain(own.reads.seen_live());
        let turns = read.merge(scope.state(), older_kept, live);

        let running = turns.last().filter(|(turn, _)| is_active && turn.status == TurnStatus::InProgress);
        let active_turn_id = running.map(|(turn, _)| turn.id.clone());
        if let Some(turn) = active_turn_id.as_ref().filter(|turn| own.turns.get(turn).is_none()) {
            own.turns.add(scope.id, turn, view.plan_mode, TurnUsage::default());
        }
        if loads {
            own.presence.load()
        } else {
            own.presence.hold()
        }
        let mut state = ReplacedState {
            active_turn_id,
            answered_client_request_ids: answered,
            busy: view.busy || is_active,
            context_usage: view.context_usage.clone(),
            error: view.error.clone().filter(|_| was_loaded),
            execution_plan: view.execution_plan.clone(),
            turn_git_diff: view.turn_git_diff.clone(),
            ..ReplacedState::default()
        };
        let cursor = if older_kept > 0 { own.paging.cursor() } else { next_cursor };
        state.history_state = self.pager().restart(cursor);

        let turn_count = turns.len() as u64;
        match summary.filter(|_| reason != HistoryReason::Fork) {
            Some(summary) => {
                let reason =
                    if reason == HistoryReason::Resync { SummaryReason::Updated } else { SummaryReason::Resumed };
                self.take_counted_summary(ConversationSummary { turn_count, ..summary }, reason);
            }
            None => self.scope().update_summary(|summary| summary.turn_count = turn_count),
        }
        let status = status.or_else(|| self.view().thread_status.clone());
        self.publish_history(reason, turns, status, state);
        if !is_active {
            self.expect_outcomes();
        }
    }

    /// A turn that was running when the link dropped gets its `turn.completed` once the server says how it ended.
    pub(super) fn confirm_cut_turns(&mut self, turns: &[WireTurn]) {
        for turn in turns.iter().filter_map(WireTurn::turn).filter(|turn| turn.status != TurnStatus::InProgress) {
            let is_running = self.state().turn(&turn.id).is_some_and(|held| held.status == TurnStatus::InProgress);
            if is_running && self.own().turns.get(&turn.id).is_none() {
                self.with_origin(Origin::Lifecycle, |it| it.publish_outcome(turn));
            }
        }
    }

    fn publish_history(
        &mut self,
        reason: HistoryReason,
        turns: Vec<TurnWithMessages>,
        thread_status: Option<ThreadStatus>,
        mut state: ReplacedState,
    ) {
        let is_in_doubt = |id: &Id| reason != HistoryReason::Rollback && self.own().unconfirmed.contains(id);
        let (messages, missing) = arrange_messages(self.view(), &turns, is_in_doubt);
        state.turns = turns.into_iter().map(|(turn, _)| turn).collect();
        state.turn_ids = state.turns.iter().map(|turn| turn.id.clone()).collect();
        state.execution_plan = state.execution_plan.filter(|plan| state.turn_ids.contains(&plan.turn_id));

        self.find_images_in_stored(&messages);
        let before = self.pager().state();
        let replaced = HistoryReplaced { reason, messages, thread_status, state: Some(state), kept: None };
        self.scope().emit(Payload::ConversationHistoryReplaced(replaced.into()));
        self.pager().announce_state(&before);
        let (own, scope) = &mut self.split();
        own.unconfirmed.settle(scope, &missing, |turn| own.turns.get(turn).is_some());
        own.activity.reset();
        self.refresh_activity();
    }

    /// Deletes a turn and all later ones. `then` runs before the queue sends anything.
    pub fn revert<T: Send + 'static>(
        &mut self,
        turn: &Id,
        then: impl FnOnce(&mut Conversation<'_>) -> Result<T> + Send + 'static,
    ) -> Result<Pending<T>> {
        self.query().check_revert(turn)?;
        self.own_mut().reverts.begin();
        let (request, turn) = (Revert { thread_id: self.id.clone(), before_turn_id: turn.clone() }, turn.clone());
        Ok(self.request(request, move |it, response| {
            it.engine.conversations.get_mut(it.id).into_iter().for_each(|own| own.reverts.end(response.is_err()));
            let result = response.and_then(|response| {
                it.query().check_loaded()?;
                it.drop_turns_from(&turn, response.turns_backwards_cursor);
                then(it)
            });
            if it.query().is_loaded() {
                it.continue_eagerly();
                it.drain_queue();
            }
            result
        }))
    }

    fn drop_turns_from(&mut self, turn: &Id, cursor: Option<String>) {
        let (own, scope) = &mut self.split();
        let (state, view) = (scope.state(), scope.view());
        let (kept, dropped) = view.turns.split_at(state.turn_index(turn).unwrap_or(view.turns.len()));
        let turns: Vec<_> = kept.iter().map(|turn| held_turn(state, turn)).collect();
        dropped.iter().for_each(|turn| own.turns.delete(&turn.id, &not_found("the turn was deleted")));
        let (cursor, execution_plan) = (cursor.filter(|_| view.history_state.has_older), view.execution_plan.clone());
        own.questions.withdraw(scope);
        own.usage.forget_totals();
        if !own.turns.any_open() {
            own.outcome_poll.cancel(scope);
        }
        let state = ReplacedState { history_state: self.pager().restart(cursor), execution_plan, ..Default::default() };
        let count = turns.len() as u64;
        self.scope().update_summary(|summary| (summary.turn_count, summary.status) = (count, SummaryStatus::Idle));
        self.publish_history(HistoryReason::Rollback, turns, Some(ThreadStatus::Idle), state);
    }

    pub(super) fn on_reverted(&mut self) {
        let (own, scope) = &mut self.split();
        if !own.reverts.claim_announcement() && own.presence.is_loaded() {
            own.usage.forget_totals();
            own.questions.withdraw(scope);
            self.resync();
        }
    }
}
