//! Turns what happens in a turn into changes of the transcript.

mod diff;
mod images;
mod message;
mod plans;
mod prompts;
mod shared_parts;
mod text;
mod tools;

use std::collections::{HashMap, HashSet};

pub(crate) use diff::publish_diff;
pub(crate) use images::{FinishedText, find_images};
pub(crate) use prompts::{append_prompt, assign_turn, has_prompt, publish_compaction};

use crate::engine::context::{Scope, SharedText};
use crate::model::*;
use crate::replica::State;

/// What an open turn has begun to write and not finished.
#[derive(Default)]
pub(crate) struct Draft {
    plan_mode: bool,
    review: Option<Review>,
    texts: Vec<text::OpenText>,
    /// The plan item that is being written, and its text so far.
    plan: Option<(Id, SharedText)>,
    /// The `changes` of each file change that has begun and not completed, for an approval to show.
    patches: HashMap<Id, Json>,
    shared_parts: shared_parts::SharedParts,
    /// The reasoning items whose parts have grown by deltas since a `message.updated` last carried them.
    streamed_reasoning: HashSet<Id>,
}

struct Review {
    /// The server repeats the verdict as a message, which is left out.
    verdict: Option<String>,
}

impl Draft {
    pub fn new(plan_mode: bool) -> Self {
        Self { plan_mode, ..Self::default() }
    }

    pub fn is_review(&self) -> bool {
        self.review.is_some()
    }

    pub fn patch(&self, item_id: &str) -> Option<&Json> {
        self.patches.get(item_id)
    }
}

/// The `file.activity` events since the latest turn began, so that none is repeated.
#[derive(Default)]
pub(crate) struct ReportedFiles(HashSet<(Id, String, FileAction, ToolStatus)>);

/// Writes one turn's output.
pub(crate) struct TurnWriter<'a> {
    pub scope: Scope<'a>,
    pub turn: &'a Id,
    /// Absent for a late item of a turn that has ended.
    pub draft: Option<&'a mut Draft>,
    pub reported_files: &'a mut ReportedFiles,
    pub cwd: &'a str,
}

impl TurnWriter<'_> {
    fn emit(&mut self, payload: Payload) {
        self.scope.emit_in_turn(self.turn, payload);
    }
}

/// Whether the agent has written anything in a turn.
pub(crate) fn has_output(state: &State, turn: &Id) -> bool {
    state.messages_in_turn(turn).any(|message| message.role == Role::Assistant && !message.parts.is_empty())
}
