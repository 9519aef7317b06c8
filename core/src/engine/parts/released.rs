//! What the host chose for each conversation that was released or archived. It outlasts the place in the list.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};

use super::{Choice, HostOptions, NamedModel, Setup};
use crate::model::*;

/// How many of the latest distinct records a new one is compared with.
const COMPARED: usize = 32;

/// All that a resume needs and cannot learn from the server or from the user's settings.
#[derive(PartialEq)]
pub(crate) struct Kept {
    pub cwd: String,
    pub host: HostOptions,
    pub is_subagent: bool,
    choice: Option<Choice>,
    own_config: ConversationConfig,
    reasoning_summary: Option<ReasoningSummary>,
    named: NamedModel,
}

impl Kept {
    pub fn new(cwd: &str, host: &HostOptions, setup: &Setup, is_subagent: bool) -> Self {
        let Setup { choice, own_config, reasoning_summary, named, overrides: _, config: _, derived_profiles: _ } =
            setup.clone();
        Self { cwd: cwd.into(), host: host.clone(), is_subagent, choice, own_config, reasoning_summary, named }
    }

    pub fn setup(&self) -> Setup {
        Setup {
            choice: self.choice.clone(),
            own_config: self.own_config.clone(),
            reasoning_summary: self.reasoning_summary,
            named: self.named.clone(),
            ..Setup::default()
        }
    }
}

/// An app opens most of its conversations in a few ways, so those that are alike share one record.
#[derive(Default)]
pub(crate) struct Released {
    by_id: HashMap<Id, Arc<Kept>>,
    /// Weak, so that the host's tools go with the last conversation that has them.
    latest: VecDeque<Weak<Kept>>,
}

impl Released {
    pub fn get(&self, id: &str) -> Option<&Kept> {
        self.by_id.get(id).map(|kept| &**kept)
    }

    pub fn add(&mut self, id: &Id, kept: Kept) {
        let alike = self.latest.iter().filter_map(Weak::upgrade).find(|other| **other == kept);
        let shared = alike.unwrap_or_else(|| {
            let added = Arc::new(kept);
            self.latest.truncate(COMPARED - 1);
            self.latest.push_front(Arc::downgrade(&added));
            added
        });
        self.by_id.insert(id.clone(), shared);
    }

    pub fn remove(&mut self, id: &str) {
        self.by_id.remove(id);
    }
}
