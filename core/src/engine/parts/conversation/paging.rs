//! Older pages of history, and the state that says how much is loaded.

use std::collections::HashSet;
use std::sync::Arc;

use super::StoredTurns;
use crate::engine::context::{Pending, Scope, Settle};
use crate::engine::parts::transcript::find_images;
use crate::model::*;
use crate::protocol::{ListTurns, Page, WireTurn, unreadable};

pub(crate) const PAGE_TURNS: u32 = 25;
const BATCH_MESSAGES: usize = 25;
/// A response holds all content in full, and takes several times its size to read.
const TURNS_PER_REQUEST_BY_REFERENCE: u32 = 5;

/// How a conversation's stored turns are loaded.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub strategy: LoadingStrategy,
    pub view: HistoryItemsView,
    pub by_reference: bool,
}

impl Reading {
    /// How many turns to ask for at once, of the number `wanted`.
    pub fn turns_per_request(self, wanted: u32) -> u32 {
        if self.by_reference { wanted.min(TURNS_PER_REQUEST_BY_REFERENCE) } else { wanted }
    }

    fn shown_view(self) -> Option<HistoryItemsView> {
        Some(self.view).filter(|view| *view != HistoryItemsView::Full)
    }
}

#[derive(Default)]
pub(crate) struct Paging {
    /// Changes when the transcript is replaced, so that a page asked for earlier is not added to the new one.
    epoch: u64,
    /// Where the next older page is.
    cursor: Option<String>,
    used_cursors: HashSet<String>,
    callers: Vec<Settle<HistoryPage>>,
    /// How many turns have been asked for on their behalf, and the messages that those added.
    asked_turns: u32,
    added: Vec<Arc<Message>>,
}

impl Paging {
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn cursor(&self) -> Option<String> {
        self.cursor.clone()
    }

    pub fn settle(&mut self, result: Result<HistoryPage>) {
        (self.asked_turns, self.added) = (0, Vec::new());
        self.callers.drain(..).for_each(|caller| caller.send(result.clone()));
    }
}

/// Loads one conversation's pages.
pub(crate) struct Pager<'a> {
    own: &'a mut Paging,
    scope: Scope<'a>,
    reading: Reading,
}

impl<'a> Pager<'a> {
    pub fn new(own: &'a mut Paging, scope: Scope<'a>, reading: Reading) -> Self {
        Self { own, scope, reading }
    }

    pub fn state(&self) -> HistoryStateChanged {
        let Snapshot { history_loading, history_state, error, .. } = self.scope.view();
        HistoryStateChanged { history_loading: *history_loading, history_state: *history_state, error: error.clone() }
    }

    pub fn update_state(&mut self, change: impl FnOnce(&mut HistoryStateChanged)) {
        let mut state = self.state();
        state.history_state.loading_strategy = self.reading.strategy;
        state.history_state.items_view = self.reading.shown_view();
        change(&mut state);
        if state != self.state() {
            self.publish_state(state);
        }
    }

    /// Says so if another event has moved the paging fields, for hosts that watch this event alone.
    pub fn announce_state(&mut self, before: &HistoryStateChanged) {
        let state = self.state();
        if (state.history_loading, state.history_state) != (before.history_loading, before.history_state) {
            self.publish_state(state);
        }
    }

    fn publish_state(&mut self, state: HistoryStateChanged) {
        self.scope
            .with_origin(Origin::Lifecycle, |scope| scope.emit(Payload::ConversationHistoryStateChanged(state.into())));
    }

    fn settle(&mut self, messages: Vec<Arc<Message>>, has_older: bool) {
        self.own.settle(Ok(HistoryPage { conversation_id: self.scope.id.clone(), messages, has_older }));
    }

    /// Starts paging anew from `cursor`. A page in flight is dropped, and its callers get no messages.
    pub fn restart(&mut self, cursor: Option<String>) -> HistoryState {
        let (epoch, has_older) = (self.scope.cx.next_epoch(), cursor.is_some());
        self.settle(Vec::new(), has_older);
        *self.own = Paging { epoch, cursor, ..Paging::default() };
        let (loading_strategy, items_view) = (self.reading.strategy, self.reading.shown_view());
        HistoryState { loading_strategy, has_older, loading_older: false, fully_loaded: !has_older, items_view }
    }

    /// Whether the next page should be loaded with no call for it.
    pub fn wants_more(&self) -> bool {
        self.reading.strategy == LoadingStrategy::Eager && self.scope.view().history_state.has_older
    }

    pub fn load_older(&mut self) -> Pending<HistoryPage> {
        let (caller, pending) = Pending::channel();
        self.own.callers.push(caller);
        if self.own.cursor.is_none() {
            self.settle(Vec::new(), false);
        } else if self.own.callers.len() == 1 {
            self.update_state(|state| (state.history_state.loading_older, state.error) = (true, None));
            self.request_page();
        }
        pending
    }

    fn request_page(&mut self) {
        let (epoch, id, view) = (self.own.epoch, self.scope.id.clone(), self.reading.view);
        let limit = self.reading.turns_per_request(PAGE_TURNS);
        self.own.asked_turns = self.own.asked_turns.saturating_add(limit);
        let request = ListTurns::newest_first(&id, self.own.cursor.clone(), limit, view.into());
        self.scope.with_origin(Origin::Lifecycle, |scope| {
            scope.cx.submit(request, move |engine, response| {
                engine.conversation(&id).on_older_page(epoch, response.and_then(|page| Page::read_as(page, view)));
            });
        });
    }

