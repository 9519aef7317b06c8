//! Replacing a transcript: with turns read from the server, or with fewer after a revert.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::json;

use super::thread::OpenTurn;
use super::{Engine, Pending, compact, invalid_state, not_found, text_at, unreadable};
use crate::model::*;
use crate::project;
use crate::replica::State;
use crate::replica::shapes::{UNCONFIRMED, item_of};

#[derive(Default)]
pub(crate) struct Page {
    /// Oldest first.
    pub turns: Vec<Json>,
    /// Where the turns before these are.
    pub next_cursor: Option<String>,
}

impl Page {
    pub fn read(mut response: Json) -> Result<Self> {
        let Some(Json::Array(mut turns)) = response.get_mut("data").map(Json::take) else {
            return Err(unreadable("thread/turns/list", "it has no list of turns"));
        };
        turns.reverse();
        Ok(Self { turns, next_cursor: text_at(&response, "nextCursor") })
    }
}

pub(crate) fn page_params(id: &Id, cursor: Option<&str>, limit: u32) -> Json {
    compact(json!({ "threadId": id, "cursor": cursor, "limit": limit, "sortDirection": "desc", "itemsView": "full" }))
}

type TurnWithMessages = (Arc<Turn>, Vec<Arc<Message>>);

/// Stored turns in the form of a transcript, which is much smaller than their JSON.
#[derive(Default)]
pub(crate) struct Turns {
    /// Oldest first.
    pub(super) list: Vec<TurnWithMessages>,
    /// The async questions that they answer.
    answered: Vec<Id>,
}

impl Turns {
    /// Puts older turns in front. A turn that both have is taken from `older`, which saw the rest of it.
    pub fn prepend(&mut self, mut older: Self) {
        let repeated = self.list.first().zip(older.list.last()).is_some_and(|(own, other)| own.0.id == other.0.id);
        older.list.extend(self.list.drain(..).skip(repeated.into()));
        older.answered.append(&mut self.answered);
        *self = older;
    }
}

impl Engine {
    pub fn begin_reading(&mut self, id: &Id) {
        self.thread(id).reads_in_flight += 1;
    }

    pub fn end_reading(&mut self, id: &Id) {
        if let Some(thread) = self.threads.get_mut(id) {
            thread.reads_in_flight = thread.reads_in_flight.saturating_sub(1);
            if thread.reads_in_flight == 0 {
                thread.seen_while_reading.clear();
            }
        }
    }

    /// Reads stored turns, oldest first. `is_latest` says that no turn follows them, and `began` is when the
    /// conversation did, if its summary is not in the list yet.
    pub fn project_turns(&mut self, id: &Id, turns: &[Json], is_latest: bool, began: Option<Timestamp>) -> Turns {
        let is_active = is_latest && self.threads.get(id).is_some_and(|thread| thread.running);
        let began = began.or_else(|| self.summary(id).map(|summary| summary.created_at));
        let transcript = project::history(id, turns, is_active, began);
        transcript.unknown_item_types.iter().for_each(|kind| self.unknown_item(kind));
        let mut messages: HashMap<Option<Id>, Vec<Arc<Message>>> = HashMap::new();
        for message in transcript.messages {
            let held = self.state(id).message(&message.id).filter(|held| ***held == message).cloned();
            messages.entry(message.turn_id.clone()).or_default().push(held.unwrap_or_else(|| message.into()));
        }
        let list = transcript.turns.into_iter().map(|turn| {
            let messages = messages.remove(&Some(turn.id.clone())).unwrap_or_default();
            (Arc::new(turn), messages)
        });
        Turns { list: list.collect(), answered: transcript.answered }
    }

    /// Publishes the latest turns as the transcript, together with older ones already held and whatever is live.
    pub fn replace_history(
        &mut self,
        id: &Id,
        reason: HistoryReason,
        page: Page,
        summary: Option<ConversationSummary>,
        status: Option<ThreadStatus>,
    ) {
        self.confirm_cut_turns(id, &page.turns);
        let read = self.project_turns(id, &page.turns, true, summary.as_ref().map(|summary| summary.created_at));
        let was_loaded = std::mem::replace(&mut self.thread(id).loaded, true);
        self.replace_turns(id, reason, (read, page.next_cursor), summary, status, was_loaded);
    }

