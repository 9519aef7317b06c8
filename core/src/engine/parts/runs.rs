//! The calls of `run` and `stream` that are under way: the tries that each has made, and the tokens that it has used.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::{PromptProgress, PromptStage, growth};
use crate::lock::lock;
use crate::model::*;
use crate::replica::State;

/// One call. It makes one try, and with `retry` may make more, each with a turn of its own. Clones are the same run.
#[derive(Clone)]
pub(crate) struct Run(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    conversation: Id,
    max_tokens: Option<u64>,
    /// Oldest first, and never empty.
    tries: Vec<PromptProgress>,
    /// For each try but the first, the `seq` of the event that announced it.
    announcements: Vec<u64>,
    /// Why the last try but one failed.
    cause: Option<Error>,
    /// The server has shown the prompt inside a turn.
    is_prompt_shown: bool,
    /// No further try may follow.
    is_final: bool,
    is_over: bool,
    used: TokenUsage,
    /// The last totals that were counted, of the run's conversation and of each sub-agent.
    totals: HashMap<Id, TokenUsage>,
}

/// What a run has done so far.
pub(crate) struct RunSoFar {
    pub messages: Vec<Arc<Message>>,
    /// That of its last turn.
    pub usage: Option<ExecutionUsage>,
}

/// A run belongs to its caller, so that its usage can be read even after the surface has closed.
#[derive(Default)]
pub(crate) struct Runs(Vec<Weak<Mutex<Shared>>>);

impl Runs {
    pub fn add(&mut self, run: &Run) {
        self.0.retain(|known| known.strong_count() > 0);
        self.0.push(Arc::downgrade(&run.0));
    }

    fn matching(&self, matches: impl Fn(&Shared) -> bool) -> Vec<Run> {
        let is_wanted = |run: &Arc<Mutex<Shared>>| Some(lock(run)).is_some_and(|run| !run.is_over && matches(&run));
        self.0.iter().filter_map(Weak::upgrade).filter(is_wanted).map(Run).collect()
    }

    pub fn of(&self, conversation: &Id) -> Vec<Run> {
        self.matching(|run| run.conversation == *conversation)
    }

    /// The runs that pay for a turn: as their own, or as that of a sub-agent that works for the turn `root`.
    pub fn paying_for(&self, conversation: &Id, turn: &Id, root: Option<&Id>) -> Vec<Run> {
        self.matching(|run| {
            let own = if run.conversation == *conversation { Some(turn) } else { root };
            own.is_some_and(|own| run.tries.iter().any(|it| it.turn_id().as_ref() == Some(own)))
        })
    }
}

impl Run {
    pub fn new(conversation: &Id, max_tokens: Option<u64>) -> Self {
        let (conversation, tries) = (conversation.clone(), vec![PromptProgress::default()]);
        Self(Arc::new(Mutex::new(Shared { conversation, max_tokens, tries, ..Shared::default() })))
    }

    pub fn conversation(&self) -> Id {
        lock(&self.0).conversation.clone()
    }

    pub fn tries(&self) -> Vec<PromptProgress> {
        lock(&self.0).tries.clone()
    }

    /// The try that has this number, counted from 0.
    pub fn try_at(&self, number: usize) -> PromptProgress {
        lock(&self.0).tries.get(number).cloned().unwrap_or_default()
    }

    pub fn last_try(&self) -> PromptProgress {
        lock(&self.0).tries.last().cloned().unwrap_or_default()
    }

    pub fn retries(&self) -> usize {
        lock(&self.0).announcements.len()
    }

    /// The `seq` of the event that announced the try after this one.
    pub fn announcement_after(&self, number: usize) -> Option<u64> {
        lock(&self.0).announcements.get(number).copied()
    }

    /// The turns of its tries, oldest first. A turn that was followed again after a lost link is named once.
    pub fn turns(&self) -> Vec<Id> {
        let mut turns: Vec<Id> = lock(&self.0).tries.iter().filter_map(PromptProgress::turn_id).collect();
        turns.dedup();
        turns
    }

    /// The id of its prompt's message, once that has been sent.
    pub fn message_id(&self) -> Option<Id> {
        lock(&self.0).tries.iter().find_map(|it| it.reached().message_id().cloned())
    }

    pub fn used(&self) -> TokenUsage {
        lock(&self.0).used
    }

    /// Fails once the run has used more tokens than it may.
    pub fn check_budget(&self) -> Result<()> {
        let Shared { max_tokens, used: TokenUsage { total_tokens: used, .. }, .. } = *lock(&self.0);
        match max_tokens.filter(|most| used.unsigned_abs() > *most) {
            None => Ok(()),
            Some(most) => Err(Error::new(
                ErrorCode::BudgetExceeded,
                format!("the turn was stopped after {used} tokens, which is past its budget of {most}"),
            )),
        }
    }

