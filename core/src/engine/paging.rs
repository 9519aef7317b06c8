//! Older pages of history, and the state that says how much is loaded.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;
use tokio::sync::oneshot;

use super::history::{Page, Turns, page_params};
use super::{Engine, Pending, id_at, unreadable};
use crate::model::*;

pub(crate) const PAGE_TURNS: u32 = 25;
const BATCH_MESSAGES: usize = 25;

#[derive(Default)]
pub(super) struct Paging {
    /// Where the next older page is.
    pub cursor: Option<String>,
    used_cursors: HashSet<String>,
    callers: Vec<oneshot::Sender<Result<HistoryPage>>>,
}

impl Engine {
    pub(super) fn history_state(&self, id: &Id) -> HistoryStateChanged {
        let Snapshot { history_loading, history_state, error, .. } = self.view(id);
        HistoryStateChanged { history_loading: *history_loading, history_state: *history_state, error: error.clone() }
    }

    pub fn update_history_state(&mut self, id: &Id, change: impl FnOnce(&mut HistoryStateChanged)) {
        let mut state = self.history_state(id);
        state.history_state.loading_strategy = self.loading_strategy(id);
        change(&mut state);
        if state != self.history_state(id) {
            self.with_origin(Origin::Lifecycle, |it| {
                it.emit(id, Payload::ConversationHistoryStateChanged(state.into()))
            });
        }
    }

    /// Says so if another event has moved the paging fields, for hosts that watch this one alone.
    pub(super) fn announce_history_state(&mut self, id: &Id, before: &HistoryStateChanged) {
        let state = self.history_state(id);
        if (state.history_loading, state.history_state) != (before.history_loading, before.history_state) {
            self.with_origin(Origin::Lifecycle, |it| {
                it.emit(id, Payload::ConversationHistoryStateChanged(state.into()))
            });
        }
    }

    fn loading_strategy(&self, id: &Id) -> LoadingStrategy {
        let own = self.threads.get(id).and_then(|thread| thread.host.loading_strategy);
        own.or(self.options.loading_strategy).unwrap_or_default()
    }

    pub fn take_load_options(&mut self, id: &Id, options: LoadOptions) {
        self.thread(id).host = self.host_options(id).with(options);
        self.update_history_state(id, |_| {});
        self.continue_eagerly(id);
    }

    /// Starts paging anew from `cursor`. A page in flight is dropped, and its callers get no messages.
    pub(super) fn restart_paging(&mut self, id: &Id, cursor: Option<String>) -> HistoryState {
        let (epoch, has_older) = (self.next_epoch(), cursor.is_some());
        self.settle_page(id, Ok(HistoryPage { conversation_id: id.clone(), messages: Vec::new(), has_older }));
        let thread = self.thread(id);
        (thread.epoch, thread.paging) = (epoch, Paging { cursor, ..Paging::default() });
        let loading_strategy = self.loading_strategy(id);
        HistoryState { loading_strategy, has_older, loading_older: false, fully_loaded: !has_older }
    }

    pub fn load_older(&mut self, id: &Id) -> Result<Pending<HistoryPage>> {
        self.check_loaded(id)?;
        let (settle, pending) = Pending::channel();
        let paging = &mut self.thread(id).paging;
        paging.callers.push(settle);
        if paging.cursor.is_none() {
            self.settle_page(
                id,
                Ok(HistoryPage { conversation_id: id.clone(), messages: Vec::new(), has_older: false }),
            );
        } else if paging.callers.len() == 1 {
            self.update_history_state(id, |state| (state.history_state.loading_older, state.error) = (true, None));
            self.with_origin(Origin::Lifecycle, |engine| engine.request_page(id));
        }
        Ok(pending)
    }

    pub fn continue_eagerly(&mut self, id: &Id) {
        if self.loading_strategy(id) == LoadingStrategy::Eager && self.view(id).history_state.has_older {
            drop(self.load_older(id));
        }
    }

    fn request_page(&mut self, id: &Id) {
        let thread = self.thread(id);
        let (epoch, params, id) =
            (thread.epoch, page_params(id, thread.paging.cursor.as_deref(), PAGE_TURNS), id.clone());
        let then = move |engine: &mut Engine, response: Result<Json>| {
            if engine.threads.get(&id).is_some_and(|thread| thread.epoch == epoch)
                && let Err(error) = response.and_then(Page::read).and_then(|page| engine.take_page(&id, page))
            {
                let message = Some(error.message.clone());
                engine.update_history_state(&id, |state| {
                    (state.history_state.loading_older, state.error) = (false, message)
                });
                engine.settle_page(&id, Err(error));
            }
        };
        self.submit("thread/turns/list", params, Box::new(then));
    }