    /// Returns whether the callers got their messages.
    pub fn take_page(&mut self, page: Result<Page>) -> bool {
        page.and_then(|page| self.add_page(page)).unwrap_or_else(|error| {
            let message = Some(error.message.clone());
            self.update_state(|state| (state.history_state.loading_older, state.error) = (false, message));
            self.own.settle(Err(error));
            false
        })
    }

    fn add_page(&mut self, page: Page) -> Result<bool> {
        if self.reading.view == HistoryItemsView::Full && page.turns.iter().any(WireTurn::is_summary) {
            // The host has asked for full turns since this page was requested.
            self.request_page();
            return Ok(false);
        }
        let Paging { cursor, used_cursors, .. } = self.own;
        if page.next_cursor.as_ref().is_some_and(|next| Some(next) == cursor.as_ref() || used_cursors.contains(next)) {
            return Err(unreadable(ListTurns::METHOD, "its cursor leads back to an earlier page"));
        }
        let has_older = page.next_cursor.is_some();
        used_cursors.extend(std::mem::replace(cursor, page.next_cursor));
        let read = self.read_older(page.turns);
        let older = Older::of(&mut self.scope, &read);
        self.update_state(|state| {
            (state.history_state.has_older, state.history_state.fully_loaded) = (has_older, !has_older);
        });
        older.publish(&mut self.scope);
        self.own.added.splice(0..0, older.messages);
        if has_older && (self.own.added.is_empty() || self.own.asked_turns < PAGE_TURNS) {
            self.request_page();
            return Ok(false);
        }
        self.update_state(|state| state.history_state.loading_older = false);
        let added = std::mem::take(&mut self.own.added);
        self.settle(added, has_older);
        Ok(true)
    }

    fn read_older(&mut self, mut turns: Vec<WireTurn>) -> StoredTurns {
        let state = self.scope.state();
        let is_held = |turn: &Id| state.turn(turn).is_some();
        turns.retain(|turn| !turn.id.as_ref().is_some_and(is_held));
        // A page can end between a review and the stray turn before it. Naming the review lets the two be folded.
        let review = turns.last().and_then(|stray| stray.root_turn_id.clone()).filter(is_held);
        turns.extend(review.map(WireTurn::completed));
        StoredTurns::read(&mut self.scope, turns, false, None, self.reading)
    }
}

/// Puts in front the turns that come before those held.
pub(crate) fn prepend(scope: &mut Scope<'_>, read: &StoredTurns) {
    Older::of(scope, read).publish(scope);
}

/// What stored turns add in front of the transcript.
struct Older {
    turns: Vec<Arc<Turn>>,
    messages: Vec<Arc<Message>>,
}

impl Older {
    /// Also counts the turns in the summary.
    fn of(scope: &mut Scope<'_>, read: &StoredTurns) -> Self {
        let (state, list) = (scope.state(), read.list());
        let first_held = list.iter().position(|(turn, _)| state.turn(&turn.id).is_some());
        let (new, held) = list.split_at(first_held.unwrap_or(list.len()));
        let turns: Vec<Arc<Turn>> = new.iter().map(|(turn, _)| turn.clone()).collect();
        // A review may still lack the prompt that its stray turn holds.
        let review = held.first().filter(|(turn, _)| {
            state.turn_index(&turn.id) == Some(0) && state.messages_in_turn(&turn.id).all(|it| it.role != Role::User)
        });
        let messages = new.iter().chain(review).flat_map(|(_, messages)| messages);
        let messages: Vec<_> = messages.filter(|message| state.message(&message.id).is_none()).cloned().collect();
        if !messages.is_empty() {
            let count = (state.snapshot.turns.len() + turns.len()) as u64;
            scope.update_summary(|summary| summary.turn_count = count);
        }
        Self { turns, messages }
    }

    fn publish(&self, scope: &mut Scope<'_>) {
        let place = |message: &Message| self.turns.iter().position(|turn| Some(&turn.id) == message.turn_id.as_ref());
        let mut end = self.turns.len();
        for (batch, later) in self.messages.rchunks(BATCH_MESSAGES).zip(1..) {
            // A batch carries its messages' turns, and any turns with no message between it and the later batch.
            let is_oldest = later * BATCH_MESSAGES >= self.messages.len();
            let start = if is_oldest { 0 } else { place(&batch[0]).unwrap_or(end) };
            let turns =
                self.turns[start..end.max(batch.last().and_then(|last| place(last)).map_or(0, |it| it + 1))].to_vec();
            end = start;
            let Snapshot { history_loading, history_state, .. } = *scope.view();
            let turn_ids = turns.iter().map(|turn| turn.id.clone()).collect();
            let state = Some(PrependedState { history_loading, history_state, turn_ids, turns });
            let images = find_images(scope, batch, |_, _| true);
            scope.cx.jobs.extend(images);
            let prepended = HistoryPrepended { messages: batch.to_vec(), state };
            scope.with_origin(Origin::Lifecycle, |scope| {
                scope.emit(Payload::ConversationHistoryPrepended(prepended.into()))
            });
        }
    }
}