    /// A turn that has ended is read from the copy made then, and any other from `state`.
    pub fn so_far(&self, state: &State) -> RunSoFar {
        let (tries, mut so_far) = (self.tries(), RunSoFar { messages: Vec::new(), usage: None });
        for turn in self.turns() {
            let ended = tries.iter().filter_map(PromptProgress::ended_turn).rfind(|ended| ended.turn.id == turn);
            let held = ended.as_ref().map(|ended| &ended.turn).or(state.turn(&turn));
            so_far.usage = held.and_then(|held| held.execution_usage.clone());
            match ended {
                Some(ended) => so_far.messages.extend(ended.messages),
                None => so_far.messages.extend(state.messages_in_turn(&turn).cloned()),
            }
        }
        if so_far.messages.is_empty() {
            so_far.messages.extend(self.message_id().and_then(|id| state.message(&id).cloned()));
        }
        so_far
    }

    pub fn end(&self) {
        lock(&self.0).is_over = true;
    }

    pub fn is_final(&self) -> bool {
        lock(&self.0).is_final
    }

    /// Counts a report of a conversation's usage. `is_open` and `has_output` are about the turn that it names.
    pub(in crate::engine) fn count(&self, conversation: &Id, usage: &ExecutionUsage, is_open: bool, has_output: bool) {
        let mut run = lock(&self.0);
        let added = match run.totals.get(conversation) {
            // Totals that fell say nothing, so the request counts by itself, unless a resume only repeats it.
            Some(before) => {
                growth(*before, usage.total).or(Some(if is_open { usage.last } else { Default::default() }))
            }
            // A report that comes before any output may be a failed request's repeat of an earlier turn's.
            None => usage.execution.or(has_output.then_some(usage.last)),
        };
        if let Some(added) = added {
            run.totals.insert(conversation.clone(), usage.total);
            run.used = sum(run.used, added);
        }
    }

    /// Takes this turn as the run's own. If it is new, it came of the start that got no answer.
    pub(in crate::engine) fn adopt(&self, turn: &Id) {
        let unanswered = self.tries().into_iter().rfind(PromptProgress::is_unanswered);
        unanswered.filter(|_| !self.turns().contains(turn)).inspect(|it| it.learn_turn(turn));
    }

    pub(in crate::engine) fn note_prompt_shown(&self) {
        let mut run = lock(&self.0);
        run.is_prompt_shown |= run.tries.last().is_some_and(|it| !matches!(it.reached(), PromptStage::Waiting));
    }

    pub(in crate::engine) fn is_prompt_shown(&self) -> bool {
        lock(&self.0).is_prompt_shown
    }

    pub(in crate::engine) fn add_try(&self, announcement: u64, cause: Error) {
        let progress = PromptProgress::again(self.message_id());
        let mut run = lock(&self.0);
        run.tries.push(progress);
        run.announcements.push(announcement);
        // What the run has done is told anew if this error is ever given.
        run.cause = Some(Error { messages: None, ..cause });
    }

    /// Whether it has scheduled a retry that has asked the server for nothing yet.
    pub(in crate::engine) fn is_waiting(&self) -> bool {
        self.retries() > 0 && matches!(self.last_try().stage(), PromptStage::Waiting)
    }

    /// Lets no further try follow, and gives the failure that the last one was to mend, with the reason added.
    pub(in crate::engine) fn give_up(&self, reason: &str) -> Error {
        let mut run = lock(&self.0);
        run.is_final = true;
        let cause = run.cause.clone().unwrap_or_else(|| Error::new(ErrorCode::Internal, "no try has failed"));
        Error { message: format!("{} (not retried: {reason})", cause.message), ..cause }
    }
}

fn sum(one: TokenUsage, other: TokenUsage) -> TokenUsage {
    let add = |one: i64, other: i64| one.saturating_add(other.max(0));
    let cache_writes = [one.cache_write_input_tokens, other.cache_write_input_tokens];
    TokenUsage {
        total_tokens: add(one.total_tokens, other.total_tokens),
        input_tokens: add(one.input_tokens, other.input_tokens),
        cached_input_tokens: add(one.cached_input_tokens, other.cached_input_tokens),
        cache_write_input_tokens: cache_writes.into_iter().flatten().reduce(add),
        output_tokens: add(one.output_tokens, other.output_tokens),
        reasoning_output_tokens: add(one.reasoning_output_tokens, other.reasoning_output_tokens),
    }
}