    fn take_page(&mut self, id: &Id, page: Page) -> Result<()> {
        let Paging { cursor, used_cursors, .. } = &mut self.thread(id).paging;
        if page.next_cursor.as_ref().is_some_and(|next| Some(next) == cursor.as_ref() || used_cursors.contains(next)) {
            return Err(unreadable("thread/turns/list", "its cursor leads back to an earlier page"));
        }
        let has_older = page.next_cursor.is_some();
        used_cursors.extend(std::mem::replace(cursor, page.next_cursor));
        let read = self.project_older(id, page.turns);
        let messages = self.prepend(id, &read, Some(has_older));
        if messages.is_empty() && has_older {
            self.request_page(id);
        } else {
            self.update_history_state(id, |state| state.history_state.loading_older = false);
            self.settle_page(id, Ok(HistoryPage { conversation_id: id.clone(), messages, has_older }));
            self.continue_eagerly(id);
        }
        Ok(())
    }

    pub(super) fn settle_page(&mut self, id: &Id, result: Result<HistoryPage>) {
        self.thread(id).paging.callers.drain(..).for_each(|settle| drop(settle.send(result.clone())));
    }

    fn project_older(&mut self, id: &Id, mut turns: Vec<Json>) -> Turns {
        let state = self.state(id);
        let is_held = |turn: &Json, key| id_at(turn, key).is_some_and(|turn| state.turn(&turn).is_some());
        turns.retain(|turn| !is_held(turn, "id"));
        // A page can end between a review and the stray turn before it. Naming the review lets the two be folded.
        let review = turns.last().filter(|turn| is_held(turn, "rootTurnId")).map(|stray| stray["rootTurnId"].clone());
        turns.extend(review.map(|review| json!({ "id": review, "status": "completed", "items": [] })));
        self.project_turns(id, &turns, false, None)
    }

    /// Puts in front the turns that come before those held, and returns their messages.
    pub fn prepend(&mut self, id: &Id, read: &Turns, has_older: Option<bool>) -> Vec<Arc<Message>> {
        let state = self.state(id);
        let first_held = read.list.iter().position(|(turn, _)| state.turn(&turn.id).is_some());
        let (new, held) = read.list.split_at(first_held.unwrap_or(read.list.len()));
        let new_turns: Vec<Arc<Turn>> = new.iter().map(|(turn, _)| turn.clone()).collect();
        // A review may still lack the prompt that its stray turn holds.
        let review = held.first().filter(|(turn, _)| {
            state.turn_index(&turn.id) == Some(0) && state.messages_in_turn(&turn.id).all(|it| it.role != Role::User)
        });
        let messages = new.iter().chain(review).flat_map(|(_, messages)| messages);
        let messages: Vec<_> = messages.filter(|message| state.message(&message.id).is_none()).cloned().collect();
        if !messages.is_empty() {
            let count = (state.snapshot.turns.len() + new_turns.len()) as u64;
            self.update_summary(id, |summary| summary.turn_count = count);
        }
        if let Some(has_older) = has_older {
            self.update_history_state(id, |state| {
                (state.history_state.has_older, state.history_state.fully_loaded) = (has_older, !has_older);
            });
        }

        let place = |message: &Message| new_turns.iter().position(|turn| Some(&turn.id) == message.turn_id.as_ref());
        let mut end = new_turns.len();
        for (batch, later) in messages.rchunks(BATCH_MESSAGES).zip(1..) {
            // A batch carries its messages' turns, and any turns with no message between it and the later batch.
            let is_oldest = later * BATCH_MESSAGES >= messages.len();
            let start = if is_oldest { 0 } else { place(&batch[0]).unwrap_or(end) };
            let turns =
                new_turns[start..end.max(batch.last().and_then(|last| place(last)).map_or(0, |it| it + 1))].to_vec();
            end = start;
            let Snapshot { history_loading, history_state, .. } = *self.view(id);
            let turn_ids = turns.iter().map(|turn| turn.id.clone()).collect();
            let state = Some(PrependedState { history_loading, history_state, turn_ids, turns });
            let prepended =
                Payload::ConversationHistoryPrepended(HistoryPrepended { messages: batch.to_vec(), state }.into());
            self.with_origin(Origin::Lifecycle, |engine| engine.emit(id, prepended));
        }
        messages
    }

    /// Changes whenever the transcript is replaced.
    pub fn transcript_epoch(&self, id: &Id) -> Result<u64> {
        self.check_loaded(id).map(|()| self.threads[id].epoch)
    }
}
