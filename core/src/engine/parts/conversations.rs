//! Every conversation that the engine knows, and the questions that concern several of them.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{ConversationState, HistorySize, Query, Released};
use crate::engine::context::Context;
use crate::model::*;
use crate::replica::Store;

#[derive(Default)]
pub(crate) struct Conversations {
    known: HashMap<Id, ConversationState>,
    /// What an unknown conversation reads as.
    blank: ConversationState,
    pub(in crate::engine) released: Released,
}

impl Conversations {
    pub fn contains(&self, id: &str) -> bool {
        self.known.contains_key(id)
    }

    pub(in crate::engine) fn peek(&self, id: &str) -> &ConversationState {
        self.known.get(id).unwrap_or(&self.blank)
    }

    /// Gives the stored id too, which costs less to clone than a new one does to make.
    pub(in crate::engine) fn find(&self, id: &str) -> Option<(&Id, &ConversationState)> {
        self.known.get_key_value(id)
    }

    pub(in crate::engine) fn get_mut(&mut self, id: &str) -> Option<&mut ConversationState> {
        self.known.get_mut(id)
    }

    /// Makes the conversation known if it is not. One that was released or archived gets back what the host chose for it.
    pub(in crate::engine) fn entry(&mut self, id: &Id) -> &mut ConversationState {
        self.known.entry(id.clone()).or_insert_with(|| {
            let mut own = ConversationState::default();
            self.released.get(id).inspect(|kept| own.release(kept));
            own
        })
    }

    pub(in crate::engine) fn remove(&mut self, id: &Id) {
        self.known.remove(id);
    }

    pub(in crate::engine) fn query<'a>(&'a self, id: &'a str, cx: &'a Context) -> Query<'a> {
        Query::new(id, self.peek(id), cx)
    }

    /// The directories of the conversations that `is_counted` picks.
    pub fn directories_where(&self, store: &Store, is_counted: fn(&Snapshot) -> bool) -> Vec<String> {
        let directory = |id: &Id| match self.peek(id).settings.cwd() {
            // A sub-agent is not loaded, so only its summary tells.
            "" => store.summary(id).map(|summary| summary.cwd.to_string()),
            cwd => Some(cwd.to_owned()),
        };
        self.ids().iter().filter(|id| is_counted(&store.state(id).snapshot)).filter_map(directory).collect()
    }

    /// In a fixed order, so that events do not depend on hashing.
    pub fn ids(&self) -> Vec<Id> {
        self.ids_where(|_| true)
    }

    pub(in crate::engine) fn ids_where(&self, matches: impl Fn(&ConversationState) -> bool) -> Vec<Id> {
        let mut ids: Vec<Id> = self.known.iter().filter(|(_, own)| matches(own)).map(|(id, _)| id.clone()).collect();
        ids.sort_unstable();
        ids
    }

    /// The directories of the loaded conversations, each once.
    pub fn loaded_directories(&self) -> BTreeSet<String> {
        self.known.values().filter(|own| own.presence.is_loaded()).map(|own| own.settings.cwd().into()).collect()
    }

    pub fn loaded_in(&self, cwd: &str) -> Vec<Id> {
        self.ids_where(|own| own.presence.is_loaded() && own.settings.cwd() == cwd)
    }

    pub fn oversized_histories(&self) -> usize {
        self.known.values().filter(|own| own.reads.size() == HistorySize::TooLarge).count()
    }

    /// Whether this surface asked for the conversation's turn, or for the turn that the conversation works for.
    pub fn is_driven_here(&self, store: &Store, id: &Id) -> bool {
        let works_for = |root: &Id| {
            let turn = store.state(root).snapshot.active_turn_id.as_ref();
            turn.is_some_and(|turn| self.serves_turn(store, id, root, turn))
        };
        self.known.iter().any(|(root, own)| own.starts.is_driven() && (root == id || works_for(root)))
    }

    /// Whether a conversation is a sub-agent that works for that turn of another.
    pub fn serves_turn(&self, store: &Store, conversation: &Id, root_conversation: &Id, root_turn: &Id) -> bool {
        let mut id = conversation;
        // The bound guards against a loop of parents; real trees are a few levels deep.
        for _ in 0..16 {
            if id == root_conversation {
                // An agent left over from an earlier turn asks on behalf of whichever turn is running now.
                return id != conversation && store.state(id).snapshot.active_turn_id.as_ref() == Some(root_turn);
            }
            if self.peek(id).turns.latest_root() == Some(root_turn) {
                return true;
            }
            match store.summary(id).and_then(|summary| summary.parent_conversation_id.as_ref()) {
                Some(parent) => id = parent,
                None => break,
            }
        }
        false
    }

    /// The sub-agents that work for a turn, each with a turn of its own. The server names a sub-agent's root turn. For
    /// the agents of a sub-agent there are only the items that started them.
    pub fn agents_of(&self, id: &Id, turn: &Id) -> Vec<(Id, Id)> {
        let parent = self.peek(id).turns.get(turn);
        let mut agents = BTreeSet::new();
        for (agent, own) in self.known.iter().filter(|(agent, _)| *agent != id) {
            let is_named = parent.is_some_and(|open| open.stop.started_agent(agent));
            // A turn that is being stopped already is left out, so that two agents never wait for each other.
            let running = own.turns.open().filter(|open| !open.stop.is_under_way());
            let running = running.filter(|open| is_named || open.root() == Some(turn)).map(|open| open.id());
            let with_commands = own.commands.turns_under(turn).filter(|turn| own.turns.get(turn).is_none());
            agents.extend(running.chain(with_commands).map(|turn| (agent.clone(), turn.clone())));
        }
        agents.into_iter().collect()
    }
}
