//! Filling in turns that a transcript holds as summaries.

use std::collections::HashMap;
use std::sync::Arc;

use super::Conversation;
use crate::engine::context::Whole;
use crate::engine::not_found;
use crate::engine::parts::StoredTurns;
use crate::model::*;
use crate::protocol::{Item, WireTurn};
use crate::replica::kept;

impl Conversation<'_> {
    /// Shows that these turns are being read. `end_details` must follow.
    pub fn begin_details(&mut self, turns: &[Id]) {
        self.publish_details(turns, StoredTurns::default(), |turn| {
            (turn.details_loading, turn.details_error) = (Some(true), Some(None));
        });
    }

    /// Makes the messages of a turn that is held from all of its items.
    pub fn read_details(&mut self, turn: &Id, items: Vec<Item>) -> Result<StoredTurns> {
        let gone = || not_found(format!("turn {turn} was deleted or forgotten while it was loading"));
        let held = self.state().turn(turn).ok_or_else(gone)?;
        Ok(self.read_turns(vec![WireTurn::with_items(held, items)], false, None))
    }

    /// Publishes what was `read` of the turns. `failure` names the turn at which reading stopped.
    pub fn end_details(&mut self, turns: &[Id], read: StoredTurns, failure: Option<(&Id, &Error)>) {
        if !self.engine.cx.link.is_closed() {
            self.publish_details(turns, read, |turn| {
                let error = failure.filter(|(failed, _)| **failed == turn.id).map(|(_, error)| error.message.clone());
                (turn.details_loading, turn.details_error) = (Some(false), Some(error));
            });
        }
    }

    /// Applies `mark` to those of the turns that are still summaries, and puts in the messages that were read of them.
    fn publish_details(&mut self, ids: &[Id], read: StoredTurns, mark: impl Fn(&mut Turn)) {
        let (state, view) = (self.state(), self.view());
        let mut answered = view.answered_client_request_ids.clone();
        answered.extend(read.answered().iter().filter(|id| !view.answered_client_request_ids.contains(id)).cloned());
        let mut filled: HashMap<Id, Vec<Arc<Message>>> = read.into_messages(state).collect();
        filled.retain(|id, _| state.turn(id).is_some_and(|turn| turn.is_summary()));
        let mut turns = view.turns.clone();
        for place in ids.iter().filter_map(|id| state.turn_index(id)).filter(|place| view.turns[*place].is_summary()) {
            let turn = Arc::make_mut(&mut turns[place]);
            mark(turn);
            if filled.contains_key(&turn.id) {
                turn.items_view = Some(HistoryItemsView::Full);
            }
        }
        if turns == view.turns {
            return;
        }

        let (mut messages, mut new, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for (source, message) in view.messages.iter().enumerate() {
            match message.turn_id.as_ref().and_then(|turn| filled.get_mut(turn)) {
                Some(whole) => {
                    new.extend(whole.iter().cloned());
                    messages.append(whole);
                }
                None => {
                    kept::push(&mut runs, KeptRun { index: messages.len(), source, count: 1 });
                    messages.push(message.clone());
                }
            }
        }
        let state = Some(ReplacedState {
            active_turn_id: view.active_turn_id.clone(),
            answered_client_request_ids: answered,
            busy: view.busy,
            context_usage: view.context_usage.clone(),
            error: view.error.clone(),
            execution_plan: view.execution_plan.clone(),
            history_loading: view.history_loading,
            history_state: view.history_state,
            turn_git_diff: view.turn_git_diff.clone(),
            turn_ids: view.turn_ids.clone(),
            turns,
        });
        let (reason, thread_status) = (HistoryReason::Details, view.thread_status.clone());
        self.find_images_in_stored(&new);
        let compact = HistoryReplaced { reason, messages: new, thread_status, state, kept: kept::if_any(runs) };
        let whole = HistoryReplaced { messages, kept: None, ..compact.clone() };
        let [compact, whole] = [compact, whole].map(|replaced| Payload::ConversationHistoryReplaced(replaced.into()));
        self.scope().emit_compact(None, compact, Whole::Payload(whole), 0);
    }
}