    /// Publishes every stored turn as the transcript. The conversation need not be loaded, and is not by this.
    pub fn replace_whole_history(&mut self, id: &Id, read: Turns, summary: ConversationSummary) {
        // Reading an archived conversation must not put it back in the list.
        let summary = Some(summary).filter(|_| self.is_loaded(id) || self.summary(id).is_some());
        self.replace_turns(id, HistoryReason::Resync, (read, None), summary, None, self.is_loaded(id));
    }

    fn replace_turns(
        &mut self,
        id: &Id,
        reason: HistoryReason,
        (Turns { list: read, answered }, next_cursor): (Turns, Option<String>),
        summary: Option<ConversationSummary>,
        status: Option<ThreadStatus>,
        keeps_error: bool,
    ) {
        let thread = self.thread(id);
        let (is_active, was_held) = (thread.running, thread.held);
        let first_held = read.first().and_then(|(turn, _)| self.state(id).turn_index(&turn.id));
        let older_kept = first_held.filter(|_| was_held && next_cursor.is_some()).unwrap_or(0);
        let turns = self.merge_with_held(id, older_kept, read);

        let running = turns.last().filter(|(turn, _)| is_active && turn.status == TurnStatus::InProgress);
        let active_turn_id = running.map(|(turn, _)| turn.id.clone());
        let plan_mode = self.view(id).plan_mode;
        if let Some(turn) = active_turn_id.as_ref().filter(|turn| self.open_turn(id, turn).is_none()) {
            self.thread(id).open_turns.push(OpenTurn { id: turn.clone(), plan_mode, ..OpenTurn::default() });
        }
        let cursor = if older_kept > 0 { self.thread(id).paging.cursor.clone() } else { next_cursor };
        let history_state = self.restart_paging(id, cursor);
        let thread = self.thread(id);
        (thread.held, thread.forgotten) = (true, false);

        let mut state = ReplacedState { active_turn_id, history_state, ..self.replaced_state(id) };
        state.busy |= is_active;
        state.error = state.error.filter(|_| keeps_error);
        let new_answers: Vec<Id> =
            answered.into_iter().filter(|it| !state.answered_client_request_ids.contains(it)).collect();
        state.answered_client_request_ids.extend(new_answers);
        let turn_count = turns.len() as u64;
        match summary {
            Some(summary) if reason != HistoryReason::Fork => {
                let reason =
                    if reason == HistoryReason::Resync { SummaryReason::Updated } else { SummaryReason::Resumed };
                self.take_counted_summary(summary, turn_count, reason);
            }
            _ => self.update_summary(id, |summary| summary.turn_count = turn_count),
        }
        let status = status.or_else(|| self.view(id).thread_status.clone());
        self.publish_history(id, reason, turns, status, state);
        if !is_active {
            self.expect_outcomes(id);
        }
    }

    /// A turn that was running when the link dropped gets its `turn.completed` once the server says how it ended.
    pub(super) fn confirm_cut_turns(&mut self, id: &Id, turns: &[Json]) {
        for turn in turns.iter().filter_map(project::turn).filter(|turn| turn.status != TurnStatus::InProgress) {
            let is_running = self.state(id).turn(&turn.id).is_some_and(|held| held.status == TurnStatus::InProgress);
            if is_running && self.open_turn(id, &turn.id).is_none() {
                self.with_origin(Origin::Lifecycle, |engine| engine.publish_outcome(id, turn));
            }
        }
    }

    fn held_turn(&self, id: &Id, turn: &Arc<Turn>) -> TurnWithMessages {
        (turn.clone(), self.state(id).messages_in_turn(&turn.id).cloned().collect())
    }

    fn merge_with_held(&self, id: &Id, older_kept: usize, read: Vec<TurnWithMessages>) -> Vec<TurnWithMessages> {
        let (state, thread) = (self.state(id), &self.threads[id]);
        let open = thread.open_turns.iter().map(|open| &open.id);
        // A question read from history cannot be answered, so a turn with a pending one stays as it is too.
        let asking = state.snapshot.client_requests.iter().filter_map(ClientRequest::turn_id);
        let mut live: HashSet<&Id> = open.chain(&thread.seen_while_reading).chain(asking).collect();
        let (older, newer) = state.snapshot.turns.split_at(older_kept);
        let mut turns: Vec<_> = older.iter().map(|turn| self.held_turn(id, turn)).collect();
        for (turn, messages) in read {
            turns.push(match state.turn(&turn.id) {
                Some(held) if live.remove(&turn.id) => (held.clone(), overlay(messages, self.held_turn(id, held).1)),
                Some(held) => {
                    let turn = Turn { execution_usage: held.execution_usage.clone(), ..Turn::clone(&turn) };
                    (turn.into(), messages.into_iter().map(|message| as_sent(state, message)).collect())
                }
                None => (turn, messages),
            });
        }
        turns.extend(newer.iter().filter(|turn| live.contains(&turn.id)).map(|turn| self.held_turn(id, turn)));
        turns
    }

    /// The fields that go with a transcript as they are now, less its turns.
    pub(super) fn replaced_state(&self, id: &Id) -> ReplacedState {
        let view = self.view(id);
        ReplacedState {
            answered_client_request_ids: view.answered_client_request_ids.clone(),
            busy: view.busy,
            context_usage: view.context_usage.clone(),
            error: view.error.clone(),
            execution_plan: view.execution_plan.clone(),
            turn_git_diff: view.turn_git_diff.clone(),
            ..ReplacedState::default()
        }
    }

    fn publish_history(
        &mut self,
        id: &Id,
        reason: HistoryReason,
        turns: Vec<TurnWithMessages>,
        thread_status: Option<ThreadStatus>,
        mut state: ReplacedState,
    ) {
        // Prompts that no turn has taken stay after the last turn before them that is still here.
        let kept: HashSet<&Id> = turns.iter().map(|(turn, _)| &turn.id).collect();
        let taken: HashSet<&Id> = turns.iter().flat_map(|(_, messages)| messages).map(|message| &message.id).collect();
        let (mut turnless, mut after) = (HashMap::<Option<&Id>, Vec<Arc<Message>>>::new(), None);
        let is_in_doubt = |message: &Message| {
            reason != HistoryReason::Rollback && self.threads[id].unconfirmed.contains(&message.id) && !taken.contains(&message.id)
        };
        let mut missing = Vec::new();
        for message in &self.view(id).messages {
            match &message.turn_id {
                // The server lost it with its turn, or stored the turn without it.
                Some(_) if is_in_doubt(message) => {
                    missing.push(message.id.clone());
                    turnless.entry(after).or_default().push(without_turn(message).into());
                }
                Some(turn) if kept.contains(turn) => after = Some(turn),
                None if !taken.contains(&message.id) => turnless.entry(after).or_default().push(message.clone()),
                _ => {}
            }
        }
        let mut messages = turnless.remove(&None).unwrap_or_default();
        for (turn, own) in &turns {
            messages.extend(own.iter().cloned().chain(turnless.remove(&Some(&turn.id)).into_iter().flatten()));
        }
        state.execution_plan = state.execution_plan.filter(|plan| kept.contains(&plan.turn_id));
        state.turn_ids = turns.iter().map(|(turn, _)| turn.id.clone()).collect();
        state.turns = turns.iter().map(|(turn, _)| turn.clone()).collect();

        let before = self.history_state(id);
        let replaced = HistoryReplaced { reason, messages, thread_status, state: Some(state) };
        self.emit(id, Payload::ConversationHistoryReplaced(replaced.into()));
        self.announce_history_state(id, &before);
        self.settle_unconfirmed(id, &missing);
        self.thread(id).last_activity = None;
        self.update_activity(id, |_| {});
    }

    pub(super) fn is_reverting(&self, id: &Id) -> bool {
        self.threads.get(id).is_some_and(|thread| thread.reverting)
    }

    /// Checks that a turn can be deleted. The caller has loaded every page if it is not among those held.
    pub fn check_revert(&self, id: &Id, turn: &Id) -> Result<()> {
        self.check_free(id)?;
        if !self.threads[id].can_revert {
            return Err(invalid_state("this conversation is stored in an older format, whose turns cannot be deleted"));
        }
        self.state(id).turn(turn).map(drop).ok_or_else(|| not_found(format!("the conversation has no turn {turn}")))
    }

    /// Deletes a turn and all later ones. `then` runs before the queue gets its go.
    pub fn revert<T: Send + 'static>(
        &mut self,
        id: &Id,
        turn: &Id,
        then: impl FnOnce(&mut Engine) -> Result<T> + Send + 'static,
    ) -> Result<Pending<T>> {
        self.check_revert(id, turn)?;
        let thread = self.thread(id);
        (thread.reverting, thread.own_reverts) = (true, thread.own_reverts + 1);
        let (params, id, turn) = (json!({ "threadId": id, "beforeTurnId": turn }), id.clone(), turn.clone());
        Ok(self.request("thread/revert", params, move |engine, response| {
            if let Some(thread) = engine.threads.get_mut(&id) {
                thread.reverting = false;
                thread.own_reverts = thread.own_reverts.saturating_sub(response.is_err().into());
            }
            let result = response.and_then(|response| {
                engine.check_loaded(&id)?;
                engine.drop_turns_from(&id, &turn, text_at(&response, "turnsBackwardsCursor"));
                then(engine)
            });
            if engine.is_loaded(&id) {
                engine.continue_eagerly(&id);
                engine.drain_queue(&id);
            }
            result
        }))
    }

    fn drop_turns_from(&mut self, id: &Id, turn: &Id, cursor: Option<String>) {
        let view = self.view(id);
        let (kept, dropped) = view.turns.split_at(self.state(id).turn_index(turn).unwrap_or(view.turns.len()));
        let turns: Vec<_> = kept.iter().map(|turn| self.held_turn(id, turn)).collect();
        let (dropped, had_older) = (dropped.to_vec(), view.history_state.has_older);
        self.withdraw_async_questions(id);
        let thread = self.thread(id);
        thread.token_totals = None;
        dropped.iter().for_each(|turn| thread.note_ended(&turn.id));
        // A turn whose end is still to be reported would come back with the report.
        let unreported = thread.open_turns.extract_if(.., |open| dropped.iter().any(|turn| turn.id == open.id));
        unreported.flat_map(|open| open.tickets).for_each(|ticket| ticket.fail(&not_found("the turn was deleted")));
        self.stop_expecting_outcomes(id);
        let history_state = self.restart_paging(id, cursor.filter(|_| had_older));
        let state =
            ReplacedState { history_state, execution_plan: self.view(id).execution_plan.clone(), ..Default::default() };
        self.update_summary(id, |summary| {
            (summary.turn_count, summary.status) = (turns.len() as u64, SummaryStatus::Idle)
        });
        self.publish_history(id, HistoryReason::Rollback, turns, Some(ThreadStatus::Idle), state);
    }

    pub(super) fn on_reverted(&mut self, id: &Id, _: &Json) {
        let thread = self.thread(id);
        if thread.own_reverts > 0 {
            thread.own_reverts -= 1;
        } else if thread.loaded {
            thread.token_totals = None;
            self.withdraw_async_questions(id);
            self.resync(id);
        }
    }
}

fn without_turn(prompt: &Message) -> Message {
    let mut prompt = Message { turn_id: None, kind: None, ..prompt.clone() };
    prompt.metadata.get_or_insert_default().shift_remove("turnId");
    prompt
}

/// A prompt that was sent from here keeps its attachments' names and previews, which the server does not store.
fn as_sent(state: &State, stored: Arc<Message>) -> Arc<Message> {
    let has = |held: &Message, key: &str| held.metadata.as_ref().is_some_and(|it| it.contains_key(key));
    let held = state.message(&stored.id).filter(|held| has(held, "attachments") && !has(held, UNCONFIRMED));
    held.filter(|held| held.turn_id == stored.turn_id).cloned().unwrap_or(stored)
}

/// A turn's stored messages with its live ones laid over them. A client that joined late has some of each.
fn overlay(stored: Vec<Arc<Message>>, mut live: Vec<Arc<Message>>) -> Vec<Arc<Message>> {
    let live_items: HashSet<Id> = live.iter().flat_map(|message| &message.parts).filter_map(item_of).cloned().collect();
    let mut messages = Vec::new();
    for message in stored {
        let Some(place) = live.iter().position(|other| other.id == message.id) else {
            messages.push(message);
            continue;
        };
        messages.extend(live.drain(..place));
        let mut newer = live.remove(0);
        let missed = message.parts.iter().filter(|part| item_of(part).is_some_and(|item| !live_items.contains(item)));
        if missed.clone().next().is_some() {
            Arc::make_mut(&mut newer).parts.splice(0..0, missed.cloned());
        }
        messages.push(newer);
    }
    messages.extend(live);
    messages
}
